package java

import (
	"os"
	"path/filepath"
	"testing"

	"bdd/model/project"
	"bdd/runner/report"
)

func TestARunnerIsNotATest(t *testing.T) {
	tools := open(project.Memory{"src/test/java/shop/RunCucumberTest.java": `@Suite @IncludeEngines("cucumber") class RunCucumberTest {}`}, gradle())
	for testcase, incomplete := range map[string]string{
		`<testcase name="RunCucumberTest" classname="Gradle Test Run :app:test"/>`:                                          "",
		`<testcase name="" classname="shop.RunCucumberTest"><error message="Suite did not discover any tests"/></testcase>`: "Cucumber could not run: Suite did not discover any tests",
	} {
		dir := t.TempDir()
		run := launch{messages: report.Expect(dir, "*.ndjson"), junit: report.Expect(dir, "*.xml")}
		if err := os.WriteFile(filepath.Join(dir, "TEST.xml"), []byte("<testsuite>"+testcase+"</testsuite>"), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := tools.results(run, ownReporter); len(got.Results) > 0 || got.Incomplete != incomplete {
			t.Errorf("%s gives %+v", testcase, got)
		}
	}
}

func TestAMissingSymbolIsNamed(t *testing.T) {
	for _, lines := range [][]string{
		{"[ERROR] ShopTest.java:9: an earlier module's failure", "[ERROR] COMPILATION ERROR : ", "[ERROR] /a/Shop.java:[5,9] cannot find symbol", "  symbol:   variable x", "  location: class Shop"},
		{"/a/Shop.java:5: error: cannot find symbol", "    return x;", "           ^", "  symbol:   variable x"},
	} {
		var seen output
		for _, line := range lines {
			seen.take(line)
		}
		if got := seen.diagnostics(); len(got) != 1 || got[0].Line != 5 || got[0].Message != "cannot find symbol: variable x" {
			t.Errorf("%q gives %v", lines, got)
		}
	}
}
