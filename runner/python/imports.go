package python

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"bdd/runner/codegen"
)

// The sections of a module's imports, in isort's order.
const (
	futureSection = iota
	standardSection
	thirdPartySection
	firstPartySection
	relativeSection
)

// importLine is an import statement at the top of a module.
type importLine struct {
	statement
	from    string
	names   []string // nil for a plain import
	section int
}

// compare is isort's order.
func (a importLine) compare(b importLine) int {
	return cmp.Or(a.section-b.section, min(len(a.names), 1)-min(len(b.names), 1), strings.Compare(strings.ToLower(a.from), strings.ToLower(b.from)))
}

func (a importLine) String() string {
	line := "from " + a.from + " import "
	switch {
	case a.names == nil:
		return "import " + a.from
	case fits(line + strings.Join(a.names, ", ")):
		return line + strings.Join(a.names, ", ")
	}
	return strings.TrimSpace(expr{open: "(", close: ")", items: words(a.names...), spread: true}.lines("", line, ""))
}

func (g *generator) section(name string) int {
	top, _, _ := strings.Cut(name, ".")
	isOwn := func(file string) bool {
		file = strings.TrimPrefix(file, "src/")
		return file == top+".py" || within(file, top)
	}
	switch {
	case top == "":
		return relativeSection
	case top == "__future__":
		return futureSection
	case among(standardModules, top):
		return standardSection
	case slices.ContainsFunc(g.sources, isOwn):
		return firstPartySection
	}
	return thirdPartySection
}

// imports lists those that open a module, after its docstring.
func (g *generator) imports(m *module) (all []importLine) {
	for i, s := range m.statements {
		fields := strings.Fields(strings.NewReplacer("(", " ", ")", " ").Replace(m.CodeOf(s.Span)))
		line := importLine{statement: s}
		switch {
		case i == 0 && m.Code[s.To-1] == '"' && len(fields) == 1:
			continue
		case len(fields) > 3 && fields[0] == "from":
			for name := range strings.SplitSeq(strings.Trim(strings.Join(fields[3:], " "), ","), ",") {
				line.names = append(line.names, strings.TrimSpace(name))
			}
		case len(fields) < 2 || fields[0] != "import":
			return all
		}
		line.from, line.section = fields[1], g.section(fields[1])
		all = append(all, line)
	}
	return all
}

// require sees to it that a module imports a name from another, or with no
// name, imports the other itself.
func (g *generator) require(file, from, name, summary string) {
	m := g.module(file)
	existing, added := g.imports(m), importLine{from: from, section: g.section(from)}
	if name != "" {
		added.names = []string{name}
	}
	for _, line := range existing {
		switch {
		case line.from != from || (line.names == nil) != (name == ""):
		case name == "" && m.CodeOf(line.Span) != "import "+from:
		case name == "", slices.Contains(line.names, name), slices.Contains(line.names, "*"):
			return
		case !strings.Contains(name+m.CodeOf(line.Span), " as ") && m.CodeOf(line.Span) == m.TextOf(line.Span):
			line.names = append(line.names, name)
			slices.SortFunc(line.names, func(a, b string) int {
				return cmp.Or(isLower(a)-isLower(b), strings.Compare(strings.ToLower(a), strings.ToLower(b)))
			})
			g.Replace(m.path, line.Span, g.Indented(file, line.String()), summary)
			return
		}
	}
	at := slices.IndexFunc(existing, func(line importLine) bool { return line.compare(added) > 0 })
	if at < 0 {
		at = len(existing)
	}
	gap := func(beside importLine) string {
		return strings.Repeat("\n", 1+min(1, max(beside.section-added.section, added.section-beside.section)))
	}
	switch {
	case at < len(existing) && (at == 0 || existing[at].section == added.section && existing[at-1].section != added.section):
		g.insert(m, existing[at].From, added.String()+gap(existing[at]), summary)
	case at > 0:
		g.insert(m, m.lineEnd(existing[at-1].To), gap(existing[at-1])+added.String(), summary)
	case len(m.statements) > 0 && strings.Trim(m.CodeOf(m.statements[0].Span), `r"_`) == "":
		g.insert(m, m.lineEnd(m.statements[0].To), "\n\n"+added.String(), summary)
	case len(m.statements) == 0:
		g.insert(m, len(m.Text), added.String()+"\n", summary)
	default:
		g.insert(m, m.statements[0].From, added.String()+"\n\n\n", summary)
	}
}

func isLower(name string) int {
	if first, _ := utf8.DecodeRuneInString(name); unicode.IsUpper(first) {
		return 0
	}
	return 1
}

// importedNames holds the names that a module imports.
func (g *generator) importedNames(file string) codegen.Scope {
	scope := codegen.Scope{}
	for _, line := range g.imports(g.module(file)) {
		if line.names == nil {
			scope[line.from] = true
		}
		for _, name := range line.names {
			scope[name[strings.LastIndexByte(name, ' ')+1:]] = true
		}
	}
	return scope
}

// scope holds the names that a module has at its top.
func (g *generator) scope(file string) codegen.Scope {
	m, scope := g.module(file), g.importedNames(file)
	for _, d := range m.definitions(m.statements) {
		scope[d.name] = true
	}
	return scope
}
