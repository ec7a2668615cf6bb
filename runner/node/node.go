// Package node is the JavaScript and TypeScript toolchain: cucumber-js, and the
// project's own unit runner.
package node

import (
	"bytes"
	"context"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/toolchain"
)

const (
	manifestFile    = "package.json"
	cucumberPackage = "@cucumber/cucumber"
	framework       = "Cucumber-JS"
)

// Language is JavaScript, or TypeScript.
type Language struct{ TypeScript bool }

// Toolchain is one npm package.
type Toolchain struct {
	files    model.Files
	typed    bool
	manifest manifest
	broken   error // why the manifest cannot be read
	commands func() []command
}

// manifest is what bdd reads of package.json.
type manifest struct {
	Type, PackageManager          string
	Scripts                       map[string]string
	Dependencies, DevDependencies map[string]string
	Prettier                      json.RawMessage
}

func (m manifest) needs(name string) bool {
	return m.Dependencies[name] != "" || m.DevDependencies[name] != ""
}

// Info implements toolchain.Language.
func (l Language) Info() model.Language {
	if l.TypeScript {
		return model.Language{Name: "typescript", Aliases: []string{"ts"}, Title: "TypeScript", Framework: framework}
	}
	return model.Language{Name: "javascript", Aliases: []string{"js", "node"}, Title: "JavaScript", Framework: framework}
}

// Detect implements toolchain.Language.
func (l Language) Detect(files model.Files) (toolchain.Toolchain, bool) {
	content, err := files.Read(manifestFile)
	if err != nil || project.Exists(files, "tsconfig.json") != l.TypeScript {
		return nil, false
	}
	t := &Toolchain{files: files, typed: l.TypeScript}
	t.broken = json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &t.manifest)
	t.commands = sync.OnceValue(t.testCommands)
	// Projects in other languages often keep a package.json for their tools.
	foreign := func(marker string) bool { return project.Exists(files, marker) }
	if !t.manifest.needs(cucumberPackage) && slices.ContainsFunc([]string{"Cargo.toml", "pyproject.toml", "setup.py"}, foreign) {
		return nil, false
	}
	return t, true
}

// Framework implements toolchain.Toolchain.
func (*Toolchain) Framework() string { return framework }

// FeatureDir implements toolchain.Toolchain.
func (t *Toolchain) FeatureDir() string {
	fallback := "features"
	if dir, found := t.configured(".feature"); found {
		fallback = dir
	}
	return toolchain.FeatureDir(t.files, ".", fallback)
}

// Role implements toolchain.Toolchain.
func (t *Toolchain) Role(file string) model.Role {
	name := path.Base(file)
	stem, _, _ := strings.Cut(name, ".")
	switch {
	case slices.Contains([]string{manifestFile, "package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "pnpm-workspace.yaml", "bun.lock", tsxHook}, name),
		name == file && (stem == "cucumber" || strings.Contains(name, ".config.") || strings.Contains(name, ".setup.")),
		stem == "tsconfig", stem == "jsconfig":
		return model.RoleBuild
	case isTestName(file), strings.HasPrefix(file, "features/") && !isSource(file), strings.HasPrefix(file, "features/support/"),
		toolchain.InFolder(file, "test", "tests", "__tests__", "__mocks__", "__snapshots__", "spec", "e2e", "step_definitions", "step-definitions"):
		return model.RoleTest
	case isSource(file) && mayHoldSteps(file) && (strings.HasPrefix(name, worldFile) || t.mentions(file, cucumberPackage)):
		return model.RoleTest
	}
	return model.RoleCode
}

// mayHoldSteps goes by the path alone, so that a large project has few files read.
func mayHoldSteps(file string) bool {
	return toolchain.ContainsAny(strings.ToLower(file), "step", "feature", "test", "spec", "support", "bdd", "e2e", "acceptance", "integration", "cucumber", "glue")
}

func isSource(file string) bool {
	return slices.Contains([]string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}, path.Ext(file)) && !strings.HasSuffix(file, ".d.ts")
}

func isTyped(file string) bool { return strings.Contains(path.Ext(file), "ts") }

func isTestName(file string) bool {
	kind := path.Ext(toolchain.Stem(file))
	return isSource(file) && (kind == ".test" || kind == ".spec")
}

// mentions reports whether a file holds one of the texts.
func (t *Toolchain) mentions(file string, texts ...string) bool {
	return toolchain.ContainsAny(toolchain.Read(t.files, file), texts...)
}

// sources lists the JavaScript and TypeScript files that are wanted.
func (t *Toolchain) sources(wanted func(file string) bool) (files []string) {
	paths, _ := t.files.List()
	for _, file := range paths {
		if isSource(file) && wanted(file) {
			files = append(files, file)
		}
	}
	return files
}

// Needs implements toolchain.Toolchain.
func (t *Toolchain) Needs(ctx context.Context, dir string) []model.Need {
	needs := []model.Need{toolchain.Probe(ctx, "install Node.js from https://nodejs.org/", "node", "--version")}
	for _, name := range []string{cucumberPackage, "typescript", "tsx", "ts-node", "jest", "vitest", "mocha"} {
		need := model.Need{Name: name}
		if name != cucumberPackage && !t.manifest.needs(name) {
			continue
		}
		for _, modules := range moduleFolders(dir) {
			var installed struct{ Version string }
			if content, err := project.ReadFile(filepath.Join(modules, name, manifestFile)); err == nil && json.Unmarshal(content, &installed) == nil {
				need.Present, need.Version = true, installed.Version
				break
			}
		}
		if !need.Present && t.manifest.needs(name) {
			need.Install = t.packageManager() + " install"
		} else if !need.Present {
			need.Install = t.addCucumber()
		}
		needs = append(needs, need)
	}
	return needs
}

// moduleFolders lists where Node looks for a package, the nearest first.
func moduleFolders(dir string) []string {
	folders := []string{filepath.Join(dir, "node_modules")}
	if parent := filepath.Dir(dir); parent != dir {
		return append(folders, moduleFolders(parent)...)
	}
	return folders
}

func (t *Toolchain) packageManager() string {
	for _, manager := range [][2]string{{"pnpm", "pnpm-lock.yaml"}, {"yarn", "yarn.lock"}, {"bun", "bun.lock"}} {
		if strings.HasPrefix(t.manifest.PackageManager, manager[0]+"@") || project.Exists(t.files, manager[1]) {
			return manager[0]
		}
	}
	return "npm"
}

// Access implements toolchain.Toolchain.
func (*Toolchain) Access(_ context.Context, _, _ string) (toolchain.Access, error) {
	return toolchain.Access{Programs: []string{"node"}, Link: []string{"node_modules"}}, nil
}
