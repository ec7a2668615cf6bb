package golang

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"bdd/model/parallel"
)

// godogFile is a source file that imports godog.
type godogFile struct {
	path    string
	content []byte
	syntax  *ast.File
	lines   *token.File
	name    string     // what the file calls godog
	suites  []ast.Expr // the "godog" of each godog.TestSuite
}

// resolvingNames is the parser's default mode.
const resolvingNames parser.Mode = 0

// godogFiles parses the files that go builds and that import godog. One that
// does not parse is left for the compiler to report.
func (t *Toolchain) godogFiles(mode parser.Mode) []godogFile {
	paths, _ := t.files.List()
	paths = slices.DeleteFunc(slices.Clone(paths), func(file string) bool { return !strings.HasSuffix(file, ".go") || goIgnores(file) })
	found := make([]godogFile, len(paths))
	parallel.Each(len(paths), func(i int) { found[i], _ = t.parseGodogFile(paths[i], mode) })
	return slices.DeleteFunc(found, func(file godogFile) bool { return file.name == "" })
}

func (t *Toolchain) importsGodog(file string) bool {
	_, ok := t.parseGodogFile(file, parser.ImportsOnly)
	return ok
}

func (t *Toolchain) parseGodogFile(file string, mode parser.Mode) (godogFile, bool) {
	content, err := t.files.Read(file)
	if err != nil || !bytes.Contains(content, []byte(godogPath)) {
		return godogFile{}, false
	}
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, file, content, mode)
	if err != nil {
		return godogFile{}, false
	}
	parsed := godogFile{path: file, content: content, syntax: syntax, lines: positions.File(syntax.FileStart)}
	for _, spec := range syntax.Imports {
		if imported, _ := strconv.Unquote(spec.Path.Value); imported == godogPath {
			parsed.name = "godog"
			if spec.Name != nil {
				parsed.name = spec.Name.Name
			}
		}
	}
	for node := range ast.Preorder(syntax) {
		if selector, ok := node.(*ast.SelectorExpr); ok && parsed.isGodogs(selector, "TestSuite") {
			parsed.suites = append(parsed.suites, selector.X)
		}
	}
	return parsed, parsed.name != ""
}

// isGodogs reports whether expr is godog's type of that name, or a pointer to it.
func (f godogFile) isGodogs(expr ast.Expr, name string) bool {
	if pointer, ok := expr.(*ast.StarExpr); ok {
		expr = pointer.X
	}
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok || selector.Sel.Name != name {
		return false
	}
	pkg, ok := selector.X.(*ast.Ident)
	return ok && pkg.Name == f.name
}

// registersStep reports whether call is surely godog's, as in sc.Step(pattern,
// handler) on a parameter. The parser's own resolution of names is exact for that.
func (f godogFile) registersStep(call *ast.CallExpr) bool {
	method, ok := call.Fun.(*ast.SelectorExpr)
	if _, adds := stepKind(call); !ok || !adds {
		return false
	}
	receiver, ok := method.X.(*ast.Ident)
	if !ok || receiver.Obj == nil {
		return false
	}
	param, ok := receiver.Obj.Decl.(*ast.Field)
	return ok && f.isGodogs(param.Type, "ScenarioContext")
}

// suiteFile is the shallowest file that builds a godog suite.
func (t *Toolchain) suiteFile() (file godogFile, found bool) {
	for _, candidate := range t.godogFiles(parser.SkipObjectResolution) {
		if len(candidate.suites) > 0 && (!found || strings.Count(candidate.path, "/") < strings.Count(file.path, "/")) {
			file, found = candidate, true
		}
	}
	return file, found
}

// suiteDir is the folder of the package that runs the features: "." when there is none.
func (t *Toolchain) suiteDir() string {
	file, _ := t.suiteFile()
	return path.Dir(file.path)
}

// goIgnores reports whether the pattern ./... leaves the file out.
func goIgnores(file string) bool {
	for part := range strings.SplitSeq(file, "/") {
		if part == "testdata" || part == "vendor" || strings.HasPrefix(part, ".") || strings.HasPrefix(part, "_") {
			return true
		}
	}
	return false
}
