package wording_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/wording"
)

func TestAProjectTunesTheCritique(t *testing.T) {
	row := requirement("As a driver, I want a robust mode with Real Time maps so that I arrive.",
		"Given a route, when I drive, then the fee is TBD and the map is drawn properly")
	for _, c := range []struct {
		config project.WordingConfig
		want   string
	}{
		{project.WordingConfig{}, "subjective-term[robust] placeholder[TBD] subjective-term[properly]"},
		{project.WordingConfig{Allow: []string{"Robust mode", "tbd"}}, "subjective-term[properly]"},
		{project.WordingConfig{Vague: []string{"real time", ""}, Severity: map[string]string{"subjective-term": "off"}}, "project-term[Real Time] placeholder[TBD]"},
	} {
		if got := describe(newCritic(c.config).Requirement(row)); got != c.want {
			t.Errorf("with %+v\n got %s\nwant %s", c.config, got, c.want)
		}
	}
	lenient := newCritic(project.WordingConfig{Severity: map[string]string{"subjective-term": "advice", "placeholder": "Advice"}})
	if found := lenient.Requirement(row); len(found) < 3 || slices.ContainsFunc(found, model.Finding.Blocks) {
		t.Errorf("as advice, got %+v", found)
	}
}

func TestABadSeverityIsRefusedByName(t *testing.T) {
	for culprit, severity := range map[string]map[string]string{"no-such-rule": {"no-such-rule": "off"}, "loud": {"open-list": "loud"}} {
		if _, err := wording.New(project.WordingConfig{Severity: severity}); !model.Refused(err, "bad_config") || !strings.Contains(err.Error(), culprit) {
			t.Errorf("%v gives %v", severity, err)
		}
	}
}

func TestRetiredRowsAreLeftOut(t *testing.T) {
	rows := backlog("Given 1, when I pay, then it returns 1\n\nGiven 1, when I pay, then it returns 2")
	found := reviewAll(critic, rows)
	if describe(found[0]) != "conflicting-outcome[it returns 1]" || !strings.Contains(found[0][0].Message, `REQ-2 has the same Given and When, but expects "it returns 2"`) {
		t.Errorf("got %+v", found)
	}
	rows[1].Status = model.Retired
	if got := describe(slices.Concat(reviewAll(critic, rows)...)); got != "" {
		t.Errorf("with one retired, got %s", got)
	}
}

func TestAnEditedRowReplacesItsOldSelf(t *testing.T) {
	rows := backlog("Given 1, when I pay, then it returns 1\n\nGiven 2, when I pay, then it returns 2")
	index, edited := critic.Index(rows), rows[0]
	for text, want := range map[string]string{
		"Given 1, when I pay, then it returns 9": "",
		"Given 2, when I pay, then it returns 9": "conflicting-outcome[it returns 9]",
	} {
		if edited.Criteria = []string{text}; describe(index.Check(edited)) != want {
			t.Errorf("%s gets %s", text, describe(index.Check(edited)))
		}
	}
}

func TestRememberingRowsChangesNoFinding(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	rows := quarrel(600)
	for range 20 {
		rows = slices.Clone(rows)
		switch at, other := random.IntN(len(rows)), rows[random.IntN(len(rows))]; random.IntN(5) {
		case 0:
			rows[at].Criteria = append(slices.Clone(other.Criteria), "Given 1, when I pay, then it works properly")
		case 1:
			rows[at].Title = "TODO"
		case 2:
			rows[at].Story = other.Story + " Quickly."
		case 3:
			rows[at].Status = model.Retired
		default:
			rows = slices.Delete(rows, at, at+1)
		}
		if !reflect.DeepEqual(reviewAll(critic, rows), reviewAll(newCritic(project.WordingConfig{}), rows)) {
			t.Fatal("a critic that had read earlier rows differs from a new one")
		}
	}
}

// The tables keep few witnesses, so compare them with looking at every pair.
func TestConflictsAreThoseThatAllPairsWouldFind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		type fact struct{ row, input, total int }
		var facts []fact
		rows := generate(1+random.IntN(12), func(i int) model.Requirement {
			row := requirement(goodStory)
			for range 1 + random.IntN(3) {
				f := fact{i - 1, random.IntN(3), random.IntN(8) / 6 * random.IntN(4)}
				facts = append(facts, f)
				row.Criteria = append(row.Criteria, fmt.Sprintf("Given %d, when I pay, then the total is %d", f.input, f.total))
			}
			return row
		})
		index := critic.Index(rows)
		for i, found := range reviewAll(critic, rows) {
			want := slices.ContainsFunc(facts, func(a fact) bool {
				return a.row == i && slices.ContainsFunc(facts, func(b fact) bool { return a.input == b.input && a.total != b.total })
			})
			if hasCategory(found, model.Conflict) != want {
				t.Fatalf("row %d of %v gets %s", i, facts, describe(found))
			}
			if alone := index.Check(rows[i]); !reflect.DeepEqual(alone, found) {
				t.Fatalf("row %d of %v gets %s alone, and %s in the backlog", i, facts, describe(alone), describe(found))
			}
		}
	}
}

func TestOneNearDuplicateIsFoundAmongThousandsOfLookalikes(t *testing.T) {
	rows := priceList(3000)
	copied := rows[1234]
	copied.ID, copied.Story = "COPY", strings.Replace(copied.Story, "shopper", "buyer", 1)
	copied.Criteria = []string{strings.Replace(copied.Criteria[0], "adds", "puts in", 1), copied.Criteria[1]}
	var got []string
	for _, f := range slices.Concat(reviewAll(critic, append(rows, copied))...) {
		got = append(got, f.ID+" "+f.Rule)
	}
	if want := []string{"REQ-1235 near-duplicate", "REQ-1235 duplicate-criterion", "COPY near-duplicate", "COPY duplicate-criterion"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got[:min(len(got), 10)], want)
	}
}

func TestARowsFindingsAreBounded(t *testing.T) {
	rows := quarrel(200)
	for _, row := range rows[1:] {
		rows[0].Criteria = append(rows[0].Criteria, row.Criteria[0], row.Criteria[1]+" properly, etc.")
	}
	for i, found := range reviewAll(critic, rows) {
		perRule := map[string]int{}
		for _, f := range found {
			if perRule[f.Rule]++; perRule[f.Rule] > 10 {
				t.Fatalf("row %d has more than 10 of %s", i, f.Rule)
			}
		}
		if perRule["conflicting-outcome"] == 0 {
			t.Fatalf("row %d has no conflict", i)
		}
	}
}
