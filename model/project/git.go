package project

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A repository is what git keeps about one working tree. It is read from git's
// files, because starting git costs more than a whole listing and can run the
// programs that the repository's settings name.
type repository struct {
	excludes []ignoreRule // the user's own, and then the checkout's
	dir      string       // where the tree starts in the project: empty, or ending in a slash
	above    string       // where the project starts in the tree, likewise
	tracked  func() []string
}

// repositoryOf finds the repository that holds the project, if any.
func repositoryOf(root string) *repository {
	for top, above := root, ""; ; top, above = filepath.Dir(top), filepath.Base(top)+"/"+above {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return openRepository(top, "", above)
		} else if top == filepath.Dir(top) {
			return nil
		}
	}
}

func openRepository(top, dir, above string) *repository {
	// In a linked worktree or a submodule, .git is a file that says where the rest is.
	own := pointedTo(top, ".git", "gitdir: ", filepath.Join(top, ".git"))
	common := pointedTo(own, "commondir", "", own)

	home, _ := os.UserHomeDir()
	usual := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	files := []string{filepath.Join(usual, "config"), filepath.Join(home, ".gitconfig")}
	if global, set := os.LookupEnv("GIT_CONFIG_GLOBAL"); set {
		files = []string{global}
	}
	settings := map[string]string{"core.excludesfile": filepath.Join(usual, "ignore")}
	read := map[string]bool{}
	for _, file := range append(files, filepath.Join(common, "config")) {
		readGitConfig(file, settings, read)
	}

	personal, _ := ReadFile(gitPath(top, settings["core.excludesfile"])) // most often there are none
	r := &repository{excludes: parseIgnore(dir, personal), dir: dir, above: above}
	if above == "" {
		local, _ := ReadFile(filepath.Join(common, "info", "exclude"))
		r.excludes = append(r.excludes, parseIgnore(dir, local)...)
	} else { // such rules are about paths from the tree's top
		r.excludes = slices.DeleteFunc(r.excludes, func(rule ignoreRule) bool { return rule.anchored })
	}
	r.tracked = sync.OnceValue(func() []string { return trackedPaths(own, settings["extensions.objectformat"]) })
	return r
}

// tracks reports whether git tracks the project's file at path, or any in that folder.
func (r *repository) tracks(path string, isDir bool) bool {
	if r == nil {
		return false
	}
	tracked, path := r.tracked(), r.above+path[len(r.dir):]
	if _, found := slices.BinarySearch(tracked, path); found || !isDir {
		return found
	}
	at, _ := slices.BinarySearch(tracked, path+"/")
	return at < len(tracked) && strings.HasPrefix(tracked[at], path+"/")
}

// pointedTo returns the folder that a file in dir names after a label.
func pointedTo(dir, file, label, otherwise string) string {
	content, err := ReadFile(filepath.Join(dir, file))
	if target, labelled := strings.CutPrefix(strings.TrimSpace(string(content)), label); err == nil && labelled {
		return gitPath(dir, target)
	}
	return otherwise
}

// gitPath reads a path as git's settings write it.
func gitPath(dir, path string) string {
	if rest, inHome := strings.CutPrefix(path, "~/"); inHome {
		dir, _ = os.UserHomeDir()
		path = rest
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// readGitConfig adds a file's settings, named as "section.key" in lower case.
func readGitConfig(file string, settings map[string]string, read map[string]bool) {
	if read[file] { // includes can form a cycle
		return
	}
	read[file] = true
	content, _ := ReadFile(file) // it need not exist
	section := ""
	for line := range strings.Lines(strings.TrimPrefix(string(content), byteOrderMark)) {
		if heading, ok := strings.CutPrefix(strings.TrimSpace(line), "["); ok {
			section, line, _ = strings.Cut(heading, "]")
		}
		key, value, _ := strings.Cut(line, "=")
		name := strings.ToLower(section + "." + strings.TrimSpace(key))
		if settings[name] = gitValue(value); name == "include.path" {
			readGitConfig(gitPath(filepath.Dir(file), settings[name]), settings, read)
		}
	}
}

// gitValue takes the quotes, escapes and comment from a setting's value.
func gitValue(text string) string {
	var value strings.Builder
	for i, quoted := 0, false; i < len(text) && (quoted || text[i] != '#' && text[i] != ';'); i++ {
		switch {
		case text[i] == '"':
			quoted = !quoted
			continue
		case text[i] == '\\' && i+1 < len(text):
			i++
		}
		value.WriteByte(text[i])
	}
	return strings.TrimSpace(value.String())
}
