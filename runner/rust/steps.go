package rust

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// stepStyle is where and how steps are written.
type stepStyle struct {
	file, world   string
	regexp, async bool
}

// addSteps writes the definitions that the project lacks: in the requirement's
// module, but for pending ones that join the project's own.
func (g *generator) addSteps() error {
	glue := g.toolchain.suiteGlue(g.suite)
	missing := codegen.Missing(g.plan.Definitions, glue)
	own, join := g.ownStyle(glue)
	if join {
		compiled, pending := codegen.SplitPending(missing)
		g.writeSteps(own, pending)
		missing = compiled
	}
	if len(missing) == 0 {
		return nil
	}
	style, err := g.stepsModule(missing)
	if err == nil {
		style.regexp = own.regexp
		g.writeSteps(style, missing)
	}
	return err
}

// stepWriter writes definitions for one file.
type stepWriter struct {
	stepStyle
	scope  codegen.Scope
	macros map[string]string // as the file can name them
}

func (g *generator) writeSteps(style stepStyle, definitions []model.Definition) {
	w := stepWriter{stepStyle: style, scope: codegen.Scope{"main": true}, macros: map[string]string{}}
	text, _ := g.Read(style.file)
	for _, match := range functionHead().FindAllStringSubmatch(text, -1) {
		w.scope[match[3]] = true
	}
	for _, d := range definitions {
		for _, name := range attributeNames(d) {
			if w.macros[name] == "" {
				w.macros[name] = g.importMacro(style.file, name)
			}
		}
		if d.Pending() {
			appendTo(g.Drafts, style.file, w.pending(d), "pending steps to write")
		} else {
			appendTo(g.Drafts, style.file, w.compiled(d), "compiled steps")
		}
	}
}

// ownStyle follows the steps that somebody wrote, and reports whether new ones go among them.
func (g *generator) ownStyle(glue model.Glue) (style stepStyle, join bool) {
	file, join := codegen.OwnSteps(g.plan, glue, func(file string) bool {
		text, _ := g.Read(file)
		return strings.HasPrefix(text, stepsHeading)
	})
	for _, s := range findSteps(g.toolchain.stepModules(g.suite)) {
		if f := s.function; s.File == file && !s.Compiled && len(f.types) > 0 {
			world := strings.TrimSpace(strings.TrimPrefix(f.types[0], "&mut"))
			style = stepStyle{file: file, world: world, async: f.async, regexp: s.style == "regex" || s.style == "" && style.regexp}
		}
	}
	return style, join && style.file != ""
}

const stepsHeading = "//! Steps for "

// stepsModule makes sure that the requirement has a module, with the imports that the definitions need.
func (g *generator) stepsModule(definitions []model.Definition) (stepStyle, error) {
	w, err := g.world()
	if err != nil {
		return stepStyle{}, err
	}
	dir := path.Join(g.suite.root().dir, "steps")
	parent := dir + "/mod.rs"
	if at := slices.IndexFunc(g.suite.modules, func(m *module) bool { return slices.Equal(m.names, []string{"steps"}) }); at >= 0 {
		dir, parent = g.suite.modules[at].dir, g.suite.modules[at].file
	}
	id := g.plan.Requirement.ID
	name := moduleName(codegen.Group(id))
	file := path.Join(dir, name+".rs")
	declare(g.Drafts, g.suite.Path, "steps")
	declare(g.Drafts, parent, name)

	text, exists := g.Read(file)
	useWorld, useProbe := "use "+w.qualify("crate", w.name)+";\n", "use crate::probe::*;\n"
	if !exists {
		switch id {
		case "":
			id = "scenarios of no requirement"
		case "shared":
			id = "several requirements"
		}
		text = fmt.Sprintf("%s%s.\n\nuse cucumber::%s;\n\n%s", stepsHeading, id, attributeNames(definitions[0])[0], useWorld)
	}
	if codegen.AnyCompiled(definitions) && !strings.Contains(text, useProbe) {
		imports := useProbe + useWorld
		if edition, _ := g.suite.crate.Package.Edition.(string); useWorld < useProbe && (edition >= "2024" || len(w.names) > 0) {
			imports = useWorld + useProbe
		}
		text = strings.Replace(text, useWorld, imports, 1)
	}
	g.Write(file, text, "a module of steps")
	return stepStyle{file: file, world: w.name}, nil
}

func attributeNames(d model.Definition) (names []string) {
	for _, kind := range d.Kinds {
		if kind == "" {
			kind = model.Given // what cucumber-rs takes a leading * or And for
		}
		names = append(names, strings.ToLower(string(kind)))
	}
	return slices.Compact(names)
}

// head writes a definition's attributes and signature. names are those of its parameters.
func (w stepWriter) head(d model.Definition, argument string, names, params []string) string {
	var head strings.Builder
	for _, attribute := range attributeNames(d) {
		head.WriteString(enclose("", "#["+w.macros[attribute]+"(", []string{argument}, ")]"))
	}
	// The attribute's own code has a variable for each parameter, which would hide the function.
	spell := func(name model.Name) string { return codegen.Avoid(name, identifier, strings.Join(names, " ")) }
	keyword := "fn "
	if w.async {
		keyword = "async fn "
	}
	return head.String() + enclose("", keyword+w.scope.Take(d.Name, spell)+"(", params, ") {")
}

// expression is an attribute's argument: a Cucumber Expression, or plain text where that will do.
func expression(d model.Definition, text string) string {
	if len(d.Slots) == 0 {
		return rawQuote(d.Sentence[0])
	}
	return "expr = " + rawQuote(text)
}

func slotNames(d model.Definition) []string {
	return codegen.ParamNames(d.Slots, codegen.Snake, keywords+" world probe step inputs")
}

func (w stepWriter) compiled(d model.Definition) string {
	slots := slotNames(d)
	params := []string{"world: &mut " + w.world}
	for _, slot := range slots {
		params = append(params, slot+": Value")
	}
	var lines []string
	for _, binding := range d.Bindings {
		lines = append(lines, statements(binding, slots)...)
	}
	if len(lines) == 1 && len("world."+lines[0]) <= callWidth {
		lines[0] = "world." + lines[0]
	} else {
		lines = slices.Insert(lines, 0, "let probe = &mut world.probe;")
	}
	head := w.head(d, expression(d, codegen.Expression(d.Sentence, func(int) string { return "{value}" })), slots, params)
	return block(head, lines...)
}

func (w stepWriter) pending(d model.Definition) string {
	params := []string{"_world: &mut " + w.world}
	for i, slot := range slotNames(d) {
		params = append(params, "_"+slot+": "+ownedType(d.Slots[i].Type))
	}
	if d.Table || d.DocString {
		params = append(params, "#[step] _step: &cucumber::gherkin::Step")
	}
	argument := expression(d, codegen.BasicExpression(d))
	if w.regexp && len(d.Slots) > 0 || d.NeedsRegexp() {
		argument = "regex = " + rawQuote(codegen.PendingRegexp(d))
	}
	head := w.head(d, argument, nil, params)
	return block(head, `todo!("write this step")`)
}
