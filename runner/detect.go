package runner

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/custom"
	"bdd/runner/toolchain"
)

// workshopDir is where the original bdd's workshop keeps the build under test,
// inside a larger one.
const workshopDir = "kata"

// Detect finds the project's builds, the one that runs the tests first. It
// looks in the configured folder, else in the root, else one level down, and
// runs nothing.
func Detect(files model.Files, config project.Config) []*Build {
	builds := detect(files, config)
	if config.Runner.Command == "" {
		return builds
	}
	build := &Build{files: files, sources: newSources(files), config: config, dir: path.Clean(config.Test.Dir), language: custom.Language()}
	if len(builds) > 0 && builds[0].dir == build.dir {
		build.language, build.toolchain, build.sources = builds[0].language, builds[0].toolchain, builds[0].sources
		builds = builds[1:]
	}
	build.toolchain = custom.New(config.Runner, build.toolchain)
	return append([]*Build{build}, builds...)
}

// Open returns the build that runs the tests.
func Open(files model.Files, config project.Config) (*Build, error) {
	if builds := Detect(files, config); len(builds) > 0 {
		return builds[0], nil
	}
	what := "a build that bdd knows"
	if config.Test.Language != "" {
		language, err := lookUp(config.Test.Language)
		if err != nil {
			return nil, model.Refuse("no_language", "%s", err).In(model.Position{File: project.ConfigFile}, "Correct the language under [test].")
		}
		what = "a " + language.Info().Title + " build"
	}
	return nil, model.Refuse("no_language", "%s does not hold %s", cmp.Or(config.Test.Dir, "the project"), what).
		Then(model.Next{Action: model.DoInit, Why: "Add a language's build files, or describe your test command under [runner] in " + project.ConfigFile + "."})
}

func detect(files model.Files, config project.Config) []*Build {
	languages := registry()
	if config.Test.Language != "" {
		language, err := lookUp(config.Test.Language)
		if err != nil {
			return nil
		}
		languages = []toolchain.Language{language}
	}
	read := newSources(files)
	in := func(dirs ...string) (builds []*Build) {
		for _, dir := range dirs {
			for _, language := range languages {
				if found, ok := language.Detect(project.Sub(read, dir)); ok {
					builds = append(builds, &Build{files: files, sources: read, config: config, dir: dir, language: language.Info(), toolchain: found})
				}
			}
		}
		return builds
	}
	if config.Test.Dir != "" {
		return in(path.Clean(config.Test.Dir))
	}
	dirs := []string{"."}
	if project.Exists(files, workshopDir+"/pom.xml") {
		dirs = []string{workshopDir, "."}
	}
	if builds := in(dirs...); len(builds) > 0 {
		return builds
	}
	return in(topFolders(files)...)
}

// topFolders lists the root's folders, those that hold features first.
func topFolders(files model.Files) []string {
	paths, _ := files.List()
	var withFeatures, others []string
	for _, file := range paths {
		folder, _, nested := strings.Cut(file, "/")
		if !nested || strings.HasPrefix(folder, ".") {
			continue
		}
		if others = append(others, folder); project.IsFeature(file) {
			withFeatures = append(withFeatures, folder)
		}
	}
	withFeatures = slices.Compact(withFeatures)
	return append(withFeatures, slices.DeleteFunc(slices.Compact(others), func(folder string) bool { return slices.Contains(withFeatures, folder) })...)
}
