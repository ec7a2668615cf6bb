package runner

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/toolchain"
	"bdd/spec/bind"
	"bdd/spec/steps"
)

func fuzzedBacklog() []model.Requirement {
	return []model.Requirement{
		{ID: "REQ-001", Status: model.Pending, Wording: model.Wording{Criteria: []string{
			`Given "1,2", when add is called, then the result is 3`,
			`Given the door is open, when 2 visitors walk in, then the sign greets them`,
		}}},
		{ID: "REQ-002", Status: model.Pending, Wording: model.Wording{Criteria: []string{
			`Given "-1", when add is called, then it fails with "no"`,
			`Given an account with a balance of 100, when I withdraw 30, then the balance is 70`,
		}}},
	}
}

func generateRow(build *Build, glue model.Glue, row int) (model.Generated, error) {
	backlog := fuzzedBacklog()[:row+1]
	return build.Generate(bind.New("shop", backlog, glue, nil).Plan(backlog[row]), model.Parts{Steps: true, UnitTests: true})
}

// generatedProjects has a project in each language, with one requirement's tests.
func generatedProjects(f *testing.F) (projects []project.Memory) {
	for _, language := range Languages() {
		files := project.Memory{}
		apply := func(edits []model.Edit, err error) {
			if err != nil {
				f.Fatal(err)
			}
			for _, edit := range edits {
				files[edit.Path] = string(edit.Content)
			}
		}
		_, edits, err := Scaffold(language.Name, "shop")
		apply(edits, err)
		build, err := Open(files, project.Config{})
		apply(nil, err)
		generated, err := generateRow(build, model.Glue{}, 0)
		apply(generated.Edits, err)
		projects = append(projects, files)
	}
	return projects
}

// FuzzStepDiscovery edits one file of a project in any language: it puts text
// in place of some bytes, since the fuzzer is slow with whole files.
func FuzzStepDiscovery(f *testing.F) {
	projects := generatedProjects(f)
	for language, files := range projects {
		for file, path := range slices.Sorted(maps.Keys(files)) {
			f.Add(uint8(language), uint8(file), uint16(len(files[path])/2), uint16(len(files[path])), `"`)
		}
	}
	f.Fuzz(func(t *testing.T, language, file uint8, at, cut uint16, text string) {
		files := maps.Clone(projects[int(language)%len(projects)])
		path := slices.Sorted(maps.Keys(files))[int(file)%len(files)]
		start := int(at) % (len(files[path]) + 1)
		files[path] = files[path][:start] + text + files[path][min(start+int(cut), len(files[path])):]
		defer func() {
			if t.Failed() {
				t.Logf("%s:\n%s", path, files[path])
			}
		}()
		build, glue, err := discover(files)
		if err != nil {
			return
		}
		for _, definition := range glue.Definitions {
			if source, exists := files[definition.File]; !exists || definition.Line < 1 || definition.Line > 1+strings.Count(source, "\n") {
				t.Fatalf("%+v is at no line of the project", definition)
			}
		}
		if _, again, _ := discover(files); !reflect.DeepEqual(glue, again) {
			t.Fatalf("found %+v, and then %+v", glue, again)
		}
		steps.NewMatcher(glue).Match(model.Step{Kind: model.Given, Text: "the door is open"})
		generated, _ := generateRow(build, glue, 1) // it may refuse a broken file
		for _, edit := range generated.Edits {
			if _, err := project.CleanPath(edit.Path); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func discover(files project.Memory) (*Build, model.Glue, error) {
	build, err := Open(files, project.Config{})
	if err != nil {
		return nil, model.Glue{}, err
	}
	glue, err := build.Glue()
	return build, glue, err
}

// FuzzRunnerOutput has each language read what a runner printed before it failed.
func FuzzRunnerOutput(f *testing.F) {
	projects := generatedProjects(f)
	for language := range projects {
		for _, output := range []string{
			`{"Action":"run","Package":"p","Test":"TestA"}` + "\n" + `{"Action":"output","Package":"p","Test":"TestA","Output":"a_test.go:1: no\n"}` + "\n" + `{"Action":"pass","Package":"p","Test":"TestA"}`,
			"Running tests/a.rs (target/a)\nrunning 1 test\ntest a ... ok\n---- a stdout ----\nthread 'a' panicked at a.rs:1:2:\ntest result: ok. 1 passed; 0 failed",
			"[ERROR] COMPILATION ERROR\n[ERROR] /a/A.java:[1,2] no\nA.cs(1,2): error CS1: no [a.csproj]\na.ts(1,2): error TS1: no\n  File \"a.py\", line 1\nSyntaxError: no",
		} {
			f.Add(uint8(language), output)
		}
	}
	dir := f.TempDir()
	for _, installed := range []string{"node_modules/@cucumber/cucumber/package.json", "node_modules/.bin/cucumber-js", "node_modules/.bin/tsc"} {
		if err := errors.Join(project.WriteFile(dir, installed, []byte("{}")), os.Chmod(filepath.Join(dir, installed), 0o700)); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, language uint8, output string) {
		build, err := Open(projects[int(language)%len(projects)], project.Config{})
		if err != nil {
			t.Fatal(err)
		}
		printed := false
		scratch := filepath.Join(dir, "scratch")
		defer os.RemoveAll(scratch)
		_ = os.Mkdir(scratch, 0o700)
		report, err := build.toolchain.Run(t.Context(), toolchain.Job{
			Dir: dir, Scratch: scratch, Log: func(string) {}, Progress: func(model.Result) {},
			Exec: func(_ context.Context, cmd *exec.Cmd) (int, error) {
				for _, stream := range []io.Writer{cmd.Stdout, cmd.Stderr} {
					if stream != nil {
						_, _ = io.WriteString(stream, output)
					}
				}
				printed = true
				return 1, nil
			},
		})
		if !printed {
			t.Fatalf("%s ran nothing: %v", build.language.Name, err)
		}
		if verdict, _ := judge(report, model.Filter{}); verdict == model.Passed {
			t.Fatalf("a runner that failed gave %+v", report)
		}
	})
}
