package splice

import (
	"slices"
	"strings"

	"bdd/runner/codegen"
)

// addImports gives a file the imports that its new code needs: those of the
// reply, and those of the standard library that the reply forgot.
func (t *target) addImports(r *reply) {
	known, imported := map[string]bool{}, ""
	at, before, after := t.firstCode(), "", "\n\n"
	if at == len(t.text) { // it declares nothing yet
		at, before, after = len(strings.TrimRight(t.text, "\n")), "\n\n", ""
	}
	for _, d := range t.outline {
		if d.Kind == Import {
			imported += t.text[d.lead:d.End] + "\n"
			at, before, after = lineEnd(t.text, d.End), "\n", ""
		}
	}
	for d := range All(slices.Concat(t.outline, r.outline)) {
		known[d.Name] = true
	}
	for name := range Identifiers(imported) {
		known[name] = true
	}
	var added strings.Builder
	for _, c := range t.changes {
		added.WriteString(t.scan(c.text).mask + "\n")
	}
	used := slices.Collect(Identifiers(added.String()))

	var lines []string
	for _, d := range r.outline {
		if d.Kind != Import {
			continue
		}
		line := strings.TrimSpace(r.text[d.lead:d.End])
		names := slices.Collect(Identifiers(r.mask[d.lead:d.End]))
		// Code can need these without naming them: a namespace, a star, or a trait.
		unnamed := t.name == csharp || strings.Contains(line, "*") && !strings.Contains(line, "super::")
		needed := func(name string) bool {
			return !known[name] && !isImportWord(name) && (slices.Contains(used, name) || t.name == rust && slices.Contains([]string{"FromStr", "Read", "Write"}, name))
		}
		if unnamed && !strings.Contains(imported, line) || slices.ContainsFunc(names, needed) {
			lines = append(lines, line)
			for _, name := range names {
				known[name] = true
			}
		}
	}
	for _, name := range used {
		line := t.library[name]
		covered := strings.Contains(imported+strings.Join(lines, "\n"), strings.Replace(line, name+";", "*;", 1))
		if line != "" && !known[name] && !covered && (!strings.HasSuffix(line, "import "+name) || strings.HasPrefix(line, "from") || strings.Contains(added.String(), name+".")) {
			lines, known[name] = append(lines, line), true
		}
	}
	if len(lines) > 0 {
		slices.Sort(lines)
		t.changes = slices.Insert(t.changes, 0, change{at, at, before + strings.Join(lines, "\n") + after})
	}
}

// dropImports removes the imports of one name that only the replaced code used.
// In the other languages, code can need an import without naming it.
func (t *target) dropImports() {
	if t.name != java && t.name != python {
		return
	}
	after := apply(t.text, t.changes)
	for _, d := range t.outline {
		line := t.mask[d.lead:d.End]
		if d.Kind != Import || strings.ContainsAny(line, ",*") || t.name == python && strings.HasPrefix(line, "import ") && strings.Contains(line, ".") {
			continue
		}
		names := slices.Collect(Identifiers(line))
		if name := names[len(names)-1]; Mentions(t.text, name) > 1 && Mentions(after, name) == 1 {
			start, end := d.lead-1, d.End // with the line break before it, since new imports go after it
			if start < 0 {
				start, end = 0, min(end+1, len(t.text))
			}
			t.changes = append(t.changes, change{start, end, ""})
		}
	}
}

// isImportWord reports whether a word of an import is its grammar, not a name.
func isImportWord(word string) bool {
	return strings.Trim(word, "_") == "" || slices.Contains([]string{"import", "from", "as", "const", "static", "type", "self", "std", "java"}, word)
}

// firstCode is where the first import of a file belongs: after its package
// clause, its opening comment and its docstring.
func (t *target) firstCode() int {
	for _, d := range t.outline {
		if d.Kind != Statement || t.name == csharp {
			if codegen.IndentAt(t.text, d.Start) != "" { // inside a namespace
				return 0
			}
			return d.Start
		}
	}
	return len(t.text)
}
