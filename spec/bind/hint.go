package bind

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/spec/criterion"
)

// hint suggests a rewording with the same values, and only one that compiles.
func (p *planner) hint(s *scenario, stuck *obstacle) string {
	if stuck.prose {
		return ""
	}
	original := sentenceOf(s.lines)
	for _, text := range [...]string{singleQuoted(original), escaped(original), ungrouped(original), listed(original), p.withSubject(s, stuck), p.restated(s, stuck)} {
		if text != original && p.compiles(text) {
			return text
		}
	}
	return ""
}

// withSubject starts a scenario that makes no object with the backlog's own
// sentence for making one that has the method.
func (p *planner) withSubject(s *scenario, stuck *obstacle) string {
	if stuck.subject != "" || len(s.lines) == 0 || s.lines[0].Kind != model.Given {
		return ""
	}
	subject := p.owner(verbOf(s))
	for _, other := range p.book.scenarios {
		steps := p.book.entries[other.key].steps
		if len(steps) > 0 && len(steps[0]) == 1 && steps[0][0].op == model.OpCreate && steps[0][0].subject == subject && len(other.lines[0].values) == 0 {
			lines := slices.Concat(other.lines[:1], s.lines)
			lines[1].Keyword = model.And
			return sentenceOf(lines)
		}
	}
	return ""
}

// owner is a subject that has a method of this name, if any has.
func (p *planner) owner(method model.Name) model.Name {
	for _, known := range p.book.signatures {
		if known.kind == model.Method && known.name == method {
			return known.subject
		}
	}
	return ""
}

// verbOf is what the scenario's last When step does.
func verbOf(s *scenario) (verb model.Name) {
	for _, l := range s.lines {
		if l.Kind == model.When {
			p := tokenize(l.sentence, l.values)
			var named bool
			if verb, _, named = namedCall(p); !named {
				verb, _, _ = new(scene).clause(p)
			}
		}
	}
	return verb
}

// sentenceOf says steps as a criterion.
func sentenceOf(lines []line) string {
	var steps []string
	for i, l := range lines {
		if i > 0 {
			l.Keyword = model.Keyword(strings.ToLower(string(l.Keyword)))
		}
		steps = append(steps, l.String())
	}
	return strings.Join(steps, ", ")
}

var namedCalls = lazy.Regexp(`^(?:I call (\w+)|(\w+) is (?:called|invoked))\b`)

// otherCall rewords the call in a scenario whose sentence is taken, in a way
// that compiles beside the rest of the backlog.
func (p *planner) otherCall(s *scenario) string {
	for _, form := range [...]string{"I call $1$2", "$1$2 is invoked", "$1$2 is called"} {
		lines := slices.Clone(s.lines)
		for i := range lines {
			if lines[i].Kind == model.When {
				lines[i].Text = namedCalls().ReplaceAllString(lines[i].Text, form)
			}
		}
		text := sentenceOf(lines)
		if p.compiles(text) {
			return text
		}
	}
	return ""
}

// compiles reports whether a criterion would, beside the rest of the backlog.
func (p *planner) compiles(text string) bool {
	s := newScenario(text, criterion.Steps(text), nil)
	return p.read(s).stuck == nil && p.compile(append(slices.Clip(p.book.scenarios), placed{scenario: s})).entries[s.key].stuck == nil
}

var enumeration = lazy.Regexp(`\b(?:are|get|returns) ((?:(?:-?[\d.]+|"_*"), )+(?:-?[\d.]+|"_*"),? and (?:-?[\d.]+|"_*"))$`)

// listed rewrites "are 50, 20 and 10" as "are [50, 20, 10]".
func listed(text string) string {
	masked := criterion.Mask(text)
	span := enumeration().FindStringSubmatchIndex(masked)
	if span == nil {
		return text
	}
	last := strings.LastIndex(masked, " and ")
	return text[:span[2]] + "[" + strings.TrimSuffix(text[span[2]:last], ",") + ", " + text[last+len(" and "):] + "]"
}

var singleQuotes = lazy.Regexp(`(^|[ \[])'([^'"]*)'($|[ ,\]])`)

// singleQuoted rewrites 'text' as "text".
func singleQuoted(text string) string {
	if !strings.Contains(criterion.Mask(text), "'") {
		return text
	}
	return singleQuotes().ReplaceAllString(text, `$1"$2"$3`)
}

var groupedDigits = lazy.Regexp(`"_*"|\[.*?\]|\b\d{1,3}(,\d{3})+\b`)

// ungrouped rewrites 1,000 as 1000.
func ungrouped(text string) string {
	for _, span := range slices.Backward(groupedDigits().FindAllStringSubmatchIndex(criterion.Mask(text), -1)) {
		if span[2] >= 0 {
			text = text[:span[0]] + strings.ReplaceAll(text[span[0]:span[1]], ",", "") + text[span[1]:]
		}
	}
	return text
}

// escaped doubles each backslash that starts no JSON escape.
func escaped(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if out.WriteByte(text[i]); text[i] != '\\' || i+1 == len(text) {
			continue
		}
		if strings.IndexByte(`"\/bfnrtu`, text[i+1]) < 0 {
			out.WriteByte('\\')
		}
		i++
		out.WriteByte(text[i])
	}
	return out.String()
}

// restated puts an example that has one action and one outcome into the
// plainest words: a call on its subject if it has one, and otherwise a function.
func (p *planner) restated(s *scenario, stuck *obstacle) string {
	var given, inputs, args []string
	var outcomes []line
	verb, actions := verbOf(s), 0
	// As a function, it would lose what only an object can hold.
	holdsState := p.owner(verb) != ""
	for _, l := range s.lines {
		words := tokenize(l.sentence, l.values)
		isLost := func(t token) bool {
			return t.isMark() && t.value == nil && !oneOf(t.word, ",|(|)|=|:") || oneOf(t.word, qualifiers+"|two|three")
		}
		if args, _ := new(scene).arguments(words[words.firstValue():]); slices.ContainsFunc(args, describesValue) || slices.ContainsFunc(words, isLost) || l.unusable() != nil {
			return ""
		}
		switch l.Kind {
		case model.Given:
			given, inputs = append(given, l.String()), append(inputs, l.literals...)
			holdsState = holdsState || len(l.literals) == 0
		case model.When:
			args, actions = l.literals, actions+1
		default:
			outcomes = append(outcomes, l)
		}
	}
	if !stuck.unread || verb == "" || actions != 1 || len(outcomes) != 1 || len(outcomes[0].literals) != 1 || holdsState && stuck.subject == "" {
		return ""
	}
	last := outcomes[0]
	if stuck.subject != "" {
		return strings.TrimSpace(strings.Join(given, ", ")+", when I "+string(verb)+" "+strings.Join(args, " and ")) + ", then " + last.Text
	}
	claim := tokenize(last.sentence, last.values)
	at := claim.firstValue()
	outcome := "the result is "
	if claim.has("error|fails|rejected|refused|exception") {
		outcome = "it fails with "
	} else if !oneOf(lastWordOf(claim[:at]), "is|are|be|equal|equals|return|returns|get|gives|becomes") || wanted(claim[at:]) == nil {
		return ""
	}
	return "Given " + strings.Join(append(inputs, args...), " and ") + ", when " + string(verb) + " is called, then " + outcome + last.literals[0]
}
