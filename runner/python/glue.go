package python

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
)

// step is a definition as the source has it.
type step struct {
	model.StepDefinition
	module   *module
	function definition
	written  string // its pattern
	matcher  string // what reads that
}

// glue is what the project's step files say.
type glue struct {
	modules      []*module
	steps        []step
	types        map[string]string // parse's, by name
	parameters   []model.ParameterType
	firstMatcher string // behave's, at the start of every file
}

// Glue implements toolchain.Toolchain.
func (t *Toolchain) Glue() (model.Glue, error) {
	g, err := t.readGlue()
	return g.model(), err
}

func (g *glue) model() model.Glue {
	all := model.Glue{ParameterTypes: g.parameters}
	// pytest-bdd lets each test module have its own definition of a sentence.
	seen := map[[2]string]bool{}
	for _, s := range g.steps {
		if key := [2]string{string(s.Kind), s.Pattern}; !seen[key] {
			seen[key], all.Definitions = true, append(all.Definitions, s.StepDefinition)
		}
	}
	return all
}

func (t *Toolchain) readGlue() (*glue, error) {
	g := &glue{types: map[string]string{}, firstMatcher: "parse"}
	l := t.layout()
	for _, file := range l.sources {
		if _, isGlue := slices.BinarySearch(l.glue, file); !isGlue && (l.behaveDir == "" || !within(file, l.behaveDir)) {
			continue
		}
		content, err := t.files.Read(file)
		if err != nil {
			return g, err
		}
		g.modules = append(g.modules, scan(file, strings.ReplaceAll(string(content), "\r\n", "\n")))
	}
	for _, m := range g.modules {
		g.readTypes(m)
		if path.Base(m.path) == "environment.py" {
			g.firstMatcher = m.matcherAt(len(m.Text), g.firstMatcher)
		}
	}
	for _, m := range g.modules {
		g.readSteps(m)
	}
	return g, nil
}

var matcherChoice = lazy.Regexp(`^(?:\w+\.)*(?:use_(?:default_)?)?step_matcher(_for_cucumber_expressions)?\(`)

// matcherAt is the matcher that behave uses at an offset.
func (m *module) matcherAt(offset int, matcher string) string {
	for _, s := range m.statements {
		if code := m.CodeOf(s.Span); s.From < offset && s.indent == 0 && strings.Contains(code, "step_matcher") && matcherChoice().MatchString(code) {
			if name, args := m.call(s.Span); strings.HasSuffix(name, "expressions") {
				matcher = "cucumber_expressions"
			} else if len(args) > 0 {
				matcher, _ = m.value(args[0], 0)
			}
		}
	}
	return matcher
}

func (g *glue) readSteps(m *module) {
	isPytest, switches := strings.Contains(m.Code, "pytest_bdd"), strings.Contains(m.Code, "step_matcher")
	functions := m.definitions(m.statements)
	for _, function := range functions {
		for _, decorator := range function.decorators {
			keyword, args := m.call(codegen.Span{From: decorator.From + 1, To: decorator.To})
			kind, isStep := map[string]model.Keyword{"given": model.Given, "when": model.When, "then": model.Then, "step": ""}[strings.ToLower(keyword)]
			if !isStep || len(args) == 0 {
				continue
			}
			s, options := step{module: m, function: function, matcher: g.firstMatcher}, ""
			_, pattern := m.keyword(args[0])
			if isPytest {
				s.matcher, pattern, options = m.parser(pattern)
			} else if switches {
				s.matcher = m.matcherAt(decorator.From, s.matcher)
			}
			var known bool
			if s.written, known = m.value(pattern, 0); !known {
				continue
			}
			s.Pattern, s.Regexp = g.translate(s.written, s.matcher), s.matcher != "cucumber_expressions"
			if isPytest && ignoresCase(s.matcher, options) {
				s.Pattern = "(?i)" + s.Pattern
			}
			s.Kind, s.Position = kind, model.Position{File: m.path, Line: decorator.line}
			body := m.action(function)
			if code := m.Code[function.head.From:m.end(function)]; strings.Contains(code, worldName) {
				s.Compiled, s.Does = true, codegen.OpsIn(code)
			}
			s.Pending = len(body) == 1 && saysPending().MatchString(body[0])
			s.Asserts = !s.Pending && m.asserts(body, functions)
			g.steps = append(g.steps, s)
		}
	}
}

// parser unwraps pytest-bdd's parsers.parse("...", options) and its like.
func (m *module) parser(span codegen.Span) (matcher string, pattern codegen.Span, options string) {
	name, args := m.call(span)
	if name == "" || len(args) == 0 {
		return "string", span, ""
	}
	if name == "compile" {
		name = "re"
	}
	return name, args[0], m.Code[args[0].To:span.To]
}

func ignoresCase(matcher, options string) bool {
	if matcher == "parse" || matcher == "cfparse" {
		return !strings.Contains(options, "case_sensitive=True")
	}
	return strings.Contains(options, "re.I")
}

func (g *glue) translate(pattern, matcher string) string {
	switch matcher {
	case "string":
		return "^" + regexp.QuoteMeta(pattern) + "$"
	case "re":
		return whole(goRegexp(pattern))
	case "re0":
		return "^(?:" + goRegexp(pattern) + ")"
	case "cucumber_expressions":
		return pattern
	}
	return "^" + formatRegexp(pattern, g.types) + "$"
}

var (
	saysPending = lazy.Regexp(`^(?:raise\s+[\w.]*(?:NotImplementedError|PendingStepError)|pytest\.(?:skip|xfail)\(|context\.scenario\.skip\()`)
	canFail     = lazy.Regexp(`(?i)assert|\braise|expect|should|verify|check|ensure|\bfail\(|execute_steps`)
)

// asserts reports whether a body can fail, by itself or through a function of its module.
func (m *module) asserts(body []string, functions []definition) bool {
	code := strings.Join(body, "\n")
	return canFail().MatchString(code) || slices.ContainsFunc(functions, func(f definition) bool {
		return strings.Contains(code, f.name+"(") && m.asserts(m.action(f), nil)
	})
}

var typeTable = lazy.Regexp(`\b(?:register_type|dict|ParameterType|define_parameter_type_with)\(|\{`)

// readTypes finds the types that a module registers, or hands to a parser.
func (g *glue) readTypes(m *module) {
	for _, at := range typeTable().FindAllStringIndex(m.Code, -1) {
		items := m.Items(at[1]-1, false)
		if opening := m.Code[at[0]:at[1]]; strings.Contains(strings.ToLower(opening), "parameter") && len(items) > 1 {
			_, name := m.keyword(items[0])
			_, pattern := m.keyword(items[1])
			text, _ := m.value(name, 0)
			expression, _ := m.value(pattern, 0)
			g.parameters = append(g.parameters, model.ParameterType{Name: text, Regexps: []string{cmp.Or(goRegexp(expression), anyText)}})
			continue
		}
		for _, item := range items {
			if name, converter := m.keyword(item); name != "" {
				if pattern := g.patternOf(m, converter); pattern != "" {
					g.types[name] = pattern
				}
			}
		}
	}
}

// patternOf finds a converter's pattern: in with_pattern, in an assignment to
// its pattern attribute, or in the choices of a TypeBuilder.
func (g *glue) patternOf(home *module, converter codegen.Span) string {
	if pattern := home.choices(converter); pattern != "" {
		return pattern
	}
	name := lastName(home.CodeOf(converter))
	for _, m := range append([]*module{home}, g.modules...) {
		if name == "" || !strings.Contains(m.Code, "pattern") && !strings.Contains(m.Code, "make_") || !strings.Contains(m.Code, name) {
			continue
		}
		span, found := m.assigned(name + ".pattern")
		for _, function := range m.definitions(m.statements) {
			for _, decorator := range function.decorators {
				if called, args := m.call(decorator.Span); function.name == name && strings.HasSuffix(called, "with_pattern") && len(args) > 0 {
					span, found = args[0], true
				}
			}
		}
		if pattern, known := m.value(span, 0); found && known {
			return goRegexp(pattern)
		}
		if built, found := m.assigned(name); found {
			return m.choices(built)
		}
	}
	return ""
}

func (m *module) choices(span codegen.Span) string {
	name, args := m.call(span)
	if name != "make_choice" && name != "make_enum" || len(args) == 0 || strings.IndexByte("[({", m.Code[args[0].From]) < 0 {
		return ""
	}
	var choices []string
	for _, item := range m.Items(args[0].From, false) {
		choice, _ := m.keyword(item)
		if choice == "" {
			choice, _ = m.value(item, 0)
		}
		choices = append(choices, choice)
	}
	return strings.Join(choices, "|")
}
