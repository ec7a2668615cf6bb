package bind

import (
	"cmp"
	"strings"

	"bdd/model"
)

// spell shows the calls and checks of a compiled scenario in no particular
// language, so that its author can see how the words were read.
func (b *book) spell(s *scenario, steps [][]bound) string {
	literal := func(v value, line int) string {
		if v.operand.Literal != "" {
			return v.operand.Literal
		}
		return s.lines[line].literals[v.operand.Slot]
	}
	var parts []string
	for i, step := range steps {
		for _, a := range step {
			var part string
			switch a.op {
			case model.OpRemember, model.OpEnsure:
				continue
			case model.OpExpectSuccess:
				part = "no error"
			case model.OpExpectError:
				part = cmp.Or(a.errorType, "error")
			case model.OpExpectResult:
				part = "result"
			default:
				args := make([]string, len(a.args))
				for n, arg := range a.args {
					args[n] = literal(arg, arg.line)
				}
				part = callName(b.callables[a.target]) + "(" + strings.Join(args, ", ") + ")"
			}
			if a.want != nil {
				part += " " + relation(a.compare, a.negated) + " " + literal(*a.want, i)
			}
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "; ")
}

func callName(c *model.Callable) string {
	switch {
	case c.Kind != model.Constructor:
		return string(c.Name)
	case c.Primary:
		return "new " + string(c.Subject)
	}
	return string(join("new", c.Subject, c.Name))
}

func relation(compare model.Comparison, negated bool) string {
	words := strings.ReplaceAll(string(compare), "_", " ")
	if compare == model.Equals {
		words = "is"
	}
	switch {
	case !negated:
		return words
	case compare == model.Equals:
		return "is not"
	}
	return "not " + words
}
