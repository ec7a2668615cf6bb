package workbench

import (
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/tdd"
)

func (a *app) waive() tea.Cmd {
	row := a.backlog.selected()
	var choices []choice
	for _, finding := range row.Findings {
		if !finding.Blocks() || slices.ContainsFunc(choices, func(c choice) bool { return c.name == finding.Rule }) {
			continue
		}
		choices = append(choices, choice{finding.Rule, finding.Message, func() tea.Cmd {
			return a.askLine("Why may "+finding.Rule+" stand?", "A waiver needs a reason.", func(reason string) tea.Cmd {
				return a.stage("Waiving", func(context.Context) (tdd.Staged, error) { return a.Engine.Waive(row.ID, finding.Rule, reason) })
			})
		}})
	}
	return a.pickUnlessOne("Waive a finding of "+row.ID, choices)
}

func (a *app) link(id string) tea.Cmd {
	spare := slices.DeleteFunc(slices.Clone(a.detail.Scenarios), func(scenario tdd.ScenarioDetail) bool {
		return slices.ContainsFunc(a.detail.Criteria, func(c tdd.CriterionDetail) bool {
			return c.Scenario != nil && c.Scenario.Position == scenario.Position
		})
	})
	var choices []choice
	for i, criterion := range a.detail.Criteria {
		for _, scenario := range spare {
			if a.detail.ID != id || criterion.Scenario != nil {
				break
			}
			choices = append(choices, choice{fmt.Sprintf("AC%d is", i+1), fmt.Sprintf("%s, line %d", scenario.Name, scenario.Line), func() tea.Cmd {
				place := model.Position{File: scenario.File, Line: scenario.Line}.Place()
				return a.stage("Linking", func(context.Context) (tdd.Staged, error) { return a.Engine.Link(id, i+1, place) })
			}})
		}
	}
	if len(choices) == 0 {
		return a.say("Linking needs a criterion with no scenario, and a spare scenario tagged @" + id + ".")
	}
	return a.pick("Link a criterion of "+id+" to a scenario", choices)
}
