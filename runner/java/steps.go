package java

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/spec/steps"
)

const (
	worldField   = "StepWorld.current()"
	stepsComment = "/** The steps of "
)

// addSteps writes the definitions that the project lacks. Cucumber-JVM ignores
// keywords, so a sentence has one definition.
func (g *generator) addSteps() {
	glue, _ := g.toolchain.Glue()
	definitions := codegen.OnePerSentence(g.plan.Definitions)
	matcher := steps.NewMatcher(glue)
	for _, d := range definitions {
		if found := matcher.Match(model.Step{Text: d.Example}); !d.Pending() && len(found) == 1 && found[0].Compiled {
			g.update(d, found[0])
		}
	}
	for _, d := range codegen.Missing(definitions, glue) {
		if d.Pending() {
			g.addPending(d)
		} else {
			g.addCompiled(d)
		}
	}
}

// stepsClass returns the file of the requirement's own steps.
func (g *generator) stepsClass(summary string) string {
	class := codegen.Pascal(codegen.Group(g.plan.Requirement.ID)) + "Steps"
	if s := g.open(g.tests.file(class)); s.Text != "" && !isGenerated(s) && !strings.Contains(s.Code, worldField) {
		class = "Generated" + class
	}
	declaration, style := stepsComment+codegen.Whose(g.plan.Requirement.ID)+". */\npublic class "+class, g.style
	if !style.lambda {
		return g.ensureClass(g.tests, class, declaration, summary)
	}
	language := strings.ToUpper(style.language[:1]) + style.language[1:]
	file := g.ensureClass(g.tests, class, declaration+" implements "+language, summary)
	g.require(file, "io.cucumber.java8."+language, summary)
	return file
}

func (g *generator) addCompiled(d model.Definition) {
	const summary = "compiled steps"
	file := g.stepsClass(summary)
	if !strings.Contains(g.open(file).Code, worldField) {
		g.addField(file, "  private final StepWorld world = "+worldField+";\n", summary)
	}
	pattern := codegen.Expression(d.Sentence, func(int) string { return "{json}" })
	if _, isRegexp := readPattern(pattern); isRegexp {
		pattern = codegen.Regexp(d.Sentence, func(int) string { return "(" + codegen.AnyLiteral + ")" })
	}
	slots := variableNames(d.Slots)
	g.define(file, d, pattern, objects(slots), func(indent int) string { return g.compiledBody(d, slots, indent) }, summary)
}

// addPending writes a definition for somebody to fill in.
func (g *generator) addPending(d model.Definition) {
	const summary = "pending steps to write"
	var file string
	pattern := codegen.PendingExpression(d)
	_, useRegexp := readPattern(pattern)
	if g.joinOwn {
		file = g.own.path
	} else {
		file = g.stepsClass(summary)
	}
	if g.own != nil {
		own, _ := g.own.glue()
		useRegexp = useRegexp || !slices.ContainsFunc(own, func(d definition) bool { return !d.Regexp })
	}
	if useRegexp || d.NeedsRegexp() {
		pattern = codegen.PendingRegexp(d)
	}
	lambda, params := g.style.lambda, slices.Clone(d.Slots)
	var types []string
	for _, slot := range d.Slots {
		scalar, _, _ := readType(typeName(slot.Type))
		if types = append(types, scalar.plain); lambda {
			types[len(types)-1] = scalar.boxed
		}
	}
	if d.Table {
		params, types = append(params, model.Param{Name: "table"}), append(types, "DataTable")
		g.require(file, "io.cucumber.datatable.DataTable", summary)
	} else if d.DocString {
		params, types = append(params, model.Param{Name: "doc string"}), append(types, "String")
	}
	body := func(indent int) string { return line(indent, "throw ", atom("new PendingException()"), ";") }
	g.define(file, d, pattern, declared(types, variableNames(params)), body, summary)
	if lambda {
		g.require(file, "io.cucumber.java8.PendingException", summary)
	} else {
		g.require(file, "io.cucumber.java.PendingException", summary)
	}
}

// define adds a step definition to a class, as an annotated method or as a lambda in its constructor.
func (g *generator) define(file string, d model.Definition, pattern string, params []string, body func(indent int) string, summary string) {
	style, keyword := g.style, g.keyword(d.Kinds[0])
	s := g.open(file)
	if !style.lambda {
		taken := codegen.Scope{}
		for _, m := range s.members() {
			taken[m.name] = true
		}
		name := taken.Take(d.Name, methodName)
		g.addMember(file, line(2, "", invoke("@"+keyword, text(pattern)), "")+method("public void "+name, params, false, body(4)), summary)
		g.require(file, "io.cucumber.java."+style.language+"."+keyword, summary)
	} else {
		code := fmt.Sprintf("    %s(\n%s        (%s) -> {\n%s        });\n", keyword, line(8, "", text(pattern), ","), strings.Join(params, ", "), body(10))
		if at := slices.IndexFunc(s.members(), func(m member) bool { return m.result == "" }); at >= 0 {
			g.addAtEnd(s, s.members()[at].body, code, summary)
		} else {
			g.addMember(file, method("public "+s.class(), nil, false, code), summary)
		}
	}
	if !d.Pending() {
		g.requireUsed(file, body(0), summary)
	}
}

// keyword names a kind of step in the project's language, as the project does if it has such a step.
func (g *generator) keyword(kind model.Keyword) string {
	names := g.style.keywords(cmp.Or(kind, model.Given))
	if g.own != nil {
		own, _ := g.own.glue()
		if at := slices.IndexFunc(own, func(d definition) bool { return slices.Contains(names, d.keyword) }); at >= 0 {
			return own[at].keyword
		} else if len(names) == 0 {
			return own[0].keyword
		}
	}
	return names[0]
}

func (g *generator) compiledBody(d model.Definition, slots []string, indent int) string {
	write := func(bindings []model.Binding, indent int) (code string) {
		for _, binding := range bindings {
			code += g.statement(binding, slots, indent)
		}
		return code
	}
	if d.Twin == nil {
		return write(d.Bindings, indent)
	}
	pad := strings.Repeat(" ", indent)
	return pad + "if (world.hasActed()) {\n" + write(d.Twin.Bindings, indent+2) + pad + "} else {\n" + write(d.Bindings, indent+2) + pad + "}\n"
}

// statement writes a binding as a call on the world.
func (g *generator) statement(b model.Binding, slots []string, indent int) (code string) {
	args := g.arguments(b, slots)
	byName := func(method string) call {
		if b.FromInputs {
			args = []expr{g.inputs(b.Callable)}
		}
		return invoke(method, append([]expr{text(driverMethod(b.Callable))}, args...)...)
	}
	var e expr
	switch b.Op {
	case model.OpRemember:
		e = invoke("world.remember", text(b.Name), args[0])
	case model.OpCall, model.OpCreate, model.OpEnsure:
		if b.FromInputs {
			code = line(indent, "", hanging{"Object[] inputs =", g.inputs(b.Callable)}, ";")
			for i := range b.Callable.Params {
				args = append(args, atom(fmt.Sprintf("inputs[%d]", i)))
			}
			if len(args) == 0 {
				code = line(indent, "", g.inputs(b.Callable), ";")
			}
		}
		e = invoke("world."+string(b.Op), deferred(invoke(g.driver(b.Callable)+"."+driverMethod(b.Callable), args...)))
	case model.OpSend, model.OpSet:
		e = byName("world." + string(b.Op))
	case model.OpExpectQuery:
		e = expectation(chain{atom("world"), byName("ask")}, b, slots)
	case model.OpExpectError:
		e = expectation(chain{atom("world"), invoke("failure", errorType(b)...)}, b, slots)
	default:
		e = expectation(chain{atom("world"), invoke("result")}, b, slots)
	}
	return code + line(indent, "", e, ";")
}

// errorType is the argument that names the class of an expected error, if it has one.
func errorType(b model.Binding) []expr {
	if b.ErrorType == "" {
		return nil
	}
	return []expr{text(b.ErrorType)}
}

func operand(o model.Operand, slots []string) expr {
	if o.Literal == "" {
		return atom(slots[o.Slot])
	}
	return literal(o.Literal, o.Type)
}

func (g *generator) arguments(b model.Binding, slots []string) (args []expr) {
	for _, arg := range b.Args {
		args = append(args, operand(arg, slots))
	}
	if b.Callable == nil || b.FromInputs {
		return args
	}
	return codegen.Reorder(args, g.order(b.Callable))
}

func (g *generator) inputs(c *model.Callable) call {
	var names []expr
	for _, param := range codegen.Reorder(c.Params, g.order(c)) {
		names = append(names, text(param.Name))
	}
	return invoke("world.inputs", names...)
}

// expectation ends a chain that gives an Expect with the binding's check.
func expectation(outcome chain, b model.Binding, slots []string) expr {
	if b.Want == nil {
		return append(outcome, invoke("happened"))
	}
	if b.Negated {
		outcome = append(outcome, invoke("not"))
	}
	return append(outcome, invoke(codegen.Camel(codegen.CheckName(b.Compare)), operand(*b.Want, slots)))
}
