package java

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// refreshUnitTests writes a test for each criterion, unless somebody has edited them.
func (g *generator) refreshUnitTests() {
	needs, _ := g.toolchain.unitNeeds(g.module)
	id, library := g.plan.Requirement.ID, needs.framework
	visibility, annotation := "public ", "org.junit.Test"
	switch library {
	case jupiter:
		visibility, annotation = "", "org.junit.jupiter.api.Test"
	case testNG:
		annotation = "org.testng.annotations.Test"
	case junit4:
	}
	scripts := map[int][]model.Binding{}
	for _, table := range g.plan.Tables {
		for _, row := range table.Rows {
			scripts[row.Criterion] = codegen.RowScript(table, row)
		}
	}
	for _, script := range g.plan.Scripts {
		scripts[script.Criterion] = script.Bindings
	}
	var tests []string
	for _, criterion := range slices.Sorted(maps.Keys(scripts)) {
		name := codegen.Camel(model.Name(fmt.Sprint(shortened(codegen.ActOf(scripts[criterion])), " criterion ", criterion)))
		tests = append(tests, "  @Test\n"+method(visibility+"void "+name, nil, true, g.script(scripts[criterion])))
	}
	code, file := strings.Join(tests, "\n"), g.tests.file(unitTestClass(id))
	if code != "" {
		imports := "import " + annotation + ";\n\n"
		if strings.Contains(parse(file, code).Code, "Arrays.asList(") {
			imports = "import java.util.Arrays;\n" + imports
		}
		code = g.tests.header() + imports + visibility + "class " + unitTestClass(id) + " {\n" + code + "}\n"
	}
	if code != "" && len(needs.dependencies) > 0 {
		g.Fail(g.toolchain.declare(g.Drafts, g.module, needs, "the build, with JUnit Jupiter"))
	}
	if existing := g.toolchain.UnitTestFiles(id); len(existing) > 0 && !slices.Contains(existing, file) {
		file = existing[0]
	}
	g.RefreshUnitTests(id, file, "//", code)
}

// script writes a test's statements. Unlike a step it knows its subject, and
// what is expected next, so it needs no world.
func (g *generator) script(bindings []model.Binding) (code string) {
	var subject string
	var last expr // what the last call returned, or the call that must fail
	variables := codegen.Scope{}
	declare := func(typ string, name model.Name, value expr) string {
		variable := variables.Take(name, func(name model.Name) string { return codegen.Avoid(name, codegen.Camel, keywords) })
		code += line(4, "", hanging{typ + " " + variable + " =", value}, ";")
		return variable
	}
	check := func(b model.Binding, how string, what ...expr) {
		code += line(4, "", expectation(chain{invoke("Expect."+how, what...)}, b, nil), ";")
	}
	for i, b := range bindings {
		var e expr
		if b.Callable != nil {
			receiver := g.driver(b.Callable)
			if b.Callable.Kind == model.Method || b.Callable.Kind == model.Query {
				receiver = cmp.Or(subject, receiver)
			}
			e = invoke(receiver+"."+driverMethod(b.Callable), g.arguments(b, nil)...)
		}
		checks := codegen.ChecksAfter(bindings, i)
		expects := func(op model.Op) bool { return slices.Contains(checks, op) }
		switch {
		case b.Op == model.OpExpectQuery:
			check(b, "that", e)
		case b.Op == model.OpExpectError:
			check(b, "failureOf", append(errorType(b), deferred(last))...)
		case b.Op == model.OpExpectResult:
			check(b, "that", last)
		case b.Op == model.OpExpectSuccess, b.Op == model.OpEnsure && subject != "":
		case expects(model.OpExpectError), expects(model.OpExpectResult) && len(checks) == 1:
			last = e
		case b.Callable.Kind == model.Constructor:
			subject = declare(g.driver(b.Callable), b.Callable.Subject, e)
			last = atom(subject)
		case expects(model.OpExpectResult):
			last = atom(declare("Object", "result", e))
		default:
			code += line(4, "", e, ";")
		}
	}
	return code
}
