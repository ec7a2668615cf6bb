// Package custom runs the test command that a project gives under [runner].
package custom

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// Language describes a build in a language that bdd does not know.
func Language() model.Language {
	return model.Language{Name: "custom", Title: "a custom runner", Framework: "custom"}
}

// Toolchain is a language's toolchain with the project's own command in place of its Run.
type Toolchain struct {
	toolchain.Toolchain
	config project.RunnerConfig
}

// New wraps the toolchain that was detected, which is nil when none was.
func New(config project.RunnerConfig, detected toolchain.Toolchain) *Toolchain {
	if detected == nil {
		detected = unknown{}
	}
	return &Toolchain{Toolchain: detected, config: config}
}

// FeatureDir implements toolchain.Toolchain.
func (t *Toolchain) FeatureDir() string {
	if dir, err := project.CleanPath(t.config.Features); err == nil {
		return dir
	}
	return t.Toolchain.FeatureDir()
}

// Role implements toolchain.Toolchain. A script that the command names is part
// of the runner's configuration.
func (t *Toolchain) Role(file string) model.Role {
	covers := func(glob string) bool { return matches(path.Clean(glob), file) }
	switch {
	case slices.ContainsFunc(t.config.Tests, covers):
		return model.RoleTest
	case covers(t.config.Report):
		return model.RoleOther
	case slices.ContainsFunc(t.words(), func(word string) bool { return path.Clean(word) == file }):
		return model.RoleBuild
	}
	return t.Toolchain.Role(file)
}

// Needs implements toolchain.Toolchain. The command may bring its own runtime,
// as a container does, so nothing can be asked for.
func (*Toolchain) Needs(context.Context, string) []model.Need { return nil }

// Setup implements toolchain.Toolchain.
func (*Toolchain) Setup() ([]model.Edit, string, error) { return nil, "", nil }

// Access implements toolchain.Toolchain.
func (t *Toolchain) Access(ctx context.Context, dir, cache string) (toolchain.Access, error) {
	access, err := t.Toolchain.Access(ctx, dir, cache)
	for _, word := range t.words() {
		if !strings.ContainsAny(word, `/\`) {
			access.Programs = append(access.Programs, word)
		}
	}
	return access, err
}

func (t *Toolchain) words() []string {
	return strings.FieldsFunc(t.config.Command, func(r rune) bool { return strings.ContainsRune(" \t\n;&|()<>\"'", r) })
}

// Run implements toolchain.Toolchain. The command runs everything, and the
// runner applies any filter to the results.
func (t *Toolchain) Run(ctx context.Context, job toolchain.Job) (toolchain.Report, error) {
	pattern, read, err := t.report()
	if err != nil {
		return toolchain.Report{}, err
	}
	expected := report.Expect(job.Dir, pattern)
	var said report.Text
	exit, err := job.Stream(ctx, shell(t.config.Command), said.Add)

	result, found := expected.Read(read)
	switch {
	case exit == commandNotFound && !found:
		return result, model.Refuse("runtime_missing", "the test command needs a program that is not installed: %s", said.String()).
			Then(model.Next{Action: model.DoInstall, Why: "Install that program, or correct the command under [runner]."})
	case exit > 0 && !found:
		return toolchain.Report{BuildFailed: true, Diagnostics: report.Diagnostics(said.String())}, err
	}
	result.Exited(exit)
	return result, err
}

// report checks the settings that say where the results are, and in what format.
func (t *Toolchain) report() (pattern string, read report.Reader, err error) {
	refuse := func(problem, fix string) error {
		at := model.Position{File: project.ConfigFile}
		return model.Refuse("bad_config", "%s in %s", problem, at.File).Then(model.Next{Action: model.DoFixFile, At: at, Why: fix})
	}
	pattern, err = project.CleanPath(t.config.Report)
	if _, badGlob := path.Match(pattern, ""); err != nil || badGlob != nil {
		return "", nil, refuse(`"runner.report" must name the file that the command writes`, "Give its path, or a glob, from the build's folder.")
	}
	switch strings.ToLower(cmp.Or(t.config.Format, path.Ext(pattern))) {
	case "messages", "cucumber-messages", ".ndjson":
		return pattern, report.Messages, nil
	case "cucumber-json", "json", ".json":
		return pattern, report.CucumberJSON, nil
	case "junit", "junit-xml", ".xml":
		return pattern, report.JUnit, nil
	case "trx", ".trx":
		return pattern, report.TRX, nil
	}
	return "", nil, refuse(`"runner.format" must be "messages", "cucumber-json", "junit" or "trx"`, "Name the report's format.")
}

// matches reports whether a glob names the file or a folder above it. ** stands
// for any folders, and a glob with no slash matches at any depth.
func matches(glob, file string) bool {
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	// rests holds how far into the file's parts the glob so far can reach.
	parts, rests := strings.Split(file, "/"), []int{0}
	for want := range strings.SplitSeq(glob, "/") {
		var next []int
		for at := range parts {
			matched, _ := path.Match(want, parts[at])
			if want == "**" && len(rests) > 0 && at >= rests[0] {
				next = append(next, at)
			} else if matched && slices.Contains(rests, at) {
				next = append(next, at+1)
			}
		}
		rests = next
	}
	return len(rests) > 0
}
