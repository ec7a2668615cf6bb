package node

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bdd/model/project"
	"bdd/runner/toolchain"
)

func TestTheReporterIsNotWrittenThroughALink(t *testing.T) {
	found, _ := Language{}.Detect(project.Memory{manifestFile: `{"scripts": {"test": "node first.js && node --test"}}`, "test/a.test.js": ""})
	scratch, outside := t.TempDir(), filepath.Join(t.TempDir(), "outside")
	plant := func(context.Context, *exec.Cmd) (int, error) {
		_ = os.Remove(filepath.Join(scratch, reporterFile))
		return 0, os.Symlink(outside, filepath.Join(scratch, reporterFile))
	}
	_, _ = found.Run(t.Context(), toolchain.Job{Dir: t.TempDir(), Scratch: scratch, Exec: plant}) // Cucumber is not installed
	if _, err := os.Stat(outside); err == nil {
		t.Error("a link in the scratch folder was followed")
	}
}

func TestAJestWorkerThatDiesIsNotABrokenBuild(t *testing.T) {
	r := run{Job: toolchain.Job{Dir: t.TempDir()}}
	for message, died := range map[string]bool{
		"Jest worker ran out of memory and crashed":                                   true,
		"Jest worker encountered 4 child process exceptions, exceeding retry limit":   true,
		"A jest worker process (pid=7) was terminated by another process: signal=SIG": true,
		"Cannot find module './add' from 'a.test.js'":                                 false,
	} {
		got := r.readJest(strings.NewReader(fmt.Sprintf(`{"testResults": [{"name": %q, "message": %q}]}`,
			filepath.Join(r.Dir, "a.test.js"), "  ● Test suite failed to run\n\n    "+message+"\n")))
		if got.BuildFailed == died || (got.Incomplete == `"a.test.js" never finished`) != died {
			t.Errorf("%s: got %+v", message, got)
		}
	}
}
