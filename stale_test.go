//go:build unix

package main

import (
	"os/exec"
	"testing"

	"bdd/model/project"
)

func TestEditingAForceAddedFileMakesTheBarStale(t *testing.T) {
	t.Parallel()
	c := newCheckout(t, map[string]string{
		project.BacklogFile: oneRow, ".gitignore": "report.xml\nlib/\n", "lib/tracked.rb": "", "lib/loose.rb": "", ".personal": "",
		project.ConfigFile: "[runner]\ncommand = \"cp result report.xml\"\nreport = \"report.xml\"\n",
		"result":           `<testsuite><testcase name="A"/></testsuite>`,
	})
	settings := t.TempDir()
	c.must(project.WriteFile(settings, "git/ignore", []byte(".personal\n")))
	c.env = append(c.env, "XDG_CONFIG_HOME="+settings)
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	c.must(inFolder(c.root, "sh", "-c", "git init && git add --force lib/tracked.rb").Run())
	c.want(0, "trust --yes")
	c.want(0, "test")

	c.write("lib/loose.rb", "edited")
	c.write(".personal", "edited")
	c.want(0, "state", `"stale": false`)
	c.write("lib/tracked.rb", "edited")
	c.want(1, "refactor", `"error": "stale"`)
}
