package codegen

import "strings"

// Source is text in a language with C's comments and brackets.
type Source struct {
	Text string
	// Code is Text with the same offsets and lines, in which a comment is spaces
	// and a literal is underscores between double quotes. Search this.
	Code string
}

// Span is a part of a Source, from its first byte to just after its last.
type Span struct{ From, To int }

// Scan finds the comments and literals in text. literalEnd returns the offset
// just after the string or character that starts at an offset, or 0 if none does.
func Scan(text string, literalEnd func(text string, at int) int) Source {
	code := []byte(text)
	for at := 0; at < len(text); {
		end, filler := 0, byte(' ')
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, "//"):
			end = after(text, at, "\n")
		case strings.HasPrefix(rest, "/*"):
			end = after(text, at+2, "*/")
		default:
			end, filler = literalEnd(text, at), '_'
		}
		for i := at; i < end; i++ {
			if code[i] != '\n' {
				code[i] = filler
			}
		}
		if end > at && filler == '_' {
			code[at], code[end-1] = '"', '"'
		}
		at = max(at+1, end)
	}
	return Source{Text: text, Code: string(code)}
}

func after(text string, from int, closer string) int {
	if at := strings.Index(text[from:], closer); at >= 0 {
		return from + at + len(closer)
	}
	return len(text)
}

// QuotedEnd is a literalEnd for a literal with backslash escapes, between two
// of the first of these quotes that stands at the offset.
func QuotedEnd(text string, at int, quotes ...string) int {
	for _, quote := range quotes {
		if !strings.HasPrefix(text[at:], quote) {
			continue
		}
		for i := at + len(quote); i < len(text); i++ {
			if text[i] == '\\' {
				i++
			} else if strings.HasPrefix(text[i:], quote) {
				return i + len(quote)
			}
		}
		return len(text)
	}
	return 0
}

// Closing returns the offset of the bracket that closes the one at open, or
// the length of the text if none does.
func (s Source) Closing(open int) int {
	depth := 0
	for i := open; i < len(s.Code); i++ {
		switch s.Code[i] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(s.Code)
}

// Items splits what is inside the bracket at open at its own commas, and trims
// each item. With generics, a comma between < and > divides nothing.
func (s Source) Items(open int, generics bool) (items []Span) {
	end, from, angles := s.Closing(open), open+1, 0
	for i := from; i <= end; i++ {
		switch {
		case i == end || s.Code[i] == ',' && angles == 0:
			if item := s.Trim(Span{from, i}); item.From < item.To {
				items = append(items, item)
			}
			from = i + 1
		case strings.IndexByte("([{", s.Code[i]) >= 0:
			i = min(s.Closing(i), end-1)
		case generics && s.Code[i] == '<':
			angles++
		case angles > 0 && s.Code[i] == '>':
			angles--
		}
	}
	return items
}

// Trim leaves out the spaces and comments at a span's ends.
func (s Source) Trim(span Span) Span {
	rest := strings.TrimLeft(s.Code[span.From:span.To], " \t\r\n")
	from := span.To - len(rest)
	return Span{from, from + len(strings.TrimRight(rest, " \t\r\n"))}
}

// Line is the line of an offset, counted from 1.
func (s Source) Line(offset int) int { return 1 + strings.Count(s.Text[:offset], "\n") }

// After is the offset just past the bracket that closes the one at open.
func (s Source) After(open int) int { return min(s.Closing(open)+1, len(s.Code)) }

// CodeOf is a span of the Code.
func (s Source) CodeOf(span Span) string { return s.Code[span.From:span.To] }

// TextOf is a span of the Text.
func (s Source) TextOf(span Span) string { return s.Text[span.From:span.To] }

// WithLast is the text with lines added, as a paragraph, at the end of the braces at open.
func (s Source) WithLast(open int, lines string) string {
	closing := s.Closing(open)
	before, gap := strings.TrimRight(s.Text[:closing], " \t\n"), "\n\n"
	if len(before) == open+1 {
		gap = "\n"
	}
	return before + gap + lines + IndentAt(s.Text, closing) + s.Text[closing:]
}

// WithNext is the text with lines added, as a paragraph, on the first line that
// holds anything after an offset. It reports false if the offset's own line does.
func (s Source) WithNext(offset int, lines string) (string, bool) {
	next := len(s.Text) - len(strings.TrimLeft(s.Text[offset:], " \t\n"))
	start := strings.LastIndexByte(s.Text[:next], '\n') + 1
	return s.Text[:start] + lines + "\n" + s.Text[start:], start > offset
}
