package python

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// param is one that a caller can give by position.
type param struct {
	name     string
	typ      codegen.Span // empty if it has no annotation
	optional bool
}

type params struct {
	list     []param
	variadic bool
}

func (m *module) params(d definition) (p params) {
	for i, item := range m.Items(d.open, false) {
		declared, _, optional := strings.Cut(m.CodeOf(item), "=")
		name, _, annotated := strings.Cut(declared, ":")
		one := param{name: strings.TrimSpace(name), optional: optional}
		if annotated {
			one.typ = m.Trim(codegen.Span{From: item.From + len(name) + 1, To: item.From + len(declared)})
		}
		switch {
		case name == "/", i == 0 && d.head.indent > 0 && !m.decorated(d, "staticmethod"):
		case strings.HasPrefix(name, "*"):
			p.variadic = len(name) > 1 && name[1] != '*'
			return p
		default:
			p.list = append(p.list, one)
		}
	}
	return p
}

func (p params) accept(n int) bool {
	return n == len(p.list) || n > len(p.list) && p.variadic || n < len(p.list) && p.list[n].optional
}

// spell reports whether the first parameters have these names, in any order.
func (p params) spell(wanted []model.Param) bool {
	return len(wanted) <= len(p.list) && !slices.ContainsFunc(wanted, func(w model.Param) bool {
		return !slices.ContainsFunc(p.list[:len(wanted)], func(have param) bool { return codegen.SameName(have.name, w.Name) })
	})
}

// reconcile widens a function's annotations where the criteria need more, and
// returns the order of its parameters.
func (g *generator) reconcile(m *module, d definition, c *model.Callable) []int {
	const summary = "a signature that fits the criteria"
	have, closing := m.params(d), m.Closing(d.open)
	wanted := typed(codegen.ParamNames(c.Params, snake, ""), c.Params)
	returns := strings.TrimSpace(m.Text[min(closing+1, d.head.To):d.head.To])
	var items []expr
	for _, item := range m.Items(d.open, false) {
		items = append(items, expr{open: m.TextOf(item)})
	}
	was := invoke("", items...).String() + returns
	order := codegen.Order(c.Params, nil)
	switch body := m.action(d); {
	case have.accept(len(c.Params)):
		var names []string
		for _, p := range have.list[:min(len(have.list), len(c.Params))] {
			names = append(names, p.name)
		}
		order = codegen.Order(c.Params, names)
		for i, p := range have.list[:len(names)] {
			at := slices.IndexFunc(items, func(e expr) bool { return strings.HasPrefix(e.open, p.name+":") })
			if typ := annotation(c.Params[order[i]].Type); at >= 0 && isWider(typ, m.TextOf(p.typ)) {
				items[at].open = p.name + strings.Replace(items[at].open[len(p.name):], m.TextOf(p.typ), typ, 1)
			}
		}
	case len(body) == 1 && strings.Contains(m.Text[d.head.To:m.end(d)], toolchain.StubMarker):
		self := min(d.head.indent, len(items), 1)
		items = append(items[:self], wanted...)
	default:
		g.ByHand(model.Position{File: m.path, Line: d.head.line}, "let %s be called as %s", d.name, invoke(d.name, wanted...))
	}
	if old, result := strings.Trim(returns, "->: "), annotation(c.Result); c.Result.Scalar != model.Void && (old == "None" || isWider(result, old)) {
		returns = "-> " + result + ":"
	}
	if was != invoke("", items...).String()+returns && len(d.body) > 0 {
		if returns != ":" {
			returns = " " + returns
		}
		from := d.head.From - d.head.indent
		head := invoke(m.Text[d.head.From:d.open], items...).lines(m.Text[from:d.head.From], "", returns)
		g.Replace(m.path, codegen.Span{From: from, To: d.head.To}, strings.TrimSuffix(head, "\n"), summary)
	}
	return order
}

func isWider(wanted, have string) bool {
	return wanted != have && wanted == strings.Replace(have, "int", "float", 1)
}
