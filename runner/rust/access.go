package rust

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"bdd/runner/toolchain"
)

// noInstall keeps rustup from fetching a toolchain that a project names.
const noInstall = "RUSTUP_AUTO_INSTALL=0"

var credential = pattern(`(?i)token|secret|password|://[^/\s"']*@`)

// Access implements toolchain.Toolchain. Cargo's home keeps its real path, since
// what was built from another would be built again, but only its sources show.
func (t *Toolchain) Access(ctx context.Context, dir, _ string) (toolchain.Access, error) {
	output, err := ask(ctx, dir, "rustc", "--print", "sysroot")
	if err != nil {
		return toolchain.Access{}, fmt.Errorf("rustc --print sysroot: %w", err)
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return toolchain.Access{}, err
	}
	sysroot, home := strings.TrimSpace(string(output)), cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(user, ".cargo"))
	access := toolchain.Access{
		Programs: []string{"cargo", "cc"},
		Read:     []string{sysroot, filepath.Join(home, "registry"), filepath.Join(home, "git")},
		Link:     []string{"vendor"},
		Keep:     []string{trialTarget},
		Env: []string{
			"CARGO_HOME=" + home, "CARGO_NET_OFFLINE=true", "CARGO_TARGET_DIR=" + trialTarget, "RUSTC_WRAPPER=",
			toolchain.PathWith(filepath.Join(sysroot, "bin")),
		},
	}
	if flags, set := os.LookupEnv("RUSTFLAGS"); set {
		access.Env = append(access.Env, "RUSTFLAGS="+flags)
	}
	// The settings may name a mirror, under whose name the sources are kept.
	settings := filepath.Join(home, "config.toml")
	if content, err := os.ReadFile(settings); err == nil && !credential().Match(content) {
		access.Read = append(access.Read, settings)
	}
	built := findBuild(ctx, dir)
	if t.built.Store(built); built == nil {
		// Nothing can be fetched in the sandbox. This runs none of the project's code, and the run reports what is missing.
		_, _ = ask(ctx, dir, "cargo", "fetch")
	}
	return access, nil
}

func ask(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), noInstall)
	return cmd.Output()
}

// findBuild asks cargo where it builds, and returns nil if it has not yet.
func findBuild(ctx context.Context, dir string) *build {
	output, err := ask(ctx, dir, "cargo", "metadata", "--no-deps", "--offline", "--format-version=1")
	var metadata struct {
		Target string `json:"target_directory"`
		Build  string `json:"build_directory"`
		Root   string `json:"workspace_root"`
	}
	if err != nil || json.Unmarshal(output, &metadata) != nil {
		return nil
	}
	b := &build{dir: filepath.Join(cmp.Or(metadata.Build, metadata.Target), "debug"), lock: filepath.Join(metadata.Root, lockFile)}
	if _, err := os.Stat(filepath.Join(b.dir, fingerprints)); err != nil {
		return nil
	}
	return b
}
