package golang_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"bdd/model"
	"bdd/runner"
)

const halving = `Given 8, when half is called, then it returns 4`

// pin moves the project to another release of godog.
func (w *workshop) pin(release string) {
	w.Helper()
	w.Save()
	cmd := exec.CommandContext(w.Context(), "go", "get", "github.com/cucumber/godog@"+release)
	cmd.Dir = w.Dir
	if output, err := cmd.CombinedOutput(); err != nil {
		w.Fatalf("%v\n%s", err, output)
	}
	for _, file := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(w.Dir, file))
		w.Must(err)
		w.Files[file] = string(content)
	}
}

func (w *workshop) wantVerdict(want model.Verdict) {
	w.Helper()
	if run := w.RunTests(runner.Request{}); run.Verdict != want {
		w.Errorf("the verdict is %s, want %s: %s", run.Verdict, want, run.Why)
	}
}

func TestGodogWithoutKeywordsTakesWrittenStepsOnly(t *testing.T) {
	w := newWorkshop(t)
	w.pin("v0.12.6")
	w.Require(`Given a guest at the desk, when she rings the bell, then somebody comes`)
	w.wantVerdict(model.Undefined)

	_, err := w.Generate(model.Requirement{ID: "REQ-002", Wording: model.Wording{Criteria: []string{halving}}})
	if !model.Refused(err, "old_runtime") {
		t.Errorf("got %v", err)
	}
}

func TestCompiledStepsRunOnTheFirstGodogWithKeywords(t *testing.T) {
	w := newWorkshop(t)
	w.pin("v0.13.0")
	w.Require(halving)
	w.wantVerdict(model.Failed)
	w.code("half.go", "func Half(n int) int { return n / 2 }")
	w.wantVerdict(model.Passed)
}
