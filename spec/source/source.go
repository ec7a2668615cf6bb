// Package source turns a file, as people save it, into text that can be
// parsed, pointed into and written back in its own style.
package source

import (
	"strings"
	"unicode/utf8"

	"bdd/model"
	"bdd/model/project"
)

const (
	byteOrderMark = "\uFEFF"
	// stride is the distance between remembered positions. It keeps At cheap
	// even in a file that is one long line.
	stride = 512
)

// File is the text of a file, without its byte order mark.
type File struct {
	Path  string
	Text  string
	bom   string
	marks []model.Position // of every stride-th byte
}

// Decode checks that data is UTF-8 text. code is that of the refusal.
func Decode(path string, data []byte, code string) (*File, error) {
	const resave = "Save the file as UTF-8."
	if err := project.CheckContent(path, data); err != nil {
		return nil, err
	}
	f := &File{Path: path, Text: string(data)}
	if len(data) >= 2 && (f.Text[:2] == "\xFF\xFE" || f.Text[:2] == "\xFE\xFF" || (data[0] == 0) != (data[1] == 0)) {
		return nil, model.Refuse(code, "the file is saved as UTF-16").In(model.Position{File: path, Line: 1}, resave)
	}
	if text, ok := strings.CutPrefix(f.Text, byteOrderMark); ok {
		f.Text, f.bom = text, byteOrderMark
	}
	f.marks = append(make([]model.Position, 0, len(f.Text)/stride+1), model.Position{File: path, Line: 1, Column: 1})
	for end := stride; end <= len(f.Text); end += stride {
		f.marks = append(f.marks, advance(f.marks[len(f.marks)-1], f.Text[end-stride:end]))
	}
	if !utf8.ValidString(f.Text) {
		at := firstInvalid(f.Text)
		return nil, model.Refuse(code, "the byte 0x%02X is not UTF-8, so the file is in another encoding", f.Text[at]).In(f.At(at), resave)
	}
	return f, nil
}

func firstInvalid(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return len(text)
}

// At returns the position of a byte of Text. Columns count characters.
func (f *File) At(offset int) model.Position {
	return advance(f.marks[offset/stride], f.Text[offset-offset%stride:offset])
}

func advance(at model.Position, text string) model.Position {
	if lines := strings.Count(text, "\n"); lines > 0 {
		at.Line, at.Column = at.Line+lines, 1
		text = text[strings.LastIndexByte(text, '\n')+1:]
	}
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			at.Column++
		}
	}
	return at
}

// Newline is the line end that the file uses.
func (f *File) Newline() string {
	if at := strings.IndexByte(f.Text, '\n'); at > 0 && f.Text[at-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// Encode returns the bytes of the file when it holds text instead.
func (f *File) Encode(text string) []byte {
	return append(append(make([]byte, 0, len(f.bom)+len(text)), f.bom...), text...)
}

// Holds reports whether data is what the file was decoded from.
func (f *File) Holds(data []byte) bool {
	return len(data) == len(f.bom)+len(f.Text) && string(data[:len(f.bom)]) == f.bom && string(data[len(f.bom):]) == f.Text
}

// IsConflictMarker reports whether line opens or closes a merge conflict. The
// row of equals signs between them is also a Markdown underline.
func IsConflictMarker(line string) bool {
	if !strings.HasPrefix(line, "<<<<<<<") && !strings.HasPrefix(line, ">>>>>>>") {
		return false
	}
	return len(line) == 7 || line[7] <= ' '
}

// Conflict is the refusal for a merge-conflict marker.
func Conflict(code string, at model.Position) *model.Refusal {
	return model.Refuse(code, "the file has merge-conflict markers").In(at, "Finish the merge: keep the lines you want and delete the markers.")
}
