package python

import (
	"cmp"
	"context"
	"path/filepath"
	"runtime"
	"strings"

	"bdd/model"
)

// Needs implements toolchain.Toolchain.
func (t *Toolchain) Needs(ctx context.Context, dir string) []model.Need {
	env, l := t.findEnvironment(dir), t.layout()
	packages := []string{t.Framework()}
	if l.behaveDir == "" || l.usesPytest {
		packages = []string{"pytest", t.Framework()}
	}
	found, err := env.inspect(ctx)
	python := model.Need{Name: "python", Present: err == nil, Version: found.Version}
	switch {
	case err != nil && env.venv != "":
		python.Install = filepath.Base(env.python) + " -m venv --clear " + shellPath(dir, env.venv)
	case err != nil:
		python.Install = cmp.Or(map[string]string{"darwin": "brew install python", "windows": "winget install Python.Python.3.13"}[runtime.GOOS],
			"sudo apt install python3 python3-venv")
	}
	needs := []model.Need{python}
	if env.venv != "" {
		env.python = shellPath(dir, env.python)
	}
	for _, name := range packages {
		need, prefix := model.Need{Name: name}, strings.ReplaceAll(name, "-", "_")+"-"
		for _, folder := range found.Path {
			for _, info := range matching(folder, prefix+"[0-9]*-info") {
				version := strings.TrimPrefix(filepath.Base(info), prefix)
				need.Present, need.Version = true, cmp.Or(need.Version, strings.TrimSuffix(version, filepath.Ext(version)))
			}
		}
		if !need.Present {
			// A new virtualenv would hide what a project already has on the system's Python.
			env.fresh = env.fresh || env.venv == "" && name == packages[0]
			need.Install = t.install(env, packages...)
		}
		needs = append(needs, need)
	}
	return needs
}

// install is the command that adds packages to the project's environment.
func (t *Toolchain) install(env environment, packages ...string) string {
	names := strings.Join(packages, " ")
	declared := t.declares(packages[len(packages)-1])
	folder, python := programs()
	switch {
	case t.has("uv.lock") && declared:
		return "uv sync"
	case t.has("uv.lock"):
		return "uv add --dev " + names
	case t.usesPoetry() && declared:
		return "poetry install"
	case t.usesPoetry():
		return "poetry add --group dev " + names
	case env.settings["uv"] != "":
		return "uv pip install " + names
	case env.fresh && t.has("requirements.txt"):
		names += " -r requirements.txt"
	}
	if env.fresh {
		return python + " -m venv .venv && " + filepath.Join(".venv", folder, python) + " -m pip install " + names
	}
	return cmp.Or(env.python, python) + " -m pip install " + names
}

// shellPath words a path for somebody who stands in dir.
func shellPath(dir, name string) string {
	name = strings.TrimPrefix(name, dir+string(filepath.Separator))
	if strings.ContainsAny(name, " \t\n'\"$`&;|<>()*?") {
		return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	}
	return name
}
