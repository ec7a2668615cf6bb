package golang

import (
	"fmt"
	"path"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// refreshUnitTests writes the requirement's unit tests, unless somebody has edited them.
func (g *generator) refreshUnitTests() {
	id := g.plan.Requirement.ID
	prefix := "Test" + strings.ToUpper(codegen.Pascal(codegen.Group(id)))
	var code strings.Builder
	for _, table := range g.plan.Tables {
		g.writeTable(&code, prefix+"_"+exported(table.Function.Name), table)
	}
	for _, script := range g.plan.Scripts {
		fmt.Fprintf(&code, "// %s\nfunc %s_Criterion%d(t *testing.T) {\n", codegen.OneLine(script.Text), prefix, script.Criterion)
		if !script.IsBlank() {
			fmt.Fprintf(&code, "defer failOnPanic(t)\nw := new(%s)\n", worldType)
		}
		for _, binding := range script.Bindings {
			fmt.Fprintf(&code, "mustHold(t, %s)\n", g.statement(binding, nil))
		}
		code.WriteString("}\n\n")
	}
	text := code.String()
	if text != "" {
		text = gofmt("package " + g.pkg + "\n\nimport \"testing\"\n\n" + text)
	}
	name := path.Join(g.dir, unitTestFile(id))
	g.RefreshUnitTests(id, name, "//", text)
}

func (g *generator) writeTable(code *strings.Builder, test string, table model.Table) {
	order := g.orders[table.Function]
	columns := codegen.Reorder(table.Columns, order)
	names := paramNames(columns, "name want wantErr")
	fmt.Fprintf(code, "func %s(t *testing.T) {\ntests := []struct {\nname string\n", test)
	call := []string{adapterName(table.Function)}
	for i, column := range columns {
		fmt.Fprintln(code, names[i], goType(column.Type))
		call = append(call, "tt."+names[i])
	}
	var rows strings.Builder
	returns, fails := table.Want.Scalar != model.Void, false
	for _, row := range table.Rows {
		fmt.Fprintf(&rows, `{name: "criterion %d"`, row.Criterion)
		for i, arg := range codegen.Reorder(row.Args, order) {
			fmt.Fprintf(&rows, ", %s: %s", names[i], goValue(arg, columns[i].Type))
		}
		if row.Want != "" {
			fmt.Fprintf(&rows, ", want: %s},\n", goValue(row.Want, table.Want))
		} else {
			fails = true
			fmt.Fprintf(&rows, ", wantErr: %s},\n", goValue(row.Error, model.Type{Scalar: model.String}))
		}
	}
	const result, failure = "mustHold(t, w.result().equals(tt.want))", "mustHold(t, w.failure().equals(tt.wantErr))"
	check := failure
	if returns {
		check = result
		fmt.Fprintln(code, "want", goType(table.Want))
	}
	if fails {
		code.WriteString("wantErr string\n")
	}
	if returns && fails {
		check = "if tt.wantErr != \"\" {\n" + failure + "\nreturn\n}\n" + result
	}
	fmt.Fprintf(code, `}{
%s}
for _, tt := range tests {
t.Run(tt.name, func(t *testing.T) {
defer failOnPanic(t)
w := new(%s)
mustHold(t, w.call(%s))
%s
})
}
}

`, &rows, worldType, strings.Join(call, ", "), check)
}
