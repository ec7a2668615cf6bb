package bind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/spec/criterion"
)

// pendingDefinitions plans a definition for each sentence that somebody has to write.
func (p *planner) pendingDefinitions(lines []line) []model.Definition {
	var definitions []model.Definition
	planned := map[string]int{}
	for _, l := range lines {
		switch {
		case p.isCompiledRepeat(l):
		case p.written.fixesUnquoted:
			l = divide(l.Step, criterion.Literals(l.Text))
		default:
			l = divide(l.Step, withUnquoted(l.Text))
		}
		d := p.pendingDefinition(l)
		key := d.Sentence.Fill(func(slot int) string { return "\x00" + d.Slots[slot].Pattern + describe(d.Slots[slot].Type) })
		at, found := planned[key]
		if !found {
			planned[key] = len(definitions)
			definitions = append(definitions, d)
			continue
		}
		first := &definitions[at]
		for i, slot := range d.Slots {
			first.Slots[i].Type, _ = widest(first.Slots[i].Type, slot.Type)
		}
		if !slices.Contains(first.Kinds, l.Kind) {
			first.Kinds = append(first.Kinds, l.Kind)
		}
		if strings.Contains(l.Text, `\"`) {
			first.Example = l.Text
		}
	}
	return definitions
}

// isCompiledRepeat reports whether the line is "... 500 times" and the same
// sentence compiles with a smaller count, which a capture would also match.
func (p *planner) isCompiledRepeat(l line) bool {
	counted, repeats := strings.CutSuffix(l.shape(), " times")
	for n := 1; repeats && n <= maxRepeats; n++ {
		if p.book.meanings[usage{shape: fmt.Sprint(strings.TrimRight(counted, "0123456789"), n, " times")}] != nil {
			return true
		}
	}
	return false
}

// pendingDefinition captures a step's strings and numbers, which every runner
// can convert. It captures nothing where that would overlap another definition.
func (p *planner) pendingDefinition(l line) model.Definition {
	d := model.Definition{
		Name: sentenceName(l), Kinds: []model.Keyword{l.Kind}, Example: l.Text,
		Sentence: model.Sentence{l.sentence[0]}, Table: l.Table != nil, DocString: l.DocString != nil,
	}
	_, overlaps := p.written.overlap(l, func(slot int) []string {
		switch typ := l.values[slot].typ; {
		case typ == stringType:
			return []string{`"x"`}
		case typ.Scalar == model.Float:
			return []string{"7", "7.5"}
		case isNumber(typ):
			return []string{"7"}
		}
		return nil
	})
	var slots []value
	var patterns []string
	for i, v := range l.values {
		name, pattern := unquotedSlot(l.literals[i])
		if l.literals[i][0] == '"' || pattern != "" {
			v.typ = stringType // even if it is not JSON
		}
		if overlaps || v.typ != stringType && !isNumber(v.typ) {
			d.Sentence[len(d.Sentence)-1] += l.literals[i] + l.sentence[i+1]
			continue
		}
		v.name = cmp.Or(name, slotName(l.sentence[i], l.sentence[i+1], v.typ))
		slots, patterns, d.Sentence = append(slots, v), append(patterns, pattern), append(d.Sentence, l.sentence[i+1])
	}
	d.Slots = params(slots)
	for i, pattern := range patterns {
		d.Slots[i].Pattern = pattern
	}
	return d
}

// slotName names a capture after the noun beside it: `the file "a"`, "3 apples".
func slotName(before, after string, typ model.Type) model.Name {
	if next := appendWords(nil, after); typ != stringType && len(next) > 0 && next[:1].isName() {
		return next[:1].name()
	}
	lead := appendWords(nil, before).trim("is|are|be|should|of|named|called|to|:|=")
	if n := len(lead); n > 1 && lead[n-1:].isName() && lead[max(0, n-3):].has(determiners+"|with") && withoutS(lead[n-1].word) == lead[n-1].word {
		return lead[n-1:].name()
	}
	if typ == stringType {
		return "text"
	}
	return "number"
}
