package assist

import (
	"slices"
	"strings"

	"bdd/llm"
	"bdd/model"
)

// A tactic is a way of asking for the next candidate.
type tactic int

const (
	afresh  tactic = iota // the whole brief
	sketchy               // a few lines of it
	repair                // the whole brief, a near miss, and what is wrong with that
	guard                 // the condition under which a near miss should fail
)

const (
	// maxRepairs is how far one line of candidates is followed. A small model
	// gains more from a fresh start than from a third look at its own mistake.
	maxRepairs = 2
	// maxIdleRepairs is how many more repairs may come to nothing than have helped.
	maxIdleRepairs = 2
	// maxGuardTries is how many conditions are tried for one failure.
	maxGuardTries = 3
	// firstSketches are tried before a repair, which costs as much as three of them.
	firstSketches = 2
	// One fresh start in this many uses the prompt that has done worse.
	exploreEvery = 6
	// repairing is the temperature of a repair.
	repairing = 0.5
)

// A move is the next attempt.
type move struct {
	tactic
	from  *candidate // what a repair or a guard starts from
	tries int        // at this guard, before now
}

// tactics picks each move by what has worked so far, since models differ: a
// large one mends its mistakes, and a small one does best with least to read.
type tactics struct {
	best        *candidate     // the nearest miss
	nearest     map[tactic]int // the most tests that each fresh start has passed
	starts      int
	idleRepairs int
	// ignoresOpening means that the model starts its replies again, and so
	// cannot be asked for a condition alone.
	ignoresOpening bool
}

// after takes in what came of a move. c is nil if nothing did.
func (t *tactics) after(m move, c *candidate, b *brief) move {
	if c != nil && (t.best == nil || c.passed > t.best.passed) {
		t.best = c
	}
	helped := c != nil && m.from != nil && c.passed > m.from.passed
	switch {
	case m.tactic == repair && helped:
		t.idleRepairs--
	case m.tactic == repair && c == nil: // a model that gives its code back will do so again
		t.idleRepairs += maxIdleRepairs
	case m.tactic == repair:
		t.idleRepairs++
	case m.tactic == guard && !helped && m.tries+1 < maxGuardTries && !m.from.endless:
		return move{guard, m.from, m.tries + 1}
	case m.tactic == guard && !helped:
		c = nil
	case m.from == nil && c != nil:
		t.nearest[m.tactic] = max(t.nearest[m.tactic], c.passed)
	}
	switch {
	case c != nil && c.unmet != nil && b.lone != nil && !t.ignoresOpening && (!c.endless || m.from == nil):
		return move{tactic: guard, from: c}
	case c != nil && c.passed < 0 && m.tactic == afresh && t.mayRepair(c):
		return t.repair(c)
	case t.best != nil && t.mayRepair(t.best) && (b.sketch == "" || t.starts >= firstSketches || t.best.repairs > 0):
		return t.repair(t.best)
	}
	t.starts++
	sketches := t.starts <= firstSketches || t.nearest[sketchy] >= t.nearest[afresh]
	if b.sketch != "" && sketches != (t.starts%exploreEvery == 0) {
		return move{tactic: sketchy}
	}
	return move{}
}

func (t *tactics) mayRepair(c *candidate) bool {
	return !c.repaired && c.repairs < maxRepairs && t.idleRepairs < maxIdleRepairs
}

func (t *tactics) repair(c *candidate) move {
	c.repaired = true
	return move{tactic: repair, from: c}
}

// request words a move. It has news of one candidate at most, so a prompt
// neither grows nor speaks of other code.
func (s *search) request(m move) llm.Request {
	b := s.brief
	request := llm.Request{Job: s.job, MaxTokens: b.maxTokens, Stop: b.stops, Temperature: varied}
	if s.Seed != 0 {
		request.Seed = s.Seed + s.attempts + 1
	}
	if s.attempts == 0 || m.tactic == guard && m.tries == 0 {
		request.Temperature = 0
	}
	asked, opening := []llm.Message{llm.System(b.role), llm.User(b.prompt)}, b.opening
	switch {
	case m.tactic == repair:
		request.Temperature = repairing
		asked = append(asked, llm.Assistant(b.fenced(m.from.code)), llm.User(m.from.fault+"\n\nFix the code."))
	case m.tactic == guard:
		request.MaxTokens, request.Stop = 60, []string{"\n"}
		asked, opening = b.guardQuestion(*m.from.unmet)
	case m.tactic == sketchy:
		request.MaxTokens /= 2
		asked = []llm.Message{llm.User(b.sketch + b.samples[s.starts%len(b.samples)])}
		opening += b.cue
	case s.Blind:
	case s.doubtful != nil:
		asked[1].Content += "\nWork out the general rule. Do not compare the input with the examples."
	case s.best != nil && s.best.example != "":
		asked[1].Content += "\nTake care with this example: " + s.best.example
	}
	request.Messages = append(slices.Clip(asked), llm.Assistant(opening))
	return request
}

// An unmet failure is an example that should fail with a message, and does not.
type unmet struct {
	example string
	message string // as JSON
	actual  string // the message that it fails with instead, if any
}

// unmet is the first failure that code misses, if it misses nothing else. Code
// that never ends often lacks a check too.
func (s *subject) unmet(run *model.Run) (first *unmet) {
	var rows []model.TableRow
	for _, table := range s.plan.Tables {
		rows = append(rows, slices.DeleteFunc(slices.Clone(table.Rows), func(row model.TableRow) bool { return row.Error == "" })...)
	}
	if run.Verdict == model.TimedOut && len(rows) > 0 {
		return &unmet{example: s.examples[rows[0].Criterion-1], message: rows[0].Error}
	}
	for _, result := range slices.Backward(run.BadResults()) {
		at := slices.IndexFunc(rows, func(row model.TableRow) bool { return row.Criterion == s.criterionAt(result) })
		switch {
		case !result.Scenario:
		case at < 0:
			return nil
		default:
			first = &unmet{s.exampleOf(result), rows[at].Error, strings.Trim(result.Actual, `"'`)}
		}
	}
	return first
}
