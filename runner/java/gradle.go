package java

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bdd/runner/report"
	"bdd/runner/toolchain"
)

func gradle() buildTool {
	return buildTool{
		program: "gradle", install: "install Gradle from https://gradle.org/install/", fetch: "testClasses",
		markers:  []string{"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"},
		wrappers: [2]string{"gradlew", "gradlew.bat"}, wrapperSettings: "gradle/wrapper/gradle-wrapper.properties", home: gradleHome,
		failed:          []string{"There were failing tests"},
		crashed:         []string{"Process 'Gradle Test Executor", "Could not complete execution for Gradle Test Executor", "Test process encountered an unexpected problem"},
		reporterFolders: func(_ *Toolchain, job toolchain.Job) (string, []string) { return job.Scratch, []string{reporterFolder} },
		prepare:         prepareGradle, declare: declareInGradle,
		sandbox: func(access *toolchain.Access, cache string) {
			caches := filepath.Join(gradleHome(), "caches")
			access.Read, access.Keep = append(access.Read, filepath.Join(caches, "modules-2")), []string{"build", ".gradle"}
			access.Env = append(access.Env, "GRADLE_USER_HOME="+filepath.Join(cache, "gradle"), "GRADLE_RO_DEP_CACHE="+caches)
		},
	}
}

func gradleHome() string { return cmp.Or(os.Getenv("GRADLE_USER_HOME"), inHome(".gradle")) }

func prepareGradle(t *Toolchain, job toolchain.Job, using reporter) (launch, error) {
	script := filepath.Join(job.Scratch, "bdd.gradle")
	args := []string{
		"--console=plain", "--init-script", script, "test", "-Pbdd.reports=" + job.Scratch,
		"-Pbdd.plugins=" + strings.Join(t.ownPlugins(), ","), "-Pbdd.reporter=" + string(using), "-Pbdd.classpath=" + filepath.Join(job.Scratch, reporterFolder),
	}
	for _, runner := range t.runners() {
		// A test suite's task has the name of its source set.
		if _, set := sourceSet(runner.path); set != "" && set != "main" && !slices.Contains(args, set) {
			args = append(args, set)
		}
	}
	for _, setting := range cucumberSettings(job.Filter) {
		args = append(args, "-P"+setting)
	}
	if job.Cache != "" {
		args = append(args, "--offline", "--no-daemon")
	}
	run := launch{args, report.Expect(job.Scratch, "*.ndjson"), report.Expect(job.Scratch, "*/TEST-*.xml")}
	return run, os.WriteFile(script, []byte(template("support/init.gradle")), 0o600)
}

// declareInGradle appends only what reads alike in the Groovy and the Kotlin DSL.
func declareInGradle(build string, needs buildNeeds) (string, bool) {
	build = strings.TrimRight(build, "\n") + "\n"
	if !needs.has("repositories") {
		build += "\nrepositories {\n    mavenCentral()\n}\n"
	}
	build += "\ndependencies {\n"
	for _, dependency := range needs.dependencies {
		build += fmt.Sprintf("    testImplementation(%q)\n", strings.TrimSuffix(strings.Join(dependency[:], ":"), ":"))
	}
	build += "}\n"
	if needs.framework == jupiter && !needs.has("useJUnitPlatform") && !needs.has("useJUnitJupiter") {
		build += "\ntasks.test {\n    useJUnitPlatform()\n}\n"
	}
	return build, true
}
