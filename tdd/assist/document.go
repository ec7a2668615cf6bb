package assist

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/spec/source"
	"bdd/tdd/assist/splice"
)

// A document is a source file that has been read and outlined.
type document struct {
	splice.File
	outline []splice.Declaration
	saved   *source.File // how it is written on disk
}

func readDocument(files model.Files, file string) (*document, error) {
	content, err := files.Read(file)
	if err != nil {
		return nil, err
	}
	saved, err := source.Decode(file, content, "bad_source")
	if err != nil {
		return nil, err
	}
	doc := &document{File: splice.File{Path: file, Text: strings.ReplaceAll(saved.Text, "\r\n", "\n")}, saved: saved}
	if doc.outline, err = splice.Outline(file, doc.Text); err != nil {
		return nil, model.Refuse("bad_source", "it cannot be read: %v", err).In(model.Position{File: file}, "Correct the syntax.")
	}
	return doc, nil
}

// readDocuments leaves out the files that cannot be read.
func readDocuments(files model.Files, paths []string) []*document {
	var docs []*document
	for _, file := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if doc, err := readDocument(files, file); err == nil {
			docs = append(docs, doc)
		}
	}
	return docs
}

func (d *document) text(of *splice.Declaration) string { return d.Text[of.Start:of.End] }

func (d *document) functions() (n int) {
	for declaration := range splice.All(d.outline) {
		if declaration.Kind == splice.Function {
			n++
		}
	}
	return n
}

// offset is where a line starts.
func (d *document) offset(line int) int {
	at := 0
	for text := range strings.Lines(d.Text) {
		if line--; line <= 0 {
			break
		}
		at += len(text)
	}
	return at
}

// holds reports whether a declaration has any of the position's line.
func (d *document) holds(declaration *splice.Declaration, at model.Position) bool {
	return at.File == d.Path && declaration.Start < d.offset(at.Line+1) && d.offset(at.Line) < declaration.End
}

func (d *document) declares(other *splice.Declaration) bool {
	for own := range splice.All(d.outline) {
		if own.Name == other.Name && own.Owner == other.Owner {
			return true
		}
	}
	return false
}

// novel returns the declarations of text that the document does not have.
func novel(doc *document, text string) string {
	outline, _ := splice.Outline(doc.Path, text) // it has just been spliced
	after := document{File: splice.File{Path: doc.Path, Text: text}, outline: outline}
	return after.excerpt(func(d *splice.Declaration) bool {
		return d.Kind != splice.Import && !strings.Contains(doc.Text, after.text(d))
	})
}

// excerpt is the file with only the declarations that keep takes, and the
// containers around them.
func (d *document) excerpt(keep func(*splice.Declaration) bool) string {
	return strings.Join(d.pieces(d.outline, keep), "\n\n")
}

func (d *document) pieces(declarations []splice.Declaration, keep func(*splice.Declaration) bool) []string {
	var pieces []string
	for i := range declarations {
		declaration := &declarations[i]
		indented := strings.LastIndexByte(d.Text[:declaration.Start], '\n') + 1
		if strings.TrimSpace(d.Text[indented:declaration.Start]) != "" {
			indented = declaration.Start
		}
		members := declaration.Members
		if inside := d.pieces(members, keep); len(inside) > 0 {
			pieces = append(pieces, d.Text[indented:declaration.Body]+"\n"+strings.Join(inside, "\n\n")+d.Text[members[len(members)-1].End:declaration.End])
		} else if len(members) == 0 && keep(declaration) {
			pieces = append(pieces, d.Text[indented:declaration.End])
		}
	}
	return pieces
}

// A basis is the content of files when a model was shown them. An absent one is empty.
type basis map[string]string

func (b basis) note(files model.Files, file string) {
	content, _ := files.Read(file)
	b[file] = string(content)
}

// check refuses if somebody has changed one of the files since.
func (b basis) check(files model.Files) error {
	for file, was := range b {
		if now, _ := files.Read(file); string(now) != was {
			return changedMeanwhile(file)
		}
	}
	return nil
}
