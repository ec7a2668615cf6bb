package java

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// Scaffold implements toolchain.Language.
func (Language) Scaffold(name string) ([]model.Edit, error) {
	words := toolchain.Words(name)
	pom := template("scaffold/pom.xml", "$ARTIFACT", cmp.Or(strings.Join(words, "-"), "app"))
	edits, err := open(project.Memory{"pom.xml": pom}, maven()).setUp(examplePackage(words))
	quick := model.Edit{Path: ".mvn/jvm.config", Content: []byte("-XX:TieredStopAtLevel=1\n"), Summary: "starts Maven sooner"}
	return append(edits, quick), err
}

func examplePackage(words []string) string {
	name := strings.Join(words, "")
	if name == "" || name[0] <= '9' || slices.Contains(strings.Fields(keywords), name) {
		name = "app" + name
	}
	return "com.example." + name
}

// Ignore implements toolchain.Language.
func (Language) Ignore() []string { return []string{"target/"} }

// Setup implements toolchain.Toolchain.
func (t *Toolchain) Setup() (edits []model.Edit, install string, err error) {
	if len(t.cucumber()) > 0 || slices.ContainsFunc(t.modules(), func(module string) bool { return strings.Contains(t.buildText(module), "io.cucumber") }) {
		return nil, "", nil
	}
	pkg, found := t.mainPackage(t.home(""))
	if !found {
		pkg = examplePackage(nil)
	}
	edits, err = t.setUp(pkg)
	return edits, t.fetchCommand(), err
}

func (t *Toolchain) setUp(pkg string) ([]model.Edit, error) {
	module, drafts := t.home(""), codegen.NewDrafts(t.files)
	needs := t.cucumberNeeds(module)
	if err := t.declare(drafts, module, needs, "the build, with Cucumber"); err != nil {
		return nil, err
	}
	tests := placeIn(module, "test", pkg)
	runner := template("scaffold/"+string(needs.framework)+".java", "$PACKAGE", pkg)
	if pkg == "" { // Cucumber looks everywhere, the default package included, unless it is told where
		runner = regexp.MustCompile(`(?m)^.*(?:GLUE_PROPERTY_NAME|ConfigurationParameter).*\n\n?`).ReplaceAllString(runner, "")
	}
	drafts.Write(tests.file("RunCucumberTest"), tests.header()+runner, "runs the features with the unit tests")
	drafts.Write(path.Join(module, "src/test/resources/features/.gitkeep"), "", "the folder for feature files")
	generated, err := drafts.Generated()
	return generated.Edits, err
}
