package java

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// update rewrites a compiled step that a later requirement has outgrown: its
// call takes other inputs, or its sentence has gained a second meaning.
func (g *generator) update(d model.Definition, existing model.StepDefinition) {
	s := g.open(existing.File)
	all, _ := s.glue()
	at := slices.IndexFunc(all, func(other definition) bool { return other.Pattern == existing.Pattern })
	if at < 0 {
		return
	}
	block, indent := all[at].body, 4
	params := s.next(s.afterAnnotations(all[at].whole.From), "(")
	if s.Code[block.From] == '(' { // a lambda
		params = s.next(block.From+1, "(")
		block, indent = s.block(params), 10
	}
	slots, _ := s.parameters(params)
	if len(slots) != len(d.Slots) {
		return
	}
	body := codegen.Compact(s.TextOf(block))
	says := func(d model.Definition) bool { return body == "{"+codegen.Compact(g.compiledBody(d, slots, 0))+"}" }
	alone := model.Definition{Bindings: d.Bindings}
	inputs := slices.IndexFunc(d.Bindings, func(b model.Binding) bool { return b.FromInputs })
	switch {
	case says(d):
		return
	case d.Twin != nil && !strings.Contains(body, "hasActed()"):
		if !says(alone) && !says(model.Definition{Bindings: d.Twin.Bindings}) {
			g.ByHand(existing.Position, "this step now both arranges and checks, so its body must be: %s", codegen.OneLine(g.compiledBody(d, slots, 0)))
			return
		}
	case inputs < 0 || !strings.Contains(body, "world.inputs(") || strings.Contains(body, codegen.Compact(g.inputs(d.Bindings[inputs].Callable).flat())):
		return
	case strings.Count(s.CodeOf(block), ";") > strings.Count(g.compiledBody(d, slots, 0), ";"):
		g.ByHand(existing.Position, "this step must now ask for %s", g.inputs(d.Bindings[inputs].Callable).flat())
		return
	}
	inside := s.Trim(codegen.Span{From: block.From + 1, To: block.To - 1})
	g.replace(s, inside, g.compiledBody(d, slots, indent), "a step that a later criterion uses too")
}
