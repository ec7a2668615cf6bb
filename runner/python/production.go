package python

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// target is how tests reach a callable.
type target struct {
	module, name string // the function or class, and where it is imported from
	member       string // of the class; empty for __init__
	attribute    bool   // it is read, not called
	order        []int  // of its parameters, against the plan's
}

// sourceRoot is the folder from which production code is imported.
func (t *Toolchain) sourceRoot() string {
	if !t.has("src/__init__.py") && slices.ContainsFunc(t.layout().sources, func(file string) bool { return within(file, "src") }) {
		return "src"
	}
	return "."
}

func (g *generator) productionFiles() []string {
	return slices.DeleteFunc(slices.Clone(g.sources), func(file string) bool {
		return g.Role(file) != model.RoleCode || strings.ContainsAny(strings.TrimSuffix(file, ".py"), "-. ") || toolchain.InFolder(file, "docs", "scripts", "examples")
	})
}

// newFile is where new production code belongs: in the package that has the
// project's name, else in the outermost one, else beside the other modules.
func (g *generator) newFile(name model.Name) string {
	dir, module := "", notATest(name)
	for _, file := range g.productionFiles() {
		if folder := path.Dir(file); path.Base(file) == "__init__.py" && folder != "." {
			named := path.Base(folder) == packageName(g.plan.Project)
			if dir == "" || named || path.Base(dir) != packageName(g.plan.Project) && strings.Count(folder, "/") < strings.Count(dir, "/") {
				dir = folder
			}
		}
	}
	if dir == "" && isTaken(module) || g.Role(path.Join(dir, module+".py")) != model.RoleCode {
		module += "_code"
	}
	return path.Join(cmp.Or(dir, g.sourceRoot()), module+".py")
}

func named(all []definition, name model.Name) (definition, bool) {
	at := slices.IndexFunc(all, func(d definition) bool { return d.name[0] != '_' && codegen.SameName(d.name, name) })
	if at < 0 {
		return definition{}, false
	}
	return all[at], true
}

// top finds a function or a class at the top of a module.
func (m *module) top(name model.Name, class bool) (definition, bool) {
	return named(slices.DeleteFunc(m.definitions(m.statements), func(d definition) bool { return d.class != class }), name)
}

// produce finds a callable in the production code, or writes its stub.
func (g *generator) produce(c *model.Callable) target {
	name, isMember := cmp.Or(c.Subject, c.Name), c.Kind != model.Function
	if isMember {
		name = model.NameOf(className(name))
	}
	files := g.productionFiles()
	at := slices.IndexFunc(files, func(file string) bool {
		_, found := g.module(file).top(name, isMember)
		return found
	})
	var file string
	if at >= 0 {
		file = files[at]
	} else {
		file = g.newFile(name)
		code := g.stub("", snake(name), snake(name), nil, c, annotation(c.Result))
		if isMember {
			code = "class " + className(name) + ":\n" + g.docstring(oneIndent)
		}
		g.create(file, "", g.stubs())
		g.add(file, code, g.stubs())
	}
	g.Production(file)
	d, _ := g.module(file).top(name, isMember)
	module := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(file, g.sourceRoot()+"/"), ".py"), "/__init__")
	to := target{module: strings.ReplaceAll(module, "/", "."), name: d.name, order: codegen.Order(c.Params, nil)}
	switch c.Kind {
	case model.Function:
		to.order = g.reconcile(g.module(file), d, c)
	case model.Constructor:
		g.produceConstructor(g.module(file), d, c, &to)
	default:
		g.produceMethod(g.module(file), d, c, &to)
	}
	return to
}

// produceConstructor uses __init__ where that is what the criterion describes,
// and otherwise a class method such as Account.with_balance.
func (g *generator) produceConstructor(m *module, class definition, c *model.Callable, to *target) {
	members, factory := m.definitions(class.body), cmp.Or(c.Name, "new")
	if d, found := named(members, factory); found && m.decorated(d, "classmethod", "staticmethod") {
		to.member, to.order = d.name, g.reconcile(m, d, c)
		return
	}
	plain := c.Name == "" || strings.HasPrefix(string(c.Name), "with ")
	at := slices.IndexFunc(members, func(d definition) bool { return d.name == "__init__" })
	switch {
	case !plain:
	case at >= 0:
		params := m.params(members[at])
		isRival := func(other *model.Callable) bool {
			return other != c && other.Kind == c.Kind && other.Subject == c.Subject && len(other.Params) == len(c.Params) && params.spell(other.Params)
		}
		if params.accept(len(c.Params)) && (params.spell(c.Params) || c.Primary && !slices.ContainsFunc(slices.Concat(g.plan.Callables, g.plan.Related), isRival)) {
			to.order = g.reconcile(m, members[at], c)
			return
		}
	case class.open > 0 || len(class.decorators) > 0:
		return // a base class or a decorator gives it its __init__
	default:
		g.addMember(m, class, g.stub(oneIndent, "__init__", class.name, words("self"), c, "None"), g.stubs())
		return
	}
	if _, taken := named(members, factory); taken {
		factory = codegen.Built(c)
	}
	to.member = snake(factory)
	if _, found := named(members, factory); !found {
		g.addMember(m, class, oneIndent+"@classmethod\n"+g.stub(oneIndent, to.member, class.name+"."+to.member, words("cls"), c, class.name), g.stubs())
		g.require(m.path, "__future__", "annotations", g.stubs())
	}
}

// produceMethod makes a query with no parameters a property, so that a plain attribute can answer it.
func (g *generator) produceMethod(m *module, class definition, c *model.Callable, to *target) {
	if d, found := named(m.definitions(class.body), c.Name); found {
		to.member, to.attribute, to.order = d.name, m.decorated(d, "property", "cached_property"), g.reconcile(m, d, c)
		return
	}
	to.member, to.attribute = snake(c.Name), c.Kind == model.Query && len(c.Params) == 0
	if to.attribute && slices.ContainsFunc(class.body, func(s statement) bool {
		name, _ := m.keyword(s.Span)
		return name == "self."+to.member || name == to.member && s.indent == class.body[0].indent
	}) {
		return
	}
	code := g.stub(oneIndent, to.member, class.name+"."+to.member, words("self"), c, annotation(c.Result))
	if to.attribute {
		code = oneIndent + "@property\n" + code
	}
	g.addMember(m, class, code, g.stubs())
}

// addMember keeps to the class's own indentation, as Python demands.
func (g *generator) addMember(m *module, class definition, code, summary string) {
	if len(class.body) == 0 {
		g.ByHand(model.Position{File: m.path, Line: class.head.line}, "give the class %s a body on lines of its own, and generate again", class.name)
		return
	}
	code = codegen.Reindent(code, oneIndent, codegen.IndentAt(m.Text, class.body[0].From))
	g.insert(m, m.end(class), "\n\n"+strings.TrimSuffix(code, "\n"), summary)
}

func (g *generator) stub(indent, name, title string, self []expr, c *model.Callable, result string) string {
	body := indent + oneIndent
	return invoke("def "+name, append(self, typed(codegen.ParamNames(c.Params, snake, ""), c.Params)...)...).lines(indent, "", " -> "+result+":") +
		g.docstring(body) + invoke("NotImplementedError", words(quote(codegen.StubMessage(title)))...).lines(body, "raise ", "")
}

// stubs is the summary of a change to production code.
func (g *generator) stubs() string { return "stubs for " + g.requirement() }

func (g *generator) docstring(indent string) string {
	return indent + `"""Specified by ` + g.requirement() + `."""` + "\n"
}

// requirement names the plan's requirement in a way that is safe in a docstring.
func (g *generator) requirement() string {
	return cmp.Or(strings.Join(strings.Fields(strings.NewReplacer(`"`, "", `\`, "").Replace(g.plan.Requirement.ID)), " "), "the scenarios")
}
