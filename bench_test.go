//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var benchSizes = []int{10, 1000, 10000}

// stopwatch runs shell-free command lines in a project, with a bdd built as for
// a release. In a line, ";" parts commands and "·" is a space within a word.
type stopwatch struct {
	bdd, root string
}

func newStopwatch(b *testing.B) stopwatch {
	s := stopwatch{bdd: filepath.Join(b.TempDir(), "bdd")}
	build := exec.CommandContext(b.Context(), "go", "build", "-ldflags=-s -w", "-o", s.bdd, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return s
}

func (s stopwatch) command(line string) *exec.Cmd {
	words := strings.Split(line, " ")
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "·", " ")
	}
	if words[0] == "bdd" {
		words = append([]string{s.bdd, "--model", "none"}, words[1:]...)
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = s.root, append(os.Environ(), "OPENSPEC_TELEMETRY=0", "DO_NOT_TRACK=1", "OPENSPEC_NO_UPDATE_CHECK=1")
	return cmd
}

// run returns a command's milliseconds. A refusal is never timed by mistake:
// the line says, with a leading "!", if it must fail.
func (s stopwatch) run(b *testing.B, line string) float64 {
	if line == "" {
		return 0
	}
	if first, rest, several := strings.Cut(line, ";"); several {
		return s.run(b, first) + s.run(b, rest)
	}
	line, fails := strings.CutPrefix(line, "!")
	cmd := s.command(line)
	started := time.Now()
	err := cmd.Run()
	took := time.Since(started)
	if cmd.ProcessState == nil || (err != nil) != fails {
		output, _ := s.command(line).CombinedOutput()
		b.Fatalf("%s: %v\n%.2000s", line, err, output)
	}
	return took.Seconds() * 1000
}

// peak reports a command's memory, where GNU time is installed. A child of this
// process would inherit its peak.
func (s stopwatch) peak(b *testing.B, line, unit string) {
	cmd := s.command(strings.TrimPrefix(line, "!"))
	var said strings.Builder
	timed := exec.Command("time", append([]string{"-f", "\n%M"}, cmd.Args...)...)
	timed.Dir, timed.Env, timed.Stderr = cmd.Dir, cmd.Env, &said
	_ = timed.Run() // its verdict has been checked already
	text := strings.TrimSpace(said.String())
	if kib, err := strconv.Atoi(text[strings.LastIndexByte(text, '\n')+1:]); err == nil {
		b.ReportMetric(float64(kib)/1024, unit)
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// race is a command, what it is timed against, and what puts the project back afterwards.
type race struct{ name, line, peer, before, after string }

func (s stopwatch) time(b *testing.B, r race) {
	b.Run(r.name, func(b *testing.B) {
		if program, _, _ := strings.Cut(strings.TrimPrefix(r.peer, "!"), " "); r.peer != "" {
			if _, err := exec.LookPath(program); err != nil {
				r.peer = ""
			}
		}
		var ms [4][]float64
		for b.Loop() {
			for i, line := range []string{r.before, r.line, r.after, r.peer} {
				ms[i] = append(ms[i], s.run(b, line))
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(median(ms[1]), "ms")
		s.run(b, r.before)
		s.peak(b, r.line, "MiB")
		s.run(b, r.after)
		if r.peer != "" {
			extras := make([]float64, len(ms[1])) // by pair, since a runner's time drifts
			for i := range extras {
				extras[i] = ms[1][i] - ms[3][i]
			}
			b.ReportMetric(median(ms[3]), "peer-ms")
			b.ReportMetric(median(extras), "extra-ms")
			s.peak(b, r.peer, "peer-MiB")
		}
	})
}

const (
	openSpecValidate = "openspec validate --specs --strict --no-interactive"
	discardAll       = "bdd changes discard"
	otherStory       = "As·a·clerk,·I·want·refunds·logged·so·that·the·books·balance."
	otherCriterion   = "Given·the·sum·5,·when·refund·is·called,·then·the·result·is·-5"
)

// The peer is OpenSpec, where it is on PATH.
func BenchmarkCommands(b *testing.B) {
	s := newStopwatch(b)
	for _, size := range benchSizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s.root = benchProject(b, size, false)
			for _, r := range []race{
				{name: "version", line: "bdd --version", peer: "openspec --version"},
				{name: "status", line: "bdd status", peer: "openspec list --specs"},
				{name: "validate", line: "bdd spec validate", peer: openSpecValidate},
				{name: "refine-all", line: "bdd spec refine --all", peer: openSpecValidate},
				{name: "list", line: "bdd spec list"},
				{name: "show", line: "bdd spec show REQ-007"},
				{name: "reword", line: "bdd spec reword REQ-007 --title Other", after: discardAll},
				{name: "generate", line: "bdd generate REQ-007", after: discardAll},
				{name: "commit", before: "bdd generate REQ-007", line: "bdd changes commit", after: "bdd changes undo"},
				{name: "undo", before: "bdd generate REQ-007;bdd changes commit", line: "bdd changes undo", after: discardAll},
				{name: "diff", before: "bdd generate REQ-007", line: "bdd changes diff", after: discardAll},
				{name: "draft", line: "bdd spec draft --title Other --story " + otherStory + " --criterion " + otherCriterion, after: discardAll},
				{name: "retire", line: "bdd spec retire REQ-007", after: discardAll},
				{name: "import", line: "bdd import openspec/specs", after: discardAll},
				{name: "inspect", line: "bdd inspect"},
			} {
				s.time(b, r)
			}
			s.run(b, "bdd generate REQ-007")
			s.run(b, "bdd changes commit")
			s.run(b, "!bdd test")
			s.time(b, race{name: "test", line: "!bdd test", peer: "!go test -count=1 ./..."})
			s.time(b, race{name: "state", line: "bdd state"})

			s.root = benchProject(b, size, true)
			s.time(b, race{name: "adopt", line: "bdd adopt --no-run", after: discardAll})
			s.run(b, "bdd adopt --no-run;bdd changes commit")
			for _, r := range []race{
				{name: "check", line: "bdd check", peer: openSpecValidate},
				{name: "report", line: "bdd report --format html"},
				{name: "validate-features", line: "bdd validate", peer: openSpecValidate},
				{name: "feature-list", line: "bdd feature list"},
				{name: "steps-missing", line: "bdd steps missing"},
			} {
				s.time(b, r)
			}
		})
	}
}

// The input comes from a generator outside the project, so nothing was tuned to it.
func BenchmarkValidateBigBacklog(b *testing.B) {
	s := newStopwatch(b)
	s.root = filepath.Join(b.TempDir(), "big")
	if err := exec.CommandContext(b.Context(), "../shared/tools/big-backlog", s.root, "10000").Run(); err != nil {
		b.Skipf("../shared/tools/big-backlog did not run: %v", err)
	}
	s.time(b, race{name: "validate", line: "bdd spec validate", peer: openSpecValidate})
}

// The bar is fresh, so status has to prove that none of the files has changed.
func BenchmarkStatusIn50000Files(b *testing.B) {
	s := newStopwatch(b)
	s.root = benchProject(b, 10, false)
	for i := range 50000 {
		writeBenchFile(b, s.root, fmt.Sprintf("assets/area%d/part%d/file%d.txt", i/2000, i/25, i), fmt.Sprint(i))
	}
	writeBenchFile(b, s.root, ".gitignore", "*.log\n") // an ignored file makes bdd read git's index
	writeBenchFile(b, s.root, "debug.log", "")
	for _, line := range []string{"git init -q", "git add -A", "git -c user.name=bdd -c user.email=bdd@example.com -c gc.auto=0 commit -qm All", "sleep 3", "!bdd test", "git status"} {
		s.run(b, line)
	}
	s.time(b, race{name: "status", line: "bdd status", peer: "git status"})
}

func BenchmarkTools(b *testing.B) {
	s := newStopwatch(b)
	for _, size := range benchSizes {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			s.root = benchProject(b, size, false)
			session, err := sdk.NewClient(&sdk.Implementation{Name: "bench"}, nil).Connect(b.Context(), &sdk.CommandTransport{Command: s.command("bdd mcp serve")}, nil)
			if err != nil {
				b.Fatal(err)
			}
			defer session.Close()
			call := func(b *testing.B, tool string, arguments map[string]any) {
				if result, err := session.CallTool(b.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments}); err != nil || result.IsError {
					b.Fatalf("%s: %v %+v", tool, err, result)
				}
			}
			id := map[string]any{"id": "REQ-007"}
			for _, tool := range []struct {
				name      string
				arguments map[string]any
			}{
				{"list_requirements", nil}, {"get_requirement", id}, {"validate_spec", nil}, {"refine_requirement", id},
				{"get_tdd_state", nil}, {"project_inspect", nil}, {"changes_show", nil}, {"feature_list", nil},
				{"requirement_reword", map[string]any{"id": "REQ-007", "title": "Other"}},
				{"source_search", map[string]any{"text": "harbour"}}, {"tests_generate", id},
			} {
				b.Run(tool.name, func(b *testing.B) {
					var ms []float64
					for b.Loop() {
						started := time.Now()
						call(b, tool.name, tool.arguments)
						ms = append(ms, time.Since(started).Seconds()*1000)
						call(b, "changes_discard", nil)
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(median(ms), "ms")
				})
			}
		})
	}
}
