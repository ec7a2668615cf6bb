package codegen

import "strings"

// IndentAt is the indentation of the line that holds an offset.
func IndentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
