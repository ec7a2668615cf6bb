package tdd_test

import (
	"os"
	"path/filepath"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd"
)

func TestAnUnsoundProjectStopsTheRunAndKeepsTheBar(t *testing.T) {
	const state = ".bdd/state.json"
	for code, spoil := range map[string]func(fixture){
		"duplicate_id": func(f fixture) {
			f.replace(project.BacklogFile, `"requirements": [`, `"requirements": [{"id": "REQ-001"},`)
		},
		"newer_format": func(f fixture) { f.write(state, `{"version": 99}`) },
		"no_project":   func(f fixture) { f.ok(os.Remove(filepath.Join(f.Root(), project.BacklogFile))) },
	} {
		f := at(t, red)
		f.write("add.go", "package calc\n\nimport \"time\"\n\nfunc Add(a, b int) int { time.Sleep(time.Hour); return 0 }\n")
		spoil(f)
		before := f.read(state)
		if _, err := f.Test(f.Context(), tdd.TestRequest{WithNext: true}); !model.Refused(err, code) || f.read(state) != before {
			t.Errorf("want %s and the same state, got %v", code, err)
		}
	}
}

func TestTheNextStepFollowsAFunctionThatMoves(t *testing.T) {
	f := at(t, red)
	for _, file := range []string{"add.go", "sums.go"} {
		f.ok(os.Remove(filepath.Join(f.Root(), "add.go")))
		f.write(file, wrongCode)
		tested, err := f.Test(f.Context(), tdd.TestRequest{WithNext: true})
		if f.ok(err); tested.Next.Action != model.DoImplement || tested.Next.At.File != file {
			t.Errorf("with the code in %s, next is %+v", file, tested.Next)
		}
	}
}
