package project

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// A walker lists folders in parallel.
type walker struct {
	disk  *Disk
	enter func(dir string) // called, concurrently, before a folder is read
	spare chan struct{}    // a slot for each extra goroutine
	busy  sync.WaitGroup

	mu    sync.Mutex
	found [][]string // by folder
}

// walk lists the files under dir, which is empty or ends in a slash. Only dir
// itself must be readable: like git, it passes over other folders that are not.
func walk(root, dir string, rules ignoring, enter func(dir string)) ([]string, error) {
	w := walker{disk: OpenDisk(root), enter: enter, spare: make(chan struct{}, runtime.GOMAXPROCS(0))}
	err := w.visit(dir, rules)
	w.busy.Wait()
	// Ordering the folders first leaves the full sort little to do.
	slices.SortFunc(w.found, func(a, b []string) int { return strings.Compare(a[0], b[0]) })
	paths := slices.Concat(w.found...)
	slices.Sort(paths)
	return paths, err
}

func (w *walker) visit(dir string, rules ignoring) error {
	if w.enter != nil {
		w.enter(dir)
	}
	here, err := readFolder(w.disk, dir, rules)
	if err != nil {
		return err
	}
	files := make([]string, 0, len(here.entries))
	for _, entry := range here.entries {
		path := dir + entry.Name()
		switch {
		case here.hides(path, entry.IsDir()):
		case entry.IsDir():
			w.descend(path+"/", here.ignoring)
		case entry.Type().IsRegular():
			files = append(files, path)
		default:
			if _, _, err := w.disk.regular(path); err == nil { // a link to one of the project's files
				files = append(files, path)
			}
		}
	}
	if len(files) > 0 {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.found = append(w.found, files)
	}
	return nil
}

func (w *walker) descend(dir string, rules ignoring) {
	select {
	case w.spare <- struct{}{}:
		w.busy.Go(func() {
			_ = w.visit(dir, rules)
			<-w.spare
		})
	default:
		_ = w.visit(dir, rules)
	}
}

// A folder is a directory's entries, and the ignore rules in force there.
type folder struct {
	entries []fs.DirEntry
	ignoring
	virtualenv bool
}

func readFolder(disk *Disk, dir string, inherited ignoring) (folder, error) {
	entries, err := os.ReadDir(filepath.Join(disk.root, dir))
	here := folder{entries: entries, ignoring: inherited}
	here.all = dir != "" && inherited.matches(dir[:len(dir)-1], true)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == ".git" && dir != "": // a submodule; the name sorts before .gitignore
			here.ignoring = inherited.within(openRepository(filepath.Join(disk.root, dir), dir, ""))
		case name == ".gitignore" && entry.Type().IsRegular(): // git follows no link here either
			content, _ := disk.Read(dir + ".gitignore") // as in git, an unreadable one ignores nothing
			here.rules = slices.Concat(here.rules, parseIgnore(dir, content))
		case name == "pyvenv.cfg":
			here.virtualenv = dir != ""
		}
	}
	return here, err
}

// hides reports whether an entry of this folder is no part of the project.
func (f folder) hides(entry string, isDir bool) bool {
	name := entry[strings.LastIndexByte(entry, '/')+1:]
	if f.virtualenv || name == ".git" || isDir && f.generates(entry, name) || !isDir && isScratch(name) {
		return true
	}
	return f.ignores(entry, isDir)
}

// generates reports whether a tool fills the subfolder name. The usual names of
// output folders are also names of packages, so a build file must stand beside them.
func (f folder) generates(entry, name string) bool {
	switch name {
	case PrivateDir, StagingDir, ".bdd-cache", ".bdd-log", "node_modules", ".gradle",
		"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".tox":
		return true
	case "target":
		return f.holds("pom.xml", "Cargo.toml", "build.sbt")
	case "bin", "obj":
		return f.holds("*.csproj", "*.fsproj", "*.vbproj")
	case "build": // where git tracks it, it holds scripts
		return f.holds("build.gradle*", "settings.gradle*", "package.json", "pyproject.toml", "setup.py") && !f.repository.tracks(entry, true)
	case "dist":
		return f.holds("package.json", "pyproject.toml", "setup.py")
	}
	return false
}

func (f folder) holds(globs ...string) bool {
	for _, entry := range f.entries {
		for _, glob := range globs {
			if ok, _ := path.Match(glob, entry.Name()); ok {
				return true
			}
		}
	}
	return false
}

// isScratch reports whether a file is a swap, backup or half-written file of an
// editor, the desktop or bdd.
func isScratch(name string) bool {
	switch ext := path.Ext(name); {
	case ext == TempSuffix, ext == ".kate-swp", ext == ".crswap", name == ".DS_Store":
		return true
	case name == "4913": // Vim's test of whether it may write
		return true
	case name[0] == '.' && len(ext) == 4 && strings.HasPrefix(ext, ".sw"):
		return true
	}
	return strings.HasSuffix(name, "~") || strings.HasPrefix(name, ".#") ||
		name[0] == '#' && strings.HasSuffix(name, "#") ||
		strings.HasSuffix(name, "___jb_tmp___") || strings.HasSuffix(name, "___jb_old___")
}
