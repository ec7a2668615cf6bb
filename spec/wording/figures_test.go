package wording_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/spec/gherkin"
)

// shared returns a path in the public data that lies beside the checkout.
func shared(t testing.TB, path string) string {
	t.Helper()
	path = filepath.Join("..", "..", "..", "shared", "data", path)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the public test data is absent: %v", err)
	}
	return path
}

func decodeAll[T any](t testing.TB, path string) []T {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var all []T
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var one T
		if err := decoder.Decode(&one); err != nil {
			t.Fatal(err)
		}
		all = append(all, one)
	}
	return all
}

type labelled struct {
	Text   string
	Labels []string
}

// score counts a rule's answers against labels.
type score struct{ right, wrong, missed, rows int }

func (s *score) add(flagged, faulty bool) {
	s.rows++
	switch {
	case flagged && faulty:
		s.right++
	case flagged:
		s.wrong++
	case faulty:
		s.missed++
	}
}

func (s score) precision() float64 { return float64(s.right) / float64(max(1, s.right+s.wrong)) }
func (s score) recall() float64    { return float64(s.right) / float64(max(1, s.right+s.missed)) }

func (s score) String() string {
	return fmt.Sprintf("precision %.2f, recall %.2f (%d rows)", s.precision(), s.recall(), s.rows)
}

func hasCategory(found []model.Finding, category model.Category) bool {
	return slices.ContainsFunc(found, func(f model.Finding) bool { return f.Category == category })
}

// figure is one line of the table in docs/wording.md.
type figure struct{ measure, target, whole, heldBack string }

// vagueFigure scores the rows of a data set as stories. Every nth line is held
// back: nobody read it while writing the rules.
func vagueFigure(t *testing.T, title, file string, nth int, precision, recall float64, vagueLabels ...string) figure {
	var asStory, asCriterion, heldBack score
	for i, row := range decodeAll[labelled](t, shared(t, file)) {
		faulty := slices.ContainsFunc(row.Labels, func(label string) bool { return slices.Contains(vagueLabels, label) })
		flagged := hasCategory(critic.Requirement(requirement(row.Text)), model.Vague)
		asStory.add(flagged, faulty)
		asCriterion.add(hasCategory(critic.Requirement(requirement(goodStory, row.Text)), model.Vague), faulty)
		if (i+1)%nth == 0 {
			heldBack.add(flagged, faulty)
		}
	}
	for _, s := range []score{asStory, asCriterion} {
		if s.precision() < precision || s.recall() < recall {
			t.Errorf("%s is below its target: as stories %v, as criteria %v", title, asStory, asCriterion)
		}
	}
	return figure{title, fmt.Sprintf("precision %.2f, recall %.2f", precision, recall), asStory.String(), heldBack.String()}
}

func compoundScore(t *testing.T, file string) (s score) {
	stories := decodeAll[labelled](t, shared(t, "wording/stories.jsonl"))
	labels := decodeAll[struct{ Sample, Compound []int }](t, filepath.Join("testdata", file))[0]
	for _, line := range labels.Sample {
		s.add(hasCategory(critic.Requirement(requirement(stories[line-1].Text)), model.Compound), slices.Contains(labels.Compound, line))
	}
	return s
}

func compoundFigure(t *testing.T) figure {
	s := compoundScore(t, "compound.json")
	if s.precision() < 0.9 || s.recall() < 0.8 {
		t.Errorf("compound is below its target: %v", s)
	}
	return figure{"`compound` on user stories, model-labelled", "precision 0.90, recall 0.80", s.String(), compoundScore(t, "compound-held-back.json").String()}
}

// realScenarios returns each English scenario as a requirement with one
// criterion, and whether its file is one of those held back.
func realScenarios(t *testing.T, joint string) (rows []model.Requirement, heldBack []bool) {
	paths, _ := filepath.Glob(filepath.Join(shared(t, "features"), "*", "*.feature"))
	for n, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// Some runners accept what Gherkin does not.
		feature, err := gherkin.Parse(path, src)
		if err != nil || feature.Language != "en" {
			continue
		}
		for _, scenario := range feature.Scenarios {
			steps := make([]string, len(scenario.Steps))
			for i, step := range scenario.Steps {
				steps[i] = step.String()
			}
			row := requirement(goodStory, strings.Join(steps, joint))
			row.ID = fmt.Sprint(filepath.Base(path), ":", scenario.Line)
			rows, heldBack = append(rows, row), append(heldBack, n%2 == 1)
		}
	}
	return rows, heldBack
}

func scenarioFigure(t *testing.T) figure {
	var whole, part score
	share := func(s score) string {
		return fmt.Sprintf("%.1f%% (%d of %d)", 100*float64(s.wrong)/float64(s.rows), s.wrong, s.rows)
	}
	for _, joint := range []string{" ", "\n", ", "} {
		whole, part = score{}, score{}
		rows, heldBack := realScenarios(t, joint)
		for i, found := range reviewAll(critic, rows) {
			blocked := slices.ContainsFunc(found, model.Finding.Blocks)
			if whole.add(blocked, false); heldBack[i] {
				part.add(blocked, false)
			}
		}
		if whole.rows == 0 || whole.wrong*50 > whole.rows {
			t.Errorf("with steps joined by %q, %s of real scenarios are blocked", joint, share(whole))
		}
	}
	return figure{"Real English scenarios that are blocked", "at most 2%", share(whole), share(part)}
}

// figures measures the critique, and fails the test where it is below target.
func figures(t *testing.T) string {
	var table strings.Builder
	table.WriteString("| Measure | Target | All rows | Held back |\n|---|---|---|---|\n")
	for _, f := range []figure{
		vagueFigure(t, "`vague` on ARTA", "wording/arta.jsonl", 4, 0.58, 0.46, "subjective-language", "ambiguous-adverb-adjective", "non-verifiable", "loophole"),
		vagueFigure(t, "`vague` on QuRE", "wording/qure.jsonl", 2, 0.58, 0.50, "weak-word-defect"),
		compoundFigure(t),
		scenarioFigure(t),
	} {
		fmt.Fprintf(&table, "| %s | %s | %s | %s |\n", f.measure, f.target, f.whole, f.heldBack)
	}
	return table.String()
}

func TestFigures(t *testing.T) {
	table := figures(t)
	t.Log("\n" + table)
	holdCurrent(t, "figures", "\n"+table+"\n")
}
