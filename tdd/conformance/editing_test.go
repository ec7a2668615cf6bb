package conformance_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bdd/model"
	disk "bdd/model/project"
	"bdd/runner/codegen"
	"bdd/tdd"
)

// These tests only generate, so they need no runner.

// eachLanguage starts a new project in each language that has a full fixture.
func eachLanguage(t *testing.T, test func(project, fixture)) {
	for _, f := range loadFixtures(t) {
		if !f.isVariant() && len(f.folder("before")) == 0 {
			t.Run(f.name, func(t *testing.T) { test(newProject(t, f, "kata", nil), f) })
		}
	}
}

func criteria(criteria ...string) model.Wording {
	return model.Wording{Title: "Count up " + string(model.NameOf(criteria[0])), Story: function.Story, Criteria: criteria}
}

func (p project) files() map[string]string {
	files, onDisk := map[string]string{}, disk.OpenDisk(p.Root())
	for _, path := range must(onDisk.List())(p.T) {
		files[path] = string(must(onDisk.Read(path))(p.T))
	}
	return files
}

func (p project) retire(id string) {
	must(p.Retire(id))(p.T)
	must(p.Approve(""))(p.T)
}

func TestARetiredStepNeverRunsForAnotherMeaning(t *testing.T) {
	eachLanguage(t, func(p project, _ fixture) {
		retired := p.specify(criteria(`Given 1 and 2, when add is called, then the result is 3`), model.RouteRule)
		p.retire(retired)
		id := must(p.Draft(criteria(`Given a calculator, and 1 and 2, when add is called, then the result is 3`), ""))(p.T).Requirement.ID
		must(p.Approve(""))(p.T)
		_, err := p.Generate(id, tdd.Everything, nil)
		if !model.Refused(err, "sentence_taken") {
			p.Fatalf("got %v, want a refusal", err)
		}
		at := model.AsRefusal(err).At
		if line := strings.Split(p.files()[at.File], "\n")[at.Line-1]; !strings.Contains(line, "add is called") {
			p.Errorf("the refusal points at %q", line)
		}
		p.retire(id)
		p.specify(criteria(`Given 2 and 2, when add is called, then the result is 4`), model.RouteRule)
	})
}

// A runner that ignores keywords would take the step that arranges for the check.
func TestARetiredGivenNeverStandsForAThen(t *testing.T) {
	eachLanguage(t, func(p project, _ fixture) {
		p.retire(p.specify(criteria(`Given the account has a balance of 100, when I withdraw 10, then it succeeds`), model.RouteRule))
		id := must(p.Draft(criteria(`Given an account, when I deposit 10, then the account has a balance of 10`), ""))(p.T).Requirement.ID
		must(p.Approve(""))(p.T)
		generated, err := p.Generate(id, tdd.Everything, nil)
		checks := false
		for _, edit := range generated.Edits {
			checks = checks || strings.Contains(string(edit.Content), "the account has a balance of") && codegen.OpsIn(string(edit.Content)).Has(model.OpExpectQuery) && !strings.Contains(string(edit.Content), "bdd keeps")
		}
		if !checks && !model.Refused(err, "sentence_taken") {
			p.Errorf("got %v, and no step that checks", err)
		}
	})
}

func TestNewCodeIsIndentedAsTheProjectIs(t *testing.T) {
	eachLanguage(t, func(p project, f fixture) {
		for path, content := range f.folder("function") {
			p.write(map[string]string{path: codegen.Reindent(content, codegen.IndentOf(content), "\t")})
		}
		before := p.files()
		p.specify(stateful, model.RouteRule)
		p.retire("REQ-001")
		p.specify(criteria(prose.Criteria[0]), model.RoutePending)
		for path, content := range p.files() {
			if _, old := before[path]; old || !isCode(f, path) {
				continue
			}
			for line := range strings.Lines(content) {
				if margin := codegen.IndentAt(line, 0); strings.Contains(margin, " ") && !strings.HasPrefix(line[len(margin):], "*") {
					p.Errorf("%s has %q", path, line)
					break
				}
			}
		}
	})
}

func isCode(f fixture, path string) bool {
	for answer := range f.folder("function") {
		return filepath.Ext(answer) == filepath.Ext(path)
	}
	return false
}

func TestBranchesThatAddFunctionsMerge(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	calling := func(name string) model.Wording {
		return criteria(`Given 2, when ` + name + ` is called, then the result is 4`)
	}
	eachLanguage(t, func(p project, _ fixture) {
		p.retire(p.specify(calling("half"), model.RouteRule))
		base := p.files()
		branch := func(name string) map[string]string {
			other := project{p.T, tdd.New(p.TempDir())}
			other.write(base)
			other.specify(calling(name), model.RouteRule)
			return other.files()
		}
		ours, theirs := branch("double"), branch("square")
		for path := range base {
			if ours[path] == base[path] || ours[path] == theirs[path] || strings.HasPrefix(path, "requirements/") {
				continue
			}
			merge := exec.CommandContext(p.Context(), "git", "merge-file", "-p", "ours", "base", "theirs")
			merge.Dir = p.TempDir()
			for name, files := range map[string]map[string]string{"ours": ours, "base": base, "theirs": theirs} {
				if err := os.WriteFile(filepath.Join(merge.Dir, name), []byte(files[path]), 0o600); err != nil {
					p.Fatal(err)
				}
			}
			if output, err := merge.CombinedOutput(); err != nil {
				p.Errorf("%s does not merge:\n%s", path, output)
			}
		}
	})
}

func TestPendingStepsJoinOnlyStepsThatTheyUse(t *testing.T) {
	eachLanguage(t, func(p project, f fixture) {
		if f.name == "go" {
			return // its steps share a package, whatever their file
		}
		fileOf := func(text string) string {
			for path, content := range p.files() {
				if isCode(f, path) && strings.Contains(content, text) {
					return path
				}
			}
			return ""
		}
		p.retire(p.specify(criteria(`Given a queue that Alice joined, when a room becomes free, then somebody phones her`), model.RoutePending))
		p.retire(p.specify(criteria(`Given a guest who overslept, when the cleaner knocks twice, then nobody answers`), model.RoutePending))
		p.specify(criteria(`Given a queue that Alice joined, when the hotel burns down, then somebody apologises`), model.RoutePending)
		if queue := fileOf("Alice joined"); queue == "" || fileOf("overslept") == queue || fileOf("burns down") != queue {
			p.Errorf("the steps are in %q, %q and %q", queue, fileOf("overslept"), fileOf("burns down"))
		}
	})
}
