package golang

import (
	"fmt"
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// shape is what a function gives back.
type shape struct {
	result string // its type, or "" for none
	fails  bool
}

func (s shape) String() string {
	switch {
	case s.fails && s.result != "":
		return " (" + s.result + ", error)"
	case s.fails:
		return " error"
	case s.result != "":
		return " " + s.result
	}
	return ""
}

// adapter is the one place where the tests call a function or method.
type adapter struct {
	function
	params []string
	// callee and args are known only while the body is as bdd wrote it.
	callee string
	args   []string // the parameters, in the order that they are passed
}

func adapterName(c *model.Callable) string {
	if c.Kind == model.Constructor {
		return "create" + exported(codegen.Built(c))
	}
	return "call" + exported(c.Name)
}

// callsName names the function that holds the adapters of a subject's methods.
func callsName(subject model.Name) string { return "drive" + exported(subject) }

func (c *call) isMember() bool { return c.Kind == model.Method || c.Kind == model.Query }

func (g *generator) testFunction(name string) (function, bool) {
	for _, f := range g.tests() {
		for _, decl := range f.functions() {
			if decl.Name.Name == name && decl.Recv == nil {
				return declared(f, decl), true
			}
		}
	}
	return function{}, false
}

// methodTable finds the literal that maps a subject's methods to their adapters.
func methodTable(calls function) *ast.CompositeLit {
	for node := range ast.Preorder(calls.body) {
		if literal, ok := node.(*ast.CompositeLit); ok && lastName(literal.Type) == "subjectCalls" {
			return literal
		}
	}
	return nil
}

func (c *call) findAdapter() *adapter {
	if !c.isMember() {
		if found, ok := c.testFunction(adapterName(c.Callable)); ok {
			return c.readAdapter(found)
		}
		return nil
	}
	calls, found := c.testFunction(callsName(c.Subject))
	if !found {
		return nil
	}
	for node := range ast.Preorder(calls.body) {
		if entry, ok := node.(*ast.KeyValueExpr); ok && calls.file.source(entry.Key) == strconv.Quote(exported(c.Name)) {
			if literal, ok := entry.Value.(*ast.FuncLit); ok {
				return c.readAdapter(function{file: calls.file, FuncType: literal.Type, body: literal.Body})
			}
			return &adapter{function: calls}
		}
	}
	return nil
}

// readAdapter recognises a body by writing it again from its parts.
func (c *call) readAdapter(f function) *adapter {
	a := &adapter{function: f}
	for _, param := range fields(f.Params) {
		a.params = append(a.params, param.name)
	}
	for node := range ast.Preorder(f.body) {
		invoked, ok := node.(*ast.CallExpr)
		if !ok || lastName(invoked.Fun) == callsName(c.Subject) {
			continue
		}
		var args []string
		for _, arg := range invoked.Args {
			if conversion, ok := arg.(*ast.CallExpr); ok && lastName(conversion.Fun) == "argAs" && len(conversion.Args) == 1 {
				args = append(args, lastName(conversion.Args[0]))
			}
		}
		for _, s := range []shape{{}, {fails: true}, {result: "T"}, {"T", true}, {result: "*T"}, {"*T", true}} {
			if len(args) == len(invoked.Args) && codegen.Compact(c.adapterBody(f.file.source(invoked), s)) == codegen.Compact(f.file.source(f.body)) {
				a.callee, a.args = lastName(invoked.Fun), args
			}
		}
		break
	}
	return a
}

// variable is what adapters call the subject.
func (c *call) variable() string {
	return codegen.Avoid(c.Subject, codegen.Camel, reservedWords+" err "+c.home.name)
}

func (c *call) adapterBody(invocation string, s shape) string {
	var body string
	pointer := strings.HasPrefix(s.result, "*")
	switch subject, calls := c.variable(), callsName(c.Subject); {
	case c.Kind == model.Constructor && pointer && s.fails:
		body = fmt.Sprintf("%s, err := %s\nreturn %s(%[1]s), err", subject, invocation, calls)
	case c.Kind == model.Constructor && pointer:
		body = fmt.Sprintf("return %s(%s), nil", calls, invocation)
	case c.Kind == model.Constructor && s.fails:
		body = fmt.Sprintf("%s, err := %s\nreturn %s(&%[1]s), err", subject, invocation, calls)
	case c.Kind == model.Constructor:
		body = fmt.Sprintf("%s := %s\nreturn %s(&%[1]s), nil", subject, invocation, calls)
	case s.result != "" && s.fails:
		body = "return " + invocation
	case s.result != "":
		body = "return " + invocation + ", nil"
	case s.fails:
		body = "return nil, " + invocation
	default:
		body = invocation + "\nreturn nil, nil"
	}
	return "{\n" + body + "\n}"
}

// adapterCode writes the adapter's signature and body for production code with this signature.
func (c *call) adapterCode(s signature) string {
	invocation := c.home.qualify(s.name)
	if c.isMember() {
		invocation = c.variable() + "." + s.name
	}
	var args []string
	for i, name := range c.passed {
		args = append(args, fmt.Sprintf("argAs[%s](%s)", c.home.qualifyType(s.types[i]), name))
		if strings.HasPrefix(s.types[i], "...") {
			args[i] += "..."
		}
	}
	switch {
	case s.zero:
		invocation = "new(" + invocation + ")"
	case !s.field:
		invocation += "(" + strings.Join(args, ", ") + ")"
	}
	return "(" + paramList(c.params, slices.Repeat([]string{"any"}, len(c.params))) + ") (any, error) " + c.adapterBody(invocation, s.shape)
}

// adapt writes the adapter, or brings it in step with the production code.
func (c *call) adapt() {
	if c.abandoned {
		return
	}
	summary, code := "the call to "+c.title(), c.adapterCode(c.signature)
	if a := c.findAdapter(); a != nil {
		from, to := a.Params.Pos(), a.body.End()
		switch {
		case codegen.Compact(a.file.text[a.file.offset(from):a.file.offset(to)]) == codegen.Compact(code):
		case a.callee != "":
			c.edit(a.file, summary, splice{from, to, strings.TrimPrefix(literalAt(a.file.margin(from), code), "func")})
		case c.widened:
			c.ByHand(a.file.at(a.body), "call %s, which is now %s", c.title(), c.signature)
		}
		return
	}
	if c.Kind != model.Function {
		c.addMethodTable()
	}
	if !c.isMember() {
		c.declare(c.stepsFile, c.pkg, fmt.Sprintf("// %s is the one place where the tests call %s.\nfunc %[1]s%[3]s", adapterName(c.Callable), c.title(), code), summary)
		c.importHome(summary)
		return
	}
	calls, _ := c.testFunction(callsName(c.Subject))
	entry := func(margin string) string { return fmt.Sprintf("%q: %s,", exported(c.Name), literalAt(margin, code)) }
	if table := methodTable(calls); table != nil {
		c.edit(calls.file, summary, insert(table.Rbrace, lineIn(calls.file, table, entry(calls.file.margin(table.Rbrace)+"\t"))))
	} else {
		c.ByHand(calls.file.at(calls.body), "add this to the calls that %s returns: %s", calls.name, codegen.OneLine(entry("")))
	}
}

func (c *call) addMethodTable() {
	name := callsName(c.Subject)
	if _, found := c.testFunction(name); found {
		return
	}
	summary := "the calls to " + c.typeName
	c.declare(c.stepsFile, c.pkg, fmt.Sprintf("// %s is the one place where the tests call the methods of %s.\nfunc %[1]s(%[3]s *%[4]s) subjectCalls {\nreturn subjectCalls{}\n}",
		name, c.typeName, c.variable(), c.home.qualify(c.typeName)), summary)
	c.importHome(summary)
}

func (c *call) importHome(summary string) {
	if c.home.importPath != "" {
		c.require(c.stepsFile, c.home.importPath, summary)
	}
}
