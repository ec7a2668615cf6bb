// Package python runs pytest-bdd or behave, with pytest, on the project's own
// interpreter, and writes their steps, unit tests and stubs.
package python

import (
	"path"
	"slices"
	"strings"
	"sync"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/toolchain"
)

// The frameworks, as pip names them.
const (
	pytestBDD = "pytest-bdd"
	behave    = "behave"
)

// Language is Python.
type Language struct{}

// Toolchain is one Python project.
type Toolchain struct {
	files  model.Files
	layout func() layout
}

// layout is where a project keeps its Python.
type layout struct {
	sources    []string // every .py file
	glue       []string // those that belong to a Cucumber runner
	behaveDir  string   // behave's steps folder, or ""
	usesPytest bool     // it has tests that pytest collects
	usesBDD    bool     // it has pytest-bdd
}

// Info implements toolchain.Language.
func (Language) Info() model.Language {
	return model.Language{Name: "python", Aliases: []string{"py"}, Title: "Python", Framework: pytestBDD}
}

// Detect implements toolchain.Language. Other builds keep a requirements.txt
// for their tools, so the lesser signs need Python tests as well.
func (Language) Detect(files model.Files) (toolchain.Toolchain, bool) {
	t := &Toolchain{files: files}
	t.layout = sync.OnceValue(t.survey)
	if t.has("pyproject.toml", "setup.py", "Pipfile", "pytest.ini", "pytest.toml", "behave.ini", ".behaverc") {
		return t, true
	}
	paths, _ := files.List()
	lesser := t.has("requirements.txt", "requirements-dev.txt", "setup.cfg", "tox.ini", "conftest.py")
	return t, slices.ContainsFunc(paths, func(file string) bool {
		return path.Ext(file) == ".py" && (strings.HasPrefix(file, "features/steps/") || lesser && isTestModule(file))
	})
}

func (t *Toolchain) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return project.Exists(t.files, name) })
}

func (t *Toolchain) survey() (l layout) {
	paths, _ := t.files.List()
	for _, file := range paths {
		if path.Ext(file) != ".py" || toolchain.InFolder(file, "testdata") {
			continue
		}
		l.sources = append(l.sources, file)
		l.usesPytest = l.usesPytest || isTestModule(file)
		if !isTestPath(file) && !strings.Contains(file, "step") && path.Base(file) != "environment.py" {
			continue
		}
		content := toolchain.Read(t.files, file)
		above, _, inSteps := strings.Cut("/"+file, "/steps/")
		importsBehave := toolchain.ContainsAny(content, "from behave", "import behave")
		switch {
		case strings.Contains(content, "pytest_bdd"):
			l.usesBDD = true
		// behave hands its decorators to a step file that imports nothing.
		case inSteps && (importsBehave || path.Base(above) == "features" && toolchain.ContainsAny(strings.ToLower(content), "@given(", "@when(", "@then(", "@step(")):
			if dir := (above + "/steps")[1:]; l.behaveDir == "" || len(dir) < len(l.behaveDir) {
				l.behaveDir = dir
			}
		case !importsBehave:
			continue
		}
		l.glue = append(l.glue, file)
	}
	if l.behaveDir == "" && !l.usesBDD && (t.has("behave.ini", ".behaverc", "features/environment.py") || t.declares(behave)) {
		l.behaveDir = path.Join(toolchain.FeatureDir(t.files, ".", "features"), "steps")
	}
	return l
}

// declares reports whether a list of dependencies names the package.
func (t *Toolchain) declares(pkg string) bool {
	return slices.ContainsFunc([]string{"pyproject.toml", "requirements.txt", "requirements-dev.txt", "Pipfile", "setup.py", "setup.cfg"}, func(name string) bool {
		for line := range strings.Lines(strings.ReplaceAll(toolchain.Read(t.files, name), "_", "-")) {
			line, _, _ = strings.Cut(line, "#")
			if slices.Contains(strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'[],=<>~!;", r) }), pkg) {
				return true
			}
		}
		return false
	})
}

// Framework implements toolchain.Toolchain.
func (t *Toolchain) Framework() string {
	if t.layout().behaveDir != "" {
		return behave
	}
	return pytestBDD
}

// FeatureDir implements toolchain.Toolchain.
func (t *Toolchain) FeatureDir() string {
	switch steps := t.layout().behaveDir; {
	case steps == "":
		return toolchain.FeatureDir(t.files, ".", "features")
	case path.Base(path.Dir(steps)) == "features":
		return path.Dir(steps)
	default:
		return toolchain.FeatureDir(t.files, path.Dir(steps), path.Join(path.Dir(steps), "features"))
	}
}

// Role implements toolchain.Toolchain.
func (t *Toolchain) Role(file string) model.Role {
	l := t.layout()
	_, isGlue := slices.BinarySearch(l.glue, file)
	home := path.Dir(l.behaveDir)
	switch {
	case isLeftover(file):
		return model.RoleOther
	case isBuildFile(file):
		return model.RoleBuild
	case isGlue, isTestPath(file):
		return model.RoleTest
	case l.behaveDir != "" && (within(file, home) || within(file, l.behaveDir) || file == "environment.py"):
		return model.RoleTest
	}
	return model.RoleCode
}

// isLeftover recognises what a run or an install writes.
func isLeftover(file string) bool {
	name := path.Base(file)
	return toolchain.InFolder(file, "htmlcov", ".hypothesis", ".benchmarks", "allure-results") || strings.Contains(file, ".egg-info/") ||
		name == ".coverage" || strings.HasPrefix(name, ".coverage.") || path.Ext(name) == ".pyc" || file == name && path.Ext(name) == ".output" ||
		strings.HasPrefix(name, "TESTS-") && path.Ext(name) == ".xml" ||
		slices.Contains([]string{"coverage.xml", "junit.xml", "rerun.txt", "rerun_failing.features"}, name)
}

func isBuildFile(file string) bool {
	switch name := path.Base(file); name {
	case "pyproject.toml", "setup.cfg", "tox.ini", "pytest.ini", "pytest.toml", "behave.ini", "Pipfile", "Pipfile.lock",
		"uv.lock", "uv.toml", "poetry.lock", "poetry.toml", "sitecustomize.py", "usercustomize.py":
		return true
	default:
		if path.Ext(name) == ".txt" && (strings.HasPrefix(name, "requirements") || within(file, "requirements")) {
			return true
		}
	}
	// A module at the top with a runner's name would be imported in its place.
	top, _, _ := strings.Cut(strings.TrimPrefix(file, "src/"), "/")
	return slices.Contains(strings.Fields(runnerModules), strings.TrimSuffix(top, ".py"))
}

const runnerModules = "setup noxfile pytest _pytest pluggy pytest_bdd behave parse parse_type gherkin bdd_events bdd_pytest bdd_behave"

func isTestModule(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, "test_") && path.Ext(name) == ".py" || strings.HasSuffix(name, "_test.py")
}

func isTestPath(file string) bool {
	return isTestModule(file) || path.Base(file) == "conftest.py" || toolchain.InFolder(file, "tests", "test", "step_defs")
}

func within(file, dir string) bool { return strings.HasPrefix(file, dir+"/") }
