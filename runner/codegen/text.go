package codegen

import (
	"cmp"
	"embed"
	"strings"
	"unicode"
)

// Templates returns a reader of embedded files whose names end in suffix. It
// takes a name without that, and pairs of an old and a new text to replace.
func Templates(files embed.FS, suffix string) func(name string, pairs ...string) string {
	return func(name string, pairs ...string) string {
		content, _ := files.ReadFile(name + suffix)
		return strings.NewReplacer(pairs...).Replace(string(content))
	}
}

// Compact drops all spacing, so that code compares alike however it is laid out.
func Compact(code string) string { return strings.Join(strings.Fields(code), "") }

// OneLine makes a text fit for a line comment or a message: whatever a reader
// could not see, line breaks included, becomes one space.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

// Whose names the owner of a file of steps or tests, given its plan's requirement.
func Whose(id string) string {
	if id == "shared" {
		return "more than one requirement"
	}
	return cmp.Or(id, "scenarios that have no requirement")
}

// Appended adds a paragraph to the end of a text, after one blank line.
func Appended(text, paragraph string) string {
	if text = strings.TrimRight(text, " \t\n"); text == "" {
		return paragraph
	}
	return text + "\n\n" + paragraph
}

// LineCounter returns what gives the line of an offset, counted from 1. It
// reads the text once if the offsets come in order.
func LineCounter(text string) func(offset int) int {
	line, counted := 1, 0
	return func(offset int) int {
		if offset < counted {
			line, counted = 1, 0
		}
		line, counted = line+strings.Count(text[counted:offset], "\n"), offset
		return line
	}
}
