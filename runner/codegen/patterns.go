package codegen

import (
	"regexp"
	"strings"

	"bdd/model"
)

const (
	jsonString = `"(?:[^"\\]|\\.)*"`
	jsonScalar = jsonString + `|-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|true|false|null`
	inList     = jsonString + `|[^"\[\]]`
	// Counting brackets keeps "[1] and [2]" from passing for one list.
	jsonList = `\[(?:` + inList + `|\[(?:` + inList + `|\[(?:` + inList + `)*\])*\])*\]`

	// AnyLiteral is a regular expression, with no group of its own, for what a
	// compiled definition's slot captures. Every runner's dialect reads it alike.
	AnyLiteral = jsonScalar + `|` + jsonList
)

// Regexp is a sentence's anchored regular expression. slot gives each slot's
// group, such as "(" + AnyLiteral + ")".
func Regexp(sentence model.Sentence, slot func(int) string) string {
	return "^" + Escape(sentence, regexp.QuoteMeta).Fill(slot) + "$"
}

// Expression is a sentence's Cucumber Expression. slot gives each slot's
// parameter, such as "{string}".
func Expression(sentence model.Sentence, slot func(int) string) string {
	return Escape(sentence, strings.NewReplacer(`\`, `\\`, "(", `\(`, "{", `\{`, "/", `\/`).Replace).Fill(slot)
}

// Escape escapes each part of a sentence.
func Escape(sentence model.Sentence, escape func(string) string) model.Sentence {
	escaped := make(model.Sentence, len(sentence))
	for i, part := range sentence {
		escaped[i] = escape(part)
	}
	return escaped
}

// PendingRegexp is a pending definition's regular expression, as people
// usually write one: a string is captured without its quotes.
func PendingRegexp(d model.Definition) string {
	return Regexp(d.Sentence, func(slot int) string {
		if pattern := d.Slots[slot].Pattern; pattern != "" {
			return "(" + pattern + ")"
		}
		switch d.Slots[slot].Type.Scalar {
		case model.String:
			if strings.Contains(d.Example, `\"`) {
				return `"((?:[^"\\]|\\.)*)"`
			}
			return `"([^"]*)"`
		case model.Float:
			return `(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)`
		}
		return `(-?\d+)`
	})
}

// PendingExpression is a pending definition's Cucumber Expression, with
// {string}, {int}, {long} and {double}.
func PendingExpression(d model.Definition) string {
	return Expression(d.Sentence, func(slot int) string {
		if scalar := d.Slots[slot].Type.Scalar; scalar != model.Float {
			return "{" + string(scalar) + "}"
		}
		return "{double}"
	})
}

// BasicExpression is PendingExpression for a runner with only {string}, {int} and {float}.
func BasicExpression(d model.Definition) string {
	return Expression(d.Sentence, func(slot int) string {
		if scalar := d.Slots[slot].Type.Scalar; scalar != model.Long {
			return "{" + string(scalar) + "}"
		}
		return "{int}"
	})
}
