package java

import (
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"bdd/model/project"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// buildTool is what differs between Maven and Gradle.
type buildTool struct {
	program, install string
	fetch            string    // the goal that fetches what the tests are compiled against
	markers          []string  // a module's build file is the first of these that it has
	wrappers         [2]string // for Unix and for Windows
	// wrapperSettings names the distribution, which the wrapper unpacks under home.
	wrapperSettings string
	home            func() string
	// failed and crashed are what its output says when a test, or the tests' JVM, did.
	failed, crashed []string
	// reporterFolders says where the tests' JVM will find a class of bdd's.
	reporterFolders func(t *Toolchain, job toolchain.Job) (root string, folders []string)
	prepare         func(t *Toolchain, job toolchain.Job, using reporter) (launch, error)
	sandbox         func(access *toolchain.Access, cache string)
	declare         func(build string, needs buildNeeds) (string, bool)
}

// launch is one run's arguments, and the reports that it should write.
type launch struct {
	args            []string
	messages, junit *report.Expected
}

// wrapper is the name of the project's own launcher, if it has one.
func (t *Toolchain) wrapper() string {
	name := t.tool.wrappers[0]
	if runtime.GOOS == "windows" {
		name = t.tool.wrappers[1]
	}
	if !project.Exists(t.files, name) {
		return ""
	}
	return name
}

// fetchCommand is what the user runs once the build declares more.
func (t *Toolchain) fetchCommand() string {
	if wrapper := t.wrapper(); wrapper != "" {
		return "." + string(filepath.Separator) + wrapper + " " + t.tool.fetch
	}
	return t.tool.program + " " + t.tool.fetch
}

// jdkTool is a program of the JDK that the build tool uses.
func jdkTool(name string) string {
	if home := os.Getenv("JAVA_HOME"); home != "" {
		return filepath.Join(home, "bin", name)
	}
	return name
}

func inHome(name string) string {
	home, _ := os.UserHomeDir()
	return filepath.Join(home, name)
}

// property reads one setting from the text of a properties file.
func property(text, key string) (value string) {
	text = strings.NewReplacer("\\\r\n", "", "\\\n", "", `\:`, ":").Replace(text)
	for line := range strings.Lines(text) {
		rest, found := strings.CutPrefix(strings.TrimSpace(line), key)
		if rest = strings.TrimSpace(rest); found && rest != "" && (rest[0] == '=' || rest[0] == ':') {
			value = strings.TrimSpace(rest[1:])
		}
	}
	return value
}

// ownPlugins lists the formatters that a cucumber.plugin on the command line
// would displace. One value serves all modules, so it has those common to all.
func (t *Toolchain) ownPlugins() (common []string) {
	for i, runner := range t.runners() {
		module, set := sourceSet(runner.path)
		setting := property(t.read(path.Join(module, "src", set, "resources/junit-platform.properties")), "cucumber.plugin")
		if inPom := element(t.read(path.Join(module, "pom.xml")), "cucumber.plugin"); inPom != "" {
			setting = relativeToModule(inPom)
		}
		var plugins []string
		for plugin := range strings.SplitSeq(setting, ",") {
			if plugin = strings.TrimSpace(plugin); plugin != "" && (i == 0 || slices.Contains(common, plugin)) {
				plugins = append(plugins, plugin)
			}
		}
		common = plugins
	}
	return common
}
