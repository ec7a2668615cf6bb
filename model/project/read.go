package project

import (
	"bytes"
	"io"
	"os"

	"bdd/model"
)

const (
	// MaxFileSize is the size of the largest file that bdd reads or stages.
	MaxFileSize = 64 << 20
	// maxSettingsSize is the limit for a file that people write by hand, and
	// whose parsed form is many times its size.
	maxSettingsSize = 1 << 20
)

// ReadFile reads the file that the system calls name, wherever that is. As in
// a project, it has a limit, and anything but a plain file counts as missing.
func ReadFile(name string) ([]byte, error) { return readNamed(name, name, MaxFileSize) }

func readNamed(path, name string, limit int64) ([]byte, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, notExist(path)
	}
	return readSized(path, name, info.Size(), limit)
}

// readSized holds the limit even if the file turns out longer than its size said.
func readSized(path, name string, size, limit int64) ([]byte, error) {
	if err := checkLimit(path, size, limit); err != nil {
		return nil, err
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if size, err = content.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, err
	}
	if err := checkLimit(path, size, limit); err != nil {
		return nil, err
	}
	return content.Bytes(), nil
}

// CheckSize refuses a file that is larger than MaxFileSize.
func CheckSize(path string, size int64) error { return checkLimit(path, size, MaxFileSize) }

func checkLimit(path string, size, limit int64) error {
	if size <= limit {
		return nil
	}
	fix := "Make the file smaller."
	if IsPrivate(path) {
		fix = "Delete the file."
	}
	return model.Refuse("too_large", "the file is %d bytes long, and the limit is %d MiB", size, limit>>20).In(model.Position{File: path}, fix)
}
