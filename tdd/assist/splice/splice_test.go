package splice

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Each archive holds cases: NAME/FILE is a source file, NAME/reply is a model's
// code, and NAME/FILE.want or NAME/error is what must come of them.
func TestInto(t *testing.T) {
	for name, c := range cases(t) {
		t.Run(name, func(t *testing.T) {
			changed, err := Into(c.files, c.reply)
			if c.fault != "" || err != nil {
				if c.fault == "" || !strings.Contains(fmt.Sprint(err), c.fault) {
					t.Fatalf("got %v, %v; want the error %q", changed, err, c.fault)
				}
				return
			}
			if len(changed) != len(c.want) {
				t.Errorf("%d files changed, want %d", len(changed), len(c.want))
			}
			for _, file := range changed {
				if file.Text != c.want[file.Path] {
					t.Errorf("%s:\n%s\nwant:\n%s", file.Path, file.Text, c.want[file.Path])
				}
			}
		})
	}
}

// A reply that retypes a whole file must leave it as it is.
func TestAFileSplicedIntoItselfIsUnchanged(t *testing.T) {
	for name, c := range cases(t) {
		for path, text := range c.want {
			if changed, err := Into([]File{{Path: path, Text: text}}, text); err != nil || len(changed) > 0 {
				t.Errorf("%s: got %v, %v", name, changed, err)
			}
		}
	}
}

func FuzzInto(f *testing.F) {
	for _, c := range cases(f) {
		f.Add(c.files[0].Path, c.files[0].Text, c.reply)
	}
	f.Fuzz(func(t *testing.T, path, text, reply string) {
		outline, _ := Outline(path, text)
		for d := range All(outline) {
			if d.Start > d.lead || d.lead > d.End || d.Body > d.End || d.End > len(text) {
				t.Fatalf("%+v lies outside the text", d)
			}
		}
		_, _ = Into([]File{{Path: path, Text: text}}, reply) // it must only end, and not panic
	})
}

type spliceCase struct {
	files        []File
	reply, fault string
	want         map[string]string
}

func cases(t testing.TB) map[string]*spliceCase {
	all := map[string]*spliceCase{}
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			name, part, _ := strings.Cut(file.Name, "/")
			name = strings.TrimSuffix(filepath.Base(path), ".txtar") + " " + name
			if all[name] == nil {
				all[name] = &spliceCase{want: map[string]string{}}
			}
			switch c, text := all[name], string(file.Data); {
			case part == "reply":
				c.reply = text
			case part == "error":
				c.fault = strings.TrimSpace(text)
			case strings.HasSuffix(part, ".want"):
				c.want[strings.TrimSuffix(part, ".want")] = text
			default:
				c.files = append(c.files, File{Path: part, Text: text})
			}
		}
	}
	return all
}

func TestAGuardGoesFirst(t *testing.T) {
	for _, c := range []struct{ path, code, condition, want string }{
		{"f.py", "def f(n: int) -> int:\n  \"\"\"Halves.\"\"\"\n  return n", " n < 0:", "def f(n: int) -> int:\n  \"\"\"Halves.\"\"\"\n  if n < 0:\n    raise ValueError(\"no\")\n  return n"},
		{"f.go", "func F(n int) ([]int, error) {\n\treturn nil, nil\n}", " n < 0 {", "func F(n int) ([]int, error) {\n\tif n < 0 {\n\t\treturn nil, errors.New(\"no\")\n\t}\n\treturn nil, nil\n}"},
		{"f.go", "func F(n int) error {\n\treturn nil\n}", " n < 0 {", "func F(n int) error {\n\tif n < 0 {\n\t\treturn errors.New(\"no\")\n\t}\n\treturn nil\n}"},
		{"f.js", "function f(n) {\n  return n;\n}", " (n < 0) {", "function f(n) {\n  if (n < 0) {\n    throw new Error(\"no\");\n  }\n  return n;\n}"},
		{"f.rs", "fn f(n: i64) -> Result<i64, String> {\n    Ok(n)\n}", " n < 0 {", "fn f(n: i64) -> Result<i64, String> {\n    if n < 0 {\n        return Err(\"no\".into());\n    }\n    Ok(n)\n}"},
		{"F.java", "class F {\n  int f(int n) {\n    return n;\n  }\n}", " (n < 0)", "  int f(int n) {\n    if (n < 0) {\n      throw new IllegalArgumentException(\"no\");\n    }\n    return n;\n  }"},
	} {
		outline, err := Outline(c.path, c.code)
		got := ""
		for d := range All(outline) {
			if d.Kind == Function {
				got = Guarded(File{Path: c.path, Text: c.code}, d, c.condition, `"no"`)
			}
		}
		if got != c.want {
			t.Errorf("%s (%v):\n%s\nwant:\n%s", c.path, err, got, c.want)
		}
	}
}
