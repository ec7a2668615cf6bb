package assist

import (
	"errors"
	"fmt"
	"strings"

	"bdd/llm"
	"bdd/model"
	"bdd/model/lazy"
	"bdd/tdd/assist/splice"
)

// Most requirements are about one plain function. Code can then do more of the
// work: it starts the reply, and it writes the checks around a model's conditions.

// loneFunction is the one function that the requirement is about, or nil.
func (s *subject) loneFunction() *target {
	if len(s.plan.Callables) != 1 || s.plan.Callables[0].Kind != model.Function || s.stepCode != "" {
		return nil
	}
	for _, t := range s.targets {
		if splice.Fold(t.Name) == splice.Fold(string(s.plan.Callables[0].Name)) && t.Body > 0 {
			return &t
		}
	}
	return nil
}

// isAllThereIs reports whether the code is this stub and no more.
func (t *target) isAllThereIs(docs []*document) bool {
	return t != nil && t.isStub() && len(docs) == 1 && docs[0].functions() == 1
}

const maxSketchBytes = 300

var (
	markup     = lazy.Regexp(`(?m)^(?:#+ .*|~~~.*|\[[^\]]*\]: .*|\|[ |:-]*\|)$|\*\*`)
	links      = lazy.Regexp(`\[([^\]]+)\](?:\[[^\]]*\]|\([^)]*\))`)
	blankLines = lazy.Regexp(`\n\s*\n`)
)

// sketch gives the brief a short form, which ends with any one of its samples.
// A small model recalls a routine from that, where the whole brief distracts it.
func (s *subject) sketch(b *brief) {
	for _, table := range s.plan.Tables {
		for _, row := range table.Rows {
			if example := s.examples[row.Criterion-1]; row.Want != "" && len(example) <= maxSketchBytes {
				b.samples = append(b.samples, example)
			}
		}
	}
	if len(b.samples) == 0 {
		return
	}
	about := blankLines().ReplaceAllString(links().ReplaceAllString(markup().ReplaceAllString(s.Description, ""), "$1"), "\n")
	if about = strings.TrimSuffix(clip(about, maxSketchBytes), "..."); len(about) < len(s.Story) {
		about += " " + clip(s.Story, maxSketchBytes)
	}
	b.cue = splice.Docstring(b.lone.doc.Path, firstLine(about))
	b.sketch = fmt.Sprintf("Write a %s function for %s. %s\nFor example, ", s.source.Build.Language().Title, clip(s.Title, 200), strings.TrimSpace(about))
}

// guardQuestion has a reply start where only the condition is missing.
func (b *brief) guardQuestion(u unmet) (asked []llm.Message, opening string) {
	file := b.lone.doc.File
	question := fmt.Sprintf("Check the arguments of `%s`. %s.", splice.Signature(file.Text, b.lone.Declaration), u.example)
	return []llm.Message{llm.User(question)}, llm.Fence + b.language + "\n" + splice.GuardOpening(file, b.lone.Declaration, strings.Trim(u.message, `"`))
}

// guarded is a candidate's function, with a check of the model's condition first.
func (b *brief) guarded(c *candidate, condition string) (*candidate, error) {
	file, d := b.loneIn(c)
	if condition = strings.TrimSpace(condition); d == nil || condition == "" || strings.Contains(condition, llm.Fence) {
		return nil, errors.New("the reply is not a condition")
	}
	return b.candidate(b.fenced(splice.Guarded(file, d, condition, c.unmet.message)), c)
}

// reworded is a candidate that fails with the right message instead of its
// own, or nil if that is not what is wrong with it.
func (b *brief) reworded(c *candidate) *candidate {
	if b.lone == nil || c.unmet == nil || c.unmet.actual == "" || strings.Contains(b.prompt, `"`+c.unmet.actual+`"`) {
		return nil
	}
	code := strings.NewReplacer(`"`+c.unmet.actual+`"`, c.unmet.message, "'"+c.unmet.actual+"'", c.unmet.message).Replace(c.code)
	if code == c.code {
		return nil
	}
	next, _ := b.candidate(b.fenced(code), c) // it is nil with an error
	return next
}

func (b *brief) loneIn(c *candidate) (splice.File, *splice.Declaration) {
	for _, file := range c.files {
		outline, _ := splice.Outline(file.Path, file.Text) // it has been spliced
		for d := range splice.All(outline) {
			if file.Path == b.lone.doc.Path && d.Name == b.lone.Name && d.Owner == b.lone.Owner && d.Body > 0 {
				return file, d
			}
		}
	}
	return splice.File{}, nil
}
