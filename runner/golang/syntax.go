package golang

import (
	"go/token"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// reservedWords are Go's keywords and the predeclared names that generated code relies on.
const reservedWords = "break case chan const continue default defer else fallthrough for func go goto if import interface map package range " +
	"return select struct switch type var any bool error false float64 int int64 nil panic string true"

// exported spells a name that other packages can use, even in a script with no capitals.
func exported(name model.Name) string {
	identifier := codegen.Pascal(name)
	if !token.IsExported(identifier) {
		return "X" + identifier
	}
	return identifier
}

func paramNames(params []model.Param, alsoReserved string) []string {
	return codegen.ParamNames(params, codegen.Camel, reservedWords+" "+alsoReserved)
}

func goType(t model.Type) string {
	name := string(t.Scalar)
	switch t.Scalar {
	case model.Long:
		name = "int64"
	case model.Float:
		name = "float64"
	}
	return strings.Repeat("[]", t.Depth) + name
}

// goValue writes a JSON literal in Go.
func goValue(literal string, t model.Type) string {
	code := codegen.Syntax[string]{
		Scalar: func(scalar model.Scalar, text string) string {
			if scalar == model.String {
				return quote(text)
			}
			return text
		},
		List: func(_ model.Type, elements []string) string { return "{" + strings.Join(elements, ", ") + "}" },
	}.Literal(literal, t)
	if t.Depth > 0 {
		return goType(t) + code
	}
	return code
}

// quote writes a string in whichever quotes need fewer escapes.
func quote(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.Contains(text, "\t") {
		return rawQuote(text)
	}
	return strconv.Quote(text)
}

func rawQuote(text string) string {
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// paramList writes parameters, with one type for neighbours that share it.
func paramList(names, types []string) string {
	list := make([]string, len(names))
	for i, name := range names {
		if list[i] = name; i+1 == len(names) || types[i+1] != types[i] {
			list[i] += " " + types[i]
		}
	}
	return strings.Join(list, ", ")
}
