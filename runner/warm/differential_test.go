package warm_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
	"bdd/tdd"
)

// edit is a change in testdata. A language has those that apply to it.
type edit struct {
	name    string
	verdict model.Verdict
	twice   bool // a second run would see what the first left behind
	sweep   bool // only with BDD_SWEEP=1
}

const (
	newDependency = "a new dependency"
	endlessLoop   = "an endless loop"
)

var edits = []edit{
	{name: "static state", verdict: model.Passed, twice: true},
	{name: "a deleted class", verdict: model.BuildFailed},
	{name: newDependency, verdict: model.Passed},
	{name: "a syntax error", verdict: model.BuildFailed},
	{name: "a type error", verdict: model.BuildFailed},
	{name: "a new step", verdict: model.Failed},
	{name: endlessLoop, verdict: model.TimedOut},
	{name: "a changed constant", verdict: model.Failed, sweep: true},
	{name: "an undefined step", verdict: model.Undefined, sweep: true},
	{name: "a broken feature", verdict: model.BuildFailed, sweep: true},
	{name: "a wrong answer", verdict: model.Failed, sweep: true},
	{name: "an early exit", verdict: model.Empty, sweep: true},
	{name: "too much memory", verdict: model.Empty, sweep: true},
	{name: "a leaked thread", verdict: model.Passed, twice: true, sweep: true},
	{name: "a unit test that cannot load", verdict: model.BuildFailed, sweep: true},
	{name: "a unit test that exits", verdict: model.Empty, sweep: true},
	{name: "a unit test that is killed", verdict: model.Empty, sweep: true},
	{name: "a test file with no test", verdict: model.Passed, sweep: true},
}

func TestWarmAndColdAgree(t *testing.T) {
	for _, language := range []string{"java", "javascript", "typescript"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile("testdata/" + language + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			k := newKata(t, language, folder(archive, "base"), 1, 3)
			stop := k.watch()
			k.want("at the start", k.nextBar(), model.Passed, false)
			k.awaitLane()
			undo := k.applyEdits(archive)
			stop()
			k.save(undo)
			k.tryCandidates(archive)
		})
	}
}

// applyEdits saves each edit together with the undoing of the one before.
func (k *kata) applyEdits(archive *txtar.Archive) (undo map[string]string) {
	series := slices.Clone(edits)
	rand.New(rand.NewPCG(9, 1)).Shuffle(len(series), func(i, j int) { series[i], series[j] = series[j], series[i] })
	undo = map[string]string{}
	for _, e := range series {
		changes := folder(archive, e.name)
		if len(changes) == 0 || e.sweep && os.Getenv("BDD_SWEEP") == "" {
			continue
		}
		if e.name == endlessLoop {
			changes[project.ConfigFile] = "[test]\ntimeout_seconds = 2\n"
		}
		files := undo
		undo = map[string]string{}
		for path, change := range changes {
			before, undoing := files[path]
			if !undoing {
				before = k.read(path)
			}
			if files[path], undo[path] = change, before; path != project.ConfigFile {
				files[path] = k.changed(before, change)
			}
		}
		k.save(files)
		if e.name == newDependency {
			k.want("a changed build file", k.nextBar(), e.verdict, false)
			k.awaitLane()
			clear(undo)
		} else {
			k.wantAgreement(e)
		}
		if e.twice || e.name == newDependency {
			k.save(map[string]string{"data.txt": e.name})
			k.wantAgreement(e)
		}
	}
	return undo
}

func (k *kata) changed(before, change string) string {
	if before == "" || change == "" {
		return change
	}
	old, replacement, _ := strings.Cut(strings.TrimSuffix(change, "\n"), "\n")
	if !strings.Contains(before, old) {
		k.Fatalf("there is no %q to change", old)
	}
	return strings.Replace(before, old, replacement, 1)
}

func (k *kata) want(when string, run *model.Run, verdict model.Verdict, warm bool) {
	k.Helper()
	if run.Verdict != verdict || run.Warm != warm {
		k.Fatalf("%s: got %s with warm %t, want %s with warm %t: %s\n%s\n%s", when, run.Verdict, run.Warm, verdict, warm, run.Why, summary(run), run.Log[:min(len(run.Log), 3000)])
	}
}

func (k *kata) wantAgreement(e edit) {
	k.Helper()
	news := k.nextBar()
	k.want(e.name, news, e.verdict, true)
	if state, err := k.State(); err != nil || state.Run.Warm {
		k.Fatalf("%s: news was recorded as evidence: %v", e.name, err)
	}
	own := k.nextBar()
	k.want(e.name, own, e.verdict, false)
	if warm, cold := summary(news), summary(own); warm != cold && e.verdict != model.TimedOut && e.verdict != model.Empty {
		k.Errorf("%s: the lane says\n%s\nand the project's own command\n%s", e.name, warm, cold)
	}
	k.Logf("%s: warm %v, cold %v", e.name, news.Duration, own.Duration)
}

// summary is what people see of a run, in no particular order.
func summary(run *model.Run) string {
	var lines []string
	for _, r := range run.Results {
		if run.Verdict != model.BuildFailed { // tools differ in how far they get
			lines = append(lines, fmt.Sprintln(r.Name, r.Outcome, r.Place(), r.Step, r.Expected, r.Actual))
		}
	}
	for _, d := range run.Diagnostics {
		lines = append(lines, fmt.Sprintln(d.File, d.Line))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// tryCandidates checks that a lane in the sandbox is confined, and can only say no.
func (k *kata) tryCandidates(archive *txtar.Archive) {
	var lane runner.Lane
	defer lane.Close()
	outside := filepath.Join(k.TempDir(), "outside")
	try := func(name string, filter model.Filter, verdict model.Verdict, warm bool) {
		request := tdd.TestRequest{Staged: true, Lane: &lane, Filter: filter}
		changes := folder(archive, name)
		for _, path := range slices.Sorted(maps.Keys(changes)) {
			content := k.changed(k.read(path), strings.ReplaceAll(changes[path], "$OUTSIDE", filepath.ToSlash(outside)))
			request.Candidate = append(request.Candidate, model.Edit{Path: path, Content: []byte(content)})
		}
		tested, err := k.Test(k.Context(), request)
		if model.Refused(err, "no_sandbox") {
			k.Skip(err)
		}
		k.check(err)
		k.want("a trial of "+name, tested.Run, verdict, warm)
	}
	own := model.Filter{Requirement: "REQ-001"}
	try("a wrong answer", own, model.Failed, false)
	try("a write outside", own, model.Failed, true)
	if _, err := os.Stat(outside); err == nil {
		k.Error("a candidate in the lane wrote outside the sandbox")
	}
	try("no change", model.Filter{}, model.Passed, false)
	try("a wrong answer", own, model.Failed, true)
}

func TestASlowLaneStartsWithTheRequirementAndAWrongOneGoesCold(t *testing.T) {
	t.Parallel()
	code := folder(fixture(t, "javascript"), "function")
	k := newKata(t, "javascript", code, 1, 2)
	k.watch()
	k.awaitLane()
	k.save(map[string]string{"test/lane.test.js": `import { test } from "node:test";
test("is slow", () => new Promise((done) => setTimeout(done, 600)));`})
	k.want("the slow news", k.nextBar(), model.Passed, true)
	k.want("the slow evidence", k.nextBar(), model.Passed, false)

	k.save(map[string]string{"test/lane.test.js": `import { test } from "node:test";
test("is run by node --test", () => process.env.NODE_TEST_CONTEXT.length);`})
	first := k.nextRun()
	if k.want("the first news", first, model.Passed, true); first.Filter.Requirement != "REQ-001" || len(first.Results) != 4 {
		t.Errorf("the first news is of %+v:\n%s", first.Filter, summary(first))
	}
	k.want("the whole news", k.nextBar(), model.Failed, true)
	k.want("the evidence", k.nextBar(), model.Passed, false)
	if notice := k.nextNotice(); !strings.HasPrefix(notice, "No quick news") {
		t.Fatal(notice)
	}
	k.save(map[string]string{"test/lane.test.js": ""})
	k.want("the next save", k.nextBar(), model.Passed, false)
}
