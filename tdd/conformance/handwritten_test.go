package conformance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"bdd/llm/llmtest"
	"bdd/model"
	"bdd/tdd"
	"bdd/tdd/assist"
)

var greetings = model.Wording{
	Title: "Greetings", Story: "As a clerk, I want a sign so that visitors feel welcome.",
	Criteria: []string{"Given the door is open, when a visitor walks in, then the sign greets them with a welcome"},
}

// A scripted model writes the steps and the unit test of a criterion that rules
// cannot compile. The user then makes the steps use code that no file has, and
// the model writes that. The languages other than Python join in a sweep.
//
// Each archive has the files under project/ to start with, the three replies,
// the user's edits under edits/ as a line and its replacement, and under want/
// the files that the code must end as.
func TestAModelWritesTestsAndNewFilesInEachLanguage(t *testing.T) {
	for _, f := range loadFixtures(t) {
		archive, err := txtar.ParseFile(filepath.Join("testdata", "handwritten", f.name+".txtar"))
		if err != nil || os.Getenv("BDD_SWEEP") == "" && f.name != "python" {
			continue
		}
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			f.skipUnlessInstalled(t)
			own := fixture{files: archive.Files}
			var replies []llmtest.Reply
			for _, name := range []string{"steps", "units", "code"} {
				replies = append(replies, llmtest.Say(own.folder("replies")[name]+"```"))
			}
			script := llmtest.Script(t, replies...)
			p := newProject(t, f, "shop", map[string]string{".bdd.toml": fmt.Sprintf("[llm]\nendpoint = %q\n", script.URL)})
			p.write(own.folder("project"))
			p.install(f)
			id := must(p.Draft(greetings, ""))(t).Requirement.ID
			must(p.Approve(""))(t)
			assistant := assist.New(p.Engine, assist.Options{Attempts: 1, Retry: 1})

			if g := must(assistant.Generate(t.Context(), id, tdd.Everything))(t); g.Warning != "" {
				t.Fatal(g.Warning)
			}
			must(p.Approve(""))(t)
			if scenarios, units := tally(p.want(model.Failed), model.TestFailed); scenarios != 1 || units != 1 {
				t.Fatalf("%d scenarios and %d unit tests fail, want one of each", scenarios, units)
			}
			if again := must(assistant.Generate(t.Context(), id, tdd.Everything))(t); again.Staged.Changed() || len(again.HandEdits) > 0 {
				t.Fatalf("generating again is not quiet: %+v", again)
			}

			for file, edits := range own.folder("edits") {
				text := string(must(os.ReadFile(filepath.Join(p.Root(), file)))(t))
				for pair := range slices.Chunk(strings.Split(strings.TrimSuffix(edits, "\n"), "\n"), 2) {
					text = strings.Replace(text, pair[0], strings.ReplaceAll(pair[1], `\n`, "\n"), 1)
				}
				p.write(map[string]string{file: text})
			}
			must(p.Test(t.Context(), tdd.TestRequest{}))(t)
			must(assistant.Implement(t.Context(), id))(t)
			must(p.Approve(""))(t)
			for file, want := range own.folder("want") {
				if got, err := os.ReadFile(filepath.Join(p.Root(), file)); string(got) != want {
					t.Errorf("%s (%v):\n%s\nwant:\n%s", file, err, got, want)
				}
			}
			p.want(model.Passed)
		})
	}
}
