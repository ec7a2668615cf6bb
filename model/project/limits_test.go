package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestARecordThatCouldNotBeLoadedIsNotSaved(t *testing.T) {
	type record struct {
		Version int   `json:"version"`
		Values  []int `json:"values"`
	}
	root, path := t.TempDir(), PrivateDir+"/a.json"
	must(t, SaveRecord(root, path, record{1, make([]int, maxRecordValues-1)}))
	wantRefusal(t, SaveRecord(root, path, record{1, make([]int, maxRecordValues)}), CodeTooLarge)
	var loaded record
	if found, err := LoadRecord(OpenDisk(root), path, 1, &loaded); !found || len(loaded.Values) != maxRecordValues-1 {
		t.Errorf("loaded %d values: %v", len(loaded.Values), err)
	}
}

func TestAFileTooLargeToHashStillShowsAnEdit(t *testing.T) {
	root := folderOf(t, Memory{"image": ""})
	var seen [2]string
	for i := range seen {
		if err := os.Truncate(filepath.Join(root, "image"), 1<<40+int64(i)); err != nil { // reading it would outlast the test
			t.Skipf("cannot make a sparse file: %v", err)
		}
		seen[i] = digests(t, root, "image")["image"]
	}
	if seen[0] == "" || seen[0] == seen[1] {
		t.Errorf("the digests are %q", seen)
	}
}

func TestAnOversizedIgnoreFileHidesNothing(t *testing.T) {
	root := folderOf(t, Memory{".gitignore": "a\n" + strings.Repeat("\n", maxIgnoreSize), "a": ""})
	if got := list(t, root); !slices.Contains(got, "a") {
		t.Errorf("listed %q", got)
	}
}
