package project

import (
	"io/fs"
	"os"
	"slices"
	"sync"
)

// Disk is the project's files for the length of one operation: it lists them
// once. It is safe for concurrent use, and follows no link out of the root.
type Disk struct {
	root string

	mu     sync.Mutex
	listed []string
}

// OpenDisk shows the project at root. It touches nothing until asked.
func OpenDisk(root string) *Disk { return &Disk{root: root} }

// Read implements model.Files.
func (d *Disk) Read(path string) ([]byte, error) { return d.ReadUpTo(path, MaxFileSize) }

// ReadUpTo is Read with another limit on the file's size.
func (d *Disk) ReadUpTo(path string, limit int64) ([]byte, error) {
	name, info, err := d.regular(path)
	if err != nil {
		return nil, err
	}
	return readSized(path, name, info.Size(), limit)
}

// regular finds the plain file at path. Anything else counts as missing, since
// opening a pipe would block for ever, and so does a link to a secret or
// ignored file, which would otherwise show under an innocent name.
func (d *Disk) regular(path string) (string, fs.FileInfo, error) {
	name, info, err := resolve(d.root, path)
	if err != nil {
		return "", nil, err
	}
	if info == nil {
		info, err = os.Stat(name)
	}
	if isMissing(err) || err == nil && (!info.Mode().IsRegular() || linksToClosed(d.root, path, name)) {
		return "", nil, notExist(path)
	}
	return name, info, err
}

// List implements model.Files. The caller must not change the result.
func (d *Disk) List() ([]string, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.listed == nil {
		paths, err := walk(d.root, "", rootIgnoring(d.root), nil)
		if err != nil {
			return nil, err
		}
		d.listed = slices.Clip(paths)
	}
	return d.listed, nil
}

// Forget makes the next List look again, for an operation that has added or
// removed files.
func (d *Disk) Forget() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.listed = nil
}
