package project

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"path/filepath"
	"slices"
)

// The index's layout is in git's gitformat-index(5).
const (
	indexHeaderSize = 12
	entryStatSize   = 40
	extendedFlag    = 0x4000
	sha1Size        = 20

	maxIndexSize = 1 << 30 // about ten million files
	maxPathSize  = 4096
)

// trackedPaths lists, sorted, what the index in a git folder holds. With an
// index that cannot be read, which git would not read either, that is nothing.
func trackedPaths(gitDir, objectFormat string) []string {
	hashSize := sha1Size
	if objectFormat == "sha256" {
		hashSize = sha256.Size
	}
	read := func(file string) ([]string, []byte) {
		data, _ := readNamed(file, filepath.Join(gitDir, file), maxIndexSize)
		return parseIndex(data, hashSize)
	}
	paths, extensions := read("index")
	if link := indexExtension(extensions, "link"); len(link) >= hashSize { // the index is split in two
		shared, _ := read("sharedindex." + hex.EncodeToString(link[:hashSize]))
		paths = append(paths, shared...)
		slices.Sort(paths)
	}
	return paths
}

// parseIndex returns the entries' paths and what follows them.
func parseIndex(data []byte, hashSize int) (paths []string, rest []byte) {
	if len(data) < indexHeaderSize || string(data[:4]) != "DIRC" {
		return nil, nil
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	flagsEnd := entryStatSize + hashSize + 2
	paths, rest = make([]string, 0, min(int(count), len(data)/flagsEnd)), data[indexHeaderSize:]
	path := ""
	for range count {
		if len(rest) < flagsEnd {
			return nil, nil
		}
		at, kept := flagsEnd, 0
		if binary.BigEndian.Uint16(rest[at-2:])&extendedFlag != 0 {
			at += 2
		}
		if version >= 4 { // a path starts as the last one did
			var dropped int
			dropped, at = indexNumber(rest, at)
			kept = len(path) - dropped
		}
		length := bytes.IndexByte(rest[min(at, len(rest)):], 0)
		if length < 0 || kept < 0 || kept+length > maxPathSize {
			return nil, nil
		}
		path = path[:kept] + string(rest[at:at+length])
		if at += length + 1; version < 4 {
			at = (at + 7) &^ 7
		}
		paths, rest = append(paths, path), rest[min(at, len(rest)):]
	}
	return paths, rest
}

// indexNumber reads git's number of varying width, and returns where it ends.
func indexNumber(data []byte, at int) (n, end int) {
	for ; at < len(data) && n <= maxPathSize; at++ {
		if n = n<<7 | int(data[at]&0x7f); data[at] < 0x80 {
			return n, at + 1
		}
		n++
	}
	return n, len(data)
}

func indexExtension(extensions []byte, name string) []byte {
	for len(extensions) >= 8 {
		end := 8 + min(int(binary.BigEndian.Uint32(extensions[4:])), len(extensions)-8)
		if string(extensions[:4]) == name {
			return extensions[8:end]
		}
		extensions = extensions[end:]
	}
	return nil
}
