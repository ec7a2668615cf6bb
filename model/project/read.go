package project

import (
	"bytes"
	"io"
	"os"
	"syscall"

	"bdd/model"
)

// CodeTooLarge is the code of the refusal for anything that is past a limit.
const CodeTooLarge = "too_large"

const (
	// MaxFileSize is the size of the largest file that bdd reads or stages.
	MaxFileSize = 64 << 20
	// maxLines bounds what parsers and diffs keep for each line.
	maxLines = 2_000_000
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
	if err := CheckLimit(path, size, limit); err != nil {
		return nil, err
	}
	// The flag means nothing to a plain file, and saves Go four calls to set and clear it.
	file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if size, err = content.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, err
	}
	if err := CheckLimit(path, size, limit); err != nil {
		return nil, err
	}
	return content.Bytes(), nil
}

// CheckSize refuses a file that is larger than MaxFileSize.
func CheckSize(path string, size int64) error { return CheckLimit(path, size, MaxFileSize) }

// CheckLimit refuses a file that is larger than limit, a whole number of KiB.
func CheckLimit(path string, size, limit int64) error {
	switch {
	case size <= limit:
		return nil
	case limit < 1<<20:
		return tooLarge(path, "the file is %d bytes long, and the limit is %d KiB", size, limit>>10)
	}
	return tooLarge(path, "the file is %d bytes long, and the limit is %d MiB", size, limit>>20)
}

// CheckContent refuses a file that is too large to be parsed or compared.
func CheckContent(path string, content []byte) error {
	if err := CheckSize(path, int64(len(content))); err != nil || bytes.Count(content, []byte("\n")) <= maxLines {
		return err
	}
	return tooLarge(path, "the file has more than the limit of %d lines", maxLines)
}

func tooLarge(path, format string, args ...any) error {
	fix := "Split the file, or make it smaller."
	if IsPrivate(path) {
		fix = "Delete the file."
	}
	return model.Refuse(CodeTooLarge, format, args...).In(model.Position{File: path}, fix)
}
