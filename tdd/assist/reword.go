package assist

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bdd/llm"
	"bdd/model"
	"bdd/spec/criterion"
	"bdd/tdd"
)

type previewer = func(id string, words model.Wording) tdd.Preview

// Reword mends a requirement's wording against its critique, and stages the
// result for gate 1. With nothing to mend, it stages nothing and calls no model.
func (a *Assistant) Reword(ctx context.Context, id string) (Outcome, error) {
	detail, err := a.engine.Show(id)
	if err != nil {
		return Outcome{}, err
	}
	preview, err := a.engine.Previewer()
	if err != nil {
		return Outcome{}, err
	}
	id = detail.ID
	before := weigh(preview(id, detail.Wording).Findings)
	if before == 0 {
		return Outcome{}, nil
	}
	s, err := a.open(ctx)
	if err != nil {
		return Outcome{}, err
	}
	words, err := s.polish(ctx, id, detail.Wording, preview)
	if err != nil {
		return Outcome{Usage: s.usage}, err
	}
	findings := preview(id, words).Findings
	if weigh(findings) == before {
		return Outcome{Usage: s.usage}, model.Refuse(badReply, "%s could not improve the wording of %s: %s", s.model.Name, id, s.lastFault).
			Then(model.Next{Action: model.DoReword, Requirement: id, Why: "Reword it yourself, or pick another model."})
	}
	if now, err := a.engine.Show(id); err != nil || now.Title != detail.Title || now.Story != detail.Story || !slices.Equal(now.Wording.Criteria, detail.Wording.Criteria) {
		return Outcome{Usage: s.usage}, changedMeanwhile(id)
	}
	staged, err := s.stager(model.WordingChange, id).Reword(id, words)
	if err != nil {
		return Outcome{Usage: s.usage}, err
	}
	return Outcome{Staged: []tdd.Staged{staged}, Warning: leftOver(id, findings), Usage: s.usage}, nil
}

func gravity(f model.Finding) int {
	switch {
	case f.Waived != "":
		return 0
	case f.Blocks():
		return 10
	}
	return 1
}

func weigh(findings []model.Finding) (total int) {
	for _, finding := range findings {
		total += gravity(finding)
	}
	return total
}

// polish rewrites the parts that have findings, one at a time. The model is
// never handed the rest, so it cannot drop a criterion or touch another row.
func (s *session) polish(ctx context.Context, id string, words model.Wording, preview previewer) (model.Wording, error) {
	parts := []model.Span{{Field: model.FieldTitle}, {Field: model.FieldStory}}
	// From the last, since one criterion may become several.
	for i := range slices.Backward(words.Criteria) {
		parts = append(parts, model.Span{Field: model.FieldCriterion, Index: i})
	}
	for _, part := range append(parts, model.Span{Field: model.FieldCriteria}) {
		findings := preview(id, words).Findings
		faults := faultsOf(part, findings)
		if faults == "" {
			continue
		}
		from := words
		err := ask(ctx, s, s.rewording(id, from, part, faults), func(reply rewordReply) error {
			next, err := reply.into(from, part)
			if err != nil {
				return err
			}
			if next, err = stillCompiling(id, from, next, part, preview); err != nil {
				return err
			}
			left := preview(id, next).Findings
			if weigh(left) >= weigh(findings) {
				return errors.New("it is no better: " + strings.TrimSpace(faultsOf(part, left)))
			}
			words, findings = next, left
			if faults := faultsOf(part, left); faults != "" {
				return errors.New(faults)
			}
			return nil
		})
		if err != nil && !model.Refused(err, badReply) {
			return words, err
		}
	}
	return words, nil
}

// stillCompiling keeps a requirement whose criteria all compile that way. Asked
// for a missing case, a small model offers "Given empty, when run, then error",
// which would satisfy the critique and leave steps for somebody to write.
func stillCompiling(id string, from, next model.Wording, part model.Span, preview previewer) (model.Wording, error) {
	was := preview(id, from).Criteria
	if len(was) == 0 || slices.ContainsFunc(was, func(c model.PlannedCriterion) bool { return c.Route != model.RouteRule }) {
		return next, nil
	}
	next.Criteria = slices.Clone(next.Criteria)
	compile(id, next, preview)
	kept := next
	kept.Criteria = nil
	for _, planned := range preview(id, next).Criteria {
		if !isPending(planned) {
			kept.Criteria = append(kept.Criteria, planned.Text)
		}
	}
	if len(kept.Criteria) < len(next.Criteria) && (part.Field != model.FieldCriteria || len(kept.Criteria) <= len(was)) {
		return from, errors.New("it needs exact values, in the words of: " + from.Criteria[0])
	}
	return kept, nil
}

func faultsOf(part model.Span, findings []model.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		if gravity(f) > 0 && f.Span.Field == part.Field && f.Span.Index == part.Index {
			fmt.Fprintf(&text, "- %s %s\n", f.Message, f.Fix)
		}
	}
	return text.String()
}

func (s *session) rewording(id string, words model.Wording, part model.Span, faults string) question {
	key, schema, task := "criteria", criteriaSchema, "Rewrite this criterion, and keep every value that it has. If it checks several things, split it.\n"
	switch part.Field {
	case model.FieldTitle:
		key, schema, task = "title", textSchema, "Rewrite the title.\n"
	case model.FieldStory:
		key, schema, task = "story", storySchema, "Rewrite the story.\n"
	case model.FieldCriteria:
		task = "Write the criterion that is missing, in the same words as the others and with exact values."
	}
	text := fmt.Sprintf("%sTitle: %s\nStory: %s\nCriteria:\n%s\n\n%s%s%s\nIts faults:\n%s", s.vocabulary(words.Story), words.Title, words.Story,
		clip(strings.Join(words.Criteria, "\n"), maxExampleBytes), s.objection(model.WordingChange, id), task, part.Of(words), faults)
	return question{
		job: strings.TrimSpace("rewording " + id), maxTokens: 500, messages: []llm.Message{llm.System(wordingRole), llm.User(text)},
		schema: json.RawMessage(fmt.Sprintf(`{"type":"object","required":[%q],"properties":{%[1]q:%s}}`, key, schema)),
	}
}

type rewordReply struct {
	Title    string
	Story    storyParts
	Criteria []criterionParts
}

// into puts the reply in the place of one part, and refuses to lose a literal.
func (r rewordReply) into(words model.Wording, part model.Span) (model.Wording, error) {
	old, written := part.Of(words), sentences(r.Criteria)
	switch part.Field {
	case model.FieldTitle:
		words.Title = oneLine(r.Title)
		written = []string{words.Title}
	case model.FieldStory:
		words.Story = r.Story.sentence()
		written = []string{words.Story}
	case model.FieldCriterion:
		words.Criteria = slices.Replace(slices.Clone(words.Criteria), part.Index, part.Index+1, written...)
	default:
		written = slices.DeleteFunc(written, func(text string) bool { return slices.Contains(words.Criteria, text) })
		words.Criteria = slices.Concat(words.Criteria, written)
	}
	text := strings.Join(written, " ")
	if text == "" {
		return words, errors.New("a part is missing")
	}
	kept := criterion.Literals(criterion.Normal(text))
	for _, literal := range criterion.Literals(criterion.Normal(old)) {
		if !slices.ContainsFunc(kept, func(other criterion.Literal) bool { return other.Text == literal.Text }) {
			return words, fmt.Errorf("it lost the value %s", literal.Text)
		}
	}
	return words, nil
}
