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
)

const (
	tillFeature = `Feature: Till
  @REQ-001
  Scenario: Rings "up" \ 5 €
    Given 5 is rung up
  @REQ-002
  Scenario: Refuses
    Given 5 is rung up
    And 0 is rung up
`
	tillSteps = `package shop;
public class Steps {
  @io.cucumber.java.en.Given("{int} is rung up")
  public void rung(int n) { if (n == 0) throw new AssertionError("a \"zero\"\t\\ \u20ac\u0001"); }
}`
	platformRunner = `package shop;
import org.junit.platform.suite.api.*;
@Suite @IncludeEngines("cucumber") @SelectPackages("shop") @ConfigurationParameter(key = "cucumber.glue", value = "shop")
public class RunTest {}`
	junit4Runner = `package shop;
@org.junit.runner.RunWith(io.cucumber.junit.Cucumber.class)
@io.cucumber.junit.CucumberOptions
public class RunTest {}`
	testNGRunner = `package shop;
public class RunTest extends io.cucumber.testng.AbstractTestNGCucumberTests {}`
	surefire  = "<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>"
	ownFolder = "<testOutputDirectory>${project.build.directory}/own</testOutputDirectory>"
	// elsewhere takes bdd's reporter off the class path, since only Maven knows the folder.
	elsewhere = "<testOutputDirectory>target/${project.artifactId}</testOutputDirectory>"
)

func tillPom(settings, plugins string, dependencies ...string) string {
	var listed strings.Builder
	for _, dependency := range dependencies {
		parts := strings.Split(dependency, ":")
		fmt.Fprintf(&listed, "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>", parts[0], parts[1], parts[2])
	}
	return `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>till</artifactId><version>1</version>
<properties><maven.compiler.release>17</maven.compiler.release><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding></properties>
<dependencies>` + listed.String() + `</dependencies>
<build>` + settings + `<plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>` + plugins + `</plugins></build></project>`
}

func TestEachBuildGetsAReporterThatItCanUse(t *testing.T) {
	t.Parallel()
	cucumber := func(version, module string) []string {
		return []string{"io.cucumber:cucumber-java:" + version, "io.cucumber:cucumber-" + module + ":" + version}
	}
	eight := append(cucumber("8.1.0", "junit-platform-engine"), "org.junit.platform:junit-platform-suite:6.1.3")
	const own, stock, none = "BddReporter", "message", "none"
	for _, test := range []struct {
		name, build, runner string
		tried               []string
		sweep               bool
	}{
		{"Cucumber 8 has no JSON library", tillPom("", surefire, eight...), platformRunner, []string{own}, false},
		{"Cucumber 6 has other messages", tillPom("", surefire, cucumber("6.11.0", "junit")...), junit4Runner, []string{own}, false},
		{"a test folder of its own", tillPom(ownFolder, surefire, eight...), platformRunner, []string{own}, false},
		{"no reporter works", tillPom(elsewhere, surefire, eight...), platformRunner, []string{own, stock, none}, false},
		{"Cucumber 7.0", tillPom("", surefire, cucumber("7.0.0", "junit")...), junit4Runner, []string{own}, true},
		{"Cucumber 7.3", tillPom("", surefire, cucumber("7.3.4", "junit")...), junit4Runner, []string{own}, true},
		{"Maven's own Surefire", tillPom("", "", cucumber("7.34.3", "junit")...), junit4Runner, []string{own}, true},
		{"JUnit 4 elsewhere", tillPom(elsewhere, surefire, cucumber("7.34.3", "junit")...), junit4Runner, []string{own, stock}, true},
		{"TestNG", tillPom("", surefire, cucumber("8.1.0", "testng")...), testNGRunner, []string{own}, true},
		{"TestNG elsewhere", tillPom(elsewhere, surefire, cucumber("7.34.3", "testng")...), testNGRunner, []string{own, stock}, true},
		{"Gradle", "plugins { id 'java' }\nrepositories { mavenCentral() }\ntest { useJUnitPlatform() }\ndependencies { testImplementation '" +
			strings.Join(eight, "', '") + "' }\n", platformRunner, []string{own}, true},
	} {
		if test.sweep && os.Getenv("BDD_SWEEP") == "" {
			continue
		}
		t.Run(test.name, func(t *testing.T) {
			buildFile, program := "pom.xml", "mvn"
			if !strings.HasPrefix(test.build, "<") {
				buildFile, program = "build.gradle", "gradle"
			}
			need(t, program)
			w := workshopOf(t, project.Memory{
				buildFile: test.build, "src/test/resources/shop/till.feature": tillFeature,
				"src/test/java/shop/Steps.java": tillSteps, "src/test/java/shop/RunTest.java": test.runner,
				".mvn/jvm.config": "-XX:TieredStopAtLevel=1", "gradle.properties": "org.gradle.daemon.idletimeout=20000",
			})
			run := w.RunTests(runner.Request{})

			var tried, got []string
			for command := range strings.SplitSeq(run.Command, "; ") {
				at := slices.IndexFunc([]string{own, stock}, func(name string) bool { return strings.Contains(command, "="+name) })
				tried = append(tried, []string{none, own, stock}[at+1])
			}
			for _, result := range run.Results {
				got = append(got, fmt.Sprint(result.Line, result.Tags, result.Name, " ", result.Outcome, " ", result.StepLine))
			}
			want := []string{`3 [@REQ-001]Rings "up" \ 5 € passed 0`, "6 [@REQ-002]Refuses failed 8"}
			if run.Verdict != model.Failed || !slices.Equal(tried, test.tried) || !slices.Equal(got, want) {
				t.Fatalf("after %q: %s\n%s\n%s", tried, run.Why, strings.Join(got, "\n"), run.Log[max(0, len(run.Log)-3000):])
			}
			if left, _ := filepath.Glob(w.Dir + "/target/*/" + own + ".class"); left != nil {
				t.Errorf("the reporter was left among the project's classes: %s", left)
			}
			if message := run.Results[1].Message; !strings.Contains(message, "a \"zero\"\t\\ €") {
				t.Errorf("the message is %q", message)
			}
		})
	}
}
