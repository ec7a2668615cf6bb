package java

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"bdd/model/lazy"
	"bdd/runner/toolchain"
)

// sourceSet splits a path such as app/src/test/java/A.java into its module and its source set.
func sourceSet(file string) (module, set string) {
	module, rest, found := strings.Cut("/"+file, "/src/")
	if !found {
		return ".", ""
	}
	set, _, _ = strings.Cut(rest, "/")
	return path.Join(".", module), set
}

func moduleOf(file string) string {
	module, _ := sourceSet(file)
	return module
}

func inTests(file string) bool {
	_, set := sourceSet(file)
	if set == "" {
		set, _, _ = strings.Cut(file, "/")
	}
	return strings.HasPrefix(set, "test") || strings.HasSuffix(set, "Test") || strings.HasSuffix(set, "-test") ||
		slices.Contains([]string{"it", "e2e", "cucumber"}, set)
}

func isSource(file string) bool { return path.Ext(file) == ".java" || path.Ext(file) == ".kt" }

// mayHoldSteps goes by the path alone, so that few production files are read.
func mayHoldSteps(file string) bool {
	return isSource(file) && (inTests(file) || toolchain.ContainsAny(strings.ToLower(file), "step", "glue", "hook", "cucumber", "bdd"))
}

func (t *Toolchain) cucumberSources() (sources []*source) {
	for _, file := range t.paths() {
		if !mayHoldSteps(file) {
			continue
		}
		if text := t.read(file); strings.Contains(text, "io.cucumber.") || strings.Contains(text, `"cucumber"`) {
			sources = append(sources, parse(file, text))
		}
	}
	return sources
}

var runnerSign = lazy.Regexp(`@(?:Suite|Cucumber|CucumberOptions)\b|@RunWith\s*\(\s*Cucumber|\bAbstractTestNGCucumberTests\b`)

// runners lists the test classes that start Cucumber.
func (t *Toolchain) runners() []*source {
	return slices.DeleteFunc(slices.Clone(t.cucumber()), func(s *source) bool { return !runnerSign().MatchString(s.Code) })
}

// modules lists the folders that have a build file or tests of their own.
func (t *Toolchain) modules() []string {
	modules := []string{"."}
	for _, file := range t.paths() {
		if _, set := sourceSet(file); set != "" {
			modules = append(modules, moduleOf(file))
		} else if isBuildFile(file) {
			modules = append(modules, path.Dir(file))
		}
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}

// home is the module where new tests go: that of the feature if Cucumber runs
// there, else the first where it runs, else the first with code.
func (t *Toolchain) home(feature string) string {
	var modules []string
	for _, s := range slices.Concat(t.runners(), t.cucumber()) {
		modules = append(modules, moduleOf(s.path))
	}
	if _, set := sourceSet(feature); set != "" && slices.Contains(modules, moduleOf(feature)) {
		return moduleOf(feature)
	}
	if len(modules) > 0 {
		return modules[0]
	}
	for _, module := range t.modules() {
		if len(t.productionIn(module)) > 0 {
			return module
		}
	}
	return "."
}

// productionIn lists a module's production classes, the shallowest first.
func (t *Toolchain) productionIn(module string) (files []string) {
	prefix := path.Join(module, "src/main/java") + "/"
	for _, file := range t.paths() {
		if strings.HasPrefix(file, prefix) && path.Ext(file) == ".java" && !strings.HasSuffix(file, "-info.java") {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, toolchain.ByDepth)
	return files
}

// place is where a package's sources are.
type place struct{ dir, pkg string }

func placeIn(module, set, pkg string) place {
	return place{path.Join(module, "src", set, "java", strings.ReplaceAll(pkg, ".", "/")), pkg}
}

func (p place) file(class string) string { return path.Join(p.dir, class+".java") }

// header starts a source file there.
func (p place) header() string {
	if p.pkg == "" {
		return ""
	}
	return "package " + p.pkg + ";\n\n"
}

// mainPackage is the package at the top of a module's production code.
func (t *Toolchain) mainPackage(module string) (pkg string, found bool) {
	for _, file := range t.productionIn(module) {
		return parse(file, t.read(file)).pkg, true
	}
	return "", false
}

var (
	glueSetting    = lazy.Regexp(`(?:GLUE_PROPERTY_NAME|"cucumber\.glue")\s*,\s*value\s*=\s*"([\w.]*)|\bglue\s*=\s*\{?\s*"(?:classpath:)?([\w./]*)|(?m)^\s*cucumber\.glue\s*[=:]\s*([\w.]*)`)
	featureSetting = lazy.Regexp(`@Select(?:ClasspathResource|(Packages)|(Directories))\s*\(\s*(?:value\s*=\s*)?\{?\s*"([^"]*)"|\bfeatures\s*=\s*\{?\s*"(classpath:)?([^"]*)"`)
)

// gluePlace is a package in which the module's runner finds steps.
func (t *Toolchain) gluePlace(module string) place {
	settings, pkg, set := "", "", "test"
	for _, runner := range slices.Backward(t.runners()) {
		if in, own := sourceSet(runner.path); in == module {
			settings, pkg, set = runner.Text, runner.pkg, cmp.Or(own, set)
		}
	}
	for _, name := range []string{"junit-platform.properties", "cucumber.properties"} {
		settings += "\n" + t.read(path.Join(module, "src", set, "resources", name))
	}
	if glue := glueSetting().FindStringSubmatch(settings); glue != nil {
		pkg = strings.ReplaceAll(glue[1]+glue[2]+glue[3], "/", ".")
	}
	return placeIn(module, set, pkg)
}

// FeatureDir implements toolchain.Toolchain. It is where the runner looks.
func (t *Toolchain) FeatureDir() string {
	module := t.home("")
	dir := path.Join(module, "src/test/resources/features")
	if runners := t.runners(); len(runners) > 0 {
		if dir = selectedDir(runners[0]); featureSetting().MatchString(runners[0].Text) {
			return dir
		}
	}
	return toolchain.FeatureDir(t.files, module, dir)
}

func selectedDir(runner *source) string {
	module, set := sourceSet(runner.path)
	resources := path.Join(module, "src", cmp.Or(set, "test"), "resources")
	dir := path.Join(resources, strings.ReplaceAll(runner.pkg, ".", "/"))
	switch m := featureSetting().FindStringSubmatch(runner.Text); {
	case m == nil:
	case m[1] != "":
		dir = path.Join(resources, strings.ReplaceAll(m[3], ".", "/"))
	case m[2] != "", m[4] == "" && m[5] != "":
		dir = path.Join(module, m[3]+m[5])
	default:
		dir = path.Join(resources, m[3]+m[5])
	}
	if path.Ext(dir) == ".feature" {
		return path.Dir(dir)
	}
	return dir
}

// UnitTestFiles implements toolchain.Toolchain.
func (t *Toolchain) UnitTestFiles(id string) (files []string) {
	name := unitTestClass(id) + ".java"
	for _, file := range t.paths() {
		if path.Base(file) == name && inTests(file) {
			files = append(files, file)
		}
	}
	return files
}
