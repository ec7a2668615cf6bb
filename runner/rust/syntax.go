package rust

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

const keywords = "abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if impl in " +
	"let loop macro match mod move mut override priv pub ref return self static struct super trait true try type typeof unsafe unsized use virtual where while yield"

// rustfmt's default limits.
const (
	lineWidth = 100
	callWidth = 60 // of a call's arguments, and of a chain of calls
)

func identifier(name model.Name) string { return codegen.Avoid(name, codegen.Snake, keywords) }

func typeName(name model.Name) string {
	return codegen.Avoid(name, codegen.Pascal, "Self String Vec Result Option Default Debug")
}

// moduleName spells a name for a module, which rustc finds only in a file with an ASCII name.
func moduleName(name model.Name) string {
	plain := cmp.Or(strings.Join(toolchain.Words(string(name)), " "), fmt.Sprintf("m%x", string(name)))
	return codegen.Avoid(model.Name(plain), codegen.Snake, keywords+" lib main bin tests std core probe calls")
}

// ownedType is the type of a result.
func ownedType(t model.Type) string {
	if t.Depth > 0 {
		return "Vec<" + ownedType(t.Elem()) + ">"
	}
	return map[model.Scalar]string{model.Void: "()", model.Bool: "bool", model.Int: "i32", model.Long: "i64", model.Float: "f64", model.String: "String"}[t.Scalar]
}

// borrowedType is the type of a parameter.
func borrowedType(t model.Type) string {
	name := ownedType(t)
	if t.Depth > 0 {
		name = "&[" + ownedType(t.Elem()) + "]"
	}
	return strings.Replace(name, "String", "&str", 1)
}

func quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case strings.ContainsRune("\"\\\n\r\t", r):
			escaped := strconv.Quote(string(r))
			out.WriteString(escaped[1 : len(escaped)-1])
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\u{%x}`, r)
		}
	}
	return `"` + out.String() + `"`
}

// rawQuote writes a pattern so that its backslashes stay single.
func rawQuote(text string) string {
	if !strings.ContainsAny(text, `\"`) || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return quote(text)
	}
	var hashes string
	for strings.Contains(text, `"`+hashes) {
		hashes += "#"
	}
	return "r" + hashes + `"` + text + `"` + hashes
}

// literal writes a JSON value as the json! macro reads it.
func literal(json string, t model.Type) string {
	return codegen.Syntax[string]{
		Scalar: func(scalar model.Scalar, text string) string {
			if scalar == model.String {
				return quote(text)
			}
			if _, err := strconv.ParseInt(text, 10, 32); err != nil && scalar == model.Long {
				return text + "_i64"
			}
			return text
		},
		List: func(_ model.Type, elements []string) string { return list(elements) },
	}.Literal(json, t)
}

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

// enclose puts items between a head and a tail: on one line if that fits, and otherwise each on its own.
func enclose(indent, head string, items []string, tail string) string {
	if line := indent + head + strings.Join(items, ", ") + tail; ansi.StringWidth(line) <= lineWidth || len(items) == 0 {
		return line + "\n"
	}
	last := ""
	if strings.Contains(head, "fn ") {
		last = "," // attributes and macros take none
	}
	return indent + head + "\n    " + indent + strings.Join(items, ",\n    "+indent) + last + "\n" + indent + tail + "\n"
}

// block writes a test's function or impl from its head and its lines. One that rustfmt would
// break up is kept from it, so that the layout is the same with or without the formatter.
func block(head string, lines ...string) string {
	if slices.ContainsFunc(lines, tooWide) {
		head = "#[rustfmt::skip]\n" + head
	}
	return head + strings.Join(indented(lines), "\n") + "\n}\n"
}

func indented(lines []string) (deeper []string) {
	for _, line := range lines {
		deeper = append(deeper, "    "+line)
	}
	return deeper
}

func tooWide(line string) bool {
	source := scan(line)
	open := strings.IndexByte(source.Code, '(')
	if open < 0 || 4+len(line) > lineWidth {
		return open >= 0
	}
	if chain := strings.Index(source.Code, "self."); chain >= 0 && strings.Contains(line, ".outcome()") {
		return len(line)-chain > callWidth
	}
	return source.Closing(open)-open-1 > callWidth
}
