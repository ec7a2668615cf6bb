package bind

import (
	"encoding/json"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/spec/criterion"
)

// What a pending step captures as text, though it is no literal.
const (
	datePattern   = `\d\d\d\d-\d\d-\d\d`
	timePattern   = `\d?\d:\d\d`
	objectPattern = `\{.*\}`
)

var (
	unquoted = lazy.Regexp(`(?:^|\s)(` + datePattern + `|` + timePattern + `|` + objectPattern + `)(?:[,.;]?\s|$)`)
	// spellsUnquoted recognises a definition that a capture would make ambiguous.
	spellsUnquoted = lazy.Regexp(datePattern + `|` + timePattern + `|\{[{"]`)
)

// withUnquoted adds a text's dates, times and JSON objects to its literals.
func withUnquoted(text string) []criterion.Literal {
	literals := criterion.Literals(text)
	for from := 0; ; {
		at := unquoted().FindStringSubmatchIndex(text[from:])
		if at == nil {
			slices.SortFunc(literals, func(a, b criterion.Literal) int { return a.Start - b.Start })
			return literals
		}
		found := criterion.Literal{Text: text[from+at[2] : from+at[3]], Start: from + at[2], End: from + at[3]}
		outside := func(l criterion.Literal) bool { return l.End <= found.Start || l.Start >= found.End }
		crosses := func(l criterion.Literal) bool { return !outside(l) && (l.Start < found.Start || l.End > found.End) }
		if from = found.End; !slices.ContainsFunc(literals, crosses) && (found.Text[0] != '{' || json.Valid([]byte(found.Text))) {
			literals = append(slices.DeleteFunc(literals, func(l criterion.Literal) bool { return !outside(l) }), found)
		}
	}
}

// unquotedSlot names and captures one of the values that withUnquoted adds. For
// a literal it has no pattern.
func unquotedSlot(text string) (name model.Name, pattern string) {
	switch {
	case text[0] == '{':
		return "body", objectPattern
	case json.Valid([]byte(text)), text[0] == '"', text[0] == '[':
		return "", ""
	case strings.Contains(text, ":"):
		return "time", timePattern
	}
	return "date", datePattern
}
