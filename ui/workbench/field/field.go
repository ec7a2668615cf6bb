// Package field is one line of editable text, with the usual readline keys.
package field

import (
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"bdd/themes"
	"bdd/ui/workbench/canvas"
)

// Field edits with a bubbles text input, and leaves the drawing to the canvas so
// that words can be underlined and wrapped.
type Field struct {
	input textinput.Model
	// given is returned for as long as the text is untouched, because the input
	// flattens line breaks and drops control characters.
	given, givenAs string
}

// New returns a field with the cursor after its text.
func New(text string) *Field {
	f := &Field{input: textinput.New()}
	f.input.KeyMap.Paste.SetEnabled(false) // the terminal pastes; no helper program is run
	f.input.Cursor.SetMode(cursor.CursorStatic)
	f.input.Focus()
	f.Set(text)
	return f
}

// Set replaces the text and puts the cursor after it.
func (f *Field) Set(text string) {
	f.input.SetValue(text)
	f.input.CursorEnd()
	f.given, f.givenAs = text, f.input.Value()
}

// Text is what the field holds.
func (f *Field) Text() string {
	if text := f.input.Value(); text != f.givenAs {
		return text
	}
	return f.given
}

// Key types or edits.
func (f *Field) Key(pressed tea.KeyMsg) { f.input, _ = f.input.Update(pressed) }

// EditsByWord reports whether a key moves or deletes by a word, as alt+b does.
func EditsByWord(pressed tea.KeyMsg) bool {
	keys := textinput.DefaultKeyMap
	return key.Matches(pressed, keys.WordForward, keys.WordBackward, keys.DeleteWordForward, keys.DeleteWordBackward)
}

// WithCursor marks the cursor in a line whose text is the field's.
func (f *Field) WithCursor(line canvas.Line) canvas.Line {
	text, at := f.Text(), 0
	for range f.input.Position() {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	if at == len(text) {
		return line.Join(canvas.Line{{Text: " ", Ground: themes.Cursor}})
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	return line.Restyle(at, at+size, func(span *canvas.Span) { span.Ground = themes.Cursor })
}

// Row is the field on a single row after a label, scrolled to its cursor.
func (f *Field) Row(label canvas.Line, width int) canvas.Line {
	rows := f.WithCursor(canvas.Text(themes.Plain, f.Text())).Wrap(width - label.Width())
	return label.Join(rows[max(0, CursorRow(rows))])
}

// CursorRow finds the row that holds the cursor, or -1.
func CursorRow(rows []canvas.Line) int {
	for i, row := range rows {
		for _, span := range row {
			if span.Ground == themes.Cursor && span.Text != "" {
				return i
			}
		}
	}
	return -1
}
