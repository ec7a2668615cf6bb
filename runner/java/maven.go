package java

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// These are relative, since each module of a reactor has its own.
const (
	messagesFile = "target/bdd-messages.ndjson"
	testClasses  = "target/test-classes"
)

func maven() buildTool {
	return buildTool{
		program: "mvn", install: "install Maven from https://maven.apache.org/", fetch: "test-compile",
		markers: []string{"pom.xml"}, wrappers: [2]string{"mvnw", "mvnw.cmd"},
		wrapperSettings: ".mvn/wrapper/maven-wrapper.properties", home: mavenHome,
		failed:          []string{"There are test failures"},
		crashed:         []string{"The forked VM terminated without properly saying goodbye", "There was a timeout"},
		reporterFolders: mavenReporterFolders, prepare: prepareMaven, declare: declareInPom,
		sandbox: func(access *toolchain.Access, _ string) {
			access.Read, access.Keep = append(access.Read, localRepository(), "/etc/maven"), []string{"target"}
		},
	}
}

func mavenHome() string { return cmp.Or(os.Getenv("MAVEN_USER_HOME"), inHome(".m2")) }

// localRepository holds the dependencies. The settings beside it may hold passwords.
func localRepository() string {
	settings, _ := os.ReadFile(inHome(".m2/settings.xml"))
	own := strings.Replace(element(string(settings), "localRepository"), "${user.home}", inHome(""), 1)
	return cmp.Or(own, inHome(".m2/repository"))
}

// element is the text of the first XML element of this name that is in no comment.
func element(xml, name string) string {
	_, rest, _ := strings.Cut(withoutXMLComments(xml), "<"+name+">")
	text, _, _ := strings.Cut(rest, "<")
	return strings.TrimSpace(text)
}

func withoutXMLComments(xml string) string {
	if !strings.Contains(xml, "<!--") {
		return xml
	}
	return regexp.MustCompile(`(?s)<!--.*?-->`).ReplaceAllString(xml, "")
}

// mavenReporterFolders are on the class path already. Surefire's property for
// adding to it would displace what a parent pom adds.
func mavenReporterFolders(t *Toolchain, job toolchain.Job) (root string, folders []string) {
	var modules []string
	for _, source := range t.cucumber() {
		modules = append(modules, moduleOf(source.path))
	}
	slices.Sort(modules)
	for _, module := range slices.Compact(modules) {
		folders = append(folders, path.Join(module, testClasses))
		// The usual folder stays, since this one may be an inactive profile's.
		if own := t.ownTestClasses(module); filepath.IsLocal(own) && !strings.Contains(own, "${") {
			folders = append(folders, path.Join(module, own))
		}
	}
	return job.Dir, slices.Compact(folders)
}

// ownTestClasses is the testOutputDirectory of the nearest pom that sets one.
func (t *Toolchain) ownTestClasses(module string) string {
	for dir := path.Clean(module); ; dir = path.Dir(dir) {
		if own := element(t.read(path.Join(dir, "pom.xml")), "testOutputDirectory"); own != "" || dir == "." {
			return relativeToModule(own)
		}
	}
}

// relativeToModule writes out the properties that stand for a module's own folders.
func relativeToModule(setting string) string {
	return strings.NewReplacer("${project.build.directory}", "target", "${project.basedir}/", "", "${basedir}/", "").Replace(setting)
}

func prepareMaven(t *Toolchain, job toolchain.Job, using reporter) (launch, error) {
	// A failure must not keep the reactor's later modules from running.
	args := []string{"-B", "test", "-Dmaven.test.failure.ignore=true"}
	if using != noReporter {
		args = append(args, "-Dcucumber.plugin="+using.setting(t.ownPlugins(), messagesFile))
	}
	var classes []string
	for _, runner := range t.runners() {
		classes = append(classes, runner.class())
	}
	forFailsafe := func(class string) bool { return strings.HasSuffix(class, "IT") || strings.HasSuffix(class, "ITCase") }
	forSurefire := func(class string) bool { return strings.HasSuffix(class, "Test") }
	switch {
	case slices.ContainsFunc(classes, forFailsafe) && strings.Contains(t.buildText(t.home("")), "maven-failsafe-plugin"):
		args[1] = "verify"
	case job.Filter.Requirement+job.Filter.Feature+job.Filter.Scenario != "" && len(classes) > 0 && !slices.ContainsFunc(classes, func(class string) bool { return !forSurefire(class) }):
		args = append(args, "-Dtest="+strings.Join(append(classes, unitTestClass(job.Filter.Requirement)), ","), "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false")
	}
	for _, setting := range cucumberSettings(job.Filter) {
		args = append(args, "-D"+setting)
	}
	if job.Cache != "" {
		// Without the user's mirrors, Maven would disown what it fetched from them.
		args = append(args, "--offline", "-Dmaven.repo.local="+localRepository(), "-Daether.enhancedLocalRepository.trackingFilename=untracked")
	}
	var messages, junit []string
	for _, module := range t.modules() {
		t.dropOldFeatures(job.Dir, module)
		messages = append(messages, path.Join(module, messagesFile))
		junit = append(junit, path.Join(module, "target/surefire-reports/TEST-*.xml"), path.Join(module, "target/failsafe-reports/TEST-*.xml"))
	}
	return launch{args, report.Expect(job.Dir, messages...), report.Expect(job.Dir, junit...)}, nil
}

// dropOldFeatures removes Maven's copies of features that have since been
// deleted or renamed. It would keep them, and run them, until the next clean.
func (t *Toolchain) dropOldFeatures(dir, module string) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return
	}
	defer root.Close()
	classes := path.Join(module, testClasses)
	_ = fs.WalkDir(root.FS(), classes, func(copied string, _ fs.DirEntry, _ error) error {
		name := strings.TrimPrefix(copied, classes)
		isOriginal := func(file string) bool { return strings.HasSuffix(file, name) || file == name[1:] }
		// What a build unpacks from a jar, it unpacks only once.
		if path.Ext(name) == ".feature" && !slices.ContainsFunc(t.paths(), isOriginal) && !strings.Contains(t.buildText(module), "<goal>unpack") {
			_ = root.Remove(copied)
		}
		return nil
	})
}
