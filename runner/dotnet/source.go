package dotnet

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
)

const identifier = `[\pL_][\pL\pN_]*`

var (
	wholeIdentifier = lazy.Regexp(`^` + identifier + `$`)
	namespaceLine   = lazy.Regexp(`\bnamespace\s+([\pL\pN_.]+)`)
	typeHead        = lazy.Regexp(`\b(?:record\s+)?(class|struct|record)\s+(` + identifier + `)\s*(?:<[^>]*>\s*)?`)
	memberHead      = lazy.Regexp(`^((?:(?:public|internal|protected|private|static|async|virtual|override|sealed|abstract|partial|readonly|required|const|new|extern|unsafe)\s+)*)` +
		`(?:((?:\([^()]*\)|[\pL\pN_.:]+)(?:\s*<[^=;{]*>)?[\[\],?]*)\s+)?@?(` + identifier + `)\s*(?:<[^<>]*>\s*)?([({=;])`)
	parameter = lazy.Regexp(`^(?:\[[^\]]*\]\s*)*(?:(?:this|in|params|scoped)\s+)*([^=]*?)\s+@?(` + identifier + `)\s*(=|$)`)
)

// source is a C# file.
type source struct {
	codegen.Source
	path    string
	classes func() []class
}

// class is a class, a struct or a record.
type class struct {
	*source
	name    string
	keyword int          // the offset of "class"
	body    codegen.Span // with its braces; empty if it has none
	members []member
}

// member is a method, a property, a field or a constructor, which has no result.
type member struct {
	name, result string
	modifiers    []string
	attributes   []codegen.Span
	invoked      bool // it has a parameter list
	params       []param
	lead         int          // where what comes before it ends
	whole, body  codegen.Span // neither holds its attributes
}

type param struct {
	name, kind string
	optional   bool
}

var directive = lazy.Regexp(`(?m)^[ \t]*#(?:region|endregion|pragma|nullable|if|elif|else|endif)\b.*`)

// parse takes directives for comments, since a quote in one opens nothing.
func parse(file, text string) *source {
	s := &source{Source: codegen.Scan(blank(directive(), text), literalEnd), path: file}
	s.Text, s.classes = text, sync.OnceValue(s.readClasses)
	return s
}

// blank puts spaces in place of what a pattern matches.
func blank(what *regexp.Regexp, text string) string {
	return what.ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat(" ", len(found)) })
}

func (s *source) at(offset int) model.Position {
	return model.Position{File: s.path, Line: s.Line(offset)}
}

func (s *source) namespace() string {
	if m := namespaceLine().FindStringSubmatch(s.Code); m != nil {
		return m[1]
	}
	return ""
}

// next finds one of some characters outside brackets, or the end of the text.
func (s *source) next(from int, characters string) int {
	for from < len(s.Code) && strings.IndexByte(characters, s.Code[from]) < 0 {
		if strings.IndexByte("([{", s.Code[from]) >= 0 {
			from = s.After(from)
		} else {
			from++
		}
	}
	return from
}

func (s *source) readClasses() (all []class) {
	for _, m := range typeHead().FindAllStringSubmatchIndex(s.Code, -1) {
		c := class{source: s, name: s.Code[m[4]:m[5]], keyword: m[0]}
		if c.name == "where" || c.name == "in" { // a constraint, or a variable named record
			continue
		}
		if strings.HasPrefix(s.Code[m[1]:], "(") {
			primary := member{name: c.name, modifiers: []string{"public"}, invoked: true, params: s.params(m[1]), whole: codegen.Span{From: m[0], To: m[0]}}
			c.members = append(c.members, primary)
			for _, p := range primary.params {
				if strings.HasPrefix(s.Code[m[0]:], "record") {
					c.members = append(c.members, member{name: p.name, result: p.kind, modifiers: primary.modifiers, whole: primary.whole})
				}
			}
		}
		open := s.next(m[1], "{;")
		if c.body = (codegen.Span{From: open, To: open}); strings.HasPrefix(s.Code[open:], "{") {
			c.body.To = s.After(open)
			c.members = append(c.members, s.members(codegen.Span{From: open + 1, To: max(open+1, c.body.To-1)})...)
		}
		all = append(all, c)
	}
	return all
}

func (s *source) members(inside codegen.Span) (all []member) {
	var attributes []codegen.Span
	lead := inside.From
	for at := s.Trim(inside).From; at < inside.To; at = s.Trim(codegen.Span{From: min(at, inside.To), To: inside.To}).From {
		if s.Code[at] == '[' {
			attributes, at = append(attributes, s.Items(at, false)...), s.After(at)
			continue
		}
		m := member{attributes: attributes, lead: lead, body: codegen.Span{From: s.next(at, "{=;")}}
		if m.body.To = min(s.next(m.body.From, ";")+1, len(s.Code)); strings.HasPrefix(s.Code[m.body.From:], "{") {
			m.body.To = s.After(m.body.From)
		}
		m.whole = codegen.Span{From: at, To: m.body.To}
		head := memberHead().FindStringSubmatch(s.Code[at:min(m.body.From+1, len(s.Code))])
		if head != nil && !slices.Contains([]string{"class", "struct", "record", "enum", "interface"}, head[2]) {
			m.modifiers, m.result, m.name = strings.Fields(head[1]), head[2], head[3]
			if m.invoked = head[4] == "("; m.invoked {
				m.params = s.params(at + len(head[0]) - 1)
			}
			all = append(all, m)
		}
		attributes, lead, at = nil, m.body.To, m.body.To
	}
	return all
}

func (s *source) params(open int) (all []param) {
	for _, item := range s.Items(open, true) {
		if m := parameter().FindStringSubmatch(s.CodeOf(item)); m != nil {
			all = append(all, param{kind: m[1], name: m[2], optional: m[3] != ""})
		}
	}
	return all
}

func (m member) is(modifier string) bool { return slices.Contains(m.modifiers, modifier) }

func (m member) names() (names []string) {
	for _, p := range m.params {
		names = append(names, p.name)
	}
	return names
}

// takes reports whether the member can be called with so many arguments.
func (m member) takes(n int) bool {
	return len(m.params) == n || len(m.params) > n && m.params[n].optional
}

// String is the member's declaration, without its modifiers.
func (m member) String() string {
	declaration := strings.TrimSpace(m.result + " " + m.name)
	if !m.invoked {
		return declaration
	}
	var params []string
	for _, p := range m.params {
		params = append(params, p.kind+" "+p.name)
	}
	return declaration + "(" + strings.Join(params, ", ") + ")"
}
