package dotnet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"html"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

const (
	targetFramework = "net10.0"
	reqnrollVersion = "3.3.4"
)

type nugetPackage struct{ name, version string }

func testPackages() []nugetPackage {
	return []nugetPackage{
		{"Microsoft.NET.Test.Sdk", "17.11.1"},
		{"Reqnroll.xUnit", reqnrollVersion},
		{"xunit", "2.9.2"},
		{"xunit.runner.visualstudio", "2.8.2"},
	}
}

// item writes the package as an MSBuild item. A project whose versions are kept centrally gives none.
func (n nugetPackage) item(kind string, versioned bool) string {
	if !versioned {
		return fmt.Sprintf(`<%s Include="%s" />`, kind, n.name)
	}
	return fmt.Sprintf(`<%s Include="%s" Version="%s" />`, kind, n.name, n.version)
}

// testsOf is the path of a new test project.
func testsOf(name string) string { return "tests/" + name + ".Tests/" + name + ".Tests.csproj" }

func testProject(production, framework string, versioned bool) string {
	var packages strings.Builder
	for _, n := range testPackages() {
		packages.WriteString("    " + n.item("PackageReference", versioned) + "\n")
	}
	return template("scaffold/tests.csproj", "$FRAMEWORK", framework, "$PACKAGES", packages.String(), "$PRODUCTION", html.EscapeString("../../"+production))
}

func solution(production, tests string) string {
	return template("scaffold/solution.slnx", "$PRODUCTION", html.EscapeString(production), "$TESTS", html.EscapeString(tests))
}

// Scaffold implements toolchain.Language.
func (Language) Scaffold(name string) ([]model.Edit, error) {
	name = typeIdentifier(model.Name(cmp.Or(strings.Join(toolchain.Words(string(model.NameOf(name))), " "), "app")))
	production := "src/" + name + "/" + name + ".csproj"
	return []model.Edit{
		{Path: name + ".slnx", Content: []byte(solution(production, testsOf(name))), Summary: "the solution"},
		{Path: production, Content: []byte(template("scaffold/library.csproj", "$FRAMEWORK", targetFramework)), Summary: "the production project"},
		{Path: testsOf(name), Content: []byte(testProject(production, targetFramework, true)), Summary: "the test project, with Reqnroll and xUnit"},
	}, nil
}

// Ignore implements toolchain.Language.
func (Language) Ignore() []string { return []string{"bin/", "obj/", "TestResults/", "*.feature.cs"} }

// Setup implements toolchain.Toolchain. It adds Reqnroll to a test project, or a
// test project to a build that has none.
func (t *Toolchain) Setup() (edits []model.Edit, install string, err error) {
	home := t.home("")
	if home.hasCucumber() {
		return nil, "", nil
	}
	drafts, packages := codegen.NewDrafts(t.files), testPackages()
	central := t.nearest(home.path, "Directory.Packages.props")
	if home.isTests() {
		library, _ := home.library()
		packages = []nugetPackage{{"Reqnroll." + library.name, reqnrollVersion}}
		if home.uses("xunit.v3") {
			packages[0].name = "Reqnroll.xunit.v3"
		}
		addItem(drafts, home.path, "PackageReference", packages[0].item("PackageReference", central == ""))
	} else {
		t.addTestProject(drafts, home, central == "")
	}
	for _, n := range packages {
		if central != "" && !strings.Contains(strings.ToLower(t.read(central)), `"`+strings.ToLower(n.name)+`"`) {
			addItem(drafts, central, "PackageVersion", n.item("PackageVersion", true))
		}
	}
	generated, err := drafts.Generated()
	return generated.Edits, "dotnet restore", err
}

func (t *Toolchain) addTestProject(drafts *codegen.Drafts, tests *csproj, versioned bool) {
	production, framework := tests.references[0], targetFramework
	if p := t.projectOf(production); p != nil && runnable().MatchString(p.framework()) {
		framework = p.framework()
	}
	drafts.Write(tests.path, testProject(production, framework, versioned), "a test project, with Reqnroll and xUnit")
	if path.Dir(production) == "." { // it would compile the tests as its own sources
		addBefore(drafts, production, "</Project>", "  <PropertyGroup>\n    <DefaultItemExcludes>$(DefaultItemExcludes);tests/**</DefaultItemExcludes>\n  </PropertyGroup>\n\n", "leaves the tests to their own project")
	}
	const summary = "the test project"
	switch path.Ext(t.entry) {
	case ".slnx":
		addBefore(drafts, t.entry, "</Solution>", `  <Project Path="`+html.EscapeString(tests.path)+"\" />\n", summary)
	case ".sln":
		text, _ := drafts.Read(t.entry)
		drafts.Write(t.entry, withProject(text, tests.path), summary)
	default:
		drafts.Write(toolchain.Stem(production)+".sln", withProject(withProject(template("scaffold/solution.sln"), production), tests.path), "a solution")
	}
}

var runnable = lazy.Regexp(`^net\d`)

// addItem puts an item before the first of its kind that no condition governs, or in a group of its own.
func addItem(drafts *codegen.Drafts, file, kind, item string) {
	const summary = "Reqnroll"
	text, _ := drafts.Read(file)
	code := blank(xmlComment(), text)
	for _, m := range itemGroup().FindAllStringSubmatchIndex(code, -1) {
		if code[m[4]:m[5]] == kind {
			drafts.Write(file, text[:m[2]]+codegen.IndentAt(text, m[3])+item+"\n"+text[m[2]:], summary)
			return
		}
	}
	addBefore(drafts, file, "</Project>", "  <ItemGroup>\n    "+item+"\n  </ItemGroup>\n\n", summary)
}

var itemGroup = lazy.Regexp(`<ItemGroup>[ \t]*\n(\s*)<(\w+)`)

func addBefore(drafts *codegen.Drafts, file, closer, lines, summary string) {
	text, _ := drafts.Read(file)
	if at := strings.LastIndex(text, closer); at >= 0 {
		drafts.Write(file, text[:at]+lines+text[at:], summary)
	}
}

var slnConfiguration = lazy.Regexp(`(?m)^\s*((\w[^|={\n]*)\|[^={\n]+) = `)

// withProject adds a project to a .sln file, which builds it in each of its configurations.
func withProject(sln, file string) string {
	const csharp, section = "{FAE04EC0-301F-11D3-BF4B-00C04F79EFBC}", "\tGlobalSection(ProjectConfigurationPlatforms) = postSolution\n"
	id := guid(file)
	var builds []string
	for _, m := range slnConfiguration().FindAllStringSubmatch(sln, -1) {
		builds = append(builds, fmt.Sprintf("\t\t%[1]s.%[2]s.ActiveCfg = %[3]s|Any CPU\n\t\t%[1]s.%[2]s.Build.0 = %[3]s|Any CPU\n", id, m[1], m[2]))
	}
	entry := fmt.Sprintf("\nProject(\"%s\") = \"%s\", \"%s\", \"%s\"\nEndProject", csharp, toolchain.Stem(file), strings.ReplaceAll(file, "/", `\`), id)
	return strings.NewReplacer("\nGlobal\n", entry+"\nGlobal\n", section, section+strings.Join(slices.Compact(builds), "")).Replace(sln)
}

// guid is the same for the same name, so that generating twice changes nothing.
func guid(name string) string {
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("{%X-%X-%X-%X-%X}", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
