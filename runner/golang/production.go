package golang

import (
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strings"
	"unicode"

	"bdd/model"
	"bdd/runner/codegen"
)

// call is one callable on its way into the project.
type call struct {
	*generator
	*model.Callable
	home      home
	typeName  string    // of the subject
	signature signature // of the production code, once produce has run
	params    []string  // the adapter's
	passed    []string  // the same, in the production code's order
	widened   bool
	abandoned bool // its adapter calls something that bdd cannot follow
}

func (c *call) title() string {
	if c.isMember() {
		return c.typeName + "." + c.signature.name
	}
	return c.signature.name
}

// matches reports whether the tests can use an identifier as the name.
func (c *call) matches(identifier string, name model.Name) bool {
	return identifier == exported(name) || codegen.SameName(identifier, name) && (token.IsExported(identifier) || c.home.importPath == "")
}

func (c *call) findType() (*sourceFile, *ast.TypeSpec) {
	name := c.Subject
	if calls, found := c.testFunction(callsName(c.Subject)); found && len(fields(calls.Params)) == 1 { // it follows a type that was renamed
		name = model.NameOf(lastName(fields(calls.Params)[0].typ))
	}
	for _, f := range c.code(c.home.dir) {
		for _, spec := range f.specs() {
			if spec, ok := spec.(*ast.TypeSpec); ok && c.matches(spec.Name.Name, name) {
				return f, spec
			}
		}
	}
	return nil, nil
}

// findFunction finds a function, or a method of the subject. An unexported
// one with other parameters is only a helper that shares the name.
func (c *call) findFunction(name model.Name) (best function, found bool) {
	for _, f := range c.code(c.home.dir) {
		for _, decl := range f.functions() {
			if !c.matches(decl.Name.Name, name) || c.isMember() != (decl.Recv != nil) || c.isMember() && receiver(decl) != c.typeName {
				continue
			}
			if decl.Name.IsExported() {
				return declared(f, decl), true
			}
			if len(fields(decl.Type.Params)) == len(c.Params) {
				best, found = declared(f, decl), true
			}
		}
	}
	return best, found
}

// productionName decides what the code is called. The first constructor to
// be written gets the plain name, and keeps it.
func (c *call) productionName() model.Name {
	if c.Kind != model.Constructor {
		return c.Name
	}
	plain, full := "new "+c.Subject, "new "+codegen.Built(c.Callable)
	if _, found := c.findFunction(full); found && c.Name != "" {
		return full
	}
	for _, name := range []model.Name{plain, "new"} {
		f, found := c.findFunction(name)
		if !found || len(fields(f.Results)) == 0 || lastName(fields(f.Results)[0].typ) != c.typeName {
			continue
		}
		if c.Primary && len(fields(f.Params)) == len(c.Params) && !c.isAdapted(f.name) {
			return name
		}
		if c.Name == "" {
			return "new default " + c.Subject
		}
		return full
	}
	if c.Primary {
		return plain
	}
	return full
}

// isAdapted reports whether another constructor's adapter calls this function.
func (c *call) isAdapted(name string) bool {
	for _, f := range c.tests() {
		for _, decl := range f.functions() {
			if strings.HasPrefix(decl.Name.Name, "create") && c.readAdapter(declared(f, decl)).callee == name {
				return true
			}
		}
	}
	return false
}

// produce finds, widens or stubs the production code, and settles how it is called.
func (c *call) produce() {
	file := path.Join(c.home.dir, fileName(c.Name))
	var structure *ast.StructType
	typeExisted := false
	if c.Subject != "" {
		c.typeName, file = exported(c.Subject), path.Join(c.home.dir, fileName(c.Subject))
		if f, spec := c.findType(); spec != nil {
			c.typeName, file, typeExisted = spec.Name.Name, f.path, true
			structure, _ = spec.Type.(*ast.StructType)
		}
	}
	name, a := c.productionName(), c.findAdapter()
	c.params = paramNames(c.Params, c.variable()+" err argAs "+c.home.name)
	c.orders[c.Callable] = codegen.Order(c.Params, nil)
	if a != nil && len(a.params) == len(c.Params) {
		c.params, c.orders[c.Callable] = a.params, codegen.Order(c.Params, a.params)
	}
	if a != nil && a.callee != "" { // it follows a function that was renamed
		name = model.NameOf(a.callee)
	}
	c.passed, c.signature = c.params, c.wanted(exported(name))
	existing, found := c.findFunction(name)
	switch {
	case found:
		c.reconcile(existing, a)
		file = existing.file.path
	case a != nil && a.callee == "":
		c.abandoned = true
		if _, exists := c.Read(file); !exists {
			return
		}
	case c.Kind == model.Query && len(c.Params) == 0 && structure != nil && slices.ContainsFunc(fields(structure.Fields), func(f field) bool { return f.name == exported(name) }):
		c.signature.field, c.signature.shape = true, shape{result: "any"}
	case c.Kind == model.Constructor && c.Name == "" && !c.Fails && structure != nil && name == "new "+c.Subject && !c.hasStubs(file):
		c.signature.name, c.signature.zero = c.typeName, true
	default:
		c.stub(file, typeExisted)
	}
	c.Production(file)
}

func (c *call) hasStubs(file string) bool {
	return slices.ContainsFunc(c.file(file).functions(), func(decl *ast.FuncDecl) bool { return isStub(declared(c.file(file), decl)) })
}

// fileName has no underscore, which could make it a test's or one platform's,
// and only letters that every file system keeps as they are.
func fileName(name model.Name) string {
	base := strings.Map(unicode.ToLower, codegen.Pascal(name))
	if reservedPackage(base) {
		base += "s"
	}
	return base + ".go"
}

func (c *call) stub(file string, typeExists bool) {
	var code string
	if c.Subject != "" && !typeExists {
		code = fmt.Sprintf("// %s is specified by %s.\ntype %[1]s struct{}\n\n", c.typeName, c.specifiedBy())
	}
	recv := ""
	if c.isMember() {
		recv = "(" + c.receiverName() + " *" + c.typeName + ") "
	}
	code += fmt.Sprintf("// %s is specified by %s.\nfunc %s%s {\npanic(%q)\n}", c.signature.name, c.specifiedBy(), recv, c.signature, codegen.StubMessage(c.title()))
	c.declare(file, c.home.name, code, "a stub of "+c.title())
}

func (c *call) specifiedBy() string {
	if c.plan.Requirement.ID == "" {
		return "the features"
	}
	return c.plan.Requirement.ID
}

// receiverName follows the subject's other methods.
func (c *call) receiverName() string {
	if !c.isMember() {
		return ""
	}
	for _, f := range c.code(c.home.dir) {
		for _, decl := range f.functions() {
			if receiver(decl) == c.typeName && fields(decl.Recv)[0].name != "" {
				return fields(decl.Recv)[0].name
			}
		}
	}
	return string([]rune(codegen.Camel(c.Subject))[:1])
}
