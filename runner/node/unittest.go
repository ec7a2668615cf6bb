package node

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// UnitTestFiles implements toolchain.Toolchain.
func (t *Toolchain) UnitTestFiles(id string) []string {
	return t.sources(func(file string) bool {
		name, _, _ := strings.Cut(path.Base(file), ".")
		return isTestName(file) && strings.ReplaceAll(name, "_", "-") == kebab(codegen.Group(id))
	})
}

// refreshUnitTests writes the requirement's unit tests, unless somebody has edited them.
func (g *generator) refreshUnitTests() {
	id := g.plan.Requirement.ID
	file := g.toolchain.unitTestPath(kebab(codegen.Group(id)), g.extension)
	for _, existing := range g.toolchain.UnitTestFiles(id) {
		if g.toolchain.mentions(existing, worldClass) {
			file = existing
		}
	}
	var tests []string
	for _, table := range g.plan.Tables {
		fails := func(row model.TableRow) bool { return row.Want == "" }
		tests = append(tests, g.table(table, slices.DeleteFunc(slices.Clone(table.Rows), fails))...)
		tests = append(tests, g.table(table, slices.DeleteFunc(slices.Clone(table.Rows), func(row model.TableRow) bool { return !fails(row) }))...)
	}
	for _, script := range g.plan.Scripts {
		title := g.text(fmt.Sprintf("%s criterion %d", id, script.Criterion))
		comment := g.line(0, "// "+codegen.OneLine(script.Text))
		tests = append(tests, comment+g.test(0, title.open, g.statements(1, script.Bindings, nil)))
	}
	text := strings.Join(tests, "\n")
	if text != "" {
		g.modules = g.modules || g.toolchain.command(nodeTest).tool == vitest // it cannot be required
		text = g.addImports(file, text)
	}
	g.RefreshUnitTests(id, file, "//", text)
}

// runnerName imports describe or it, unless the unit runner makes it a global.
func (g *generator) runnerName(name string) string {
	switch runner := g.toolchain.command(nodeTest).tool; {
	case runner == nodeTest, runner == vitest:
		g.use(name, string(runner))
	case runner == jest && g.toolchain.manifest.needs("@jest/globals"):
		g.use(name, "@jest/globals")
	}
	return name
}

func (g *generator) test(depth int, title, body string) string {
	if body != "" {
		body = g.statement(depth+1, called("const world = new "+g.use(worldClass, g.support(worldFile)))) + body
	}
	return g.line(depth, g.runnerName("it")+"("+title+", async () => {") + body + g.statement(depth, plain("})"))
}

// table writes the test, if there are any rows, of calls that all return or all throw.
func (g *generator) table(table model.Table, rows []model.TableRow) []string {
	if len(rows) == 0 {
		return nil
	}
	outcome, op, verb := "want", model.OpExpectResult, "returns"
	if rows[0].Want == "" {
		outcome, op, verb = "error", model.OpExpectError, "throws"
	}
	keys := append(codegen.ParamNames(table.Columns, codegen.Camel, "criterion "+outcome), outcome)
	cases := expression{form: array, open: "[", close: "]"}
	for _, row := range rows {
		cells := []expression{{form: number, key: "criterion: ", open: strconv.Itoa(row.Criterion)}}
		for i, literal := range append(slices.Clone(row.Args), row.Want+row.Error) {
			cell := g.value(literal)
			cell.key = keys[i] + ": "
			cells = append(cells, cell)
		}
		cases.items = append(cases.items, expression{form: object, open: "{ ", close: " }", items: cells})
	}
	var slots []string
	var operands []model.Operand
	for i, key := range keys {
		slots, operands = append(slots, "row."+key), append(operands, model.Operand{Slot: i})
	}
	last := len(operands) - 1
	body := g.statements(3, []model.Binding{
		{Op: model.OpCall, Callable: table.Function, Args: operands[:last]},
		{Op: op, Compare: model.Equals, Want: &operands[last]},
	}, slots)
	title := g.text(strings.TrimSpace(g.plan.Requirement.ID + " " + g.targets[table.Function].name + " " + verb))
	return []string{g.line(0, g.runnerName("describe")+"("+title.open+", () => {") + g.layOut(1, "const cases = ", cases, g.semicolon) +
		g.line(1, "for (const row of cases) {") + g.test(2, "`as criterion ${row.criterion} says`", body) + g.line(1, "}") + g.statement(0, plain("})"))}
}
