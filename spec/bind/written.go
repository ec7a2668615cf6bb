package bind

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/spec/steps"
)

// handWritten is the part of the glue that keeps its own state, which no
// compiled step may share a scenario or a sentence with.
type handWritten struct {
	matcher *steps.Matcher
	// fixed holds the definitions that spell out a value, as "the total is 5"
	// does, by the shape of that sentence.
	fixed map[string]model.StepDefinition
	// fixesUnquoted means that some definition spells out a date, a time or an object.
	fixesUnquoted bool
}

func newHandWritten(glue model.Glue) *handWritten {
	glue.Definitions = slices.DeleteFunc(slices.Clone(glue.Definitions), func(d model.StepDefinition) bool { return d.Compiled })
	h := &handWritten{matcher: steps.NewMatcher(glue), fixed: map[string]model.StepDefinition{}}
	for _, definition := range glue.Definitions {
		h.fixesUnquoted = h.fixesUnquoted || spellsUnquoted().MatchString(definition.Pattern)
		text := strings.ReplaceAll(strings.Trim(definition.Pattern, "^$"), `\`, "")
		if l := newLine(model.Step{Text: text}); len(l.values) > 0 {
			h.fixed[l.shape()] = definition
		}
	}
	return h
}

// clash reports a definition that a compiled one would make ambiguous.
func (h *handWritten) clash(s *scenario) *obstacle {
	for _, l := range s.lines {
		definition, found := h.overlap(l, func(int) []string { return []string{"7", "7.5", `"x"`, "true", "[7]"} })
		switch {
		case found && definition.Pending:
			return fault("“%s” would compile, but has a pending definition at %s: write that, or delete it", l, definition.Place())
		case found:
			return fault("“%s” reads like the hand-written step at %s, which shares no state with compiled steps: reword it, or write the other steps", l, definition.Place())
		}
	}
	return nil
}

// overlap finds a definition that matches the line's sentence with its own
// values, or with others in their place.
func (h *handWritten) overlap(l line, others func(slot int) []string) (model.StepDefinition, bool) {
	if definition, found := h.fixed[l.shape()]; found {
		return definition, true
	}
	probes := []string{l.Text}
	for slot := range l.literals {
		for _, other := range others(slot) {
			probes = append(probes, l.sentence.Fill(func(i int) string {
				if i == slot {
					return other
				}
				return l.literals[i]
			}))
			if slot == 0 && len(l.literals) > 1 {
				probes = append(probes, l.sentence.Fill(func(i int) string {
					if slices.Contains(others(i), other) {
						return other
					}
					return l.literals[i]
				}))
			}
		}
	}
	for _, text := range probes {
		if found := h.matcher.Match(model.Step{Kind: l.Kind, Text: text}); len(found) > 0 {
			return found[0], true
		}
	}
	return model.StepDefinition{}, false
}
