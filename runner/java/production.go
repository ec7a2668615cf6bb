package java

import (
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// target is the production code that answers to a callable.
type target struct {
	class *source
	member
}

// owner names a callable's class. Functions are static methods of one named after the project.
func (g *generator) owner(c *model.Callable) string {
	return className(codegen.Owner(c, g.plan.Project))
}

// classFile is the file of a production class: in this module, else in another, else a new one.
func (g *generator) classFile(class string) string {
	for _, module := range append([]string{g.module}, g.toolchain.modules()...) {
		for _, file := range g.toolchain.productionIn(module) {
			if strings.EqualFold(toolchain.Stem(file), class) {
				return file
			}
		}
	}
	return g.main.file(class)
}

// productionName is what a new method for the callable is called.
func productionName(c *model.Callable) string {
	if c.Kind == model.Constructor && !strings.HasPrefix(string(c.Name), "with ") {
		return methodName(codegen.Built(c))
	}
	return methodName(c.Name)
}

// find looks for a callable in its class, and for a function also in the module's other classes.
func (g *generator) find(c *model.Callable) (target, bool) {
	class := g.open(g.classFile(g.owner(c)))
	if m, found := answering(class, c); found || c.Kind != model.Function {
		return target{class, m}, found
	}
	var all []target
	files := g.toolchain.productionIn(g.module)
	for _, file := range files {
		if text, _ := g.Read(file); strings.Contains(text, productionName(c)+"(") {
			other := g.open(file)
			if m, found := answering(other, c); found && len(m.names) == len(c.Params) && (m.static || len(files) == 1) {
				all = append(all, target{other, m})
			}
		}
	}
	if len(all) != 1 {
		return target{class: class}, false
	}
	return all[0], true
}

// answering finds a class's member for a callable. A stub answers whatever its parameters are.
func answering(class *source, c *model.Callable) (member, bool) {
	var named, constructors []member
	for _, m := range class.members() {
		spelt := func(prefix model.Name) bool { return codegen.SameName(m.name, prefix+c.Name) }
		switch {
		case m.result == "":
			constructors = append(constructors, m)
		case m.private:
		case m.name == productionName(c), c.Kind != model.Constructor && spelt(""), c.Kind == model.Query && (spelt("get ") || spelt("is ")):
			named = append(named, m)
		}
	}
	fits := func(m member) bool { return !m.private && len(m.names) == len(c.Params) }
	if c.Kind == model.Constructor {
		if len(constructors) == 0 && class.Text != "" {
			constructors = []member{{name: class.class()}}
		}
		named = append(named, slices.DeleteFunc(constructors, func(m member) bool {
			return !fits(m) || !codegen.IsPlainConstructor(c) && (len(m.names) == 0 || !slices.Equal(m.names, variableNames(c.Params)))
		})...)
	}
	holds := func(m member) bool { return fits(m) && slices.Equal(m.types, wanted(m, c).types) }
	for _, good := range []func(member) bool{holds, fits, func(m member) bool { return isStub(class, m) }} {
		if at := slices.IndexFunc(named, good); at >= 0 {
			return named[at], true
		}
	}
	return member{}, false
}

func isStub(class *source, m member) bool {
	return strings.Count(class.CodeOf(m.body), ";") == 1 && strings.Contains(class.TextOf(m.body), `"`+toolchain.StubMarker)
}

// wanted is a member with the parameters and the result that the criteria need.
func wanted(m member, c *model.Callable) member {
	if len(m.names) != len(c.Params) {
		m.names, m.types = variableNames(c.Params), slices.Repeat([]string{"void"}, len(c.Params))
	}
	m.types = slices.Clone(m.types)
	for i, param := range codegen.Reorder(c.Params, codegen.Order(c.Params, m.names)) {
		m.types[i] = widened(m.types[i], param.Type)
	}
	if c.Kind != model.Constructor {
		m.result = widened(m.result, c.Result)
	}
	return m
}

func (m member) String() string {
	return strings.TrimSpace(m.result + " " + m.name + "(" + strings.Join(declared(m.types, m.names), ", ") + ")")
}

func stubCode(m member) string {
	head := "public "
	if m.static {
		head += "static "
	}
	failure := invoke("new UnsupportedOperationException", text(codegen.StubMessage(m.name)))
	return method(head+strings.TrimSpace(m.result+" "+m.name), declared(m.types, m.names), false, line(4, "throw ", failure, ";"))
}

// addStub writes production code that compiles and throws.
func (g *generator) addStub(c *model.Callable) target {
	class := g.open(g.classFile(g.owner(c)))
	m := member{name: productionName(c), result: "void", static: c.Kind == model.Function}
	if codegen.IsPlainConstructor(c) {
		m.name, m.result = class.class(), ""
	} else if c.Kind == model.Constructor {
		m.result, m.static = class.class(), true
	}
	m = wanted(m, c)
	summary := "a stub of " + m.name
	isConstructor := func(m member) bool { return m.result == "" }
	if class.Text == "" {
		g.Write(class.path, g.main.header()+"public class "+class.class()+" {}\n", summary)
	} else if isConstructor(m) && len(m.names) > 0 && !slices.ContainsFunc(class.members(), isConstructor) && slices.ContainsFunc(class.members(), func(m member) bool { return !m.static }) {
		g.addMember(class.path, "  public "+m.name+"() {}\n", summary) // it had this one without saying so
	}
	if c.Kind == model.Function {
		g.addFunction(class.path, m.name, stubCode(m), summary)
	} else {
		g.addMember(class.path, stubCode(m), summary)
	}
	g.requireUsed(class.path, m.String(), summary)
	return target{g.open(class.path), m}
}

// widen changes a stub's signature to what the criteria need. A body that
// somebody has written may not compile with other types, so that is left to them.
func (g *generator) widen(t target, c *model.Callable) target {
	want := wanted(t.member, c)
	switch summary := "the signature of " + t.name; {
	case want.String() == t.String():
	case isStub(t.class, t.member):
		g.replace(t.class, t.whole, stubCode(want), summary)
		g.requireUsed(t.class.path, want.String(), summary)
	default:
		g.ByHand(t.class.at(t.whole.From), "change %s to %s, with its callers", t.member, want)
	}
	if t.class.pkg == "" && g.tests.pkg != "" {
		g.ByHand(model.Position{File: t.class.path}, "move %s into a package, since the steps in %s cannot see the default one", path.Base(t.class.path), g.tests.pkg)
	}
	return target{t.class, want}
}
