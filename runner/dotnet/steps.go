package dotnet

import (
	"cmp"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

const (
	// worldParameter has Reqnroll give every class of a scenario the same world.
	worldParameter = "(StepWorld world)"
	stepsSummary   = "/// <summary>The steps of "
)

// addSteps writes the definitions that the project lacks.
func (g *generator) addSteps() {
	all, types := g.toolchain.definitions()
	glue, own := model.Glue{ParameterTypes: types}, model.Glue{ParameterTypes: types}
	for _, d := range all {
		owner := g.toolchain.projectOf(d.File)
		if owner == g.tests || slices.Contains(g.tests.references, owner.path) {
			glue.Definitions = append(glue.Definitions, d.StepDefinition)
		}
		if owner == g.tests {
			own.Definitions = append(own.Definitions, d.StepDefinition)
		}
	}
	file, join := codegen.OwnSteps(g.plan, own, func(file string) bool { return strings.Contains(g.open(file).Text, stepsSummary) })
	g.own = slices.DeleteFunc(slices.Clone(all), func(d definition) bool { return d.File != file || d.Compiled })
	for existing, b := range codegen.TakingInputs(g.plan.Definitions, glue) {
		g.updateInputs(all[slices.IndexFunc(all, func(d definition) bool { return d.StepDefinition == existing })], b.Callable)
	}
	compiled, pending := codegen.SplitPending(codegen.Missing(g.plan.Definitions, glue))
	if len(compiled) > 0 {
		g.addCompiled(compiled)
	}
	if len(pending) > 0 {
		g.addPending(pending, join)
	}
}

// stepsClass returns the class of the requirement's own steps, beside the project's.
func (g *generator) stepsClass(summary string) class {
	name, dir, namespace := groupName(g.plan.Requirement.ID)+"Steps", path.Join(g.tests.dir(), "StepDefinitions"), g.tests.namespace()+".StepDefinitions"
	if len(g.own) > 0 {
		dir, namespace = path.Dir(g.own[0].File), cmp.Or(g.own[0].class.namespace(), namespace)
	}
	if taken := g.tests.file(name); taken != "" {
		if text, _ := g.Read(taken); !strings.Contains(text, stepsSummary) && !strings.Contains(text, worldParameter) {
			name = "Generated" + name
		}
	}
	file := cmp.Or(g.tests.file(name), path.Join(dir, name+".cs"))
	declaration := stepsSummary + html.EscapeString(codegen.Whose(g.plan.Requirement.ID)) + ".</summary>\n[Binding]\npublic sealed class " + name
	if _, exists := g.Read(file); !exists {
		g.ensureClass(file, namespace, name, declaration, summary)
		g.require(file, summary, g.tests.cucumberNamespace())
	}
	return g.ensureClass(file, namespace, name, declaration, summary)
}

func (g *generator) addCompiled(definitions []model.Definition) {
	const summary = "compiled steps"
	c := g.stepsClass(summary)
	if !strings.Contains(c.Code, worldParameter) {
		end := c.keyword + strings.Index(c.Code[c.keyword:], c.name) + len(c.name)
		g.Replace(c.path, codegen.Span{From: end, To: end}, worldParameter, summary)
		c = g.stepsClass(summary)
	}
	var methods []string
	namespace, taken, usings := c.namespace(), c.scope(), []string{g.support}
	for _, d := range definitions {
		slots := variableNames(d.Slots)
		var params []param
		for _, slot := range slots {
			params = append(params, param{name: slot, kind: "Literal"})
		}
		var body []string
		for _, b := range d.Bindings {
			body = append(body, g.statement(b, slots, namespace))
			if b.Op == model.OpCall || b.Op == model.OpCreate || b.Op == model.OpEnsure {
				usings = append(usings, g.locate(b.Callable).namespace)
			}
		}
		methods = append(methods, stepMethod(taken, d, g.compiledPattern(d), params, body...))
	}
	code := strings.Join(methods, "\n\n")
	if strings.Contains(code, "Array.Empty<") {
		usings = append(usings, g.tests.system()...)
	}
	g.addMember(c, code, summary)
	g.require(c.path, summary, usings...)
}

// compiledPattern is a regular expression, with Literal.Any for each slot.
func (g *generator) compiledPattern(d model.Definition) string {
	if len(d.Slots) == 0 {
		return g.plainPattern(d)
	}
	braces := strings.NewReplacer("{", "{{", "}", "}}")
	escaped := codegen.Escape(d.Sentence, func(part string) string { return braces.Replace(regexp.QuoteMeta(part)) })
	return "$" + quotePattern("^"+escaped.Fill(func(int) string { return "{Literal.Any}" })+"$")
}

// plainPattern is a Cucumber Expression, unless the project writes none or
// Reqnroll would not take this for one.
func (g *generator) plainPattern(d model.Definition) string {
	expression := codegen.PendingExpression(d)
	regexpsOnly := len(g.own) > 0 && !slices.ContainsFunc(g.own, func(d definition) bool { return !d.Regexp })
	if regexpsOnly || g.tests.cucumber() == specFlow || isRegexp(expression) || d.NeedsRegexp() {
		return quotePattern(codegen.PendingRegexp(d))
	}
	return quotePattern(expression)
}

// addPending writes definitions for somebody to fill in, which may join the project's own.
func (g *generator) addPending(definitions []model.Definition, join bool) {
	const summary = "pending steps to write"
	var c class
	if join {
		c, _ = g.class(g.own[0].File, g.own[0].class.name)
	} else {
		c = g.stepsClass(summary)
	}
	var methods []string
	taken := c.scope()
	for _, d := range definitions {
		slots := slices.Clone(d.Slots)
		if d.DocString {
			slots = append(slots, model.Param{Name: "doc string", Type: model.Type{Scalar: model.String}})
		}
		var params []param
		for i, name := range codegen.ParamNames(slots, codegen.Camel, keywords+" table") {
			params = append(params, param{name: name, kind: typeName(slots[i].Type)})
		}
		if d.Table {
			params = append(params, param{name: "table", kind: "Table"})
		}
		methods = append(methods, stepMethod(taken, d, g.plainPattern(d), params, "throw new PendingStepException();"))
	}
	g.addMember(c, strings.Join(methods, "\n\n"), summary)
}

// scope is the names that a new member cannot have.
func (c class) scope() codegen.Scope {
	taken := codegen.Scope{c.name: true}
	for _, m := range c.members {
		taken[m.name] = true
	}
	return taken
}

// stepMethod writes a definition, with an attribute for each kind of step that it serves.
func stepMethod(taken codegen.Scope, d model.Definition, pattern string, params []param, body ...string) string {
	name := taken.Take(model.NameOf(string(d.Kinds[0]))+" "+d.Name, codegen.Pascal)
	var head strings.Builder
	for _, kind := range d.Kinds {
		head.WriteString(attribute(cmp.Or(string(kind), "StepDefinition") + "(" + pattern + ")"))
	}
	return block(head.String()+"public "+member{name: name, result: "void", invoked: true, params: params}.String(), body...)
}

// statement writes a binding as a call on the world.
func (g *generator) statement(b model.Binding, slots []string, namespace string) string {
	var args []string
	for _, o := range b.Args {
		if o.Literal == "" {
			args = append(args, slots[o.Slot])
		} else {
			args = append(args, "Literal.Of("+value(o)+")")
		}
	}
	var t target
	if b.Callable != nil {
		if t = g.locate(b.Callable); b.FromInputs {
			args = []string{g.inputs(b.Callable)}
		} else {
			args = codegen.Reorder(args, t.order(b.Callable))
		}
	}
	world := func(method string, first ...string) string {
		return "world." + method + "(" + strings.Join(append(first, args...), ", ") + ")"
	}
	switch b.Op {
	case model.OpRemember:
		return world("Remember", quote(string(b.Name))) + ";"
	case model.OpCall, model.OpCreate, model.OpEnsure:
		named := []string{"typeof(" + t.from(namespace) + ")"}
		if t.result != "" {
			named = append(named, "nameof("+t.from(namespace)+"."+t.name+")")
		}
		return world(codegen.Pascal(model.Name(b.Op)), named...) + ";"
	case model.OpSend, model.OpSet:
		return world("Send", quote(memberName(b.Callable))) + ";"
	case model.OpExpectQuery:
		return expectation(world("Ask", quote(memberName(b.Callable))), b, slots)
	case model.OpExpectError:
		return expectation(world("Failure", errorType(b)...), b, slots)
	default:
		return expectation("world.Result", b, slots)
	}
}

// errorType is the argument that names the class of an expected error, if it has one.
func errorType(b model.Binding) []string {
	if b.ErrorType == "" {
		return nil
	}
	return []string{quote(b.ErrorType)}
}

func (g *generator) inputs(c *model.Callable) string {
	var names []string
	for _, p := range codegen.Reorder(c.Params, g.locate(c).order(c)) {
		names = append(names, quote(string(p.Name)))
	}
	return "world.Inputs(" + strings.Join(names, ", ") + ")"
}

// updateInputs follows a call whose criteria have come to give it other inputs.
func (g *generator) updateInputs(existing definition, callable *model.Callable) {
	c, _ := g.class(existing.File, existing.class.name)
	method := slices.IndexFunc(c.members, func(m member) bool { return m.name == existing.method.name })
	if method < 0 {
		return
	}
	body := c.members[method].body
	if at := strings.Index(c.CodeOf(body), "world.Inputs("); at >= 0 {
		call := codegen.Span{From: body.From + at, To: c.After(body.From + at + len("world.Inputs"))}
		g.Replace(c.path, call, g.inputs(callable), "the inputs of a call")
	}
}

// expectation ends an expression that gives an Expect with the binding's check.
func expectation(outcome string, b model.Binding, slots []string) string {
	if b.Want == nil {
		return outcome + ".Happened();"
	}
	if b.Negated {
		outcome += ".Not()"
	}
	outcome += "." + codegen.Pascal(codegen.CheckName(b.Compare))
	if b.Want.Literal == "" {
		return outcome + "(" + slots[b.Want.Slot] + ");"
	}
	return outcome + "(" + value(*b.Want) + ");"
}
