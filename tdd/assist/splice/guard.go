package splice

import (
	"cmp"
	"fmt"
	"strings"

	"bdd/runner/codegen"
)

// Opening is a function's heading as the start of a reply. A model's tokenizer
// joins Python's colon to a bracket before it, so that comes too.
func Opening(file File, d *Declaration) string {
	if Language(file.Path) == python {
		return Signature(file.Text, d) + ":"
	}
	return Signature(file.Text, d)
}

// Docstring is the first line of a body in Python, where a model would otherwise
// spend half its reply on one. It is empty in other languages.
func Docstring(file, text string) string {
	if Language(file) != python {
		return ""
	}
	return "\n    \"\"\"" + text + `"""`
}

// GuardOpening is a function up to the condition of a check on its arguments.
func GuardOpening(file File, d *Declaration, about string) string {
	lang, comment := dialectOf(file.Path), "//"
	if lang.name == python {
		comment = "#"
	}
	return fmt.Sprintf("%s\n%s%s %s\n%[2]sif", file.Text[d.lead:d.Body], lang.indent, comment, about)
}

// Guarded is a function that first fails with a message, which is a string
// literal, if a condition holds. The condition is as it follows "if".
func Guarded(file File, d *Declaration, condition, message string) string {
	s := dialectOf(file.Path).scan(file.Text)
	at := s.skipSpace(d.Body, d.End)
	outer := codegen.IndentAt(s.text, d.lead)
	indent := outer + s.indentUnit("")
	condition = strings.TrimRight(strings.TrimSpace(condition), " :{")
	guard := fmt.Sprintf("if %s {\n%s%s%s\n%[2]s}", condition, indent, s.indentUnit(""), s.failure(d, message))
	after := d.Body
	if s.name == python {
		guard = fmt.Sprintf("if %s:\n%s%s%s", condition, indent, s.indentUnit(""), s.failure(d, message))
		if strings.HasPrefix(s.mask[at:], `"`) { // a docstring
			after = s.logicalEnd(at, d.End)
		}
	}
	return outer + s.text[d.lead:after] + "\n" + indent + guard + s.text[after:d.End]
}

// failure is the statement with which a function fails.
func (s *scanned) failure(d *Declaration, message string) string {
	if s.name != golang {
		return fmt.Sprintf(s.fails, message)
	}
	signature, zero := Signature(s.text, d), ""
	if result, both := strings.CutSuffix(signature[strings.LastIndexByte(signature, '(')+1:], ", error)"); both {
		zero = cmp.Or(map[string]string{"string": `""`, "bool": "false", "int": "0", "int64": "0", "float64": "0"}[result], "nil") + ", "
	}
	return "return " + zero + "errors.New(" + message + ")"
}

// ExampleStarts are what a model writes, at the margin, once it has finished
// the code and starts to show it off.
func ExampleStarts(file string) []string {
	switch Language(file) {
	case python:
		return []string{"\nprint(", "\nassert ", "\nif __name__", "\ndef main(", "\n# Example", "\n# Test"}
	case golang:
		return []string{"\nfunc main("}
	case rust:
		return []string{"\nfn main(", "\n#[cfg(test)]"}
	}
	return []string{"\nconsole.log(", "\n// Example"}
}
