package report_test

import (
	"io"
	"strings"
	"testing"

	"bdd/model"
	"bdd/spec/trace"
	"bdd/tdd"
	"bdd/ui/report"
)

func TestUsersTextStaysText(t *testing.T) {
	const hostile = "<script>alert(1)</script> | [a](https://example.com) `b`\n# c \x1b[2J\u202e"
	failed := tdd.ScenarioDetail{
		Example: model.Example{Name: hostile, Position: model.Position{File: hostile, Line: 3}},
		Result:  &model.Result{Outcome: model.TestFailed, Message: hostile},
	}
	detail := tdd.Detail{
		Scenarios: []tdd.ScenarioDetail{failed},
		Criteria:  []tdd.CriterionDetail{{PlannedCriterion: model.PlannedCriterion{Text: hostile}, Scenario: &failed}},
	}
	detail.Requirement = model.Requirement{ID: `"><b>`, Status: `"><b>`, Wording: model.Wording{Title: hostile, Story: "1. " + hostile}}
	document := report.New(tdd.Report{Project: hostile, Requirements: []tdd.Detail{detail}, Problems: []tdd.Problem{{Message: hostile}}})

	var html, markdown strings.Builder
	if err := report.HTML(&html, document); err != nil {
		t.Fatal(err)
	}
	if err := report.Markdown(&markdown, document); err != nil {
		t.Fatal(err)
	}
	for _, markup := range []string{"<script>alert", "<b>", "\x1b", "\u202e"} {
		if strings.Contains(html.String(), markup) || strings.Contains(markdown.String(), markup) {
			t.Errorf("%q came through as it is", markup)
		}
	}
	for _, want := range []string{"\n1\\. \\<script\\>", `\| \[a\](https\://example.com) \` + "`b\\` \\# c", "| failed |\n"} {
		if !strings.Contains(markdown.String(), want) {
			t.Errorf("the Markdown lacks %q:\n%s", want, markdown.String())
		}
	}
	if !strings.Contains(html.String(), `<span class="tag failing">`) {
		t.Error("the page does not mark the requirement as failing")
	}
}

func TestAStaleBarIsNotShownAsPassing(t *testing.T) {
	for stale, want := range map[bool]string{false: `<p class="passed">Last run`, true: `<p class="muted">Last run`} {
		var html strings.Builder
		err := report.HTML(&html, report.New(tdd.Report{Run: &model.Run{Verdict: model.Passed}, Stale: stale}))
		if err != nil || !strings.Contains(html.String(), want) {
			t.Errorf("the page lacks %s (%v)", want, err)
		}
	}
}

func TestALinkedScenarioSaysSo(t *testing.T) {
	scenario := tdd.ScenarioDetail{Example: model.Example{Name: "Other words"}}
	detail := tdd.Detail{Criteria: []tdd.CriterionDetail{{Tie: trace.ByLink, Scenario: &scenario}}}
	for _, write := range []func(io.Writer, report.Document) error{report.HTML, report.Markdown} {
		var out strings.Builder
		if err := write(&out, report.New(tdd.Report{Requirements: []tdd.Detail{detail}})); err != nil || !strings.Contains(out.String(), "linked by a human") {
			t.Errorf("%v\n%s", err, out.String())
		}
	}
}
