package tdd

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"bdd/model"
	"bdd/model/parallel"
	"bdd/model/project"
	"bdd/runner"
)

// Source is the project's files, staged over disk, for code that only reads.
type Source struct {
	model.Files
	Build  *runner.Build // nil when the project has no language
	Staged map[string]bool
}

// Source opens the project's files as they are now.
func (e *Engine) Source() (Source, error) {
	return reading(e, func(w *workspace) (Source, error) {
		build, _ := w.view.build()
		return Source{w.view.Files, build, w.stagedPaths()}, nil
	})
}

// needOpen keeps agents and models away from ignored and secret files.
func (e *Engine) needOpen(file string) error {
	if e.author == model.Person || project.IsOpen(e.root, file) {
		return nil
	}
	return model.Refuse("closed_file", "%s is ignored, secret or outside the project", file).
		Then(model.Next{Action: model.DoSearch, Why: "Use the project's own source files."})
}

// ReadText reads a text file from a view of the project, if this author may see it.
func (e *Engine) ReadText(files model.Files, file string) (string, error) {
	file, err := project.CleanPath(file)
	if err != nil {
		return "", err
	}
	if err := e.needOpen(file); err != nil {
		return "", err
	}
	content, err := files.Read(file)
	search := model.Next{Action: model.DoSearch, Why: "Find the file that you want."}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", model.Refuse("no_such_file", "there is no file %s", file).Then(search)
	case err == nil && !isText(content):
		return "", model.Refuse("not_text", "%s is not UTF-8 text", file).Then(search)
	}
	return string(content), err
}

func isText(content []byte) bool { return bytes.IndexByte(content, 0) < 0 && utf8.Valid(content) }

// Hit is a line that holds the text searched for, or with Line 0, a file whose name does.
type Hit struct {
	model.Position
	Text string
}

// Search finds text, in any letter case, in the names and lines of the files
// under dir. Empty text lists the files.
func (s Source) Search(text, dir string) ([]Hit, error) {
	paths, err := s.List()
	if err != nil {
		return nil, err
	}
	dir, text = strings.Trim(strings.TrimPrefix(dir, "./"), "/"), strings.ToLower(text)
	byFile := make([][]Hit, len(paths))
	parallel.Each(len(paths), func(i int) {
		file := paths[i]
		if dir != "" && dir != "." && file != dir && !strings.HasPrefix(file, dir+"/") {
			return
		}
		if !project.IsSecret(file) {
			byFile[i] = s.searchFile(file, text)
		}
	})
	return slices.Concat(byFile...), nil
}

func (s Source) searchFile(file, text string) []Hit {
	var hits []Hit
	if strings.Contains(strings.ToLower(file), text) {
		hits = append(hits, Hit{Position: model.Position{File: file}})
	}
	if text == "" {
		return hits
	}
	content, err := s.Read(file)
	if err != nil || !isText(content) || !bytes.Contains(bytes.ToLower(content), []byte(text)) {
		return hits
	}
	number := 0
	for line := range strings.Lines(string(content)) {
		if number++; strings.Contains(strings.ToLower(line), text) {
			hits = append(hits, Hit{model.Position{File: file, Line: number}, firstLine(line)})
		}
	}
	return hits
}
