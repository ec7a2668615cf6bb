package dotnet

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
)

const (
	keywords = "abstract as await base bool break byte case catch char checked class const continue decimal default delegate do double " +
		"else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock long " +
		"nameof namespace new null object operator out override params private protected public readonly ref return sbyte sealed short sizeof " +
		"stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while world"
	// takenTypes are the names that the generated tests need for themselves.
	takenTypes = "Expect Literal StepWorld System Reqnroll Xunit Tests Support StepDefinitions Features NotImplementedException"
)

func typeIdentifier(name model.Name) string { return codegen.Avoid(name, codegen.Pascal, takenTypes) }

func variableNames(params []model.Param) []string {
	return codegen.ParamNames(params, codegen.Camel, keywords)
}

// typeName writes a type, with an array for a list.
func typeName(t model.Type) string {
	name := string(t.Scalar)
	switch t.Scalar {
	case model.Void:
		name = "void"
	case model.Float:
		name = "double"
	default:
	}
	return name + strings.Repeat("[]", t.Depth)
}

var collection = lazy.Regexp(`^(?:[\w.]+\.)?(?:I?(?:ReadOnly|Immutable)?(?:List|Collection|Enumerable|Array)|HashSet)<(.+)>\??$|^(.+)\[\]\??$`)

// elementOf strips the arrays and collections from a declared type.
func elementOf(declared string) (element string, depth int) {
	for m := collection().FindStringSubmatch(declared); m != nil; m = collection().FindStringSubmatch(declared) {
		declared, depth = m[1]+m[2], depth+1
	}
	return strings.TrimSuffix(declared, "?"), depth
}

// widened returns the declared type if it can hold the wanted values, or if only
// its author can tell, and otherwise one that can.
func widened(declared string, want model.Type) string {
	element, depth := elementOf(declared)
	numbers := []string{"int", "long", "double"}
	has, needs := slices.Index(numbers, element), slices.Index(numbers, typeName(model.Type{Scalar: want.Scalar}))
	plain := has >= 0 || element == "string" || element == "bool"
	switch {
	case declared == "void":
		return typeName(want)
	case want.Scalar == model.Void, !plain:
		return declared
	case depth != want.Depth, (has < 0 || needs < 0) && element != string(want.Scalar):
		return typeName(want)
	case has < needs:
		return strings.Replace(declared, element, numbers[needs], 1)
	}
	return declared
}

// syntax writes values for the parameters of this element type.
func syntax(element string, list func(model.Type, []string) string) codegen.Syntax[string] {
	return codegen.Syntax[string]{List: list, Scalar: func(scalar model.Scalar, text string) string {
		switch {
		case scalar == model.String:
			return quote(text)
		case scalar == model.Float && element == "decimal":
			return text + "m"
		case scalar == model.Float && element == "float":
			return text + "f"
		}
		return text
	}}
}

func collectionExpression(_ model.Type, elements []string) string {
	return "[" + strings.Join(elements, ", ") + "]"
}

// value writes a literal that has to say its own type.
func value(o model.Operand) string {
	return syntax("", func(t model.Type, elements []string) string {
		switch {
		case t.Depth < o.Type.Depth:
			return collectionExpression(t, elements)
		case len(elements) == 0:
			return "Array.Empty<" + typeName(t.Elem()) + ">()"
		}
		return "new " + typeName(t) + " { " + strings.Join(elements, ", ") + " }"
	}).Literal(o.Literal, o.Type)
}

// argument writes a literal for a parameter. A type that no literal suits, such
// as an enum or a date, is read from its JSON.
func argument(o model.Operand, declared string) string {
	element, _ := elementOf(declared)
	if !slices.Contains(strings.Fields("string bool byte short int uint long ulong float double decimal"), element) {
		return "Literal.Of(" + value(o) + ").As<" + declared + ">()"
	}
	return syntax(element, collectionExpression).Literal(o.Literal, o.Type)
}
