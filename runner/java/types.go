package java

import (
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

const (
	keywords = "abstract assert boolean break byte case catch char class const continue default do double else enum extends false final " +
		"finally float for goto if implements import instanceof int interface long native new null package private protected public return " +
		"short static strictfp super switch synchronized this throw throws transient true try void volatile while yield"
	reservedMethods   = keywords + " clone equals finalize getClass hashCode notify notifyAll toString wait"
	reservedVariables = keywords + " world inputs subject"
	reservedClasses   = "Boolean Class Double Error Exception Expect Integer List Literals Long Object Override String Test"
	// longestName leaves room in a line for a method's modifiers.
	longestName = 60
)

func className(name model.Name) string { return codegen.Avoid(name, codegen.Pascal, reservedClasses) }

func methodName(name model.Name) string { return codegen.Avoid(name, codegen.Camel, reservedMethods) }

func variableNames(params []model.Param) []string {
	return codegen.ParamNames(params, codegen.Camel, reservedVariables)
}

// shortened drops the last words of a name that was made from a long sentence.
func shortened(name model.Name) model.Name {
	words := name.Words()
	for len(words) > 1 && len(strings.Join(words, "")) > longestName {
		words = words[:len(words)-1]
	}
	return model.Name(strings.Join(words, " "))
}

func unitTestClass(id string) string { return codegen.Pascal(codegen.Group(id)) + "Test" }

// scalarType is one of Java's spellings of a scalar, and the method of Literals that makes it.
type scalarType struct {
	scalar                   model.Scalar
	plain, boxed, conversion string
}

// scalarTypes has the numbers first, each holding those before it.
func scalarTypes() []scalarType {
	return []scalarType{
		{model.Int, "int", "Integer", "toInt"},
		{model.Long, "long", "Long", "toLong"},
		{model.Float, "double", "Double", "toDouble"},
		{model.Float, "BigDecimal", "java.math.BigDecimal", "toDecimal"},
		{model.Bool, "boolean", "Boolean", "toBoolean"},
		{model.String, "String", "String", "toText"},
		{model.String, "CharSequence", "CharSequence", "toText"},
		{model.Void, "void", "Void", ""},
	}
}

func typeName(t model.Type) string {
	scalar := scalarTypes()[slices.IndexFunc(scalarTypes(), func(s scalarType) bool { return s.scalar == t.Scalar })]
	if t.Depth == 0 {
		return scalar.plain
	}
	return strings.Repeat("List<", t.Depth) + scalar.boxed + strings.Repeat(">", t.Depth)
}

// readType understands a scalar in any number of lists, or in any number of arrays.
func readType(name string) (scalar scalarType, depth int, known bool) {
	element := strings.TrimRight(name, "[]")
	for depth = strings.Count(name, "[]"); !strings.Contains(name, "[]"); depth++ {
		outer, inner, _ := strings.Cut(strings.TrimPrefix(element, "java.util."), "<")
		if !slices.Contains([]string{"List", "Collection", "Iterable"}, outer) {
			break
		}
		element = strings.TrimSuffix(inner, ">")
	}
	at := slices.IndexFunc(scalarTypes(), func(s scalarType) bool { return s.plain == element || s.boxed == element })
	return scalarTypes()[max(at, 0)], depth, at >= 0
}

// widened is the type that code must have to hold the wanted one too. A type of
// the project's own is taken to do so.
func widened(have string, want model.Type) string {
	scalar, depth, known := readType(have)
	numbers := []model.Scalar{model.Int, model.Long, model.Float}
	from, to := slices.Index(numbers, want.Scalar), slices.Index(numbers, scalar.scalar)
	if !known || want.Scalar == model.Void || depth == want.Depth && (scalar.scalar == want.Scalar || 0 <= from && from < to) {
		return have
	}
	return typeName(want)
}

// converted writes the conversion of a step's or a test's value to a type.
func converted(value, name string) (expr, bool) {
	scalar, depth, known := readType(name)
	element := expr(atom("Literals::" + scalar.conversion))
	switch {
	case !known:
		return atom("null"), false
	case depth == 0:
		return invoke("Literals."+scalar.conversion, atom(value)), true
	case strings.HasSuffix(name, "[]"):
		return invoke("Literals.toArray", atom(value), atom(strings.Replace(name, "BigDecimal", scalar.boxed, 1)+".class"), element), true
	}
	for range depth - 1 {
		element = invoke("Literals.listOf", element)
	}
	return invoke("Literals.toList", atom(value), element), true
}

// literal writes one of a plan's JSON values.
func literal(json string, t model.Type) expr {
	return codegen.Syntax[expr]{
		Scalar: func(scalar model.Scalar, value string) expr {
			if scalar == model.String {
				return text(value)
			}
			if _, err := strconv.ParseInt(value, 10, 32); err != nil && scalar == model.Long {
				value += "L"
			}
			return atom(value)
		},
		List: func(_ model.Type, elements []expr) expr { return invoke("Arrays.asList", elements...) },
	}.Literal(json, t)
}

// declared pairs types with names, as a parameter list has them.
func declared(types, names []string) []string {
	params := make([]string, len(names))
	for i, name := range names {
		params[i] = types[i] + " " + name
	}
	return params
}

func objects(names []string) []string {
	return declared(slices.Repeat([]string{"Object"}, len(names)), names)
}
