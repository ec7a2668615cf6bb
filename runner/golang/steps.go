package golang

import (
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// addSteps writes the definitions that the project lacks.
func (g *generator) addSteps() {
	g.updateInputs()
	compiled, pending := codegen.SplitPending(codegen.Missing(g.plan.Definitions, glueOf(g.registrations())))
	if len(compiled) > 0 {
		g.addCompiled(compiled)
	}
	if len(pending) > 0 {
		g.addPending(pending)
	}
}

func (g *generator) addCompiled(definitions []model.Definition) {
	const summary = "compiled steps"
	var lines []string
	var methods strings.Builder
	scope := g.scope()
	for _, d := range definitions {
		name := scope.Take(d.Name, codegen.Camel)
		for _, kind := range d.Kinds {
			lines = append(lines, fmt.Sprintf("sc.%s(%s, w.%s)", kind, compiledPattern(d.Sentence), name))
		}
		slots := paramNames(d.Slots, "w cmp")
		var calls []string
		for _, binding := range d.Bindings {
			calls = append(calls, g.statement(binding, slots))
		}
		body := calls[0]
		if len(calls) > 1 {
			body = "cmp.Or(\n" + strings.Join(calls, ",\n") + ",\n)"
		}
		types := slices.Repeat([]string{"jsonLiteral"}, len(slots))
		fmt.Fprintf(&methods, "func (w *%s) %s(%s) error {\nreturn %s\n}\n\n", worldType, name, paramList(slots, types), body)
	}
	g.register("worldSteps", "w *"+worldType+", sc *godog.ScenarioContext", lines, summary)
	g.declare(g.stepsFile, g.pkg, methods.String(), summary)
	if strings.Contains(methods.String(), "return cmp.Or(") {
		g.require(g.stepsFile, "cmp", summary)
	}
}

// register adds lines to the function that the steps file appends to a list.
func (g *generator) register(list, params string, lines []string, summary string) {
	if _, exists := g.Read(g.stepsFile); exists {
		f := g.file(g.stepsFile)
		for node := range ast.Preorder(f.File) {
			appended, ok := node.(*ast.CallExpr)
			if !ok || len(appended.Args) != 2 || lastName(appended.Args[0]) != list {
				continue
			}
			if group, ok := appended.Args[1].(*ast.FuncLit); ok && f.source(group.Type.Params) == "("+params+")" {
				g.edit(f, summary, insert(group.Body.Rbrace, lineIn(f, group.Body, strings.Join(lines, "\n\t\t"))))
				return
			}
		}
	}
	g.declare(g.stepsFile, g.pkg, fmt.Sprintf("func init() {\n%s = append(%[1]s, func(%s) {\n%s\n})\n}", list, params, strings.Join(lines, "\n")), summary)
	g.require(g.stepsFile, godogPath, summary)
}

func compiledPattern(sentence model.Sentence) string {
	parts := codegen.Escape(sentence, regexp.QuoteMeta)
	parts[0] = "^" + parts[0]
	parts[len(parts)-1] += "$"
	return codegen.Escape(parts, rawQuote).Fill(func(int) string { return "+anyLiteral+" })
}

// statement writes a binding as a call on the world w, which returns an error.
func (g *generator) statement(b model.Binding, slots []string) string {
	operand := func(o model.Operand) string {
		if o.Literal == "" {
			return slots[o.Slot]
		}
		return goValue(o.Literal, o.Type)
	}
	var args []string
	for _, arg := range b.Args {
		args = append(args, operand(arg))
	}
	if order, known := g.orders[b.Callable]; known && !b.FromInputs {
		args = codegen.Reorder(args, order)
	}
	if b.FromInputs {
		args = []string{g.inputs(b.Callable) + "..."}
	}
	onWorld := func(method, first string) string {
		return "w." + method + "(" + strings.Join(append([]string{first}, args...), ", ") + ")"
	}
	var outcome string
	switch b.Op {
	case model.OpRemember:
		return onWorld("remember", strconv.Quote(string(b.Name)))
	case model.OpCall, model.OpCreate, model.OpEnsure:
		return onWorld(string(b.Op), adapterName(b.Callable))
	case model.OpSend, model.OpSet:
		return onWorld("send", strconv.Quote(exported(b.Callable.Name)))
	case model.OpExpectQuery:
		outcome = onWorld("ask", strconv.Quote(exported(b.Callable.Name)))
	case model.OpExpectError:
		outcome = "w.failure()"
	default:
		outcome = "w.result()"
	}
	if b.Want == nil {
		return outcome + ".happened()"
	}
	if b.Negated {
		outcome += ".not()"
	}
	return fmt.Sprintf("%s.%s(%s)", outcome, codegen.Camel(model.NameOf(string(b.Compare))), operand(*b.Want))
}

func (g *generator) inputs(callable *model.Callable) string {
	var names []string
	for _, param := range callable.Params {
		names = append(names, strconv.Quote(string(param.Name)))
	}
	if order, known := g.orders[callable]; known {
		names = codegen.Reorder(names, order)
	}
	return "w.inputs(" + strings.Join(names, ", ") + ")"
}

// updateInputs keeps the list of inputs in a step that exists in step with
// the parameters of what it calls.
func (g *generator) updateInputs() {
	registrations := g.registrations()
	glue := glueOf(registrations)
	for existing, b := range codegen.TakingInputs(g.plan.Definitions, glue) {
		handler := registrations[slices.Index(glue.Definitions, existing)].handler
		for node := range ast.Preorder(handler.body) {
			if list, ok := node.(*ast.CallExpr); ok && handler.file.source(list.Fun) == "w.inputs" {
				if inputs := g.inputs(b.Callable); codegen.Compact(inputs) != codegen.Compact(handler.file.source(list)) {
					g.edit(handler.file, "the inputs of a call", replace(list, inputs))
					registrations = g.registrations() // the same, at new positions
				}
				break
			}
		}
	}
}
