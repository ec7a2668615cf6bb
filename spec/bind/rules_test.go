package bind_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/codegen"
	"bdd/spec/backlog"
	"bdd/spec/bind"
	"bdd/spec/gherkin"
)

func linesOf(t testing.TB, path string) []string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.ReplaceAll(string(content), "\r", ""), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" || line[0] == '#' })
}

func sharedData(t *testing.T, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob("../../../shared/data/" + pattern)
	if len(paths) == 0 {
		t.Skip("../shared/data is absent")
	}
	return paths
}

func TestPhrasingsMeanWhatTheySay(t *testing.T) {
	for pair := range slices.Chunk(linesOf(t, "testdata/phrasings.txt"), 2) {
		if got, want := meaning(planOf(model.Glue{}, pair[0])), strings.TrimSpace(pair[1]); got != want {
			t.Errorf("%s\n got %s\nwant %s", pair[0], got, want)
		}
	}
}

func TestProseStaysPendingAndSaysWhy(t *testing.T) {
	for _, text := range linesOf(t, "testdata/prose.txt") {
		plan := planOf(model.Glue{}, text)
		c := plan.Criteria[0]
		if c.Route != model.RoutePending || c.Why == "" || len(plan.Callables) > 0 {
			t.Errorf("%s: compiles to %s", text, meaning(plan))
		}
		if c.Hint != "" && meaning(planOf(model.Glue{}, c.Hint)) == "pending" {
			t.Errorf("%s: the hint %q does not compile", text, c.Hint)
		}
	}
}

func TestHints(t *testing.T) {
	for text, want := range map[string]string{
		`Given 'a b', when upper is called, then the result is 'A B'`:                  `Given "a b", when upper is called, then the result is "A B"`,
		`Given "\d\n", when matches is called, then it returns true`:                   `Given "\\d\n", when matches is called, then it returns true`,
		`Given $1,000 and "1,000", when tax is called, then it returns 200`:            `Given $1000 and "1,000", when tax is called, then it returns 200`,
		`Given the balance is 100, when I withdraw 30, then the balance is 70`:         `Given 100 and 30, when withdraw is called, then the result is 70`,
		`Given a cart, when I add 2 with great care, then the total is 4`:              `Given a cart, when I add 2, then the total is 4`,
		`Given an account, when I deposit more than 50, then the balance is 50`:        "",
		`Given a string of 300 characters, when check is called, then it returns true`: "",
		`Given the page "a", when I click "b", then the title is "c"`:                  "",
	} {
		if got := planOf(model.Glue{}, text).Criteria[0].Hint; got != want {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestAHintKeepsToTheBacklogsDesign(t *testing.T) {
	const design = `Given a new machine, and I have inserted 80 cents, when I buy "cola", then the credit is 5`
	for text, want := range map[string]string{
		`Given I have inserted 100 cents, when I buy "crisps", then the credit is 35`: `Given a new machine, and I have inserted 100 cents, when I buy "crisps", then the credit is 35`,
		`Given it is after midnight, when I lend 50, then it fails with "closed"`:     "",
		`Given a new machine, when I cancel, then I get 50, 20 and 10`:                `Given a new machine, when I cancel, then I get [50, 20, 10]`,
	} {
		if got := planOf(model.Glue{}, design, text).Criteria[1].Hint; got != want {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestEachCriterionIsQuotedAndSpelledWithItsOwnValues(t *testing.T) {
	planned := planOf(model.Glue{},
		`Given a new machine, when I insert 10 cents, then the credit goes up by 1`,
		`Given a new machine, when I insert 50 cents, then the credit goes up by 50`,
		`Given a machine with a credit of 9, when I buy "a", then it fails with "too little" and the credit is not 0`,
		`Given a machine with a credit of 7, when I buy "b", then it fails with "sold out" and the credit is not 1`,
		`Given the code "TEN" and the price 80, when discount is called, then it returns 72`,
	).Criteria
	if !strings.Contains(planned[1].Why, "“Then the credit goes up by 50” says how much") {
		t.Error(planned[1].Why)
	}
	for i, want := range map[int]string{3: `new machine(7); buy("b"); error is "sold out"; credit() is not 1`, 4: `discount("TEN", 80); result is 72`} {
		if got := planned[i].Meaning; got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestEveryKataCompiles(t *testing.T) {
	for _, hidden := range sharedData(t, "katas/*/hidden.json") {
		kata, err := backlog.Load(project.OpenDisk(filepath.Dir(hidden)))
		if err != nil {
			t.Fatal(err)
		}
		content, _ := os.ReadFile(hidden)
		more := requirement("REQ-999")
		for _, quoted := range regexp.MustCompile(`"Given (?:[^"\\]|\\.)*"`).FindAll(content, -1) {
			var text string
			if err := json.Unmarshal(quoted, &text); err != nil {
				t.Fatal(err)
			}
			more.Criteria = append(more.Criteria, text)
		}
		if len(more.Criteria) == 0 {
			t.Fatalf("%s holds no criteria", hidden)
		}
		compiler := bind.New(kata.Project, kata.Requirements, model.Glue{}, nil)
		for _, r := range append(kata.Requirements, more) {
			for _, c := range compiler.Plan(r).Criteria {
				if c.Route != model.RouteRule {
					t.Errorf("%s: %s: %s", kata.Project, c.Text, c.Why)
				}
			}
		}
	}
}

func TestRealScenariosAreNotGuessedAt(t *testing.T) {
	for _, path := range sharedData(t, "features/*/*.feature") {
		content, _ := os.ReadFile(path)
		feature, err := gherkin.Parse(path, content)
		if err != nil {
			continue // some runners accept what Gherkin does not
		}
		var examples []model.Example
		for _, scenario := range feature.Scenarios {
			examples = append(examples, scenario.Examples...)
		}
		plan := bind.New("", nil, model.Glue{}, nil).PlanSteps(model.Requirement{}, examples)
		wantOneDefinitionEach(t, plan)
		for _, c := range plan.Criteria {
			if c.Route != model.RoutePending {
				t.Errorf("%s: %q compiles", path, c.Text)
			}
		}
	}
}

// wantOneDefinitionEach checks that no step is left undefined or made ambiguous.
func wantOneDefinitionEach(t *testing.T, plan model.Plan) {
	t.Helper()
	patterns := make([]*regexp.Regexp, len(plan.Definitions))
	for i, d := range plan.Definitions {
		pattern := codegen.PendingRegexp(d)
		if !d.Pending() {
			pattern = codegen.Regexp(d.Sentence, func(int) string { return "(" + codegen.AnyLiteral + ")" })
		}
		patterns[i] = regexp.MustCompile(pattern)
	}
	for _, c := range plan.Criteria {
		for _, step := range c.Steps {
			var matched []string
			for i, d := range plan.Definitions {
				if (d.Pending() || slices.Contains(d.Kinds, step.Kind)) && patterns[i].MatchString(step.Text) {
					matched = append(matched, d.Example)
				}
			}
			if len(matched) > 1 || len(matched) == 0 && (c.Route == model.RouteRule || len(plan.Callables) == 0) {
				t.Errorf("%q matches the definitions of %q", step.Text, matched)
			}
		}
	}
}

func TestNoTwoDefinitionsOverlap(t *testing.T) {
	criteria := slices.DeleteFunc(linesOf(t, "testdata/phrasings.txt"), func(line string) bool { return line[0] == '\t' })
	wantOneDefinitionEach(t, planOf(model.Glue{}, slices.Concat(criteria, linesOf(t, "testdata/prose.txt"), []string{
		`Given [1] and [2], when zip is called, then it returns [[1, 2]]`,
		`Given [1], [2], when zip is called, then it returns [[1, 2]]`,
		`Given [[1], [2]], when flat is called, then it returns [1, 2]`,
		`Given ["] and ["], when first is called, then it returns "] and ["`,
	})...))
}

// A form plans on every keystroke, so any half-typed criterion must plan.
func TestAnyWordsPlan(t *testing.T) {
	words := strings.Fields(strings.Join(linesOf(t, "testdata/phrasings.txt"), " ") + ` ( ) [ ] { " ' , = - _ 's é 数 ` + "\xff")
	for _, text := range linesOf(t, "testdata/phrasings.txt") {
		fields := strings.Fields(text)
		for i := range fields {
			planOf(model.Glue{}, strings.Join(fields[:i], " "))
			planOf(model.Glue{}, strings.Join(slices.Delete(slices.Clone(fields), i, i+1), " "))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	clause := func() (text string) {
		at := random.IntN(len(words))
		for range random.IntN(7) {
			if at++; at >= len(words) || random.IntN(3) == 0 {
				at = random.IntN(len(words))
			}
			text += " " + words[at]
		}
		return text
	}
	for range 1000 {
		planOf(model.Glue{}, "Given"+clause()+", when"+clause()+", then"+clause())
		planOf(model.Glue{}, "Given a cart, when"+clause()+", then"+clause())
		planOf(model.Glue{}, "Given 1, when"+clause()+", then it is 1")
		planOf(model.Glue{}, "Given a cart, when I add 1, then"+clause())
	}
}

func TestTheManualsExamples(t *testing.T) {
	compiled, pending := 0, false
	for _, line := range linesOf(t, "../../docs/criteria.md") {
		if strings.HasPrefix(line, "These stay pending") {
			pending = true
		}
		text, isExample := strings.CutPrefix(line, "    ")
		if !isExample {
			continue
		}
		if c := planOf(model.Glue{}, text).Criteria[0]; pending != (c.Route == model.RoutePending) {
			t.Errorf("%s: the route is %s. %s", text, c.Route, c.Why)
		}
		row := requirement("REQ-001", text)
		row.Story = "As a reader, I want examples so that I can copy them."
		if findings := backlog.ValidateRequirement(row); len(findings) > 0 {
			t.Errorf("%s: %s", text, findings[0].Message)
		}
		compiled++
	}
	if compiled == 0 || !pending {
		t.Error("the manual has lost its examples")
	}
}
