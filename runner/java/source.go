package java

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// identifier matches a name in Java.
const identifier = `[\pL_$][\pL\pN\pM_$]*`

// source is a Java file, read only as far as its main class's members.
type source struct {
	codegen.Source
	path, pkg string
	imports   []string
	members   func() []member
	constants func() map[string]int
	glue      func() ([]definition, []model.ParameterType)
}

// member is a method or a constructor, which has no result.
type member struct {
	name, result string
	names, types []string
	static       bool
	private      bool
	lead         int          // where what comes before it ends
	whole, body  codegen.Span // whole leaves out annotations; body has its braces
}

var declaration = lazy.Regexp(`(?m)(?:^|;)\s*(package|import)\s+((?:static\s+)?[\pL\pN\pM_$.*]+)`)

func parse(file, text string) *source {
	s := &source{path: file, Source: codegen.Scan(text, func(text string, at int) int {
		if text[at] != '"' && text[at] != '\'' {
			return 0
		}
		return codegen.QuotedEnd(text, at, `"""`, `"`, `'`)
	})}
	s.members, s.constants, s.glue = sync.OnceValue(s.readMembers), sync.OnceValue(s.readConstants), sync.OnceValues(s.readGlue)
	head, _, _ := strings.Cut(s.Code, "{")
	for _, m := range declaration().FindAllStringSubmatch(head, -1) {
		if m[1] == "package" {
			s.pkg = m[2]
		} else {
			s.imports = append(s.imports, m[2])
		}
	}
	return s
}

func (s *source) class() string { return toolchain.Stem(s.path) }

func (s *source) qualified() string { return strings.TrimPrefix(s.pkg+"."+s.class(), ".") }

func (s *source) at(offset int) model.Position {
	return model.Position{File: s.path, Line: s.Line(offset)}
}

// next finds the first of these bytes that is in no parentheses, or the end.
func (s *source) next(from int, bytes string) int {
	for ; from < len(s.Code) && strings.IndexByte(bytes, s.Code[from]) < 0; from++ {
		if s.Code[from] == '(' {
			from = s.Closing(from)
		}
	}
	return min(from, len(s.Code))
}

// block is the first braces after an offset, with what is in them.
func (s *source) block(from int) codegen.Span {
	open := s.next(from, "{")
	return codegen.Span{From: open, To: s.After(open)}
}

var (
	typeHeader = lazy.Regexp(`\b(class|record|enum|interface)\s+(` + identifier + `)`)
	annotation = lazy.Regexp(`^\s*@[\pL\pN\pM_$.]+\s*`)
	typedName  = lazy.Regexp(`(?s)^((?:(?:public|protected|private|static|final|abstract|synchronized|default)\s+)*)(.*?)(` + identifier + `)\s*$`)
)

// classBody finds the class that the file is named after. It is not found while its braces are unbalanced.
func (s *source) classBody() (header, body codegen.Span, found bool) {
	for _, m := range typeHeader().FindAllStringSubmatchIndex(s.Code, -1) {
		if s.Code[m[4]:m[5]] == s.class() {
			body = s.block(m[1])
			return codegen.Span{From: m[0], To: body.From}, body, s.Closing(body.From) < len(s.Code)
		}
	}
	return header, body, false
}

// readMembers lists the main class's methods and constructors, a record's implied ones included.
func (s *source) readMembers() (members []member) {
	header, body, found := s.classBody()
	if !found {
		return nil
	}
	for at := body.From + 1; at < body.To-1; {
		lead, start := at, s.afterAnnotations(at)
		end := s.next(start, "{;=}")
		open := s.next(start, "({;=}")
		if end >= body.To-1 {
			break
		}
		if at = end + 1; s.Code[end] == '{' {
			at = s.Closing(end) + 1
		}
		for s.Code[end] == '=' && at < body.To && s.Code[at-1] != ';' {
			if at = s.next(at, "{;") + 1; at < body.To && s.Code[at-1] == '{' {
				at = s.Closing(at-1) + 1
			}
		}
		if m := typedName().FindStringSubmatch(s.Code[start:open]); m != nil && open < end && !typeHeader().MatchString(s.Code[start:open]) {
			method := member{
				name: m[3], result: codegen.Compact(m[2]), static: strings.Contains(m[1], "static"), private: strings.Contains(m[1], "private"),
				lead: lead, whole: codegen.Span{From: start, To: at}, body: codegen.Span{From: end, To: at},
			}
			method.names, method.types = s.parameters(open)
			members = append(members, method)
		}
	}
	if open := s.next(header.From, "({"); strings.HasPrefix(s.CodeOf(header), "record") && open < header.To {
		implied := member{name: s.class(), whole: header}
		implied.names, implied.types = s.parameters(open)
		members = append(members, implied)
		for i, name := range implied.names {
			members = append(members, member{name: name, result: implied.types[i], whole: header})
		}
	}
	return members
}

func (s *source) afterAnnotations(at int) int {
	for name := annotation().FindString(s.Code[at:]); name != ""; name = annotation().FindString(s.Code[at:]) {
		if at += len(name); strings.HasPrefix(s.Code[at:], "(") {
			at = s.After(at)
		}
	}
	return len(s.Code) - len(strings.TrimLeft(s.Code[at:], " \t\r\n"))
}

func (s *source) parameters(open int) (names, types []string) {
	for _, item := range s.Items(open, true) {
		if m := typedName().FindStringSubmatch(s.Code[min(s.afterAnnotations(item.From), item.To):item.To]); m != nil {
			names, types = append(names, m[3]), append(types, strings.Replace(codegen.Compact(m[2]), "...", "[]", 1))
		}
	}
	return names, types
}

var stringField = lazy.Regexp(`\b(?:String|val)\s+(` + identifier + `)\s*=`)

// readConstants finds where the value of each string variable starts.
func (s *source) readConstants() map[string]int {
	starts := map[string]int{}
	for _, m := range slices.Backward(stringField().FindAllStringSubmatchIndex(s.Code, -1)) {
		starts[s.Code[m[2]:m[3]]] = m[1]
	}
	return starts
}

// constant evaluates string literals and this file's constants, joined by +.
func (s *source) constant(span codegen.Span, depth int) (value string, ok bool) {
	for part := range strings.SplitSeq(s.CodeOf(span), "+") {
		operand := s.Trim(codegen.Span{From: span.From, To: span.From + len(part)})
		span.From += len(part) + 1
		if text := s.TextOf(operand); len(text) >= 2 && text[0] == '"' {
			value += unquote(text[1 : len(text)-1])
			continue
		}
		from, found := s.constants()[s.CodeOf(operand)]
		if !found || depth > 4 {
			return "", false
		}
		inner, ok := s.constant(codegen.Span{From: from, To: s.next(from, ";")}, depth+1)
		if !ok {
			return "", false
		}
		value += inner
	}
	return value, true
}

// unquote decodes what is between a string literal's quotes.
func unquote(text string) string {
	var units []uint16
	runes := []rune(text)
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		if r == '\\' && i+1 < len(runes) {
			i++
			r = runes[i]
			if at := slices.Index([]rune("btnfrs"), r); at >= 0 {
				r = rune("\b\t\n\f\r "[at])
			} else if unit, err := strconv.ParseUint(string(runes[i+1:min(i+5, len(runes))]), 16, 16); r == 'u' && err == nil {
				units, i = append(units, uint16(unit)), i+4
				continue
			}
		}
		units = utf16.AppendRune(units, r)
	}
	return string(utf16.Decode(units))
}
