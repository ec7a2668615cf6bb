package assist

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"bdd/llm"
	"bdd/model"
	"bdd/tdd"
	"bdd/tdd/assist/splice"
)

// A brief is what a model is asked to write, and where its code may go.
type brief struct {
	role, prompt string
	opening      string // the start of the reply, written for the model
	maxTokens    int
	stops        []string
	language     string // as a code fence names it

	lone    *target // the one function that is asked for, if that is all
	sketch  string  // a short prompt for it, which one of the samples ends
	samples []string
	cue     string // follows the opening in a reply to the sketch, and is not kept

	docs   []*document
	files  []splice.File // of docs
	frozen []*document   // what a reply must leave alone
	// setup makes the files that the project does not have yet.
	setup []model.Edit
	basis basis
}

// newBrief is for documents of the source, as it will be after the setup.
func newBrief(source tdd.Source, setup []model.Edit, docs, frozen []*document) *brief {
	b := &brief{language: splice.Language(docs[0].Path), docs: docs, frozen: frozen, setup: setup, basis: basis{}}
	b.role = "You are an expert " + source.Build.Language().Title + " programmer. You answer with one code block and no explanation."
	b.opening, b.stops = llm.Fence+b.language+"\n", []string{"\n" + llm.Fence + "\n"}
	for _, doc := range docs {
		b.files = append(b.files, doc.File)
		b.basis.note(source, doc.Path)
	}
	for _, edit := range setup {
		b.basis.note(source, edit.Path)
	}
	return b
}

func (b *brief) fenced(code string) string {
	return llm.Fence + b.language + "\n" + strings.TrimSpace(code) + "\n" + llm.Fence
}

// candidate splices a reply into the files, or into the candidate that it repairs.
func (b *brief) candidate(reply string, mend *candidate) (*candidate, error) {
	c := &candidate{files: slices.Clone(b.files), edits: slices.Clone(b.setup)}
	if mend != nil {
		c.files, c.repairs = slices.Clone(mend.files), mend.repairs+1
	}
	changed, err := b.splice(c.files, reply)
	if err != nil {
		return nil, err
	}
	for i, doc := range b.docs {
		if at := slices.IndexFunc(changed, func(file splice.File) bool { return file.Path == doc.Path }); at >= 0 {
			c.files[i] = changed[at]
		}
	}
	for i, doc := range b.docs {
		if mend != nil {
			c.files[i] = splice.Without(c.files[i], func(d *splice.Declaration) bool { return !doc.declares(d) && b.mentions(c.files, d.Name) == 1 })
		}
		if text := c.files[i].Text; text != doc.Text {
			content := doc.saved.Encode(strings.ReplaceAll(text, "\n", doc.saved.Newline()))
			c.edits = slices.DeleteFunc(c.edits, func(edit model.Edit) bool { return edit.Path == doc.Path })
			c.edits = append(c.edits, model.Edit{Path: doc.Path, Content: content, Summary: "written by a model"})
			c.code += novel(doc, text) + "\n"
		}
	}
	return c, nil
}

// mentions counts a name in the files and in the frozen ones. A repair often
// leaves behind a helper that only its own declaration mentions.
func (b *brief) mentions(files []splice.File, name string) (n int) {
	for _, doc := range b.frozen {
		files = append(slices.Clip(files), doc.File)
	}
	for _, file := range files {
		n += splice.Mentions(splice.WithoutComments(file.Path, file.Text), name)
	}
	return n
}

// splice reads the reply as the rest of the opening. Some models ignore the
// opening and start again, so failing that it reads the reply alone.
func (b *brief) splice(files []splice.File, reply string) ([]splice.File, error) {
	readings := []string{b.opening + reply, reply}
	if strings.Contains(reply, llm.Fence+b.language) {
		readings = readings[1:]
	}
	var first error
	for _, reading := range readings {
		code := llm.Code(reading)
		if err := b.checkFrozen(reading, code); err != nil {
			return nil, err
		}
		changed, err := splice.Into(files, code)
		if err == nil {
			return changed, nil
		}
		if first == nil {
			first = err
		}
	}
	return nil, first
}

// checkFrozen refuses a reply that names a frozen file, or rewrites one of its functions.
func (b *brief) checkFrozen(reply, code string) error {
	outline, _ := splice.Outline(b.docs[0].Path, code) // splicing will report the error
	for _, doc := range b.frozen {
		rewrites := strings.Contains(reply, path.Base(doc.Path))
		for d := range splice.All(outline) {
			rewrites = rewrites || d.Kind == splice.Function && doc.declares(d) && !slices.ContainsFunc(b.docs, func(own *document) bool { return own.declares(d) })
		}
		if rewrites {
			return fmt.Errorf("the reply edits %s, which a model may not change", doc.Path)
		}
	}
	return nil
}
