// Package bind plans the tests of a requirement. It gives each step of a
// criterion a meaning that any language can render, infers the signatures of
// the production code from the whole backlog, and says why a criterion that
// does not compile has to be written by hand.
//
// A wrong guess is worse than a pending step, so a rule accounts for every
// word of a step or does not apply.
package bind

import (
	"reflect"
	"slices"
	"sync"

	"bdd/model"
	"bdd/model/parallel"
	"bdd/spec/criterion"
	"bdd/spec/steps"
)

// Compiler plans requirements against one backlog and one set of step
// definitions. It is safe for concurrent use.
type Compiler struct {
	project  string
	backlog  []model.Requirement
	proposed map[string]model.Proposal
	matcher  *steps.Matcher
	written  *handWritten
	opaque   bool // see model.Glue
	index    func() *index
	saved    func() *book // of the backlog as it is
	readings sync.Map     // of reading, by scenario key
}

// index is the backlog without the criteria that add nothing to earlier ones.
type index struct {
	rows     map[string]int // by id
	distinct []placed
}

// placed is a scenario and its requirement's row.
type placed struct {
	*scenario
	row int
}

// reading is what a scenario says, whatever the rest of the backlog does.
type reading struct {
	steps [][]action
	route model.Route
	stuck *obstacle
}

// New makes a compiler, which reads the backlog when it is first used.
// Proposals are keyed by criterion, and count only where no rule applies.
func New(project string, backlog []model.Requirement, glue model.Glue, proposed map[string]model.Proposal) *Compiler {
	c := &Compiler{project: project, backlog: backlog, proposed: proposed, matcher: steps.NewMatcher(glue), written: newHandWritten(glue), opaque: glue.Opaque}
	c.index = sync.OnceValue(c.readBacklog)
	c.saved = sync.OnceValue(func() *book { return c.compile(c.index().distinct) })
	return c
}

// Reuse saves reading the backlog if an earlier compiler, which may be nil, has
// the same criteria. Call it before any other method.
func (c *Compiler) Reuse(earlier *Compiler) {
	same := func(a, b model.Requirement) bool {
		return a.ID == b.ID && counts(a) == counts(b) && slices.Equal(a.Criteria, b.Criteria)
	}
	if earlier != nil && slices.EqualFunc(c.backlog, earlier.backlog, same) && reflect.DeepEqual(c.proposed, earlier.proposed) {
		c.index = earlier.index
	}
}

// Plan plans a requirement's criteria. The requirement may be new, or a
// rewording that has not been saved.
func (c *Compiler) Plan(r model.Requirement) model.Plan {
	scenarios := c.criteria(r)
	row, known := c.index().rows[r.ID]
	if known && counts(c.backlog[row]) && slices.Equal(r.Criteria, c.backlog[row].Criteria) {
		return c.plan(r, scenarios, c.saved(), true)
	}
	if !known {
		row = len(c.backlog)
	}
	others := slices.DeleteFunc(slices.Clone(c.index().distinct), func(p placed) bool { return p.row == row })
	at, _ := slices.BinarySearchFunc(others, row, func(p placed, row int) int { return p.row - row })
	return c.plan(r, scenarios, c.compile(slices.Insert(others, at, place(scenarios, row)...)), true)
}

// PlanSteps plans the step definitions of scenarios that were written by hand.
// It plans no unit tests.
func (c *Compiler) PlanSteps(r model.Requirement, examples []model.Example) model.Plan {
	scenarios := make([]*scenario, len(examples))
	for i, example := range examples {
		scenarios[i] = newScenario(example.Name, slices.Concat(example.Background, example.Steps), nil)
	}
	return c.plan(r, scenarios, c.compile(slices.Concat(c.index().distinct, place(scenarios, len(c.backlog)))), false)
}

func place(scenarios []*scenario, row int) []placed {
	all := make([]placed, len(scenarios))
	for i, s := range scenarios {
		all[i] = placed{s, row}
	}
	return all
}

// counts reports whether a requirement has a say in the signatures.
func counts(r model.Requirement) bool { return r.Status != model.Draft && r.Status != model.Retired }

func (c *Compiler) criteria(r model.Requirement) []*scenario {
	scenarios := make([]*scenario, len(r.Criteria))
	for i, text := range r.Criteria {
		var proposal *model.Proposal
		if p, found := c.proposed[text]; found {
			proposal = &p
		}
		scenarios[i] = newScenario(text, criterion.Steps(text), proposal)
	}
	return scenarios
}

func (c *Compiler) readBacklog() *index {
	x := &index{rows: make(map[string]int, len(c.backlog))}
	byRow := make([][]*scenario, len(c.backlog))
	parallel.Runs(len(byRow), func(start, end int) {
		seen := rowsByKey{}
		for row := start; row < end; row++ {
			if r := c.backlog[row]; counts(r) {
				byRow[row] = seen.keep(c.criteria(r), row)
			}
		}
	})
	seen := rowsByKey{}
	for row, r := range c.backlog {
		x.rows[r.ID] = row
		x.distinct = append(x.distinct, place(seen.keep(byRow[row], row), row)...)
	}
	return x
}

// rowsByKey holds the first two rows that have each kind of scenario, so that
// one is left when the other is reworded.
type rowsByKey map[string][]int

// keep returns those of a row's scenarios that it takes in.
func (rows rowsByKey) keep(scenarios []*scenario, row int) []*scenario {
	return slices.DeleteFunc(scenarios, func(s *scenario) bool {
		seen := rows[s.key]
		if len(seen) == 2 || slices.Contains(seen, row) {
			return true
		}
		rows[s.key] = append(seen, row)
		return false
	})
}

func (c *Compiler) compile(scenarios []placed) *book {
	b := newBook()
	b.scenarios = scenarios
	for _, s := range scenarios {
		if _, done := b.entries[s.key]; done {
			continue
		}
		r := c.read(s.scenario)
		e := entry{route: r.route, stuck: r.stuck}
		if e.stuck == nil {
			if e.steps, e.stuck = b.admit(s.scenario, r.steps); e.stuck != nil {
				e.stuck.quotes = s.scenario
			}
		}
		b.entries[s.key] = e
	}
	b.close()
	return b
}

func (c *Compiler) read(s *scenario) reading {
	if known, found := c.readings.Load(s.key); found {
		return known.(reading)
	}
	r := reading{route: model.RouteRule}
	if r.steps, r.stuck = s.read(); r.stuck != nil && s.proposal != nil {
		r.route = model.RouteModel
		r.steps, r.stuck = s.follow(*s.proposal)
	}
	if r.stuck == nil {
		r.stuck = c.written.clash(s)
	}
	if r.stuck != nil {
		r.stuck.quotes = s
	}
	c.readings.Store(s.key, r)
	return r
}
