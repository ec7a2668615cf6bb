// Package java is the Java toolchain: Cucumber-JVM and JUnit, under Maven or Gradle.
package java

import (
	"context"
	"embed"
	"path"
	"slices"
	"strings"
	"sync"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

//go:embed scaffold support
var templates embed.FS

var template = codegen.Templates(templates, ".txt")

// Language is Java.
type Language struct{}

// Toolchain is one Maven or Gradle build, with its modules.
type Toolchain struct {
	files model.Files
	tool  buildTool
	paths func() []string
	// cucumber is the test sources that import Cucumber or select its engine.
	cucumber func() []*source
}

// Info implements toolchain.Language.
func (Language) Info() model.Language {
	return model.Language{Name: "java", Title: "Java", Framework: "Cucumber-JVM"}
}

// Detect implements toolchain.Language.
func (Language) Detect(files model.Files) (toolchain.Toolchain, bool) {
	for _, tool := range []buildTool{maven(), gradle()} {
		if slices.ContainsFunc(tool.markers, func(name string) bool { return project.Exists(files, name) }) {
			return open(files, tool), true
		}
	}
	return nil, false
}

func open(files model.Files, tool buildTool) *Toolchain {
	t := &Toolchain{files: files, tool: tool}
	t.paths = sync.OnceValue(func() []string {
		paths, _ := files.List()
		return paths
	})
	t.cucumber = sync.OnceValue(t.cucumberSources)
	return t
}

func (t *Toolchain) read(file string) string { return toolchain.Read(t.files, file) }

// Framework implements toolchain.Toolchain.
func (*Toolchain) Framework() string { return "Cucumber-JVM" }

// Role implements toolchain.Toolchain.
func (t *Toolchain) Role(file string) model.Role {
	top, _, _ := strings.Cut(file, "/")
	switch name := path.Base(file); {
	case isBuildFile(file), isBuildLogic(top),
		slices.Contains([]string{"mvnw", "mvnw.cmd", "gradlew", "gradlew.bat", "gradle.properties", "gradle.lockfile", "testng.xml"}, name),
		// These configure a run from anywhere on the class path.
		name == "junit-platform.properties", name == "cucumber.properties",
		strings.HasPrefix(name, "org.junit."), strings.HasPrefix(name, "io.cucumber."):
		return model.RoleBuild
	case inTests(file), mayHoldSteps(file) && strings.Contains(t.read(file), "import io.cucumber."):
		return model.RoleTest
	}
	return model.RoleCode
}

func isBuildLogic(folder string) bool {
	return slices.Contains([]string{".mvn", "gradle", "buildSrc", "build-logic"}, folder)
}

func isBuildFile(file string) bool {
	return path.Base(file) == "pom.xml" || strings.HasSuffix(file, ".gradle") || strings.HasSuffix(file, ".gradle.kts")
}

// Needs implements toolchain.Toolchain. A wrapper fetches its own build tool.
func (t *Toolchain) Needs(ctx context.Context, _ string) []model.Need {
	jdk := toolchain.Probe(ctx, "install a JDK from https://adoptium.net/", jdkTool("javac"), "-version")
	jdk.Name = "a JDK"
	if t.wrapper() != "" {
		return []model.Need{jdk}
	}
	return []model.Need{jdk, toolchain.Probe(ctx, t.tool.install, t.tool.program, "--version")}
}
