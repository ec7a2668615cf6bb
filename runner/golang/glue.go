package golang

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// worldType is what generated steps are methods of.
const worldType = "stepWorld"

// registration is a call such as sc.Step(pattern, handler).
type registration struct {
	model.StepDefinition
	file    *sourceFile
	call    *ast.CallExpr
	handler function // its zero value if it could not be found
}

// function is a declared function or a function literal.
type function struct {
	file     *sourceFile
	name     string
	receiver string
	*ast.FuncType
	body *ast.BlockStmt
	decl *ast.FuncDecl // nil for a literal
}

func declared(f *sourceFile, decl *ast.FuncDecl) function {
	return function{f, decl.Name.Name, receiver(decl), decl.Type, decl.Body, decl}
}

// Glue implements toolchain.Toolchain.
func (t *Toolchain) Glue() (model.Glue, error) {
	s, err := newSources(t.files)
	if err != nil {
		return model.Glue{}, err
	}
	return glueOf(s.registrations()), nil
}

func glueOf(registrations []registration) (glue model.Glue) {
	for _, r := range registrations {
		glue.Definitions = append(glue.Definitions, r.StepDefinition)
	}
	return glue
}

// godogDirs lists the folders where a file mentions godog.
func (s *sources) godogDirs() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.byDir)), func(dir string) bool {
		return !slices.ContainsFunc(s.byDir[dir], func(name string) bool {
			text, _ := s.Read(name)
			return strings.Contains(text, `"`+godogPath+`"`)
		})
	})
}

func (s *sources) registrations() (all []registration) {
	var files []*sourceFile
	for _, dir := range s.godogDirs() {
		files = append(files, s.in(dir)...)
	}
	scope := newGlueScope(files)
	for _, f := range files {
		lineOf := codegen.LineCounter(f.text)
		ast.Inspect(f.File, func(node ast.Node) bool {
			if r, found := scope.registration(f, node); found {
				r.Position = model.Position{File: f.path, Line: lineOf(f.offset(node.Pos()))}
				all = append(all, r)
			}
			return true
		})
	}
	return all
}

// glueScope finds the strings and functions that registrations refer to by name.
type glueScope struct {
	values    map[string]ast.Expr
	functions map[string][]function
}

func newGlueScope(files []*sourceFile) glueScope {
	scope := glueScope{map[string]ast.Expr{}, map[string][]function{}}
	for _, f := range files {
		for _, decl := range f.functions() {
			scope.functions[decl.Name.Name] = append(scope.functions[decl.Name.Name], declared(f, decl))
		}
		ast.Inspect(f.File, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.ValueSpec:
				for i, value := range node.Values {
					scope.learn(node.Names[min(i, len(node.Names)-1)].Name, value)
				}
			case *ast.AssignStmt:
				if node.Tok == token.DEFINE && len(node.Lhs) == 1 && len(node.Rhs) == 1 {
					scope.learn(lastName(node.Lhs[0]), node.Rhs[0])
				}
			}
			return true
		})
	}
	return scope
}

func (g glueScope) learn(name string, value ast.Expr) {
	switch value := value.(type) {
	case *ast.BasicLit, *ast.BinaryExpr:
	case *ast.CallExpr:
		if name := lastName(value.Fun); name != "MustCompile" && name != "Sprintf" {
			return
		}
	default:
		return
	}
	if g.values[name] == nil {
		g.values[name] = value
	}
}

// stepKind reads a call that looks like a registration. The method Step has no kind.
func stepKind(call *ast.CallExpr) (kind model.Keyword, registers bool) {
	switch method := model.Keyword(lastName(call.Fun)); method {
	case model.Given, model.When, model.Then:
		return method, len(call.Args) == 2
	default:
		return "", method == "Step" && len(call.Args) == 2
	}
}

func (g glueScope) registration(f *sourceFile, node ast.Node) (r registration, found bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return r, false
	}
	if r.Kind, found = stepKind(call); !found {
		return r, false
	}
	r.file, r.call, r.Regexp, r.Asserts = f, call, true, true
	if r.Pattern, found = g.text(call.Args[0], 0); !found {
		return r, false
	}
	if r.handler = g.handler(f, call.Args[1]); r.handler.body != nil {
		if r.Compiled = r.handler.receiver == worldType; r.Compiled {
			r.Does = codegen.OpsIn(r.handler.file.source(r.handler.body))
		}
		r.Pending, r.Asserts = isPending(r.handler.body), g.canFail(r.handler, 0)
	}
	return r, true
}

// text evaluates a pattern that is made of constants.
func (g glueScope) text(expr ast.Expr, depth int) (string, bool) {
	const deepest = 64 // a name may be defined by itself
	if depth > deepest {
		return "", false
	}
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.Ident, *ast.SelectorExpr:
		return g.text(g.values[lastName(expr)], depth+8)
	case *ast.BinaryExpr:
		left, found := g.text(expr.X, depth+1)
		if !found || expr.Op != token.ADD {
			return "", false
		}
		right, found := g.text(expr.Y, depth+1)
		return left + right, found
	case *ast.CallExpr:
		_, converts := expr.Fun.(*ast.ArrayType)
		if name := lastName(expr.Fun); len(expr.Args) == 0 || !converts && name != "MustCompile" && name != "Sprintf" {
			return "", false
		}
		text, found := g.text(expr.Args[0], depth+1)
		for _, arg := range expr.Args[1:] {
			part, known := g.text(arg, depth+1)
			text, found = strings.Replace(text, "%s", part, 1), found && known
		}
		return text, found
	}
	return "", false
}

func (g glueScope) handler(f *sourceFile, expr ast.Expr) function {
	if literal, ok := expr.(*ast.FuncLit); ok {
		return function{file: f, FuncType: literal.Type, body: literal.Body}
	}
	_, selected := expr.(*ast.SelectorExpr)
	var best function
	bestFit := -1
	for _, candidate := range g.functions[lastName(expr)] {
		fit := 0
		if selected == (candidate.receiver != "") {
			fit += 2
		}
		if candidate.file == f {
			fit++
		}
		if fit > bestFit {
			best, bestFit = candidate, fit
		}
	}
	return best
}

func isPending(body *ast.BlockStmt) bool {
	if len(body.List) == 0 {
		return false
	}
	first, ok := body.List[0].(*ast.ReturnStmt)
	return ok && len(first.Results) > 0 && lastName(first.Results[len(first.Results)-1]) == "ErrPending"
}

// canFail reports whether a handler can return an error, panic, or fail a testing.T.
func (g glueScope) canFail(handler function, depth int) (fails bool) {
	results := fields(handler.Results)
	returnsError := len(results) > 0 && slices.Contains([]string{"error", "Steps"}, lastName(results[len(results)-1].typ))
	ast.Inspect(handler.body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ReturnStmt:
			n := len(node.Results)
			fails = fails || returnsError && depth == 0 && (n == 0 || !slices.Contains([]string{"nil", "ErrPending"}, lastName(node.Results[n-1])))
		case *ast.CallExpr:
			name, owner := lastName(node.Fun), ""
			if selector, ok := node.Fun.(*ast.SelectorExpr); ok {
				owner = lastName(selector.X)
			}
			fails = fails || owner == "assert" || owner == "require" || name == "Errorf" && owner != "fmt" || name == "Error" && len(node.Args) > 0 ||
				slices.Contains([]string{"panic", "Fatal", "Fatalf", "Fail", "FailNow", "Expect", "T"}, name) ||
				depth < 2 && slices.ContainsFunc(g.functions[name], func(helper function) bool { return g.canFail(helper, depth+1) })
		}
		return !fails
	})
	return fails
}
