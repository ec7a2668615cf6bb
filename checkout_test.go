//go:build unix

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bdd/ui/workbench/ptytest"
)

// checkout is a folder that a user with no settings or consents works in.
type checkout struct {
	*testing.T
	root string
	env  []string
}

func newCheckout(t *testing.T, files map[string]string) checkout {
	c := checkout{t, emptyFolder(t), userEnv(t)}
	for path, content := range files {
		c.write(path, content)
	}
	return c
}

func (c checkout) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// name makes the folder of a file, and returns the system's name for it.
func (c checkout) name(path string) string {
	name := filepath.Join(c.root, path)
	c.must(os.MkdirAll(filepath.Dir(name), 0o777))
	return name
}

func (c checkout) write(path, content string) {
	c.Helper()
	c.must(os.WriteFile(c.name(path), []byte(content), 0o777))
}

func (c checkout) read(path string) string {
	c.Helper()
	content, err := os.ReadFile(c.name(path))
	c.must(err)
	return string(content)
}

func (c checkout) replace(path, old, text string) {
	c.Helper()
	if !strings.Contains(c.read(path), old) {
		c.Fatalf("%s does not hold %q", path, old)
	}
	c.write(path, strings.Replace(c.read(path), old, text, 1))
}

func (c checkout) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(c.Context(), 3*time.Minute)
	c.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "bdd", args...)
	cmd.Dir, cmd.Env = c.root, slices.Concat(inFolder(c.root, "bdd").Env, c.env)
	return cmd
}

// want runs a command line whose words hold no spaces, and checks its exit code
// and its output, in which each run of white space counts as one space.
func (c checkout) want(exit int, line string, texts ...string) *os.ProcessState {
	c.Helper()
	cmd := c.command(strings.Fields(line)...)
	raw, err := cmd.CombinedOutput()
	output := strings.Join(strings.Fields(string(raw)), " ")
	if cmd.ProcessState.ExitCode() != exit {
		c.Fatalf("bdd %s: want exit code %d, got %v\n%.2000s", line, exit, err, raw)
	}
	for _, text := range texts {
		if !strings.Contains(output, text) {
			c.Fatalf("bdd %s: no %q in\n%.6000s", line, text, raw)
		}
	}
	return cmd.ProcessState
}

func (c checkout) workbench() *desk {
	cmd := c.command()
	return &desk{ptytest.Start(c.T, cmd, 140, 40), c.T, c.root, cmd}
}
