package java

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
	"bdd/spec/gherkin"
)

// definition is a step definition in its file.
type definition struct {
	model.StepDefinition
	keyword string       // as the file spells it
	whole   codegen.Span // to the end of its method, or of its lambda's call
	body    codegen.Span
}

// stepStyle is how a file writes its steps.
type stepStyle struct {
	lambda   bool
	language string // as Cucumber names the package, such as zh_cn
}

var (
	firstInterface = lazy.Regexp(`\bimplements\s+(\w+)`)
	stepImport     = lazy.Regexp(`^io\.cucumber\.(?:java\.([a-z_]+)\.(.+)|java8\.([A-Z][a-z]{1,2}(?:_\w+)?|\*))$`)
	invocation     = lazy.Regexp(`(@(?:io\.cucumber\.java\.(?:\w+\.)?)?)?(` + identifier + `)\s*\(`)
	checking       = lazy.Regexp(`\b(?:throw\b|assert\b|Assert)|\b(?:assert|verify|expect|andExpect|fail|should|check|validate|then)\w*\s*\(`)
	pendingBody    = lazy.Regexp(`\{\s*throw\s+(?:new\s+)?[\w.]*PendingException\s*\([^()]*\)\s*;?\s*\}\s*\)?$`)
)

// Glue implements toolchain.Toolchain. A step that two modules define counts once.
func (t *Toolchain) Glue() (model.Glue, error) {
	var glue model.Glue
	modules := map[string]string{}
	for _, s := range t.cucumber() {
		definitions, types := s.glue()
		for _, d := range definitions {
			if module, seen := modules[d.Pattern]; !seen || module == moduleOf(s.path) {
				modules[d.Pattern] = moduleOf(s.path)
				glue.Definitions = append(glue.Definitions, d.StepDefinition)
			}
		}
		glue.ParameterTypes = append(glue.ParameterTypes, types...)
	}
	return glue, nil
}

// style reads a file's imports, and also returns the keywords that it can use.
func (s *source) style() (style stepStyle, keywords []string) {
	style.language = "en"
	for _, name := range s.imports {
		m := stepImport().FindStringSubmatch(name)
		if m == nil {
			continue
		}
		if style.lambda = m[3] != ""; m[3] == "*" {
			m[3] = "en"
			if implemented := firstInterface().FindStringSubmatch(s.Code); implemented != nil {
				m[3] = implemented[1]
			}
		}
		style.language, keywords = strings.ToLower(m[1]+m[3]), append(keywords, m[2])
		for _, kind := range []model.Keyword{model.Given, model.When, model.Then, model.And, model.But} {
			keywords = append(keywords, style.keywords(kind)...)
		}
	}
	return style, keywords
}

// keywords lists the names that Cucumber makes of the language's words for a kind of step.
func (s stepStyle) keywords(kind model.Keyword) (names []string) {
	dialects := []string{s.language}
	if language, variety, found := strings.Cut(s.language, "_"); found {
		dialects = []string{language + "-" + variety, language + "-" + strings.ToUpper(variety), language + "-" + codegen.Pascal(model.Name(variety))}
	}
	for _, dialect := range dialects {
		for _, word := range gherkin.Spellings(dialect, kind) {
			names = append(names, strings.Map(func(r rune) rune {
				if unicode.IsSpace(r) || unicode.IsPunct(r) {
					return -1
				}
				return r
			}, norm.NFC.String(word)))
		}
	}
	return names
}

// readGlue finds a file's step definitions and parameter types.
func (s *source) readGlue() (definitions []definition, types []model.ParameterType) {
	style, keywords := s.style()
	compiled := strings.Contains(s.Code, worldField)
	lineOf := codegen.LineCounter(s.Text)
	for _, m := range invocation().FindAllStringSubmatchIndex(s.Code, -1) {
		name, annotated, open := s.Code[m[4]:m[5]], m[2] >= 0, m[1]-1
		isStep := slices.Contains(keywords, name) || m[3]-m[2] > len("@io.cucumber.java.")
		if !isStep && name != "ParameterType" || !annotated && !style.lambda {
			continue
		}
		arguments, end := s.arguments(open), s.After(open)
		if !isStep {
			types = append(types, s.parameterType(arguments, annotated, end))
			continue
		}
		pattern, known := arguments["value"]
		if !known {
			continue
		}
		d := definition{keyword: name, body: codegen.Span{From: open, To: end}}
		if annotated {
			d.body = s.block(end)
		}
		d.whole, d.Position = codegen.Span{From: m[0], To: d.body.To}, model.Position{File: s.path, Line: lineOf(m[0])}
		d.Pattern, d.Regexp = readPattern(pattern)
		d.Pending = pendingBody().MatchString(s.CodeOf(d.body))
		if d.Compiled = compiled && strings.Contains(codegen.Compact(s.CodeOf(d.body)), "world."); d.Compiled {
			d.Does = codegen.OpsIn(s.CodeOf(d.body))
		}
		d.Asserts = !d.Pending && (d.Compiled || s.canFail(d.body))
		definitions = append(definitions, d)
	}
	return definitions, types
}

// arguments evaluates the constant strings in a call or an annotation. The
// first that has no name is "value", and a later one is "next".
func (s *source) arguments(open int) map[string]string {
	arguments := map[string]string{}
	for i, item := range s.Items(open, false) {
		key := []string{"value", "next", ""}[min(i, 2)]
		if name, _, named := strings.Cut(s.CodeOf(item), "="); named {
			key, item.From = strings.TrimSpace(name), item.From+len(name)+1
		}
		if strings.ContainsAny(s.CodeOf(item), "({") {
			continue
		}
		if value, ok := s.constant(item, 0); ok {
			arguments[key] = value
		}
	}
	return arguments
}

func (s *source) parameterType(arguments map[string]string, annotated bool, end int) model.ParameterType {
	if !annotated {
		return model.ParameterType{Name: arguments["value"], Regexps: []string{arguments["next"]}}
	}
	name := arguments["name"]
	if m := invocation().FindStringSubmatch(s.Code[s.afterAnnotations(end):]); name == "" && m != nil {
		name = m[2]
	}
	return model.ParameterType{Name: name, Regexps: []string{arguments["value"]}}
}

// readPattern tells a regular expression as Cucumber-JVM does, and anchors it,
// since there it must match the whole step.
func readPattern(pattern string) (string, bool) {
	switch starts, ends := strings.HasPrefix(pattern, "^"), strings.HasSuffix(pattern, "$"); {
	case starts && ends && !strings.HasSuffix(pattern, `\$`):
		return pattern, true
	case starts || ends:
		return "^(?:" + pattern + ")$", true
	case len(pattern) > 2 && pattern[0] == '/' && strings.HasSuffix(pattern, "/"):
		return "^(?:" + pattern[1:len(pattern)-1] + ")$", true
	}
	return pattern, false
}

// canFail reports whether a body checks anything, itself or in a method of its class.
func (s *source) canFail(body codegen.Span) bool {
	code := s.CodeOf(body)
	return checking().MatchString(code) || slices.ContainsFunc(s.members(), func(helper member) bool {
		called := strings.Contains(code, helper.name+"(") || strings.Contains(code, "::"+helper.name)
		return called && checking().MatchString(s.CodeOf(helper.body))
	})
}
