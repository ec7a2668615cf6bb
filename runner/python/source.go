package python

import (
	"slices"
	"strconv"
	"strings"

	"bdd/model/lazy"
	"bdd/runner/codegen"
)

// module is a Python file, read well enough to find its definitions. In its
// Code a comment is spaces, and a string is underscores between double quotes.
type module struct {
	codegen.Source
	path       string
	statements []statement
}

// statement is a logical line, which brackets and backslashes may continue.
type statement struct {
	codegen.Span
	indent, line int
}

// definition is a def or a class.
type definition struct {
	name       string
	class      bool
	head       statement
	open       int // its parenthesis, or 0 for a class without one
	decorators []statement
	body       []statement
}

func scan(path, text string) *module {
	text = strings.TrimPrefix(text, "\ufeff")
	code := []byte(text)
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '#':
			for ; at < len(text) && text[at] != '\n'; at++ {
				code[at] = ' '
			}
		case '"', '\'':
			end := codegen.QuotedEnd(text, at, `"""`, `'''`, `"`, `'`)
			copy(code[at:end], `"`+strings.Repeat("_", end-at))
			at, code[end-1] = end-1, '"'
		case '\\':
			for ; at < len(text) && strings.IndexByte("\\\r\n", text[at]) >= 0; at++ {
				code[at] = ' '
			}
			at--
		}
	}
	m := &module{Source: codegen.Source{Text: text, Code: string(code)}, path: path}
	for from, line := 0, 1; from < len(code); {
		to := from
		for ; to < len(code) && code[to] != '\n'; to++ {
			if strings.IndexByte("([{", code[to]) >= 0 {
				to = min(m.Closing(to), len(code)-1)
			}
		}
		if span := m.Trim(codegen.Span{From: from, To: to}); span.From < span.To {
			m.statements = append(m.statements, statement{span, span.From - from, line})
		}
		line += 1 + strings.Count(text[from:to], "\n")
		from = to + 1
	}
	return m
}

const identifier = `[\pL_][\pL\pN_]*`

var heading = lazy.Regexp(`^(?:async\s+)?(def|class)\s+(` + identifier + `)\s*(?:\[[^\]]*\])?(\()?`)

// definitions lists the defs and classes of a block, and not those inside them.
func (m *module) definitions(block []statement) (all []definition) {
	var decorators []statement
	for i := 0; i < len(block); i++ {
		s := block[i]
		if m.Code[s.From] == '@' {
			decorators = append(decorators, s)
			continue
		}
		if match := heading().FindStringSubmatch(m.CodeOf(s.Span)); match != nil {
			d := definition{name: match[2], class: match[1] == "class", head: s, decorators: decorators}
			if match[3] != "" {
				d.open = s.From + len(match[0]) - 1
			}
			for ; i+1 < len(block) && block[i+1].indent > s.indent; i++ {
				d.body = append(d.body, block[i+1])
			}
			all = append(all, d)
		}
		decorators = nil
	}
	return all
}

// end is the offset of the line end after a definition.
func (m *module) end(d definition) int {
	last := append([]statement{d.head}, d.body...)
	return m.lineEnd(last[len(last)-1].To)
}

func (m *module) lineEnd(at int) int { return at + strings.IndexByte(m.Text[at:]+"\n", '\n') }

// action is a definition's body without its docstring, as Code.
func (m *module) action(d definition) (lines []string) {
	if len(d.body) == 0 && d.open > 0 { // it is all on one line
		_, rest, _ := strings.Cut(m.Code[min(m.Closing(d.open), d.head.To):d.head.To], ":")
		return []string{strings.TrimSpace(rest)}
	}
	for _, s := range d.body {
		if code := m.CodeOf(s.Span); strings.Trim(code, `"_`) != "" {
			lines = append(lines, code)
		}
	}
	return lines
}

func (m *module) decorated(d definition, names ...string) bool {
	return slices.ContainsFunc(d.decorators, func(s statement) bool {
		name, _, _ := strings.Cut(m.CodeOf(s.Span)[1:], "(")
		return slices.Contains(names, lastName(name))
	})
}

func lastName(dotted string) string {
	return strings.TrimSpace(dotted[strings.LastIndexByte(dotted, '.')+1:])
}

// call splits an expression such as a.b(c, d) into b and its arguments.
func (m *module) call(span codegen.Span) (name string, args []codegen.Span) {
	callee, _, found := strings.Cut(m.CodeOf(span), "(")
	if !found {
		return "", nil
	}
	return lastName(callee), m.Items(span.From+len(callee), false)
}

// keyword splits name=value, "name": value, and an assignment.
func (m *module) keyword(span codegen.Span) (name string, value codegen.Span) {
	code := m.CodeOf(span)
	at := strings.IndexAny(code, "=:([{")
	if at < 0 || code[at] != '=' && code[at] != ':' {
		return "", span
	}
	name = strings.Trim(m.Text[span.From:span.From+at], `"' `)
	if assigned := strings.IndexByte(code, '='); code[at] == ':' && code[0] != '"' && assigned > 0 {
		at = assigned
	}
	return name, m.Trim(codegen.Span{From: span.From + at + 1, To: span.To})
}

// assigned finds the value of a name at the top of the module.
func (m *module) assigned(name string) (codegen.Span, bool) {
	for _, s := range m.statements {
		if s.indent == 0 && strings.HasPrefix(m.CodeOf(s.Span), name) {
			if target, value := m.keyword(s.Span); target == name {
				return value, true
			}
		}
	}
	return codegen.Span{}, false
}

var stringPart = lazy.Regexp(`(?i)^[\s+()]*(?:([ruf]{0,2})("_*")|(` + identifier + `))[\s)]*`)

// value works out a string that is made of literals and the module's constants.
func (m *module) value(span codegen.Span, depth int) (text string, known bool) {
	constant := func(name string) (string, bool) {
		if span, found := m.assigned(name); found && depth < 4 {
			return m.value(span, depth+1)
		}
		return "", false
	}
	for at := span.From; at < span.To; {
		match := stringPart().FindStringSubmatchIndex(m.Code[at:span.To])
		if match == nil {
			return "", false
		}
		var part string
		if match[6] >= 0 {
			if part, known = constant(m.Code[at+match[6] : at+match[7]]); !known {
				return "", false
			}
		} else {
			prefix := strings.ToLower(m.Code[at+match[2] : at+match[3]])
			if part = unquote(m.Text[at+match[4]:at+match[5]], strings.Contains(prefix, "r")); strings.Contains(prefix, "f") {
				part = formatField().ReplaceAllStringFunc(part, func(field string) string {
					if value, known := constant(strings.Trim(field, "{}")); known && field != "{{" && field != "}}" {
						return value
					}
					return field[:1]
				})
			}
		}
		text, at = text+part, at+match[1]
	}
	return text, span.From < span.To
}

func unquote(literal string, raw bool) string {
	quotes := 1
	if len(literal) >= 6 && literal[0] == literal[1] && literal[0] == literal[2] {
		quotes = 3
	}
	rest := literal[quotes : len(literal)-quotes]
	if raw {
		return rest
	}
	var text strings.Builder
	for rest != "" {
		letter, _, tail, err := strconv.UnquoteChar(rest, 0)
		switch {
		case err == nil:
		case strings.HasPrefix(rest, `\"`), strings.HasPrefix(rest, `\'`):
			letter, tail = rune(rest[1]), rest[2:]
		case strings.HasPrefix(rest, "\\\n"):
			rest = rest[2:]
			continue
		default: // Python keeps the backslash of an escape that it does not know
			letter, tail = '\\', rest[1:]
		}
		text.WriteRune(letter)
		rest = tail
	}
	return text.String()
}
