package steps

import (
	"testing"
	"unicode/utf8"

	"bdd/model"
)

func FuzzTheIndexHidesNoMatch(f *testing.F) {
	f.Add(`I have {int} cuke(s) in my belly/tummy`, false, "I have 1 cuke in my tummy")
	f.Add(`^a b? (c|d) [|]e{0,1}$`, true, "a  c |")
	f.Add(`^a b|c d$`, true, "c d")
	f.Add(`^a [[:alpha:]|] (?i)\Qb(\E|c`, true, "c")
	f.Fuzz(func(t *testing.T, pattern string, isRegexp bool, text string) {
		if !utf8.ValidString(pattern) || !utf8.ValidString(text) {
			t.Skip("sources and features are UTF-8")
		}
		definition := model.StepDefinition{Pattern: pattern, Regexp: isRegexp}
		indexed := NewMatcher(model.Glue{Definitions: []model.StepDefinition{definition}}).Match(model.Step{Text: text})
		if want := compile(definition, nil)(text); want != (len(indexed) == 1) {
			t.Fatalf("%q on %q: the pattern says %t, and the index the opposite", pattern, text, want)
		}
	})
}
