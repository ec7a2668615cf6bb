package node

import (
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// definition is a step definition in its source.
type definition struct {
	model.StepDefinition
	source  source
	call    codegen.Span
	handler codegen.Span
}

// glueFiles lists the files that may define steps or parameter types.
func (t *Toolchain) glueFiles() []string {
	return t.sources(func(file string) bool {
		return mayHoldSteps(file) && !isTestName(file) && t.mentions(file, cucumberPackage, "Given(", "When(", "Then(")
	})
}

// Glue implements toolchain.Toolchain.
func (t *Toolchain) Glue() (model.Glue, error) {
	glue, _ := t.readGlue()
	return glue, nil
}

func (t *Toolchain) readGlue() (glue model.Glue, definitions []definition) {
	for _, file := range t.glueFiles() {
		s := scan(toolchain.Read(t.files, file))
		definitions = append(definitions, s.definitions(file)...)
		glue.ParameterTypes = append(glue.ParameterTypes, s.parameterTypes()...)
	}
	for _, d := range definitions {
		glue.Definitions = append(glue.Definitions, d.StepDefinition)
	}
	return glue, definitions
}

var (
	pendingBody = lazy.Regexp(`(?:\{\s*(?:return\s+|\w+\(null,\s*)"_{7}"\)?;?\s*\}|=>\s*"_{7}")$`)
	// canFail takes any call for a possible check, except one that only logs.
	canFail = lazy.Regexp(`\b(?:throw|should)\b|[\w\])]\(`)
	logging = lazy.Regexp(`\b(?:console\.\w+|this\.(?:log|attach)|function(?: \w+)?|async)\(`)
)

func (s source) definitions(file string) (found []definition) {
	compiled := strings.Contains(s.Text, "/"+hooksFile)
	for _, keyword := range []string{"Given", "When", "Then", "defineStep"} {
		for _, open := range s.calls(keyword) {
			args := s.Items(open, false)
			if len(args) < 2 {
				continue
			}
			d := definition{source: s, call: codegen.Span{From: open - len(keyword), To: s.After(open)}, handler: args[len(args)-1]}
			var ok bool
			if d.Pattern, d.Regexp, ok = s.pattern(args[0]); !ok {
				continue
			}
			code := s.CodeOf(d.handler)
			d.File = file
			d.Pending = pendingBody().MatchString(code) && strings.Contains(s.TextOf(d.handler), "pending")
			if d.Compiled = compiled && strings.Contains(code, "world.") && !strings.Contains(code, "this."); d.Compiled {
				d.Does = codegen.OpsIn(code)
			}
			d.Asserts = !strings.Contains(code, "(") && !strings.Contains(code, "=>") || canFail().MatchString(logging().ReplaceAllString(code, " ("))
			found = append(found, d)
		}
	}
	slices.SortFunc(found, func(a, b definition) int { return a.call.From - b.call.From })
	lineOf := codegen.LineCounter(s.Text)
	for i, d := range found {
		found[i].Line = lineOf(d.call.From)
	}
	return found
}

func (s source) parameterTypes() (types []model.ParameterType) {
	for _, open := range s.calls("defineParameterType") {
		args := s.Items(open, false)
		if len(args) != 1 || s.Code[args[0].From] != '{' {
			continue
		}
		var parameter model.ParameterType
		for _, property := range s.Items(args[0].From, false) {
			key, _, found := strings.Cut(s.TextOf(property), ":")
			if !found {
				continue
			}
			value := s.Trim(codegen.Span{From: property.From + len(key) + 1, To: property.To})
			values := []codegen.Span{value}
			if strings.HasPrefix(s.CodeOf(value), "[") {
				values = s.Items(value.From, false)
			}
			for _, value := range values {
				switch text, _, ok := s.pattern(value); {
				case ok && strings.Trim(key, `"' `) == "name":
					parameter.Name = text
				case ok && strings.Trim(key, `"' `) == "regexp":
					parameter.Regexps = append(parameter.Regexps, text)
				}
			}
		}
		if len(parameter.Regexps) == 0 {
			parameter.Regexps = []string{".*"} // it is computed
		}
		if parameter.Name != "" {
			types = append(types, parameter)
		}
	}
	return types
}
