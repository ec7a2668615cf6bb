package codegen

import (
	"encoding/json"
	"strings"

	"bdd/model"
	"bdd/runner/toolchain"
)

// Syntax is how a language writes values, as text or as its own expressions.
type Syntax[T any] struct {
	// Scalar writes a value that is not a list. It gets a string's decoded
	// text, and otherwise the JSON, with ".0" added to a Float that is whole.
	Scalar func(scalar model.Scalar, text string) T
	// List writes a list of this type, whose elements are written already.
	List func(t model.Type, elements []T) T
}

// Literal writes one of a plan's JSON values, which is of this type.
func (s Syntax[T]) Literal(literal string, t model.Type) T {
	// The plan has checked that its literals decode.
	switch {
	case t.Depth > 0:
		var elements []json.RawMessage
		_ = json.Unmarshal([]byte(literal), &elements)
		written := make([]T, len(elements))
		for i, element := range elements {
			written[i] = s.Literal(string(element), t.Elem())
		}
		return s.List(t, written)
	case t.Scalar == model.String:
		var text string
		_ = json.Unmarshal([]byte(literal), &text)
		return s.Scalar(t.Scalar, text)
	case t.Scalar == model.Float && !strings.ContainsAny(literal, ".eE"):
		literal += ".0"
	}
	return s.Scalar(t.Scalar, literal)
}

// StubMessage is what the stub of the production code with this name throws.
func StubMessage(name string) string { return toolchain.StubMarker + ": " + name }
