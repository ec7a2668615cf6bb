package node

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// imported is a name that generated code takes from a package, or from a file of the project's.
type imported struct {
	name, from string
	as         string // its name where it is used, if that is another
	whole      bool   // it is the module's default export
}

func (i imported) local() string {
	if i.as != "" {
		return i.as
	}
	return i.name
}

// use notes that the code being written needs a name, and returns the name.
func (g *generator) use(name, from string) string {
	g.imports = append(g.imports, imported{name: name, from: from})
	return name
}

func (g *generator) specifier(file, from string) string {
	if !isSource(from) {
		return from
	}
	extension := g.importExtension
	if extension != "" && !isTyped(extension) {
		extension = strings.NewReplacer("tsx", "js", "ts", "js").Replace(path.Ext(from))
	}
	relative, _ := filepath.Rel(path.Dir(file), strings.TrimSuffix(from, path.Ext(from))+extension) // both are inside the package
	if relative = filepath.ToSlash(relative); strings.HasPrefix(relative, "../") {
		return relative
	}
	return "./" + relative
}

// importStatement matches an import or a require in scanned code. Its groups
// are what it binds and its specifier, in either form.
const importStatement = `(?m)^(?:import\s+([^";]*?)\s*from\s*("_*")|(?:const|let|var)\s+([^=;]*?)\s*=\s*require\(("_*")\));?`

// addImports gives a file's text the imports that it lacks.
func (g *generator) addImports(file, text string) string {
	wanted := g.imports
	g.imports = nil
	order := func(i imported) string { return strings.Replace(g.specifier(file, i.from), ".", "~", 1) } // packages first
	slices.SortStableFunc(wanted, func(a, b imported) int {
		return strings.Compare(order(a), order(b))
	})
	statements := regexp.MustCompile(importStatement)
	for _, i := range wanted {
		text = g.addImport(scan(text), statements, i, g.specifier(file, i.from))
	}
	return text
}

func (g *generator) addImport(s source, statements *regexp.Regexp, i imported, specifier string) string {
	entry := i.name
	if i.as != "" && g.modules {
		entry += " as " + i.as
	} else if i.as != "" {
		entry += ": " + i.as
	}
	entries, from, to := []string{entry}, 0, 0
	merged := false
	for _, at := range statements.FindAllStringSubmatchIndex(s.Code, -1) {
		groups := at[2:6]
		if groups[0] < 0 {
			groups = at[6:10]
		}
		bound := s.Code[groups[0]:groups[1]]
		if slices.Contains(strings.FieldsFunc(strings.ReplaceAll(bound, i.local()+" as ", ""), func(r rune) bool { return strings.ContainsRune("{}, \t\n", r) }), strings.TrimPrefix(i.local(), "type ")) {
			return s.Text
		}
		switch end := min(at[1]+1, len(s.Text)); {
		case merged:
		case s.Text[groups[2]+1:groups[3]-1] == specifier && strings.HasPrefix(bound, "{") && !i.whole && s.Text[groups[0]:groups[1]] == bound && s.Text[end-1] == '\n':
			entries, from, to, merged = nil, at[0], end, true
			for _, item := range s.Items(groups[0], false) {
				entries = append(entries, s.TextOf(item))
			}
			entries = append(entries, entry)
		default:
			line, _, _ := strings.Cut(s.Text[at[1]:], "\n")
			from = min(at[1]+len(line)+1, len(s.Text))
			to = from
		}
	}
	code := g.importCode(entries, i, specifier)
	if to == 0 && s.Text != "" {
		code += "\n"
	}
	return s.Text[:from] + code + s.Text[to:]
}

func (g *generator) importCode(entries []string, i imported, specifier string) string {
	keyword, origin := "import ", " from "+g.text(specifier).open
	if !g.modules {
		keyword, origin = "const ", " = require("+g.text(specifier).open+")"
	}
	if i.whole {
		return g.statement(0, plain(keyword+i.local()+origin))
	}
	statement := listed(keyword+"{ ", entries, " }"+origin)
	if g.modules && len(entries) == 1 && i.as == "" {
		statement = plain(statement.flat())
	}
	return g.statement(0, statement)
}
