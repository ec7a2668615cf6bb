package workbench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd"
)

// atFirstTestsGate is a projector at gate 2 of a project that has no support code yet.
func atFirstTestsGate(t *testing.T) *bench {
	b := withBacklog(t, Options{Projector: true}, addNumbers)
	b.resize(80, 24)
	b.press("s")
	return b
}

// pages presses space through a gate, and returns every screen of it.
func (b *bench) pages() []string {
	screens := []string{b.screen()}
	for len(screens) < 100 && !b.review.allSeen() {
		b.press("space")
		screens = append(screens, b.screen())
	}
	return screens
}

func (b *bench) write(file, content string) {
	b.t.Helper()
	must(b.t, project.WriteFile(b.Engine.Root(), file, []byte(content)))
}

func TestTheFirstGateTwoIsShortAndEndsOnWhatIsDecided(t *testing.T) {
	b := atFirstTestsGate(t)
	set := b.review.current()
	screens := b.pages()
	if presses := len(screens) - 1; presses > 3 {
		t.Errorf("it took %d presses of space", presses)
	}
	b.see(addNumbers.Criteria[0], addNumbers.Criteria[1], `compiles to add("1,2")`, "a approve", "enter unfold")
	for _, file := range set.Files {
		if !project.IsFeature(file.Path) && file.Path != "add.go" {
			b.see("› " + file.Path + " +")
			continue
		}
		its := strings.Join(slices.DeleteFunc(slices.Clone(screens), func(screen string) bool { return !strings.Contains(screen, "DIFF  "+file.Path) }), "\n")
		for line := range strings.Count(string(file.After), "\n") {
			if !strings.Contains(its, fmt.Sprintf(" %d +", line+1)) {
				t.Errorf("line %d of %s was never shown", line+1, file.Path)
			}
		}
	}

	b.press("enter")
	for _, file := range set.folded() {
		b.see("DIFF  " + file.Path)
		b.press("]")
	}
	b.press("a")
	b.see(addNumbers.Criteria[0], "Approve the tests of REQ-001")
}

func TestAFoldedFileThatWasEditedInStagingIsReadInFull(t *testing.T) {
	for _, name := range []string{"world_test.go", "req_001_unit_test.go", project.BacklogFile} {
		b := atFirstTestsGate(t)
		b.read()
		folded := b.review.current().folded()
		file := folded[slices.IndexFunc(folded, func(file part) bool { return file.Path == name })]
		edited := strings.Replace(string(file.After), "\nfunc ", "\n// Slipped in.\nfunc ", 1)
		b.write(file.StagedAt, strings.Replace(edited, `"project": "calc"`, `"project": "Slipped in."`, 1))
		b.press("R", "4", "a")
		b.see("Not yet")
		if shown := strings.Join(b.pages(), "\n"); !strings.Contains(shown, "Slipped in.") {
			t.Errorf("space skipped over the edit of %s", name)
		}
	}
}

func TestGateOneIsDecidedOnTheWordsAlone(t *testing.T) {
	b := atGate(t, 80, 24)
	b.wait(glimpse)
	b.see(addNumbers.Criteria[0], `the wording above, status: "pending"`, "a approve")
	b.press("enter")
	b.see(`"acceptanceCriteria"`)
}

func TestABacklogFileIsFoldedOnlyIfTheSummarySaysAllThatItDoes(t *testing.T) {
	backlog := func(project string, rows ...string) []byte {
		return fmt.Appendf(nil, `{"project": %q, "requirements": [%s]}`, project, strings.Join(rows, ", "))
	}
	const first, second = `{"id": "R-1", "title": "Old", "status": "pending"}`, `{"id": "R-2", "title": "About R-1"}`
	with := strings.NewReplacer("Old", "New").Replace(first)
	for name, c := range map[string]struct {
		after []byte
		line  string // empty if it has to be read
	}{
		"the words shown":        {backlog("p", with, second), "the wording above"},
		"another field too":      {backlog("p", strings.Replace(with, "pending", "implemented", 1), second), `the wording above, status: "implemented"`},
		"a field dropped":        {backlog("p", `{"id": "R-1", "title": "Old"}`, second), "no status"},
		"other words":            {backlog("p", strings.Replace(first, "Old", "Other", 1), second), ""},
		"another row":            {backlog("p", with, strings.Replace(second, "About", "On", 1)), ""},
		"a row dropped":          {backlog("p", with), ""},
		"a second row of the id": {backlog("p", with, second, first), ""},
		"the order":              {backlog("p", second, with), ""},
		"the project":            {backlog("q", with, second), ""},
		"no JSON":                {[]byte("{"), ""},
	} {
		file := model.FileChange{Path: project.BacklogFile, Before: backlog("p", first, second), After: c.after}
		set := prepareSets([]model.ChangeSet{{Kind: model.WordingChange, Requirement: "R-1", Files: []model.FileChange{file}}}, nil, func(id string) (detail tdd.Detail, _ error) {
			detail.ID, detail.Title, detail.Was = id, "New", &model.Wording{Title: "Old"}
			return detail, nil
		})[0]
		var line string
		for _, folded := range set.folded() {
			line = folded.Summary
		}
		if line != c.line {
			t.Errorf("%s: folded to %q, want %q", name, line, c.line)
		}
	}
}

func TestSpaceStartsTheRequirementThatWasJustWritten(t *testing.T) {
	for _, older := range []model.Wording{addNumbers, vague} {
		b := withBacklog(t, Options{}, older)
		_, err := b.Engine.Draft(model.Wording{Title: "Halve", Story: addNumbers.Story, Criteria: []string{"Given 8, when halve is called, then the result is 4"}}, "")
		must(t, err)
		b.drain()
		b.read()
		b.press("a")
		b.confirm()
		b.see("Critique  REQ-002", "The wording of REQ-002 is approved")
		b.press("space")
		b.see("Review the tests of REQ-002")
	}
}

const tillSteps = `package calc

import (
	"errors"

	"github.com/cucumber/godog"
)

func init() {
	stepGroups = append(stepGroups, func(sc *godog.ScenarioContext) {
		sc.Step("^the till is open$", func() {})
		sc.Step("^I pay$", func() {})
		sc.Step("^I get a receipt$", func() {})
		sc.Step("^I get a refund$", func() error { return errors.New("no refunds") })
	})
}
`

func TestAProjectWithScenariosIsAdoptedFromTheFirstScreen(t *testing.T) {
	engine := newProject(t)
	must(t, os.RemoveAll(filepath.Join(engine.Root(), project.SpecDir)))
	b := openBench(t, Options{Engine: engine}, 70, 40)
	b.write("till_test.go", tillSteps)
	b.write("features/till.feature", `Feature: Till
  Scenario: Receipt
    Given the till is open
    When I pay
    Then I get a receipt
  Scenario: Refund
    Given the till is open
    When I pay
    Then I get a refund
`)
	b.press("R")
	b.see("space adopt")
	b.press("space")
	b.see("Not adopted", "features/till.feature:6", "no refunds")
	b.press("esc")
	b.see("GATE 1", "Adopt 1 requirement", `"title": "Till"`)
	b.miss("refund\"")
	b.read()
	b.see("Till  implemented", "Folded files")
}

func TestTheLanguageOfTheBuildIsOfferedFirst(t *testing.T) {
	b := newScene(t, Options{}, "")
	b.release()
	b.write("pom.xml", "<project><artifactId>loans</artifactId></project>")
	b.press("R", "space")
	b.see("▸ Java")
}

func TestALinkShowsTheWordsThatItJoins(t *testing.T) {
	b := withBacklog(t, Options{}, addNumbers)
	b.write("features/add.feature", `@REQ-001
Feature: Add
  Scenario: Taken
    Given "1,2"
    When add is called
    Then the result is 3
  Scenario: Spare
    Given no numbers
    When they are added
    Then nothing is owed
`)
	b.resize(200, 40)
	b.press("R", "L")
	b.see("AC2 is  Spare, line 7")
	b.miss("is  Taken")
	b.press("enter")
	b.see("The criterion: "+addNumbers.Criteria[1], "Given no numbers / When they are added / Then nothing is owed")
}

func TestAWaiverShowsTheWordsThatItLetsStand(t *testing.T) {
	b := withBacklog(t, Options{}, vague)
	b.resize(80, 40)
	b.press("W", "enter")
	b.hurry("a term of the trade")
	b.press("enter")
	b.read()
	b.see("GATE 1", "NOW  Negatives", vague.Criteria[0])
}
