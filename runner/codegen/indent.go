package codegen

import (
	"cmp"
	"path"
	"strings"
	"sync"

	"bdd/model"
	"bdd/runner/toolchain"
)

// IndentAt is the indentation of the line that holds an offset.
func IndentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// IndentOf is what most blocks of a text add to the indentation, or "" if none adds any.
func IndentOf(text string) string {
	var levels []string
	opens, outer := false, ""
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(line)
		if code == "" {
			continue
		}
		margin := IndentAt(line, 0)
		if level, deeper := strings.CutPrefix(margin, outer); opens && deeper && len(level) > 0 && level != " " {
			levels = append(levels, level)
		}
		opens, outer = strings.HasSuffix(code, "{") || strings.HasSuffix(code, ":"), margin
	}
	return commonest(levels)
}

// commonest gives a tie to the shorter, since a continuation is longer than a level.
func commonest(levels []string) (best string) {
	counts := map[string]int{}
	for _, level := range levels {
		if counts[level]++; counts[level] > counts[best] || counts[level] == counts[best] && len(level) < len(best) {
			best = level
		}
	}
	return best
}

// Reindent turns each level of code that is indented with one unit into another.
func Reindent(code, from, to string) string {
	var out strings.Builder
	for line := range strings.Lines(code) {
		for ; strings.HasPrefix(line, from); line = line[len(from):] {
			out.WriteString(to)
		}
		out.WriteString(line)
	}
	return out.String()
}

// ProjectIndent is how a project indents its files with this extension, or ""
// if none shows it. Production code decides, since bdd wrote many of the tests.
func ProjectIndent(files model.Files, extension string, role func(file string) model.Role) string {
	const enough = 9
	paths, _ := files.List()
	for _, wanted := range []model.Role{model.RoleCode, model.RoleTest} {
		var levels []string
		for _, file := range paths {
			if len(levels) == enough || path.Ext(file) != extension || role(file) != wanted {
				continue
			}
			if level := IndentOf(toolchain.Read(files, file)); level != "" {
				levels = append(levels, level)
			}
		}
		if len(levels) > 0 {
			return commonest(levels)
		}
	}
	return ""
}

// indentation is the unit in which a generator writes, and the project's own.
type indentation struct {
	unit    string
	project func() string
}

// FollowIndent says that the generator indents by unit, and has Indented, Support
// and Refresh turn that into the ProjectIndent.
func (d *Drafts) FollowIndent(unit, extension string, role func(file string) model.Role) {
	d.indent = &indentation{unit, sync.OnceValue(func() string { return ProjectIndent(d.files, extension, role) })}
}

// Indented indents new code as its file is, or else as the project is.
func (d *Drafts) Indented(file, code string) string {
	if d.indent == nil {
		return code
	}
	text, _ := d.Read(file)
	return Reindent(code, d.indent.unit, cmp.Or(IndentOf(text), d.indent.project(), d.indent.unit))
}
