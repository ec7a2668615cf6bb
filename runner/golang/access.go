package golang

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"bdd/model/project"
	"bdd/runner/toolchain"
)

// Access implements toolchain.Toolchain. The build cache is the sandbox's own,
// since a forged entry in the user's would end up in their other programs.
func (t *Toolchain) Access(ctx context.Context, dir, cache string) (toolchain.Access, error) {
	cmd := exec.CommandContext(ctx, "go", "env", "-json", "GOROOT", "GOMODCACHE", "GOFLAGS", "CGO_ENABLED", "GOEXPERIMENT")
	cmd.Dir = dir
	output, err := cmd.Output()
	if err != nil {
		return toolchain.Access{}, fmt.Errorf("go env: %w", err)
	}
	var env map[string]string
	if err := json.Unmarshal(output, &env); err != nil {
		return toolchain.Access{}, fmt.Errorf("go env: %w", err)
	}
	t.download(ctx, dir, env["GOMODCACHE"])
	access := toolchain.Access{
		Programs: []string{"go"},
		Read:     append(moduleCache(env["GOMODCACHE"]), env["GOROOT"]),
		Link:     []string{"vendor"},
		Env: []string{
			"GOCACHE=" + filepath.Join(cache, "build"), "GOPROXY=off", "GOTOOLCHAIN=local",
			toolchain.PathWith(filepath.Join(env["GOROOT"], "bin")),
		},
	}
	for name, value := range env {
		access.Env = append(access.Env, name+"="+value)
	}
	if !project.Exists(t.files, "go.work") {
		access.Env = append(access.Env, "GOWORK=off")
	}
	return access, nil
}

// moduleCache lists the module cache but for cache/vcs, whose clones may have
// a token in their remote's address.
func moduleCache(dir string) []string {
	paths := []string{filepath.Join(dir, "cache", "download")}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != "cache" {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// download lets go fetch what the go.mod on disk declares, which it cannot do in
// the sandbox. That runs none of the project's code, and the run reports whatever
// is still missing.
func (t *Toolchain) download(ctx context.Context, dir, modules string) {
	missing := func(module string) bool {
		var folder strings.Builder
		for _, letter := range module {
			if unicode.IsUpper(letter) {
				folder.WriteByte('!')
			}
			folder.WriteRune(unicode.ToLower(letter))
		}
		_, err := os.Stat(filepath.Join(modules, folder.String()))
		return err != nil
	}
	if slices.ContainsFunc(t.requires, missing) && !project.Exists(t.files, "vendor/modules.txt") {
		cmd := exec.CommandContext(ctx, "go", "mod", "download")
		cmd.Dir = dir
		_ = cmd.Run()
	}
}
