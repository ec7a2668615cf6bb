// Package wording reviews requirements as an analyst would, with no model.
//
// Each field is read once into a sentence of classed words (sentence.go,
// lexicon.go). Row rules look at those words in context. Backlog rules compare
// small digests of the rows through hash tables (index.go), so the whole
// critique is linear in the backlog.
package wording

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"bdd/model"
	"bdd/model/project"
)

// off is the severity of a rule that a project has turned off.
const off model.Severity = "off"

// Critic applies the rules under a project's configuration. It is safe for
// concurrent use.
type Critic struct {
	severity [ruleCount]model.Severity
	lexicon  func() lexicon
	empty    Index
	latest   atomic.Pointer[Index]
}

// New returns the critic that a configuration describes.
func New(config project.WordingConfig) (*Critic, error) {
	c := &Critic{lexicon: sync.OnceValue(func() lexicon { return newLexicon(config.Vague, config.Allow) })}
	c.empty.critic = c
	c.empty.file()
	c.latest.Store(&c.empty)
	for id, rule := range rules {
		c.severity[id] = rule.Severity
	}
	for _, name := range slices.Sorted(maps.Keys(config.Severity)) {
		id, severity, err := parseSeverity(name, config.Severity[name])
		if err != nil {
			return nil, err
		}
		c.severity[id] = severity
	}
	return c, nil
}

// Requirement applies the rules that need only the row.
func (c *Critic) Requirement(r model.Requirement) []model.Finding {
	return c.empty.Check(r)
}

// maxPerRule bounds a row's findings. The rest appear as these are fixed.
const maxPerRule = 10

// report collects the findings on one row.
type report struct {
	critic *Critic
	row    *model.Requirement
	tally
}

// tally is the findings so far, and how many each rule has made.
type tally struct {
	found []model.Finding
	count [ruleCount]uint8
}

// wants reports whether a finding of the rule would be kept.
func (p *report) wants(id ruleID) bool {
	return p.critic.severity[id] != off && p.count[id] < maxPerRule
}

func (p *report) add(id ruleID, span model.Span, message, fix string) {
	if !p.wants(id) {
		return
	}
	p.count[id]++
	text := strings.Clone(p.text(span)) // a kept finding must not keep a whole backlog file
	p.found = append(p.found, model.Finding{
		ID: p.row.ID, Rule: rules[id].ID, Category: rules[id].Category, Severity: p.critic.severity[id],
		Text: text, Span: span, Message: message, Fix: fix,
	})
}

func (p *report) text(span model.Span) string { return span.Of(p.row.Wording)[span.Start:span.End] }

// sorted returns the findings in reading order.
func (p *report) sorted() []model.Finding {
	order := []model.Field{model.FieldTitle, model.FieldStory, model.FieldCriterion, model.FieldCriteria}
	slices.SortStableFunc(p.found, func(a, b model.Finding) int {
		return cmp.Or(
			cmp.Compare(slices.Index(order, a.Span.Field), slices.Index(order, b.Span.Field)),
			cmp.Compare(a.Span.Index, b.Span.Index),
			cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return p.found
}
