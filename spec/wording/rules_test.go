package wording_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/criterion"
	"bdd/spec/wording"
)

func TestEachRuleFindsItsBadExampleAndPassesItsGoodOne(t *testing.T) {
	critic := newCritic(project.WordingConfig{Vague: []string{"synergy"}})
	for _, rule := range wording.Rules() {
		ofRule := func(f model.Finding) bool { return f.Rule == rule.ID }
		bad := slices.Concat(reviewAll(critic, backlog(rule.Bad))...)
		if i := slices.IndexFunc(bad, ofRule); i < 0 {
			t.Errorf("%s misses its bad example; found %s", rule.ID, describe(bad))
		} else if f := bad[i]; f.Severity != rule.Severity || f.Category != rule.Category || f.Message == "" || f.Fix == "" || strings.Contains(f.Message+f.Fix, "%s") {
			t.Errorf("%s reports %+v", rule.ID, f)
		}
		good := slices.Concat(reviewAll(critic, backlog(rule.Good))...)
		if slices.ContainsFunc(good, ofRule) || slices.ContainsFunc(good, model.Finding.Blocks) {
			t.Errorf("the good example of %s gets %s", rule.ID, describe(good))
		}
	}
}

// describe lists findings as rule[words], leaving out the advice that nearly every lone criterion gets.
func describe(found []model.Finding) string {
	var list []string
	for _, f := range found {
		if f.Rule != "only-happy-paths" {
			list = append(list, f.Rule+"["+f.Text+"]")
		}
	}
	return strings.Join(list, " ")
}

// cases reads testdata/cases.txt, which explains its own form.
func cases(t *testing.T) map[string]string {
	data, err := os.ReadFile(filepath.Join("testdata", "cases.txt"))
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	for line := range strings.Lines(string(data)) {
		if text, want, isCase := strings.Cut(line, " =>"); isCase && line[0] != '#' {
			all[strings.NewReplacer(" || ", "\n\n", " | ", "\n").Replace(text)] = strings.TrimSpace(want)
		}
	}
	return all
}

func review(text string) []model.Finding {
	return slices.Concat(reviewAll(critic, backlog(text))...)
}

func TestCases(t *testing.T) {
	for text, want := range cases(t) {
		if got := describe(review(text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTypographyChangesNothing(t *testing.T) {
	// outsideQuotes leaves data alone, since its case and spaces are its value.
	outsideQuotes := func(change func(string) string) func(string) string {
		return func(text string) string {
			parts := strings.Split(text, `"`)
			for i := 0; i < len(parts); i += 2 {
				parts[i] = change(parts[i])
			}
			return strings.Join(parts, `"`)
		}
	}
	variants := map[string]func(string) string{
		"upper case":          outsideQuotes(strings.ToUpper),
		"lower case":          outsideQuotes(strings.ToLower),
		"non-breaking spaces": outsideQuotes(strings.NewReplacer(" ", "\u00a0").Replace),
		"double spaces":       outsideQuotes(strings.NewReplacer(" ", "  ").Replace),
		"carriage returns":    strings.NewReplacer(", when ", ",\r  When ", ", then ", ",\r  Then ").Replace,
		"curly quotes": func(text string) string {
			for strings.Contains(text, `"`) {
				text = strings.Replace(strings.Replace(text, `"`, "“", 1), `"`, "”", 1)
			}
			return strings.ReplaceAll(text, "'", "’")
		},
	}
	gist := func(text string) string { return strings.ToLower(criterion.Normal(describe(review(text)))) }
	for text := range cases(t) {
		for name, vary := range variants {
			if got, want := gist(vary(text)), gist(text); got != want {
				t.Errorf("with %s, %q\n got %s\nwant %s", name, text, got, want)
			}
		}
	}
}

func TestALimitSuggestsInputsAndNoResult(t *testing.T) {
	for text, want := range map[string]string{
		"As a reader, I want up to 5 books so that I can read. | Given 2 books, when I borrow, then I have 2":       "Add criteria with 5 books and with 6 books, and decide what each gives.",
		`As a user, I want keys of at least 3 letters so that I am safe. | Given "abc", when I save, then it is 1`:  "Add a criterion with 2 letters, and decide what it gives.",
		"As a buyer, I want no fee over $9.50 so that I save. | Given 9.51 to pay, when I pay, then the fee is nil": "Add a criterion with 9.5, and decide what it gives.",
	} {
		found := review(strings.ReplaceAll(text, " | ", "\n"))
		if i := slices.IndexFunc(found, func(f model.Finding) bool { return f.Rule == "untested-limit" }); i < 0 || found[i].Fix != want {
			t.Errorf("%s\n got %+v\nwant %s", text, found, want)
		}
	}
}

func TestOnlyHappyPathsIsMetByAnyEdge(t *testing.T) {
	for text, happy := range map[string]bool{
		`Given an empty cart, when I add 2 pens, then the total is 4`:        true,
		`Given "", when add is called, then the result is 0`:                 false,
		`Given an empty string, when add is called, then the result is 0`:    false,
		`Given -1, when root is called, then an ArithmeticException is seen`: false,
		`Given a guest, when she opens the admin page, then she gets a 403`:  false,
		`Given a guest, when she pays, then no points are earned`:            false,
	} {
		if got := slices.ContainsFunc(review(text), func(f model.Finding) bool { return f.Rule == "only-happy-paths" }); got != happy {
			t.Errorf("only-happy-paths is %v for %s", got, text)
		}
	}
}

func TestKatasAreClean(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(shared(t, "katas"), "*", "requirements", "requirements.json"))
	if len(paths) == 0 {
		t.Fatal("found no katas")
	}
	for _, path := range paths {
		var rows []model.Requirement
		for _, row := range decodeAll[struct{ Requirements []model.Wording }](t, path)[0].Requirements {
			rows = append(rows, model.Requirement{ID: row.Title, Wording: row})
		}
		if got := describe(slices.Concat(reviewAll(critic, rows)...)); got != "" {
			t.Errorf("%s gets %s", path, got)
		}
	}
}

func findingsQuoteTheRow(t *testing.T, text string) {
	rows := append(backlog(text), requirement(text, text))
	rows[0].Title = text
	for i, found := range reviewAll(critic, rows) {
		for _, f := range found {
			if words := f.Span.Of(rows[i].Wording)[f.Span.Start:f.Span.End]; f.Text != words || f.ID != rows[i].ID {
				t.Errorf("%+v points at %q", f, words)
			}
		}
	}
}

// A form checks text as it is typed, so every half-finished sentence must be safe.
func TestUnfinishedAndJumbledText(t *testing.T) {
	texts := slices.Sorted(maps.Keys(cases(t)))
	words := append(strings.Fields(strings.Join(texts, " ")), "(", ")", "[", "<", "'", "`", "“", "**", "-", ";", "$", "\xff", "\n")
	random := rand.New(rand.NewPCG(3, 4))
	for _, text := range texts {
		for end := range len(text) {
			findingsQuoteTheRow(t, text[:end])
		}
		jumbled := strings.Fields(text)
		for range 40 {
			jumbled[random.IntN(len(jumbled))] = words[random.IntN(len(words))]
			findingsQuoteTheRow(t, strings.Join(jumbled, " "))
		}
	}
}

func FuzzFindingsQuoteTheRow(f *testing.F) {
	for _, rule := range wording.Rules() {
		f.Add(rule.Bad)
	}
	f.Fuzz(findingsQuoteTheRow)
}
