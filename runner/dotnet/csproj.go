package dotnet

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// csproj is a C# project, as far as reading its file tells.
type csproj struct {
	path       string
	settings   string   // its XML, and then that of the Directory.Build.props around it, without comments
	packages   []string // in lower case
	references []string // the paths of other projects
	sources    []string
}

func (p *csproj) dir() string { return path.Dir(p.path) }

// file finds the source that is named after a class, or returns "".
func (p *csproj) file(class string) string {
	if at := slices.IndexFunc(p.sources, func(file string) bool { return strings.EqualFold(toolchain.Stem(file), class) }); at >= 0 {
		return p.sources[at]
	}
	return ""
}

// uses reports whether the name of some package holds this text.
func (p *csproj) uses(text string) bool {
	return slices.ContainsFunc(p.packages, func(name string) bool { return strings.Contains(name, strings.ToLower(text)) })
}

// The two Cucumber runners. Reqnroll is SpecFlow's successor, with the same attributes.
const (
	reqnroll = "Reqnroll"
	specFlow = "SpecFlow"
)

func (p *csproj) hasCucumber() bool { return p.uses(reqnroll) || p.uses(specFlow) }

func (p *csproj) cucumber() string {
	if p.uses(specFlow) && !p.uses(reqnroll) {
		return specFlow
	}
	return reqnroll
}

// cucumberNamespace is where the project's step attributes come from.
func (p *csproj) cucumberNamespace() string {
	if p.cucumber() == specFlow {
		return "TechTalk.SpecFlow"
	}
	return reqnroll
}

// library is a unit-test library, which also runs the scenarios.
type library struct {
	name      string // in the name of its package, and of Reqnroll's adapter for it
	namespace string
	category  string // what a tag is called in a filter
	// The attributes of a test class, a plain test, a test with rows, and a row.
	class, test, table, row string
}

func xunit() library {
	return library{name: "xUnit", namespace: "Xunit", category: "Category", test: "Fact", table: "Theory", row: "InlineData"}
}

func libraries() []library {
	return []library{
		xunit(),
		{name: "NUnit", namespace: "NUnit.Framework", category: "TestCategory", test: "Test", row: "TestCase"},
		{name: "MsTest", namespace: "Microsoft.VisualStudio.TestTools.UnitTesting", category: "TestCategory", class: "TestClass", test: "TestMethod", table: "TestMethod", row: "DataRow"},
	}
}

func (p *csproj) library() (l library, found bool) {
	for _, l := range libraries() {
		if p.uses(l.name) {
			return l, true
		}
	}
	return xunit(), false
}

func (p *csproj) isTests() bool {
	_, found := p.library()
	return found || p.hasCucumber() || p.uses("Microsoft.NET.Test.Sdk")
}

// holdsProduction recognises a test project that is the whole build.
func (p *csproj) holdsProduction() bool { return p.dir() == "." && len(p.references) == 0 }

// property returns the first value of an MSBuild property that needs no evaluating.
func (p *csproj) property(name string) string {
	if m := regexp.MustCompile(`<` + name + `>\s*([^<$]*?)\s*</`).FindStringSubmatch(p.settings); m != nil {
		return m[1]
	}
	return ""
}

func (p *csproj) framework() string {
	first, _, _ := strings.Cut(p.property("TargetFrameworks?"), ";")
	return first
}

// namespace is the project's root namespace.
func (p *csproj) namespace() string {
	parts := strings.Split(cmp.Or(p.property("RootNamespace"), toolchain.Stem(p.path)), ".")
	for i, part := range parts {
		if !wholeIdentifier().MatchString(part) {
			parts[i] = codegen.Pascal(model.NameOf(part))
		}
	}
	return strings.Join(parts, ".")
}

// system lists the System namespace unless the project imports it everywhere.
func (p *csproj) system() []string {
	if implicit := p.property("ImplicitUsings"); implicit == "enable" || implicit == "true" {
		return nil
	}
	return []string{"System"}
}
