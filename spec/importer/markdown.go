package importer

import (
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/spec/source"
)

var (
	headingLine = lazy.Regexp(`^(#{1,6})(?:\s+|(\pL))(.*?)(?:\s+#+)?$`)
	// The outline numbers of "2.1 WHEN" mark an item; those of "2.5 seconds" do not.
	itemLine = lazy.Regexp(`^(?:([-*+•])\s+|(\d{1,4}[.)])\s+|(\d+(?:\.\d+)+\.?)\s+([^\p{Ll}\s]))(?:\[[ xX-]\]\*?\s+)?`)
	// labelled matches "**Key**: text" and "**Key:** text".
	labelled = lazy.Regexp(`^\*\*([^*\n]{1,60}?)\s*(?:[:：]\s*\*\*|\*\*\s*(?:\*?\([^)]*\)\*?)?\s*[:：])\s*`)
)

type kind int

const (
	paragraph kind = iota
	item
	heading
	verbatim // a code fence, a table or front matter
	comment
)

// block is a heading, a paragraph, or a list item with all that is nested in it.
type block struct {
	kind      kind
	line, end int
	level     int    // a heading's depth, or an item's indentation
	numbered  bool   // an item of an ordered list
	text      string // lines are parted by \n, and each nested item starts with nested
	used      bool
	note      string // what was left out of a block that was used
}

// nested starts an item inside another.
const nested = "\n\t"

func (b *block) isProse() bool { return b.kind == paragraph || b.kind == item }

// blockReader cuts Markdown into blocks, a line at a time.
type blockReader struct {
	blocks []*block
	texts  [][]string // of each block
	open   int        // the block that a wrapped line continues, or -1
	item   int        // the block that an indented line belongs to, or -1
	closer string     // ends the fence or comment that is open
}

func readBlocks(file *source.File) ([]*block, error) {
	r := &blockReader{open: -1, item: -1}
	n, spaces := 0, strings.NewReplacer("\t", "    ", "\u00A0", " ")
	// To Markdown, a lone carriage return ends a line too.
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.Text)) {
		if n++; r.closer == "" && source.IsConflictMarker(line) {
			return nil, source.Conflict(codeUnreadable, model.Position{File: file.Path, Line: n})
		}
		r.read(n, spaces.Replace(line))
	}
	for i, b := range r.blocks {
		b.text = strings.Join(r.texts[i], "")
	}
	return r.blocks, nil
}

func (r *blockReader) start(b block, text string) int {
	b.end = b.line
	r.blocks, r.texts = append(r.blocks, &b), append(r.texts, []string{text})
	return len(r.blocks) - 1
}

func (r *blockReader) extend(i, n int, joint, text string) {
	r.blocks[i].end, r.texts[i], r.open = n, append(r.texts[i], joint, text), i
}

func (r *blockReader) read(n int, line string) {
	text := strings.TrimSpace(line)
	indent := len(line) - len(strings.TrimLeft(line, " "))
	if r.closer != "" {
		r.blocks[len(r.blocks)-1].end = n
		if r.closer == "-->" && strings.Contains(text, r.closer) || strings.HasPrefix(text, r.closer) && strings.Trim(text, r.closer[:1]) == "" {
			r.closer = ""
		}
		return
	}
	if text = strings.TrimLeft(text, "> "); r.readVerbatim(n, text) {
		return
	}
	switch text = dropComments(text); {
	case strings.Trim(text, "-=*_ ") == "":
		r.open = -1
	case text[0] == '#' && indent < 4 && r.readHeading(n, text):
	default:
		r.readProse(n, indent, text)
	}
}

// readVerbatim takes a line that opens something whose words are not read.
func (r *blockReader) readVerbatim(n int, text string) bool {
	what, kind := "", verbatim
	switch {
	case n == 1 && text == "---":
		what, r.closer = "front matter", text
	case strings.HasPrefix(text, "```") && !strings.Contains(strings.TrimLeft(text, "`"), "`"), strings.HasPrefix(text, "~~~"):
		what, r.closer = "a code block", text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
	case strings.HasPrefix(text, "<!--") && !strings.Contains(text, "-->"):
		what, kind, r.closer = "a comment", comment, "-->"
	case strings.HasPrefix(text, "<!--") && dropComments(text) == "":
		what, kind = "a comment", comment
	case strings.HasPrefix(text, "|"):
		if last := len(r.blocks) - 1; last >= 0 && r.blocks[last].kind == verbatim && r.blocks[last].end == n-1 {
			r.blocks[last].end = n
			return true
		}
		what = "a table"
	default:
		return false
	}
	r.start(block{kind: kind, line: n}, what)
	r.open = -1
	return true
}

func (r *blockReader) readHeading(n int, text string) bool {
	match := headingLine().FindStringSubmatch(text)
	// "###Requirement" is a heading to OpenSpec, but "#tag" is not one to anybody.
	if match == nil || match[2] != "" && len(match[1]) == 1 {
		return false
	}
	r.start(block{kind: heading, line: n, level: len(match[1])}, match[2]+match[3])
	r.open, r.item = -1, -1
	return true
}

func (r *blockReader) readProse(n, indent int, text string) {
	inside := r.item >= 0 && indent >= r.blocks[r.item].level+2
	if match := itemLine().FindStringSubmatch(text); match != nil {
		words, numbered := match[4]+text[len(match[0]):], match[1] == ""
		// Bullets right under a numbered item belong to it, indented or not.
		if inside || !numbered && r.item >= 0 && r.open == r.item && r.blocks[r.item].numbered {
			if numbered {
				words = "(" + strings.TrimRight(match[2]+match[3], ".)") + ") " + words
			}
			r.extend(r.item, n, nested, words)
			return
		}
		r.item = r.start(block{kind: item, line: n, level: indent, numbered: numbered}, words)
		r.open = r.item
		return
	}
	opensField := labelled().MatchString(text) && leadingKeyword(text) == "" || isCriteriaMarker(text)
	switch {
	case inside && !isCriteriaMarker(text):
		r.extend(r.item, n, "\n", text)
	case r.open >= 0 && !opensField:
		r.extend(r.open, n, "\n", text)
	default:
		r.open, r.item = r.start(block{kind: paragraph, line: n}, text), -1
		if isCriteriaMarker(text) {
			r.open = -1
		}
	}
}
