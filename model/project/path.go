package project

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf8"

	"bdd/model"
)

// FindRoot searches upward from start for a backlog or a configuration file.
// When there is none, root is start itself, made absolute.
func FindRoot(start string) (root string, found bool) {
	root, err := filepath.Abs(start)
	if err != nil {
		return start, false
	}
	for dir := root; ; dir = filepath.Dir(dir) {
		if isRoot(dir) {
			return dir, true
		}
		if dir == filepath.Dir(dir) {
			return root, false
		}
	}
}

func isRoot(dir string) bool {
	return slices.ContainsFunc([]string{BacklogFile, ConfigFile, originalConfigFile}, func(marker string) bool {
		info, err := os.Stat(filepath.Join(dir, marker))
		return err == nil && !info.IsDir()
	})
}

// CleanPath turns a path that a user gave into a root-relative, slash-separated
// one. It refuses any path that could leave the project or enter .git.
func CleanPath(given string) (string, error) {
	slashed := strings.ReplaceAll(given, `\`, "/")
	clean := path.Clean(slashed)
	switch {
	case clean == ".":
		return "", badPath(given, "names no file")
	case !utf8.ValidString(clean) || strings.ContainsFunc(clean, unicode.IsControl):
		return "", badPath(given, "holds a character that is not text")
	case path.IsAbs(clean) || strings.Index(clean, ":/") == 1:
		return "", badPath(given, "is absolute, and must be relative to the project's root")
	case slices.Contains(strings.Split(slashed, "/"), "..") || !filepath.IsLocal(clean):
		return "", badPath(given, "could lead out of the project")
	case inGit(clean):
		return "", badPath(given, "is inside .git")
	}
	return clean, nil
}

// IsPrivate reports whether a clean path is, or is in, one of bdd's private folders.
func IsPrivate(path string) bool {
	top, _, _ := strings.Cut(path, "/")
	return sameName(top, PrivateDir) || sameName(top, StagingDir)
}

func inGit(path string) bool {
	for name := range strings.SplitSeq(path, "/") {
		if sameName(name, ".git") || sameName(name, "git~1") {
			return true
		}
	}
	return false
}

// sameName compares names as the most forgiving file systems do.
func sameName(name, want string) bool {
	return strings.EqualFold(strings.TrimRight(name, ". "), want)
}

func badPath(path, why string) error {
	return model.Refuse("bad_path", "the path %q %s", path, why)
}

// Resolve returns the system's name for a root-relative path, which need not
// exist, with symbolic links followed. It refuses a link that leaves the
// project, enters .git, or starts or ends in a private folder.
func Resolve(root, path string) (string, error) {
	name, _, err := resolve(root, path)
	return name, err
}

// resolve also describes the file, unless it is missing or a link.
func resolve(root, path string) (name string, info fs.FileInfo, err error) {
	if !filepath.IsLocal(path) || inGit(filepath.ToSlash(filepath.Clean(path))) {
		return "", nil, badPath(path, "is not a file of the project")
	}
	path = filepath.ToSlash(filepath.Clean(path))
	name = root
	for rest := path; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		name = filepath.Join(name, part)
		switch info, err = os.Lstat(name); {
		case isMissing(err):
			return filepath.Join(name, rest), nil, nil
		case err != nil:
			return "", nil, err
		case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // a Windows junction is irregular
			if name, err = follow(root, name, path); err != nil {
				return "", nil, err
			}
			info = nil
		}
	}
	return name, info, nil
}

// follow resolves the link that was met on the way to path.
func follow(root, link, path string) (string, error) {
	realRoot, err := realName(root)
	if err != nil {
		return "", err
	}
	target, err := realName(link)
	if err != nil {
		return "", badPath(path, "goes through a symbolic link that leads nowhere")
	}
	inside, err := filepath.Rel(realRoot, target)
	if err != nil || !filepath.IsLocal(inside) {
		return "", badPath(path, "goes through a symbolic link that leaves the project")
	}
	if inside = filepath.ToSlash(inside); inGit(inside) || IsPrivate(inside) || IsPrivate(path) {
		return "", badPath(path, "goes through a symbolic link to or from a private folder")
	}
	return filepath.Join(root, inside), nil
}

func realName(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
