package workbench

import (
	"slices"

	"bdd/model"
)

// Each of these says why a key is unavailable, or returns "". They know only
// what the screen lacks; what the loop allows is for the engine to refuse.

func unless(ok bool, why string) string {
	if ok {
		return ""
	}
	return why
}

func (a *app) needProject() string {
	if !a.loaded {
		return "Still reading the project."
	}
	return unless(a.hasProject(), "There is no project here yet. space starts one.")
}

func (a *app) hasProject() bool {
	return a.snapshot.Problem == nil || a.snapshot.Problem.Code != "no_project"
}

func (a *app) needRow() string {
	if why := a.needProject(); why != "" {
		return why
	}
	return unless(a.backlog.Len() > 0, "No requirement is selected. n drafts one.")
}

func (a *app) needIdle() string {
	if len(a.jobs) == 0 {
		return ""
	}
	return a.jobs[0].label + " first. ctrl+c stops it."
}

// needDecidable lets a gate be answered while a job waits at it.
func (a *app) needDecidable() string {
	return unless(!slices.ContainsFunc(a.jobs, func(j *job) bool { return !j.gated }), a.needIdle())
}

func (a *app) needStep() string {
	switch {
	case !a.loaded:
		return a.needProject()
	case a.next().Action == model.DoReview:
		return a.needDecidable()
	case a.next().Action == model.DoTest && a.tests.live != nil:
		return "The tests are running."
	}
	return a.needIdle()
}

func (a *app) needGate() string { return unless(len(a.review.sets) > 0, "Nothing is staged.") }

func (a *app) needCode() string {
	set := a.review.current()
	return unless(set.Kind == model.CodeChange && !set.Mark && set.Requirement != "" && len(a.jobs) == 0,
		"Only a requirement's staged code can be approved together with its mark.")
}

func (a *app) needFinding() string {
	return unless(slices.ContainsFunc(a.backlog.selected().Findings, model.Finding.Blocks), "It has no blocking finding.")
}

func (a *app) needSuggestion() string {
	return unless(a.form().Suggestion() != "", "No other phrasing is suggested for this field.")
}

func (a *app) needTutorial() string {
	return unless(a.Tutorial != nil, "Only the demo has worked answers.")
}

func (a *app) needConsole() string { return unless(a.Command != nil, "This workbench has no prompt.") }

func (a *app) needAssistant() string { return unless(a.Assistant != nil, "The model is turned off.") }

func (a *app) needModel() string {
	if why := a.needAssistant(); why != "" {
		return why
	}
	return unless(a.llm.model != "", a.llm.absence())
}
