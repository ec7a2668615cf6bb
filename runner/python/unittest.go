package python

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/codegen"
)

// refreshUnitTests writes the requirement's unit tests, unless somebody has edited them.
func (g *generator) refreshUnitTests() {
	id := g.plan.Requirement.ID
	file := path.Join(g.testDir(), unitTestFile(id))
	if existing := g.UnitTestFiles(id); len(existing) > 0 {
		file = existing[0]
	}
	// The text is built apart, since Refresh must see the file as it was.
	apart := *g
	apart.draftOn(project.Memory{})
	for _, table := range g.plan.Tables {
		apart.addTable(file, table)
	}
	for _, script := range g.plan.Scripts {
		apart.addScript(file, script)
	}
	if strings.Contains(apart.module(file).Code, "pytest.") {
		apart.require(file, "pytest", "", "")
	}
	text, _ := apart.Read(file)
	g.RefreshUnitTests(id, file, "#", text)
}

// addTable writes a test for the rows that return, and one for those that fail.
func (g *generator) addTable(file string, table model.Table) {
	to := g.targets[table.Function]
	callee, columns := g.use(file, to, ""), slices.Clone(table.Columns)
	for i, column := range columns {
		if column.Type.Depth > 0 { // to a type checker, a list[int] is no list[float]
			columns[i].Type = table.Function.Params[i].Type
		}
	}
	columns = codegen.Reorder(columns, to.order)
	names := paramNames(columns, codegen.Scope{callee: true})
	call := invoke(callee, words(names...)...)
	for _, fails := range []bool{false, true} {
		test, last := "test_"+codegen.Snake(table.Function.Name), model.Param{Name: "expected", Type: table.Want}
		body := check(codegen.Scope{}, call, table.Function.Result, model.Binding{Compare: model.Equals}, word("expected"))
		if fails {
			test, last = test+"_fails", model.Param{Name: "message", Type: model.Type{Scalar: model.String}}
			body = raises(call) + oneIndent + "assert str(error.value) == message\n"
		}
		rows := expr{open: "[", close: "]", spread: true}
		for _, row := range table.Rows {
			if (row.Want == "") != fails {
				continue
			}
			var values []expr
			for i, arg := range codegen.Reorder(row.Args, to.order) {
				values = append(values, literal(arg, columns[i].Type))
			}
			values = append(values, literal(row.Want+row.Error, last.Type), word(`id="criterion %d"`, row.Criterion))
			rows.items = append(rows.items, invoke("pytest.param", values...))
		}
		if len(rows.items) == 0 {
			continue
		}
		all, header := append(slices.Clone(names), string(last.Name)), expr{open: "[", close: "]"}
		for _, name := range all {
			header.items = append(header.items, expr{open: quote(name)})
		}
		decorator := expr{open: "@pytest.mark.parametrize(", close: ")", items: []expr{header, rows}, spread: true}
		head := invoke("def "+g.scope(file).Take(model.NameOf(test), snake), typed(all, append(slices.Clone(columns), last))...)
		g.add(file, decorator.lines("", "", "")+head.lines("", "", " -> None:")+body, "")
	}
}

func raises(call expr) string {
	before := ""
	if call.close == "" {
		before = "_ = "
	}
	return oneIndent + "with pytest.raises(Exception) as error:\n" + call.lines(oneIndent+oneIndent, before, "")
}

func (g *generator) addScript(file string, script model.Script) {
	var body, subject, result string
	var last *model.Callable
	variables := codegen.Scope{}
	for _, c := range g.plan.Callables {
		variables[g.targets[c].name] = true
	}
	for i, b := range script.Bindings {
		var call, want expr
		if to := g.targets[b.Callable]; b.Callable != nil && (b.Op != model.OpEnsure || subject == "") {
			switch {
			case b.Callable.Kind == model.Function, b.Callable.Kind == model.Constructor:
				call = invoke(g.use(file, to, ""), g.arguments(b, nil)...)
			case to.attribute:
				call = expr{open: subject + "." + to.member}
			default:
				call = invoke(subject+"."+to.member, g.arguments(b, nil)...)
			}
		}
		if b.Want != nil {
			want = operand(*b.Want, nil)
		}
		switch expects := codegen.ChecksAfter(script.Bindings, i); {
		case b.Op == model.OpExpectSuccess, !b.Op.Checks() && call.open == "":
		case b.Op == model.OpExpectQuery:
			body += check(variables, call, b.Callable.Result, b, want)
		case b.Op == model.OpExpectResult:
			body += check(variables, expr{open: result}, last.Result, b, want)
		case b.Op == model.OpExpectError:
			if b.ErrorType != "" {
				kinds := variables.Take("kinds", snake)
				body += oneIndent + kinds + " = [kind.__name__ for kind in error.type.__mro__]\n"
				body += check(variables, word("%s", kinds), model.Type{}, model.Binding{Compare: model.Contains}, word("%s", quote(b.ErrorType)))
			}
			if b.Want == nil || b.Negated || b.Compare != model.Equals {
				body += oneIndent + "assert not isinstance(error.value, NotImplementedError)\n"
			}
			if b.Want != nil {
				body += check(variables, word("str(error.value)"), model.Type{Scalar: model.String}, b, want)
			}
		case slices.Contains(expects, model.OpExpectError):
			body += raises(call)
		case b.Callable.Kind == model.Constructor:
			subject = variables.Take(b.Callable.Subject, func(name model.Name) string { return codegen.Avoid(name, snake, testNames) })
			result, last = subject, b.Callable
			body += call.assign(subject)
		case slices.Contains(expects, model.OpExpectResult):
			result, last = variables.Take("result", snake), b.Callable
			body += call.assign(result)
		case call.close == "":
			body += call.assign("_")
		default:
			body += call.lines(oneIndent, "", "")
		}
	}
	if script.IsBlank() {
		body = oneIndent + "pass\n"
	}
	g.add(file, fmt.Sprintf("def test_criterion_%d() -> None:\n%s# %s\n%s", script.Criterion, oneIndent, codegen.OneLine(script.Text), body), "")
}

// check writes an assertion, and names its two sides first if it would be too long.
func check(variables codegen.Scope, got expr, typ model.Type, b model.Binding, want expr) string {
	line := func(got, want string) string {
		form := map[model.Comparison][2]string{
			model.Equals:      {"%s == %s", "%s != %s"},
			model.Contains:    {"%[2]s in %[1]s", "%[2]s not in %[1]s"},
			model.HasLength:   {"len(%s) == %s", "len(%s) != %s"},
			model.StartsWith:  {"%s.startswith(%s)", "not %s.startswith(%s)"},
			model.EndsWith:    {"%s.endswith(%s)", "not %s.endswith(%s)"},
			model.GreaterThan: {"%s > %s", "%s <= %s"},
			model.LessThan:    {"%s < %s", "%s >= %s"},
			model.AtLeast:     {"%s >= %s", "%s < %s"},
			model.AtMost:      {"%s <= %s", "%s > %s"},
		}[b.Compare]
		switch {
		case b.Compare == model.Equals && typ == model.Type{Scalar: model.Bool}:
			form = [2]string{"%s is %s", "%s is not %s"}
		case b.Compare == model.Equals && typ.Scalar == model.Float:
			want = approximately(want, typ.Depth)
		case b.Compare == model.Contains && typ.Scalar == model.Float:
			want = approximately(want, typ.Depth-1)
		}
		if b.Negated {
			form[0] = form[1]
		}
		return oneIndent + "assert " + fmt.Sprintf(form[0], got, want)
	}
	text, gotText, wantText := "", got.String(), want.String()
	if !fits(line(gotText, wantText)) && len(wantText) > len("expected") {
		wantText = variables.Take("expected", snake)
		text = want.assign(wantText)
	}
	if !fits(line(gotText, wantText)) {
		gotText = variables.Take("actual", snake)
		text += got.assign(gotText)
	}
	return text + line(gotText, wantText) + "\n"
}

// approximately allows for rounding. pytest.approx takes no nested list.
func approximately(value string, depth int) string {
	if depth <= 1 {
		return "pytest.approx(" + value + ")"
	}
	item := string(rune('x' + depth%2))
	return "[" + approximately(item, depth-1) + " for " + item + " in " + value + "]"
}
