// Package absent works out which production files tests refer to and a project
// lacks. A model never chooses a path: the tests' imports do.
package absent

import (
	"path"
	"slices"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/model/project"
	"bdd/tdd/assist/splice"
)

// File is one that is yet to be written. Its Text is how it has to start.
type File struct {
	splice.File
	// Declared is what makes it part of the build, where the language needs that.
	Declared []model.Edit
}

// Project is what the search may look at.
type Project struct {
	model.Files
	Role    func(path string) model.Role
	Failure string // what the run of the tests said
}

// Find lists the production files that the tests need.
func Find(p Project, tests []splice.File) []File {
	s := &search{Project: p}
	s.paths, _ = p.List() // the tests came from the same listing
	for _, test := range tests {
		test.Text = splice.WithoutComments(test.Path, test.Text)
		switch splice.Language(test.Path) {
		case "go":
			s.inGo(test)
		case "javascript", "typescript":
			s.inScript(test)
		case "python":
			s.inPython(test)
		case "rust":
			s.inRust(test)
		case "java":
			s.inJava(test)
		case "csharp":
			s.inCSharp(test)
		}
	}
	return s.found
}

type search struct {
	Project
	paths []string
	found []File
}

// add notes a file, unless it would be outside the project or no production code.
func (s *search) add(file, start string, wants []string, declared ...model.Edit) {
	if clean, err := project.CleanPath(file); err != nil || clean != file || project.Exists(s, file) || !splice.Supports(file) || s.Role(file) != model.RoleCode {
		return
	}
	if at := slices.IndexFunc(s.found, func(f File) bool { return f.Path == file }); at >= 0 {
		s.found[at].Wants = append(s.found[at].Wants, wants...)
		return
	}
	s.found = append(s.found, File{splice.File{Path: file, Text: start, Wants: wants}, declared})
	s.Files = project.Overlay(s.Files, declared...)
}

func (s *search) has(matches func(file string) bool) bool {
	return slices.ContainsFunc(s.paths, matches)
}

func (s *search) text(file string) string {
	content, _ := s.Read(file) // what cannot be read says nothing
	return string(content)
}

// above is the nearest folder, from a file's own upwards, that has a file of this name, or else the root.
func (s *search) above(file, name string) string {
	dir := path.Dir(file)
	for dir != "." && !slices.Contains(s.paths, path.Join(dir, name)) {
		dir = path.Dir(dir)
	}
	return dir
}

var qualified = lazy.Regexp(`\b(\w+)(?:\.|::)(\w+)`)

// taken lists the names that an import brings in, and those that a test reaches through them.
func taken(test splice.File, imported string) []string {
	own := slices.Collect(splice.Identifiers(imported))
	names := slices.Clone(own)
	for _, use := range qualified().FindAllStringSubmatch(test.Text, -1) {
		if slices.Contains(own, use[1]) {
			names = append(names, use[2])
		}
	}
	return names
}

// first is the first group of a match, or "".
func first(match []string) string {
	if match == nil {
		return ""
	}
	return match[1]
}
