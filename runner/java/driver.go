package java

import (
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// A driver is the one place where tests call a production class. It has a method
// for each callable, which converts the criteria's values to the types declared there.

func (g *generator) driver(c *model.Callable) string { return g.owner(c) + "Driver" }

func driverMethod(c *model.Callable) string {
	if c.Kind == model.Constructor {
		return codegen.Camel("new " + codegen.Built(c))
	}
	return methodName(c.Name)
}

// driven finds a callable's method in its driver.
func (g *generator) driven(c *model.Callable) (driver *source, m member, found bool) {
	driver = g.open(g.tests.file(g.driver(c)))
	at := slices.IndexFunc(driver.members(), func(m member) bool { return m.name == driverMethod(c) && len(m.names) == len(c.Params) })
	if at < 0 {
		return driver, m, false
	}
	return driver, driver.members()[at], true
}

// order is that of the driver's parameters, which the tests that exist rely on.
func (g *generator) order(c *model.Callable) []int {
	_, m, _ := g.driven(c)
	return codegen.Order(c.Params, m.names)
}

// connect gives a callable its production code and its method in the driver.
func (g *generator) connect(c *model.Callable) {
	driver, old, driven := g.driven(c)
	t, found := g.find(c)
	name := t.name
	if !found {
		name = productionName(c)
	}
	if codegen.IsPlainConstructor(c) && !found {
		name = g.owner(c)
	}
	if driven && !onlyForwards(driver, old, name) { // somebody has adapted the call
		if found {
			g.Production(t.class.path)
		}
		return
	}
	if found {
		t = g.widen(t, c)
	} else {
		t = g.addStub(c)
	}
	g.Production(t.class.path)

	summary := "the one call of " + t.name
	code, unknown := g.forward(c, t)
	if driven && len(unknown) == 0 && codegen.Compact(code) != codegen.Compact(driver.TextOf(old.whole)) {
		g.replace(driver, old.whole, code, summary)
	} else if !driven {
		g.ensureClass(g.tests, driver.class(), "/** The one place where tests call "+g.owner(c)+". */\nfinal class "+driver.class(), summary)
		if c.Kind == model.Function {
			g.addFunction(driver.path, driverMethod(c), code, summary)
		} else {
			g.holdSubject(driver.path, t.class.class(), summary)
			g.addMember(driver.path, code, summary)
		}
	}
	g.require(driver.path, t.class.qualified(), summary)
	if driver, m, _ := g.driven(c); len(unknown) > 0 {
		g.ByHand(driver.at(m.whole.From), "in %s, pass %s where null stands", m.name, strings.Join(unknown, " and "))
	}
}

// onlyForwards reports whether a driver's method is still as it was generated.
func onlyForwards(driver *source, m member, name string) bool {
	conversion := `Literals\.to\w+\([\w$\pL]+(?:,[\w.\[\]]+)?(?:,(?:Literals\.listOf\()*Literals::\w+)?\)+,?`
	shape := `^\{(?:return)?(?:new\w+Driver\()?[\w.\pL]*(?:\(\)\.)?` + regexp.QuoteMeta(name) + `\((?:` + conversion + `|null,?)*\)*;\}$`
	return regexp.MustCompile(shape).MatchString(codegen.Compact(driver.CodeOf(m.body)))
}

func (g *generator) holdSubject(file, class, summary string) {
	if driver := g.open(file); !strings.Contains(driver.Code, " subject;") {
		constructor := method("private "+driver.class(), []string{class + " subject"}, false, "    this.subject = subject;\n")
		g.addField(driver.path, "  private final "+class+" subject;\n\n"+constructor, summary)
	}
}

// forward writes a driver's method, and lists the arguments that it cannot convert.
func (g *generator) forward(c *model.Callable, t target) (code string, unknown []string) {
	names := variableNames(c.Params)
	_, old, _ := g.driven(c)
	for i, at := range g.order(c)[:len(old.names)] { // somebody may have renamed them
		names[at] = old.names[i]
	}
	var args []expr
	for i, name := range codegen.Reorder(names, codegen.Order(c.Params, t.names)) {
		arg, known := converted(name, t.types[i])
		if args = append(args, arg); !known {
			unknown = append(unknown, name+" as a "+t.types[i])
		}
	}
	class, modifier, result, lead := t.class.class(), "static ", "Object", "return "
	if c.Result.Scalar == model.Void {
		result, lead = "void", ""
	}
	var forwarded expr = invoke(class+"."+t.name, args...)
	switch {
	case c.Kind == model.Constructor:
		if t.result == "" {
			forwarded = invoke("new "+class, args...)
		}
		forwarded, result, lead = invoke("new "+g.driver(c), forwarded), g.driver(c), "return "
	case c.Kind != model.Function:
		forwarded, modifier = invoke("subject."+t.name, args...), "public "
	case !t.static:
		forwarded = chain{atom("new " + class + "()"), invoke(t.name, args...)}
	}
	params := objects(codegen.Reorder(names, g.order(c)))
	return method(modifier+result+" "+driverMethod(c), params, true, line(4, lead, forwarded, ";")), unknown
}
