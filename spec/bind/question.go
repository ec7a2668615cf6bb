package bind

import (
	"bdd/model"
)

// question reads a claim about the subject, which becomes a query.
func (s *scene) question(c claim) (action, bool) {
	// "There are 2 items", "I have 2 items in my cart" and "2 items are in it" all say what it has.
	at := c.rest.index("in|on")
	switch inside := s.isPlace(c.rest[at:]); {
	case inside && (c.about.is("there") && c.verb == "be" || c.about.is("i|we|they") && c.verb == "have"):
		c = claim{about: phrase{{word: "it"}}, verb: "have", negated: c.negated, rest: c.rest[:at]}
	case c.about.is("there") && c.verb == "be":
		c.about, c.verb = phrase{{word: "it"}}, "have"
	case c.verb == "be" && len(c.about) > 1 && c.about[0].value != nil && (inside && at == 0 || c.rest.is("left|remaining") && wanted(c.about) == nil):
		c = claim{about: phrase{{word: "it"}}, verb: "have", negated: c.negated, rest: c.about}
	}
	if want := remainder(c); want != nil {
		name := model.Name("remaining")
		if want.unit != "" && !isMoney(want.unit) {
			name = join(name, model.NameOf(want.unit+"s"))
		}
		return action{op: model.OpExpectQuery, name: name, compare: model.Equals, negated: c.negated, want: want}, isNumber(want.typ)
	}
	if s.isSubject(c.about) {
		return s.ofSubject(c)
	}
	at = c.about.firstValue()
	args, found := s.arguments(c.about[at:])
	if !found {
		return action{}, false
	}
	args = guessNames(args, "item", "value")
	noun := c.about[:at]
	if len(args) > 0 {
		noun = noun.trim("of|for|at|on|in")
	}
	if noun.is("getting") {
		noun = phrase{{word: "get", raw: "get"}}
	}
	property, named := s.property(noun)
	named = named && !noun.startsWith("a|an") // "a receipt is ..." is news of some other thing
	if c.verb == "be" && len(args) > 0 && len(noun) == 0 {
		if isNumber(args[0].typ) && (c.plural || args[0].unit != "") {
			return howMany(c, args)
		}
		if isNumber(args[0].typ) && c.rest.is("available|free") {
			return action{}, false // "1 is available" could count them, or name one
		}
		if s.isPlace(c.rest) && c.rest.startsWith("in|on") {
			return holds("contains", args, c.negated), true
		}
		return holds(join("is", c.rest.name()), args, c.negated), isState(c.rest)
	}
	if c.verb == "be" && c.rest.is(states) {
		return holds(join("is", property, c.rest.name()), args, c.negated), named
	}
	if oneOf(c.verb, "show|read|display") {
		c.verb = "be"
	}
	check, found := comparison(c, model.OpExpectQuery)
	check.name, check.args = property, args
	return check, found && named && !isError(noun.skip(determiners))
}

// howMany reads "7 rooms are available", where the number is the answer and no argument.
func howMany(c claim, args []value) (action, bool) {
	unit := args[0].unit
	check := action{op: model.OpExpectQuery, name: join(c.rest.name(), model.NameOf(unit), "count"), compare: model.Equals, want: wanted(c.about)}
	if isMoney(unit) {
		check.name = join(c.rest.name(), "amount")
	}
	// "30 minutes is enough" and "900 kg is excessive" judge an amount, and count nothing.
	tallied := c.rest.is("available|free|due|outstanding|present|open|paid|held|spent|sold|taken") ||
		endsIn(lastWordOf(c.rest), "ed|ing") && !c.rest.is("rejected|refused|declined|denied|exceeded|permitted")
	counts := c.plural || tallied && (isMoney(unit) || lastWordOf(c.about) == unit)
	return check, counts && check.want != nil && !c.negated && isState(c.rest) && !c.rest.is("enough|sufficient|insufficient|valid|invalid|allowed|accepted")
}

// remainder reads the value in "15 minutes remain" or "I have 70 left", or returns nil.
func remainder(c claim) *value {
	_, isLeft := c.rest.before("left|remaining")
	switch {
	case c.verb == "remain", c.verb == "be" && c.rest.is("left|remaining"):
		return wanted(c.about)
	case c.verb == "have" && isLeft && c.about.is("i|we|he|she|they|it"):
		return wanted(c.rest)
	}
	return nil
}

// ofSubject reads "is overdrawn", "has 3 items", "has a balance of 70" or "reads 105".
func (s *scene) ofSubject(c claim) (action, bool) {
	property, measures := measured(c.verb)
	switch {
	case measures && c.rest.startsWith("a|an"): // "shows a total of 70"
		return s.contents(claim{verb: "have", negated: c.negated, rest: c.rest})
	case measures:
	case c.verb == "be" && isState(c.rest):
		return holds(join("is", c.rest.name()), nil, c.negated), true
	case c.verb == "be":
		property = "value"
	case !oneOf(c.verb, "have|contain|include|hold"):
		return action{}, false
	default:
		return s.contents(c)
	}
	return ask(model.Name(property), c.rest, c.negated)
}

func (s *scene) contents(c claim) (action, bool) {
	if args, found := s.arguments(c.rest); found && len(args) == 2 && args[0].name == "quantity" {
		return action{op: model.OpExpectQuery, name: "quantity", args: args[1:], compare: model.Equals, negated: c.negated, want: &args[0]}, true
	}
	if zero := zeroOf(c.rest); zero != nil && c.rest.startsWith("a") {
		return action{op: model.OpExpectQuery, name: zero.name, compare: model.Equals, negated: c.negated, want: zero}, true
	}
	at := c.rest.firstValue()
	if len(c.rest) == 1 && at == 0 && !isMoney(c.rest[0].value.unit) && (c.verb != "have" || !isNumber(c.rest[0].value.typ)) {
		return holds("contains", guessNames([]value{*c.rest[0].value}, "item", "value"), c.negated), true
	}
	if check, found := ask("amount", c.rest, c.negated); found {
		if unit := check.want.unit; unit != "" && !isMoney(unit) {
			check.name = join(model.NameOf(unit), "count")
		}
		return check, isNumber(check.want.typ)
	}
	noun := c.rest[:at].skip(determiners).trim("of")
	if c.verb != "have" {
		args, found := s.arguments(c.rest[at:])
		return holds(join("contains", noun.name()), guessNames(args, noun.name(), noun.name()), c.negated), found && len(args) == 1 && noun.isName()
	}
	check, found := ask(noun.name(), c.rest[at:], c.negated)
	return check, found && noun.isName()
}

func ask(name model.Name, answer phrase, negated bool) (action, bool) {
	check, found := comparison(claim{verb: "be", negated: negated, rest: answer}, model.OpExpectQuery)
	check.name = name
	return check, found
}

// holds asks a query that answers true or false.
func holds(name model.Name, args []value, negated bool) action {
	want := constant("true")
	if negated {
		want = constant("false")
	}
	return action{op: model.OpExpectQuery, name: name, args: args, compare: model.Equals, want: want}
}

// isState reports whether the phrase is something that a subject could say of
// itself. It cannot say that it is unchanged, or correct, or saved.
func isState(p phrase) bool {
	const unknowable = "unchanged|unaffected|same|correct|right|wrong|fine|ok|okay|good|updated|changed|created|saved|stored|persisted|sent|notified|" +
		"returned|printed|listed|added|removed|deleted|reset|increased|decreased|incremented|decremented|higher|lower|larger|smaller|greater|zero|one|left"
	return p.is(states+"|over|in credit|in stock|out of stock|sold out|in service|out of service") || isMode(p) || len(p) == 1 && p.isName() && !p.is(unknowable)
}

// isMode reports whether the phrase is like "in service mode".
func isMode(p phrase) bool {
	return len(p) == 3 && p.startsWith("in") && p[1:].isName() && p[2].word == "mode"
}
