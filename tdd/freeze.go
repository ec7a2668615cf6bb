package tdd

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/trace"
	"bdd/tdd/evidence"
)

// testFiles digests each file of test code, and the examples by their file.
func (w *workspace) testFiles(examples []model.Example) map[string]string {
	files := map[string]string{}
	now, _ := w.sources() // the run or the bar has needed them
	for i, file := range now.paths {
		if now.roles[i] == model.RoleTest {
			files[file] = now.byPath[file]
		}
	}
	for _, example := range examples {
		files[example.File] = project.Digest(files[example.File], trace.ExampleDigest(example))
	}
	return files
}

// editedSinceRed names the test files that differ from when a requirement was
// seen to fail: its own, which voids that RED, and the shared ones. It names
// none of its own after a rewording, which is meant to change them.
func (w *workspace) editedSinceRed(r model.Requirement, examples []model.Example) (own, shared []string) {
	state, _ := w.state() // the caller has the bar
	red := state.Work[r.ID].Red
	if red.Files == nil {
		return nil, nil
	}
	build, _ := w.disk.build() // and the sources
	now, unitTests := w.testFiles(examples), build.UnitTestFiles(r.ID)
	either := maps.Clone(red.Files)
	maps.Copy(either, now)
	for _, file := range slices.Sorted(maps.Keys(either)) {
		switch {
		case now[file] == red.Files[file]:
		case project.IsFeature(file) || slices.Contains(unitTests, file):
			own = append(own, file)
		default:
			shared = append(shared, file)
		}
	}
	if red.Wording != evidence.WordingDigest(r.Wording) {
		return nil, shared
	}
	return own, shared
}

// excuse keeps test code that bdd wrote itself, and a human approved, from
// counting as an edit since RED.
func (w *workspace) excuse(sets []model.ChangeSet) error {
	state, err := w.state()
	if err != nil {
		return err
	}
	excused := false
	for _, set := range sets {
		for _, file := range set.Files {
			if set.Kind != model.TestsChange || !file.Routine || w.view.needRole(file.Path, model.RoleTest) != nil {
				continue
			}
			for _, work := range state.Work {
				excused = follow(work.Red.Files, file) || excused
			}
		}
	}
	if !excused {
		return nil
	}
	return w.savePrivate(stateFile, state)
}

// follow applies a change to the digests of a RED, if it starts from what they hold.
func follow(digests map[string]string, file model.FileChange) bool {
	was, known := digests[file.Path]
	switch {
	case digests == nil, was != project.Digest(file.Before) && (known || file.Action != model.Create):
		return false
	case file.Action == model.Delete:
		delete(digests, file.Path)
	default:
		digests[file.Path] = project.Digest(file.After)
	}
	return true
}

// someOf lists the first few files.
func someOf(files []string) string {
	const most = 3
	if len(files) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(files[:most], ", "), len(files)-most)
	}
	return strings.Join(files, ", ")
}

// altered pairs the criteria, by index, whose generated scenario has since been
// edited to say something else, with what it has become. It goes by the name that
// addScenario gave, so that a further case of the user's own is never taken for one.
func (v *view) altered(r model.Requirement, c coverage) map[int]model.Example {
	suspects := v.rewritable(r, slices.DeleteFunc(c.spare(), func(example model.Example) bool {
		return slices.Contains(c.known.Copies, trace.ExampleDigest(example))
	}))
	pairs := map[int]model.Example{}
	for i, match := range c.matches {
		at := slices.IndexFunc(suspects, func(example model.Example) bool { return strings.HasSuffix(example.Name, fmt.Sprint(" case ", i+1)) })
		if match.Tie == trace.Untied && at >= 0 && slices.Contains(c.known.Copies, trace.ExampleDigest(copyOf(r.Criteria[i], suspects[at].Background))) {
			pairs[i] = suspects[at]
		}
	}
	return pairs
}

// needUnaltered refuses while a generated scenario no longer says its criterion.
func (v *view) needUnaltered(r model.Requirement, c coverage) *model.Refusal {
	pairs := v.altered(r, c)
	if len(pairs) == 0 {
		return nil
	}
	first := slices.Min(slices.Collect(maps.Keys(pairs)))
	refusal := model.Refuse("scenario_edited", "this scenario was edited, and no longer says criterion %d of %s", first+1, r.ID)
	refusal.At = pairs[first].Position
	return refusal.Then(model.Next{
		Action: model.DoGenerate, Requirement: r.ID, At: refusal.At,
		Why: "Tests follow the wording: generate to put it back, or reword the criterion if that is what is wrong.",
	})
}
