package python

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"bdd/model/project"
	"bdd/runner/toolchain"
)

// environment is the interpreter that runs a project.
type environment struct {
	python   string // a virtualenv's, or the name of the one on PATH
	venv     string
	settings map[string]string // of pyvenv.cfg
	fresh    bool              // it has yet to be made
}

// programs names a virtualenv's folder of programs, and the interpreter.
func programs() (folder, python string) {
	if runtime.GOOS == "windows" {
		return "Scripts", "python.exe"
	}
	return "bin", "python3"
}

// findEnvironment runs nothing: asking uv or Poetry would take longer than the
// tests, and they may install.
func (t *Toolchain) findEnvironment(dir string) environment {
	places := []string{os.Getenv("UV_PROJECT_ENVIRONMENT"), ".venv", "venv", "env", os.Getenv("VIRTUAL_ENV")}
	if t.usesPoetry() {
		places = append(places, poetryEnvironments(dir)...)
	}
	// A workspace keeps one virtualenv above its members.
	for above := dir; above != filepath.Dir(above) && !exists(above, ".git"); {
		if above = filepath.Dir(above); exists(above, "pyproject.toml") || exists(above, ".git") || exists(above, ".bdd.toml") {
			places = append(places, filepath.Join(above, ".venv"))
		}
	}
	folder, python := programs()
	for _, venv := range slices.DeleteFunc(places, func(place string) bool { return place == "" }) {
		if !filepath.IsAbs(venv) {
			venv = filepath.Join(dir, venv)
		}
		if content, err := project.ReadFile(filepath.Join(venv, "pyvenv.cfg")); err == nil {
			env := environment{python: filepath.Join(venv, folder, python), venv: venv, settings: map[string]string{}}
			for line := range strings.Lines(string(content)) {
				key, value, _ := strings.Cut(line, "=")
				env.settings[strings.TrimSpace(key)] = strings.TrimSpace(value)
			}
			return env
		}
	}
	return environment{python: python}
}

func exists(parts ...string) bool {
	_, err := os.Stat(filepath.Join(parts...))
	return err == nil
}

func matching(dir, glob string) []string {
	entries, _ := os.ReadDir(dir)
	var found []string
	for _, entry := range entries {
		if ok, _ := filepath.Match(glob, entry.Name()); ok {
			found = append(found, filepath.Join(dir, entry.Name()))
		}
	}
	return found
}

func (t *Toolchain) usesPoetry() bool {
	return strings.Contains(toolchain.Read(t.files, "pyproject.toml"), "[tool.poetry") || t.has("poetry.lock")
}

// poetryEnvironments finds the virtualenvs that Poetry names by the project's
// path, the one for the newest Python first.
func poetryEnvironments(dir string) []string {
	cache, _ := os.UserCacheDir()
	cache = filepath.Join(cache, "pypoetry")
	dir, _ = filepath.EvalSymlinks(dir)
	if runtime.GOOS == "windows" {
		cache, dir = filepath.Join(cache, "Cache"), strings.ToLower(dir)
	}
	all := cmp.Or(os.Getenv("POETRY_VIRTUALENVS_PATH"), filepath.Join(cmp.Or(os.Getenv("POETRY_CACHE_DIR"), cache), "virtualenvs"))
	digest := sha256.Sum256([]byte(dir))
	found := matching(all, "*-"+base64.URLEncoding.EncodeToString(digest[:])[:8]+"-py*")
	slices.SortFunc(found, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(b, a)) })
	return found
}

// installation is where an interpreter finds its code.
type installation struct {
	Version, Executable, UserBase string
	Prefix                        string   // holds the standard library
	Path                          []string // holds packages
}

const describeInstallation = `import sys
sys.path[:] = [folder for folder in sys.path if folder]
import json, platform, site
print(json.dumps({"version": platform.python_version(), "executable": sys.executable, "userBase": site.getuserbase(), "prefix": sys.base_prefix, "path": sys.path}))`

// inspect never starts a virtualenv's interpreter, which a cloned project may have brought along.
func (env environment) inspect(ctx context.Context) (found installation, err error) {
	if env.venv != "" {
		found = installation{
			Version: cmp.Or(env.settings["version"], env.settings["version_info"]), Executable: env.python,
			Prefix: filepath.Dir(env.settings["home"]), Path: []string{filepath.Join(env.venv, "Lib", "site-packages")},
		}
		for _, lib := range matching(filepath.Join(env.venv, "lib"), "py*") {
			found.Path = append(found.Path, filepath.Join(lib, "site-packages"))
		}
		if env.settings["include-system-site-packages"] == "true" {
			system, _ := environment{python: filepath.Base(env.python)}.inspect(ctx)
			found.Path = append(found.Path, system.Path...)
		}
		_, err = os.Stat(env.python)
		return found, err
	}
	cmd := exec.CommandContext(ctx, env.python, "-c", describeInstallation)
	cmd.Dir = os.TempDir()
	output, err := cmd.Output()
	if err != nil {
		return found, fmt.Errorf("%s: %w", env.python, err)
	}
	err = json.Unmarshal(output, &found)
	return found, err
}

// Access implements toolchain.Toolchain.
func (t *Toolchain) Access(ctx context.Context, dir, _ string) (toolchain.Access, error) {
	env := t.findEnvironment(dir)
	found, err := env.inspect(ctx)
	if err != nil {
		return toolchain.Access{}, err
	}
	bin := filepath.Dir(found.Executable)
	access := toolchain.Access{
		Read: []string{env.venv},
		Env:  []string{toolchain.PathWith(bin), "PYTHONUSERBASE=" + found.UserBase},
	}
	if env.venv == "" {
		access.Read = slices.DeleteFunc(found.Path, func(folder string) bool { return !strings.HasSuffix(folder, "-packages") })
		access.Read = append(access.Read, bin, filepath.Join(filepath.Dir(bin), "pyvenv.cfg")) // PATH may lead to a virtualenv
	}
	// The project may have written pyvenv.cfg, so only a folder that holds Python is opened.
	lib := filepath.Join(found.Prefix, "lib")
	if slices.ContainsFunc(matching(lib, "py*"), func(standard string) bool { return exists(standard, "os.py") }) {
		access.Read = append(access.Read, lib, lib+"64", filepath.Join(found.Prefix, "bin"), filepath.Join(found.Prefix, "Python"), filepath.Join(found.Prefix, "Resources"))
	}
	return access, nil
}
