// Package golang is the Go toolchain: godog and go test.
package golang

import (
	"context"
	"go/version"
	"path"
	"strings"

	"bdd/model"
	"bdd/runner/toolchain"
)

const (
	godogPath    = "github.com/cucumber/godog"
	godogVersion = "v0.16.0"
	// oldestGodog is the first release that runs several formatters at once.
	oldestGodog = "v0.12.0"
	// keywordGodog is the first that tells Given from Then. Without that, a
	// sentence that sets a value could stand in for the one that checks it.
	keywordGodog = "v0.13.0"
	getGodog     = "go get " + godogPath + "@" + godogVersion
)

// Language is Go.
type Language struct{}

// Toolchain is one Go module.
type Toolchain struct {
	files    model.Files // the module's folder is the root
	module   string      // the module path
	godog    string      // the version that go.mod requires, or ""
	requires []string    // each as path@version
}

// Info implements toolchain.Language.
func (Language) Info() model.Language {
	return model.Language{Name: "go", Aliases: []string{"golang"}, Title: "Go", Framework: "godog"}
}

// Detect implements toolchain.Language.
func (Language) Detect(files model.Files) (toolchain.Toolchain, bool) {
	content, err := files.Read("go.mod")
	if err != nil {
		return nil, false
	}
	t := &Toolchain{files: files}
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\ufeff")) {
		line, _, _ = strings.Cut(line, "//")
		words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(line), "require"))
		if len(words) != 2 {
			continue
		}
		switch words[0] {
		case "module":
			t.module = strings.Trim(words[1], "\"`")
		case godogPath:
			t.godog = words[1]
		}
		if strings.Contains(words[0], ".") {
			t.requires = append(t.requires, words[0]+"@"+words[1])
		}
	}
	return t, true
}

// Framework implements toolchain.Toolchain.
func (*Toolchain) Framework() string { return "godog" }

// FeatureDir implements toolchain.Toolchain.
func (t *Toolchain) FeatureDir() string {
	dir := t.suiteDir()
	return toolchain.FeatureDir(t.files, dir, path.Join(dir, "features"))
}

// Role implements toolchain.Toolchain. Steps may live in an ordinary package.
func (t *Toolchain) Role(file string) model.Role {
	switch path.Base(file) {
	case "go.mod", "go.sum", "go.work", "go.work.sum", "Makefile":
		return model.RoleBuild
	}
	switch {
	case toolchain.InFolder(file, "vendor"):
		return model.RoleBuild
	case strings.HasSuffix(file, "_test.go"), toolchain.InFolder(file, "testdata"):
		return model.RoleTest
	case strings.HasSuffix(file, ".go") && mayHoldSteps(file) && t.importsGodog(file):
		return model.RoleTest
	}
	return model.RoleCode
}

// mayHoldSteps goes by the path alone, so that classifying a large project reads few files.
func mayHoldSteps(file string) bool {
	return toolchain.ContainsAny(strings.ToLower(file), "step", "feature", "test", "spec", "bdd", "e2e", "acceptance", "integration", "godog", "cucumber")
}

// Needs implements toolchain.Toolchain.
func (t *Toolchain) Needs(ctx context.Context, _ string) []model.Need {
	needs := []model.Need{toolchain.Probe(ctx, "install Go from https://go.dev/dl/", "go", "version")}
	if t.godogBefore(oldestGodog) {
		needs = append(needs, model.Need{Name: "godog " + oldestGodog + " or later", Version: t.godog, Install: getGodog})
	}
	return needs
}

func (t *Toolchain) godogBefore(release string) bool {
	asGo := func(v string) string { return "go1" + strings.TrimPrefix(v, "v0") }
	return strings.HasPrefix(t.godog, "v0.") && version.IsValid(asGo(t.godog)) && version.Compare(asGo(t.godog), asGo(release)) < 0
}
