package tdd

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
	"bdd/spec/backlog"
)

// Languages lists what Init can start.
func Languages() []model.Language { return runner.Languages() }

// Initialised is what Init did.
type Initialised struct {
	Language         model.Language
	Created, Skipped []string
	Missing          []model.Need // to install before the tests can run
}

// Init starts a project. It writes new files only, and in a folder that has a
// build already, only bdd's own. An empty language means that build's.
func (e *Engine) Init(ctx context.Context, language, name string) (Initialised, error) {
	var done Initialised
	name = cmp.Or(name, filepath.Base(e.root))
	existing := runner.Detect(project.OpenDisk(e.root), project.Config{})
	if language == "" && len(existing) == 0 {
		return done, model.Refuse("no_language", "there is no build here to tell the language from").
			Then(model.Next{Action: model.DoInit, Why: "Name the language."})
	}
	if language == "" {
		language = existing[0].Language().Name
	}
	info, scaffold, err := runner.Scaffold(language, name)
	if err != nil {
		return done, err
	}
	done.Language = info
	hasBuild := slices.ContainsFunc(existing, func(build *runner.Build) bool { return build.Language().Name == info.Name })
	config := []byte(project.DefaultConfig)
	if len(existing) > 0 && existing[0].Language().Name != info.Name {
		if config, err = project.SetConfig(config, "test", "language", info.Name); err != nil {
			return done, err
		}
	}
	own := []model.Edit{{Path: project.BacklogFile, Content: backlog.New(name)}, {Path: project.ConfigFile, Content: config}}
	if err := os.MkdirAll(e.root, 0o777); err != nil {
		return done, err
	}
	_, err = changing(e, func(w *workspace) (none struct{}, err error) {
		_, configured, err := project.ConfigSource(w.files)
		if err != nil {
			return none, err
		}
		for i, edit := range slices.Concat(own, scaffold) {
			_, err := os.Lstat(filepath.Join(e.root, edit.Path))
			// A new .bdd.toml would hide the original's configuration.
			exists := err == nil || edit.Path == project.ConfigFile && len(configured) > 0
			if exists {
				done.Skipped = append(done.Skipped, edit.Path)
			}
			if exists || hasBuild && i >= len(own) {
				continue
			}
			if err := project.WriteFile(e.root, edit.Path, edit.Content); err != nil {
				return none, err
			}
			done.Created = append(done.Created, edit.Path)
		}
		return none, nil
	})
	if err != nil {
		return done, err
	}
	builds, err := e.Inspect(ctx)
	if len(builds) > 0 {
		done.Missing = slices.DeleteFunc(builds[0].Needs, func(need model.Need) bool { return need.Present })
	}
	return done, err
}

// Inspected is one build of the project, and what it needs installed.
type Inspected struct {
	Language  model.Language
	Framework string
	Dir       string
	Needs     []model.Need // the runtime first
}

// Inspect finds the project's builds. The first is the one that bdd runs.
func (e *Engine) Inspect(ctx context.Context) ([]Inspected, error) {
	builds, err := reading(e, (*workspace).builds)
	inspected := make([]Inspected, len(builds))
	for i, build := range builds {
		inspected[i] = Inspected{build.Language(), build.Framework(), build.Dir(), build.Needs(ctx, e.root)}
	}
	return inspected, err
}

// builds lists what is detected, or before there is a backlog what Adopt would find.
func (w *workspace) builds() ([]*runner.Build, error) {
	if builds := runner.Detect(w.files, w.config); len(builds) > 0 {
		return builds, nil
	}
	if _, err := runner.Open(w.files, w.config); model.AsRefusal(err).At.File == project.ConfigFile {
		return nil, err
	}
	if project.Exists(w.view, project.BacklogFile) {
		return nil, nil
	}
	build, err := runner.Locate(w.files, w.config)
	if build == nil {
		return nil, err
	}
	return []*runner.Build{build}, nil
}

// isAdoptable reports whether there are scenarios, and a build to run them.
func (w *workspace) isAdoptable() bool {
	builds, _ := w.builds() // an error leaves none
	return len(builds) > 0 && w.hasScenarios()
}

// Config reads the configuration, with defaults filled in.
func (e *Engine) Config() (project.Config, error) {
	return project.LoadConfig(project.OpenDisk(e.root))
}
