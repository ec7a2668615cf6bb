package wording_test

import (
	"fmt"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/wording"
)

const goodStory = "As a member, I want to place an order so that I get my goods."

var critic = newCritic(project.WordingConfig{})

func newCritic(config project.WordingConfig) *wording.Critic {
	c, err := wording.New(config)
	if err != nil {
		panic(err)
	}
	return c
}

func reviewAll(critic *wording.Critic, rows []model.Requirement) [][]model.Finding {
	index, found := critic.Index(rows), make([][]model.Finding, len(rows))
	for i := range found {
		found[i] = index.Findings(i)
	}
	return found
}

func requirement(story string, criteria ...string) model.Requirement {
	return model.Requirement{ID: "REQ-1", Status: model.Pending, Wording: model.Wording{Title: "Orders", Story: story, Criteria: criteria}}
}

// backlog reads text in the form of a rule's example.
func backlog(text string) []model.Requirement {
	var rows []model.Requirement
	for block := range strings.SplitSeq(text, "\n\n") {
		lines := strings.Split(block, "\n")
		row := requirement(fmt.Sprintf("As a member, I want plan %d so that I get my goods.", 70+len(rows)), lines...)
		if first := strings.ToLower(lines[0]); !strings.HasPrefix(first, "given") {
			row = requirement(lines[0], lines[1:]...)
		}
		row.ID = fmt.Sprint("REQ-", len(rows)+1)
		rows = append(rows, row)
	}
	return rows
}
