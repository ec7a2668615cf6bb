package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/backlog"
)

func read(t testing.TB, files model.Files, paths ...string) Result {
	t.Helper()
	result, err := Read(files, paths)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// show prints a result: a row's key, status, title and story, then its criteria, then what was skipped.
func show(result Result) string {
	var out strings.Builder
	for _, r := range result.Requirements {
		fmt.Fprintf(&out, "%s %s:%d %s | %s | %s\n", r.Origin.Format, r.Origin.Key, r.Origin.Line, r.Status, r.Title, r.Story)
		for _, text := range r.Criteria {
			fmt.Fprintf(&out, "  %s\n", text)
		}
	}
	for _, rename := range result.Renamed {
		fmt.Fprintf(&out, "renamed %s to %s\n", rename.From.Key, rename.To.Key)
	}
	for _, origin := range result.Removed {
		fmt.Fprintf(&out, "removed %s\n", origin.Key)
	}
	for _, skipped := range result.Skipped {
		fmt.Fprintf(&out, "skipped %s:%d %s\n", skipped.File, skipped.Line, skipped.Why)
	}
	return out.String()
}

// Each archive in testdata holds specs, and under "want" what importing them gives.
func TestDialects(t *testing.T) {
	for name, files := range samples(t) {
		t.Run(name, func(t *testing.T) {
			want := files["want"]
			if got := show(read(t, files, ".")); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			for path, text := range files {
				files[path] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
			}
			if got := show(read(t, files, ".")); got != want {
				t.Errorf("a BOM and CRLF give\n%s", got)
			}
			for path, text := range files {
				files[path] = strings.ReplaceAll(text, "\n", "")
			}
			if got := show(read(t, files, ".")); got != want {
				t.Errorf("lone carriage returns give\n%s", got)
			}
		})
	}
}

func samples(t testing.TB) map[string]project.Memory {
	names, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]project.Memory{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = project.Memory{}
		for _, file := range archive.Files {
			all[name][file.Name] = string(file.Data)
		}
	}
	return all
}

func TestPeerSpecs(t *testing.T) {
	const dir = "../../../shared/data/peer-specs"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the shared specs are not beside this checkout")
	}
	disk := project.OpenDisk(dir)
	result := read(t, disk, "spec-kit", "openspec", "kiro")
	var got []string
	for _, file := range result.Files {
		got = append(got, fmt.Sprint(file.Format, " ", file.Requirements, file.Criteria, file.Statements))
		content, _ := disk.Read(file.Path)
		wantNothingLost(t, string(content))
	}
	want := []string{
		"kiro 8 40 0", "kiro 10 70 0", "kiro 12 60 17", "kiro 5 19 0",
		"openspec 11 38 0", "openspec 7 12 0", "openspec 3 11 0", "openspec 3 10 0",
		"spec-kit 4 12 11", "spec-kit 3 9 12", "spec-kit 3 11 18", "spec-kit 3 8 9",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// wantNothingLost checks that each word outside a heading is imported, or is on a line that is listed as skipped.
func wantNothingLost(t *testing.T, text string) {
	t.Helper()
	result := read(t, project.Memory{"a.md": text}, "a.md")
	imported, lines := strings.ToLower(show(Result{Requirements: result.Requirements, Renamed: result.Renamed})), strings.Split(text, "\n")
	for _, skipped := range result.Skipped {
		clear(lines[skipped.Line-1 : max(skipped.Line, skipped.EndLine)])
	}
	markup := strings.Fields("user story objective acceptance criteria scenarios given when then and but if while where from to requirement")
	for n, line := range lines {
		for word := range strings.FieldsFuncSeq(strings.ToLower(line), func(r rune) bool { return r < 'a' || r > 'z' }) {
			if line[0] != '#' && !slices.Contains(markup, word) && !strings.Contains(imported, word) {
				t.Errorf("%q of line %d is lost: %s", word, n+1, line)
			}
		}
	}
}

func TestKeysSurviveMovingAndRewording(t *testing.T) {
	const one, two = "### Requirement 1: One\n#### Acceptance Criteria\n1. THE a SHALL b\n", "### Requirement 2\n1. THE c SHALL d\n"
	keys := func(text string) map[string][]string {
		found := map[string][]string{}
		for _, r := range read(t, project.Memory{".kiro/specs/a/requirements.md": text}, ".kiro").Requirements {
			found[r.Origin.Key] = r.Criteria
		}
		return found
	}
	if before, after := keys(one+two), keys("# New\n\n"+two+strings.Replace(one, "One", "Uno", 1)); len(before) != 2 || !reflect.DeepEqual(before, after) {
		t.Errorf("%v became %v", before, after)
	}
}

func TestPaths(t *testing.T) {
	const text = "### Requirement: A\nIt SHALL.\n"
	files := project.Memory{"a/openspec/specs/x/spec.md": text, "b/openspec/specs/x/spec.md": text, "b/design.md": text}
	if got := read(t, files, "a/", "b", "a/openspec/specs/x/spec.md"); len(got.Requirements) != 2 || len(got.Skipped) != 1 {
		t.Errorf("got\n%s", show(got))
	}
	if got := read(t, files, "b", "b/design.md"); len(got.Requirements) != 2 {
		t.Errorf("a file named outright gives\n%s", show(got))
	}
	if _, err := Read(files, []string{"c"}); !model.Refused(err, "no_specs") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, files := range samples(f) {
		for _, text := range files {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		result := read(t, project.Memory{"a.md": text}, "a.md")
		if len(result.Files)+len(result.Skipped) == 0 {
			t.Fatal("the file was neither read nor listed")
		}
		keys := map[string]bool{}
		for _, r := range result.Requirements {
			if r.ID = "REQ-1"; keys[r.Origin.Key] || r.Origin.Line == 0 || len(backlog.ValidateRequirement(r)) > 0 {
				t.Fatalf("got %+v from %+v", r, r.Origin)
			}
			keys[r.Origin.Key] = true
		}
	})
}

func BenchmarkRead10000Requirements(b *testing.B) {
	files := project.Memory{}
	for i := range 10_000 {
		files[fmt.Sprintf("openspec/specs/cart-%d/spec.md", i/50)] += fmt.Sprintf("### Requirement: Total %d\nThe cart SHALL price a line.\n\n", i) +
			strings.Repeat("#### Scenario: Case\n- **GIVEN** an empty cart\n- **WHEN** the shopper adds 3 units of \"SKU\"\n- **THEN** the total is 303 cents\n\n", 2)
	}
	for b.Loop() {
		read(b, files, "openspec")
	}
}
