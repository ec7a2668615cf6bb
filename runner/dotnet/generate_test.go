package dotnet_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
)

const (
	shop      = "src/Shop/Shop.cs"
	units     = "tests/Shop.Tests/Req001Tests.cs"
	stepsFile = "tests/Shop.Tests/StepDefinitions/Req001Steps.cs"
)

func csproj(items ...string) string {
	return "<Project Sdk=\"Microsoft.NET.Sdk\">\n  <ItemGroup>\n    " + strings.Join(items, "\n    ") + "\n  </ItemGroup>\n</Project>\n"
}

func uses(name string) string { return `<PackageReference Include="` + name + `" Version="1.0" />` }

func solutionWith(packages ...string) project.Memory {
	items := []string{`<ProjectReference Include="..\Shop\Shop.csproj" />`}
	for _, name := range packages {
		items = append(items, uses(name))
	}
	return project.Memory{"Shop.slnx": "<Solution>\n</Solution>\n", "Shop/Shop.csproj": csproj(), "Specs/Specs.csproj": csproj(items...)}
}

func TestWideningChangesNoEarlierTest(t *testing.T) {
	w := newWorkshop(t, nil)
	w.Require(`Given 8, when half is called, then it returns 4`)
	defer w.WantUnchanged(units, stepsFile)()
	w.Require(`Given 5000000000, when half is called, then it returns 2500000000`)
	w.WantIn(shop, "public static long Half(long ")

	w.Files[shop] = "namespace Shop;\n\npublic static class Shop\n{\n    public static long Half(long n) => n / 2;\n}\n"
	defer w.WantUnchanged(shop)()
	edits := w.Require(`Given 0.5, when half is called, then it returns 0.25`).HandEdits
	if len(edits) != 1 || edits[0].Place() != shop+":5" || !strings.Contains(edits[0].Message, "to double Half(double n)") {
		t.Errorf("the hand edits are %v", edits)
	}
	w.Reword(1, w.Backlog[0].Criteria...)
}

func TestRewordingRefreshesOnlyWhatIsStillBdds(t *testing.T) {
	w := newWorkshop(t, nil)
	w.Require(`Given 8, when scale is called, then it returns 4`)
	w.Reword(1, `Given the size 8 and the factor 2, when scale is called, then it returns 16`)
	w.WantIn(shop, "int Scale(int size, int factor)")
	w.Reword(1, `Given the factor 3 and the size 8, when scale is called, then it returns 24`)
	w.WantIn(stepsFile, `world.Inputs("size", "factor")`)
	w.WantIn(units, "Expect.That(Shop.Scale(8, 3)).IsEqualTo(24);")
	if got := w.Build().UnitTestFiles("REQ-001"); !slices.Equal(got, []string{units}) || w.Build().UnitTestFiles("REQ-0010") != nil {
		t.Errorf("the unit test files are %v", got)
	}

	w.Files[units] += "\npublic class Mine;\n"
	defer w.WantUnchanged(units)()
	if edits := w.Reword(1, `Given the factor 1 and the size 8, when scale is called, then it returns 8`).HandEdits; len(edits) != 1 || edits[0].File != units {
		t.Errorf("the hand edits are %v", edits)
	}
}

func TestUnitTestsUseTheProjectsLibrary(t *testing.T) {
	for name, want := range map[string][]string{
		"Reqnroll.NUnit":  {"using NUnit.Framework;", "using Shop;", "    [TestCase(8, 4)]\n    [TestCase(2, 1)]\n", "Shop.Shop.Half(", "[Test]"},
		"SpecFlow.MsTest": {"[TestClass]\npublic class", "[TestMethod]\n    [DataRow(8, 4)]"},
	} {
		w := newWorkshop(t, solutionWith(name))
		w.Require(`Given 8, when half is called, then it returns 4`, `Given 2, when half is called, then it returns 1`, `Given 1, when half is called, then it fails`)
		w.WantIn("Specs/Req001Tests.cs", want...)
		w.WantIn("Shop/Shop.cs", "using System;\n\nnamespace Shop;")
	}
}

func TestPendingStepsJoinTheProjectsOwn(t *testing.T) {
	const own = "Specs/Steps/TillSteps.cs"
	w := newWorkshop(t, solutionWith("SpecFlow.NUnit"))
	head := "\ufeffusing TechTalk.SpecFlow;\r\nnamespace Specs\r\n{\r\n\t[Binding]\r\n\tclass TillSteps\r\n\t{\r\n\t\t[Given(@\"the till is (open|shut)\")]\r\n\t\tpublic void Till(string state) { }\r\n"
	w.Files[own] = head + "\t}\r\n}\r\n"
	generated := w.Require(`Given the till is open, when a diner pays for 2 meals (with 50% off), then a receipt titled "Thanks" is sent to her inbox`)
	if len(generated.Edits) != 1 {
		t.Errorf("it changes %d files", len(generated.Edits))
	}
	w.WantIn(own, head+"\r\n\t\t[When(@\"^a diner pays for (-?\\d+) meals \\(with ", "\t\t{\r\n\t\t\tthrow new PendingStepException();\r\n\t\t}\r\n\t}\r\n}\r\n")
}

func TestCompiledStepsAreRefusedWhereTheyCannotBuild(t *testing.T) {
	for code, files := range map[string]project.Memory{
		"old_runtime":           {"Specs/Specs.csproj": csproj("<TargetFramework>net48</TargetFramework>", uses("SpecFlow"), `<ProjectReference Include="../Shop/Shop.csproj" />`)},
		"no_production_project": {"Specs/Specs.csproj": csproj(uses("Reqnroll"))},
		"name_taken":            {"Specs/Literal.cs": "class Literal;"},
	} {
		w := newWorkshop(t, solutionWith("Reqnroll.xUnit"))
		maps.Copy(w.Files, files)
		w.Backlog = []model.Requirement{{ID: "REQ-001", Status: model.Pending, Wording: model.Wording{Criteria: []string{`Given 8, when half is called, then it returns 4`}}}}
		if _, err := w.Generate(w.Backlog[0]); err == nil || model.AsRefusal(err).Code != code {
			t.Errorf("want %s, got %v", code, err)
		}
	}
}

func TestSetup(t *testing.T) {
	central := solutionWith("NUnit")
	central["Directory.Packages.props"] = csproj(`<PackageVersion Include="NUnit" Version="4.0" />`)
	for name, test := range map[string]struct {
		files project.Memory
		want  map[string]string
	}{
		"with Reqnroll":    {solutionWith("Reqnroll.NUnit"), nil},
		"unit tests alone": {solutionWith("xunit.v3"), map[string]string{"Specs/Specs.csproj": `<PackageReference Include="Reqnroll.xunit.v3" Version=`}},
		"central versions": {central, map[string]string{
			"Specs/Specs.csproj":       `<PackageReference Include="Reqnroll.NUnit" />`,
			"Directory.Packages.props": "<ItemGroup>\n    <PackageVersion Include=\"Reqnroll.NUnit\" Version=",
		}},
		"no tests": {project.Memory{"Shop.slnx": "<Solution>\n</Solution>\n", "src/Shop/Shop.csproj": csproj("<TargetFramework>net8.0</TargetFramework>")}, map[string]string{
			"Shop.slnx":                          `<Project Path="tests/Shop.Tests/Shop.Tests.csproj" />`,
			"tests/Shop.Tests/Shop.Tests.csproj": "<TargetFramework>net8.0<",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t, test.files)
			edits, install, err := w.Build().Setup()
			w.Apply(edits)
			if again, _, _ := w.Build().Setup(); err != nil || len(edits) != len(test.want) || (install == "") != (test.want == nil) || len(again) > 0 {
				t.Errorf("%d edits, then %d, with %q and %v", len(edits), len(again), install, err)
			}
			for file, part := range test.want {
				w.WantIn(file, part)
			}
		})
	}
}

func TestRoles(t *testing.T) {
	alone := project.Memory{"Calc.Tests.csproj": csproj(uses("Reqnroll.xUnit")), "features/a.feature": "", "Sneaky.cs": "[Reqnroll.Binding] class Sneaky;"}
	for want, files := range map[model.Role][2][]string{
		model.RoleCode:  {{"Shop/Cart.cs", "Shop/data.json"}, {"Calc.cs"}},
		model.RoleTest:  {{"Specs/Helper.cs", "Specs/data.json"}, {"Tests/Req001Test.cs", "StepDefinitions/GeneratedSteps.cs", "Sneaky.cs"}},
		model.RoleBuild: {{"Shop/Shop.csproj", "Directory.Build.rsp", "NuGet.Config", "Specs/reqnroll.json", "global.json"}, {"Calc.Tests.csproj"}},
		model.RoleOther: {{"Specs/Features/a.feature.cs"}, {"features/a.feature.cs"}},
	} {
		for i, layout := range []project.Memory{solutionWith("Reqnroll.xUnit"), alone} {
			for _, file := range files[i] {
				if got := newWorkshop(t, layout).Build().Role(file); got != want {
					t.Errorf("%s is %s, want %s", file, got, want)
				}
			}
		}
	}
	w := newWorkshop(t, alone)
	w.Require(`Given 8, when half is called, then it returns 4`)
	w.WantIn("Shop.cs", "namespace Calc;")
	w.WantIn("Tests/Req001Tests.cs", "Shop.Half(8)")
	w.WantIn("features/REQ-001.feature", "half")
}

func TestCodeThatDoesNotParseIsRefused(t *testing.T) {
	w := newWorkshop(t, nil)
	w.Files["src/Shop/Shop.cs"] = `"`
	w.Backlog = []model.Requirement{{ID: "REQ-001", Status: model.Pending, Wording: model.Wording{Criteria: []string{`Given 4, when half is called, then it returns 2`}}}}
	if _, err := w.Generate(w.Backlog[0]); !model.Refused(err, "unreadable_source") {
		t.Errorf("got %v, want a refusal", err)
	}
}
