package java

import (
	"archive/zip"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bdd/model/lazy"

	"bdd/model/project"
)

// classPath is the jars that the tests run with.
type classPath struct {
	frameworks []string // JUnit and Cucumber, which keep nothing of a run
	others     []string
}

// frameworkJar leaves out Cucumber's modules that need other libraries, such as
// cucumber-spring, and its JUnit engine, which looks for steps in its own loader.
var frameworkJar = lazy.Regexp(`/(?:org/(?:junit|opentest4j|apiguardian|jspecify|hamcrest)|junit/junit)/|` +
	`/io/cucumber/(?:cucumber-(?:core|java|plugin|expressions|gherkin[\w-]*|json-formatter)|(?:[^c]|ci-)[\w-]*)/[^/]+/[^/]+$`)

// classPath is remembered in notes, which last as long as the pom is unchanged.
func (t *Toolchain) classPath(notes map[string]string, dir string) (jars classPath, err error) {
	const key = "class path"
	if notes[key] == "" {
		resolved, err := t.resolvedByMaven(dir)
		if err != nil {
			return jars, err
		}
		notes[key] = joinPaths(resolved)
	}
	for _, jar := range filepath.SplitList(notes[key]) {
		if frameworkJar().MatchString(filepath.ToSlash(jar)) {
			jars.frameworks = append(jars.frameworks, jar)
		} else {
			jars.others = append(jars.others, jar)
		}
	}
	return jars, nil
}

// resolvedByMaven reads the class path from a report of the project's own last
// run, and so needs no network, no plugin and no second Maven.
func (t *Toolchain) resolvedByMaven(dir string) ([]string, error) {
	pomFile := filepath.Join(dir, "pom.xml")
	onDisk, _ := project.ReadFile(pomFile)
	pom, err := os.Stat(pomFile)
	if err != nil || strings.TrimPrefix(string(onDisk), "\ufeff") != t.read("pom.xml") {
		return nil, errors.New("pom.xml has changed")
	}
	reports := os.DirFS(filepath.Join(dir, "target", "surefire-reports"))
	names, _ := fs.Glob(reports, "TEST-*.xml")
	for _, name := range names {
		if info, err := fs.Stat(reports, name); err != nil || !info.ModTime().After(pom.ModTime()) {
			continue
		}
		content, _ := fs.ReadFile(reports, name)
		if _, rest, found := strings.Cut(string(content), `name="surefire.test.class.path" value="`); found {
			value, _, _ := strings.Cut(rest, `"`)
			return usableJars(filepath.SplitList(html.UnescapeString(value)))
		}
	}
	return nil, errors.New("no run of this pom.xml has reported its class path yet")
}

// usableJars adds the launcher, which Surefire would bring itself.
func usableJars(entries []string) ([]string, error) {
	jars := slices.DeleteFunc(entries, func(entry string) bool { return filepath.Ext(entry) != ".jar" })
	at := slices.IndexFunc(jars, func(jar string) bool { return strings.HasPrefix(filepath.Base(jar), "junit-platform-engine-") })
	if at < 0 {
		return nil, errors.New("the tests do not run on the JUnit Platform")
	}
	if !slices.ContainsFunc(jars, func(jar string) bool { return strings.HasPrefix(filepath.Base(jar), "junit-platform-launcher-") }) {
		jars = append(jars, strings.ReplaceAll(jars[at], "junit-platform-engine", "junit-platform-launcher"))
	}
	for _, jar := range jars {
		if err := loadable(jar); err != nil {
			return nil, err
		}
	}
	return jars, nil
}

// loadable refuses a jar that changes the compiler or the JVM, or may itself change.
func loadable(jar string) error {
	name := filepath.Base(jar)
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return fmt.Errorf("%s cannot be read", name)
	}
	defer archive.Close()
	switch {
	case slices.ContainsFunc(archive.File, func(file *zip.File) bool {
		return file.Name == "META-INF/services/javax.annotation.processing.Processor"
	}):
		return fmt.Errorf("%s is an annotation processor", name)
	case strings.Contains(name, "-agent-"):
		return fmt.Errorf("%s changes the JVM that it runs in", name)
	case strings.Contains(name, "-SNAPSHOT"):
		return fmt.Errorf("%s can change while the build does not", name)
	}
	return nil
}
