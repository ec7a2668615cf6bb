package python

import (
	"embed"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

//go:embed support reporter/*.py
var templates embed.FS

var template = codegen.Templates(templates, "")

// Scaffold implements toolchain.Language.
func (Language) Scaffold(name string) ([]model.Edit, error) {
	pkg := packageName(name)
	return append([]model.Edit{
		{Path: "pyproject.toml", Content: []byte(template("support/pyproject.toml.txt", "NAME", strings.ReplaceAll(pkg, "_", "-"))), Summary: "the project, with pytest-bdd"},
		{Path: "src/" + pkg + "/__init__.py", Content: []byte{}, Summary: "the package for production code"},
		{Path: "tests/__init__.py", Content: []byte{}, Summary: "the package for tests"},
	}, suiteEdits("tests/test_features.py", "features")...), nil
}

// Ignore implements toolchain.Language.
func (Language) Ignore() []string {
	return []string{".venv/", "__pycache__/", "*.egg-info/", ".pytest_cache/", ".mypy_cache/", ".ruff_cache/", ".coverage"}
}

// Setup implements toolchain.Toolchain.
func (t *Toolchain) Setup() (edits []model.Edit, install string, err error) {
	l := t.layout()
	if l.behaveDir != "" {
		return nil, "", nil
	}
	if edits, err = t.allowTags(); l.usesBDD || err != nil {
		return edits, "", err
	}
	if !t.declares(pytestBDD) {
		install = t.install(environment{}, pytestBDD)
	}
	file := path.Join(t.testDir(), "test_features.py")
	if t.has(file) {
		file = path.Join(t.testDir(), "test_scenarios.py")
	}
	return append(edits, suiteEdits(file, t.FeatureDir())...), install, nil
}

var strictMarks = lazy.Regexp(`(?m)^[^#\n]*--strict(?:-markers)?(?:[^-\w]|$)|^strict_markers\s*=\s*[Tt]rue|^filterwarnings\s*=[\s\["']*error\b`)

// allowTags keeps a requirement's tag from breaking a project that refuses
// unknown marks, since pytest-bdd makes a mark of each tag.
func (t *Toolchain) allowTags() ([]model.Edit, error) {
	settings := t.pytestSettings()
	strict := strictMarks().MatchString(settings) || strings.Contains(strings.ReplaceAll(settings, " ", ""), "\nstrict=true")
	if !strict || slices.ContainsFunc(t.layout().glue, func(file string) bool {
		return strings.Contains(toolchain.Read(t.files, file), "pytest_bdd_apply_tag")
	}) {
		return nil, nil
	}
	file, _, _ := strings.Cut(t.testDir(), "/")
	if file += "/conftest.py"; !t.has(file) || t.has("conftest.py") {
		file = "conftest.py"
	}
	g := &generator{Toolchain: t}
	g.draftOn(t.files)
	g.FollowIndent(oneIndent, ".py", t.Role)
	g.add(file, template("support/apply_tag.py"), "lets scenarios carry requirements' tags")
	generated, err := g.Generated()
	return generated.Edits, err
}

// pytestSettings is the text of pytest's section, in the first file that has one.
func (t *Toolchain) pytestSettings() string {
	return t.settings(`pytest(?:\.ini_options)?`, "pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
}

func (t *Toolchain) settings(tool string, names ...string) string {
	section := regexp.MustCompile(`(?s)\[(?:tool[.:])?` + tool + `\](.*?)(?:\n\[|$)`)
	for _, name := range names {
		if match := section.FindStringSubmatch(toolchain.Read(t.files, name)); match != nil {
			return match[1]
		}
	}
	return ""
}

func suiteEdits(file, features string) []model.Edit {
	suite := template("support/test_features.py", `"FEATURES"`, quote(relative(path.Dir(file), features)))
	return []model.Edit{
		{Path: file, Content: []byte(suite), Summary: "runs the features under pytest"},
		{Path: path.Join(features, ".gitkeep"), Content: []byte{}, Summary: "the folder for feature files"},
	}
}

// testDir is where a new file of unit tests belongs.
func (t *Toolchain) testDir() string {
	best := ""
	for _, file := range t.layout().sources {
		dir := path.Dir(file)
		if !isTestModule(file) || dir == "." {
			continue
		}
		if best == "" || path.Base(dir) == "unit" || path.Base(best) != "unit" && len(dir) < len(best) {
			best = dir
		}
	}
	if !isTestPath(best + "/") {
		return "tests"
	}
	return best
}

func relative(dir, file string) string {
	name, _ := filepath.Rel(dir, file)
	return filepath.ToSlash(name)
}
