package node

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// target is the production code that a callable stands for.
type target struct {
	imported        // the function, or the class
	factory  string // the static method that makes the subject, if its constructor does not
	order    []int  // of its parameters, against the plan's
}

// callee writes what is called, and imports it.
func (g *generator) callee(c *model.Callable) string {
	target := g.targets[c]
	g.imports = append(g.imports, target.imported)
	switch {
	case c.Kind == model.Function:
		return target.local()
	case target.factory != "":
		return target.local() + "." + target.factory
	}
	return "new " + target.local()
}

func memberName(name model.Name) string {
	return codegen.Avoid(name, codegen.Camel, "constructor then prototype")
}

// produce finds the production code that the plan calls, and writes stubs for what is missing.
func (g *generator) produce() {
	homes := map[string]imported{}
	production := g.toolchain.sources(func(file string) bool { return len(g.plan.Callables) > 0 && g.toolchain.Role(file) == model.RoleCode })
	for _, c := range g.plan.Callables {
		name, identifier := c.Name, codegen.Avoid(c.Name, codegen.Camel, reservedWords)
		if c.Kind != model.Function {
			name, identifier = c.Subject, codegen.Avoid(c.Subject, codegen.Pascal, "Error Object Promise")
		}
		home, known := homes[identifier]
		if !known {
			if home, known = g.findExport(production, identifier); !known {
				home = imported{name: identifier, from: path.Join(g.toolchain.sourceDir(), kebab(name)+g.extension)}
				g.declare(home, c)
			}
			if slices.Contains(strings.Fields(helperNames), home.name) {
				home.as = home.name + "UnderTest"
			}
			homes[identifier] = home
		}
		g.Production(home.from)
		if c.Kind == model.Function {
			g.targets[c] = target{imported: home, order: g.widen(home.from, g.scan(home.from).functionParams(home.name), c)}
		} else {
			g.targets[c] = g.member(home, c)
		}
	}
}

// findExport looks for the file that declares a name and exports it, one of that name first.
func (g *generator) findExport(files []string, name string) (found imported, ok bool) {
	quoted := regexp.QuoteMeta(name)
	for _, file := range files {
		if !g.toolchain.mentions(file, name) || ok && !codegen.SameName(name, model.NameOf(toolchain.Stem(file))) {
			continue
		}
		s := g.scan(file)
		declared := s.find(`^(?:export )?(?:default )?(?:abstract )?(?:async )?(?:function\*? ?|class |const |let |var )`+quoted+`\b`) != nil
		switch {
		case s.find(`^(?:export default |module\.exports = )(?:async )?(?:function |class )?`+quoted+`\b`) != nil:
			found, ok = imported{name: name, from: file, whole: true}, true
		case s.find(`^export (?:abstract )?(?:async )?(?:function\*? ?|class |const |let |var )`+quoted+`\b|^(?:module\.)?exports\.`+quoted+` =`) != nil,
			declared && s.find(`^(?:export|module\.exports =) \{[^}]*\b`+quoted+`\b`) != nil,
			s.find(`^module\.exports = \{(?s:.*)^\s+(?:async )?`+quoted+`(?:\(.*\{$|:)`) != nil:
			found, ok = imported{name: name, from: file}, true
		}
	}
	return found, ok
}

// declare exports a new function or class.
func (g *generator) declare(home imported, c *model.Callable) {
	s, export := g.scan(home.from), ""
	if g.modules {
		export = "export "
	}
	if s.find(`^(?:async )?(?:function |class |const |let |var )`+regexp.QuoteMeta(home.name)+`\b`) != nil {
		g.ByHand(model.Position{File: home.from}, "export %s, so that the tests can call it", home.name)
		return
	}
	code := export + "class " + home.name + " {}\n"
	if c.Kind == model.Function {
		code = g.stub(0, export+"function "+home.name, c, home.name)
	} else if at := slices.IndexFunc(g.plan.Callables, func(other *model.Callable) bool { return other.Subject == c.Subject && other.Primary }); at >= 0 {
		code = export + "class " + home.name + " {\n" + g.stub(1, "constructor", g.plan.Callables[at], home.name) + "}\n"
	}
	switch {
	case g.modules:
	case s.find(`\bexports\b`) == nil:
		code += "\n" + g.statement(0, listed("module.exports = { ", []string{home.name}, " }"))
	default:
		code += "\n" + g.statement(0, plain("module.exports."+home.name+" = "+home.name))
	}
	g.Write(home.from, codegen.Appended(s.Text, g.added(s.Text, code)), "a stub of "+home.name)
}

// stub writes a function or a member that only throws.
func (g *generator) stub(depth int, head string, c *model.Callable, title string) string {
	result := g.annotated(")", g.typeOf(c.Result))
	if head == "constructor" {
		result = ")"
	} else if c.Kind == model.Constructor {
		class, _, _ := strings.Cut(title, ".")
		result = g.annotated(")", class)
	}
	return g.layOut(depth, "", listed(head+"(", g.params(c), result+" {"), "") +
		g.statement(depth+1, called("throw new Error", g.text(codegen.StubMessage(title)))) + g.line(depth, "}")
}

func (g *generator) params(c *model.Callable) []string {
	params := codegen.ParamNames(c.Params, codegen.Camel, reservedWords)
	for i, name := range params {
		params[i] = g.annotated(name, g.typeOf(c.Params[i].Type))
	}
	return params
}

// member finds a constructor, method or query in its class, or adds a stub of it.
func (g *generator) member(home imported, c *model.Callable) target {
	t, s := target{imported: home, order: codegen.Order(c.Params, nil)}, g.scan(home.from)
	at := s.find(`\bclass ` + regexp.QuoteMeta(home.name) + `\b[^{]*\{`)
	if at == nil {
		return t
	}
	body := at[1] - 1
	inherits := strings.Contains(s.Code[at[0]:body], " extends ")
	name, head := memberName(cmp.Or(c.Name, "create")), ""
	params, exists := s.member(body, name)
	if c.Kind == model.Constructor {
		if own, has := s.member(body, "constructor"); !exists && (!has && (inherits || c.Name == "") || has && own >= 0 && s.constructs(own, c)) {
			t.order = g.widen(home.from, own, c)
			return t
		}
		t.factory, head = name, "static "
	}
	if exists || inherits && c.Kind != model.Constructor {
		t.order = g.widen(home.from, params, c)
		return t
	}
	g.Write(home.from, s.WithLast(body, g.added(s.Text, g.stub(1, head+name, c, home.name+"."+name))), "a stub of "+home.name+"."+name)
	return t
}

// widen matches a callable to the parameters at a bracket, and gives them what
// the criteria now ask for: more of them, or in TypeScript other plain types.
// It returns their order.
func (g *generator) widen(file string, open int, c *model.Callable) []int {
	if open < 0 {
		return codegen.Order(c.Params, nil)
	}
	s := g.scan(file)
	existing := s.params(open)
	var identifiers, texts []string
	for _, param := range existing {
		identifiers, texts = append(identifiers, param.name), append(texts, param.text)
	}
	// A parameter that is new goes last, so that the others keep their meaning.
	for _, name := range codegen.ParamNames(c.Params, codegen.Camel, reservedWords) {
		if len(identifiers) < len(c.Params) && !slices.Contains(identifiers, name) {
			identifiers = append(identifiers, name)
		}
	}
	order := codegen.Order(c.Params, identifiers)
	if slices.ContainsFunc(existing, func(p param) bool { return p.rest }) {
		return order
	}
	changed := false
	for i, at := range order {
		typeName := g.typeOf(c.Params[at].Type)
		if i >= len(existing) {
			texts, changed = append(texts, g.annotated(identifiers[i], typeName)), true
		} else if old := existing[i].typeName; strings.HasSuffix(old, "[]") && old != typeName && slices.Contains([]string{"string", "number", "boolean"}, strings.TrimRight(old, "[]")) {
			texts[i], changed = strings.Replace(texts[i], ": "+old, ": "+typeName, 1), true
		}
	}
	if changed {
		from, end := strings.LastIndexByte(s.Text[:open], '\n')+1, s.Closing(open)
		tail, _, _ := strings.Cut(s.Text[end:], "\n")
		head := strings.TrimLeft(s.Text[from:open+1], " \t")
		depth := (open + 1 - from - len(head)) / max(1, len(g.indent))
		signature := g.layOut(depth, "", listed(head, texts, tail), "")
		g.Write(file, s.Text[:from]+strings.TrimSuffix(signature, "\n")+s.Text[end+len(tail):], "the parameters that the criteria now give to "+codegen.Camel(cmp.Or(c.Name, c.Subject)))
	}
	return order
}
