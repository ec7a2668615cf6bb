package node

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// pending writes a definition for somebody to fill in, as the project writes its own.
func (g *generator) pending(d model.Definition, file string) string {
	asRegexp := g.sample != nil && g.sample.Regexp || d.NeedsRegexp()
	pattern := plain("/" + strings.ReplaceAll(codegen.PendingRegexp(d), "/", `\/`) + "/")
	if !asRegexp {
		pattern = g.text(codegen.BasicExpression(d))
	}
	params := slices.Clone(d.Slots)
	var types []string
	for _, slot := range d.Slots {
		if slot.Type.Scalar == model.String || asRegexp && slot.Type.Scalar == model.Float {
			types = append(types, "string")
		} else {
			types = append(types, "number")
		}
	}
	if d.Table {
		params, types = append(params, model.Param{Name: "table"}), append(types, "DataTable")
	} else if d.DocString {
		params, types = append(params, model.Param{Name: "text"}), append(types, "string")
	}
	if d.Table && g.typed {
		g.use("DataTable", cucumberPackage)
	}
	declared := codegen.ParamNames(params, codegen.Camel, reservedWords)
	for i, name := range declared {
		declared[i] = g.annotated(name, types[i])
	}
	handler := listed("function (", declared, ") {")
	if g.sample != nil {
		head, _, _ := strings.Cut(g.sample.source.CodeOf(g.sample.handler), "{")
		if strings.Contains(head, "=>") {
			handler = listed("(", declared, ") => {")
		} else if _, rest, typesWorld := strings.Cut(head, "this:"); typesWorld && g.sample.File == file {
			handler.items = slices.Insert(handler.items, 0, plain("this: "+scan(strings.TrimSpace(rest)).word(0)))
		}
	}
	return g.definitionCode(g.use(keyword(d), cucumberPackage), pattern, handler, func(depth int) string {
		return g.layOut(depth, "return ", g.text("pending"), g.semicolon)
	})
}
