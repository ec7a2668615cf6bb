package project

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"bdd/model"
)

// Memory is a set of files held in memory, by path.
type Memory map[string]string

// Read implements model.Files.
func (m Memory) Read(path string) ([]byte, error) {
	content, ok := m[path]
	if !ok {
		return nil, notExist(path)
	}
	return []byte(content), nil
}

// List implements model.Files.
func (m Memory) List() ([]string, error) { return slices.Sorted(maps.Keys(m)), nil }

// Overlay shows edits over base. A later edit of a path hides an earlier one.
func Overlay(base model.Files, edits ...model.Edit) model.Files {
	if len(edits) == 0 {
		return base
	}
	view := overlay{base: base, edits: make(map[string]model.Edit, len(edits))}
	for _, edit := range edits {
		view.edits[edit.Path] = edit
	}
	return view
}

type overlay struct {
	base  model.Files
	edits map[string]model.Edit
}

func (o overlay) Read(path string) ([]byte, error) {
	edit, ok := o.edits[path]
	switch {
	case !ok:
		return o.base.Read(path)
	case edit.Delete:
		return nil, notExist(path)
	}
	return edit.Content, nil
}

func (o overlay) List() ([]string, error) {
	paths, err := o.base.List()
	if err != nil {
		return nil, err
	}
	paths = slices.Clone(paths)
	for path, edit := range o.edits {
		at, listed := slices.BinarySearch(paths, path)
		if listed && edit.Delete {
			paths = slices.Delete(paths, at, at+1)
		} else if !listed && !edit.Delete {
			paths = slices.Insert(paths, at, path)
		}
	}
	return paths, nil
}

// Sub shows the folder dir of base as if it were the root.
func Sub(base model.Files, dir string) model.Files {
	if dir == "" || dir == "." {
		return base
	}
	return sub{base: base, prefix: dir + "/"}
}

type sub struct {
	base   model.Files
	prefix string
}

func (s sub) Read(path string) ([]byte, error) { return s.base.Read(s.prefix + path) }

func (s sub) List() ([]string, error) {
	all, err := s.base.List()
	var paths []string
	for _, path := range all {
		if inside, ok := strings.CutPrefix(path, s.prefix); ok {
			paths = append(paths, inside)
		}
	}
	return paths, err
}

// Exists reports whether the view has a file at path, however large.
func Exists(files model.Files, path string) bool {
	_, err := files.Read(path)
	return err == nil || model.Refused(err, CodeTooLarge)
}

func notExist(path string) error {
	return &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
}
