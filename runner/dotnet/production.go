package dotnet

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// target is the production code that answers to a callable, or is going to.
type target struct {
	member
	file, namespace, class string
	exists                 bool
}

func keyOf(c *model.Callable) string {
	return fmt.Sprint(c.Kind, "/", c.Subject, "/", c.Name, "/", len(c.Params))
}

// locate finds a callable's code, or decides where and how it will be declared.
func (g *generator) locate(c *model.Callable) target {
	t, known := g.found[keyOf(c)]
	if !known {
		t = g.search(c)
		g.found[keyOf(c)] = t
	}
	return t
}

func (g *generator) search(c *model.Callable) target {
	t := target{class: g.owner(c), namespace: g.main.namespace()}
	if g.main.holdsProduction() {
		t.namespace = strings.TrimSuffix(t.namespace, ".Tests")
	}
	t.file = path.Join(g.main.dir(), t.class+".cs")
	var owner class
	var elsewhere []target
	for _, candidate := range g.classesWith(t.class, codegen.Pascal(c.Name)) {
		m, found := candidate.answering(c)
		here := target{m, candidate.path, candidate.namespace(), candidate.name, found}
		switch {
		case !strings.EqualFold(candidate.name, t.class):
			if found && c.Kind == model.Function && m.takes(len(c.Params)) && (m.is("static") || candidate.madeFromNothing()) {
				elsewhere = append(elsewhere, here)
			}
		case found:
			return here
		case owner.source == nil:
			t, owner = here, candidate
		}
	}
	if len(elsewhere) == 1 {
		return elsewhere[0]
	}
	t.member = newMember(c, t.class, owner.members)
	return t
}

// owner names a callable's class. Functions are static methods of one named
// after the project, which C# does not allow a method of its own name.
func (g *generator) owner(c *model.Callable) string {
	name := typeIdentifier(codegen.Owner(c, g.plan.Project))
	if c.Kind == model.Function && strings.EqualFold(name, codegen.Pascal(c.Name)) {
		name += "Rules"
	}
	return name
}

// classesWith parses the production files that mention a class or a member, those of this plan included.
func (g *generator) classesWith(class, member string) (all []class) {
	var files []string
	for _, p := range g.tested {
		files = append(files, p.sources...)
	}
	if fresh := path.Join(g.main.dir(), class+".cs"); !slices.Contains(files, fresh) {
		files = append(files, fresh)
	}
	for _, file := range files {
		text, _ := g.Read(file)
		if (strings.EqualFold(toolchain.Stem(file), class) || strings.Contains(text, " "+class) || member != "" && strings.Contains(text, " "+member)) && g.toolchain.Role(file) == model.RoleCode {
			all = append(all, g.open(file).classes()...)
		}
	}
	return all
}

func (c class) constructors() []member {
	all := slices.DeleteFunc(slices.Clone(c.members), func(m member) bool { return m.result != "" || m.is("static") })
	if len(all) == 0 {
		return []member{{name: c.name, modifiers: []string{"public"}, invoked: true}}
	}
	return all
}

func (c class) madeFromNothing() bool {
	return slices.ContainsFunc(c.constructors(), func(m member) bool { return m.is("public") && len(m.params) == 0 })
}

// memberName is what steps call a callable, and what a new member is called.
func memberName(c *model.Callable) string {
	if c.Kind == model.Constructor && !strings.HasPrefix(string(c.Name), "with ") {
		return codegen.Pascal("create " + c.Name)
	}
	return codegen.Pascal(c.Name)
}

// answering finds the public member for a callable, under any spelling that
// StepWorld accepts. A stub answers whatever its parameters are.
func (c class) answering(callable *model.Callable) (member, bool) {
	var named []member
	name, n := memberName(callable), len(callable.Params)
	for _, spelling := range []string{name, "Get" + name, "Is" + name, name + "Async", "Get" + name + "Async"} {
		for _, m := range c.members {
			if m.result != "" && m.is("public") && strings.EqualFold(m.name, spelling) && (m.invoked || n == 0) {
				named = append(named, m)
			}
		}
	}
	for _, m := range c.constructors() {
		sameNames := n > 0 && slices.Equal(m.names(), variableNames(callable.Params))
		if callable.Kind == model.Constructor && m.is("public") && m.takes(n) && (codegen.IsPlainConstructor(callable) || sameNames) {
			named = append(named, m)
		}
	}
	fits := func(m member) bool { return m.takes(n) }
	holds := func(m member) bool { return fits(m) && wanted(m, callable).String() == m.String() }
	outgrown := func(m member) bool { return callable.Kind == model.Function && c.isStub(m) }
	for _, good := range []func(member) bool{holds, fits, outgrown} {
		if at := slices.IndexFunc(named, good); at >= 0 {
			return named[at], true
		}
	}
	return member{}, false
}

func (c class) isStub(m member) bool {
	return strings.Count(c.CodeOf(m.body), ";") == 1 && strings.Contains(c.TextOf(m.body), `"`+toolchain.StubMarker)
}

// newMember declares a callable beside others. A query that takes nothing is a property.
func newMember(c *model.Callable, class string, others []member) member {
	m := member{name: memberName(c), result: "void", modifiers: []string{"public"}, invoked: c.Kind != model.Query || len(c.Params) > 0}
	switch {
	case codegen.IsPlainConstructor(c):
		m.name, m.result = class, ""
	case c.Kind == model.Constructor:
		m.result, m.modifiers = class, append(m.modifiers, "static")
	case c.Kind == model.Function:
		m.modifiers = append(m.modifiers, "static")
	}
	clashes := func(other member) bool { return other.name == m.name && (!other.invoked || !m.invoked) }
	if m.result != "" && (m.name == class || slices.ContainsFunc(others, clashes)) {
		m.name, m.invoked = "Get"+m.name, true
	}
	return wanted(m, c)
}

// wanted is a member with the parameters and the result that the criteria need.
func wanted(m member, c *model.Callable) member {
	if m.params = slices.Clone(m.params); !m.takes(len(c.Params)) {
		m.params = nil
		for _, name := range variableNames(c.Params) {
			m.params = append(m.params, param{name: name, kind: "void"})
		}
	}
	for i, p := range codegen.Reorder(c.Params, m.order(c)) {
		m.params[i].kind = widened(m.params[i].kind, p.Type)
	}
	if c.Kind != model.Constructor {
		m.result = widened(m.result, c.Result)
	}
	return m
}

// order matches a callable's parameters to the member's.
func (m member) order(c *model.Callable) []int {
	return codegen.Order(c.Params, m.names()[:min(len(m.params), len(c.Params))])
}

func stub(m member) string {
	head, failure := strings.Join(m.modifiers, " ")+" "+m.String(), "throw new NotImplementedException("+quote(codegen.StubMessage(m.name))+");"
	if !m.invoked {
		return head + " => " + failure
	}
	return block(head, failure)
}

// provide gives a callable production code that compiles. It widens a stub, and
// leaves a body that somebody has written to them.
func (g *generator) provide(c *model.Callable) {
	t := g.search(c)
	g.Production(t.file)
	want, summary := wanted(t.member, c), "the signature of "+t.name
	owner, _ := g.class(t.file, t.class)
	switch {
	case !t.exists:
		g.addStub(t, c.Kind == model.Function)
	case want.String() == t.String():
	case owner.source != nil && t.whole.To <= owner.body.To && owner.isStub(t.member):
		g.Replace(owner.path, t.whole, strings.TrimSpace(g.asMember(owner, stub(want))), summary)
	default:
		g.ByHand(g.open(t.file).at(t.whole.From), "change %s to %s, with its callers", t.member, want)
	}
	t.member = want
	g.found[keyOf(c)] = t
}

func (g *generator) addStub(t target, function bool) {
	summary := "a stub of " + t.name
	owner, existed := g.class(t.file, t.class)
	if !existed {
		declaration := "public class "
		if function {
			declaration = "public static class "
		}
		owner = g.ensureClass(t.file, t.namespace, t.class, declaration+t.class, summary)
	}
	code := stub(t.member)
	implicit := owner.constructors()[0].whole == codegen.Span{}
	if t.result == "" && len(t.params) > 0 && implicit && slices.ContainsFunc(owner.members, func(m member) bool { return !m.is("static") }) {
		code = "public " + t.class + "()\n{\n}\n\n" + code // it had this one without saying so
	}
	if primary := owner.constructors()[0]; t.result == "" && !implicit && primary.whole.From == owner.keyword {
		code = strings.Replace(code, "\n", "\n"+indentation+": this("+defaults(primary)+")\n", 1)
	}
	if function {
		g.addFunction(owner, t.name, code, summary)
	} else {
		g.addMember(owner, code, summary)
	}
	if before := owner.Code[:owner.keyword]; !function && strings.HasSuffix(before, "static ") {
		g.Replace(t.file, codegen.Span{From: len(before) - len("static "), To: len(before)}, "", summary)
	}
	if p := g.toolchain.projectOf(t.file); p != nil {
		g.require(t.file, summary, p.system()...)
	}
}

// defaults are arguments for a primary constructor, which every other one has to call.
func defaults(primary member) string {
	var arguments []string
	for _, p := range primary.params {
		arguments = append(arguments, p.name+": default!")
	}
	return strings.Join(arguments, ", ")
}

// from names the target's class in a namespace that imports the target's.
// Outside its namespace, a class that shares its name with one needs its full name.
func (t target) from(namespace string) string {
	root, _, _ := strings.Cut(t.namespace, ".")
	if t.namespace != "" && !sees(namespace, t.namespace) && (t.class == root || strings.Contains("."+namespace+".", "."+t.class+".")) {
		return t.namespace + "." + t.class
	}
	return t.class
}
