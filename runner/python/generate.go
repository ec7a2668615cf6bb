package python

import (
	"maps"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// generator writes one plan.
type generator struct {
	*codegen.Drafts
	*Toolchain
	plan     model.Plan
	glue     *glue
	sources  []string // the project's, and those that are new
	isBehave bool
	targets  map[*model.Callable]target
	module   func(file string) *module
}

// Generate implements toolchain.Toolchain.
//
// Tests call the production code directly: a wider type or a new error changes
// no call in Python.
func (t *Toolchain) Generate(plan model.Plan, parts model.Parts) (model.Generated, error) {
	glue, err := t.readGlue()
	if err != nil {
		return model.Generated{}, err
	}
	g := &generator{
		Toolchain: t, plan: plan, glue: glue, sources: slices.Clone(t.layout().sources),
		isBehave: t.Framework() == behave, targets: map[*model.Callable]target{},
	}
	g.draftOn(t.files)
	g.FollowIndent(oneIndent, ".py", t.Role)
	for _, first := range []bool{true, false} { // the primary constructor gets __init__
		for _, callable := range plan.Callables {
			if callable.Primary == first {
				g.targets[callable] = g.produce(callable)
			}
		}
	}
	if parts.Steps {
		g.addSteps()
	}
	if parts.UnitTests {
		g.refreshUnitTests()
	}
	return g.Generated()
}

// draftOn starts the generator's edits from these files.
func (g *generator) draftOn(files model.Files) {
	g.Drafts = codegen.NewDrafts(files)
	g.module = codegen.Parsed(g.Drafts, scan)
}

// UnitTestFiles implements toolchain.Toolchain.
func (t *Toolchain) UnitTestFiles(id string) []string {
	name := unitTestFile(id)
	return slices.DeleteFunc(slices.Clone(t.layout().sources), func(file string) bool { return path.Base(file) != name })
}

func unitTestFile(id string) string { return "test_" + codegen.Snake(codegen.Group(id)) + "_unit.py" }

// create starts a file, unless it exists.
func (g *generator) create(file, text, summary string) {
	if _, exists := g.Read(file); !exists {
		g.Write(file, g.Indented(file, text), summary)
		g.sources = append(g.sources, file)
	}
}

func (g *generator) insert(m *module, at int, text, summary string) {
	g.Replace(m.path, codegen.Span{From: at, To: at}, text, summary)
}

// add puts code at the end of a module, after the blank lines that PEP 8 asks for.
func (g *generator) add(file, code, summary string) {
	m, gap := g.module(file), "\n\n"
	text := strings.TrimRight(m.Text, "\n")
	switch {
	case text == "":
		gap = ""
	case code[0] == '@', heading().MatchString(code), len(m.statements) > 0 && m.statements[len(m.statements)-1].indent > 0:
		gap += "\n"
	}
	g.Write(file, text+gap+g.Indented(file, code), summary)
}

// testNames are what generated steps and tests use for themselves.
const testNames = "given when then step sentence literal parsers pytest world context request datatable docstring " + worldName +
	" World Context register_type use_step_matcher expected message error result actual outcome"

// use imports production code into a module of tests, and returns how to call it there.
func (g *generator) use(file string, to target, summary string) string {
	name, alias := to.name, to.name
	isImported := func(line importLine) bool { return line.from == to.module && slices.Contains(line.names, name) }
	if among(testNames, name) || strings.HasPrefix(strings.ToLower(name), "test") ||
		g.scope(file)[name] && !slices.ContainsFunc(g.imports(g.module(file)), isImported) {
		alias = "the_" + name
		name += " as " + alias
	}
	g.require(file, to.module, name, summary)
	if to.member == "" {
		return alias
	}
	return alias + "." + to.member
}

// paramNames spells parameters so that none hides a name that the body needs.
func paramNames(params []model.Param, scope codegen.Scope) []string {
	return codegen.ParamNames(params, snake, testNames+" "+strings.Join(slices.Collect(maps.Keys(scope)), " "))
}

func typed(names []string, params []model.Param) (all []expr) {
	for i, name := range names {
		all = append(all, word("%s: %s", name, annotation(params[i].Type)))
	}
	return all
}
