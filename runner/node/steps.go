package node

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/spec/steps"
)

// helperNames are taken wherever steps and unit tests are.
const helperNames = "world check args cases row describe it Given When Then Literal Parameters ConstructorParameters Error Object " + worldClass

func (g *generator) stepsFile() string {
	return g.stepsDir + "/" + kebab(codegen.Group(g.plan.Requirement.ID)) + g.stepsSuffix + g.extension
}

// addSteps writes the definitions that the project lacks.
func (g *generator) addSteps() {
	matcher := steps.NewMatcher(g.glue)
	pendingFile, join := codegen.OwnSteps(g.plan, g.glue, func(string) bool { return false })
	if !join {
		pendingFile = g.stepsFile()
	}
	for _, d := range codegen.OnePerSentence(g.plan.Definitions) {
		switch found := matcher.Match(model.Step{Text: d.Example}); {
		case len(found) == 0 && d.Pending():
			g.addStep(pendingFile, g.pending(d, pendingFile), "pending steps to write")
		case len(found) == 0:
			g.addStep(g.stepsFile(), g.compiled(d), "compiled steps")
		case len(found) == 1 && found[0].Compiled && !d.Pending():
			g.update(found[0], d)
		}
	}
}

func (g *generator) addStep(file, code, summary string) {
	text, _ := g.Read(file)
	g.Write(file, g.addImports(file, codegen.Appended(text, g.added(text, code))), summary)
}

// update rewrites a compiled definition whose sentence has gained a second
// meaning, or whose call takes other inputs. It leaves an edited one alone.
func (g *generator) update(existing model.StepDefinition, d model.Definition) {
	s := g.scan(existing.File)
	inFile := s.definitions(existing.File)
	old := inFile[slices.IndexFunc(inFile, func(other definition) bool { return other.Pattern == existing.Pattern })]
	body, code := compact(s.TextOf(old.handler)), g.compiled(d)
	stale := d.Twin != nil && !strings.Contains(body, "world.checking")
	if _, inputs, found := strings.Cut(compact(code), "world.inputs"); found {
		_, had, takes := strings.Cut(body, "world.inputs")
		list := func(rest string) string {
			call, _, _ := strings.Cut(rest, ")")
			return call[strings.IndexByte(call, '(')+1:]
		}
		stale = stale || takes && list(had) != list(inputs)
	}
	switch {
	case !stale:
	case onlyDrivesWorld(s, old.handler):
		code = strings.TrimSuffix(g.added(s.Text, code), g.semicolon+"\n")
		g.Write(existing.File, g.addImports(existing.File, s.Text[:old.call.From]+code+s.Text[old.call.To:]), "a step that has to do more")
	default:
		g.ByHand(old.Position, "this step must now do the following: %s", codegen.OneLine(code))
	}
	g.imports = nil
}

// onlyDrivesWorld reports whether a handler has only the kinds of statement that bdd writes.
func onlyDrivesWorld(s source, handler codegen.Span) bool {
	_, body, _ := strings.Cut(s.CodeOf(handler), "{")
	if strings.Contains(s.TextOf(handler), "//") {
		return false
	}
	rest := scan(strings.TrimSuffix(body, "}"))
	for at := 0; ; {
		statement := strings.TrimLeft(rest.Code[at:], "; \t\n")
		if statement == "" {
			return true
		}
		if !slices.ContainsFunc([]string{"world.", "await world.", "check(", "const args = world."}, func(start string) bool { return strings.HasPrefix(statement, start) }) {
			return false
		}
		at = rest.After(len(rest.Code) - len(statement))
	}
}

func (g *generator) compiled(d model.Definition) string {
	g.use(keyword(d), cucumberPackage)
	g.use("world", g.support(hooksFile))
	taken := []string{reservedWords, helperNames}
	for _, target := range g.targets {
		taken = append(taken, target.local())
	}
	slots := codegen.ParamNames(d.Slots, codegen.Camel, strings.Join(taken, " "))
	params := slices.Clone(slots)
	for i, slot := range slots {
		if g.typed {
			params[i] = g.annotated(slot, g.slotType(d, i))
		}
	}
	body := func(depth int) string {
		if d.Twin == nil {
			return g.statements(depth, d.Bindings, slots)
		}
		return g.line(depth, "if (world.checking) {") + g.statements(depth+1, d.Twin.Bindings, slots) +
			g.line(depth, "} else {") + g.statements(depth+1, d.Bindings, slots) + g.line(depth, "}")
	}
	handler := listed("(", params, ") => {")
	if strings.Contains(body(0), "await world.") {
		handler.open = "async ("
	}
	pattern := codegen.Expression(d.Sentence, func(int) string { return "{" + g.parameter + "}" })
	return g.definitionCode(keyword(d), g.text(pattern), handler, body)
}

// slotType is a parameter's own type where the step calls the production code itself.
func (g *generator) slotType(d model.Definition, slot int) string {
	for _, b := range d.Bindings {
		at := slices.IndexFunc(b.Args, func(arg model.Operand) bool { return arg.Literal == "" && arg.Slot == slot })
		if at >= 0 && !b.FromInputs && (b.Op == model.OpCall || b.Op == model.OpCreate) {
			return g.typeOf(b.Callable.Params[at].Type)
		}
	}
	g.use("type Literal", g.support(worldFile))
	return "Literal"
}

func keyword(d model.Definition) string {
	if len(d.Kinds) == 0 {
		return string(model.Given)
	}
	return string(cmp.Or(d.Kinds[0], model.Given))
}

func (g *generator) definitionCode(keyword string, pattern, handler expression, body func(depth int) string) string {
	if head := keyword + "(" + pattern.open + ", " + handler.flat(); g.fits(0, head) {
		return g.line(0, head) + body(1) + g.statement(0, plain("})"))
	}
	return g.line(0, keyword+"(") + g.line(1, pattern.open+",") + g.layOut(1, "", handler, "") + body(2) +
		g.line(1, "}"+g.comma(called(keyword))) + g.statement(0, plain(")"))
}

// statements writes bindings as calls on the world.
func (g *generator) statements(depth int, bindings []model.Binding, slots []string) string {
	operand := func(o model.Operand) expression {
		if o.Literal == "" {
			return plain(slots[o.Slot])
		}
		return g.value(o.Literal)
	}
	var code strings.Builder
	for _, b := range bindings {
		var args []expression
		for _, arg := range b.Args {
			args = append(args, operand(arg))
		}
		if b.FromInputs {
			code.WriteString(g.constant(depth, "args", g.inputs(b)))
			args = []expression{plain("...args")}
		} else if target, known := g.targets[b.Callable]; known {
			args = codegen.Reorder(args, target.order)
		}
		e := g.action(b, args)
		if b.Want != nil {
			e = called(g.use("check", g.support(worldFile)), e, g.text(relation(b)), operand(*b.Want))
		}
		code.WriteString(g.statement(depth, e))
	}
	return code.String()
}

func (g *generator) action(b model.Binding, args []expression) expression {
	byName := func(method string) expression {
		return called("await world."+method, append([]expression{g.text(memberName(b.Callable.Name))}, args...)...)
	}
	switch b.Op {
	case model.OpRemember:
		return called("world.remember", g.text(string(b.Name)), args[0])
	case model.OpCall, model.OpCreate, model.OpEnsure:
		return called("await world."+string(b.Op), deferred(called(g.callee(b.Callable), args...)))
	case model.OpSend:
		return byName("send")
	case model.OpSet:
		return byName("arrange")
	case model.OpExpectQuery:
		return byName("ask")
	case model.OpExpectError:
		if b.ErrorType != "" {
			return called("world.failureOf", g.text(b.ErrorType))
		}
		return called("world.failure")
	}
	return called("world.result")
}

func relation(b model.Binding) string {
	words := "to be " + string(model.NameOf(string(b.Compare)))
	if verb, found := map[model.Comparison]string{
		model.Equals: "equal", model.Contains: "contain", model.HasLength: "have length", model.StartsWith: "start with", model.EndsWith: "end with",
	}[b.Compare]; found {
		words = "to " + verb
	}
	if b.Negated {
		return "not " + words
	}
	return words
}

func (g *generator) inputs(b model.Binding) expression {
	var params []expression
	for _, param := range b.Callable.Params {
		params = append(params, g.text(string(param.Name)))
	}
	if target, known := g.targets[b.Callable]; known {
		params = codegen.Reorder(params, target.order)
	}
	if !g.typed {
		return called("world.inputs", params...)
	}
	types := "Literal[]"
	if b.Op != model.OpCall && b.Op != model.OpCreate {
		g.use("type Literal", g.support(worldFile))
	} else if class, constructs := strings.CutPrefix(g.callee(b.Callable), "new "); constructs {
		types = fmt.Sprintf("ConstructorParameters<typeof %s>", class)
	} else {
		types = fmt.Sprintf("Parameters<typeof %s>", class)
	}
	return called("world.inputs<"+types+">", params...)
}
