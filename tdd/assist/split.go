package assist

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bdd/llm"
	"bdd/model"
	"bdd/model/english"
	"bdd/tdd"
)

const splitSchema = `{"type":"object","required":["requirements"],"properties":{"requirements":{"type":"array","minItems":1,"maxItems":6,"items":{
"type":"object","required":["title","story","criteria"],"properties":{"title":` + textSchema + `,"story":` + storySchema + `,"criteria":` + criteriaSchema + `}}}}}`

// The example teaches the phrasing that rules compile, which saves every later call.
const (
	splitQuestion = "Split this into requirements:\n"
	splitExample  = "A price calculator that takes a discount code off a price."
	splitAnswer   = `{"requirements":[{"title":"Discount codes","story":{"role":"shopper","want":"to use a discount code","benefit":"I pay less"},"criteria":[` +
		`{"given":"the price 80 and the code \"TEN\"","when":"discount is called","then":"the result is 72"},` +
		`{"given":"the price 80 and the code \"\"","when":"discount is called","then":"the result is 80"},` +
		`{"given":"the price -5 and the code \"TEN\"","when":"discount is called","then":"it fails with \"price is negative\""}]}]}`
)

type splitReply struct {
	Requirements []struct {
		Title    string
		Story    storyParts
		Criteria []criterionParts
	}
}

// Split turns a plain description into requirements, and stages each for gate
// 1, in the backlog file named by file or else in the root one.
func (a *Assistant) Split(ctx context.Context, description, file string) (Outcome, error) {
	return a.split(ctx, description, file, "")
}

// split takes a remark for the model too.
func (a *Assistant) split(ctx context.Context, description, file, remark string) (Outcome, error) {
	if strings.TrimSpace(description) == "" {
		return Outcome{}, model.Refuse("no_description", "there is no description to draft from").
			Then(model.Next{Action: model.DoDraft, Why: "Say what it should do, in a sentence or two."})
	}
	preview, err := a.engine.Previewer()
	if err != nil {
		return Outcome{}, err
	}
	s, err := a.open(ctx)
	if err != nil {
		return Outcome{}, err
	}
	var drafts []model.Wording
	byHand, role := s.writesByHand(), wordingRole
	if !byHand {
		role += ` Word each action as "NAME is called", with the name of a function.`
	}
	err = ask(ctx, s, question{
		job: "drafting", schema: json.RawMessage(splitSchema), maxTokens: 1500,
		messages: []llm.Message{
			llm.System(role), llm.User(splitQuestion + splitExample), llm.Assistant(splitAnswer),
			llm.User(s.vocabulary(description) + remark + splitQuestion + description),
		},
	}, func(reply splitReply) (err error) {
		drafts, err = reply.wordings(preview)
		return err
	})
	var outcome Outcome
	for i := 0; i < len(drafts) && err == nil; i++ {
		if drafts[i], err = s.polish(ctx, "", drafts[i], preview); !byHand {
			compile("", drafts[i], preview)
		}
	}
	for i := 0; i < len(drafts) && err == nil; i++ {
		var staged tdd.Staged
		if staged, err = a.engine.As(model.LocalModel).Draft(drafts[i], file); err == nil {
			outcome.Staged = append(outcome.Staged, staged)
			outcome.Warning = strings.TrimSpace(outcome.Warning + " " + leftOver(staged.Requirement.ID, preview("", drafts[i]).Findings))
		}
	}
	outcome.Usage = s.usage
	return outcome, err
}

// wordings keeps the requirements that are whole and new.
func (r splitReply) wordings(preview previewer) ([]model.Wording, error) {
	var all []model.Wording
	var seen []string
	fault := errors.New("it holds no requirement with a title, a story and a criterion")
	for _, drafted := range r.Requirements {
		words := model.Wording{Title: oneLine(drafted.Title), Story: drafted.Story.sentence()}
		for _, text := range sentences(drafted.Criteria) {
			if !slices.Contains(seen, text) {
				words.Criteria, seen = append(words.Criteria, text), append(seen, text)
			}
		}
		findings := preview("", words).Findings
		at := slices.IndexFunc(findings, func(f model.Finding) bool { return f.Category == model.Structure && f.Blocks() })
		switch {
		case slices.ContainsFunc(words.Criteria, func(text string) bool { return strings.Contains(text, `80 and the code "TEN"`) }):
			fault = errors.New("it repeats the example, and leaves the description out")
		case at >= 0:
			fault = errors.New(findings[at].Message)
		case words.Title != "" && words.Story != "" && len(words.Criteria) > 0:
			all = append(all, words)
		}
	}
	if len(all) == 0 {
		return nil, fault
	}
	return all, nil
}

// compile puts a draft's criteria that nearly compile into words that do. The
// words are a model's, so nobody minds, and a human reads them next.
func compile(id string, words model.Wording, preview previewer) {
	for i, planned := range preview(id, words).Criteria {
		if !isPending(planned) {
			continue
		}
		called := strings.NewReplacer(" it, then ", " is called, then ", " them, then ", " is called, then ").Replace(planned.Text)
		for _, text := range []string{planned.Hint, called} {
			if words.Criteria[i] = text; text != "" && !isPending(preview(id, words).Criteria[i]) {
				break
			}
			words.Criteria[i] = planned.Text
		}
	}
}

// vocabulary offers the project's own steps that have most words in common
// with the text, so that new criteria reuse them.
func (s *session) vocabulary(text string) string {
	found, _ := s.engine.Steps() // a project with no language has none
	words := strings.Fields(strings.ToLower(text))
	scores := map[string]float64{}
	for _, definition := range found.Definitions {
		if definition.Compiled || definition.Pending {
			continue
		}
		scores[definition.Pattern] = 0
		for word := range strings.FieldsSeq(strings.ToLower(definition.Pattern)) {
			if slices.Contains(words, word) {
				scores[definition.Pattern] += float64(len(word))
			}
		}
	}
	if len(scores) == 0 {
		return ""
	}
	return fmt.Sprintf("Use these steps of the project where they fit:\n%s\n\n", clip(strings.Join(best(scores, 15), "\n"), 1000))
}

// leftOver warns of the findings that the model could not mend.
func leftOver(id string, findings []model.Finding) string {
	findings = slices.DeleteFunc(findings, func(f model.Finding) bool { return f.Waived != "" })
	if len(findings) == 0 {
		return ""
	}
	worst := slices.MaxFunc(findings, func(a, b model.Finding) int { return cmp.Compare(gravity(a), gravity(b)) })
	return fmt.Sprintf("%s still has %s: %s.", id, english.Count(len(findings), "finding"), strings.TrimSuffix(worst.Message, "."))
}
