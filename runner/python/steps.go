package python

import (
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// worldName is the fixture, or for behave the function, that gives a compiled step its world.
const worldName = "step_world"

// behaveHeader is there because behave has no type annotations.
const behaveHeader = `# mypy: allow-untyped-decorators, disable-error-code="import-untyped"` + "\n"

// addSteps writes the definitions that the project lacks.
func (g *generator) addSteps() {
	home := ""
	if !g.isBehave {
		home = g.bindFeatures()
	}
	g.updateInputs()
	compiled, pending := codegen.SplitPending(codegen.Missing(g.plan.Definitions, g.glue.model()))
	if len(compiled) > 0 {
		g.addCompiled(g.stepsFile(home, "compiled steps"), compiled)
	} else if !g.isBehave && codegen.AnyCompiled(g.plan.Definitions) {
		g.loadSteps(home)
	}
	if len(pending) > 0 {
		g.addPending(home, pending)
	}
}

// stepsFile is the requirement's own module of steps.
func (g *generator) stepsFile(home, summary string) string {
	file, title := path.Join(g.stepsDir(), notATest(codegen.Group(g.plan.Requirement.ID))+"_steps.py"), "The steps of "+g.requirement()
	if g.plan.Requirement.ID == "shared" {
		title = "The steps that several requirements use"
	}
	header := `"""` + title + `."""` + "\n"
	if g.isBehave {
		header = behaveHeader + header
	} else {
		g.loadSteps(home)
	}
	g.create(file, header, summary)
	return file
}

// addWorld writes the support module, once, and returns its name.
func (g *generator) addWorld(dir string) string {
	name := "world"
	if text, exists := g.Read(path.Join(dir, name+".py")); exists && !strings.Contains(text, "def "+worldName+"(") {
		name = worldName
	}
	header, imports, tail := "", "import pytest\nfrom pytest_bdd import parsers", "support/world_pytest.py"
	if g.isBehave {
		header, imports, tail = behaveHeader, "from behave.runner import Context", "support/world_behave.py"
	}
	code := header + template("support/world.py", "IMPORTS", imports, "ANY_LITERAL", rawQuote(codegen.AnyLiteral)) + "\n\n" + template(tail)
	if g.isBehave {
		code = strings.Replace(code, " PYTEST_DONT_REWRITE", "", 1)
	}
	file := path.Join(dir, name+".py")
	if _, exists := g.Read(file); !exists {
		g.Support(file, code, "the state and the checks that compiled steps share")
		g.sources = append(g.sources, file)
	}
	return name
}

func (g *generator) addCompiled(file string, definitions []model.Definition) {
	const summary = "compiled steps"
	support, world, first := g.addWorld(path.Dir(file)), worldName, worldName+": World"
	if m := g.module(path.Join(path.Dir(file), support+".py")); codegen.NamesErrorType(definitions) && !strings.Contains(m.Code, "def failure_of(") {
		if class, found := m.top("world", true); found {
			g.addMember(m, class, template("support/thrown.py.txt"), "checks the class of an error")
		}
	}
	if g.isBehave {
		world, first = "world", "context: Context"
		g.require(file, "behave.runner", "Context", summary)
		g.require(file, support, worldName, summary)
		g.useMatcher(file, "parse", summary)
	} else {
		g.require(file, "."+support, "World", summary)
	}
	for _, d := range definitions {
		for _, b := range d.Bindings {
			g.callee(file, b, summary)
		}
		scope := g.scope(file)
		slots := paramNames(d.Slots, g.importedNames(file))
		pattern := expr{open: quote(format(d.Sentence, func(slot int) string { return "{" + slots[slot] + ":Json}" }))}
		switch {
		case g.isBehave && len(slots) > 0 && !strings.Contains(g.module(file).Code, "Json=literal"):
			g.require(file, "behave", "register_type", summary)
			g.require(file, support, "literal", summary)
			g.add(file, "register_type(Json=literal)\n", summary)
		case g.isBehave:
		case len(slots) == 0:
			pattern.open = quote(d.Sentence[0])
		default:
			g.require(file, "."+support, "sentence", summary)
			pattern = invoke("sentence", pattern)
		}
		params, body := words(first), ""
		for _, slot := range slots {
			params = append(params, word("%s: object", slot))
		}
		if g.isBehave {
			body = oneIndent + "world = " + worldName + "(context)\n"
		}
		for _, b := range d.Bindings {
			body += g.statement(world, g.callee(file, b, summary), b, slots)
		}
		g.addStep(file, d, pattern, invoke("def "+stepName(scope, d), params...).lines("", "", " -> None:")+body, summary)
	}
}

func stepName(scope codegen.Scope, d model.Definition) string {
	return scope.Take(d.Name, func(name model.Name) string { return codegen.Avoid(name, notATest, testNames) })
}

func (g *generator) addStep(file string, d model.Definition, pattern expr, function, summary string) {
	var decorators strings.Builder
	for _, kind := range d.Kinds {
		keyword := strings.ToLower(string(kind))
		if kind == "" {
			keyword = "step"
		}
		g.require(file, strings.ReplaceAll(g.Framework(), "-", "_"), keyword, summary)
		decorators.WriteString(invoke("@"+keyword, pattern).lines("", "", ""))
	}
	g.add(file, decorators.String()+function, summary)
}

// useMatcher has behave read the steps that follow in a file with this matcher.
func (g *generator) useMatcher(file, matcher, summary string) {
	if m := g.module(file); m.matcherAt(len(m.Text), g.glue.firstMatcher) != matcher {
		g.require(file, "behave", "use_step_matcher", summary)
		g.add(file, "use_step_matcher("+quote(matcher)+")\n", summary)
	}
}

// format is a sentence as a format of the parse library.
func format(sentence model.Sentence, slot func(int) string) string {
	return codegen.Escape(sentence, strings.NewReplacer("{", "{{", "}", "}}").Replace).Fill(slot)
}

// callee is how a step names what a binding calls. A method goes by its name,
// so that one definition serves every subject.
func (g *generator) callee(file string, b model.Binding, summary string) string {
	to, known := g.targets[b.Callable]
	switch {
	case b.Op == model.OpRemember:
		return quote(string(b.Name))
	case b.Op == model.OpCall, b.Op == model.OpCreate, b.Op == model.OpEnsure:
		return g.use(file, to, summary)
	case b.Callable == nil:
		return ""
	case known:
		return quote(to.member)
	}
	return quote(snake(b.Callable.Name))
}

// arguments are a binding's, in the order that the production code takes them.
func (g *generator) arguments(b model.Binding, slots []string) (args []expr) {
	for _, arg := range b.Args {
		args = append(args, operand(arg, slots))
	}
	if to, known := g.targets[b.Callable]; known && len(args) == len(to.order) {
		return codegen.Reorder(args, to.order)
	}
	return args
}

func operand(o model.Operand, slots []string) expr {
	if o.Literal == "" {
		return expr{open: slots[o.Slot]}
	}
	return literal(o.Literal, o.Type)
}

// statement writes a binding as a call on the world.
func (g *generator) statement(world, callee string, b model.Binding, slots []string) string {
	args := words(callee)
	if b.FromInputs {
		args = append(args, invoke("*"+world+".inputs", g.inputs(b.Callable)...))
	} else {
		args = append(args, g.arguments(b, slots)...)
	}
	var outcome expr
	switch b.Op {
	case model.OpRemember, model.OpCall, model.OpCreate, model.OpEnsure, model.OpSend:
		return invoke(world+"."+string(b.Op), args...).lines(oneIndent, "", "")
	case model.OpSet:
		return invoke(world+".send", args...).lines(oneIndent, "", "")
	case model.OpExpectQuery:
		outcome = invoke(world+".ask", args...)
	case model.OpExpectError:
		if outcome = invoke(world + ".failure"); b.ErrorType != "" {
			outcome = invoke(world+".failure_of", words(quote(b.ErrorType))...)
		}
	default:
		outcome = invoke(world + ".result")
	}
	check := invoke(".happened")
	if b.Want != nil {
		if check = invoke("."+string(b.Compare), operand(*b.Want, slots)); b.Negated {
			check.open = ".negated()" + check.open
		}
	}
	if line := oneIndent + outcome.String() + check.String(); fits(line) {
		return line + "\n"
	}
	return outcome.assign("outcome") + check.lines(oneIndent, "outcome", "")
}

func (g *generator) inputs(c *model.Callable) (names []expr) {
	for _, param := range c.Params {
		names = append(names, expr{open: quote(string(param.Name))})
	}
	if to, known := g.targets[c]; known {
		return codegen.Reorder(names, to.order)
	}
	return names
}

// updateInputs keeps the list of inputs in a step that exists in step with the
// parameters of what it calls.
func (g *generator) updateInputs() {
	for existing, b := range codegen.TakingInputs(g.plan.Definitions, g.glue.model()) {
		name := g.glue.steps[slices.IndexFunc(g.glue.steps, func(s step) bool { return s.StepDefinition == existing })].function.name
		m := g.module(existing.File)
		function, _ := m.top(model.NameOf(name), false)
		for _, s := range function.body {
			before, _, lists := strings.Cut(m.CodeOf(s.Span), ".inputs(")
			if !lists {
				continue
			}
			var listed []expr
			for _, item := range m.Items(s.From+len(before+".inputs"), false) {
				text, _ := m.value(item, 0)
				listed = append(listed, expr{open: quote(text)})
			}
			if invoke("", listed...).String() != invoke("", g.inputs(b.Callable)...).String() {
				world, _, _ := strings.Cut(before, ".")
				_, args := m.call(s.Span)
				g.Replace(m.path, s.Span, strings.TrimSpace(g.Indented(m.path, g.statement(world, m.TextOf(args[0]), b, nil))), "the inputs of a call")
			}
			break
		}
	}
}
