// Package lookup tells code that recognises a requirement's examples from code
// that follows their rule.
package lookup

import (
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/spec/criterion"
)

// Warning flags code that newly spells out the inputs of half of the examples or
// more, and is otherwise empty. before is the code that it replaces or joins.
func Warning(words model.Wording, before, code string) string {
	telling, found := 0, 0
	for _, text := range words.Criteria {
		// A value that the story names is part of the rule.
		inputs := slices.DeleteFunc(inputsOf(criterion.Steps(text)), func(value string) bool { return Spells(before, value) || Spells(words.Story, value) })
		if len(inputs) == 0 {
			continue
		}
		telling++
		if !slices.ContainsFunc(inputs, func(value string) bool { return !Spells(code, value) }) {
			found++
		}
	}
	if found < min(2, telling) || 2*found < telling || found == 0 {
		return ""
	}
	return fmt.Sprintf("This code may only look up the examples: it spells out the inputs of %d of the %d. Check that it follows the rule.", found, len(words.Criteria))
}

// inputsOf lists the values that the steps put in, but for those so common
// that any code has them.
func inputsOf(steps []model.Step) []string {
	var values []string
	for _, step := range steps {
		if step.Kind == model.Then {
			continue
		}
		// Without their brackets, lists fall apart into their elements.
		text := []byte(step.Text)
		for i, c := range []byte(criterion.Mask(step.Text)) {
			if c == '[' || c == ']' {
				text[i] = ' '
			}
		}
		for _, literal := range criterion.Literals(string(text)) {
			isShortText := literal.Text[0] == '"' && len(literal.Text) <= len(`"x"`)
			if !isShortText && !slices.Contains([]string{"0", "1", "2", "-1", "10", "true", "false", "null"}, literal.Text) {
				values = append(values, literal.Text)
			}
		}
	}
	return values
}

// Spells reports whether text has the value as a whole literal.
func Spells(text, value string) bool {
	if inner, quoted := strings.CutPrefix(value, `"`); quoted {
		inner = strings.TrimSuffix(inner, `"`)
		return strings.Contains(text, value) || strings.Contains(text, "'"+inner+"'") || strings.Contains(text, "`"+inner+"`")
	}
	numbers := strings.FieldsFunc(text, func(r rune) bool { return r != '.' && (r < '0' || r > '9') })
	return slices.ContainsFunc(numbers, func(number string) bool { return strings.Trim(number, ".") == strings.TrimPrefix(value, "-") })
}
