package golang

import (
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"bdd/model"
)

// home is the package that holds, or will hold, a piece of production code.
type home struct {
	dir, name  string
	importPath string // empty if the tests are in the same package
}

func (h home) qualify(name string) string {
	if h.importPath == "" {
		return name
	}
	return h.name + "." + name
}

// qualifyType spells one of the package's types, such as []Money, for the tests.
func (h home) qualifyType(typ string) string {
	typ = strings.Replace(typ, "...", "[]", 1)
	if name := strings.TrimLeft(typ, "[]*"); token.IsIdentifier(name) && token.IsExported(name) {
		return typ[:len(typ)-len(name)] + h.qualify(name)
	}
	return typ
}

// code returns a package's production files.
func (g *generator) code(dir string) []*sourceFile {
	return slices.DeleteFunc(g.in(dir), func(f *sourceFile) bool { return f.isTest() || strings.Contains(f.text, `"`+godogPath+`"`) })
}

func (g *generator) homeAt(dir string) home {
	h := home{dir: dir, name: packageName(path.Base(path.Join(g.toolchain.module, dir)))}
	if files := g.code(dir); len(files) > 0 {
		h.name = files[0].Name.Name
	} else if dir == g.dir {
		h.name = strings.TrimSuffix(g.pkg, "_test")
	}
	if dir != g.dir || h.name != g.pkg {
		h.importPath = path.Join(g.toolchain.module, dir)
	}
	return h
}

// newHome is where new production code goes: beside the tests, unless they have a folder to themselves.
func (g *generator) newHome() home {
	if g.dir == "." || len(g.code(g.dir)) > 0 {
		return g.homeAt(g.dir)
	}
	if root := g.homeAt("."); root.name != "main" {
		return root
	}
	return g.homeAt(path.Join("internal", packageName(g.plan.Project)))
}

// newCall finds the package of a callable: the usual one, or else the only one that declares it.
func (g *generator) newCall(callable *model.Callable) (*call, error) {
	c := &call{generator: g, Callable: callable, home: g.newHome()}
	if !c.isDeclared() {
		usual, name := c.home, exported(callable.Name)
		if callable.Subject != "" {
			name = exported(callable.Subject)
		}
		var homes []home
		for _, dir := range slices.Sorted(maps.Keys(g.byDir)) {
			mentions := slices.ContainsFunc(g.byDir[dir], func(file string) bool {
				text, _ := g.Read(file)
				return strings.Contains(text, name)
			})
			if !mentions {
				continue
			}
			if c.home = g.homeAt(dir); c.home.name != "main" && c.isDeclared() {
				homes = append(homes, c.home)
			}
		}
		if c.home = usual; len(homes) == 1 {
			c.home = homes[0]
		}
	}
	return c, g.readable(c.home.dir)
}

func (c *call) isDeclared() bool {
	if c.Kind == model.Function {
		f, found := c.findFunction(c.Name)
		return found && len(fields(f.Params)) == len(c.Params)
	}
	_, spec := c.findType()
	return spec != nil
}
