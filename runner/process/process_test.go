//go:build unix

package process

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

// family is a script's processes, seen through a pipe that each of them holds:
// it closes only when all have ended.
type family struct {
	*testing.T
	held, watched *os.File
	lines         *bufio.Reader
}

func newFamily(t *testing.T) family {
	watched, held, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { watched.Close() })
	_ = watched.SetDeadline(time.Now().Add(30 * time.Second))
	return family{t, held, watched, bufio.NewReader(watched)}
}

func (f family) script(text string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", text)
	cmd.Stdout = f.held
	return cmd
}

func (f family) awaitLine() { _, _ = f.lines.ReadString('\n') }

func (f family) lastWords() string {
	f.held.Close()
	rest, err := io.ReadAll(f.lines)
	if err != nil {
		f.Errorf("a process survived: %v", err)
	}
	return string(rest)
}

func TestNothingOutlivesTheCommand(t *testing.T) {
	f := newFamily(t)
	if exit, err := Run(t.Context(), f.script("sleep 60 & exit 3")); exit != 3 || err != nil {
		t.Errorf("want exit code 3, got %d, %v", exit, err)
	}
	f.lastWords()
}

func TestStoppingInterruptsAndThenKills(t *testing.T) {
	f := newFamily(t)
	ctx, cancel := context.WithCancel(t.Context())
	started := make(chan struct{})
	go func() { f.awaitLine(); close(started); cancel() }()
	exit, err := Run(ctx, f.script(`trap 'echo interrupted' INT; sleep 60 & echo started; wait; wait`))
	<-started
	if words := f.lastWords(); exit != -1 || err != nil || words != "interrupted\n" {
		t.Errorf("got %d, %v, %q", exit, err, words)
	}
}

func TestNothingOutlivesThisProgram(t *testing.T) {
	if os.Getenv("PROCESS_TEST_PARENT") != "" {
		_, _ = Run(t.Context(), family{held: os.Stdout}.script("sleep 60 & echo started; wait"))
		return
	}
	f := newFamily(t)
	parent := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	parent.Env, parent.Stdout = append(os.Environ(), "PROCESS_TEST_PARENT=1"), f.held
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	f.awaitLine()
	_ = parent.Process.Kill()
	_ = parent.Wait()
	f.lastWords()
}

func TestBatchesLoseNothingAndKeepTheOrder(t *testing.T) {
	var both, out, errs strings.Builder
	cmd := exec.Command("/bin/sh", "-c", "echo a; echo b >&2; head -c 300000 /dev/zero; (sleep 0.1; echo late) & exit 3")
	cmd.Stdout, cmd.Stderr = &both, &both
	if exit, err := RunBatched(t.Context(), cmd); exit != 3 || err != nil || both.String() != "a\nb\n"+strings.Repeat("\x00", 300000)+"late\n" {
		t.Errorf("got %d, %v, and %d bytes: %.10q", exit, err, both.Len(), &both)
	}
	// The child holds both pipes, and is given up on.
	cmd = exec.Command("/bin/sh", "-c", "echo a; echo b >&2; sleep 600 &")
	cmd.Stdout, cmd.Stderr = &out, &errs
	if exit, err := RunBatched(t.Context(), cmd); exit != 0 || err != nil || out.String() != "a\n" || errs.String() != "b\n" {
		t.Errorf("got %d, %v, %q and %q", exit, err, &out, &errs)
	}
}

func TestAMissingProgramIsAnError(t *testing.T) {
	if _, err := Run(t.Context(), exec.Command("/no/such/program")); err == nil {
		t.Error("want an error")
	}
}

func TestLinesAreWholeAndBounded(t *testing.T) {
	var got []string
	lines := NewLines(func(line string) { got = append(got, line) })
	long := strings.Repeat("x", MaxLine)
	for _, piece := range []string{"a", "b\r", "\n\n", long, long, "\nend"} {
		_, _ = io.WriteString(lines, piece)
	}
	_ = lines.Close()
	if !slices.Equal(got, []string{"ab", "", long, "end"}) {
		t.Errorf("got %.10q", got)
	}
}
