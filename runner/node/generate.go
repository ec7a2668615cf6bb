package node

import (
	"cmp"
	"embed"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// The support files, which serve both languages: what stands between « and » is only TypeScript.
const (
	worldFile  = "step-world"
	hooksFile  = "step-hooks"
	worldClass = "StepWorld"
)

//go:embed support/*.txt
var templates embed.FS

var template = codegen.Templates(templates, ".txt")

// generator writes one plan.
type generator struct {
	*codegen.Drafts
	layout
	toolchain *Toolchain
	scan      func(file string) source
	plan      model.Plan
	glue      model.Glue
	parameter string // the name of the parameter type that captures any literal
	targets   map[*model.Callable]target
	imports   []imported // what the code written since the last addImports uses
}

// Generate implements toolchain.Toolchain.
func (t *Toolchain) Generate(plan model.Plan, parts model.Parts) (model.Generated, error) {
	g := &generator{Drafts: codegen.NewDrafts(t.files), toolchain: t, plan: plan, parameter: "literal", targets: map[*model.Callable]target{}}
	g.scan = codegen.Parsed(g.Drafts, func(_, text string) source { return scan(text) })
	glue, definitions := t.readGlue()
	g.glue, g.layout = glue, t.layout(definitions)
	if slices.ContainsFunc(g.glue.ParameterTypes, func(p model.ParameterType) bool { return p.Name == g.parameter && p.Regexps[0] != codegen.AnyLiteral }) {
		g.parameter = "jsonLiteral"
	}
	if codegen.AnyCompiled(plan.Definitions) {
		g.addSupport()
	}
	if codegen.NamesErrorType(plan.Definitions) {
		g.addErrorCheck()
	}
	g.produce()
	if parts.Steps {
		g.addSteps()
	}
	if parts.UnitTests {
		g.refreshUnitTests()
	}
	return g.Generated()
}

func (g *generator) support(name string) string { return g.supportDir + "/" + name + g.extension }

func (g *generator) addSupport() {
	const summary = "the state and the checks that compiled steps share"
	if _, exists := g.Read(g.support(worldFile)); !exists {
		g.use("inspect", "node:util")
		g.Support(g.support(worldFile), g.render(g.support(worldFile), template("support/"+worldFile)), summary)
	}
	if _, exists := g.Read(g.support(hooksFile)); !exists {
		g.use("Before", cucumberPackage)
		g.use("BeforeStep", cucumberPackage)
		g.use("defineParameterType", cucumberPackage)
		g.use(worldClass, g.support(worldFile))
		g.Support(g.support(hooksFile), g.render(g.support(hooksFile), template("support/"+hooksFile)), summary)
		g.glue.ParameterTypes = append(g.glue.ParameterTypes, model.ParameterType{Name: g.parameter, Regexps: []string{codegen.AnyLiteral}})
	}
}

func (g *generator) addErrorCheck() {
	file := g.support(worldFile)
	s := g.scan(file)
	if class := s.find(`\bclass ` + worldClass + `\b[^{]*\{`); class != nil && !strings.Contains(s.Code, "failureOf(") {
		g.Write(file, s.WithLast(class[1]-1, g.added(s.Text, g.render(file, template("support/thrown")))), "checks the class of an error")
	}
}

// render writes support code in the project's language, module system and style.
func (g *generator) render(file, source string) string {
	types := "$1"
	if !g.typed {
		types = ""
	}
	source = regexp.MustCompile(`«([^»]*)»`).ReplaceAllString(source, types)
	var text strings.Builder
	var exported []string
	for line := range strings.SplitSeq(strings.TrimSuffix(source, "\n"), "\n") {
		code := strings.TrimLeft(line, " ")
		if declaration, isExport := strings.CutPrefix(code, "export "); isExport && !g.modules {
			code, exported = declaration, append(exported, scan(declaration).word(strings.Index(declaration, " ")+1))
		}
		if statement, ends := strings.CutSuffix(code, ";"); ends {
			code = statement + g.semicolon
		}
		text.WriteString(g.line((len(line)-len(strings.TrimLeft(line, " ")))/2, strings.ReplaceAll(code, `"`, g.quote)))
	}
	if len(exported) > 0 {
		text.WriteString("\n" + g.statement(0, listed("module.exports = { ", exported, " }")))
	}
	return strings.NewReplacer("IMPORTS\n", g.addImports(file, "")+"\n", "STUB_MARKER", toolchain.StubMarker,
		"PARAMETER", g.parameter, "ANY_LITERAL", codegen.AnyLiteral).Replace(text.String())
}

// added indents new code as the text is that it joins.
func (g *generator) added(text, code string) string {
	return codegen.Reindent(code, g.indent, cmp.Or(codegen.IndentOf(text), g.indent))
}

// typeOf spells a type. Only a bigint holds the integers that a number would round.
func (g *generator) typeOf(t model.Type) string {
	name := map[model.Scalar]string{model.Void: "void", model.Bool: "boolean", model.String: "string"}[t.Scalar]
	if t == (model.Type{Scalar: model.Long}) && slices.ContainsFunc(regexp.MustCompile(`\d+`).FindAllString(strings.Join(g.plan.Requirement.Criteria, " "), -1), isBig) {
		return "number | bigint"
	}
	return cmp.Or(name, "number") + strings.Repeat("[]", t.Depth)
}

// annotated adds a type to a name, in TypeScript.
func (g *generator) annotated(name, typeName string) string {
	if g.typed {
		return name + ": " + typeName
	}
	return name
}
