package runner_test

import (
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
)

func TestALaneIsNotProvenForABuildFileThatWasSavedMeanwhile(t *testing.T) {
	for _, saved := range []bool{false, true} {
		files := project.Memory{"package.json": `{"devDependencies": {"@cucumber/cucumber": "12"}}`}
		build, err := runner.Open(files, project.Config{})
		if err != nil {
			t.Fatal(err)
		}
		var lane runner.Lane
		if lane.Ready(build); saved {
			files["package.json"] += "\n"
		}
		run := &model.Run{Verdict: model.Passed}
		if err := lane.Prove(t.Context(), build, runner.Request{}, run, run); err != nil || lane.Ready(build) == saved {
			t.Errorf("saved %t: ready %t, with %v", saved, lane.Ready(build), err)
		}
	}
}
