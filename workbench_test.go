//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"bdd/ui/workbench/ptytest"
)

const (
	enterKey = "\r"
	escKey   = "\x1b"
	ctrlD    = "\x04"
	ctrlZ    = "\x1a"

	// typingEditor replaces a file with what is typed, so that even the code is
	// written by keys alone.
	typingEditor = `edit() { echo "editing ${1##*/}."; cat > "$1"; }; edit`
)

// desk is a person at the real bdd, in a real terminal.
type desk struct {
	*ptytest.Terminal
	t    testing.TB
	root string
	cmd  *exec.Cmd
}

func inFolder(root, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = root
	// Without CI, libraries query the terminal as they would a person's.
	cmd.Env = append(os.Environ(), "TERM=xterm-256color", "CI=", "NO_COLOR=", "VISUAL=", "EDITOR="+typingEditor, "PS1=shell$ ", "ENV=")
	return cmd
}

func sitDown(t testing.TB, root string) *desk {
	t.Helper()
	cmd := inFolder(root, "bdd", "--model", "none")
	return &desk{ptytest.Start(t, cmd, 140, 40), t, root, cmd}
}

func runBDD(t testing.TB, root string, args ...string) {
	t.Helper()
	output, err := inFolder(root, "bdd", append([]string{"--model", "none"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("bdd %v: %v\n%s", args, err, output)
	}
}

func emptyFolder(t testing.TB) string {
	root := filepath.Join(t.TempDir(), "calc")
	if err := os.Mkdir(root, 0o777); err != nil {
		t.Fatal(err)
	}
	return root
}

func emptyProject(t testing.TB) string {
	root := emptyFolder(t)
	runBDD(t, root, "init", "--language", "go")
	return root
}

func draftElsewhere(t testing.TB, root, title string) {
	runBDD(t, root, "spec", "draft", "--title", title, "--story", "As a clerk, I want sums so that I can check a bill",
		"--criterion", `Given "1,2", when add is called, then the result is 3`)
}

func (d *desk) read(file string) string {
	d.t.Helper()
	content, err := os.ReadFile(filepath.Join(d.root, file))
	if err != nil {
		d.t.Fatal(err)
	}
	return string(content)
}

// step waits for space to offer a step, and takes it.
func (d *desk) step(verb string) {
	d.t.Helper()
	d.See("space " + verb)
	d.Type(" ")
}

var partsSeen = regexp.MustCompile(`(\d+) of (\d+) parts? seen`)

// readGate goes to the end of each part of a gate.
func (d *desk) readGate(banner string) {
	d.t.Helper()
	d.See(banner, "x reject")
	for part := 1; ; part++ {
		var match []string
		d.Type("4G")
		d.Until("a part's end", func() bool {
			match = partsSeen.FindStringSubmatch(d.Screen())
			return match != nil && match[1] == fmt.Sprint(part)
		})
		if match[1] == match[2] {
			return
		}
		d.Type("]")
	}
}

func (d *desk) pass(banner string) {
	d.t.Helper()
	d.readGate(banner)
	d.Type("a")
	d.See("y approve")
	d.Type("y")
}

// specify takes new wording through both gates.
func (d *desk) specify(id, title, route string, criteria ...string) {
	d.t.Helper()
	d.step("new requirement")
	d.See("New requirement")
	d.Type(title + enterKey + "As a clerk, I want this so that my bills are right" + enterKey + strings.Join(criteria, enterKey) + enterKey)
	d.See(route)
	d.Type(enterKey)
	d.pass("GATE 1  Review the wording of " + id)
	d.step("generate tests")
	d.pass("GATE 2  Review the tests of " + id)
}

// write types a whole file into the editor that a key has opened, and returns its name.
func (d *desk) write(content string) string {
	d.t.Helper()
	editing := regexp.MustCompile(`editing (\S+)\.\s*$`)
	var match []string
	d.Until("the editor", func() bool {
		match = editing.FindStringSubmatch(d.Screen())
		return match != nil
	})
	if !d.Restored() {
		d.t.Fatal("the editor was given a terminal that was not restored")
	}
	d.Type(content + ctrlD)
	return match[1]
}

func (d *desk) finish(id string, done int) {
	d.t.Helper()
	d.See("GREEN  "+id, "f refactor")
	d.Type("f")
	d.See("REFACTOR  " + id)
	d.step("mark implemented")
	d.pass("MARK")
	d.See(fmt.Sprintf("%d/%d done", done, done))
}

const (
	addOnly = `package calc

import (
	"strconv"
	"strings"
)

func Add(input string) int {
	total := 0
	for _, field := range strings.Split(input, ",") {
		n, _ := strconv.Atoi(field)
		total += n
	}
	return total
}
`
	receiptSteps = `package calc

import (
	"fmt"

	"github.com/cucumber/godog"
)

func init() {
	stepGroups = append(stepGroups, func(sc *godog.ScenarioContext) {
		var bill, printed string
		sc.Step("^the clerk has rung up a long day of sales$", func() { bill = "40,2" })
		sc.Step("^the till is closed for the night$", func() { printed = Receipt(bill) })
		sc.Step("^the slip on the printer reads \"([^\"]*)\"$", func(want string) error {
			if printed != want {
				return fmt.Errorf("want %q, got %q", want, printed)
			}
			return nil
		})
	})
}
`
	emptyReceipt = "\nfunc Receipt(bill string) string { return \"\" }\n"
	receipt      = "\nfunc Receipt(bill string) string {\n\ttotal, _ := Add(bill)\n\treturn \"Total \" + strconv.Itoa(total)\n}\n"
	withErrors   = `package calc

import (
	"errors"
	"strconv"
	"strings"
)

func Add(input string) (int, error) {
	total := 0
	for _, field := range strings.Split(input, ",") {
		n, _ := strconv.Atoi(field)
		if n < 0 {
			return 0, errors.New("no negatives")
		}
		total += n
	}
	return total, nil
}
`
)

func TestKeysAloneTakeThreeRequirementsToImplemented(t *testing.T) {
	t.Parallel()
	d := sitDown(t, emptyFolder(t))
	d.step("start a project")
	d.See("▸ Go")
	d.Type(enterKey)

	t.Log("criteria that compile")
	d.specify("REQ-001", "Add numbers", "compiles to add(",
		`Given "1,2", when add is called, then the result is 3`, `Given "", when add is called, then the result is 0`)
	d.See("RED  REQ-001", "want 3", "space implement")
	d.Type("f")
	d.See("✗ Refactoring needs")
	d.Type(escKey)
	d.Until("the refusal to go", func() bool { return !strings.Contains(d.Screen(), "✗ Refactoring") })
	d.step("implement")
	code := d.write(addOnly)
	d.See("RED, stale")
	d.step("test")
	d.finish("REQ-001", 1)

	t.Log("a later criterion that adds an error return")
	d.specify("REQ-002", "Refuse negatives", "compiles to add(", `Given "1,-2", when add is called, then it fails with "no negatives"`)
	d.See("RED  REQ-002", "space implement")
	if widened := d.read(code); !strings.Contains(widened, "(int, error)") {
		t.Fatalf("gate 2 did not widen the signature:\n%s", widened)
	}
	d.step("implement")
	d.write(withErrors + emptyReceipt)
	d.step("test")
	d.finish("REQ-002", 2)

	t.Log("free prose, with steps written by hand")
	d.specify("REQ-003", "Closing slip", "needs steps written by hand",
		`Given the clerk has rung up a long day of sales, when the till is closed for the night, then the slip on the printer reads "Total 42"`)
	d.See("RED  REQ-003  steps are pending")
	d.step("write the step")
	d.write(receiptSteps)
	d.step("test")
	d.See("RED  REQ-003  1 failed", `want "Total 42"`, "space implement")
	d.Type("w") // from here on, saving runs the tests
	d.step("implement")
	d.write(withErrors + receipt)
	d.See("watching")
	d.finish("REQ-003", 3)

	d.Type("q")
	if exit := d.Exit(); exit != 0 {
		t.Fatalf("exit code %d", exit)
	}
	if got := strings.Count(d.read("requirements/requirements.json"), `"implemented"`); got != 3 {
		t.Errorf("%d requirements are implemented", got)
	}
	runBDD(t, d.root, "check")
}

func TestARealTerminalCannotApproveByAccident(t *testing.T) {
	t.Parallel()
	d := sitDown(t, emptyProject(t))
	d.See("No requirements yet")
	draftElsewhere(t, d.root, "Add \x1b[8mhidden\u202e numbers")
	d.See("GATE 1", "^[[8mhidden<U+202E> numbers")
	d.readGate("GATE 1")
	for _, accident := range []struct{ keys, answer string }{
		{"okay", "too soon"},
		{"\x1b[200~ay\n\x1b[201~", "only into text fields"},
		{"a" + strings.Repeat("y", 500) + "R", "Reloaded."},
		{"a" + enterKey, "Cancelled"},
	} {
		d.Type(accident.keys)
		d.See(accident.answer)
	}
	for _, interrupt := range []func(){
		func() { d.Type("\x1b[200~y\x1b[201~") },
		func() { d.Type("\x1b[O") }, // the window loses the focus
		func() { d.Resize(130, 40) },
	} {
		d.Type("a")
		d.See("y approve")
		interrupt()
		d.See("Cancelled")
		d.Type("yR")
		d.See("Reloaded.", "GATE 1")
	}
	if strings.Contains(d.read("requirements/requirements.json"), "REQ-001") {
		t.Fatal("the wording was approved")
	}
}

func TestTheTerminalAndTheFormSurviveEveryWayOut(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*desk){
		"q":       func(d *desk) { d.Type(escKey); d.See("No requirements yet"); d.Type("q") },
		"esc q":   func(d *desk) { d.Type(escKey + "q") },
		"ctrl+c":  func(d *desk) { d.Type("\x03") },
		"SIGTERM": func(d *desk) { _ = d.cmd.Process.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(d *desk) { _ = d.cmd.Process.Signal(syscall.SIGHUP) },
	} {
		t.Run(name, func(t *testing.T) {
			d := sitDown(t, emptyProject(t))
			d.step("new requirement")
			d.Type("Half a thought")
			if d.See("Half a thought"); d.Restored() {
				t.Fatal("the terminal looks restored while the workbench has it")
			}
			leave(d)
			d.Exit()
			d.Until("the terminal to be restored", d.Restored)

			d = sitDown(t, d.root)
			d.step("new requirement")
			d.See("Half a thought")
		})
	}
}

func TestSuspendingHandsTheTerminalBackToTheShell(t *testing.T) {
	t.Parallel()
	root := emptyProject(t)
	d := &desk{Terminal: ptytest.Start(t, inFolder(root, "sh", "-i", "+o", "emacs"), 100, 30), t: t, root: root}
	d.See("shell$")
	d.Type("bdd --model none" + enterKey)
	d.step("new requirement")
	d.Type("Half a")
	d.See("Half a")
	d.Type(ctrlZ)
	d.See("Stopped")
	d.Until("the terminal to be restored", d.Restored)
	d.Resize(60, 20)
	d.Type("fg; exit" + enterKey)
	d.See("New requirement", "esc close")
	d.Type(" thought")
	d.See("Half a thought")
	d.Type("\x03")
	d.Exit()
	d.Until("the terminal to be restored", d.Restored)
}

func TestThePromptRunsCommandsOnTheSameProject(t *testing.T) {
	t.Parallel()
	d := sitDown(t, emptyProject(t))
	draftElsewhere(t, d.root, "Add numbers")
	d.See("GATE 1")
	d.Type(":chan\t")
	d.See("bdd> changes")
	d.Type("discard" + enterKey)
	d.Until("the gate to close", func() bool { return !strings.Contains(d.Screen(), "GATE 1") })
}

func reportPercentiles(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

// The terminal answers no query, and the model's server accepts and never replies.
func BenchmarkFirstFrame(b *testing.B) {
	root := emptyProject(b)
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	defer silent.Close()
	var times []time.Duration
	for b.Loop() {
		cmd := inFolder(root, "bdd")
		cmd.Env = append(cmd.Env, "OLLAMA_HOST="+silent.Addr().String())
		started := time.Now()
		terminal := ptytest.Start(b, cmd, 120, 32)
		terminal.See("No requirements yet")
		times = append(times, time.Since(started))
		terminal.Type("q")
		terminal.Exit()
	}
	reportPercentiles(b, times)
}

// From the end of another process's command to its gate on the screen.
func BenchmarkStagedElsewhere(b *testing.B) {
	d := sitDown(b, emptyProject(b))
	var times []time.Duration
	for b.Loop() {
		d.See("No requirements yet")
		draftElsewhere(b, d.root, "Add numbers")
		started := time.Now()
		d.See("GATE 1")
		times = append(times, time.Since(started))
		runBDD(b, d.root, "changes", "discard")
	}
	reportPercentiles(b, times)
}

// From a key to its effect in the terminal, flush included. ui/workbench times
// the frame alone, under heavier loads.
func BenchmarkKeyToTerminal(b *testing.B) {
	d := sitDown(b, emptyProject(b))
	d.See("No requirements yet")
	var times []time.Duration
	for b.Loop() {
		time.Sleep(20*time.Millisecond + rand.N(20*time.Millisecond)) // a person's keys find it idle
		started := time.Now()
		d.Type("?")
		d.See([]string{"esc close", "? help"}[len(times)%2])
		times = append(times, time.Since(started))
	}
	reportPercentiles(b, times)
}

// Starting and quitting are counted too, so this is an upper bound.
func BenchmarkIdleCPU(b *testing.B) {
	const idle = 20 * time.Second
	for b.Loop() {
		d := sitDown(b, emptyProject(b))
		d.See("No requirements yet")
		time.Sleep(idle)
		d.Type("q")
		d.Exit()
		b.ReportMetric(100*(d.cmd.ProcessState.UserTime()+d.cmd.ProcessState.SystemTime()).Seconds()/idle.Seconds(), "cpu-%")
	}
	b.ReportMetric(0, "ns/op")
}
