package rust

import (
	"slices"
	"strings"

	"bdd/runner/codegen"
)

var (
	moduleLine     = pattern(`^(?:pub(?:\([^)]*\))? )?mod (\w+);$`)
	exportLine     = pattern(`^pub use (?:self::)?(\w+)::.*;$`)
	cucumberImport = pattern(`(?m)^use cucumber::(\{[^;]*\}|[^;{]*);`)
)

// appendTo adds a paragraph to a file, which need not exist.
func appendTo(drafts *codegen.Drafts, file, paragraph, summary string) {
	text, _ := drafts.Read(file)
	drafts.Write(file, codegen.Appended(text, drafts.Indented(file, paragraph)), summary)
}

// declare makes a file's parent declare it as a module.
func declare(drafts *codegen.Drafts, parent, name string) {
	text, _ := drafts.Read(parent)
	if slices.ContainsFunc(declarations(scan(text)), func(d declaration) bool { return d.name == name }) {
		return
	}
	lines := splitLines(text)
	drafts.Write(parent, addLine(lines, "mod "+name+";", moduleLine().FindStringSubmatch, firstItem(text)), "declares "+name)
}

// export makes a parent pass on an item of one of its modules.
func export(drafts *codegen.Drafts, parent, module, item string) {
	text, _ := drafts.Read(parent)
	lines, line := splitLines(text), "pub use "+module+"::"+item+";"
	if slices.Contains(lines, line) {
		return
	}
	after := firstItem(text)
	for i, other := range lines {
		if moduleLine().MatchString(other) && (i == 0 || !strings.Contains(lines[i-1], "cfg(test)")) {
			after = i + 1
		}
	}
	drafts.Write(parent, addLine(lines, line, exportLine().FindStringSubmatch, after), "exports "+module)
}

func splitLines(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// addLine puts a line among the first group of its kind, in rustfmt's order. With
// no such group it starts one before the line numbered fallback, counted from 0.
func addLine(lines []string, line string, kind func(string) []string, fallback int) string {
	at := -1
	for i, other := range lines {
		match := kind(other)
		if match == nil && at >= 0 {
			break
		}
		// An attribute or a comment belongs to the line under it.
		if match == nil || at < 0 && i > 0 && lines[i-1] != "" {
			continue
		}
		if at < 0 {
			at = i
		}
		if match[1] <= kind(line)[1] {
			at = i + 1
		}
	}
	added := []string{line}
	if at < 0 {
		if at = fallback; at > 0 && lines[at-1] != "" {
			added = []string{"", line}
		}
		if at < len(lines) && lines[at] != "" {
			added = append(added, "")
		}
	}
	return strings.Join(slices.Insert(lines, at, added...), "\n") + "\n"
}

// firstItem is the line, counted from 0, that follows a file's own documentation and attributes.
func firstItem(text string) int {
	source, lines := scan(text), splitLines(text)
	rest := source.Trim(codegen.Span{To: len(text)})
	for strings.HasPrefix(source.Code[rest.From:], "#![") {
		rest = source.Trim(codegen.Span{From: source.After(rest.From + 2), To: len(text)})
	}
	if rest.From == rest.To {
		return len(lines)
	}
	at := source.Line(rest.From) - 1
	for at > 0 && strings.HasPrefix(lines[at-1], "//") && !strings.HasPrefix(lines[at-1], "//!") {
		at--
	}
	return at
}

// importMacro returns the name by which a file can use one of cucumber's
// attributes, after adding it to the file's import if that is a plain one.
func (g *generator) importMacro(file, name string) string {
	text, _ := g.Read(file)
	imports := cucumberImport().FindAllStringSubmatchIndex(scan(text).Code, -1)
	var items []string
	for _, match := range imports {
		items = strings.Split(strings.Trim(text[match[2]:match[3]], "{}, \n"), ",")
		for i := range items {
			items[i] = strings.TrimSpace(items[i])
		}
		if slices.Contains(items, name) || slices.Contains(items, "*") {
			return name
		}
	}
	if len(imports) != 1 || strings.ContainsAny(strings.Join(items, ""), "{/") {
		return "cucumber::" + name
	}
	// Capitals come first from the 2024 edition on, and last before it.
	edition, _ := g.suite.crate.Package.Edition.(string)
	at := slices.IndexFunc(items, func(item string) bool { return item > name || edition < "2024" && item < "a" })
	if at < 0 {
		at = len(items)
	}
	merged := "{" + strings.Join(slices.Insert(items, at, name), ", ") + "}"
	g.Write(file, text[:imports[0][2]]+merged+text[imports[0][3]:], "imports "+name)
	return name
}
