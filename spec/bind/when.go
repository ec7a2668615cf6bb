package bind

import (
	"slices"
	"strconv"

	"bdd/model"
)

// when reads a step that acts.
func (s *scene) when(p phrase) ([]action, bool) {
	if name, rest, found := namedCall(p); found {
		return s.call(name, rest)
	}
	if s.subject == "" && s.remembered > 0 {
		name, rest, found := s.describedCall(p)
		if !found {
			return nil, false
		}
		return s.call(name, rest)
	}
	if verb, rest, found := s.activeClause(p); found && s.subject == "" && oneOf(string(verb), "create|open|start|make|build") {
		return s.creation(rest)
	}
	if actions, found := s.setting(p); found {
		return actions, true
	}
	if s.subject == "" {
		return nil, false
	}
	return s.methods(p)
}

// namedCall reads "add is called" and "I call add", and returns what follows.
func namedCall(p phrase) (name model.Name, rest phrase, found bool) {
	function, rest, found := p.cut("is called|is invoked|gets called")
	if !found {
		if function, found = p.after("i call|we call|i invoke|calling"); !found {
			return "", nil, false
		}
		at := 1 + function[min(1, len(function)):].index("with|on|for")
		function, rest = function[:min(at, len(function))], function[min(at, len(function)):]
	}
	if whole := slices.Concat(function, rest); len(whole) > 2 && whole[1].word == "(" && lastWordOf(whole) == ")" {
		function, rest = whole[:1], slices.Concat(phrase{{word: "with"}}, whole[2:len(whole)-1])
		if rest.firstValue() == len(rest) { // factorial(n) only repeats the names of its inputs
			rest = nil
		}
	}
	if len(function) > 1 {
		function = function.skip("the")
	}
	if len(function) > 1 {
		function = function.skip("function|method").trim("function|method")
	}
	isIdentifier := len(function) == 1 && !function[0].isMark() && !function.is("it")
	return function.name(), rest, isIdentifier || function.isName()
}

// describedCall reads what is done to the inputs: "I add them", "it is
// reversed", "I calculate the shipping cost".
func (s *scene) describedCall(p phrase) (name model.Name, rest phrase, found bool) {
	verb, object, found := s.clause(p)
	if !found {
		return "", nil, false
	}
	at := object.index("with|using")
	object, rest = object[:at], object[at:]
	if test, asks := object.after("whether|if"); asks && verb == "check" {
		thing, quality, _ := test.cut("is|are")
		quality = quality.skip("a|an")
		return join("is", quality.name()), rest, s.isInput(thing) && quality.isName()
	}
	if oneOf(string(verb), "calculate|compute|work out|determine|find|get|ask for") {
		thing, of, qualified := object.cut("of|for")
		thing = thing.skip(determiners)
		return thing.name(), rest, thing.isName() && (!qualified || s.isInput(of))
	}
	at = object.index("to|into|as")
	goal := object[at:].skip("to|into|as").skip(determiners)
	if at == len(object) && !s.isInput(object) && oneOf(string(verb), "check|validate|evaluate|count|format|estimate|price|quote|score") {
		thing := object.skip(determiners)
		return join(verb, thing.name()), rest, thing.isName()
	}
	if thing := object.skip(determiners).name(); at == len(object) && s.remembered > 1 && slices.Contains(s.labels, thing) && oneOf(string(verb), "apply|add|remove|use") {
		return join(verb, thing), rest, true
	}
	if at == len(object) {
		return verb, rest, s.isInput(object)
	}
	return join(verb, "to", goal.name()), rest, s.isInput(object[:at]) && goal.isName()
}

func (s *scene) isInput(p phrase) bool {
	noun := p.skip(determiners)
	return p.is("it|them|they") || noun.is(plainInputs) || noun.isName() && slices.Contains(s.labels, noun.name())
}

// call calls a function, or the subject's method, with the inputs and any values in rest.
func (s *scene) call(name model.Name, rest phrase) ([]action, bool) {
	if rest.is("on it|on them|with it|with them|with no arguments") || s.isPlace(rest) {
		rest = nil
	}
	if len(rest) > 0 && !rest.startsWith("with|on|for|using") {
		return nil, false
	}
	args, found := s.arguments(rest.skip("with|on|for|using"))
	switch {
	case s.subject == "":
		s.function = name
		return append(remember(args), action{op: model.OpCall, name: name, fromInputs: true}), found
	case s.remembered > 0:
		return append(remember(args), action{op: model.OpSend, name: name, fromInputs: true}), found
	}
	s.verb = name
	return []action{{op: model.OpSend, name: name, args: guessNames(args, "item", "value")}}, found
}

// methods reads one or more things done to the subject.
func (s *scene) methods(p phrase) ([]action, bool) {
	end := nextClause(p)
	once, times := repeats(p[:end])
	verb, object, found := s.clause(once)
	if !found || times > 1 && end < len(p) {
		return nil, false
	}
	sent, found := s.method(verb, object)
	s.verb = verb
	first := slices.Repeat(s.oneByOne(sent, object), times)
	if !found || end == len(p) {
		return first, found
	}
	rest := p[end:].skip(",|and|then")
	if !rest.startsWith("i|we|he|she|they|it|" + determiners) {
		rest = append(phrase{{word: "they", raw: "they"}}, rest...)
	}
	more, found := s.methods(rest)
	return append(first, more...), found
}

// repeats takes "twice" or "3 times" off the end of an action.
func repeats(p phrase) (once phrase, times int) {
	if once, found := p.before("twice"); found {
		return once, 2
	}
	if once, found := p.before("times"); found && len(once) > 0 {
		count := once[len(once)-1].word
		if digits, spelled := lookUp(count, numberWords); spelled {
			count = digits
		}
		if times, _ := strconv.Atoi(count); times > 0 && times <= maxRepeats {
			return once[:len(once)-1], times
		}
	}
	return p.trim("once|again"), 1
}

// oneByOne makes three calls of "push 1, 2 and 3", where "add 2 and 3" on a calculator is one.
func (s *scene) oneByOne(sent action, object phrase) []action {
	collects := oneOf(lastWord(s.subject), containers+"|list|set|playlist")
	if len(sent.args) < 2 || !collects || !object.has("and|,") ||
		slices.ContainsFunc(sent.args, func(v value) bool { return !v.guessed || v.typ != sent.args[0].typ }) {
		return []action{sent}
	}
	each := make([]action, len(sent.args))
	for i := range each {
		each[i] = action{op: sent.op, name: sent.name, args: sent.args[i : i+1]}
	}
	return each
}

// nextClause finds the "and" that starts another action. In `50 cents and
// select "cola"` a verb follows it, but in `price 3 and quantity 2` a name does.
func nextClause(p phrase) int {
	labelled := false
	for i := range p {
		labelled = labelled || p[i:].startsWith("with|priced")
		if !p[i:].startsWith("and|, then|then") {
			continue
		}
		next := p[i:].skip(",|and")
		if next.startsWith("then|i|we|he|she|they|it") || !labelled && len(next) > 0 && next[:1].isName() {
			return len(p[:i].trim(","))
		}
	}
	return len(p)
}

// clause finds a sentence's verb and what it acts on, in either voice.
func (s *scene) clause(p phrase) (verb model.Name, object phrase, found bool) {
	if thing, rest, passive := p.cut(copulas); passive && len(rest) > 0 && !thing.startsWith("i|we") {
		base, past := fromPast(rest[0].word)
		verb, rest = withParticle(base, rest[1:])
		return verb, slices.Concat(thing, rest), past && len(thing) > 0
	}
	return s.activeClause(p)
}

func (s *scene) activeClause(p phrase) (verb model.Name, object phrase, found bool) {
	var doer model.Name // kept in the name when it is neither a person nor the subject
	var who phrase
	rest, found := p.after("i|we|you|he|she|they|it|someone")
	switch noun := p.skip(determiners); {
	case found:
	case len(p) > 2 && p[0].value != nil && p[1:2].isName() && p[2:].skip("have|has").is("pass|passes|passed|elapse|elapses|elapsed|go by"):
		return join("elapse", model.Name(withoutS(p[1].word)+"s")), p[:2], true
	case len(p) > 1 && p[0].value != nil && p[0].value.typ == stringType:
		actor := *p[0].value
		actor.name = "who"
		rest, who = p[1:], phrase{{word: "and"}, {value: &actor}}
	case len(p) > 1 && s.isPerson(p[:1]):
		rest = p[1:]
	case len(noun) < len(p):
		at := 1 + slices.IndexFunc(noun[min(1, len(noun)):], func(t token) bool {
			_, past := fromPast(t.word)
			return past || t.word == "has" || withoutS(t.word) != t.word
		})
		if !noun[:at].isName() {
			return "", nil, false
		}
		if rest = noun[at:]; !noun[:at].is(people) && !s.isSubject(noun[:at]) {
			doer = noun[:at].name()
		}
	default:
		return "", nil, false
	}
	rest = rest.skip("have|has|had|already|then|also|try to|tries to|attempt to|attempts to")
	if len(rest) == 0 || !rest[:1].isName() {
		return "", nil, false
	}
	base, past := fromPast(rest[0].word)
	if !past && doer == "" {
		base = withoutS(base)
	}
	if base == rest[0].word {
		base = rest[0].raw
	}
	verb, object = withParticle(base, rest[1:])
	return join(doer, verb), slices.Concat(object, who), true
}

// withParticle completes a verb such as "check out" or "turn it off".
func withParticle(verb string, rest phrase) (model.Name, phrase) {
	const particles = "up|down|out|off|back|away|left|right|forward|backward|around"
	if verb == "ask" && rest.startsWith("for") || rest.startsWith(particles) || rest.is("on|in") || oneOf(verb, "turn|switch") && rest.startsWith("on") {
		return join(model.NameOf(verb), rest[:1].name()), rest[1:]
	}
	if object, found := rest.before(particles + "|on|in"); found && rest.firstValue() == len(rest) {
		return join(model.NameOf(verb), rest[len(object):].name()), object
	}
	return model.NameOf(verb), rest
}

// method names a method after its verb and object: "apply the coupon" is applyCoupon.
func (s *scene) method(verb model.Name, object phrase) (action, bool) {
	at := object.firstValue()
	lead := object[:at]
	thing := lead[:lead.index(prepositions+"|priced|costing|worth|weighing")]
	link := lead[len(thing):]
	if thing.is(determiners) && len(link) == 0 && at < len(object) {
		thing, link = nil, thing
	}
	if len(thing) > 0 && !s.isSubject(thing) {
		property, found := s.property(thing.trim("named|called"))
		if !found {
			return action{}, false
		}
		if oneOf(string(verb), lookingVerbs) && at == len(object) { // to check the balance is to ask for it
			verb = ""
		}
		verb = join(verb, property)
	}
	link = s.skipPlace(link)
	if at == len(object) {
		return action{op: model.OpSend, name: verb}, len(link) == 0
	}
	// "Raise by 2" and "raise to 2" are different methods.
	if link.is("by|to|from|at|for|in|on|into") {
		if verb.Words()[0] != "set" {
			verb = join(verb, link.name())
		}
		link = nil
	}
	args, found := s.arguments(slices.Concat(link, object[at:]))
	text, number := model.Name("item"), model.Name("value")
	if found && link.is(determiners) && args[0].label() != "" && args[0].name != "quantity" { // "apply a 10% discount"
		verb = join(verb, args[0].name)
	}
	if len(thing) > 0 && !s.isSubject(thing) && (len(args) == 1 || !link.is("of")) {
		text = model.NameOf(lastWordOf(thing.trim("named|called")))
		number = text
	} else if oneOf(verb.Words()[0], "deposit|withdraw|pay|transfer|spend|charge|refund|credit|debit") || lastWord(verb) == "by" {
		number = "amount"
	}
	return action{op: model.OpSend, name: verb, args: guessNames(args, text, number)}, found
}
