package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"bdd/model"
)

// TestMain keeps the tests, and the git that they run, from the user's own settings.
func TestMain(m *testing.M) {
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME"} {
		_ = os.Setenv(name, filepath.Join(os.TempDir(), "bdd-no-such-home"))
	}
	_ = os.Unsetenv("GIT_CONFIG_GLOBAL")
	m.Run()
}

func moveHome(t testing.TB, home string) {
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("XDG_CONFIG_HOME", "")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderOf makes a temporary folder that holds files.
func folderOf(t testing.TB, files Memory) string {
	t.Helper()
	root := t.TempDir()
	for path, content := range files {
		save(t, root, path, content)
	}
	return root
}

func save(t testing.TB, root, path, content string) {
	t.Helper()
	name := filepath.Join(root, path)
	must(t, os.MkdirAll(filepath.Dir(name), 0o777))
	must(t, os.WriteFile(name, []byte(content), 0o666))
}

func link(t testing.TB, root, path, target string) {
	t.Helper()
	if err := os.Symlink(target, filepath.Join(root, path)); err != nil {
		t.Skipf("cannot make a symbolic link: %v", err)
	}
}

func list(t testing.TB, root string) []string {
	t.Helper()
	paths, err := OpenDisk(root).List()
	must(t, err)
	return paths
}

func wantRefusal(t testing.TB, err error, code string) model.Refusal {
	t.Helper()
	if !model.Refused(err, code) {
		t.Fatalf("got error %v, want a refusal with the code %s", err, code)
	}
	return *model.AsRefusal(err)
}

func git(t testing.TB, root string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	command := exec.Command("git", args...)
	command.Dir = root
	command.Env = append(os.Environ(), "GIT_CONFIG_NOSYSTEM=1")
	out, err := command.Output()
	must(t, err)
	return string(out)
}
