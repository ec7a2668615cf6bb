// Package dotnet is the C# toolchain: Reqnroll or SpecFlow, with xUnit, NUnit
// or MSTest, under dotnet test.
package dotnet

import (
	"context"
	"embed"
	"path"
	"slices"
	"strings"
	"sync"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

//go:embed scaffold support
var templates embed.FS

var template = codegen.Templates(templates, ".txt")

// Language is C# on .NET.
type Language struct{}

// Toolchain is one solution, or one project that stands alone.
type Toolchain struct {
	files    model.Files
	paths    []string
	entry    string // the solution or project that dotnet test is given
	projects func() []*csproj
	steps    func() []*source // the files that may hold step definitions
}

// Info implements toolchain.Language.
func (Language) Info() model.Language {
	return model.Language{Name: "dotnet", Aliases: []string{".net", "c#", "csharp"}, Title: ".NET", Framework: reqnroll}
}

// Detect implements toolchain.Language.
func (Language) Detect(files model.Files) (toolchain.Toolchain, bool) {
	paths, _ := files.List()
	for _, extension := range []string{".slnx", ".sln", ".csproj"} {
		at := slices.IndexFunc(paths, func(file string) bool { return strings.HasSuffix(file, extension) && !strings.Contains(file, "/") })
		if at < 0 {
			continue
		}
		t := &Toolchain{files: files, paths: paths, entry: paths[at]}
		t.projects, t.steps = sync.OnceValue(t.readProjects), sync.OnceValue(t.stepSources)
		return t, slices.ContainsFunc(paths, isProject)
	}
	return nil, false
}

func (t *Toolchain) read(file string) string { return toolchain.Read(t.files, file) }

// Framework implements toolchain.Toolchain.
func (t *Toolchain) Framework() string { return t.home("").cucumber() }

// FeatureDir implements toolchain.Toolchain. Only a test project's own features run.
func (t *Toolchain) FeatureDir() string {
	home := t.home("")
	usual := path.Join(home.dir(), "Features")
	if found := toolchain.FeatureDir(t.files, home.dir(), usual); t.projectOf(found+"/") == home {
		return found
	}
	return usual
}

// Role implements toolchain.Toolchain.
func (t *Toolchain) Role(file string) model.Role {
	name := strings.ToLower(path.Base(file))
	switch {
	case isCodeBehind(file):
		return model.RoleOther
	case slices.Contains([]string{".sln", ".slnx", ".slnf", ".csproj", ".fsproj", ".vbproj", ".props", ".targets", ".rsp", ".user", ".runsettings", ".ruleset"}, path.Ext(name)),
		slices.Contains([]string{"global.json", "nuget.config", "packages.config", "packages.lock.json", "reqnroll.json", "specflow.json", "xunit.runner.json", "testconfig.json"}, name):
		return model.RoleBuild
	}
	p := t.projectOf(file)
	if p != nil && p.isTests() && (!p.holdsProduction() || t.looksLikeTest(p, file)) {
		return model.RoleTest
	}
	return model.RoleCode
}

// isCodeBehind recognises what each build generates from a feature.
func isCodeBehind(file string) bool { return strings.HasSuffix(file, ".feature.cs") }

// looksLikeTest tells the tests from the production code of a project that has both.
func (t *Toolchain) looksLikeTest(p *csproj, file string) bool {
	top, _, nested := strings.Cut(strings.ToLower(strings.TrimPrefix(file, p.dir()+"/")), "/")
	if nested && slices.Contains([]string{"test", "tests", "features", "steps", "stepdefinitions", "support", "hooks", "drivers"}, top) {
		return true
	}
	return path.Ext(file) == ".cs" && testCode().MatchString(t.read(file))
}

var testCode = lazy.Regexp(`\b(?:Reqnroll|TechTalk\.SpecFlow|Xunit|NUnit\.Framework|TestTools\.UnitTesting)[;.]|\[(?:Binding|Fact|Theory|Test|TestCase|TestMethod)\b`)

// Needs implements toolchain.Toolchain. The runtime alone has no version to give.
func (*Toolchain) Needs(ctx context.Context, _ string) []model.Need {
	sdk := toolchain.Probe(ctx, "install the .NET SDK from https://dotnet.microsoft.com/download", "dotnet", "--version")
	sdk.Name = "the .NET SDK"
	return []model.Need{sdk}
}
