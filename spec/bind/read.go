package bind

import (
	"fmt"
	"strings"

	"bdd/model"
	"bdd/spec/criterion"
)

// action is a binding as one scenario states it, before the rest of the
// backlog settles which callable it means.
type action struct {
	op         model.Op
	subject    model.Name // the one to create
	name       model.Name
	args       []value
	fromInputs bool
	compare    model.Comparison
	negated    bool
	want       *value
	errorType  string
}

// line is a step, divided into its sentence and its literals.
type line struct {
	model.Step
	sentence model.Sentence
	literals []string
	values   []value
	invalid  error // why a literal cannot be used
}

// maxRepeats bounds "3 times", which is compiled as so many calls.
const maxRepeats = 10

// newLine divides a step for compiling, where the count in "3 times" is part of the sentence.
func newLine(step model.Step) line {
	literals := criterion.Literals(step.Text)
	if n := len(literals); n > 0 && step.Kind != model.Then && step.Text[literals[n-1].End:] == " times" {
		literals = literals[:n-1]
	}
	return divide(step, literals)
}

func divide(step model.Step, literals []criterion.Literal) line {
	l, from := line{Step: step}, 0
	for slot, literal := range literals {
		typ, err := typeOf(literal.Text)
		if l.invalid == nil {
			l.invalid = err
		}
		l.sentence = append(l.sentence, step.Text[from:literal.Start])
		l.literals = append(l.literals, literal.Text)
		l.values = append(l.values, value{operand: model.Operand{Slot: slot}, typ: typ})
		from = literal.End
	}
	l.sentence = append(l.sentence, step.Text[from:])
	return l
}

// shape identifies the line's sentence.
func (l line) shape() string { return shapeOf(l.sentence) }

func shapeOf(sentence model.Sentence) string { return strings.Join(sentence, "\x00") }

func (l line) usage() usage { return usage{l.shape(), l.Kind == model.Then} }

// scenario is a criterion, or a scenario that was written by hand.
type scenario struct {
	text     string
	lines    []line
	proposal *model.Proposal
	// key is the same for scenarios that differ only in their values, which
	// compile alike. A large backlog has few keys.
	key string
}

func newScenario(text string, steps []model.Step, proposal *model.Proposal) *scenario {
	s := &scenario{text: text, proposal: proposal, lines: make([]line, len(steps))}
	key := make([]byte, 0, len(text)+32)
	for i, step := range steps {
		l := newLine(step)
		key = append(append(key, l.Kind...), l.shape()...)
		for _, v := range l.values {
			key = append(append(key, v.typ.Scalar...), byte(v.typ.Depth))
		}
		if l.invalid != nil || l.Table != nil || l.DocString != nil || proposal != nil {
			key = fmt.Append(key, l.Text, l.Table != nil, l.DocString != nil)
		}
		s.lines[i], key = l, append(key, '\n')
	}
	s.key = string(key)
	return s
}

// obstacle is why a scenario does not compile.
type obstacle struct {
	why string
	// unread means that the rules do not know the words, as opposed to knowing
	// them and finding a fault.
	unread  bool
	prose   bool       // it is about the outside world, so no rewording would help
	subject model.Name // what it had made by then
	taken   bool       // one of its sentences means something else in the backlog
	quotes  *scenario  // whose steps why quotes
}

// about words the obstacle for a scenario with the same key as the one that met it.
func (o *obstacle) about(s *scenario) *obstacle {
	if o == nil {
		return nil
	}
	own := *o
	for i, l := range o.quotes.lines {
		own.why = strings.Replace(own.why, "“"+l.String()+"”", "“"+s.lines[i].String()+"”", 1)
	}
	return &own
}

func fault(format string, args ...any) *obstacle { return &obstacle{why: fmt.Sprintf(format, args...)} }

func unread(format string, args ...any) *obstacle {
	return &obstacle{why: fmt.Sprintf(format, args...), unread: true}
}

// scene is what a scenario's earlier steps have established.
type scene struct {
	subject    model.Name
	function   model.Name // the last one called
	verb       model.Name // of the last method
	person     string
	named      bool       // a step names its function outright
	stateful   bool       // where a step could be an input or a subject, it is a subject
	noun       model.Name // what the scenario calls the result
	remembered int
	labels     []model.Name // of the inputs
}

// read finds the actions of each step by rule, and checks that they make a test.
func (sc *scenario) read() ([][]action, *obstacle) {
	steps, stuck := sc.readAs(scene{})
	if stuck == nil || !stuck.unread || stuck.prose {
		return steps, stuck
	}
	if steps, still := sc.readAs(scene{stateful: true}); still == nil {
		return steps, nil
	}
	return nil, stuck
}

func (sc *scenario) readAs(s scene) ([][]action, *obstacle) {
	var outside string
	phrases := make([]phrase, len(sc.lines))
	for i, l := range sc.lines {
		p := tokenize(l.sentence, l.values)
		if at := p.index(outsideWords); at < len(p) && outside == "" && !p[at:].startsWith("service mode") && !p[:at+1].has("out of service|in service") {
			outside = p[at].raw
		}
		_, _, named := namedCall(p)
		phrases[i], s.named = p, s.named || named && l.Kind == model.When
	}
	var stuck *obstacle
	steps := make([][]action, len(sc.lines))
	for i := 0; i < len(steps) && stuck == nil && (outside == "" || s.named); i++ {
		steps[i], stuck = s.step(sc.lines[i], phrases[i])
	}
	if outside != "" && (!s.named || s.subject != "" || s.noun != "" && oneOf(lastWord(s.noun), outsideWords) && !related(s.noun, s.function)) {
		return nil, &obstacle{why: fmt.Sprintf("%q points outside the code, and only functions and objects in memory compile", outside), unread: true, prose: true}
	}
	if stuck == nil {
		_, stuck = newBook().admit(sc, steps)
	}
	if stuck != nil {
		stuck.subject = s.subject
	}
	return steps, stuck
}

func (s *scene) step(l line, p phrase) ([]action, *obstacle) {
	if stuck := l.unusable(); stuck != nil {
		return nil, stuck
	}
	rule := s.then
	switch l.Kind {
	case model.Given:
		rule = s.given
	case model.When:
		rule = s.when
	}
	actions, found := rule(p)
	switch {
	case found:
	case p.has("{"):
		return nil, unread("“%s” holds an object, and only strings, numbers, booleans and lists compile", l)
	case singleQuoted(l.Text) != l.Text:
		return nil, unread("“%s” has single quotes, and only double quotes make a string", l)
	case ungrouped(l.Text) != l.Text:
		return nil, unread("“%s” has a comma inside a number", l)
	case lastWordOf(p) == "times" && l.Kind == model.When && s.subject != "":
		return nil, unread("“%s” does not repeat one action from 1 to %d times", l, maxRepeats)
	case l.Kind == model.When && s.subject == "":
		return nil, unread("“%s” names no function to call, and no Given step makes an object to act on", l)
	case l.Kind == model.Then && len(p) > 2 && p[:p.firstValue()].has("up by|down by|increases by|decreases by|rises by|drops by|falls by|increased by|decreased by|reduced by"):
		return nil, unread("“%s” says how much a value changes, and only what it ends as compiles", l)
	case l.Kind == model.Then && len(l.values) == 0:
		return nil, unread("“%s” names no value or error to expect", l)
	default:
		return nil, unread("no rule reads “%s”", l)
	}
	for _, a := range actions {
		if a.op == model.OpRemember {
			s.remembered, s.labels = s.remembered+1, append(s.labels, a.name)
		} else if a.fromInputs {
			s.remembered = 0
		}
	}
	return actions, nil
}

// unusable finds what keeps a step from compiling, whatever its words mean.
func (l line) unusable() *obstacle {
	switch {
	case l.Table != nil || l.DocString != nil:
		return unread("“%s” has a table or a doc string", l)
	case l.Kind == "":
		return unread("“%s” is not a Given, When or Then step", l)
	case l.invalid != nil:
		return &obstacle{why: l.invalid.Error()}
	}
	return nil
}
