package rust

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

var (
	// scaffoldLock pins the dependencies. It lacks only the project's own package.
	//go:embed scaffold/Cargo.lock.txt
	scaffoldLock string
	//go:embed scaffold/cucumber.rs
	scaffoldSuite string
)

// cucumber-rs brings the other three with it, so they add no download.
const (
	needCucumber = `cucumber = "0.23"`
	needFutures  = `futures = { version = "0.3", default-features = false, features = ["executor"] }`
	needSerde    = `serde = "1"`
	needJSON     = `serde_json = "1"`
)

const (
	scaffoldManifest = `[package]
name = %q
version = "0.1.0"
edition = "2024"

[dev-dependencies]
` + needCucumber + "\n" + needFutures + "\n" + needSerde + "\n" + needJSON + `

%s
# Dependencies build sooner without debug information.
[profile.dev.package."*"]
debug = false
`
	suiteTarget = "[[test]]\nname = %q\nharness = false\n"
	lockEntry   = "[[package]]\nname = "
)

// Scaffold implements toolchain.Language.
func (Language) Scaffold(name string) ([]model.Edit, error) {
	pkg := packageName(name)
	manifest := fmt.Sprintf(scaffoldManifest, pkg, fmt.Sprintf(suiteTarget, "cucumber"))
	return []model.Edit{
		{Path: manifestFile, Content: []byte(manifest), Summary: "the package, with cucumber-rs"},
		{Path: lockFile, Content: []byte(lockWith(pkg)), Summary: "the versions of cucumber-rs and what it needs"},
		{Path: "src/lib.rs", Content: []byte("//! The " + pkg + " library.\n"), Summary: "the library"},
		{Path: "tests/cucumber.rs", Content: []byte(scaffoldSuite), Summary: "runs the features under cargo test"},
		{Path: "features/.gitkeep", Content: []byte{}, Summary: "the folder for feature files"},
	}, nil
}

// Ignore implements toolchain.Language.
func (Language) Ignore() []string { return []string{"/target"} }

// lockWith puts the package where cargo would, so that the first run changes nothing.
func lockWith(pkg string) string {
	entries := strings.Split(scaffoldLock+"\n", lockEntry)
	own := fmt.Sprintf("%q\nversion = \"0.1.0\"\ndependencies = [\n \"cucumber\",\n \"futures\",\n \"serde\",\n \"serde_json\",\n]\n\n", pkg)
	at, _ := slices.BinarySearch(entries[1:], own)
	return strings.TrimSuffix(strings.Join(slices.Insert(entries, 1+at, own), lockEntry), "\n")
}

// packageName makes a name that cargo accepts and that no dependency has.
func packageName(title string) string {
	name := strings.Join(toolchain.Words(title), "-")
	taken := strings.Contains(strings.ReplaceAll(scaffoldLock, "_", "-"), lockEntry+`"`+name+`"`) ||
		slices.Contains(strings.Fields(keywords+" std core alloc test proc-macro build deps examples incremental probe calls criteria"), name)
	switch {
	case name == "":
		return "app"
	case name[0] <= '9':
		return "app-" + name
	case taken:
		return name + "-app"
	}
	return name
}

// Setup implements toolchain.Toolchain.
func (t *Toolchain) Setup() (edits []model.Edit, install string, err error) {
	if len(t.suites()) > 0 {
		return nil, "", nil
	}
	home, err := t.home()
	if err != nil {
		return nil, "", err
	}
	name := codegen.Scope{}
	for _, test := range t.testTargets(home) {
		name[test.Name] = true
	}
	suite := name.Take("cucumber", codegen.Snake)
	features := toolchain.FeatureDir(project.Sub(t.files, home.dir), ".", "features")

	drafts := codegen.NewDrafts(t.files)
	drafts.FollowIndent("    ", ".rs", t.Role)
	home.require(drafts, needCucumber, needFutures, needSerde, needJSON)
	appendTo(drafts, home.path(manifestFile), fmt.Sprintf(suiteTarget, suite), "the test that runs the features")
	code := strings.NewReplacer(`"features"`, quote(features), "`features`", "`"+features+"`").Replace(scaffoldSuite)
	file := home.path("tests", suite+".rs")
	drafts.Write(file, drafts.Indented(file, code), "runs the features under cargo test")
	drafts.Write(home.path(features, ".gitkeep"), "", "the folder for feature files")
	if !home.uses("cucumber") {
		install = "cargo fetch"
	}
	generated, err := drafts.Generated()
	return generated.Edits, install, err
}
