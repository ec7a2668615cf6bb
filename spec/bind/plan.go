package bind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
)

// planner gathers one plan from a closed book.
type planner struct {
	*Compiler
	book    *book
	out     model.Plan
	defined map[usage]int // where each definition is in the plan
	used    map[*signature]bool
}

func (c *Compiler) newPlanner(r model.Requirement, b *book) *planner {
	return &planner{Compiler: c, book: b, out: model.Plan{Project: c.project, Requirement: r}, defined: map[usage]int{}, used: map[*signature]bool{}}
}

func (c *Compiler) plan(r model.Requirement, scenarios []*scenario, b *book, unitTests bool) model.Plan {
	p := c.newPlanner(r, b)
	var tests unitTestPlan
	var unwritten []line
	for i, s := range scenarios {
		planned := model.PlannedCriterion{Text: s.text, Route: model.RoutePending}
		for _, l := range s.lines {
			planned.Steps = append(planned.Steps, l.Step)
		}
		e, cover := b.entries[s.key], p.cover(s)
		switch {
		case c.opaque:
			planned.Why = "bdd can neither read nor write steps in this language, so define those that your runner lacks"
		case e.stuck != nil || len(cover.written) > 0 || cover.ambiguous != "":
			p.explain(&planned, s, e.stuck.about(s), cover)
			unwritten = append(unwritten, cover.undefined...)
		default:
			planned.Route, planned.Meaning = e.route, b.spell(s, e.steps)
			p.need(s, e.steps)
			tests.add(b, i+1, s, e.steps)
		}
		p.out.Criteria = append(p.out.Criteria, planned)
	}
	p.out.Definitions = append(p.out.Definitions, p.pendingDefinitions(unwritten)...)
	p.listCallables()
	if unitTests {
		p.out.Tables, p.out.Scripts = tests.finish()
	}
	return p.out
}

// coverage sorts a scenario's steps by the definitions that they have or will have.
type coverage struct {
	written   []line // by hand
	compiled  []line
	undefined []line
	awaited   bool // a compiled definition has not been generated yet
	taught    bool // somebody wrote a step of their own on the generated world
	ambiguous string
	pending   string
}

func (p *planner) cover(s *scenario) coverage {
	var c coverage
	for _, l := range s.lines {
		found := p.matcher.Match(l.Step)
		known := p.book.meanings[l.usage()] != nil || p.book.meanings[l.usage().twin()] != nil
		switch {
		case len(found) > 1:
			c.ambiguous = cmp.Or(c.ambiguous, fmt.Sprintf("“%s” matches the definitions at both %s and %s", l, found[0].Place(), found[1].Place()))
		case len(found) == 1 && !found[0].Compiled:
			c.written = append(c.written, l)
		case len(found) == 1:
			c.compiled, c.taught = append(c.compiled, l), c.taught || !known
		case known:
			c.compiled, c.awaited = append(c.compiled, l), true
		default:
			c.undefined = append(c.undefined, l)
		}
		if len(found) == 1 && found[0].Pending {
			c.pending = cmp.Or(c.pending, fmt.Sprintf("“%s” is still pending at %s", l, found[0].Place()))
		}
	}
	return c
}

// explain routes a scenario that does not compile.
func (p *planner) explain(planned *model.PlannedCriterion, s *scenario, stuck *obstacle, c coverage) {
	complete := len(s.lines) > 0 && len(c.undefined) == 0 && !c.awaited
	argument := p.lacksArgument(c.undefined)
	switch {
	case c.ambiguous != "":
		planned.Why = c.ambiguous
	case len(c.written) > 0 && len(c.compiled) > 0:
		planned.Why = fmt.Sprintf("“%s” is compiled and “%s” is written by hand, and the two share no state: reword one of them", c.compiled[0], c.written[0])
		planned.Mixes = true
	case argument != "":
		planned.Why = argument
	case complete && c.pending != "":
		planned.Why = c.pending
	case complete && (len(c.written) > 0 || c.taught && stuck.unread):
		planned.Route = model.RouteExisting
	case len(c.written) > 0 && (stuck == nil || stuck.unread):
		planned.Why = fmt.Sprintf("“%s” has no definition, and the other steps are written by hand", c.undefined[0])
	case stuck.taken:
		planned.Why, planned.Hint, planned.Clashes = stuck.why, p.otherCall(s), true
	default:
		planned.Why, planned.Hint = stuck.why, p.hint(s, stuck)
		if planned.Mixes = len(c.compiled) > 0 && len(c.undefined) > 0; planned.Mixes {
			planned.Why += ". " + unmix(c.compiled)
		}
	}
}

// unmix says how a scenario could be written by hand, though some of its sentences are compiled.
func unmix(compiled []line) string {
	quoted := make([]string, len(compiled))
	for i, l := range compiled {
		quoted[i] = "“" + l.String() + "”"
	}
	advice := "Steps that you write share no state with compiled ones, so reword it until it compiles, or put " + strings.Join(quoted, " and ") + " into other words"
	if first := compiled[0]; first.Keyword == model.Given && tokenize(first.sentence, first.values).startsWith("a|an") {
		advice += ", such as “Given we start with " + first.Text + "”"
	}
	return advice
}

// lacksArgument explains a step that the project defines only with a closing
// colon, which leads to a table or a doc string.
func (p *planner) lacksArgument(undefined []line) string {
	for _, l := range undefined {
		if found := p.written.matcher.Match(model.Step{Kind: l.Kind, Text: l.Text + ":"}); len(found) > 0 {
			return fmt.Sprintf("“%s:” at %s looks as if it takes a table or a doc string, which a criterion cannot hold: write this scenario by hand, or use other steps", l, found[0].Place())
		}
	}
	return ""
}

// need adds the definitions of a compiled scenario's steps.
func (p *planner) need(s *scenario, steps [][]bound) {
	for i, l := range s.lines {
		key := l.usage()
		if at, found := p.defined[key]; found {
			if kinds := &p.out.Definitions[at].Kinds; !slices.Contains(*kinds, l.Kind) {
				*kinds = append(*kinds, l.Kind)
			}
		} else {
			definition := p.definition(l, p.book.meanings[key])
			if twin := p.book.meanings[key.twin()]; twin != nil {
				definition.Twin = new(p.definition(twin.line, twin))
			}
			p.defined[key] = len(p.out.Definitions)
			p.out.Definitions = append(p.out.Definitions, definition)
		}
		for _, b := range steps[i] {
			p.used[b.target] = true
		}
	}
}

func (p *planner) definition(l line, m *meaning) model.Definition {
	d := model.Definition{Sentence: l.sentence, Name: sentenceName(l), Kinds: []model.Keyword{l.Kind}, Example: l.Text}
	if l.Kind == model.Then && p.book.meanings[l.usage().twin()] != nil {
		d.Name = join("check", d.Name)
	}
	slots := make([]value, len(l.values))
	name := func(v value, name model.Name) {
		if v.operand.Literal == "" {
			slots[v.operand.Slot].name = name
		}
	}
	for _, b := range m.actions {
		binding := p.book.binding(b)
		if b.fromInputs {
			binding.Args = nil
		}
		for i := range binding.Args {
			if b.target == nil {
				name(b.args[i], b.name)
			} else {
				name(b.args[i], binding.Callable.Params[i].Name)
			}
		}
		if b.want != nil {
			name(*b.want, wantName(b))
		}
		if isDirect(b.op) {
			p.used[b.target] = true
		}
		d.Bindings = append(d.Bindings, binding)
	}
	d.Slots = params(slots)
	return d
}

func wantName(b bound) model.Name {
	if b.op == model.OpExpectError {
		return "message"
	}
	return "want"
}

// sentenceName names a definition after its sentence, or as much as makes a whole phrase.
func sentenceName(l line) model.Name {
	const longest = 60
	words := model.NameOf(strings.ReplaceAll(strings.Join(l.sentence, " "), "'", "")).Words()
	if len(words) == 0 || len(words) < len(l.values) && !slices.ContainsFunc(words, func(w string) bool { return w != "and" }) {
		switch len(l.values) {
		case 0, 1:
			return "the input"
		case 2:
			return "the inputs"
		}
		return model.Name(fmt.Sprint("the ", len(l.values), " inputs"))
	}
	leadsOn := strings.Split(determiners+"|"+prepositions+"|and|or|but|is|are|was|were|has|have|which|who", "|")
	for cut := false; len(words) > 1 && (len(strings.Join(words, " ")) > longest || cut && slices.Contains(leadsOn, words[len(words)-1])); cut = true {
		words = words[:len(words)-1]
	}
	return model.Name(strings.Join(words, " "))
}

func (b *book) binding(a bound) model.Binding {
	binding := model.Binding{
		Op: a.op, Callable: b.callables[a.target], Args: operands(a.args), FromInputs: a.fromInputs, Compare: a.compare, Negated: a.negated,
		ErrorType: a.errorType,
	}
	if a.op == model.OpRemember {
		binding.Name = a.name
	}
	if a.want != nil {
		binding.Want = new(a.want.operand)
	}
	return binding
}

func operands(values []value) []model.Operand {
	var all []model.Operand
	for _, v := range values {
		all = append(all, v.operand)
	}
	return all
}

func (p *planner) listCallables() {
	subjects := map[model.Name]bool{}
	for s := range p.used {
		if s != nil && s.subject != "" {
			subjects[s.subject] = true
		}
	}
	for _, constructors := range [...]bool{true, false} {
		for _, s := range p.book.signatures {
			switch {
			case constructors != (s.kind == model.Constructor):
			case p.used[s]:
				p.out.Callables = append(p.out.Callables, p.book.callables[s])
			case subjects[s.subject]:
				p.out.Related = append(p.out.Related, p.book.callables[s])
			}
		}
	}
}
