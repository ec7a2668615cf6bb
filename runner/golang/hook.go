package golang

import (
	"go/ast"
	"path"
	"slices"

	"bdd/runner/toolchain"
)

// hook is where the project registers its steps, and so where new ones belong.
type hook struct {
	file *sourceFile
	// initializer is the project's own ScenarioInitializer. It has no body in a
	// project that collects its steps in stepGroups.
	initializer function
}

func (h hook) dir() string { return path.Dir(h.file.path) }
func (h hook) pkg() string { return h.file.Name.Name }

// path names a new file of steps, which is a test file if the hook's is.
func (h hook) path(base string) string {
	if h.file.isTest() {
		base += "_test"
	}
	return path.Join(h.dir(), base+".go")
}

// context is what the initializer calls its *godog.ScenarioContext.
func (h hook) context() string { return scenarioContext(h.initializer.FuncType) }

func scenarioContext(signature *ast.FuncType) string {
	for _, param := range fields(signature.Params) {
		if lastName(param.typ) == "ScenarioContext" && param.name != "_" {
			return param.name
		}
	}
	return ""
}

func (s *sources) hook() (hook, bool) {
	var candidates []function
	var named ast.Expr // as the suite's ScenarioInitializer
	dirs := s.godogDirs()
	slices.SortStableFunc(dirs, toolchain.ByDepth)
	for _, dir := range dirs {
		for _, f := range s.in(dir) {
			if slices.Contains(f.names(), "stepGroups") {
				return hook{file: f}, true
			}
			ast.Inspect(f.File, func(node ast.Node) bool {
				switch node := node.(type) {
				case *ast.KeyValueExpr:
					if lastName(node.Key) == "ScenarioInitializer" && named == nil {
						named = node.Value
					}
				case *ast.FuncDecl:
					if node.Body != nil && scenarioContext(node.Type) != "" {
						candidates = append(candidates, declared(f, node))
					}
				case *ast.FuncLit:
					if scenarioContext(node.Type) != "" {
						candidates = append(candidates, function{file: f, FuncType: node.Type, body: node.Body})
					}
				}
				return true
			})
		}
	}
	if len(candidates) == 0 {
		return hook{}, false
	}
	at := max(0, slices.IndexFunc(candidates, func(c function) bool {
		literal, isLiteral := named.(*ast.FuncLit)
		return isLiteral && literal.Body == c.body || c.name != "" && c.name == lastName(named)
	}))
	return hook{candidates[at].file, candidates[at]}, true
}
