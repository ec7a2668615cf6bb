package bind

import (
	"slices"
	"strings"

	"bdd/model"
)

// subjectFirst turns "the balance of the account is 100" and "100 in my
// account" round, so that they start with their subject.
func subjectFirst(p phrase) phrase {
	at := p.index("of|in")
	if at+2 >= len(p) || !p[at+1:].startsWith(determiners) || !p[at+2:].startsWith(containers) {
		return p
	}
	subject, rest := p[at+1:at+3], p[at+3:]
	if len(rest) > 0 && !rest.startsWith("is") {
		return p
	}
	return slices.Concat(subject, phrase{{word: "with"}}, p[:at], rest)
}

// creation reads "a new account with a balance of 100".
func (s *scene) creation(p phrase) ([]action, bool) {
	const openers = "with|has|containing|contains|holding|holds|that|which|whose|starting|starts|" +
		"set to|at|in|on|facing|is|opened with|created with|initialised|initialized"
	// These also end the name of an input, as in "a price of 80".
	const doubtful = "|of|worth|totalling|totaling|reading|showing|allowing"
	p, found := p.after(determiners)
	if !found {
		return nil, false
	}
	p = p.skip("brand new|brand-new|new|empty|fresh|existing")
	at := p.index(openers)
	if s.stateful {
		at = p.index(openers + doubtful)
	}
	noun, rest := p[:at], p[at:].skip("that|which")
	if !noun.isName() || noun.has(vagueAdjectives) {
		return nil, false
	}
	var variant phrase
	for len(noun) > 1 && isAdjective(noun[0].word) {
		variant, noun = p[:len(variant)+1], noun[1:]
	}
	var args []value
	switch state, stated := rest.after("is"); {
	case at == len(p), rest.is("is empty|is new|with no items"):
	case isMode(state) || stated && len(state) == 1 && isAdjective(state[0].word):
		variant = state
	case stated && !state.startsWith("set to|at|opened|created|initialised|initialized"):
		// "my account balance is 100" has a subject, but "the unit price is 5" is an input.
		if len(noun) < 2 || !noun[0].owner && !noun.startsWith(containers) {
			return nil, false
		}
		args, found = s.arguments(p[len(variant)+1:])
		noun = noun[:1]
	case rest.startsWith("of") && !noun[len(noun)-1:].is(containers+"|list|deck|set"):
		return nil, false
	default:
		args, found = (&scene{subject: noun.name()}).attributes(rest)
	}
	head := noun[len(noun)-1:]
	isCollection := head.is("list") && (len(noun) > 1 || s.stateful && !s.named)
	if !found || head.is(people) && len(args) == 0 || head.is(plainInputs) && !isCollection {
		return nil, false
	}
	s.subject = noun.name()
	return []action{construct(s.subject, variant.name(), args)}, true
}

// isPerson reports whether the phrase is a role, or the one person whom the scenario names.
func (s *scene) isPerson(p phrase) bool {
	if len(p) == 1 && p.isName() && p[0].raw != p[0].word && (s.person == "" || s.person == p[0].raw) {
		s.person = p[0].raw
		return true
	}
	return p.skip(determiners).is(people)
}

func construct(subject, variant model.Name, args []value) action {
	if oneOf(string(subject), "shopping cart|shopping basket|bank account") { // people use these and the bare noun by turns
		subject = model.Name(lastWord(subject))
	}
	for i, arg := range args {
		if i == 0 {
			variant = join(variant, "with")
		}
		variant = join(variant, arg.name)
	}
	return action{op: model.OpCreate, subject: subject, name: variant, args: args}
}

func isAdjective(word string) bool {
	return len(word) > 5 && endsIn(word, "ed") && !endsIn(word, "eed") || oneOf(word, states+"|frozen|overdrawn|broken|paid|unpaid")
}

// attributes reads what a subject starts with.
func (s *scene) attributes(p phrase) ([]value, bool) {
	if p = p.skip("is"); len(p) == 0 {
		return nil, false
	}
	first, _ := lookUp(p[0].word, "starting:start|starts:start|at:start|set:setting|facing:direction|worth:total|totalling:total|totaling:total|"+
		"initialised:start|initialized:start|reads:reading|shows:reading|reading:reading|showing:reading|allowing:limit")
	p = p.skip("opened|created|initialised|initialized|to|reads|shows|with|has|containing|contains|holding|holds|whose|starting|starts|set to|at|from|in|on|of|facing|worth|totalling|totaling|showing|allowing")
	if zero := zeroOf(p); zero != nil {
		return []value{*zero}, true
	}
	args, found := s.arguments(p)
	if !found || len(args) == 0 {
		return nil, false
	}
	if args[0].name == "" {
		args[0].name = model.Name(first)
	}
	for i, arg := range args {
		if first, rest, _ := strings.Cut(string(arg.name), " "); rest != "" && oneOf(first, "initial|starting|opening") {
			args[i].name = model.Name(rest)
		}
		if describesValue(arg) && !oneOf(lastWord(s.subject), containers) {
			return nil, false
		}
		if arg.name == "" && arg.unit != "" && !isMoney(arg.unit) {
			args[i].name = join(model.NameOf(arg.unit), "count")
		}
	}
	return guessNames(args, "item", "value"), true
}

// zeroOf reads "a zero balance", or returns nil.
func zeroOf(p phrase) *value {
	property, found := p.after("a zero|zero")
	if !found || !property.isName() {
		return nil
	}
	zero := constant("0")
	zero.name = property.name()
	return zero
}
