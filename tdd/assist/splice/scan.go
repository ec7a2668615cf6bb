package splice

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"bdd/runner/codegen"
)

// scanned is source text beside its mask: the same bytes with comments turned
// to spaces and the inside of literals to underscores, so that every bracket
// and line break left is a real one. Unlike codegen.Scan, it reads text that
// may be broken: a quote that is never closed is an apostrophe of some prose.
type scanned struct {
	*dialect
	text, mask string
	comments   [][2]int
}

func (d *dialect) scan(text string) *scanned {
	s := &scanned{dialect: d, text: text}
	mask := []byte(text)
	for at := 0; at < len(text); {
		if end := s.commentEnd(at); end > at {
			s.comments = append(s.comments, [2]int{at, end})
			blank(mask[at:end])
			at = end
		} else if end := s.literalEnd(at, mask[:at]); end > at {
			copy(mask[at:end], `"`+strings.Repeat("_", end-at-2)+`"`)
			at = end
		} else {
			at++
		}
	}
	s.mask = string(mask)
	return s
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// WithoutComments blanks out the comments of source text.
func WithoutComments(file, text string) string {
	d := dialectOf(file)
	if d == nil {
		return text
	}
	plain := []byte(text)
	for _, comment := range d.scan(text).comments {
		blank(plain[comment[0]:comment[1]])
	}
	return string(plain)
}

// commentEnd returns the end of the comment that opens at the offset, or 0.
func (s *scanned) commentEnd(at int) int {
	rest := s.text[at:]
	switch {
	case s.name == python && rest[0] == '#', s.name == csharp && rest[0] == '#':
		return lineEnd(s.text, at)
	case s.name == python || rest[0] != '/':
		return 0
	case strings.HasPrefix(rest, "//"):
		return lineEnd(s.text, at)
	case !strings.HasPrefix(rest, "/*"):
		return 0
	}
	for i, depth := at+2, 1; i+1 < len(s.text); i++ {
		switch pair := s.text[i : i+2]; {
		case pair == "/*" && s.name == rust:
			depth, i = depth+1, i+1
		case pair == "*/" && depth == 1:
			return i + 2
		case pair == "*/":
			depth, i = depth-1, i+1
		}
	}
	return len(s.text)
}

// literalEnd returns the end of the string, character or regular expression
// that opens at the offset, or 0. before is the code that precedes it.
func (s *scanned) literalEnd(at int, before []byte) int {
	rest := s.text[at:]
	switch c := rest[0]; {
	case c == '/' && s.isScript():
		return s.regexpEnd(at, before)
	case c == '`' && s.name == golang:
		return s.closedBy(at+1, "`")
	case c == '`' && s.isScript():
		return s.quotedEnd(at+1, quoting{quote: "`", hole: "${", lines: true})
	case c == '\'' && s.name == rust && !isCharacter(rest): // a lifetime
		return 0
	case c != '"' && c != '\'':
		return 0
	}
	prefix := s.text[max(0, at-2):at]
	triple := strings.Repeat(rest[:1], 3)
	switch {
	case s.name == rust && rest[0] == '"':
		bare := strings.TrimRight(s.text[:at], "#")
		if strings.HasSuffix(bare, "r") {
			return s.closedBy(at+1, `"`+s.text[len(bare):at])
		}
		return s.quotedEnd(at+1, quoting{quote: `"`, lines: true})
	case s.name == csharp && rest[0] == '"' && (strings.HasSuffix(prefix, "@") || prefix == "@$"):
		return s.quotedEnd(at+1, quoting{quote: `"`, lines: true, verbatim: true})
	case s.name == csharp && strings.HasPrefix(rest, triple):
		return s.closedBy(at+3, triple)
	case s.name == csharp && strings.HasSuffix(prefix, "$"):
		return s.quotedEnd(at+1, quoting{quote: `"`, hole: "{"})
	case (s.name == python || s.name == java) && strings.HasPrefix(rest, triple):
		return s.quotedEnd(at+3, quoting{quote: triple, lines: true})
	}
	return s.quotedEnd(at+1, quoting{quote: rest[:1]})
}

func isCharacter(text string) bool {
	r, size := utf8.DecodeRuneInString(text[1:])
	return r == '\\' || strings.HasPrefix(text[1+size:], "'")
}

func (s *scanned) closedBy(from int, closer string) int {
	if n := strings.Index(s.text[from:], closer); n >= 0 {
		return from + n + len(closer)
	}
	return 0
}

type quoting struct {
	quote    string
	hole     string // opens code inside the string, up to the matching brace
	lines    bool   // it may span lines
	verbatim bool   // a quote is doubled, and a backslash is plain
}

func (s *scanned) quotedEnd(from int, q quoting) int {
	for at := from; at < len(s.text); at++ {
		switch rest := s.text[at:]; {
		case q.verbatim && strings.HasPrefix(rest, `""`), !q.verbatim && rest[0] == '\\', q.hole == "{" && strings.HasPrefix(rest, "{{"):
			at++
		case strings.HasPrefix(rest, q.quote):
			return at + len(q.quote)
		case rest[0] == '\n' && !q.lines:
			return 0
		case q.hole != "" && strings.HasPrefix(rest, q.hole):
			at = s.holeEnd(at + len(q.hole))
		}
	}
	return 0
}

// holeEnd returns the offset of the brace that ends the code inside a string.
func (s *scanned) holeEnd(at int) int {
	for depth := 0; at < len(s.text); at++ {
		switch c := s.text[at]; {
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return at
		case c == '}':
			depth--
		case c != '/':
			at = max(at, s.literalEnd(at, nil)-1)
		}
	}
	return at
}

// regexpEnd takes a slash for a regular expression where no value precedes it.
func (s *scanned) regexpEnd(at int, before []byte) int {
	before = bytes.TrimRight(before, " \t\r\n")
	if n := len(before); n > 0 && strings.IndexByte("(,=:[!&|?{;>", before[n-1]) < 0 && !bytes.HasSuffix(before, []byte("return")) {
		return 0
	}
	inClass := false
	for i := at + 1; i < len(s.text) && s.text[i] != '\n'; i++ {
		switch c := s.text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return i + 1
		}
	}
	return 0
}

// skipSpace returns the offset of the next code, or limit.
func (s *scanned) skipSpace(at, limit int) int {
	for at < limit && isSpace(s.mask[at]) {
		at++
	}
	return at
}

// closing returns the offset just past the bracket that matches the one at
// the offset, or 0.
func (s *scanned) closing(at int) int {
	if end := (codegen.Source{Code: s.mask}).Closing(at); end < len(s.mask) {
		return end + 1
	}
	return 0
}

// commentsAbove returns where the comments begin that stand directly above the
// code at the offset, and after floor.
func (s *scanned) commentsAbove(at, floor int) int {
	for line := lineStart(s.text, at); line > floor; {
		above := lineStart(s.text, line-1)
		if above < floor || strings.TrimSpace(s.text[above:line]) == "" || strings.TrimSpace(s.mask[above:line]) != "" {
			break
		}
		line, at = above, above+len(codegen.IndentAt(s.text, above))
	}
	return at
}

// firstString returns the first literal between two offsets, or "".
func (s *scanned) firstString(from, to int) string {
	open := strings.IndexByte(s.mask[from:to], '"')
	if open < 0 {
		return ""
	}
	open += from + 1
	return s.text[open : open+max(0, strings.IndexByte(s.mask[open:], '"'))]
}
