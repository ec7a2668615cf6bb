package java

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

const (
	cucumberVersion = "7.34.3"
	// olderCucumber also runs on the JUnit Platform before 1.13.
	olderCucumber   = "7.20.1"
	junitVersion    = "5.14.2"
	surefireVersion = "3.5.4"
)

// framework is a unit-test library, by the name of its runner's template.
type framework string

const (
	jupiter framework = "platform"
	junit4  framework = "junit4"
	testNG  framework = "testng"
)

// buildNeeds is what a build has yet to declare.
type buildNeeds struct {
	framework    framework
	dependencies [][3]string // group, artifact, and a version unless the build manages it
	build        string      // what it declares so far
}

func (n *buildNeeds) has(text string) bool { return strings.Contains(n.build, text) }

func (n *buildNeeds) add(group, version string, artifacts ...string) {
	for _, artifact := range artifacts {
		if !n.has(artifact+"<") && !n.has(artifact+":") {
			n.dependencies = append(n.dependencies, [3]string{group, artifact, version})
		}
	}
}

// declare adds dependencies to a module's build file.
func (t *Toolchain) declare(drafts *codegen.Drafts, module string, needs buildNeeds, summary string) error {
	at := slices.IndexFunc(t.tool.markers, func(name string) bool { return project.Exists(t.files, path.Join(module, name)) })
	file := path.Join(module, t.tool.markers[max(at, 0)])
	build, _ := drafts.Read(file)
	build, ok := t.tool.declare(build, needs)
	if !ok || strings.HasPrefix(path.Base(file), "settings.") {
		return model.Refuse("unreadable_source", "a dependency cannot be added to this build file").
			In(model.Position{File: file}, "Correct the file, or add "+needs.dependencies[len(needs.dependencies)-1][1]+" to the build yourself.")
	}
	drafts.Write(file, build, summary)
	return nil
}

// buildText is the build files that apply to a module, for finding what they declare.
func (t *Toolchain) buildText(module string) string {
	var text strings.Builder
	for _, file := range t.paths() {
		top, _, _ := strings.Cut(file, "/")
		inherited := path.Dir(file) == "." || strings.HasPrefix(module+"/", path.Dir(file)+"/") || isBuildLogic(top)
		if inherited && (isBuildFile(file) || strings.HasSuffix(file, ".versions.toml")) {
			text.WriteString(withoutXMLComments(t.read(file)))
		}
	}
	return text.String()
}

// framework is the library that a module's unit tests are written with, and
// whether its build has that library already.
func (t *Toolchain) framework(module string) (library framework, declared bool) {
	build := t.buildText(module)
	switch {
	case toolchain.ContainsAny(build, "junit-jupiter", "useJUnitJupiter", "spring-boot-starter-test"):
		return jupiter, true
	case toolchain.ContainsAny(build, "testng"):
		return testNG, true
	case toolchain.ContainsAny(build, "<artifactId>junit<", "junit:junit", "cucumber-junit<", "cucumber-junit:", "cucumber-junit'", `cucumber-junit"`):
		return junit4, true
	}
	return jupiter, false
}

// unitNeeds is Jupiter, for a build that has no library for unit tests. It also
// returns the version of JUnit in use, which is empty if something else manages it.
func (t *Toolchain) unitNeeds(module string) (needs buildNeeds, junit string) {
	library, declared := t.framework(module)
	needs = buildNeeds{framework: library, build: t.buildText(module)}
	if m := regexp.MustCompile(`(?i)(?:[^-]junit|junit-(?:jupiter|platform-[^e]|bom))[^\d]{0,60}\b([156])(\.\d+\.\d+)`).FindStringSubmatch(needs.build); m != nil {
		junit = strings.Replace(m[1], "1", "5", 1) + m[2]
	} else if !declared {
		junit = junitVersion
	}
	if !declared {
		needs.add("org.junit.jupiter", junit, "junit-jupiter")
	}
	return needs, junit
}

// cucumberNeeds keeps to the build's own test library and its version, since a
// second one would leave the tests that exist unrun.
func (t *Toolchain) cucumberNeeds(module string) buildNeeds {
	needs, platform := t.unitNeeds(module)
	if needs.framework != jupiter {
		needs.add("io.cucumber", cucumberVersion, "cucumber-java", "cucumber-"+strings.TrimSuffix(string(needs.framework), "4"))
		return needs
	}
	var major, minor int
	_, _ = fmt.Sscanf(platform, "%d.%d", &major, &minor)
	if major == 5 {
		platform = "1" + platform[1:]
	}
	needs.add("org.junit.platform", platform, "junit-platform-suite")
	cucumber := cucumberVersion
	if major < 6 && minor < 13 {
		cucumber = olderCucumber
		needs.add("org.junit.platform", platform, "junit-platform-engine") // or the version that Cucumber asks for would win
	}
	needs.add("io.cucumber", cucumber, "cucumber-java", "cucumber-junit-platform-engine")
	return needs
}
