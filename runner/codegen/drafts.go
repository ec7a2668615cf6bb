package codegen

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"bdd/model"
)

// Drafts gathers what one Generate call writes. It shows every file without a
// byte order mark and with LF line ends, and gives a changed file its own back.
type Drafts struct {
	files     model.Files
	drafts    map[string]*draft
	changed   []string
	generated model.Generated
	indent    *indentation // nil if the generator sees to it
	err       error
}

type draft struct {
	was, text       string
	existed, exists bool
	bom, crlf       bool
	routine         bool
	summaries       []string
}

const byteOrderMark = "\ufeff"

// NewDrafts starts from the project's files.
func NewDrafts(files model.Files) *Drafts { return &Drafts{files: files, drafts: map[string]*draft{}} }

func (d *Drafts) open(path string) *draft {
	if file, found := d.drafts[path]; found {
		return file
	}
	content, err := d.files.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		d.Fail(err)
	}
	file := &draft{existed: err == nil, exists: err == nil}
	file.text, file.bom = strings.CutPrefix(string(content), byteOrderMark)
	if n := strings.Count(file.text, "\r\n"); n > 0 && n == strings.Count(file.text, "\n") {
		file.text, file.crlf = strings.ReplaceAll(file.text, "\r\n", "\n"), true
	}
	file.was, d.drafts[path] = file.text, file
	return file
}

// Read returns a file as the drafts so far leave it.
func (d *Drafts) Read(path string) (text string, exists bool) {
	file := d.open(path)
	return file.text, file.exists
}

// Write creates or replaces a file. The summary says what this adds to it.
func (d *Drafts) Write(path, text, summary string) {
	file := d.open(path)
	file.text, file.exists = text, true
	if !slices.Contains(file.summaries, summary) {
		file.summaries = append(file.summaries, summary)
	}
	if !slices.Contains(d.changed, path) {
		d.changed = append(d.changed, path)
	}
}

// Replace puts text in the place of a span of a file.
func (d *Drafts) Replace(path string, span Span, text, summary string) {
	current, _ := d.Read(path)
	d.Write(path, current[:span.From]+text+current[span.To:], summary)
}

// Support writes a new file of support code, the same whatever the criteria say.
func (d *Drafts) Support(path, text, summary string) {
	d.Write(path, d.Indented(path, text), summary)
	d.open(path).routine = true
}

// Parsed returns what parses a file as the drafts so far leave it, once for each version.
func Parsed[T any](d *Drafts, parse func(path, text string) T) func(path string) T {
	texts, results := map[string]string{}, map[string]T{}
	return func(path string) T {
		text, _ := d.Read(path)
		if parsed, found := texts[path]; !found || parsed != text {
			texts[path], results[path] = text, parse(path, text)
		}
		return results[path]
	}
}

// ByHand asks the user for a change that bdd cannot make safely.
func (d *Drafts) ByHand(at model.Position, format string, args ...any) {
	d.generated.HandEdits = append(d.generated.HandEdits, model.HandEdit{Position: at, Message: fmt.Sprintf(format, args...)})
}

// Fail ends the generation with an error, unless an earlier one has. The generator may carry on.
func (d *Drafts) Fail(err error) { d.err = cmp.Or(d.err, err) }

// Unreadable fails on a file in which a class cannot be found whole. Adding to it would damage it.
func (d *Drafts) Unreadable(path, class string) {
	d.Fail(model.Refuse("unreadable_source", "this file holds no complete class %s", class).In(model.Position{File: path}, "Fix the syntax error."))
}

// Production notes a file where the implementation belongs.
func (d *Drafts) Production(path string) {
	if !slices.Contains(d.generated.ProductionFiles, path) {
		d.generated.ProductionFiles = append(d.generated.ProductionFiles, path)
	}
}

// Generated returns the files that now differ, or the first failure.
func (d *Drafts) Generated() (model.Generated, error) {
	if d.err != nil {
		return model.Generated{}, d.err
	}
	generated := d.generated
	for _, path := range d.changed {
		file := d.drafts[path]
		if file.text == file.was && file.exists == file.existed {
			continue
		}
		edit := model.Edit{Path: path, Delete: !file.exists, Summary: joinSummaries(file.summaries), Routine: file.routine && !file.existed}
		if text := file.text; file.exists {
			if file.crlf {
				text = strings.ReplaceAll(text, "\n", "\r\n")
			}
			if file.bom {
				text = byteOrderMark + text
			}
			edit.Content = []byte(text)
		}
		generated.Edits = append(generated.Edits, edit)
	}
	return generated, nil
}

// joinSummaries says once the words that several start with, as in "a stub of Push, Pop".
func joinSummaries(summaries []string) string {
	var leads, parts []string
	for _, summary := range summaries {
		lead := summary[:strings.LastIndexByte(summary, ' ')+1]
		if at := slices.Index(leads, lead); at >= 0 {
			parts[at] += ", " + summary[len(lead):]
		} else {
			leads, parts = append(leads, lead), append(parts, summary)
		}
	}
	return strings.Join(parts, "; ")
}
