package node_test

import (
	"os/exec"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
)

// quietCucumber stands in for Cucumber, whose real runs are in the conformance suite.
const quietCucumber = `require("fs").writeFileSync(process.argv.at(-1).replace(/^"?message"?:"?|"$/g, ""), '{"testRunFinished":{"success":true}}')`

func run(t *testing.T, files project.Memory) (*model.Run, error) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	root := t.TempDir()
	if files["node_modules/cucumber.js"] != "" {
		files["node_modules/@cucumber/cucumber/package.json"] = "{}"
	}
	for name, content := range files {
		if err := project.WriteFile(root, name, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	build, err := runner.Open(files, project.Config{})
	if err != nil {
		t.Fatal(err)
	}
	return build.Run(t.Context(), runner.Request{Root: root})
}

func TestNodeTestVerdicts(t *testing.T) {
	const passing = `it("a", () => {});`
	for name, test := range map[string]struct {
		code  string
		want  model.Verdict
		tests int
	}{
		"suites are not tests": {`describe("s", () => {` + passing + `it.skip("b"); });`, model.Passed, 2},
		"a failure":            {`describe("s", () => { it("b", () => { throw "no"; }); });`, model.Failed, 1},
		"an early exit":        {passing + `it("b", async () => { await new Promise((r) => setImmediate(r)); process.exit(0); });`, model.Empty, -1},
		"an exit at once":      {`it("b", () => process.exit(0));`, model.Empty, 0},
		"a failing exit":       {`it("b", () => process.exit(1));`, model.Empty, 0},
		"no memory left":       {`it("b", () => { for (const all = []; ; ) all.push([all.length]); });`, model.Empty, 0},
		"a syntax error":       {"it(;", model.BuildFailed, 0},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := run(t, project.Memory{
				"package.json":             `{"scripts": {"test": "node node_modules/cucumber.js && NODE_OPTIONS=--max-old-space-size=32 node --test test/**/*.js"}}`,
				"node_modules/cucumber.js": quietCucumber,
				"test/a.js":                "const { describe, it } = require('node:test');\n" + test.code,
			})
			if err != nil || got.Verdict != test.want || test.tests >= 0 && len(got.Results) != test.tests {
				t.Fatalf("got %+v, %v", got, err)
			}
			if test.want == model.BuildFailed && got.Diagnostics[0].Place() != "test/a.js:2" {
				t.Errorf("the error is at %+v", got.Diagnostics)
			}
		})
	}
}

func TestGeneratedTestsThatDoNotRunAreNotGreen(t *testing.T) {
	const test = `require("node:test").it("a", () => {});`
	got, err := run(t, project.Memory{
		"package.json":             `{"scripts": {"test": "node node_modules/cucumber.js && node --test unit"}}`,
		"node_modules/cucumber.js": quietCucumber, "unit/a.js": test, "test/req-001.test.js": test + "// StepWorld",
	})
	if err != nil || got.Verdict != model.Empty || !strings.Contains(got.Why, "test/req-001.test.js") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestMissingPackagesAreRefused(t *testing.T) {
	for lock, want := range map[string]string{"package-lock.json": "npm install", "pnpm-lock.yaml": "pnpm install"} {
		_, err := run(t, project.Memory{"package.json": `{"devDependencies": {"@cucumber/cucumber": "12"}}`, lock: ""})
		if err == nil || model.AsRefusal(err).Code != "runtime_missing" || model.AsRefusal(err).Next.Shell != want {
			t.Errorf("with %s the error is %#v, want %s", lock, err, want)
		}
	}
}
