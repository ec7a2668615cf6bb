package gherkin_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"bdd/model"
	"bdd/spec/gherkin"
)

const file = "a.feature"

const shop = `# A comment.
@shop
Feature: Shop
  As a shopper
  # not narrative
  I want a cart

  Background:
    Given a shop

  # About paying.
  @pay @slow # for now
  Scenario: Pay
    Prose, which goes on
    when the line wraps.

    And a cart:
      | item | price |
      | tea  | 3     |
    # Between steps.
    When I pay
    Then I get
      """
      # a receipt
      """

  # About members.
  @members
  Rule: Members
    Background:
      Given a member

    Scenario Outline: Save <n>
      When I buy <n>
      * I wait

      @few
      Examples:
        | n |
        | 1 |
`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parse(t testing.TB, src string) model.Feature {
	t.Helper()
	feature, err := gherkin.Parse(file, []byte(src))
	must(t, err)
	return feature
}

// windows is text with a BOM, CRLF and no final newline.
func windows(text string) string {
	return "\uFEFF" + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n")
}

func TestParse(t *testing.T) {
	feature := parse(t, shop)
	if feature.Narrative != "As a shopper\nI want a cart" || feature.Line != 3 || feature.Scenarios[0].Steps[0].Kind != model.Given {
		t.Errorf("got %+v", feature)
	}
	given := func(text string, line int) model.Step {
		return model.Step{Keyword: model.Given, Kind: model.Given, Text: text, Line: line}
	}
	want := []model.Example{{
		Name: "Save 1", Tags: []string{"@shop", "@members", "@few"}, Position: model.Position{File: file, Line: 40},
		Background: []model.Step{given("a shop", 9), given("a member", 31)},
		Steps:      []model.Step{{Keyword: model.When, Kind: model.When, Text: "I buy 1", Line: 34}, {Keyword: "*", Kind: model.When, Text: "I wait", Line: 35}},
	}}
	if got := feature.Scenarios[1].Examples; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if saved := parse(t, windows(shop)); !reflect.DeepEqual(saved, feature) {
		t.Errorf("a BOM and CRLF give %+v", saved)
	}
}

func TestSlipsNameTheirLineAndCause(t *testing.T) {
	const head = "Feature: f\n  Scenario: s\n"
	for _, c := range []struct {
		src   string
		line  int
		words string
	}{
		{head + "    given a\n    When b\n", 3, `"given" is not a step`},
		{head + "    Given a\n    when b\n", 4, `"when" is not a step`},
		{head + "    Prose.\n    GIVEN a\n", 4, "case-sensitive"},
		{head + "    when a\n    Then b\n", 3, "case-sensitive"},
		{head + "    Given\u00A0a\n    When b\n", 3, "non-breaking space"},
		{head + "\u00A0\u00A0Given a\n", 3, "indented with a non-breaking space"},
		{head + "    \u200BGiven a\n", 3, "U+200B"},
		{head + "    \x1b[1mGiven a\n", 3, "U+001B"},
		{head + "    Given\ta\n", 3, "a tab"},
		{head + "    Given: a\n", 3, "without a space"},
		{"Feature: f\n  Scenario s\n    Given a\n", 2, "without a colon"},
		{"Feature: f\n  Scenario s\n    Prose.\n    Given a\n    Then b\n", 2, "without a colon"},
		{"Feature: f\n  Background\n    Given a\n", 2, "without a colon"},
		{"Feature: f\n  scenario: s\n    given a\n", 2, "case-sensitive"},
		{"Feature: f\n  Scenario outline: s\n    Given a\n", 2, "case-sensitive"},
		{"Feature: f\n\u00A0 Scenario: s\n    Given a\n", 2, "non-breaking space"},
		{"Feature: f\n  Senario: s\n    Given a\n    When b\n    Then c\n", 3, "no Scenario line"},
		{"Feature: f\n  Background:\n  Scenario s\n    Given a\n", 3, "without a colon"},
		{"Feature: f\n  @tag\n  Scenario s\n", 3, "without a colon"},
		{head + "    Given a\n  Scenario t\n", 4, "without a colon"},
		{"# language: fr\nFonctionnalité: f\n  Scénario : s\n    Soit a\n", 3, "without a colon"},
		{"Feature: f\n<<<<<<< HEAD\n  Scenario: s\n", 2, "merge-conflict"},
		{head + "    Given a\n<<<<<<< HEAD\n", 4, "merge-conflict"},
		{head + "    Given a\n    \"\"\"\n<<<<<<< HEAD\n    \"\"\"\n", 5, "merge-conflict"},
		{head + "    Given a\n    \"\"\"\n    text\n", 4, "never closed"},
		{head + "    Given a\n    | a |\n    | b | c |\n", 5, "2 cells"},
		{head + "    Given a\n    | a |\n    \"\"\"\n    \"\"\"\n", 5, "both a table and a doc string"},
		{head + "  @a b\n  Scenario: t\n", 3, "a tag cannot hold a space"},
		{head + "  @a\n", 3, "ends after these tags"},
		{"# language: xx\nFeature: f\n", 1, `no language "xx"`},
		{"Fonctionnalité: f\n", 1, "before the Feature line"},
		{"Feature: f\r  Scenario: s\r", 1, "carriage return"},
		{head + "    Given " + strings.Repeat("a", 70_000), 3, "64 KiB"},
		{"\xFF\xFEF\x00", 1, "UTF-16"},
	} {
		_, err := gherkin.Parse(file, []byte(c.src))
		if !model.Refused(err, gherkin.CodeInvalid) {
			t.Errorf("%.80q gives %v", c.src, err)
		} else if r := model.AsRefusal(err); r.At.Line != c.line || !strings.Contains(r.Message, c.words) || r.Next.Why == "" {
			t.Errorf("%.80q gives %v, want %q at line %d", c.src, err, c.words, c.line)
		}
	}
}

func TestProseIsLegal(t *testing.T) {
	for _, prose := range []string{
		"Feature: f\n  Scenario outlines are useful\n  when rows repeat.\n  Title\n  =======\n",
		"Feature: f\n  Example usage:\n    Given a\n    When b\n    Then c\n",
		"Feature: f\n  ```\n  Scenario s\n    Given a\n  ```\n",
		"Feature: f\n  Given the history, this is slow.\n  When it fails, retry.\n",
		"Feature: f\n  Scenario: s\n    when the cart is empty nothing is charged\n    Given a\n",
		"Feature: f\n  Scenario: s\n    Given a\n    \"\"\"\n    <<<<<<< HEAD\n    given\n    \"\"\"\n",
	} {
		if _, err := gherkin.Parse(file, []byte(prose)); err != nil {
			t.Errorf("%q gives %v", prose, err)
		}
	}
}

func TestSmallFilesCannotGrowWithoutEnd(t *testing.T) {
	var header, row strings.Builder
	for i := range 12 {
		fmt.Fprintf(&header, "| c%d ", i)
		row.WriteString("| " + strings.Repeat(fmt.Sprintf("<c%d>", i+1), 10))
	}
	const outline = "Feature: f\nScenario: s\nGiven <c0>\nExamples:\n"
	for name, src := range map[string]string{
		"values that name columns": outline + header.String() + "|\n" + row.String() + "|\n",
		"columns":                  outline + strings.Repeat("|a", 1001) + "|\n",
		"backgrounds":              "Feature: f\nBackground:\n" + strings.Repeat("Given a\n", 12_000) + strings.Repeat("Rule:\nBackground:\nGiven b\n", 2500),
		"lines":                    strings.Repeat("\n", 2_000_001),
	} {
		if _, err := gherkin.Parse(file, []byte(src)); !model.Refused(err, "too_large") {
			t.Errorf("%s give %v", name, err)
		}
	}
}

func BenchmarkParse20000Scenarios(b *testing.B) {
	var src strings.Builder
	src.WriteString("Feature: Cart\n")
	for i := range 100 {
		fmt.Fprintf(&src, "\n  @REQ-%03[1]d\n  Scenario: Product %[1]d\n    Given an empty cart\n    When the shopper adds 3 units of \"SKU-%05[1]d\"\n    Then the cart total is 303 cents\n", i)
	}
	data := []byte(src.String())
	b.ReportAllocs()
	for b.Loop() {
		for range 200 {
			_, err := gherkin.Parse(file, data)
			must(b, err)
		}
	}
}
