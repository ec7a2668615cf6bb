package splice

import (
	"slices"
	"strings"

	"bdd/runner/codegen"
)

// indented outlines the Python declarations between two offsets.
func (s *scanned) indented(from, to int, owner string) []Declaration {
	var all []Declaration
	for at := s.skipSpace(from, to); at < to; at = s.skipSpace(from, to) {
		d := Declaration{Owner: owner, Start: s.commentsAbove(at, from), head: at, lead: s.skipAnnotations(at, to)}
		d.End = s.blockEnd(d.lead, to)
		from = d.End
		s.classifyIndented(&d)
		all = append(all, d)
	}
	return all
}

// logicalEnd returns the end of the line at the offset, and of those that
// brackets or a backslash join to it.
func (s *scanned) logicalEnd(at, to int) int {
	for at < to && (s.mask[at] != '\n' || s.mask[at-1] == '\\') {
		if strings.IndexByte("([{", s.mask[at]) >= 0 {
			at = max(at, s.closing(at)-1)
		}
		at++
	}
	return min(at, to)
}

// blockEnd returns the end of the statement at the offset, with all that is
// indented under it.
func (s *scanned) blockEnd(at, to int) int {
	depth := len(codegen.IndentAt(s.text, at))
	end := s.logicalEnd(at, to)
	for next := s.skipSpace(end, to); next < to; next = s.skipSpace(end, to) {
		if len(codegen.IndentAt(s.text, next)) <= depth && !slices.Contains([]string{"else", "elif", "except", "finally"}, s.wordAt(next)) {
			break
		}
		end = s.logicalEnd(next, to)
	}
	return end
}

func (s *scanned) classifyIndented(d *Declaration) {
	at := d.lead
	next := func() string {
		word := s.wordAt(at)
		at = s.skipSpace(at+len(word), d.End)
		return word
	}
	first := next()
	if first == "async" {
		first = next()
	}
	switch rest := s.mask[at:d.End]; {
	case first == "import", first == "from" && strings.Contains(rest, " import "):
		d.Kind = Import
	case first == "def" || first == "class":
		name := next()
		for at < d.End && s.mask[at] != ':' {
			if s.mask[at] == '(' || s.mask[at] == '[' {
				at = max(at, s.closing(at)-1)
			}
			at++
		}
		if at >= d.End || s.skipSpace(at+1, d.End) == d.End {
			return
		}
		// Steps may all have one name, and differ only in their decorator's pattern.
		d.Kind, d.Name, d.Body, d.variant = Function, name, at+1, s.firstString(d.head, d.lead)
		if first == "class" {
			d.Kind, d.Members = Container, s.indented(d.Body, d.End, name)
		}
	case first != "" && !strings.HasPrefix(rest, "==") && (strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, ":") && (d.Owner != "" || strings.Contains(rest, "="))) && first != "try":
		d.Kind, d.Name = Value, first
	}
}

// reindent returns the text between two offsets as it would stand at the
// indentation to, in steps of unit. Its first line comes without any.
func (s *scanned) reindent(start, end int, to, unit string) string {
	code, mask, from := s.text[start:end], s.mask[start:end], codegen.IndentAt(s.text, start)
	margin := codegen.IndentAt(s.text, s.skipSpace(0, len(s.mask)))
	step := len(s.indentUnit(margin)) - len(margin)
	var out strings.Builder
	for at := 0; at < len(code); {
		end := min(lineEnd(mask, at)+1, len(code)) // a string's own lines stay as they are
		line := code[at:end]
		if body := strings.TrimLeft(line, " \t"); at > 0 && body != "\n" {
			deeper := max(0, len(line)-len(body)-len(from))
			line = to + strings.Repeat(unit, deeper/step) + strings.Repeat(" ", deeper%step) + body
		} else {
			line = body
		}
		out.WriteString(line)
		at = end
	}
	return out.String()
}

// indentUnit returns the least indentation of code that is deeper than base,
// or else base with the language's usual step.
func (s *scanned) indentUnit(base string) string {
	least := ""
	for at := s.skipSpace(0, len(s.mask)); at < len(s.mask); at = s.skipSpace(lineEnd(s.mask, at), len(s.mask)) {
		if indent := codegen.IndentAt(s.text, at); len(indent) > len(base) && strings.HasPrefix(indent, base) && (least == "" || len(indent) < len(least)) {
			least = indent
		}
	}
	if least == "" {
		return base + s.indent
	}
	return least
}
