package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	quietPeriod = 15 * time.Millisecond  // one save is several events
	longestWait = 250 * time.Millisecond // a steady stream of events must not silence the watch
)

// Watch calls changed with sorted batches of the paths that changed, until ctx
// ends, and then returns nil. It covers what List would show, staged files, and
// the files directly in PrivateDir.
func Watch(ctx context.Context, root string, changed func(paths []string)) error {
	w, err := newWatcher(root)
	if err != nil {
		return err
	}
	return w.run(ctx, changed)
}

type watcher struct {
	disk   *Disk
	notify *fsnotify.Watcher
	faults chan error
}

func newWatcher(root string) (*watcher, error) {
	root, err := realName(root)
	if err != nil {
		return nil, err
	}
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch the project: %w", err)
	}
	w := &watcher{disk: OpenDisk(root), notify: notify, faults: make(chan error, 1)}
	go w.relayFaults()
	if _, err := w.followAll(); err != nil {
		notify.Close()
		return nil, err
	}
	return w, nil
}

// relayFaults never keeps fsnotify waiting, because it sends some errors while
// it holds the lock that adding a folder needs.
func (w *watcher) relayFaults() {
	for err := range w.notify.Errors {
		if errors.Is(err, syscall.EINVAL) { // a folder was moved, then deleted
			continue
		}
		select {
		case w.faults <- err:
		default:
		}
	}
}

func (w *watcher) run(ctx context.Context, changed func(paths []string)) error {
	defer w.notify.Close()
	touched := map[string]bool{}
	var due <-chan time.Time
	var deadline time.Time
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-w.notify.Events:
			path, err := filepath.Rel(w.disk.root, event.Name)
			if err != nil || event.Op == fsnotify.Chmod || path == "." {
				continue
			}
			if event.Has(fsnotify.Rename) {
				w.unfollow(event.Name)
			}
			if len(touched) == 0 {
				deadline = time.Now().Add(longestWait)
			}
			touched[filepath.ToSlash(path)] = true
			due = time.After(min(quietPeriod, time.Until(deadline)))
		case err := <-w.faults:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return fmt.Errorf("cannot watch the project: %w", err)
			}
			paths, err := w.followAll() // events were lost, so anything may have changed
			if err != nil {
				return err
			}
			changed(paths)
		case <-due:
			paths, err := w.sift(touched)
			if err != nil {
				return err
			}
			clear(touched)
			if len(paths) > 0 {
				changed(paths)
			}
		}
	}
}

// sift keeps the touched paths that matter. A new folder is watched from now
// on, and stands for the files that are already in it.
func (w *watcher) sift(touched map[string]bool) ([]string, error) {
	var paths []string
	folders := map[string]*folder{}
	for _, entry := range slices.Sorted(maps.Keys(touched)) {
		info, err := os.Lstat(filepath.Join(w.disk.root, entry))
		isDir, gone := err == nil && info.IsDir(), err != nil
		dir, name := path.Split(entry)
		var rules ignoring
		if IsPrivate(entry) {
			if isScratch(name) || name == ".gitignore" || isDir && dir == PrivateDir+"/" {
				continue
			}
		} else if parent := w.folder(dir, folders); parent == nil || parent.hides(entry, isDir) || gone && parent.hides(entry, true) {
			continue
		} else {
			rules = parent.ignoring
		}

		found := []string{entry}
		if isDir {
			found, err = w.follow(entry+"/", rules)
		} else if err = nil; name == ".gitignore" {
			_, err = w.followAll() // it may have stopped hiding a folder
		}
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// folder reads dir as it is now, or returns nil if it is hidden.
func (w *watcher) folder(dir string, known map[string]*folder) *folder {
	if here, ok := known[dir]; ok {
		return here
	}
	known[dir] = nil
	var rules ignoring
	if self := strings.TrimSuffix(dir, "/"); self == "" {
		rules = rootIgnoring(w.disk.root)
	} else {
		above, _ := path.Split(self)
		parent := w.folder(above, known)
		if parent == nil || parent.hides(self, true) {
			return nil
		}
		rules = parent.ignoring
	}
	here, _ := readFolder(w.disk, dir, rules) // a folder that has gone is empty
	known[dir] = &here
	return &here
}

func (w *watcher) followAll() ([]string, error) {
	paths, err := w.follow("", rootIgnoring(w.disk.root))
	staged, stagedErr := w.follow(StagingDir+"/", ignoring{})
	private, privateErr := w.follow(PrivateDir+"/", ignoring{})
	return slices.Sorted(slices.Values(slices.Concat(paths, staged, private))), errors.Join(err, stagedErr, privateErr)
}

// follow watches dir and the folders in it, and returns their files. Each is
// watched before it is read, so no file slips between the two.
func (w *watcher) follow(dir string, rules ignoring) ([]string, error) {
	var failure error
	var once sync.Once
	add := func(dir string) {
		err := w.notify.Add(filepath.Join(w.disk.root, dir))
		if errors.Is(err, syscall.ENOSPC) {
			err = errors.New("the system's limit on watched folders (fs.inotify.max_user_watches) is too low")
		}
		if err != nil && !isMissing(err) && !errors.Is(err, fs.ErrPermission) {
			once.Do(func() { failure = fmt.Errorf("cannot watch the project: %w", err) })
		}
	}
	if IsPrivate(dir) {
		paths := w.walkPrivate(strings.TrimSuffix(dir, "/"), add)
		return paths, failure
	}
	paths, _ := walk(w.disk.root, dir, rules, add) // it may have gone again
	return paths, failure
}

// unfollow stops watching the folders in one that has moved, since their events
// would go on arriving under their old names.
func (w *watcher) unfollow(name string) {
	for _, dir := range w.notify.WatchList() {
		if dir == name || strings.HasPrefix(dir, name+string(filepath.Separator)) {
			_ = w.notify.Remove(dir) // it may have been dropped already
		}
	}
}

// walkPrivate is walk for bdd's own folders, which git ignores. The subfolders
// of PrivateDir hold only caches, journals and logs.
func (w *watcher) walkPrivate(dir string, enter func(dir string)) []string {
	if _, err := Resolve(w.disk.root, dir); err != nil {
		return nil
	}
	enter(dir)
	var paths []string
	entries, _ := os.ReadDir(filepath.Join(w.disk.root, dir)) // it need not exist yet
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() && dir != PrivateDir:
			paths = append(paths, w.walkPrivate(dir+"/"+name, enter)...)
		case !entry.IsDir() && !isScratch(name) && name != ".gitignore":
			paths = append(paths, dir+"/"+name)
		}
	}
	return paths
}
