package bind

import (
	"slices"
	"strings"
	"unicode"

	"bdd/model"
)

// claim is a Then clause, taken apart.
type claim struct {
	about   phrase
	verb    string // with no ending: "be", "have", "contain"
	negated bool
	plural  bool // the verb was "are" or "were"
	rest    phrase
}

const claimVerbs = "be|have|equal|remain|stay|become|contain|include|hold|start|begin|end|return|give|yield|get|receive|see|" +
	"fail|throw|raise|occur|succeed|say|read|show|display|face|weigh|cost|total|measure"

// then reads a step that checks one thing or several.
func (s *scene) then(p phrase) ([]action, bool) {
	if check, found := s.check(p); found {
		return []action{check}, true
	}
	for i := range p {
		if !p[i:].startsWith("and|but|,") {
			continue
		}
		first, found := s.check(p[:i])
		if !found {
			continue
		}
		rest := p[i:].skip("and|but|,")
		if lead := p[:min(i, p.firstValue())]; len(rest) > 0 && rest[0].value != nil && (len(rest) == 1 || rest[1:].startsWith("and|,")) &&
			oneOf(withoutS(lastWordOf(lead)), "contain|include") && !lead.has("not") {
			rest = slices.Concat(lead, rest) // it contains "a" and "b"
		}
		more, found := s.then(rest)
		if found && more[0].op == model.OpExpectError { // an error is claimed before anything else is asked
			return append(more, first), true
		}
		return append([]action{first}, more...), found
	}
	return nil, false
}

func (s *scene) check(p phrase) (action, bool) {
	// A word such as "total" or "end" may be the noun or the verb, so try each in turn.
	for at := 1; at < len(p); at++ {
		c, found := claimAt(p, at)
		if !found {
			continue
		}
		if check, found := s.failure(c); found {
			return check, true
		}
		if check, found := s.outcome(c); found {
			return check, true
		}
	}
	return action{}, false
}

func claimAt(p phrase, at int) (claim, bool) {
	const fillers = "should|must|will|shall|does|do|still|now|also"
	c := claim{about: p[:at]}
	rest, negated := p[at:].skip(fillers).after("not|no longer")
	if len(rest) == 0 {
		return c, false
	}
	switch c.verb = withoutS(rest[0].word); rest[0].word {
	case "is", "was":
		c.verb = "be"
	case "are", "were":
		c.verb, c.plural = "be", true
	case "has":
		c.verb = "have"
	}
	// After a noun, a bare "total" is another noun.
	if bare := len(rest) == len(p)-at && c.verb == rest[0].word; bare && !c.about.is("i|we|you|they") && !endsIn(p[at-1].word, "s") {
		return c, false
	}
	c.rest, c.negated = rest[1:].skip(fillers).after("not|no longer")
	c.negated = c.negated != negated
	if oneOf(c.verb, "remain|stay|become|equal") && len(c.rest) > 0 || oneOf(c.verb, "turn|switch") && c.rest.is("on|off") {
		c.verb, c.rest = "be", c.rest.skip("at")
	}
	// A promise is only how a call answers.
	if c.about.is("the promise") && (oneOf(c.verb, "resolve|reject") || c.verb == "be" && c.rest.startsWith("rejected")) {
		c.about = phrase{{word: "it"}}
	}
	if answer, found := c.rest.after("to|with"); found && c.verb == "resolve" && c.about.is("it|the call|the function|the method") && !isError(answer[:answer.firstValue()].skip(determiners)) {
		c.verb, c.rest = "return", answer
	} else if c.verb == "reject" && c.about.is("it") && (len(c.rest) == 0 || c.rest.startsWith("with")) {
		c.verb = "fail"
	}
	// "The sign shows no error" is not about the number that the sign shows.
	if shown, none := c.rest.after("no"); none && isError(shown) && oneOf(c.verb, "show|display|read") {
		return c, false
	}
	// "Drops to 70" says where it ends, which "drops by 30" does not.
	moves := oneOf(c.verb, "come|amount|drop|fall|rise|go|increase|decrease|change") || c.verb == "be" && c.rest.startsWith("reduced|increased|raised|lowered|reset")
	if end, found := c.rest.skip("reduced|increased|raised|lowered|reset|up|down|back").after("to"); moves && found {
		c.verb, c.rest = "be", end
	}
	return c, oneOf(c.verb, claimVerbs)
}

// failure reads a claim that the call failed, or that it did not.
func (s *scene) failure(c claim) (action, bool) {
	var detail phrase
	about, none := c.about.after("no")
	noun := about.skip(determiners)
	isCall := about.is("it|they") || noun.isName()
	switch errorAt := noun.firstValue(); {
	case errorAt == 0 && len(noun) > 1 && isError(noun[1:]) && c.rest.is("raised|thrown|returned|reported"):
		detail = noun[:1]
	case isError(noun[:errorAt].trim("with message|with the message|saying")):
		rest, raised := c.rest.after("raised|thrown|returned|reported|given")
		if !raised && c.verb != "occur" && (len(rest) == 0 || !oneOf(c.verb, "be|contain|include|say|read")) || !raised && c.negated {
			return action{}, false
		}
		detail = slices.Concat(phrase{{word: c.verb}}, noun[errorAt:], rest)
	case oneOf(c.verb, "throw|raise|get|receive|see|return|give") || about.is("there") && c.verb == "be":
		rest, nothing := c.rest.after("no")
		if named := rest.skip(determiners); len(named) > 1 && named[0].value != nil && isError(named[1:]) {
			rest = slices.Concat(named[1:], named[:1])
		}
		end := min(rest.firstValue(), rest.index("with|saying|containing|that|:"))
		if !isError(rest[:end].skip(determiners)) && (end > 0 || !oneOf(c.verb, "throw|raise")) || !isCall && !about.is("i|we|you|there") {
			return action{}, false
		}
		detail, none = rest[end:], nothing
	case !isCall || none:
		return action{}, false
	case c.verb == "fail":
		detail = c.rest
	case c.verb == "succeed" && len(c.rest) == 0:
		none = true
	case c.verb != "be" || len(c.rest) == 1 && !about.is("it") && s.isSubject(about): // "the order is rejected" is a state
		return action{}, false
	case c.rest.startsWith("rejected|refused|declined|denied"):
		detail = c.rest[1:]
	case c.rest.is("accepted|allowed|successful"):
		none = true
	default:
		return action{}, false
	}
	check, found := expectError(detail, none != c.negated)
	for _, t := range slices.Concat(c.about, c.rest) {
		if check.op == model.OpExpectError && isErrorClass(t.raw) {
			check.errorType = t.raw
		}
	}
	return check, found
}

// isErrorClass reports whether a word is like "RangeError", and so more than any error.
func isErrorClass(word string) bool {
	kind := strings.TrimSuffix(strings.TrimSuffix(word, "Error"), "Exception")
	return kind != word && kind != "" && unicode.IsUpper([]rune(kind)[0]) && !strings.Contains(kind, "-")
}

// isError reports whether the phrase is "error", "error message" or "IllegalArgumentException".
func isError(p phrase) bool {
	p = p.trim("message|text")
	return p.isName() && endsIn(p[len(p)-1].word, "error|exception|errors")
}

func expectError(detail phrase, succeeds bool) (action, bool) {
	const partly = "contain|contains|containing|include|includes|including|mentioning|mentions"
	at := detail.firstValue()
	lead := detail[:at].skip("be|occur|say|read|with|because|as|saying|says|that|which|:|message|reason|text|error|of|" + partly + "|" + determiners)
	if len(lead) > 0 && !isError(lead) {
		return action{}, false
	}
	if succeeds {
		return action{op: model.OpExpectSuccess}, at == len(detail)
	}
	check := action{op: model.OpExpectError, compare: model.Equals}
	if at == len(detail) {
		return check, !detail.has("message|reason|saying|" + partly)
	}
	if check.want = detail[at].value; detail.has(partly) {
		check.compare = model.Contains
	}
	return check, at == len(detail)-1 && check.want.typ == stringType
}

// outcome reads a claim about the result, or about the subject.
func (s *scene) outcome(c claim) (action, bool) {
	const resultNouns = "result|answer|output|return value|returned value|outcome"
	noun := c.about.skip(determiners)
	returns := oneOf(c.verb, "return|give|yield")
	if c.verb == "be" && c.rest.is("returned") {
		c.about, c.rest, c.verb, returns = phrase{{word: "it"}}, c.about, "return", true
	}
	isResult := noun.is(resultNouns) || returns && (c.about.is("it|the call|the function|the method") || s.function != "" && noun.name() == s.function)
	if c.about.is("i|we|you|they") || noun.is(people) {
		if isResult = oneOf(c.verb, "get|receive"); isResult {
			c.rest, returns = c.rest.skip("back"), true
		}
	}
	if returns {
		c.verb = "be"
	}
	// "No coins are returned" could as well mean an empty list as a 0.
	if want := wanted(c.rest); returns && want != nil && !isMoney(want.unit) && (c.rest.startsWith("no") || oneOf(want.unit, "item|element|entry|result|row|record|coin")) {
		return action{}, false
	}
	switch {
	case isResult || s.subject == "" && (c.about.is("it") || noun.is("value|list|array|string|text") && c.about.startsWith("the")) || s.isAnswer(c):
		return comparison(c, model.OpExpectResult)
	case s.subject != "":
		return s.question(c)
	case !noun.isName() || isError(noun) || s.noun != "" && s.noun != noun.name():
		return action{}, false
	case !s.named && s.function == join("apply", noun.name()): // applying a coupon does not give the coupon
		return action{}, false
	}
	// "The sum is 3" is about the result. After "save is called", "the cache
	// contains 3" is not, and nor is "the count is 0" after "I delete it".
	check, found := comparison(c, model.OpExpectResult)
	if found = found && ((s.named || s.yields(noun.name())) && c.verb == "be" && check.compare != model.HasLength || related(noun.name(), s.function)); found {
		s.noun = noun.name()
	}
	return check, found
}

// yields reports whether a noun is the whole of what a described function
// returns: "the total" of pricing a stay, but not "the tax".
func (s *scene) yields(noun model.Name) bool {
	switch verb, object, _ := strings.Cut(string(s.function), " "); verb {
	case "price", "quote", "estimate":
		return oneOf(string(noun), "total|price|cost|fee|charge|amount")
	case "split":
		return oneOf(string(noun), "shares|parts|pieces")
	case "format":
		return oneOf(string(noun), "label")
	case "round", "convert", "parse":
		return oneOf(string(noun), "number|amount")
	case "apply", "add", "remove", "use": // a coupon, to the total that was given
		return object != "" && string(noun) != object && slices.Contains(s.labels, noun)
	}
	return false
}

// isAnswer reports whether a claim is about what the last method returned: "it
// is 0" after "I view the total", or "the popped value is 3".
func (s *scene) isAnswer(c claim) bool {
	if s.verb == "" || c.verb != "be" || wanted(c.rest) == nil {
		return false
	}
	verb, noun := s.verb.Words()[0], c.about.skip(determiners)
	if c.about.is("it") {
		return oneOf(string(s.verb), lookingVerbs) || oneOf(verb, "peek|pop|dequeue|calculate|compute")
	}
	if len(noun) != 2 || !noun[1:].is("value|item|element") {
		return false
	}
	done, _ := fromPast(noun[0].word)
	return done == verb
}

// related reports whether a noun names what a function returns.
func related(noun, function model.Name) bool {
	for _, word := range function.Words() {
		product, _ := lookUp(word, "add:sum|multiply:product|subtract:difference|divide:quotient|sum:total")
		stem := word[:max(min(len(word), 4), len(word)-2)]
		if slices.ContainsFunc(noun.Words(), func(w string) bool { return w == product || len(stem) > 2 && strings.HasPrefix(w, stem) }) {
			return true
		}
	}
	return false
}

// comparison reads "is 3", "is at least 3", "contains 3", "has 3 elements" or "is empty".
func comparison(c claim, op model.Op) (action, bool) {
	check := action{op: op, compare: model.Equals, negated: c.negated}
	rest, found := c.rest, true
	switch c.verb {
	case "be":
		if rest.is("empty") {
			check.compare, check.want = model.HasLength, constant("0")
			return check, true
		}
		if sign, signed := lookUp(lastWordOf(rest), "positive:greater_than|negative:less_than"); signed && len(rest) == 1 {
			check.compare, check.want = model.Comparison(sign), constant("0")
			return check, true
		}
		check.compare, rest = ordering(rest)
	case "contain", "include", "have":
		rest, found = rest.skip("a|the").after("length|size")
		if check.compare = model.HasLength; found {
			rest = rest.skip("of")
		} else if found = len(rest) == 2 && rest[1:].isName(); !found {
			check.compare, found = model.Contains, c.verb != "have"
		} else if !oneOf(withoutS(rest[1].word), "item|element|entry|value|character") {
			return check, false
		}
	case "start", "begin":
		check.compare = model.StartsWith
		rest, found = rest.after("with")
	case "end":
		check.compare = model.EndsWith
		rest, found = rest.after("with")
	default:
		return check, false
	}
	check.want = wanted(rest)
	return check, found && check.want != nil
}

func ordering(p phrase) (model.Comparison, phrase) {
	for _, form := range [...]struct {
		words   string
		compare model.Comparison
	}{
		{"at least|greater than or equal to|no less than|> =|≥", model.AtLeast},
		{"at most|less than or equal to|no more than|< =|≤", model.AtMost},
		{"greater than|more than|higher than|larger than|above|over|>", model.GreaterThan},
		{"less than|fewer than|lower than|smaller than|below|under|<", model.LessThan},
	} {
		if rest, found := p.after(form.words); found {
			return form.compare, rest
		}
	}
	return model.Equals, p.skip("equal to|exactly|set to|back to|unchanged at|at")
}

// wanted reads a phrase that is one value and its unit, or returns nil.
func wanted(p phrase) *value {
	switch {
	case p.is("an empty string|the empty string"):
		return constant(`""`)
	case p.is("an empty list|the empty list|an empty array"):
		return constant("[]")
	case len(p) == 0:
		return nil
	case len(p) == 3 && p[0].word == "the" && p[1:2].is(plainInputs): // "the number 42"
		return p[2].value
	}
	want := p[0].value
	if digits, found := lookUp(p[0].word, "no:0|"+numberWords); found && !p.is("no") {
		want = constant(digits)
	}
	if want == nil {
		return nil
	}
	v := *want
	if len(readUnit(&v, p[1:])) > 0 || oneOf(v.unit, "higher|lower|greater|larger|smaller|extra|longer|shorter") {
		return nil
	}
	return &v
}
