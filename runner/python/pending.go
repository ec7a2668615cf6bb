package python

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/spec/steps"
)

// addPending writes definitions for somebody to fill in, in the style of the
// project's own: beside those, or in the requirement's module.
func (g *generator) addPending(home string, definitions []model.Definition) {
	const summary = "pending steps to write"
	like, join := g.neighbour(home)
	file, usual, annotated := like.File, "parse", like.module == nil || strings.Contains(like.module.CodeOf(like.function.head.Span), "->")
	if !join {
		file = g.stepsFile(home, summary)
	}
	if like.matcher == "re" {
		usual = like.matcher
	}
	if m := g.module(file); g.isBehave {
		usual = m.matcherAt(len(m.Text), g.glue.firstMatcher)
	}
	for _, d := range definitions {
		if isCovered(d, definitions) {
			continue
		}
		names, matcher := paramNames(d.Slots, nil), usual
		if strings.HasSuffix(usual, "parse") && !g.formatFits(d) || d.NeedsRegexp() && usual != "re0" {
			matcher = "re"
		}
		params, pattern := slices.Clone(d.Slots), expr{open: pendingPattern(d, names, matcher)}
		if strings.HasPrefix(matcher, "re") {
			for i := range params {
				params[i].Type = model.Type{Scalar: model.String}
			}
		}
		switch {
		case g.isBehave:
			g.useMatcher(file, matcher, summary)
		case len(names) == 0:
			pattern.open = quote(d.Sentence[0])
		default:
			g.require(file, "pytest_bdd", "parsers", summary)
			pattern = invoke("parsers."+matcher, pattern)
		}
		declared, returns := typed(names, params), " -> None:"
		switch {
		case g.isBehave:
			declared = append(words("context: Context"), declared...)
		case d.Table:
			declared = append(declared, word("datatable: list[list[str]]"))
		case d.DocString:
			declared = append(declared, word("docstring: str"))
		}
		if !annotated {
			returns = ":"
			for i := range declared {
				declared[i].open, _, _ = strings.Cut(declared[i].open, ":")
			}
		} else if g.isBehave && !g.scope(file)["Context"] {
			g.require(file, "behave.runner", "Context", summary)
		}
		head := invoke("def "+stepName(g.scope(file), d), declared...).lines("", "", returns)
		g.addStep(file, d, pattern, head+oneIndent+`raise NotImplementedError("this step is pending")`+"\n", summary)
	}
	if g.isBehave {
		g.useMatcher(file, usual, summary)
	}
}

// isCovered reports whether another definition captures what this one spells
// out, such as a number too large for other languages. behave refuses to load both.
func isCovered(d model.Definition, all []model.Definition) bool {
	return slices.ContainsFunc(all, func(other model.Definition) bool {
		lacks := func(kind model.Keyword) bool { return !slices.Contains(other.Kinds, kind) }
		if len(other.Slots) <= len(d.Slots) || slices.ContainsFunc(d.Kinds, lacks) {
			return false
		}
		matches, _ := regexp.MatchString(codegen.PendingRegexp(other), d.Example)
		return matches
	})
}

// neighbour is the last step of the file that new ones follow, among those that
// the scenarios can see. A module that runs them and has steps of its own gets them.
func (g *generator) neighbour(home string) (like step, join bool) {
	visible := model.Glue{ParameterTypes: g.glue.parameters}
	for _, s := range g.glue.steps {
		sees := path.Base(s.File) == "conftest.py" && (path.Dir(s.File) == "." || within(home, path.Dir(s.File))) || path.Dir(s.File) == g.layout().behaveDir
		if sees || isGenerated(s.module) {
			visible.Definitions = append(visible.Definitions, s.StepDefinition)
		}
	}
	file, join := codegen.OwnSteps(g.plan, visible, func(file string) bool { return isGenerated(g.module(file)) })
	for _, s := range g.glue.steps {
		if !s.Compiled && (s.File == home || s.File == file && (like.module == nil || like.File != home)) {
			like = s
		}
	}
	return like, join || like.module != nil && like.File == home
}

func isGenerated(m *module) bool { return strings.Contains(m.Text, `"""The steps of `) }

// formatFits reports whether a parse format will do. A field in quotes takes any
// text but none, and so may miss its own step or swallow a longer one.
func (g *generator) formatFits(d model.Definition) bool {
	pattern := "^" + formatRegexp(pendingFormat(d, paramNames(d.Slots, nil)), nil) + "$"
	matcher := steps.NewMatcher(model.Glue{Definitions: []model.StepDefinition{{Pattern: pattern, Regexp: true}}})
	matches := func(text string) bool { return len(matcher.Match(model.Step{Text: text})) > 0 }
	swallows := func(other model.Definition) bool {
		return !slices.Equal(other.Sentence, d.Sentence) && matches(other.Example)
	}
	swallowsExisting := func(s step) bool {
		return slices.Contains(d.Kinds, s.Kind) && (matches(s.written) || matches(formatField().ReplaceAllString(s.written, `"x"`)))
	}
	opensWithText := len(d.Slots) > 0 && d.Sentence[0] == "" && d.Slots[0].Type.Scalar == model.String
	return matches(d.Example) && !opensWithText && !slices.ContainsFunc(g.plan.Definitions, swallows) && !slices.ContainsFunc(g.glue.steps, swallowsExisting)
}

func pendingFormat(d model.Definition, names []string) string {
	return format(d.Sentence, func(slot int) string {
		switch d.Slots[slot].Type.Scalar {
		case model.String:
			return `"{` + names[slot] + `}"`
		case model.Float:
			return "{" + names[slot] + ":g}"
		}
		return "{" + names[slot] + ":d}"
	})
}

func pendingPattern(d model.Definition, names []string, matcher string) string {
	switch matcher {
	case "cucumber_expressions":
		return quote(codegen.PendingExpression(d))
	case "parse", "cfparse":
		return quote(pendingFormat(d, names))
	}
	pattern := codegen.Escape(d.Sentence, regexp.QuoteMeta).Fill(func(slot int) string {
		one := model.Definition{Sentence: model.Sentence{"", ""}, Slots: d.Slots[slot : slot+1], Example: d.Example}
		return strings.Replace(strings.Trim(codegen.PendingRegexp(one), "^$"), "(", "(?P<"+names[slot]+">", 1)
	})
	if matcher == "re0" {
		return rawQuote("^" + pattern + "$")
	}
	if stem, ends := strings.CutSuffix(pattern, `\$`); ends { // behave would take it for an anchor
		pattern = stem + "[$]"
	}
	return rawQuote(pattern)
}
