package project

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"bdd/model/parallel"
)

// maxHashedSize keeps a disk image or a data set from holding up every command.
// A larger file is known by its stamp, so even touching it counts as an edit.
const maxHashedSize = 1 << 30

// Digests returns Digest(content) of each file by path, leaving out missing
// files. It reads only those whose stamp differs from the one in its cache.
func (d *Disk) Digests(paths []string) (map[string]string, error) {
	var cache digestCache
	var loading sync.WaitGroup
	loading.Go(func() { cache = loadDigestCache(d.root) })
	stamps, errs := make([]stamp, len(paths)), make([]error, len(paths))
	parallel.Runs(len(paths), func(start, end int) {
		stampAll(d.root, paths[start:end], func(i int, s stamp, err error) { stamps[start+i], errs[start+i] = s, err })
	})
	loading.Wait()

	digests := make(map[string]string, len(paths))
	var unknown []string
	for i, path := range paths {
		if known, ok := cache[path]; ok && errs[i] == nil && known.stamp == stamps[i] {
			digests[path] = known.digest
		} else if !isMissing(errs[i]) {
			unknown = append(unknown, path)
		}
	}
	if len(unknown) == 0 {
		return digests, nil
	}
	if err := d.learn(unknown, digests, cache); err != nil {
		return nil, err
	}
	return digests, nil
}

// learn reads paths, adds them to digests, and saves what is safe to remember.
func (d *Disk) learn(paths []string, digests map[string]string, cache digestCache) error {
	now, writable := fileSystemTime(d.root)
	read, errs := make([]cachedDigest, len(paths)), make([]error, len(paths))
	parallel.Runs(len(paths), func(start, end int) {
		for i := start; i < end; i++ {
			read[i], errs[i] = d.digest(paths[i])
		}
	})

	changed := false
	for i, path := range paths {
		if errors.Is(errs[i], fs.ErrNotExist) {
			continue
		} else if errs[i] != nil {
			return errs[i]
		}
		digests[path] = read[i].digest
		// As in git: a file touched in the tick in which we read it could be
		// edited again and keep its stamp.
		if writable && read[i].stamp.latest() < now {
			cache[path], changed = read[i], true
		}
	}
	if changed {
		cache.dropMissing(d.root, digests)
		cache.save(d.root)
	}
	return nil
}

// digest streams a file through the same hash as Digest.
func (d *Disk) digest(path string) (cachedDigest, error) {
	name, _, err := d.regular(path)
	if err != nil {
		return cachedDigest{}, err
	}
	before, err := stampOf(name)
	if err != nil {
		return cachedDigest{}, err
	}
	if before.size > maxHashedSize {
		return cachedDigest{before, Digest(fmt.Sprint(before))}, nil
	}
	file, err := os.Open(name)
	if err != nil {
		return cachedDigest{}, err
	}
	defer file.Close()
	hash := sha256.New()
	hash.Write(binary.BigEndian.AppendUint64(nil, uint64(before.size)))
	_, err = io.Copy(hash, io.LimitReader(file, before.size))
	return cachedDigest{before, hex.EncodeToString(hash.Sum(nil)[:digestLength/2])}, err
}
