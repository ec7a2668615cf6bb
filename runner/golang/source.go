package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// sources reads and edits Go files by position, leaving every other byte alone.
type sources struct {
	*codegen.Drafts
	byDir  map[string][]string // the files that go builds
	file   func(name string) *sourceFile
	edited map[string]firstEdit
}

// sourceFile is a parsed file. An edit makes a new one.
type sourceFile struct {
	path, text string
	*ast.File
	err error
}

func newSources(files model.Files) (*sources, error) {
	paths, err := files.List()
	s := &sources{Drafts: codegen.NewDrafts(files), byDir: map[string][]string{}, edited: map[string]firstEdit{}}
	s.file = codegen.Parsed(s.Drafts, parseFile)
	for _, file := range paths {
		if strings.HasSuffix(file, ".go") && !goIgnores(file) {
			s.byDir[path.Dir(file)] = append(s.byDir[path.Dir(file)], file)
		}
	}
	return s, err
}

func parseFile(name, text string) *sourceFile {
	syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	return &sourceFile{name, text, syntax, err}
}

// in returns the files of a folder, those of its external tests included.
func (s *sources) in(dir string) []*sourceFile {
	var files []*sourceFile
	for _, name := range s.byDir[dir] {
		if f := s.file(name); !strings.Contains(f.text, "//go:build ignore") {
			files = append(files, f)
		}
	}
	return files
}

func (f *sourceFile) isTest() bool { return strings.HasSuffix(f.path, "_test.go") }

func (f *sourceFile) offset(pos token.Pos) int { return min(int(pos-f.FileStart), len(f.text)) }

func (f *sourceFile) source(node ast.Node) string {
	return f.text[f.offset(node.Pos()):f.offset(node.End())]
}

func (f *sourceFile) at(node ast.Node) model.Position {
	return model.Position{File: f.path, Line: 1 + strings.Count(f.text[:f.offset(node.Pos())], "\n")}
}

func (f *sourceFile) functions() (functions []*ast.FuncDecl) {
	for _, decl := range f.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil {
			functions = append(functions, function)
		}
	}
	return functions
}

func (f *sourceFile) specs() (specs []ast.Spec) {
	for _, decl := range f.Decls {
		if general, ok := decl.(*ast.GenDecl); ok {
			specs = append(specs, general.Specs...)
		}
	}
	return specs
}

// names lists what the file declares: its package-level names, its methods and its fields.
func (f *sourceFile) names() (names []string) {
	for _, function := range f.functions() {
		names = append(names, function.Name.Name)
	}
	for _, spec := range f.specs() {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				names = append(names, name.Name)
			}
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
			if structure, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range fields(structure.Fields) {
					names = append(names, field.name)
				}
			}
		}
	}
	return names
}

// receiver is the type that a function is a method of, or "".
func receiver(function *ast.FuncDecl) string {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	name := ""
	ast.Inspect(function.Recv.List[0].Type, func(node ast.Node) bool {
		if ident, ok := node.(*ast.Ident); ok && name == "" {
			name = ident.Name
		}
		return true
	})
	return name
}

// field is one parameter, result or struct field.
type field struct {
	name string
	typ  ast.Expr
}

func fields(list *ast.FieldList) (all []field) {
	if list == nil {
		return nil
	}
	for _, group := range list.List {
		for _, name := range group.Names {
			all = append(all, field{name.Name, group.Type})
		}
		if len(group.Names) == 0 {
			all = append(all, field{typ: group.Type})
		}
	}
	return all
}

// lastName is the name that an expression ends in: Add, for cart.Add.
func lastName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return lastName(expr.X)
	case *ast.IndexExpr:
		return lastName(expr.X)
	}
	return ""
}
