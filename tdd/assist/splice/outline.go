// Package splice puts the declarations that a model wrote into source files,
// and leaves every other declaration as it is. Go is read with go/ast; the
// other languages by their braces or their indentation.
package splice

import (
	"iter"
	"path"
	"strings"
)

// Kind is the sort of a declaration.
type Kind int

// The kinds.
const (
	Statement Kind = iota // anything that declares no name
	Import
	Function  // also a method, a constructor, or a call that defines a step or a test
	Value     // a variable, constant or field, or a type that is replaced whole
	Container // a class or impl block, whose members are replaced one by one
)

// Declaration is one piece of a source file, located by byte offsets.
type Declaration struct {
	Kind        Kind
	Name, Owner string // Owner is a member's container, or a Go method's receiver
	Members     []Declaration

	Start int // of the comments above it
	head  int // of its annotations
	lead  int // of its own first word
	Body  int // just past the brace or colon that opens its body, or 0
	End   int

	variant string // tells overloads apart
}

// Supports reports whether the file is in a language that can be spliced.
func Supports(file string) bool { return dialectOf(file) != nil }

// Language is the name that a code fence gives the file's language.
func Language(file string) string {
	if d := dialectOf(file); d != nil {
		return d.name
	}
	return strings.TrimPrefix(path.Ext(file), ".")
}

// Outline lists the declarations of a source file, in order.
func Outline(file, text string) ([]Declaration, error) {
	d := dialectOf(file)
	switch {
	case d == nil:
		return nil, nil
	case d.name == golang:
		return outlineGo(text)
	case d.name == python:
		return d.scan(text).indented(0, len(text), ""), nil
	}
	return d.scan(text).braced(0, len(text), "")
}

// Signature is a function's heading, without the brace or colon that ends it.
// It is empty for a function that has no block.
func Signature(text string, d *Declaration) string {
	return strings.TrimSpace(text[d.lead:max(d.lead, d.Body-1)])
}

// All yields each declaration and then its members, with its container or nil.
func All(declarations []Declaration) iter.Seq2[*Declaration, *Declaration] {
	return func(yield func(_, _ *Declaration) bool) { walk(declarations, nil, yield) }
}

func walk(declarations []Declaration, parent *Declaration, yield func(_, _ *Declaration) bool) bool {
	for i := range declarations {
		if d := &declarations[i]; !yield(d, parent) || !walk(d.Members, d, yield) {
			return false
		}
	}
	return true
}

// Identifiers yields the words of text that could be names.
func Identifiers(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return r < 0x80 && !isWord(byte(r)) })
}

// Mentions counts a name in text.
func Mentions(text, name string) (n int) {
	for word := range Identifiers(text) {
		if word == name {
			n++
		}
	}
	return n
}

// Fold is a name without its style: find_all, findAll and "find all" are one.
func Fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), " ", ""))
}

func isWord(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}
