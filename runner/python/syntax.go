package python

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/runner/codegen"
)

const (
	lineWidth = 88 // of Ruff and Black
	oneIndent = "    "
)

func annotation(t model.Type) string {
	if t.Depth > 0 {
		return "list[" + annotation(t.Elem()) + "]"
	}
	return map[model.Scalar]string{model.Void: "None", model.Bool: "bool", model.Int: "int", model.Long: "int", model.Float: "float", model.String: "str"}[t.Scalar]
}

// quote writes a string with the quotes that need fewer escapes, as Ruff would.
func quote(text string) string {
	mark := '"'
	if strings.Count(text, `"`) > strings.Count(text, "'") {
		mark = '\''
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == mark || r == '\\':
			out.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return string(mark) + out.String() + string(mark)
}

// rawQuote writes a regular expression, without doubled backslashes where it can.
func rawQuote(text string) string {
	switch {
	case !strings.Contains(text, `\`), strings.HasSuffix(text, `\`), strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }):
	case !strings.Contains(text, `"`):
		return `r"` + text + `"`
	case !strings.Contains(text, "'"):
		return "r'" + text + "'"
	}
	return quote(text)
}

// expr is a word, or items between brackets. One that is too long takes a line
// for each item and a last comma, which formatters then leave as it is.
type expr struct {
	open, close string
	items       []expr
	spread      bool // even if it fits
}

func word(format string, args ...any) expr { return expr{open: fmt.Sprintf(format, args...)} }

func words(texts ...string) (all []expr) {
	for _, text := range texts {
		all = append(all, expr{open: text})
	}
	return all
}

func invoke(callee string, args ...expr) expr {
	return expr{open: callee + "(", close: ")", items: args}
}

func (e expr) String() string {
	items := make([]string, len(e.items))
	for i, item := range e.items {
		items[i] = item.String()
	}
	return e.open + strings.Join(items, ", ") + e.close
}

func fits(line string) bool { return ansi.StringWidth(line) <= lineWidth }

// lines writes the expression between two texts, and ends the line.
func (e expr) lines(indent, before, after string) string {
	if flat := indent + before + e.String() + after; len(e.items) == 0 || !e.spread && fits(flat) {
		return flat + "\n"
	}
	var items strings.Builder
	for _, item := range e.items {
		items.WriteString(item.lines(indent+oneIndent, "", ","))
	}
	return indent + before + e.open + "\n" + items.String() + indent + e.close + after + "\n"
}

// assign writes name = e in a function's body.
func (e expr) assign(name string) string {
	if len(e.items) == 0 && !fits(oneIndent+name+" = "+e.String()) && fits(oneIndent+oneIndent+e.String()) {
		return oneIndent + name + " = (\n" + oneIndent + oneIndent + e.String() + "\n" + oneIndent + ")\n"
	}
	return e.lines(oneIndent, name+" = ", "")
}

// literal writes one of a plan's JSON values.
func literal(text string, t model.Type) expr {
	return codegen.Syntax[expr]{
		Scalar: func(scalar model.Scalar, text string) expr {
			switch scalar {
			case model.String:
				return expr{open: quote(text)}
			case model.Bool:
				return expr{open: strings.ToUpper(text[:1]) + text[1:]}
			}
			return expr{open: strings.ReplaceAll(strings.ToLower(text), "+", "")}
		},
		List: func(_ model.Type, elements []expr) expr { return expr{open: "[", close: "]", items: elements} },
	}.Literal(text, t)
}
