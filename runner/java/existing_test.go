package java_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
	"bdd/runner/runnertest"
)

func TestGlue(t *testing.T) {
	glue, err := newWorkshop(t, "reactor").Build().Glue()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, d := range glue.Definitions {
		got = append(got, fmt.Sprintf("%d %s regexp=%t pending=%t asserts=%t", d.Line, d.Pattern, d.Regexp, d.Pending, d.Asserts))
	}
	want := []string{
		"13 un achat de {euros} regexp=false pending=false asserts=false",
		`14 ^le total est (\d+)$ regexp=true pending=false asserts=true`,
		"12 a shelf of {int} item(s) regexp=false pending=false asserts=false",
		"13 I count {int} item(s) regexp=false pending=false asserts=false",
		"18 {int} are left regexp=false pending=false asserts=true",
		"23 wird nachbestellt regexp=false pending=true asserts=false",
	}
	if !slices.Equal(got, want) || fmt.Sprint(glue.ParameterTypes) != `[{euros [(\d+) €]}]` {
		t.Errorf("got\n%s\n%v", strings.Join(got, "\n"), glue.ParameterTypes)
	}
}

func TestAReactorRunsWithItsOwnRunnersAndStyle(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, "reactor")
	w.Require(`Given 4, when half is called, then it returns 2`)
	w.Require(`Given a customer who has paid for 2 meals, when the till closes for the day, then a receipt titled "Thanks" is sent to her inbox`)
	w.WantIn("caisse/src/test/java/org/shop/etapes/Etapes.java", "        });\n\n        Soit(\n", "(Integer ", "import io.cucumber.java8.PendingException;")
	const stale = "stock/target/test-classes/org/shop/deleted.feature"
	w.Must(project.WriteFile(filepath.Dir(w.Dir), filepath.Base(w.Dir)+"/"+stale, []byte("Feature: Gone\nScenario: Gone\nGiven nothing\n")))

	run := w.run(map[model.Outcome]int{model.TestPassed: 2, model.TestFailed: 4, model.TestPending: 1})
	var got []string
	for _, r := range run.Results {
		if r.Scenario && r.Outcome == model.TestFailed {
			got = append(got, fmt.Sprint(r.Place(), r.Tags, r.Step, " ", r.Expected))
		}
	}
	slices.Sort(got)
	want := []string{
		"caisse/src/test/recette/REQ-001.feature:3[@REQ-001]Then it returns 2 2",
		"caisse/src/test/recette/caisse.feature:4[@faux]Alors le total est 4 4",
		"stock/src/test/resources/org/shop/stock.feature:10[@rows]Then 5 are left 5",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the failures are\n%s", strings.Join(got, "\n"))
	}
	if _, err := os.Stat(filepath.Join(w.Dir, "caisse/target/own.json")); err != nil {
		t.Errorf("the project's own report is missing: %v", err)
	}
}

func TestSetupKeepsToTheBuildsOwnTestLibrary(t *testing.T) {
	pom := func(rest string) string {
		return "<project>\n\t<modelVersion>4.0.0</modelVersion>\n\t<!-- <dependencies>io.cucumber</dependencies> -->\n" + rest + "</project>\n"
	}
	installs := map[string]string{"pom.xml": "mvn test-compile", "build.gradle": "gradle testClasses", "build.gradle.kts": "gradle testClasses"}
	for _, test := range []struct{ file, build, adds, runner string }{
		{"pom.xml", pom(""), "\t<build>\n\t\t<plugins>\n\t\t\t<plugin>\n\t\t\t\t<artifactId>maven-surefire-plugin<", "@Suite"},
		{"pom.xml", pom("\t<dependencies/>\n"), "\t<dependencies>\n\t\t<dependency>\n\t\t\t<groupId>org.junit.jupiter<", "@Suite"},
		{"pom.xml", pom("<dependencies><dependency><artifactId>junit</artifactId></dependency></dependencies>"), ">cucumber-junit<", "@RunWith"},
		{"build.gradle", "dependencies { testImplementation 'org.testng:testng:7.10.2' }", "io.cucumber:cucumber-testng:", "TestNG"},
		{"build.gradle.kts", `dependencies { testImplementation("org.junit.jupiter:junit-jupiter:5.10.2") }`, "junit-platform-suite:1.10.2", "@Suite"},
	} {
		w := workshopOf(t, project.Memory{test.file: test.build, "src/main/java/org/shop/Till.java": "package org.shop;"})
		edits, install, err := w.Build().Setup()
		if w.Must(err); install != installs[test.file] {
			t.Errorf("%s is followed by %q", test.file, install)
		}
		w.Apply(edits)
		w.WantIn(test.file, test.adds)
		w.WantIn("src/test/java/org/shop/RunCucumberTest.java", "package org.shop;", test.runner)
		if again, _, _ := w.Build().Setup(); len(again) > 0 {
			t.Errorf("a second setup changes %s", again[0].Path)
		}
	}
}

func TestRole(t *testing.T) {
	w := newWorkshop(t, "reactor")
	w.Files["stock/src/main/java/Steps.java"] = "import io.cucumber.java.en.Given;"
	for file, want := range map[string]model.Role{
		"caisse/src/main/java/org/shop/Caisse.java":          model.RoleCode,
		"caisse/src/main/java/org/shop/test/Exam.java":       model.RoleCode,
		"caisse/src/test/resources/prices.csv":               model.RoleTest,
		"src/integrationTest/java/A.java":                    model.RoleTest,
		"stock/src/main/java/Steps.java":                     model.RoleTest,
		"stock/src/main/resources/junit-platform.properties": model.RoleBuild,
		"stock/pom.xml":             model.RoleBuild,
		"gradle/libs.versions.toml": model.RoleBuild,
	} {
		if got := w.Build().Role(file); got != want {
			t.Errorf("%s is %s, want %s", file, got, want)
		}
	}
}

func TestMavenTellsATestOutOfMemoryFromABrokenBuild(t *testing.T) {
	t.Parallel()
	need(t, "mvn")
	for _, test := range []struct {
		source  string
		verdict model.Verdict
		why     string
	}{
		{"class ATest { @org.junit.jupiter.api.Test void fills() { var all = new long[1 << 28]; } }", model.Empty, "ended early: java.lang.OutOfMemoryError: Java heap space."},
		{`import org.junit.platform.suite.api.*; @Suite @SelectUris("no uri") class ATest {}`, model.BuildFailed, "The build failed."},
	} {
		w := workshopOf(t, project.Memory{
			"pom.xml":                  tillPom("", surefire, "org.junit.jupiter:junit-jupiter:6.1.3", "org.junit.platform:junit-platform-suite:6.1.3"),
			".mvn/jvm.config":          "-XX:TieredStopAtLevel=1",
			".mvn/maven.config":        "-DargLine=-Xmx64m",
			"src/test/java/ATest.java": test.source,
		})
		if run := w.RunTests(runner.Request{}); run.Verdict != test.verdict || !strings.HasSuffix(run.Why, test.why) {
			t.Errorf("the verdict is %s: %s\n%s", run.Verdict, run.Why, run.Log)
		}
	}
}

func TestGradleTellsAnEarlyExitFromASkippedTest(t *testing.T) {
	t.Parallel()
	need(t, "gradle")
	w := &workshop{runnertest.New(t, "java", "shop", project.Memory{
		"gradle.properties":        "org.gradle.daemon.idletimeout=20000\norg.gradle.jvmargs=-XX:TieredStopAtLevel=1\n",
		"build.gradle":             "plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }\n",
		"src/test/java/ATest.java": "public class ATest { @org.junit.Test public void passes() {} }",
		"src/test/java/BTest.java": "public class BTest { @org.junit.Test public void exits() { System.exit(0); } }",
	})}
	if run := w.RunTests(runner.Request{}); run.Verdict != model.Empty || !strings.Contains(run.Why, "ended early") {
		t.Errorf("the verdict is %s: %s\n%s", run.Verdict, run.Why, run.Log)
	}
}
