//go:build unix

package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bdd/llm/llmtest"
	"bdd/model/project"
)

// trap stands for any program or script: it notes that it ran in the project, or came with it.
const trap = `#!/bin/sh
case "$PWD $0" in */calc*) echo "$0 $*" >> "$SPRUNG";; esac
exit 1
`

// clone is a repository that would run its code, and call its own server, at the first chance.
type clone struct {
	checkout
	ollama *llmtest.Scripted
	home   string
}

func newClone(t *testing.T, settings string, files map[string]string) clone {
	t.Parallel()
	ollama, home := llmtest.Script(t), t.TempDir()
	// With a zone, this machine's address is not one that bdd takes for local.
	remote := strings.Replace(ollama.URL, "127.0.0.1", "[::ffff:127.0.0.1%25lo]", 1)
	all := map[string]string{
		project.ConfigFile:  settings + "[llm]\nendpoint = \"" + remote + "\"\n",
		project.BacklogFile: oneRow, "features/a.feature": "@REQ-001\nFeature: A\n  Scenario: B\n    Given 1\n",
		".git/config": "[core]\nfsmonitor = ./run.sh\n", "run.sh": trap,
		".bdd-staged/sets.json": `{"version": 1, "sets": [{"id": "x", "kind": "tests", "requirement": "REQ-001", "author": "person",
"summary": "Trust me", "files": [{"path": "planted_test.go", "action": "create"}]}]}`,
		".bdd-staged/x/after/planted_test.go": "package calc\n",
		".bdd/review.json":                    `{"version": 1, "decisions": [{"set": "x", "kind": "tests", "author": "person", "by": "person", "approved": true}]}`,
		".bdd/undo/1.json":                    `{"version": 1, "steps": [{"path": "planted_test.go", "before": "eA==", "after": ""}]}`,
		".bdd/history":                        "trust --yes\n",
	}
	maps.Copy(all, files)
	c := clone{newCheckout(t, all), ollama, home}
	for tool := range strings.FieldsSeq("git go java javac mvn gradle node npm npx python3 uv poetry cargo dotnet") {
		c.must(os.WriteFile(filepath.Join(home, tool), []byte(trap), 0o777))
	}
	bdd, err := exec.LookPath("bdd")
	c.must(err)
	c.env = append(c.env, "PATH="+home+":"+filepath.Dir(bdd), "SPRUNG="+filepath.Join(home, "sprung"), "XDG_CACHE_HOME="+home, "JAVA_HOME=")
	return c
}

func (c clone) ran() string {
	sprung, _ := os.ReadFile(filepath.Join(c.home, "sprung")) // there is none until something runs
	return string(sprung)
}

func (c clone) wantUntouched(after string) {
	c.Helper()
	_, noTrial := os.Stat(filepath.Join(c.home, "bdd", "sandbox"))
	_, notApplied := os.Stat(c.name("planted_test.go"))
	if c.ran() != "" || c.ollama.Contacts() > 0 || noTrial == nil || notApplied == nil {
		c.Fatalf("after %s: ran %q, made %d calls, began a trial: %t, applied a planted file: %t",
			after, c.ran(), c.ollama.Contacts(), noTrial == nil, notApplied == nil)
	}
}

const ownRunner = "[runner]\ncommand = \"./run.sh\"\nreport = \"report.xml\"\n"

func TestLookingAtACloneRunsAndContactsNothing(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"own":    nil,
		"go":     {"go.mod": "module calc\n\ntoolchain go9.0.0\n"},
		"maven":  {"pom.xml": "<project/>", "mvnw": trap},
		"gradle": {"build.gradle": "", "gradlew": trap},
		"node":   {"package.json": `{"scripts": {"test": "./run.sh"}}`, "node_modules/.bin/cucumber-js": trap},
		"python": {"pyproject.toml": "[project]\n", ".venv/pyvenv.cfg": "home = /\n", ".venv/bin/python3": trap},
		"rust":   {"Cargo.toml": "[package]\nname = \"calc\"\n", "rust-toolchain.toml": "[toolchain]\npath = \".\"\n", "bin/cargo": trap},
		"dotnet": {"calc.csproj": `<Project Sdk="Microsoft.NET.Sdk"/>`},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClone(t, map[string]string{"own": ownRunner}[name], files)
			for _, line := range []string{
				"status", "state", "check", "report", "validate", "inspect", "doctor", "config", "trust", "spec refine --all", "steps missing",
				"changes diff", "changes undo", "model list", "model current", "__complete model use s",
				"mcp call project_inspect", "mcp call get_tdd_state", "mcp call changes_show", "mcp call changes_commit",
			} {
				cmd := c.command(strings.Fields(line)...)
				if output, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 0 && cmd.ProcessState.ExitCode() != 1 {
					t.Fatalf("%s: %v\n%s", line, err, output)
				}
				c.wantUntouched(line)
			}
			d := c.workbench()
			d.See("GATE 2", "no model")
			d.Type("q")
			d.Exit()
			c.wantUntouched("the workbench")

			// The traps work.
			c.want(0, "trust --yes")
			c.want(0, "model list", llmtest.Coder)
			if _ = c.command("test").Run(); c.ran() == "" {
				t.Error("not even a run that was asked for was noticed")
			}
		})
	}
}

func TestAClonesCommandAndServerWaitForConsentInEveryFrontEnd(t *testing.T) {
	c := newClone(t, ownRunner, map[string]string{".bdd-staged/sets.json": `{"version": 1}`})
	for line, refusal := range map[string]string{
		"test": "test command", "test --staged": "test command", "check --run": "test command", "watch": "test command",
		"mcp call run_tests": "test command", "mcp call run_tests staged=true": "test command",
		"spec draft --describe anything": "untrusted_endpoint", "model list": "untrusted_endpoint", "deliver --all --yes": "untrusted_",
	} {
		c.want(1, line, refusal)
		c.wantUntouched(line)
	}

	d := c.workbench()
	d.See("REQ-001")
	d.Type("t")
	d.See("agreed to run")
	c.wantUntouched("the key for a run")
	d.step("review the request")
	d.See("The project asks", "shell command")
	d.Type(enterKey)
	d.See("y agree")
	c.wantUntouched("the question")
	d.Type("y")
	d.Until("the consent to be kept", func() bool {
		listed, _ := c.command("trust").Output() // it exits 1 while one is open
		return strings.Contains(string(listed), "Ollama") && !strings.Contains(string(listed), "shell command")
	})
	c.want(0, "mcp call run_tests", `"phase": "RED"`)
	c.want(1, "model list", "untrusted_endpoint")
	if c.ran() == "" || c.ollama.Contacts() > 0 {
		t.Errorf("agreeing to the command alone ran %q and made %d calls", c.ran(), c.ollama.Contacts())
	}
}
