package golang

import (
	"cmp"
	"go/ast"
	"go/format"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// firstEdit is how a file was found, and why it was changed.
type firstEdit struct {
	formatted bool
	summary   string
}

// splice replaces the text between two positions.
type splice struct {
	from, to token.Pos
	text     string
}

func insert(at token.Pos, text string) splice { return splice{at, at, text} }

func replace(node ast.Node, text string) splice { return splice{node.Pos(), node.End(), text} }

// edit applies splices that do not overlap.
func (s *sources) edit(f *sourceFile, summary string, splices ...splice) {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.from, b.from) })
	var text strings.Builder
	done := 0
	for _, change := range splices {
		text.WriteString(f.text[done:f.offset(change.from)] + change.text)
		done = f.offset(change.to)
	}
	if _, seen := s.edited[f.path]; !seen {
		s.edited[f.path] = firstEdit{gofmt(f.text) == f.text, summary}
	}
	s.Write(f.path, text.String()+f.text[done:], summary)
}

// finish returns the edits. A file that gofmt had formatted stays so.
func (s *sources) finish() (model.Generated, error) {
	for name, first := range s.edited {
		if text, _ := s.Read(name); first.formatted {
			s.Write(name, gofmt(text), first.summary)
		}
	}
	return s.Generated()
}

// gofmt formats code, and leaves what does not parse for the compiler to report.
func gofmt(text string) string {
	if formatted, err := format.Source([]byte(text)); err == nil {
		return string(formatted)
	}
	return text
}

// declare adds declarations to the end of a file, which it creates if need be.
func (s *sources) declare(name, pkg, code, summary string) {
	if _, exists := s.Read(name); !exists {
		s.Write(name, "package "+pkg+"\n", summary)
		s.byDir[path.Dir(name)] = append(s.byDir[path.Dir(name)], name)
	}
	f := s.file(name)
	s.edit(f, summary, insert(f.FileEnd, "\n"+gofmt(strings.TrimSpace(code)+"\n")))
}

// require makes a file import a package.
func (s *sources) require(name, importPath, summary string) {
	f, quoted := s.file(name), strconv.Quote(importPath)
	if slices.ContainsFunc(f.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == quoted }) {
		return
	}
	if len(f.Imports) == 0 {
		s.edit(f, summary, insert(f.Name.End(), "\n\nimport "+quoted))
		return
	}
	imports := f.Decls[0].(*ast.GenDecl) // imports come first
	from, to := imports.Lparen+1, imports.Rparen
	if !imports.Lparen.IsValid() {
		from, to = imports.Specs[0].Pos(), imports.End()
	}
	groups := []string{strings.TrimSpace(f.text[f.offset(from):f.offset(to)]), quoted}
	if importPath == "cmp" {
		slices.Reverse(groups)
	}
	s.edit(f, summary, replace(imports, "import (\n\t"+strings.Join(groups, "\n\n\t")+"\n)"))
}

// margin is the indentation of the line that holds a position.
func (f *sourceFile) margin(pos token.Pos) string { return codegen.IndentAt(f.text, f.offset(pos)) }

// lineIn returns the text that adds a last line to a block or a literal, when
// it is inserted before the closing brace.
func lineIn(f *sourceFile, block ast.Node, line string) string {
	margin := f.margin(block.End() - 1)
	if strings.HasSuffix(f.text[:f.offset(block.End()-1)], "\n"+margin) {
		return "\t" + line + "\n" + margin
	}
	return "\n" + margin + "\t" + line + "\n" + margin
}

// literalAt formats a signature and a body as a function literal that starts in
// a line with this margin, since finish leaves some files as they are.
func literalAt(margin, code string) string {
	const lead = "var _ = "
	return strings.ReplaceAll(strings.TrimPrefix(gofmt(lead+"func"+code), lead), "\n", "\n"+margin)
}
