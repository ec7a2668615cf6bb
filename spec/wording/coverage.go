package wording

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"bdd/model"
)

// checkHappyPaths wants one criterion about an edge or a failure.
func (v *review) checkHappyPaths() {
	for i := range v.criteria {
		if s := &v.criteria[i]; !s.english || s.touchesEdge() {
			return
		}
	}
	if len(v.criteria) > 0 {
		v.add(onlyHappyPaths, model.Span{Field: model.FieldCriteria}, "Every criterion is a case that goes well.",
			"Add one for input that is empty, invalid or out of range, and say what happens then.")
	}
}

func (s *sentence) touchesEdge() bool {
	// "Given an empty list" is how most happy paths start, unless the list is the input.
	fills := s.has(s.nextPart(0, when), value)
	for i := range s.words {
		switch w := &s.words[i]; {
		case fills && w.part == given && w.says("empty"):
		case w.is(unhappy | negation), w.says("times", "timed") && i+1 < len(s.words) && s.words[i+1].says("out"),
			w.is(number) && (w.text[0] == '-' || w.text == "0" && w.part != then || w.part == then && isFailureCode(w.text)),
			w.is(quoted) && (strings.TrimSpace(w.text) == "" || w.text == "[]"),
			strings.HasSuffix(w.text, "exception") || strings.HasSuffix(w.text, "error"):
			return true
		}
	}
	return false
}

// isFailureCode holds for HTTP's 401 or 503. The round 400 and 500 are as likely to be amounts.
func isFailureCode(number string) bool {
	return len(number) == 3 && (number[:2] == "40" || number[:2] == "50") && number[2] != '0'
}

// limit is a stated boundary: the number at it, and the first one across it.
type limit struct {
	run
	at, across float64
	unit       string
}

// checkLimits wants examples on both sides of each limit that the row states.
func (v *review) checkLimits() {
	var examples map[float64]bool
	check := func(s *sentence) {
		for i := 0; s.english && s.classes&number != 0 && i < len(s.words) && v.wants(untestedLimit); i++ {
			if !s.words[i].is(number) {
				continue
			}
			l, stated := s.limitAt(i)
			if !stated {
				continue
			}
			if examples == nil {
				examples = v.examples()
			}
			v.flagLimit(s, l, examples)
		}
	}
	if len(v.criteria) > 0 {
		check(&v.story)
	}
	for i := range v.criteria {
		check(&v.criteria[i])
	}
}

func (v *review) flagLimit(s *sentence, l limit, examples map[float64]bool) {
	var missing []string
	// A finer step across, such as 100.01 for 101, is better still.
	step := l.across - l.at
	crossed := examples[l.across] || examples[round(l.at+step/10)] || examples[round(l.at+step/100)]
	if !examples[l.at] {
		missing = append(missing, format(l.at)+l.unit)
	}
	if !crossed {
		missing = append(missing, format(l.across)+l.unit)
	}
	// Once is enough for a limit that several criteria repeat.
	examples[l.at], examples[l.across] = true, true
	switch len(missing) {
	case 1:
		v.flag(untestedLimit, s.span(l.run), "%s is a limit, and no criterion tries "+missing[0]+", where an off-by-one would show.",
			"Add a criterion with "+missing[0]+", and decide what it gives.")
	case 2:
		v.flag(untestedLimit, s.span(l.run), "%s is a limit, and no criterion tries a value at it or just past it.",
			"Add criteria with "+missing[0]+" and with "+missing[1]+", and decide what each gives.")
	}
}

func round(n float64) float64 { return math.Round(n*1e9) / 1e9 }

func format(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// limitAt reads the limit whose number is at an index. A bound in a Then is an
// assertion, and one in a reason is an aim: neither divides the inputs.
func (s *sentence) limitAt(i int) (limit, bool) {
	w := &s.words[i]
	if !w.is(number) || w.part == then || w.part == reason {
		return limit{}, false
	}
	from, direction := s.boundBefore(i)
	to := i + 1
	if s.at(to).isContent() && !s.at(to).is(inflected&^alsoNoun|participle) || s.at(to).is(alsoNoun) {
		to++
	}
	unit := ""
	if to > i+1 {
		unit = " " + s.at(i+1).text
	}
	if direction == 0 && s.at(to).says("or") {
		if from, to = i, to+2; s.at(to-1).says("more", "over", "above", "older", "longer") {
			direction = -1
		} else if s.at(to-1).says("less", "fewer", "under", "below") {
			direction = 1
		}
	}
	if direction == 0 {
		return limit{}, false
	}
	at, _ := strconv.ParseFloat(w.text, 64)
	_, decimals, _ := strings.Cut(s.text[w.start:w.end], ".")
	return limit{run{from, to}, at, round(at + direction*math.Pow10(-len(decimals))), unit}, true
}

// boundBefore reads the words that make a number a limit. The direction is
// where the other side of the boundary lies, or 0 if there are no such words.
func (s *sentence) boundBefore(i int) (from int, direction float64) {
	if s.at(i-1).says("$", "€", "£") {
		i--
	}
	last, before := s.at(i-1), s.at(i-2)
	switch {
	case last.isContent() && !last.is(unhappy) && !last.says("max", "min"):
	case last.says("over", "above", "exceeds", "exceed", "exceeding", "beyond", "maximum", "max"):
		return i - 1, 1
	case last.says("under", "below", "minimum", "min", "between"):
		return i - 1, -1
	case last.says("than") && before.says("more", "greater", "larger", "bigger", "longer", "higher", "older"),
		last.says("most") && before.says("at"), last.says("to") && before.says("up", "limited", "capped"),
		last.says("of") && before.says("maximum", "limit", "cap"):
		return i - 2, 1
	case last.says("than") && before.says("less", "fewer", "smaller", "shorter", "lower", "younger"),
		last.says("least") && before.says("at"), last.says("of") && before.says("minimum"):
		return i - 2, -1
	case last.says("and") && before.is(number) && s.at(i-3).says("between"):
		return i - 3, 1
	}
	return i, 0
}

// examples returns the amounts that the row's criteria try: their numbers, the
// numbers inside their data, and the lengths of their texts and lists.
func (v *review) examples() map[float64]bool {
	amounts := map[float64]bool{}
	add := func(digits string) {
		if n, err := strconv.ParseFloat(digits, 64); err == nil {
			amounts[n] = true
		}
	}
	for c := range v.criteria {
		s := &v.criteria[c]
		for i, w := range s.words {
			if _, isLimit := s.limitAt(i); isLimit || w.part == then || !w.is(value) {
				continue
			}
			add(w.text)
			for digits := range strings.FieldsFuncSeq(w.text, func(r rune) bool { return (r < '0' || r > '9') && r != '.' }) {
				add(digits)
			}
			var list []json.RawMessage
			if w.is(quoted) && json.Unmarshal([]byte(w.text), &list) == nil {
				amounts[float64(len(list))] = true
			} else if w.is(quoted) {
				amounts[float64(utf8.RuneCountInString(w.text))] = true
			}
		}
	}
	return amounts
}
