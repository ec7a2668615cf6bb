package codegen

import (
	"strings"
	"unicode"

	"bdd/model"
)

// OpsIn reads what a compiled step does from its body, by the names that the
// worlds of all languages have for their methods.
func OpsIn(body string) (ops model.Ops) {
	for _, rest := range strings.Split(body, ".")[1:] {
		name := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
		switch name = strings.ToLower(name); name {
		case "remember", "create", "call":
			ops = ops.With(model.Op(name))
		case "send": // most worlds arrange with it too
			ops = ops.With(model.OpSend).With(model.OpSet)
		case "set", "arrange":
			ops = ops.With(model.OpSet)
		case "ask", "answers":
			ops = ops.With(model.OpExpectQuery)
		case "failure", "failureof", "fails":
			ops = ops.With(model.OpExpectError)
		case "result", "returns":
			ops = ops.With(model.OpExpectResult).With(model.OpExpectSuccess)
		}
	}
	return ops
}
