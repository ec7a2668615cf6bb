package model

import (
	"slices"
	"strings"
	"unicode"
)

// Name is an identifier as lower-case words with a space between them, such
// as "find anagrams". Each language spells it in its own style.
type Name string

// NameOf finds the words in prose or in an identifier of any style.
func NameOf(text string) Name {
	var name []rune
	runes, gap := []rune(text), false
	for i, r := range runes {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			gap = true
			continue
		}
		if i > 0 && unicode.IsUpper(r) {
			gap = gap || !unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])
		}
		if gap && len(name) > 0 {
			name = append(name, ' ')
		}
		name, gap = append(name, unicode.ToLower(r)), false
	}
	return Name(name)
}

// Words splits the name.
func (n Name) Words() []string { return strings.Fields(string(n)) }

// Scalar is the type of a value that is not a list.
type Scalar string

// The scalars. Void is the result of a call that returns nothing.
const (
	Void   Scalar = ""
	Bool   Scalar = "bool"
	Int    Scalar = "int"  // every example fits 32 bits
	Long   Scalar = "long" // it needs 64
	Float  Scalar = "float"
	String Scalar = "string"
)

// Type is a scalar inside Depth lists: {Int, 2} is a list of lists of integers.
type Type struct {
	Scalar Scalar
	Depth  int
}

// Elem is the type of a list's elements.
func (t Type) Elem() Type { return Type{t.Scalar, t.Depth - 1} }

// Param is a named, typed place for a value.
type Param struct {
	Name Name
	Type Type
	// Pattern is set for a pending definition's String that stands in no quotes,
	// such as a date. It is a regular expression that every runner reads alike.
	Pattern string
}

// CallableKind tells functions from the members of a subject.
type CallableKind string

// The kinds of callable.
const (
	Function    CallableKind = "function"
	Constructor CallableKind = "constructor"
	Method      CallableKind = "method" // it may change the subject
	Query       CallableKind = "query"  // it only answers
)

// Callable is a piece of production code that tests call. Its signature is
// inferred from the whole backlog.
type Callable struct {
	Kind    CallableKind
	Subject Name // empty for a function
	// Name tells a subject's constructors apart by their parameters, as in
	// "with balance", and is empty for the one that takes none.
	Name    Name
	Params  []Param
	Result  Type // Void for a constructor
	Fails   bool // some criterion expects an error from it
	Primary bool // it is the constructor that deserves the plain name
}

// Op is what a binding does to the world, which holds one scenario's inputs,
// its subject, and the result or error of its last call.
//
// Every op but OpRemember and OpExpectError first fails on an error that is still
// stored. OpCall and OpSend mark the world as having acted.
type Op string

// The ops.
const (
	OpRemember Op = "remember" // append Args[0] to the inputs under Name, which may be empty
	OpCreate   Op = "create"   // make the subject with a constructor; store its error
	OpEnsure   Op = "ensure"   // the same, with no arguments, unless there is a subject
	OpCall     Op = "call"     // call a function; store its result or error
	OpSend     Op = "send"     // the same for a method of whichever subject there is
	OpSet      Op = "set"      // an OpSend that only arranges

	OpExpectResult  Op = "expect_result"  // compare the stored result; fail if nothing was called
	OpExpectQuery   Op = "expect_query"   // ask whichever subject there is, and compare its answer
	OpExpectError   Op = "expect_error"   // take the stored error, and compare its message if Want is set
	OpExpectSuccess Op = "expect_success" // fail if nothing was called
)

// Checks reports whether the op is an expectation.
func (o Op) Checks() bool { return strings.HasPrefix(string(o), "expect_") }

// Ops is a set of ops, as text so that what holds it can be compared.
type Ops string

// With adds an op to the set.
func (s Ops) With(op Op) Ops { return s + "(" + Ops(op) + ")" }

// Has reports whether the set holds the op.
func (s Ops) Has(op Op) bool { return strings.Contains(string(s), "("+string(op)+")") }

// Comparison is how an expectation holds what it got against what it wants.
type Comparison string

// The comparisons.
const (
	Equals      Comparison = "equals"     // floats have a tolerance, and a nil list is []
	Contains    Comparison = "contains"   // a substring, or an element of a list
	HasLength   Comparison = "has_length" // in elements or Unicode code points
	StartsWith  Comparison = "starts_with"
	EndsWith    Comparison = "ends_with"
	GreaterThan Comparison = "greater_than"
	LessThan    Comparison = "less_than"
	AtLeast     Comparison = "at_least"
	AtMost      Comparison = "at_most"
)

// Operand is a value that a binding uses.
type Operand struct {
	Literal string // JSON; empty when the value is captured from the step
	Slot    int    // the capture, counted from 0
	Type    Type   // of the Literal itself, which may be narrower than its parameter
}

// Binding is one thing that a step does, in no particular language.
//
// A step definition serves every subject, so for a method or a query it
// uses only the Callable's Name and parameter names.
type Binding struct {
	Op       Op
	Name     Name // of a remembered input
	Callable *Callable
	Args     []Operand // in the order of the Callable's Params
	// FromInputs means that the arguments are the remembered inputs, which are
	// then forgotten. Each parameter takes the input of its name, and the
	// other inputs fill the other parameters in order.
	FromInputs bool
	Compare    Comparison
	Negated    bool
	Want       *Operand
	// ErrorType is the class that an expected error must be, or descend from, as
	// the criterion spells it. Go and Rust have no such classes, and ignore it.
	ErrorType string
}

// Sentence is a step's text with its literals cut out. It has one more part
// than it has slots.
type Sentence []string

// Fill puts a value in each slot.
func (s Sentence) Fill(value func(slot int) string) string {
	var text strings.Builder
	for i, part := range s {
		if i > 0 {
			text.WriteString(value(i - 1))
		}
		text.WriteString(part)
	}
	return text.String()
}

// Definition is a step definition that a plan needs. A compiled one has
// Bindings, and each of its slots captures any JSON literal as text. A pending
// one has none, and its slots are a String, an Int, a Long or a Float.
type Definition struct {
	Sentence Sentence
	Name     Name      // from the sentence; two definitions may share it
	Kinds    []Keyword // those of the steps that it serves
	Example  string    // the text of one of them
	Slots    []Param   // with distinct names; typed only if it is pending
	Bindings []Binding
	// Twin is the other meaning of a sentence that both arranges and checks,
	// such as "the balance is 100". A runner that ignores keywords needs one
	// definition for the two, which checks once the world has acted.
	Twin *Definition

	Table, DocString bool // what follows a pending step
}

// Pending reports whether someone has to write the definition's body.
func (d Definition) Pending() bool { return len(d.Bindings) == 0 }

// NeedsRegexp reports whether a slot is one that no Cucumber Expression has a parameter for.
func (d Definition) NeedsRegexp() bool {
	return slices.ContainsFunc(d.Slots, func(slot Param) bool { return slot.Pattern != "" })
}

// Checks reports whether the definition is a compiled expectation.
func (d Definition) Checks() bool { return !d.Pending() && d.Bindings[0].Op.Checks() }

// Table is the unit test of one function: a row for each criterion that calls
// it once and expects a value or an error. Its names and types come from its
// own rows alone, so that no other requirement changes it.
type Table struct {
	Function *Callable
	Columns  []Param // one for each parameter
	Want     Type    // Void if every row fails
	Rows     []TableRow
}

// TableRow is one criterion in a Table. Its values are JSON.
type TableRow struct {
	Criterion int // counted from 1
	Args      []string
	Want      string // empty if the call must fail
	Error     string // its exact message if so, and otherwise empty
}

// Script is the unit test of a criterion that fits no Table. Its operands are
// all literals, and it neither remembers nor uses inputs.
type Script struct {
	Criterion int // counted from 1
	Text      string
	Bindings  []Binding
}

// IsBlank reports whether the test's body is left for somebody to write.
func (s Script) IsBlank() bool { return len(s.Bindings) == 0 }
