package rust

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"bdd/model"
	"bdd/runner/codegen"
)

var (
	stepAttribute = pattern(`#\[\s*(?:cucumber::)?(given|when|then)\s*\(\s*(?:(regex|expr)\s*=\s*)?"`)
	parameterType = pattern(`#\[param\s*(\()[^\]]*\]\s*(?:#\[[^\]]*\]\s*)*(?:pub\b(?:\([^)]*\))?\s*)?(?:struct|enum)\s+(NAME)`)
	canFail       = pattern(`(?i)assert|\b(?:panic|unreachable|bail|ensure)!|\.(?:expect|unwrap)(?:_err)?\(|\bErr\(|\?|\.(?:returns|fails|answers)\(`)
	calledName    = pattern(`(NAME)\(`)
	usesProbe     = pattern(`\bworld\s*\.probe\b`)
)

// step is a definition with the function that it calls.
type step struct {
	model.StepDefinition
	function function
	style    string // "regex", "expr", or "" for plain text
}

// Glue implements toolchain.Toolchain.
func (t *Toolchain) Glue() (model.Glue, error) {
	var glue model.Glue
	for _, s := range t.suites() {
		own, earlier := t.suiteGlue(s), glue.Definitions
		// Each program has its own world, so a step that two define is not ambiguous.
		glue.Definitions = append(glue.Definitions, slices.DeleteFunc(own.Definitions, func(d model.StepDefinition) bool {
			return slices.ContainsFunc(earlier, func(e model.StepDefinition) bool { return e.Kind == d.Kind && e.Pattern == d.Pattern })
		})...)
		glue.ParameterTypes = append(glue.ParameterTypes, own.ParameterTypes...)
	}
	return glue, nil
}

// stepModules returns a suite's files, and the library's if steps can live there.
func (t *Toolchain) stepModules(s *suite) []*module {
	if s.crate.Dependencies["cucumber"] == nil {
		return s.modules
	}
	return slices.Concat(s.modules, modules(codegen.NewDrafts(t.files), s.crate.libRoot()))
}

func (t *Toolchain) suiteGlue(s *suite) (glue model.Glue) {
	all := t.stepModules(s)
	for _, defined := range findSteps(all) {
		glue.Definitions = append(glue.Definitions, defined.StepDefinition)
	}
	for _, m := range all {
		glue.ParameterTypes = append(glue.ParameterTypes, m.parameterTypes()...)
	}
	return glue
}

func findSteps(all []*module) (steps []step) {
	checkers := sync.OnceValue(func() map[string]bool { return checkingFunctions(all) })
	for _, m := range all {
		lineOf := codegen.LineCounter(m.Text)
		for _, match := range stepAttribute().FindAllStringSubmatchIndex(m.Code, -1) {
			f, found := m.functionAfter(match[1], len(m.Code))
			if !found {
				continue
			}
			s := step{function: f, StepDefinition: model.StepDefinition{
				Pattern: stringAt(m.Source, match[1]-1), Kind: model.Keyword(codegen.Pascal(model.Name(m.Code[match[2]:match[3]]))),
				Compiled: usesProbe().MatchString(f.code()), Pending: f.unwritten(), Asserts: canFail().MatchString(f.code()),
				Position: model.Position{File: m.file, Line: lineOf(match[0])},
			}}
			if s.Compiled {
				s.Does = codegen.OpsIn(f.code())
			} else if !s.Asserts {
				s.Asserts = slices.ContainsFunc(calledName().FindAllStringSubmatch(f.code(), -1), func(call []string) bool { return checkers()[call[1]] })
			}
			if match[4] >= 0 {
				s.style = m.Code[match[4]:match[5]]
			} else {
				s.Pattern = "^" + regexp.QuoteMeta(s.Pattern) + "$"
			}
			s.Regexp = s.style != "expr"
			steps = append(steps, s)
		}
	}
	return steps
}

// checkingFunctions names the helpers and methods to which a step may leave its assertion.
func checkingFunctions(all []*module) map[string]bool {
	names := map[string]bool{}
	for _, m := range all {
		if slices.Contains(m.names, probeModule) {
			continue
		}
		for f, found := m.functionAfter(0, len(m.Code)); found; f, found = m.functionAfter(f.To, len(m.Code)) {
			names[f.name] = names[f.name] || canFail().MatchString(f.code())
		}
	}
	return names
}

func (m *module) parameterTypes() (types []model.ParameterType) {
	for _, match := range parameterType().FindAllStringSubmatchIndex(m.Code, -1) {
		found := model.ParameterType{Name: strings.ToLower(m.Code[match[4]:match[5]])}
		for _, item := range m.Items(match[2], false) {
			key, _, isString := strings.Cut(m.CodeOf(item), `"`)
			if value := stringAt(m.Source, item.From+len(key)); isString && strings.HasPrefix(key, "name") {
				found.Name = value
			} else if isString {
				found.Regexps = []string{value}
			}
		}
		types = append(types, found)
	}
	return types
}
