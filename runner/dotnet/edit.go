package dotnet

import (
	"slices"
	"strings"

	"bdd/model/lazy"
	"bdd/runner/codegen"
)

const indentation = "    "

// editor changes C# files by position, and leaves the rest of each alone.
type editor struct {
	*codegen.Drafts
	open func(file string) *source
}

func (e editor) class(file, name string) (class, bool) {
	classes := e.open(file).classes()
	if at := slices.IndexFunc(classes, func(c class) bool { return strings.EqualFold(c.name, name) }); at >= 0 {
		return classes[at], true
	}
	return class{}, false
}

// ensureClass returns a class, which it first declares at the end of a file that lacks it.
func (e editor) ensureClass(file, namespace, name, declaration, summary string) class {
	if c, found := e.class(file, name); found {
		return c
	}
	text, _ := e.Read(file)
	if strings.TrimSpace(text) == "" {
		text = "namespace " + namespace + ";\n"
	}
	e.Write(file, codegen.Appended(text, declaration+"\n{\n}\n"), summary)
	c, found := e.class(file, name)
	if !found { // an open quote or comment has swallowed it
		e.Unreadable(file, name)
		e.Write(file, declaration+"\n{\n}\n", summary) // never used, but the generator can finish
		c, _ = e.class(file, name)
	}
	return c
}

// addMember puts code, written with no indentation, at the end of a class.
func (e editor) addMember(c class, code, summary string) {
	if c.body.From == c.body.To { // it ends in a semicolon
		outer := codegen.IndentAt(c.Text, c.keyword)
		end := codegen.Span{From: c.body.From, To: min(c.body.From+1, len(c.Text))}
		e.Replace(c.path, end, "\n"+outer+"{\n"+e.asMember(c, code)+"\n"+outer+"}", summary)
		return
	}
	e.Write(c.path, c.WithLast(c.body.From, e.asMember(c, code)+"\n"), summary)
}

// addFunction is addMember in the order of the static methods' names, so that
// two branches which each add one seldom change the same place.
func (e editor) addFunction(c class, name, code, summary string) {
	if at := slices.IndexFunc(c.members, func(m member) bool { return m.invoked && m.is("public") && m.is("static") && m.name > name }); at >= 0 {
		if text, placed := c.WithNext(c.members[at].lead, e.asMember(c, code)+"\n"); placed {
			e.Write(c.path, text, summary)
			return
		}
	}
	e.addMember(c, code, summary)
}

// asMember indents code as the members of a class are.
func (e editor) asMember(c class, code string) string {
	return withMargin(e.Indented(c.path, withMargin(code, indentation)), codegen.IndentAt(c.Text, c.keyword))
}

func withMargin(code, margin string) string {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = margin + line
		}
	}
	return strings.Join(lines, "\n")
}

// block writes a declaration and its lines in braces.
func block(head string, lines ...string) string {
	return head + "\n{\n" + withMargin(strings.Join(lines, "\n"), indentation) + "\n}"
}

var usingLine = lazy.Regexp(`(?m)^[ \t]*using ([\pL\pN_.]+);.*\n`)

// require adds the using directives that a file lacks, each in its sorted place.
func (e editor) require(file, summary string, namespaces ...string) {
	for _, namespace := range namespaces {
		s := e.open(file)
		usings := usingLine().FindAllStringSubmatchIndex(s.Code, -1)
		if sees(s.namespace(), namespace) || slices.ContainsFunc(usings, func(m []int) bool { return s.Code[m[2]:m[3]] == namespace }) {
			continue
		}
		at, line := s.Trim(codegen.Span{To: len(s.Code)}).From, "using "+namespace+";\n"
		if len(usings) == 0 {
			if !strings.HasPrefix(s.Code[at:], "namespace") {
				at = 0 // a comment there belongs to a class
			}
			line += "\n"
		} else {
			at = usings[0][0]
		}
		for _, m := range usings {
			if compareUsings(s.Code[m[2]:m[3]], namespace) < 0 {
				at = m[1]
			}
		}
		e.Replace(file, codegen.Span{From: at, To: at}, line, summary)
	}
}

// sees reports whether code in one namespace needs no using directive for another.
func sees(namespace, other string) bool {
	return other == "" || strings.HasPrefix(namespace+".", other+".")
}

// compareUsings puts System first.
func compareUsings(a, b string) int {
	key := func(namespace string) string {
		if sees(namespace, "System") {
			return " " + namespace
		}
		return strings.ToLower(namespace)
	}
	return strings.Compare(key(a), key(b))
}
