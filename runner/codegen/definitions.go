package codegen

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/spec/steps"
)

// AnyCompiled reports whether bdd writes the body of any of the definitions.
func AnyCompiled(definitions []model.Definition) bool {
	return slices.ContainsFunc(definitions, func(d model.Definition) bool { return !d.Pending() })
}

// SplitPending divides definitions into those that bdd writes and those that
// somebody has to fill in.
func SplitPending(definitions []model.Definition) (compiled, pending []model.Definition) {
	for _, d := range definitions {
		if d.Pending() {
			pending = append(pending, d)
		} else {
			compiled = append(compiled, d)
		}
	}
	return compiled, pending
}

// Missing returns the definitions that the glue lacks, each with only the
// kinds of step that it lacks them for.
func Missing(definitions []model.Definition, glue model.Glue) []model.Definition {
	matcher := steps.NewMatcher(glue)
	var missing []model.Definition
	for _, d := range definitions {
		d.Kinds = slices.DeleteFunc(slices.Clone(d.Kinds), func(kind model.Keyword) bool {
			return len(matcher.Match(model.Step{Kind: kind, Text: d.Example})) > 0
		})
		if len(d.Kinds) > 0 {
			missing = append(missing, d)
		}
	}
	return missing
}

// OnePerSentence is for a runner that ignores keywords. Of two twins it keeps
// the one that arranges, whose definition must do what its Twin says once the
// world has acted.
func OnePerSentence(definitions []model.Definition) []model.Definition {
	var single []model.Definition
	for _, d := range definitions {
		if d.Twin != nil && d.Checks() {
			check := d
			d, check.Twin = *d.Twin, nil
			d.Twin = &check
		}
		if d.Twin == nil || !slices.ContainsFunc(single, func(other model.Definition) bool { return slices.Equal(other.Sentence, d.Sentence) }) {
			single = append(single, d)
		}
	}
	return single
}

// TakingInputs yields each compiled step that exists and passes on the remembered
// inputs, with the binding by which it must now do so. Its list of inputs may be out of date.
func TakingInputs(definitions []model.Definition, glue model.Glue) iter.Seq2[model.StepDefinition, model.Binding] {
	return func(yield func(model.StepDefinition, model.Binding) bool) {
		matcher := steps.NewMatcher(glue)
		for _, d := range definitions {
			at := slices.IndexFunc(d.Bindings, func(b model.Binding) bool { return b.FromInputs })
			if at < 0 {
				continue
			}
			found := matcher.Match(model.Step{Kind: d.Kinds[0], Text: d.Example})
			if len(found) == 1 && found[0].Compiled && !yield(found[0], d.Bindings[at]) {
				return
			}
		}
	}
}

// OwnSteps finds the file of hand-written steps that new ones should look like:
// the one whose steps the plan uses most, else the fullest that is not generated.
// They join it if the plan uses it, since they will want its state, or if it is
// where the project keeps all its steps. Otherwise they get their requirement's file.
func OwnSteps(plan model.Plan, glue model.Glue, isGenerated func(file string) bool) (file string, join bool) {
	glue.Definitions = slices.DeleteFunc(slices.Clone(glue.Definitions), func(d model.StepDefinition) bool { return d.Compiled })
	used, defined, matcher := map[string]int{}, map[string]int{}, steps.NewMatcher(glue)
	for _, criterion := range plan.Criteria {
		for _, step := range criterion.Steps {
			for _, d := range matcher.Match(step) {
				used[d.File]++
			}
		}
	}
	for _, d := range glue.Definitions {
		defined[d.File]++
	}
	for _, other := range slices.Sorted(maps.Keys(defined)) {
		if (used[other] > 0 || !isGenerated(other)) && cmp.Or(used[other]-used[file], defined[other]-defined[file]) > 0 {
			file = other
		}
	}
	numbered := strings.ContainsAny(path.Base(file), "0123456789") // as a requirement's own is
	return file, used[file] > 0 || file != "" && len(defined) == 1 && !numbered
}

// NamesErrorType reports whether a definition expects an error of some class.
// Support code learns that check when it is first needed, so older projects do too.
func NamesErrorType(definitions []model.Definition) bool {
	return slices.ContainsFunc(definitions, func(d model.Definition) bool {
		return slices.ContainsFunc(d.Bindings, func(b model.Binding) bool { return b.ErrorType != "" })
	})
}
