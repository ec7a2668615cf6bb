//go:build unix

package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"bdd/model/project"
)

const killVariable = "BDD_TEST_KILL_AT"

// The tests' bdd is this binary, so it can be told to die at one step of its writing.
func init() {
	if left, err := strconv.Atoi(os.Getenv(killVariable)); err == nil {
		project.Checkpoint = func() error {
			if left--; left < 0 {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
				select {}
			}
			return nil
		}
	}
}

// seen is what the next commands make of the project.
func (c checkout) seen() string {
	var all strings.Builder
	for _, line := range []string{"status", "changes diff"} {
		output, err := c.command(strings.Fields(line)...).CombinedOutput()
		if err != nil {
			c.Fatalf("%s: %v\n%s", line, err, output)
		}
		all.Write(output)
	}
	proof, _ := os.ReadFile(c.name("requirements/evidence/REQ-001.json")) // only a mark makes it
	return all.String() + c.read(project.BacklogFile) + string(proof)
}

// tdd/stage has the thousand kills. This follows whole commands, which write the
// state, the review log and the caches around their transaction.
func TestAKilledCommandIsWhollyDoneOrNotAtAll(t *testing.T) {
	t.Parallel()
	files := map[string]string{
		project.BacklogFile: oneRow, ".gitignore": "report.xml\n",
		project.ConfigFile:   "[runner]\ncommand = \"cp result report.xml\"\nreport = \"report.xml\"\n",
		"features/a.feature": "@REQ-001\nFeature: A\n  Scenario: B\n    Given 1\n    When double is called\n    Then it returns 2\n",
		"result":             `<testsuite><testcase classname="A" name="B"/></testsuite>`,
	}
	spared, killed := newCheckout(t, files), newCheckout(t, files)
	spared.want(0, "trust --yes")
	killed.want(0, "trust --yes")
	after := spared.seen()
	for _, line := range []string{"test", "refactor", "spec mark-implemented REQ-001 --already-passing", "changes commit", "changes undo"} {
		spared.want(0, line)
		before := after
		after = spared.seen()
		kills := 0
		for now := before; now != after; kills++ {
			killed.must(os.RemoveAll(killed.name(".bdd/cache"))) // so that each try has the same steps
			cmd := killed.command(strings.Fields(line)...)
			cmd.Env = append(cmd.Env, fmt.Sprint(killVariable, "=", kills))
			if err := cmd.Run(); cmd.ProcessState.Exited() {
				t.Fatalf("%s has no step %d, and no kill fell after its last: %v", line, kills, err)
			}
			if now = killed.seen(); now != before && now != after {
				t.Fatalf("after a kill at step %d of %s the project is\n%s\nwant\n%s\nor\n%s", kills, line, now, before, after)
			}
		}
		if t.Logf("%s: %d kills", line, kills); kills < 2 {
			t.Errorf("%s changed nothing that is seen", line)
		}
	}
}
