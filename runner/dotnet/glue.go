package dotnet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
)

// definition is a step definition in its class.
type definition struct {
	model.StepDefinition
	class  class
	method member
}

var (
	mayHoldSteps  = lazy.Regexp(`[\[,.]\s*(?:Binding|Given|When|Then|StepDefinition|StepArgumentTransformation)(?:Attribute)?\s*[(\],]`)
	stepAttribute = lazy.Regexp(`^(?:[\w:.]+\.)?(Given|When|Then|StepDefinition|StepArgumentTransformation)(?:Attribute)?\s*(\(|$)`)
	namedArgument = lazy.Regexp(`^(\w+)\s*[=:]\s*`)
	operand       = lazy.Regexp(`"[_\n]*"|[\pL\pN_.]+`)
	checking      = lazy.Regexp(`\bthrow\b|Assert|\b(?:Should|Verify|Expect|Ensure|Check|Validate|Received|CompareTo(?:Set|Instance)|Fail)\w*\s*[(.<]`)
	pendingBody   = lazy.Regexp(`^(?:\{|=>)\s*(?:throw\s+new\s+[\w.]*PendingStepException\s*\([^()]*\)|[\w.]+\.(?:Pending|StepIsPending)\(\))\s*;\s*\}?$`)
	worldUse      = lazy.Regexp(`\bworld\.`)
)

func (t *Toolchain) stepSources() (all []*source) {
	for _, p := range t.projects() {
		if !p.isTests() {
			continue
		}
		for _, file := range p.sources {
			if text := t.read(file); mayHoldSteps().MatchString(text) {
				all = append(all, parse(file, text))
			}
		}
	}
	return all
}

// Glue implements toolchain.Toolchain. A step that is defined again in another
// project, or for another scope, counts once.
func (t *Toolchain) Glue() (model.Glue, error) {
	definitions, types := t.definitions()
	glue, owners := model.Glue{ParameterTypes: types}, map[string]*csproj{}
	for _, d := range definitions {
		key, owner := string(d.Kind)+" "+d.Pattern, t.projectOf(d.File)
		if first := owners[key]; first == nil || first == owner && !strings.Contains(d.class.Code, "Scope(") {
			owners[key] = owner
			glue.Definitions = append(glue.Definitions, d.StepDefinition)
		}
	}
	return glue, nil
}

func (t *Toolchain) definitions() (definitions []definition, types []model.ParameterType) {
	var classes []class
	for _, s := range t.steps() {
		classes = append(classes, s.classes()...)
	}
	for _, c := range classes {
		regexpsOnly := t.projectOf(c.path).cucumber() == specFlow && !t.projectOf(c.path).uses("CucumberExpressions")
		lineOf := codegen.LineCounter(c.Text)
		for _, m := range c.members {
			for _, attribute := range m.attributes {
				name, arguments := c.attribute(attribute, classes)
				switch name {
				case "":
				case "StepArgumentTransformation":
					regexp := strings.TrimSuffix(strings.TrimPrefix(cmp.Or(arguments[""], arguments["Regex"], ".*"), "^"), "$")
					types = withType(types, cmp.Or(arguments["Name"], m.result), regexp)
				default:
					d := c.definition(m, name, arguments, regexpsOnly)
					d.Position = model.Position{File: c.path, Line: lineOf(attribute.From)}
					definitions = append(definitions, d)
				}
			}
		}
	}
	return definitions, withImpliedTypes(types, definitions)
}

func (c class) definition(m member, attribute string, arguments map[string]string, regexpsOnly bool) definition {
	d := definition{class: c, method: m}
	if attribute != "StepDefinition" {
		d.Kind = model.Keyword(attribute)
	}
	written, given := arguments[""]
	switch forced := arguments["ExpressionType"]; {
	case !given:
		d.Pattern, d.Regexp = namePattern(m, attribute), true
	case regexpsOnly, strings.HasSuffix(forced, "RegularExpression"), !strings.HasSuffix(forced, "CucumberExpression") && isRegexp(written):
		d.Pattern, d.Regexp = "^"+strings.TrimSuffix(strings.TrimPrefix(written, "^"), "$")+"$", true
	default:
		d.Pattern = written
	}
	d.Pending = pendingBody().MatchString(c.CodeOf(m.body))
	if d.Compiled = worldUse().MatchString(c.CodeOf(m.body)) && strings.Contains(c.Code, worldParameter); d.Compiled {
		d.Does = codegen.OpsIn(c.CodeOf(m.body))
	}
	d.Asserts = !d.Pending && (d.Compiled || c.canFail(m))
	return d
}

// attribute reads one of Reqnroll's attributes. Its pattern is the argument with the empty name.
func (c class) attribute(span codegen.Span, classes []class) (name string, arguments map[string]string) {
	m := stepAttribute().FindStringSubmatch(c.CodeOf(span))
	if m == nil {
		return "", nil
	}
	if arguments = map[string]string{}; m[2] == "" {
		return m[1], arguments
	}
	for i, item := range c.Items(span.From+len(m[0])-1, false) {
		key := []string{"", "culture"}[min(i, 1)]
		if named := namedArgument().FindStringSubmatch(c.CodeOf(item)); named != nil {
			if item.From += len(named[0]); named[1] != "regex" && named[1] != "expression" {
				key = named[1]
			}
		}
		arguments[key] = c.evaluate(item, classes, 0)
	}
	return m[1], arguments
}

// evaluate joins the strings and constants in an expression. A name that is not
// a constant of these classes stands for itself.
func (c class) evaluate(span codegen.Span, classes []class, depth int) string {
	const deepest = 8 // constants that define each other do not compile
	constant := func(name string) string {
		owner, short := c.name, name
		if parts := strings.Split(name, "."); len(parts) > 1 {
			owner, short = parts[len(parts)-2], parts[len(parts)-1]
		}
		for _, other := range classes {
			if other.name != owner || depth == deepest {
				continue
			}
			if at := slices.IndexFunc(other.members, func(m member) bool { return m.name == short && m.is("const") }); at >= 0 {
				return other.evaluate(other.members[at].body, classes, depth+1)
			}
		}
		return name
	}
	var value strings.Builder
	for _, m := range operand().FindAllStringIndex(c.CodeOf(span), -1) {
		if text := c.Text[span.From+m[0] : span.From+m[1]]; c.Code[span.From+m[0]] == '"' {
			value.WriteString(unquote(text, constant))
		} else {
			value.WriteString(constant(text))
		}
	}
	return value.String()
}

var (
	placeholder = lazy.Regexp(`\{(\w*)\}`)
	regexpSign  = lazy.Regexp(`\([^)]+[*+]\)|\.\*|\\\.|\\d\+`)
)

// isRegexp tells a regular expression from a Cucumber Expression by the signs that Reqnroll goes by.
func isRegexp(text string) bool {
	return strings.HasPrefix(text, "^") || strings.HasSuffix(text, "$") || !placeholder().MatchString(text) && regexpSign().MatchString(text)
}

var nameWord = lazy.Regexp(`\p{Lu}\p{Ll}*|\p{Ll}+|\pL|\d+`)

// namePattern is the pattern of an attribute that has none: the words of the
// method's name, in which a parameter is its own name in capitals, or P0.
func namePattern(m member, keyword string) string {
	const gap, slot = `[^\pL\pN]*`, "\x00"
	name := strings.TrimPrefix(m.name, keyword)
	for i, p := range m.params {
		if at := regexp.MustCompile(strings.ToUpper(p.name) + "|P" + strconv.Itoa(i)).FindStringIndex(name); at != nil {
			name = name[:at[0]] + slot + name[at[1]:]
		}
	}
	parts := strings.Split(name, slot)
	for i, part := range parts {
		parts[i] = strings.Join(nameWord().FindAllString(part, -1), gap)
	}
	return "^(?i)" + strings.Join(parts, "(.*?)") + gap + "$"
}

func withType(types []model.ParameterType, name, regexp string) []model.ParameterType {
	at := slices.IndexFunc(types, func(t model.ParameterType) bool { return t.Name == name })
	if at < 0 {
		return append(types, model.ParameterType{Name: name, Regexps: []string{regexp}})
	}
	types[at].Regexps = append(types[at].Regexps, regexp)
	return types
}

// withImpliedTypes adds the parameter types that Reqnroll has beyond Cucumber's:
// .NET's own and every enum, each by its name.
func withImpliedTypes(types []model.ParameterType, definitions []definition) []model.ParameterType {
	for _, d := range definitions {
		for _, m := range placeholder().FindAllStringSubmatch(d.Pattern, -1) {
			switch name := m[1]; {
			case d.Regexp, slices.ContainsFunc(types, func(t model.ParameterType) bool { return t.Name == name }):
			case slices.Contains([]string{"Byte", "Int16", "Int32", "Int64"}, name):
				types = withType(types, name, `-?\d+`)
			case slices.Contains([]string{"decimal", "Decimal", "Double", "Single"}, name):
				types = withType(types, name, `[-+]?[\d.,]*\d`)
			case name != strings.ToLower(name):
				types = withType(types, name, `.*`)
			}
		}
	}
	return types
}

// canFail reports whether a method checks anything, itself or in another of its class.
func (c class) canFail(m member) bool {
	code := c.CodeOf(m.body)
	return checking().MatchString(code) || slices.ContainsFunc(c.members, func(helper member) bool {
		return strings.Contains(code, helper.name+"(") && checking().MatchString(c.CodeOf(helper.body))
	})
}
