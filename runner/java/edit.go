package java

import (
	"slices"
	"strings"

	"bdd/runner/codegen"
)

// editor changes Java files in the style that each has.
type editor struct {
	*codegen.Drafts
	open func(file string) *source // one that is missing has no members
}

// ensureClass makes a class with no members, unless its file exists.
func (e *editor) ensureClass(in place, class, declaration, summary string) string {
	file := in.file(class)
	if _, exists := e.Read(file); !exists {
		e.Write(file, in.header()+declaration+" {}\n", summary)
	}
	return file
}

// body finds a file's class.
func (e *editor) body(s *source) (codegen.Span, bool) {
	_, body, found := s.classBody()
	if !found {
		e.Unreadable(s.path, s.class())
	}
	return body, found
}

// addMember adds code, written with two spaces to a level, at the end of a file's class.
func (e *editor) addMember(file, code, summary string) {
	s := e.open(file)
	if body, found := e.body(s); found {
		e.addAtEnd(s, body, code, summary)
	}
}

// addFunction is addMember in the order of the static methods' names, so that
// two branches which each add one seldom change the same place.
func (e *editor) addFunction(file, name, code, summary string) {
	s := e.open(file)
	if at := slices.IndexFunc(s.members(), func(m member) bool { return m.static && !m.private && m.name > name }); at >= 0 {
		if text, placed := s.WithNext(s.members()[at].lead, e.Indented(file, code)); placed {
			e.Write(file, text, summary)
			return
		}
	}
	e.addMember(file, code, summary)
}

// addAtEnd adds code before the brace that ends a block.
func (e *editor) addAtEnd(s *source, block codegen.Span, code, summary string) {
	e.Write(s.path, s.WithLast(block.From, e.Indented(s.path, code)), summary)
}

// addField adds a declaration at the start of a file's class.
func (e *editor) addField(file, code, summary string) {
	s := e.open(file)
	if body, found := e.body(s); found {
		rest := strings.TrimLeft(s.Text[body.From+1:], "\n")
		if rest[0] != '}' {
			rest = "\n" + rest
		}
		e.Write(file, s.Text[:body.From+1]+"\n"+e.Indented(s.path, code)+rest, summary)
	}
}

// replace puts lines of code in the place of a span that starts after its line's indent.
func (e *editor) replace(s *source, span codegen.Span, code, summary string) {
	e.Replace(s.path, span, strings.TrimSpace(e.Indented(s.path, code)), summary)
}

// require imports a class that the file does not see yet, in sorted order.
func (e *editor) require(file, class, summary string) {
	s := e.open(file)
	pkg, _ := cutLast(class, ".")
	if pkg == s.pkg || pkg == class || slices.Contains(s.imports, class) || slices.Contains(s.imports, pkg+".*") {
		return
	}
	added := "import " + class + ";\n"
	at, offset, apart := 0, 0, true // apart: it starts a group of its own
	for line := range strings.Lines(s.Code) {
		if strings.Contains(line, "{") {
			break
		}
		isImport := strings.HasPrefix(line, "import ") && !strings.HasPrefix(line, "import static ")
		if isImport && line > added {
			if apart {
				at, apart = offset, false
			}
			break
		}
		if offset += len(line); strings.HasPrefix(line, "import ") || strings.HasPrefix(line, "package ") {
			at, apart = offset, !isImport
		}
	}
	if apart && at == 0 {
		added += "\n"
	} else if apart {
		added = "\n" + added
	}
	e.Write(file, s.Text[:at]+added+s.Text[at:], summary)
}

// requireUsed imports the JDK's classes that new code names.
func (e *editor) requireUsed(file, code, summary string) {
	code = parse(file, code).Code
	if strings.Contains(code, "List<") {
		e.require(file, "java.util.List", summary)
	}
	if strings.Contains(code, "Arrays.asList(") {
		e.require(file, "java.util.Arrays", summary)
	}
}

// cutLast is strings.Cut at the last separator.
func cutLast(text, separator string) (before, after string) {
	at := strings.LastIndex(text, separator)
	if at < 0 {
		return text, ""
	}
	return text[:at], text[at+len(separator):]
}
