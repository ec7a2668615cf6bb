package runner_test

import (
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
)

func TestEveryLanguageWritesABlankUnitTestThatNeedsNoCompiledSteps(t *testing.T) {
	plan := model.Plan{Project: "shop", Requirement: model.Requirement{ID: "REQ-001"}, Criteria: []model.PlannedCriterion{{Text: "Given a door"}}}
	for _, language := range runner.Languages() {
		_, scaffold, err := runner.Scaffold(language.Name, "shop")
		if err != nil {
			t.Fatal(err)
		}
		build, err := runner.Open(project.Overlay(project.Memory{}, scaffold...), project.Config{})
		if err != nil {
			t.Fatal(err)
		}
		edits, err := build.BlankUnitTests(plan, []int{1})
		if err != nil || len(edits) != 1 {
			t.Fatalf("%s: %d edits, %v", language.Name, len(edits), err)
		}
		text := strings.NewReplacer("_", "", " ", "").Replace(strings.ToLower(string(edits[0].Content)))
		if !strings.Contains(text, "criterion1") || strings.Contains(text, "world") || strings.Contains(text, "probe") || strings.Contains(text, "using;") || strings.Contains(text, "bddkeeps") {
			t.Errorf("%s:\n%s", language.Name, edits[0].Content)
		}
	}
}
