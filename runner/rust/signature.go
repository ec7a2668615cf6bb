package rust

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// planned is the call to code with the signature that the criteria ask for.
func planned(c *model.Callable, path string) call {
	planned := call{Callable: c, path: path, params: codegen.ParamNames(c.Params, codegen.Snake, keywords)}
	for _, param := range c.Params {
		planned.types = append(planned.types, borrowedType(param.Type))
	}
	return planned
}

// existing is the call to code as it is.
func existing(c *model.Callable, f function, path string) call {
	return call{Callable: c, path: path, params: f.params, types: f.types}
}

// signature returns the parameters that the criteria ask for, and what follows them.
func signature(c *model.Callable) (params []string, returns string) {
	if receiver := map[model.CallableKind]string{model.Method: "&mut self", model.Query: "&self"}[c.Kind]; receiver != "" {
		params = append(params, receiver)
	}
	wanted := planned(c, "")
	for i, name := range wanted.params {
		params = append(params, name+": "+wanted.types[i])
	}
	result := ownedType(c.Result)
	if c.Kind == model.Constructor {
		result = "Self"
	}
	if c.Fails {
		result = "Result<" + result + ", String>"
	}
	return params, strings.TrimSuffix(" -> "+result, " -> ()")
}

// stub writes a function that only panics. Its message shows the arguments, which so count as used.
func stub(c *model.Callable, name string) string {
	indent := "    "
	if c.Kind == model.Function {
		indent = ""
	}
	var shown []string
	for _, param := range planned(c, "").params {
		shown = append(shown, "{"+param+":?}")
	}
	params, returns := signature(c)
	message := quote(codegen.StubMessage(name + "(" + strings.Join(shown, ", ") + ")"))
	return enclose(indent, "pub fn "+name+"(", params, ")"+returns+" {") + enclose(indent+"    ", "todo!(", []string{message}, ")") + indent + "}\n"
}

// widen holds code that exists against the criteria. A stub is written again. A
// body is its author's, and needs no change to compile unless it lacks a parameter.
func (g *generator) widen(c *model.Callable, f function, path string) call {
	if fits(c, f) {
		return existing(c, f, path)
	}
	if f.isStub() {
		g.Replace(f.file, f.Span, strings.TrimSpace(g.Indented(f.file, stub(c, f.name))), "the signature of "+f.name)
		return planned(c, path)
	}
	params, returns := signature(c)
	g.ByHand(f.at(f.From), "the criteria now need: pub fn %s(%s)%s", f.name, strings.Join(params, ", "), returns)
	if len(f.params) == len(c.Params) {
		return existing(c, f, path)
	}
	return planned(c, path)
}

func fits(c *model.Callable, f function) bool {
	if len(f.params) != len(c.Params) || c.Fails && !strings.Contains(f.result, "Result") {
		return false
	}
	for i, at := range codegen.Order(c.Params, f.params) {
		if tooNarrow(f.types[i], c.Params[at].Type) {
			return false
		}
	}
	returnsNothing := f.result == "" || strings.Contains(f.result, "Result<()")
	return c.Result.Scalar == model.Void || !returnsNothing && !tooNarrow(f.result, c.Result)
}

var wholeNumber = pattern(`\b[iu](8|16|32|64|128|size)\b`)

// tooNarrow reports whether a type is made of integers that cannot hold the criteria's numbers.
func tooNarrow(typ string, t model.Type) bool {
	match := wholeNumber().FindStringSubmatch(typ)
	return match != nil && (t.Scalar == model.Float || t.Scalar == model.Long && slices.Contains([]string{"i8", "u8", "i16", "u16", "i32"}, match[0]))
}
