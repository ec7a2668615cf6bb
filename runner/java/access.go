package java

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"bdd/runner/toolchain"
)

// Access implements toolchain.Toolchain. Fetching dependencies runs a build's
// plugins, so a trial has only those that an ordinary run has fetched.
func (t *Toolchain) Access(_ context.Context, _, cache string) (toolchain.Access, error) {
	access := toolchain.Access{Programs: []string{"java", t.tool.program}}
	if home := os.Getenv("JAVA_HOME"); home != "" {
		access.Read, access.Env = append(access.Read, home), append(access.Env, "JAVA_HOME="+home)
	}
	program, _ := exec.LookPath(t.tool.program)
	// A chain of links may lead through folders that the sandbox hides.
	if program, err := filepath.EvalSymlinks(cmp.Or(t.unpacked(), program)); err == nil && filepath.IsAbs(program) {
		bin := filepath.Dir(program)
		if t.unpacked() != "" {
			access.Read = append(access.Read, filepath.Dir(bin))
		}
		access.Env = append(access.Env, toolchain.PathWith(bin))
	}
	t.tool.sandbox(&access, cache)
	return access, nil
}

// unpacked finds the launcher in the distribution that the project's wrapper
// has fetched. The wrapper itself would write in the home folder.
func (t *Toolchain) unpacked() string {
	name := strings.TrimSuffix(path.Base(property(t.read(t.tool.wrapperSettings), "distributionUrl")), ".zip")
	if !strings.Contains(name, "-") || strings.ContainsAny(name, `\*?[`) {
		return ""
	}
	for _, folder := range []string{name + "/*/*", strings.TrimSuffix(name, "-bin") + "/*"} {
		if found, _ := filepath.Glob(filepath.Join(t.tool.home(), "wrapper", "dists", folder, "bin", t.tool.program)); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}
