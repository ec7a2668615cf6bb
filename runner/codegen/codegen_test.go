package codegen_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/codegen"
	"bdd/spec/steps"
)

func TestSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"findAnagrams":  "FindAnagrams findAnagrams find_anagrams",
		"parseXMLFile2": "ParseXmlFile2 parseXmlFile2 parse_xml_file2",
		"is_éven-ish":   "IsÉvenIsh isÉvenIsh is_éven_ish",
		"3 apples":      "The3Apples the3Apples the_3_apples",
		"合計":            "合計 合計 合計",
		"REQ-1-1":       "Req1_1 req1_1 req_1_1",
		"?!":            "The the the",
	} {
		name := model.NameOf(text)
		if got := codegen.Pascal(name) + " " + codegen.Camel(name) + " " + codegen.Snake(name); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestParamNamesAreFreeAndDistinct(t *testing.T) {
	got := codegen.ParamNames([]model.Param{{Name: "class"}, {Name: "class value"}, {Name: "a b"}, {Name: "a b"}}, codegen.Snake, "class def")
	if want := []string{"class_value", "class_value_2", "a_b", "a_b_2"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOrderGoesByNameOnlyWhenAllMatch(t *testing.T) {
	params := []model.Param{{Name: "unit price"}, {Name: "type"}}
	for existing, want := range map[string][]int{"type_value unitPrice": {1, 0}, "type cost": {0, 1}, "": {0, 1}} {
		if got := codegen.Order(params, strings.Fields(existing)); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", existing, got, want)
		}
	}
}

func TestPatternsKeepPunctuationAsText(t *testing.T) {
	sentence := model.Sentence{`a (b) {c} d/e \f $^.*[g] `, " 100%"}
	group := func(int) string { return "(" + codegen.AnyLiteral + ")" }
	translated, err := steps.Translate(codegen.Expression(sentence, func(int) string { return "{value}" }),
		[]model.ParameterType{{Name: "value", Regexps: []string{codegen.AnyLiteral}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{codegen.Regexp(sentence, group), translated} {
		for literal, want := range map[string]bool{`"a\"b"`: true, "-1.5e3": true, `[[["]"], []]]`: true, "[1] and [2]": false, "x": false} {
			match := regexp.MustCompile(pattern).FindStringSubmatch(sentence.Fill(func(int) string { return literal }))
			if got := len(match) == 2 && match[1] == literal; got != want {
				t.Errorf("%s on %s: got %v", pattern, literal, match)
			}
		}
	}
}

func TestOnePerSentenceKeepsTheTwinThatArranges(t *testing.T) {
	given := model.Definition{Sentence: model.Sentence{"a"}, Bindings: []model.Binding{{Op: model.OpSet}}}
	then := model.Definition{Sentence: model.Sentence{"a"}, Bindings: []model.Binding{{Op: model.OpExpectQuery}}}
	given.Twin, then.Twin = new(then), new(given)
	for _, definitions := range [][]model.Definition{{given, then}, {then, given}, {then}} {
		if got := codegen.OnePerSentence(definitions); len(got) != 1 || got[0].Checks() || !got[0].Twin.Checks() {
			t.Errorf("got %+v", got)
		}
	}
}

func TestRefresh(t *testing.T) {
	refresh := func(files project.Memory, text string) (bool, []model.Edit) {
		drafts := codegen.NewDrafts(files)
		done := drafts.Refresh("t", "#", text, "tests")
		generated, _ := drafts.Generated()
		return done, generated.Edits
	}
	const text = "check(\"a b\", 1)\n"
	_, edits := refresh(project.Memory{}, text)
	sealed := string(edits[0].Content)
	for _, tt := range []struct {
		name, file, text string
		done             bool
		edits            int
	}{
		{"unchanged", sealed, text, true, 0},
		{"reworded", sealed, "other\n", true, 1},
		{"no longer needed", sealed, "", true, 1},
		{"formatted, then reworded", strings.ReplaceAll(sealed, ", 1", ",\n  1"), "other\n", true, 1},
		{"saved on Windows, then reworded", "\ufeff" + strings.ReplaceAll(sealed, "\n", "\r\n"), "other\n", true, 1},
		{"edited", sealed + "mine\n", text, true, 0},
		{"edited inside a string, then reworded", strings.ReplaceAll(sealed, "a b", "ab"), "other\n", false, 0},
		{"never bdd's", "mine\n", text, false, 0},
	} {
		if done, edits := refresh(project.Memory{"t": tt.file}, tt.text); done != tt.done || len(edits) != tt.edits {
			t.Errorf("%s: got %v and %+v", tt.name, done, edits)
		}
	}
}

func TestIndentOf(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "",
		"class A {}\n/**\n * Note:\n * b\n */": "",
		"a {\r\n\r\n\tb {\r\n\t\tc\r\n":        "\t",
		"f(\n  () => {\n    a\n":               "  ",
		"def a(\n        b):\n    c\nif d:\n    e\n": "    ",
		"a {\n    b\n}\nc {\n  d\n}\n":               "  ",
	} {
		if got := codegen.IndentOf(text); got != want {
			t.Errorf("%q is indented by %q, want %q", text, got, want)
		}
	}
}

func TestUnitTestsThatWereNeverBddsNeedANoteOnlyBesideCompiledCriteria(t *testing.T) {
	notes := func(file, text string) int {
		drafts := codegen.NewDrafts(project.Memory{"t": file})
		drafts.RefreshUnitTests("REQ-1", "t", "#", text)
		generated, _ := drafts.Generated()
		return len(generated.HandEdits)
	}
	drafts := codegen.NewDrafts(project.Memory{})
	drafts.Refresh("t", "#", "check\n", "")
	sealed, _ := drafts.Read("t")
	if got := []int{notes("mine\n", ""), notes("mine\n", "check\n"), notes(sealed+"mine\n", "")}; !slices.Equal(got, []int{0, 1, 1}) {
		t.Errorf("got %v notes", got)
	}
}
