package bind

import (
	"cmp"
	"fmt"
	"slices"

	"bdd/model"
)

// signature is what the backlog has shown of one callable so far.
type signature struct {
	kind          model.CallableKind
	subject, name model.Name
	params        []value
	result        value
	likely        model.Type // the result's type, if no example gives it
	fails         bool
}

func (s *signature) String() string {
	if s.kind == model.Constructor {
		return "a new " + string(s.subject)
	}
	return fmt.Sprintf("%q", s.name)
}

// arrange puts arguments in the order of the parameters, as the generated
// world does: by name, and the others as they come.
func arrange(params, args []value) []value {
	ordered, placed := make([]value, len(params)), make([]bool, len(params))
	rest := slices.Clone(args)
	for i, param := range params {
		if at := slices.IndexFunc(rest, func(arg value) bool { return arg.name != "" && arg.name == param.name }); at >= 0 {
			ordered[i], placed[i] = rest[at], true
			rest = slices.Delete(rest, at, at+1)
		}
	}
	for i := range params {
		if !placed[i] {
			ordered[i], rest = rest[0], rest[1:]
		}
	}
	return ordered
}

// mismatch says why the arguments are for some other callable, or returns nil.
func (s *signature) mismatch(args []value) *obstacle {
	if len(args) != len(s.params) {
		noun := "inputs"
		if len(s.params) == 1 {
			noun = "input"
		}
		return fault("%s takes %d %s in an earlier criterion, and %d here", s, len(s.params), noun, len(args))
	}
	for i, arg := range arrange(s.params, args) {
		was, is := s.params[i].label(), arg.label()
		if was != "" && is != "" && lastWord(was) != lastWord(is) && !oneOf(string(was), plainInputs) && !oneOf(string(is), plainInputs) {
			return fault("%s takes %q in an earlier criterion, and %q here", s, was, is)
		}
	}
	return nil
}

// take widens the parameters to hold the arguments, which are in their order.
func (s *signature) take(args []value) *obstacle {
	s.params = slices.Clone(s.params)
	for i, arg := range args {
		param := &s.params[i]
		if param.name == "" {
			param.name, param.guessed = arg.name, arg.guessed
		}
		if was, is := param.absorb(arg); was != "" {
			return fault("%s takes %s in an earlier criterion, and %s here", s, was, is)
		}
	}
	return nil
}

// absorb widens v to hold other. If it cannot, it describes the two.
func (v *value) absorb(other value) (was, is string) {
	typ, fits := widest(v.typ, other.typ)
	if !fits {
		return describe(v.typ), describe(other.typ)
	}
	agreesWithAny := func(unit string) bool { return unit == "" || oneOf(unit, "unit|item|degree") }
	if v.unit != other.unit && !agreesWithAny(v.unit) && !agreesWithAny(other.unit) {
		return "a number of " + v.unit + "s", "a number of " + other.unit + "s"
	}
	if v.typ = typ; agreesWithAny(v.unit) {
		v.unit = other.unit
	}
	return "", ""
}

// answer learns the result's type from an expectation.
func (s *signature) answer(check action) *obstacle {
	want := *check.want
	switch check.compare {
	case model.Equals:
	case model.HasLength:
		if want.typ != (model.Type{Scalar: model.Int}) {
			return fault("a length is a whole number")
		}
		likely := model.Type{Scalar: anyScalar, Depth: 1}
		if want.unit == "character" || want.unit == "" && len(s.params) > 0 && s.params[0].typ == stringType {
			likely = stringType
		}
		s.likely = cmp.Or(s.likely, likely)
		return nil
	case model.Contains:
		if want.typ == stringType { // of a string, or of a list of them
			s.likely = cmp.Or(s.likely, stringType)
			return nil
		}
		want = value{typ: model.Type{Scalar: want.typ.Scalar, Depth: want.typ.Depth + 1}}
	case model.StartsWith, model.EndsWith:
		if want.typ != stringType {
			return fault("only a string starts or ends with something")
		}
	default:
		if !isNumber(want.typ) {
			return fault("only a number is greater or less than something")
		}
	}
	if was, is := s.result.absorb(want); was != "" {
		return fault("%s gives %s in an earlier criterion, and %s here", s, was, is)
	}
	return nil
}

func (s *signature) callable() *model.Callable {
	return &model.Callable{
		Kind: s.kind, Subject: s.subject, Name: s.name, Fails: s.fails,
		Params: params(s.params), Result: settled(cmp.Or(s.result.typ, s.likely), s.params),
	}
}

// settled gives an empty list the element type of a neighbour.
func settled(t model.Type, neighbours []value) model.Type {
	if t.Scalar != anyScalar {
		return t
	}
	t.Scalar = model.String
	if at := slices.IndexFunc(neighbours, func(v value) bool { return v.typ.Scalar != anyScalar }); at >= 0 {
		t.Scalar = neighbours[at].typ.Scalar
	}
	return t
}

// params gives each value a settled type and a name of its own.
func params(values []value) []model.Param {
	ordinals := [...]model.Name{"first", "second", "third", "fourth", "fifth", "sixth"}
	named := make([]model.Param, len(values))
	for i, v := range values {
		taken := func(name model.Name) bool {
			return slices.ContainsFunc(named[:i], func(p model.Param) bool { return p.Name == name })
		}
		name := v.name
		repeated := slices.ContainsFunc(slices.Concat(values[:i], values[i+1:]), func(other value) bool { return other.name == v.name })
		switch {
		case name == "" && len(values) == 1:
			name = "input"
		case name == "" && v.unit != "" && !isMoney(v.unit) && !taken(model.NameOf(v.unit+" count")):
			name = model.NameOf(v.unit + " count")
		case (name == "" || v.guessed && repeated) && i < len(ordinals):
			name = ordinals[i]
		}
		for n := i + 1; name == "" || taken(name); n++ {
			name = model.Name(fmt.Sprint(cmp.Or(v.name, "input"), " ", n))
		}
		named[i] = model.Param{Name: name, Type: settled(v.typ, values)}
	}
	return named
}
