package runner

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/toolchain"
)

// Build is one language's build in a project, as seen through the files it was
// detected in. Its paths are relative to the project's root.
type Build struct {
	files     model.Files
	sources   *sources // what the toolchain reads them through
	config    project.Config
	dir       string
	language  model.Language
	toolchain toolchain.Toolchain
}

// Language is the build's language.
func (b *Build) Language() model.Language { return b.language }

// Framework names the build's Cucumber runner.
func (b *Build) Framework() string { return b.toolchain.Framework() }

// Dir is the build's folder: "." for the root.
func (b *Build) Dir() string { return b.dir }

// FeatureDir is where a new feature file belongs.
func (b *Build) FeatureDir() string { return b.outer(b.toolchain.FeatureDir()) }

// Needs reports what must be installed. It runs none of the project's code.
func (b *Build) Needs(ctx context.Context, root string) []model.Need {
	return b.toolchain.Needs(ctx, filepath.Join(root, b.dir))
}

// Setup returns what a project with no Cucumber lacks, and the command that
// installs it. Both are empty when nothing is missing.
func (b *Build) Setup() (edits []model.Edit, install string, err error) {
	edits, install, err = b.toolchain.Setup()
	for i := range edits {
		edits[i].Path = b.outer(edits[i].Path)
	}
	return edits, install, err
}

// Glue discovers the step definitions by reading the source.
func (b *Build) Glue() (model.Glue, error) {
	glue, err := b.toolchain.Glue()
	definitions := make([]model.StepDefinition, len(glue.Definitions)) // the toolchain may keep its own
	for i, definition := range glue.Definitions {
		definition.File = b.outer(definition.File)
		definitions[i] = definition
	}
	glue.Definitions = definitions
	isTest := func(file string) bool { return b.Role(file) == model.RoleTest }
	return glue, cmp.Or(b.sources.missed(isTest), b.outerError(err))
}

// UnitTestFiles lists the existing files that hold a requirement's own unit tests.
func (b *Build) UnitTestFiles(id string) []string { return b.outerAll(b.toolchain.UnitTestFiles(id)) }

// Generate writes what the plan needs and the project lacks.
func (b *Build) Generate(plan model.Plan, parts model.Parts) (model.Generated, error) {
	if !parts.Steps && !parts.UnitTests {
		return model.Generated{}, nil
	}
	plan.Requirement.FeatureFile = b.inner(plan.Requirement.FeatureFile)
	generated, err := b.toolchain.Generate(plan, parts)
	for i := range generated.Edits {
		generated.Edits[i].Path = b.outer(generated.Edits[i].Path)
	}
	for i := range generated.HandEdits {
		generated.HandEdits[i].File = b.outer(generated.HandEdits[i].File)
	}
	generated.ProductionFiles = b.outerAll(generated.ProductionFiles)
	err = b.outerError(err)
	involved := func(file string) bool {
		return err != nil && model.AsRefusal(err).At.File == file ||
			slices.ContainsFunc(generated.Edits, func(edit model.Edit) bool { return edit.Path == file })
	}
	return generated, cmp.Or(b.sources.missed(involved), err)
}

// outer turns the toolchain's path into the project's.
func (b *Build) outer(file string) string {
	if file == "" {
		return ""
	}
	return path.Join(b.dir, file)
}

func (b *Build) outerAll(files []string) (all []string) {
	for _, file := range files {
		all = append(all, b.outer(file))
	}
	return all
}

func (b *Build) outerError(err error) error {
	if err == nil || model.AsRefusal(err).At.File == "" {
		return err
	}
	refusal := *model.AsRefusal(err)
	refusal.At.File, refusal.Next.At.File = b.outer(refusal.At.File), b.outer(refusal.Next.At.File)
	return &refusal
}

// inner turns the project's path into the toolchain's.
func (b *Build) inner(file string) string {
	if file == "" || b.dir == "." {
		return file
	}
	if inside, ok := strings.CutPrefix(file, b.dir+"/"); ok {
		return inside
	}
	return strings.Repeat("../", 1+strings.Count(b.dir, "/")) + file
}
