package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"bdd/model"
)

// OpenNamed shows the files and folders that a person named, wherever they are
// and whether or not git ignores them. Like every path of the view, the names
// that it returns are relative to root, and so may start with "..".
func OpenNamed(root string, paths []string) (model.Files, []string, error) {
	view := named{root: root}
	for _, path := range paths {
		name, err := filepath.Rel(root, path)
		if err != nil {
			return nil, nil, err
		}
		view.names = append(view.names, filepath.ToSlash(name))
	}
	return view, view.names, nil
}

type named struct {
	root  string
	names []string
}

func (n named) Read(path string) ([]byte, error) {
	return readNamed(path, filepath.Join(n.root, path), MaxFileSize)
}

func (n named) List() ([]string, error) {
	var paths []string
	for _, name := range n.names {
		// A name that is no folder lists nothing, and Read says what it is.
		_ = fs.WalkDir(os.DirFS(filepath.Join(n.root, name)), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules" || IsPrivate(entry.Name())):
				return fs.SkipDir
			case entry.Type().IsRegular():
				paths = append(paths, filepath.ToSlash(filepath.Join(name, path)))
			}
			return nil
		})
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}
