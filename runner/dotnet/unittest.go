package dotnet

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
)

// UnitTestFiles implements toolchain.Toolchain.
func (t *Toolchain) UnitTestFiles(id string) (files []string) {
	for _, p := range t.projects() {
		if file := cmp.Or(p.file(groupName(id)+"Tests"), p.file(groupName(id)+"Test")); file != "" && p.isTests() {
			files = append(files, file)
		}
	}
	return files
}

// refreshUnitTests writes the requirement's tests, unless somebody has edited them.
func (g *generator) refreshUnitTests() {
	id, namespace := g.plan.Requirement.ID, g.tests.namespace()
	library, _ := g.tests.library()
	tests, names := map[int]string{}, codegen.Scope{}
	plain := func(criterion int, bindings []model.Binding) {
		name := names.Take(model.Name(fmt.Sprint(codegen.ActOf(bindings), " criterion ", criterion)), codegen.Pascal)
		tests[criterion] = attribute(library.test) + block("public void "+name+"()", g.script(bindings)...)
	}
	for _, table := range g.plan.Tables {
		rows := slices.DeleteFunc(slices.Clone(table.Rows), func(row model.TableRow) bool { return row.Want == "" })
		tabled := len(rows) > 1 && g.suitsAttributes(table)
		if tabled {
			tests[rows[0].Criterion] = g.table(table, rows, library, names)
		}
		for _, row := range table.Rows {
			if !tabled || row.Want == "" {
				plain(row.Criterion, codegen.RowScript(table, row))
			}
		}
	}
	for _, script := range g.plan.Scripts {
		plain(script.Criterion, script.Bindings)
	}

	var methods []string
	for _, criterion := range slices.Sorted(maps.Keys(tests)) {
		methods = append(methods, tests[criterion])
	}
	class, code := groupName(id)+"Tests", strings.Join(methods, "\n\n")
	if code != "" {
		head := "/// <summary>The unit tests of " + html.EscapeString(codegen.Whose(id)) + ".</summary>\n" + attribute(library.class) + "public class " + class
		code = g.usings(code, library) + "\nnamespace " + namespace + ";\n\n" + block(head, code) + "\n"
	}
	file := path.Join(g.tests.dir(), class+".cs")
	if g.tests.holdsProduction() {
		file = path.Join("Tests", file)
	}
	file = append(g.toolchain.UnitTestFiles(id), file)[0]
	g.RefreshUnitTests(id, file, "//", code)
}

func attribute(name string) string {
	if name == "" {
		return ""
	}
	return "[" + name + "]\n"
}

func (g *generator) usings(code string, library library) string {
	namespaces := []string{g.support, library.namespace}
	if strings.Contains(code, "Array.Empty<") || strings.Contains(code, ").As<") {
		namespaces = append(namespaces, g.tests.system()...)
	}
	for _, c := range g.plan.Callables {
		namespaces = append(namespaces, g.locate(c).namespace)
	}
	slices.SortFunc(namespaces, compareUsings)
	var lines strings.Builder
	for _, namespace := range slices.Compact(namespaces) {
		if !sees(g.tests.namespace(), namespace) {
			lines.WriteString("using " + namespace + ";\n")
		}
	}
	return lines.String()
}

// suitsAttributes reports whether a table's values can be an attribute's
// arguments, and go from there to the function with no conversion that C# lacks.
func (g *generator) suitsAttributes(table model.Table) bool {
	t := g.locate(table.Function)
	for i, column := range codegen.Reorder(table.Columns, t.order(table.Function)) {
		if column.Type.Depth > 0 || !slices.Contains([]string{"string", "bool", "int", "long", "double"}, t.params[i].kind) {
			return false
		}
	}
	return table.Want.Depth == 0
}

// table writes one test, with an attribute for each row.
func (g *generator) table(table model.Table, rows []model.TableRow, library library, names codegen.Scope) string {
	columns := append(slices.Clone(table.Columns), model.Param{Name: "expected", Type: table.Want})
	variables := variableNames(columns)
	m := member{name: names.Take(table.Function.Name+" gives the expected result", codegen.Pascal), result: "void", invoked: true}
	for i, column := range columns {
		m.params = append(m.params, param{name: variables[i], kind: typeName(column.Type)})
	}
	var head strings.Builder
	head.WriteString(attribute(library.table))
	for _, row := range rows {
		var cells []string
		for i, literal := range append(slices.Clone(row.Args), row.Want) {
			if cells = append(cells, value(model.Operand{Literal: literal, Type: columns[i].Type})); columns[i].Type.Scalar == model.Long {
				cells[i] += "L"
			}
		}
		head.WriteString(attribute(library.row + "(" + strings.Join(cells, ", ") + ")"))
	}
	t, last := g.locate(table.Function), len(variables)-1
	call := g.call(table.Function, "", codegen.Reorder(variables[:last], t.order(table.Function)))
	return block(head.String()+"public "+m.String(), "Expect.That("+call+").IsEqualTo("+variables[last]+");")
}

// call writes an expression that uses production code.
func (g *generator) call(c *model.Callable, subject string, args []string) string {
	t := g.locate(c)
	class, list := t.from(g.tests.namespace()), "("+strings.Join(args, ", ")+")"
	switch {
	case t.result == "":
		return "new " + class + list
	case t.is("static"):
		subject = class
	case c.Kind == model.Function:
		subject = "new " + class + "()"
	}
	if !t.invoked {
		list = ""
	}
	return subject + "." + t.name + list
}

var awaitable = lazy.Regexp(`^(?:Value)?Task\b`)

// script writes a test's statements. Unlike a step it knows its subject, and
// what is expected next, so it needs no world.
func (g *generator) script(bindings []model.Binding) (lines []string) {
	var subject, last string // last is what the last call returned, or the call that must fail
	variables := codegen.Scope{}
	declare := func(name model.Name, value string) string {
		variable := variables.Take(name, func(name model.Name) string { return codegen.Avoid(name, codegen.Camel, keywords) })
		lines = append(lines, "var "+variable+" = "+value+";")
		return variable
	}
	for i, b := range bindings {
		var call string
		var t target
		if b.Callable != nil {
			t = g.locate(b.Callable)
			var args []string
			for i, o := range codegen.Reorder(b.Args, t.order(b.Callable)) {
				args = append(args, argument(o, t.params[i].kind))
			}
			call = g.call(b.Callable, subject, args)
		}
		checks := codegen.ChecksAfter(bindings, i)
		switch {
		case b.Op == model.OpExpectQuery:
			lines = append(lines, expectation("Expect.That("+call+")", b, nil))
		case b.Op == model.OpExpectError:
			lines = append(lines, expectation("Expect.FailureOf("+strings.Join(append(errorType(b), "() => "+last), ", ")+")", b, nil))
		case b.Op == model.OpExpectResult:
			lines = append(lines, expectation("Expect.That("+last+")", b, nil))
		case b.Op == model.OpExpectSuccess, b.Op == model.OpEnsure && subject != "":
		case slices.Contains(checks, model.OpExpectError), slices.Equal(checks, []model.Op{model.OpExpectResult}):
			last = call
		case b.Callable.Kind == model.Constructor:
			subject = declare(b.Callable.Subject, call)
		case slices.Contains(checks, model.OpExpectResult):
			last = declare("result", call)
		case awaitable().MatchString(t.result), !t.invoked:
			lines = append(lines, "Expect.That("+call+").Happened();")
		default:
			lines = append(lines, call+";")
		}
	}
	return lines
}
