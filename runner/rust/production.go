package rust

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

var (
	typeHead     = pattern(`(?m)^(pub\s+)?(?:pub\([^)]*\)\s*)?(?:struct|enum)\s+(NAME)`)
	inherentImpl = pattern(`(?m)^impl(?:<[^>]*>)?\s+(NAME)(?:<[^>]*>)?\s*\{`)
)

// library is a crate that the tests can call.
type library struct {
	name    string
	modules []*module
}

// libraries lists the suite's own package, and the members of the workspace that it depends on.
func (g *generator) libraries() []library {
	home := g.suite.crate
	all := []library{{home.libName(), modules(g.Drafts, home.libRoot())}}
	crates, _ := g.toolchain.crates()
	for _, c := range crates {
		if c != home && home.uses(c.Package.Name) {
			all = append(all, library{c.libName(), modules(g.Drafts, c.libRoot())})
		}
	}
	return all
}

// reach returns the path by which another crate can name one of a module's items.
func (l library) reach(m *module, item string) (string, bool) {
	exported := regexp.QuoteMeta(item) + `\s*[,;}]`
	if len(m.names) > 0 {
		exported += `|` + m.names[len(m.names)-1] + `::\*`
	}
	exports := regexp.MustCompile(`\bpub use [^;]*\b(?:` + exported + `)`)
	for _, other := range l.modules {
		if other.visible && (other == m || exports.MatchString(other.Code)) {
			return other.qualify(l.name, item), true
		}
	}
	return l.name + "::" + item, false
}

// pathTo is reach, and asks for the item to be opened to the tests if it is not.
func (g *generator) pathTo(l library, m *module, offset int, item string, public bool) string {
	reached, ok := l.reach(m, item)
	if !ok || !public {
		g.ByHand(m.at(offset), "make %s public, so that the tests can use it as %s", item, reached)
	}
	return reached
}

// addItem puts new code in a module of its own, which the library exports it from.
func (g *generator) addItem(name model.Name, item, code string) {
	root, module := g.suite.crate.libRoot(), moduleName(name)
	file := path.Join(path.Dir(root), module+".rs")
	if _, nested := g.Read(strings.TrimSuffix(file, ".rs") + "/mod.rs"); nested {
		file = strings.TrimSuffix(file, ".rs") + "/mod.rs"
	}
	appendTo(g.Drafts, file, code, "a stub of "+item)
	declare(g.Drafts, root, module)
	export(g.Drafts, root, module, item)
	g.Production(file)
}

func (g *generator) produceFunction(c *model.Callable) call {
	for _, l := range g.libraries() {
		for _, m := range l.modules {
			if !m.mentions(c.Name) {
				continue
			}
			for _, f := range m.functions(0, len(m.Code)) {
				if spells(f.name, c.Name) && (f.public || len(f.params) == len(c.Params)) {
					g.Production(m.file)
					return g.widen(c, f, g.pathTo(l, m, f.From, f.name, f.public))
				}
			}
		}
	}
	name := identifier(c.Name)
	g.addItem(c.Name, name, stub(c, name))
	return planned(c, g.suite.crate.libName()+"::"+name)
}

// mentions is a quick test that spares most modules a search.
func (m *module) mentions(name model.Name) bool {
	return strings.Contains(m.Code, codegen.Snake(name)) || strings.Contains(m.Code, codegen.Pascal(name))
}

func spells(identifier string, name model.Name) bool {
	return codegen.SameName(identifier, name) || identifier == codegen.Avoid(name, codegen.Snake, keywords+" new")
}

// subject is a type of the production code.
type subject struct {
	*module
	name, path string
	fields     string
	members    []function
	impl       int // the offset of the brace that opens its last impl in the module, or 0
}

func (g *generator) findSubject(name model.Name) (subject, library, []int) {
	for _, l := range g.libraries() {
		for _, m := range l.modules {
			if !m.mentions(name) {
				continue
			}
			for _, head := range typeHead().FindAllStringSubmatchIndex(m.Code, -1) {
				if found := m.Code[head[4]:head[5]]; codegen.SameName(found, name) || found == typeName(name) {
					return l.subject(m, found, head[1]), l, head
				}
			}
		}
	}
	return subject{}, library{}, nil
}

func (l library) subject(home *module, name string, offset int) subject {
	s := subject{module: home, name: name}
	s.path, _ = l.reach(home, name)
	if open := strings.IndexAny(home.Code[offset:], "{;"); open >= 0 && home.Code[offset+open] == '{' {
		s.fields = home.Code[offset+open : home.Closing(offset+open)]
	}
	for _, m := range l.modules {
		if !strings.Contains(m.Code, name) {
			continue
		}
		for _, impl := range inherentImpl().FindAllStringSubmatchIndex(m.Code, -1) {
			if m.Code[impl[2]:impl[3]] != name {
				continue
			}
			if s.members = append(s.members, m.functions(impl[1], m.Closing(impl[1]-1))...); m == home {
				s.impl = impl[1] - 1
			}
		}
	}
	return s
}

// produceSubject returns the type's path, and the calls to the members that the plan needs or that it has already.
func (g *generator) produceSubject(name model.Name) (typePath string, calls []call) {
	s, l, head := g.findSubject(name)
	if head == nil {
		g.addItem(name, typeName(name), "#[derive(Debug, Default)]\npub struct "+typeName(name)+" {}\n")
	} else {
		g.pathTo(l, s.module, head[0], s.name, head[2] >= 0)
	}
	all := slices.Concat(g.plan.Callables, g.plan.Related)
	for i, c := range all {
		if c.Subject != name {
			continue
		}
		if s, _, head = g.findSubject(name); head == nil {
			break // the library does not parse, as its build will say
		}
		g.Production(s.file)
		prefix := ""
		if c.Kind == model.Constructor {
			prefix = s.path + "::"
		}
		member := s.nameFor(c, all)
		at := slices.IndexFunc(s.members, func(f function) bool { return f.name == member })
		switch needed := i < len(g.plan.Callables); {
		case at >= 0 && needed:
			if f := s.members[at]; !f.public {
				g.ByHand(f.at(f.From), "make %s public, so that the tests can call it", member)
			}
			calls = append(calls, g.widen(c, s.members[at], prefix+member))
		case at >= 0 && len(s.members[at].params) == len(c.Params):
			calls = append(calls, existing(c, s.members[at], prefix+member))
		case c.Kind == model.Query && len(c.Params) == 0 && strings.Contains(s.fields, "pub "+member+":"):
			calls = append(calls, call{Callable: c, path: member, isField: true})
		case needed:
			g.addMember(s, stub(c, member), member)
			calls = append(calls, planned(c, prefix+member))
		}
	}
	return s.path, calls
}

// nameFor is the name of the member that serves a callable, which may not exist yet.
func (s subject) nameFor(c *model.Callable, all []*model.Callable) string {
	name := cmp.Or(c.Name, "empty")
	// Constructors and methods share one set of names.
	if c.Kind == model.Constructor && (slices.ContainsFunc(s.members, func(f function) bool { return f.isMethod && spells(f.name, name) }) ||
		slices.ContainsFunc(all, func(m *model.Callable) bool { return m.Kind != c.Kind && m.Subject == c.Subject && m.Name == name })) {
		name = "new " + name
	}
	if at := slices.IndexFunc(s.members, func(f function) bool { return spells(f.name, name) && f.name != "new" }); at >= 0 {
		return s.members[at].name
	}
	if c.Kind == model.Constructor {
		plain := slices.IndexFunc(s.members, func(f function) bool { return f.name == "new" })
		if plain < 0 && c.Primary || plain >= 0 && len(s.members[plain].params) == len(c.Params) && (c.Primary || c.Name == "") {
			return "new"
		}
	}
	return codegen.Avoid(name, codegen.Snake, keywords+" new")
}

func (g *generator) addMember(s subject, code, name string) {
	summary := "a stub of " + s.name + "::" + name
	if s.impl == 0 {
		appendTo(g.Drafts, s.file, "impl "+s.name+" {\n"+code+"}\n", summary)
		return
	}
	g.Write(s.file, s.WithLast(s.impl, g.Indented(s.file, code)), summary)
}

func (f function) isStub() bool {
	return f.unwritten() && strings.Contains(f.TextOf(f.body), toolchain.StubMarker)
}
