package rust

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
)

// pattern compiles a regular expression on first use. NAME stands for an identifier.
func pattern(expression string) func() *regexp.Regexp {
	return lazy.Regexp(strings.ReplaceAll(expression, "NAME", `[\w\x{80}-\x{10ffff}]+`))
}

var (
	moduleDeclaration = pattern(`(?:#\[path\s*=\s*("_*")\]\s*(?:#\[[^\]]*\]\s*)*)?(pub\s+)?(?:pub\s*\([^)]*\)\s*)?\bmod\s+(?:r#)?(NAME)\s*;$`)
	functionHead      = pattern(`(pub\s+)?(?:const\s+)?(async\s+)?\bfn\s+(?:r#)?(NAME)\s*(?:<[^(]*>)?\s*\(`)
	escapeSequence    = pattern(`\\(?:u\{[[:xdigit:]_]+\}|x[[:xdigit:]]{2}|\n\s*|.)`)
)

// module is one file of a crate.
type module struct {
	codegen.Source
	file    string
	names   []string // its path from the crate's root
	dir     string   // of its own modules' files
	visible bool     // to other crates
}

func scan(text string) codegen.Source { return codegen.Scan(text, literalEnd) }

// literalEnd knows raw strings, and tells a character from a lifetime.
func literalEnd(text string, at int) int {
	switch rest := text[at+1:]; text[at] {
	case 'r':
		body := strings.TrimLeft(rest, "#")
		if !strings.HasPrefix(body, `"`) {
			return 0
		}
		closer := `"` + rest[:len(rest)-len(body)]
		if _, after, closed := strings.Cut(body[1:], closer); closed {
			return len(text) - len(after)
		}
		return len(text)
	case '\'':
		if _, size := utf8.DecodeRuneInString(rest); !strings.HasPrefix(rest, `\`) && !strings.HasPrefix(rest[size:], "'") {
			return 0
		}
	}
	return codegen.QuotedEnd(text, at, `"`, "'")
}

// stringAt decodes the literal that starts at an offset.
func stringAt(s codegen.Source, at int) string {
	literal := s.Text[at:max(at, literalEnd(s.Text, at))]
	open, end := strings.Index(literal, `"`), strings.LastIndex(literal, `"`)
	switch {
	case open == end:
		return ""
	case open > 0:
		return literal[open+1 : end]
	}
	return escapeSequence().ReplaceAllStringFunc(literal[1:end], func(escape string) string {
		if code, err := strconv.ParseInt(strings.Trim(escape, `\ux{}`), 16, 32); err == nil {
			return string(rune(code))
		}
		return map[byte]string{'n': "\n", 'r': "\r", 't': "\t", '\\': `\`, '"': `"`, '\'': "'"}[escape[1]]
	})
}

// declaration is a "mod name;".
type declaration struct {
	name, path string
	public     bool
}

func declarations(s codegen.Source) (all []declaration) {
	end := 0
	for statement := range strings.SplitAfterSeq(s.Code, ";") {
		end += len(statement)
		if statement = statement[strings.LastIndexAny(statement, "{}")+1:]; !strings.Contains(statement, "mod ") {
			continue
		}
		if match := moduleDeclaration().FindStringSubmatchIndex(statement); match != nil {
			d := declaration{name: statement[match[6]:match[7]], public: match[4] >= 0}
			if match[2] >= 0 {
				d.path = stringAt(s, end-len(statement)+match[2])
			}
			all = append(all, d)
		}
	}
	return all
}

// modules returns the files that the compiler reaches from a crate's root, which comes first.
func modules(drafts *codegen.Drafts, root string) (all []*module) {
	var visit func(m *module) bool
	visit = func(m *module) bool {
		text, exists := drafts.Read(m.file)
		if !exists || slices.ContainsFunc(all, func(seen *module) bool { return seen.file == m.file }) {
			return false
		}
		m.Source, all = scan(text), append(all, m)
		for _, d := range declarations(m.Source) {
			child := func(file, dir string) bool {
				return visit(&module{file: file, dir: dir, names: append(slices.Clip(m.names), d.name), visible: m.visible && d.public})
			}
			if dir := path.Join(m.dir, d.name); d.path != "" {
				file := path.Join(path.Dir(m.file), d.path)
				child(file, path.Dir(file))
			} else if !child(dir+".rs", dir) {
				child(dir+"/mod.rs", dir)
			}
		}
		return true
	}
	visit(&module{file: root, dir: path.Dir(root), visible: true})
	return all
}

func (m *module) at(offset int) model.Position {
	return model.Position{File: m.file, Line: m.Line(offset)}
}

// qualify is the path of one of the module's items, from a crate of this name.
func (m *module) qualify(crate, item string) string {
	return strings.Join(slices.Concat([]string{crate}, m.names, []string{item}), "::")
}

// function is a function that has a body.
type function struct {
	*module
	codegen.Span  // from its first keyword to its closing brace
	name, result  string
	params, types []string // without self
	public, async bool
	isMethod      bool
	body          codegen.Span // inside the braces
}

// functions returns those that stand directly in a span of the module.
func (m *module) functions(from, to int) (all []function) {
	for {
		f, found := m.functionAfter(from, to)
		if !found {
			return all
		}
		if open := strings.IndexByte(m.Code[from:f.From], '{'); open >= 0 {
			from = min(to, m.Closing(from+open))
			continue
		}
		all, from = append(all, f), min(to, f.To)
	}
}

func (m *module) functionAfter(from, to int) (function, bool) {
	match := functionHead().FindStringSubmatchIndex(m.Code[from:to])
	if match == nil {
		return function{}, false
	}
	f := function{module: m, name: m.Code[from+match[6] : from+match[7]], public: match[2] >= 0, async: match[4] >= 0}
	open := from + match[1] - 1
	for _, item := range m.Items(open, true) {
		if name, typ, typed := strings.Cut(m.CodeOf(item), ":"); typed && name != "self" {
			f.params, f.types = append(f.params, strings.TrimPrefix(strings.TrimSpace(name), "mut ")), append(f.types, strings.TrimSpace(typ))
		} else {
			f.isMethod = true
		}
	}
	closed := m.Closing(open)
	result, _, hasBody := strings.Cut(m.Code[closed:], "{")
	if !hasBody {
		return function{}, false
	}
	f.result = strings.TrimSpace(strings.TrimLeft(result, ") \n->"))
	f.body = codegen.Span{From: closed + len(result) + 1, To: m.Closing(closed + len(result))}
	f.Span = codegen.Span{From: from + match[0], To: min(len(m.Code), f.body.To+1)}
	return f, true
}

func (f function) code() string { return strings.TrimSpace(f.CodeOf(f.body)) }

var onlyTodo = pattern(`^(?:let _ = [^;]*;\s*)?(?:todo|unimplemented)!\s*\([^;]*\);?$`)

// unwritten reports whether the body only says that it is still to be written.
func (f function) unwritten() bool { return onlyTodo().MatchString(f.code()) }
