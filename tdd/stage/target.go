package stage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"bdd/model"
	"bdd/model/project"
)

// cleanTarget cleans the path of a file that a set would change.
func cleanTarget(given string) (string, error) {
	clean, err := project.CleanPath(given)
	if err == nil && project.IsPrivate(clean) {
		return "", model.Refuse("bad_path", "the path %q is in one of bdd's private folders", given)
	}
	return clean, err
}

// checkTarget refuses a path at which the disk could not take this content.
func checkTarget(root, path string, content []byte) error {
	name, err := project.Resolve(root, path)
	if err != nil {
		return err
	}
	if info, err := os.Stat(name); errors.Is(err, syscall.ENOTDIR) {
		return model.Refuse("bad_path", "the path %q treats a file as a folder", path)
	} else if err == nil && !info.Mode().IsRegular() {
		return model.Refuse("bad_path", "the path %q is not a plain file", path)
	}
	if info, err := os.Lstat(filepath.Join(root, path)); content == nil && err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return model.Refuse("bad_path", "the path %q is a symbolic link, which bdd does not delete", path)
	}
	return project.CheckContent(path, content)
}

// modeOf returns 0 for a file that does not exist.
func modeOf(root, path string) fs.FileMode {
	info, err := os.Stat(filepath.Join(root, path))
	if err != nil {
		return 0
	}
	return info.Mode()
}

func foldersAbove(file string) []string {
	var folders []string
	for at, c := range file {
		if c == '/' {
			folders = append(folders, file[:at])
		}
	}
	return folders
}

// missingFolders returns the folders that taking the steps would create.
func missingFolders(root string, steps []step) []string {
	var folders []string
	for _, step := range steps {
		folders = append(folders, foldersAbove(step.Path)...)
	}
	slices.Sort(folders)
	return slices.DeleteFunc(slices.Compact(folders), func(dir string) bool { return modeOf(root, dir) != 0 })
}

// pruneFolders removes those of the folders that are empty, deepest first.
func pruneFolders(root string, folders []string) {
	for _, dir := range slices.Backward(slices.Compact(slices.Sorted(slices.Values(folders)))) {
		if name, err := project.Resolve(root, dir); err == nil && modeOf(root, dir).IsDir() {
			_ = os.Remove(name) // fails, as it should, unless the folder is empty
		}
	}
	dropEmptyStaging(root)
}
