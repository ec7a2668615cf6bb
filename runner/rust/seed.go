package rust

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"bdd/model/project"

	"github.com/pelletier/go-toml/v2"
)

const (
	// trialTarget is where a trial builds, inside its copy of the project.
	trialTarget = "target"
	// fingerprints holds a folder, NAME-HASH, for each thing that cargo has built.
	fingerprints = ".fingerprint"
)

// build is what cargo has compiled for the real project.
type build struct {
	dir  string // of the dev profile
	lock string
}

// seed copies the compiled dependencies that a trial lacks into its own target
// folder, with the times by which cargo sees that they are fresh. They are copies,
// so unapproved code cannot reach the project's. The project's own packages stay behind.
func (b *build) seed(ctx context.Context, trial string) error {
	// An earlier trial may have left links in its copy, which a Root never follows out of it.
	to, err := os.OpenRoot(trial)
	if err != nil {
		return err
	}
	defer to.Close()
	lacking, err := b.lacking(to)
	if err != nil || len(lacking) == 0 {
		return err
	}
	// Fingerprints go last, so that an interrupted copy is taken up again.
	for _, folder := range []string{"deps", "build", fingerprints} {
		err := fs.WalkDir(os.DirFS(b.dir), folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || name == folder:
				return err
			case path.Dir(name) == folder && !lacking[hashOf(entry.Name())]:
				if entry.IsDir() {
					return fs.SkipDir
				}
			case entry.Type().IsRegular():
				return errors.Join(ctx.Err(), copyFile(to, inTrial(name), filepath.Join(b.dir, name)))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func inTrial(name string) string { return path.Join(trialTarget, "debug", name) }

// lacking returns the hashes of what was built from a registry or a repository, and is not in the trial.
func (b *build) lacking(trial *os.Root) (map[string]bool, error) {
	content, err := project.ReadFile(b.lock)
	if err != nil {
		return nil, err
	}
	var lock struct {
		Package []struct{ Name, Source string }
	}
	if err := toml.Unmarshal(content, &lock); err != nil {
		return nil, err
	}
	fetched := map[string]bool{}
	for _, p := range lock.Package {
		other, seen := fetched[p.Name]
		fetched[p.Name] = p.Source != "" && (other || !seen)
	}
	entries, err := os.ReadDir(filepath.Join(b.dir, fingerprints))
	hashes := map[string]bool{}
	for _, entry := range entries {
		hash := hashOf(entry.Name())
		if _, err := trial.Stat(inTrial(path.Join(fingerprints, entry.Name()))); err != nil && fetched[strings.TrimSuffix(entry.Name(), "-"+hash)] {
			hashes[hash] = true
		}
	}
	return hashes, err
}

// hashOf returns the hash in a name such as libserde-0123abcd.rlib.
func hashOf(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	return stem[strings.LastIndex(stem, "-")+1:]
}

func copyFile(root *os.Root, name, original string) error {
	from, err := os.Open(original)
	if err != nil {
		return err
	}
	defer from.Close()
	info, err := from.Stat()
	if err != nil {
		return err
	}
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	_ = root.Remove(name)
	to, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close(), root.Chtimes(name, info.ModTime(), info.ModTime()))
}
