//go:build unix

package main

import (
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

const (
	oneRow = `{"project": "shop", "requirements": [{"id": "REQ-001", "title": "Double", "status": "pending",
"story": "As a cook, I want 2 so that I eat.", "acceptanceCriteria": ["Given 1, when double is called, then it returns 2"]}]}`
	oneStagedFile = `{"version": 1, "sets": [{"id": "x", "kind": "code", "author": "agent", "files": [{"path": "a.go", "action": "create"}]}]}`
	hugeSize      = 2 << 30
)

// readers has a command that reads each kind of file.
var readers = map[string]string{
	"requirements/requirements.json":     "status",
	"requirements/evidence/REQ-001.json": "status",
	"features/a.feature":                 "validate",
	"steps_test.go":                      "steps missing",
	"spec.md":                            "import spec.md",
	"results.json":                       "bench katas . --out results.json",
	".bdd.toml":                          "status",
	".bdd/state.json":                    "state",
	".bdd/journal/pending.json":          "status",
	".bdd/undo/1.json":                   "changes undo",
	".bdd-staged/sets.json":              "status",
	".bdd-staged/x/after/a.go":           "changes diff",
}

// dispensable files are passed over when they cannot be read.
var dispensable = []string{".bdd/review.json", ".bdd/cache/digests", ".gitignore", ".git/info/exclude", ".git/config", ".git/index"}

func smallProject(t *testing.T) checkout {
	t.Parallel()
	return newCheckout(t, map[string]string{
		"go.mod": "module shop\n", "requirements/requirements.json": oneRow, ".bdd-staged/sets.json": oneStagedFile,
		".gitignore": "*.log\n", "a.log": "", ".git/HEAD": "", ".bdd/state.json": `{"version": 1, "phase": "RED", "run": {}}`,
	})
}

// with runs a check while something else stands at path.
func (c checkout) with(path string, put func(name string) error, check func()) {
	name, aside := c.name(path), c.TempDir()+"/aside"
	_ = os.Rename(name, aside) // there may be nothing to set aside
	c.must(put(name))
	check()
	c.must(os.Remove(name))
	_ = os.Rename(aside, name)
}

func sparse(name string) error {
	if err := os.WriteFile(name, nil, 0o666); err != nil {
		return err
	}
	return os.Truncate(name, hugeSize)
}

func holding(content string) func(string) error {
	return func(name string) error { return os.WriteFile(name, []byte(content), 0o666) }
}

// wantSmall checks that a process cannot have held a huge file.
func (c checkout) wantSmall(path string, ended *os.ProcessState) {
	c.Helper()
	peak := int64(ended.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it is narrower on some systems
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	if peak > hugeSize/2 {
		c.Errorf("%s took %d MiB of memory", path, peak>>20)
	}
}

func TestAHugeFileOfAnyKindIsRefusedUnread(t *testing.T) {
	c := smallProject(t)
	for path, line := range readers {
		c.with(path, sparse, func() { c.wantSmall(path, c.want(1, line, path, "the limit is")) })
	}
	for _, path := range dispensable {
		c.with(path, sparse, func() { c.wantSmall(path, c.want(0, "status")) })
	}
}

func TestAPipeOrADeviceInPlaceOfAFileIsNeverOpened(t *testing.T) {
	c := smallProject(t)
	ends := func(path, line string) {
		for _, put := range []func(string) error{
			func(name string) error { return syscall.Mkfifo(name, 0o666) },
			func(name string) error { return os.Symlink("/dev/zero", name) },
		} {
			c.with(path, put, func() {
				cmd := c.command(strings.Fields(line)...)
				if output, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 0 && cmd.ProcessState.ExitCode() != 1 {
					t.Fatalf("%s: %v\n%.500s", path, err, output)
				}
				c.wantSmall(path, cmd.ProcessState)
			})
		}
	}
	for path, line := range readers {
		ends(path, line)
	}
	for _, path := range dispensable {
		ends(path, "status")
	}
}

func TestASmallFileCannotStandForAHugeOne(t *testing.T) {
	c := smallProject(t)
	const past = 2_000_001
	for _, test := range []struct{ path, content, limit string }{
		{"requirements/requirements.json", strings.Repeat("\n", past), "2000000 lines"},
		{"requirements/requirements.json", `{"a": ` + strings.Repeat("[", 101), "100 deep"},
		{"requirements/evidence/REQ-001.json", `{"version": 1, "waivers": [` + strings.Repeat("{},", past) + "{}]}", "2000000 values"},
		{"requirements/evidence/REQ-001.json", `{"version": 1, "a": ` + strings.Repeat("[", 10_001), "depth"},
		{".bdd/state.json", `{"version": 1, "run": {"results": [` + strings.Repeat("{},", past) + "{}]}}", "2000000 values"},
		{"requirements/requirements.json", `{"a": [` + strings.Repeat("0,", 1_000_000) + "0]}", "1000000 requirements and criteria"},
		{".bdd.toml", strings.Repeat("#", 128<<10+1), "128 KiB"},
		{"features/a.feature", "Feature: " + strings.Repeat("a", 64<<10), "64 KiB"},
		{"steps_test.go", strings.Repeat(" ", 16<<20+1), "16 MiB"},
		{"spec.md", strings.Repeat("\n", past), "2000000 lines"},
		{".bdd-staged/x/after/a.go", strings.Repeat("\n", past), "2000000 lines"},
	} {
		c.with(test.path, holding(test.content), func() { c.want(1, readers[test.path], test.path, test.limit) })
	}
}

func TestASourceTooLargeToReadIsNotGeneratedOver(t *testing.T) {
	c := smallProject(t)
	c.write("double.go", "package shop\n"+strings.Repeat(" ", 16<<20))
	c.want(0, "steps missing")
	c.want(1, "generate REQ-001 --model none", "double.go", "16 MiB")
}

func TestAStateWithANullIsUsable(t *testing.T) {
	c := smallProject(t)
	c.write(".bdd/state.json", `{"version": 1, "phase": "START", "work": null}`)
	c.want(0, "generate REQ-001 --model none")
}

func TestAnOverlongMessageDoesNotEndAnMCPSession(t *testing.T) {
	c := smallProject(t)
	cmd := c.command("mcp", "serve")
	cmd.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":"` + strings.Repeat("a", 17<<20) + "\"}}\n" +
		`{"jsonrpc":"2.0","id":2,"method":"ping"}` + "\n")
	output, err := cmd.Output()
	if c.must(err); !strings.Contains(string(output), "16 MiB") || !strings.Contains(string(output), `"id":2,"result"`) {
		t.Errorf("got %s", output)
	}
}
