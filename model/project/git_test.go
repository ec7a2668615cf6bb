package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// forceAdded is a repository that tracks some of what it ignores.
func forceAdded(t testing.TB, initFlags ...string) string {
	long := "gen/" + strings.Repeat("x", 200) // its successor drops more than one byte can count
	root := folderOf(t, Memory{
		".gitignore": "*.log\ngen/\n", "a.go": "", "kept.log": "", "loose.log": "", long: "",
		"gen/y/kept.go": "", "gen/y/loose.go": "", "gen/z/loose.go": "", "gen.log": "", "sub/b.go": "", "sub/.gitignore": "*.tmp\n", "sub/kept.tmp": "", "sub/loose.tmp": "",
	})
	git(t, root, append([]string{"init"}, initFlags...)...)
	git(t, root, "add", "--force", ".gitignore", "kept.log", long, "gen/y/kept.go", "sub/kept.tmp", "sub/.gitignore")
	return root
}

func wantGitsListing(t *testing.T, root string) {
	t.Helper()
	want := strings.FieldsFunc(git(t, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard"), func(r rune) bool { return r == 0 })
	slices.Sort(want)
	if got := list(t, root); !slices.Equal(got, want) {
		t.Fatalf("listed %q\ngit has %q", got, want)
	}
}

func TestWhatGitTracksIsListedWhateverTheRulesSay(t *testing.T) {
	for name, commands := range map[string][]string{
		"version 2": nil,
		"version 3": {"add --intent-to-add --force gen.log"},
		"version 4": {"update-index --index-version 4"},
		"split":     {"update-index --split-index", "add --force gen.log"},
	} {
		for _, hash := range []string{"sha1", "sha256"} {
			t.Run(name+" "+hash, func(t *testing.T) {
				root := forceAdded(t, "--object-format="+hash)
				for _, command := range commands {
					git(t, root, strings.Fields(command)...)
				}
				wantGitsListing(t, root)
				wantGitsListing(t, filepath.Join(root, "sub"))
				if !IsOpen(root, "gen/y/kept.go") || IsOpen(root, "gen/y/loose.go") {
					t.Error("what an agent may see is not what is listed")
				}
			})
		}
	}
}

func TestLinkedWorktreesAndSubmodulesHaveTheirOwnIndex(t *testing.T) {
	root, linked := forceAdded(t), filepath.Join(t.TempDir(), "linked")
	git(t, root, "-c", "user.name=bdd", "-c", "user.email=bdd@example.invalid", "commit", "-m", "Start")
	git(t, root, "worktree", "add", linked)
	save(t, root, ".git/info/exclude", "mine\n")
	for _, path := range []string{"mine", "own.log", "loose.log"} {
		save(t, linked, path, "")
	}
	git(t, linked, "add", "--force", "own.log")
	wantGitsListing(t, linked)

	must(t, os.Rename(forceAdded(t), filepath.Join(linked, "module")))
	if got := list(t, linked); !slices.Contains(got, "module/kept.log") || slices.Contains(got, "module/loose.log") {
		t.Errorf("listed %q", got)
	}
}

func TestABuildFolderCountsOnceGitTracksIt(t *testing.T) {
	root := forceAdded(t)
	save(t, root, "package.json", "{}")
	save(t, root, "build/helper.js", "")
	before := slices.Contains(list(t, root), "build/helper.js")
	git(t, root, "add", "build")
	if after := slices.Contains(list(t, root), "build/helper.js"); before || !after {
		t.Errorf("listed before: %t, and after: %t", before, after)
	}
}

func TestTheUsersOwnExcludesAreRead(t *testing.T) {
	for name, home := range map[string]Memory{
		"the usual place": {".config/git/ignore": "*.go\n"},
		"a setting":       {".config/git/ignore": "*\n", ".gitconfig": "\ufeff[Core]\r\n\tExcludesFile = ~/mine ; why\r\n[core \"x\"]\r\nexcludesfile = no", "mine": "*.go\n"},
		"quotes":          {".config/git/config": `[core] excludesfile = "~/my #1"`, "my #1": "*.go\n"},
		"an include":      {".gitconfig": "[include]\npath = more/git", "more/git": "[core]\nexcludesfile=~/mine", "mine": "*.go\n"},
	} {
		t.Run(name, func(t *testing.T) {
			root := forceAdded(t)
			moveHome(t, folderOf(t, home))
			if got := list(t, root); slices.Contains(got, "a.go") || !slices.Contains(got, "gen/y/kept.go") {
				t.Errorf("listed %q", got)
			}
			wantGitsListing(t, root)
			wantGitsListing(t, filepath.Join(root, "sub"))
			save(t, root, ".git/info/exclude", "!a.go\n")
			wantGitsListing(t, root)
		})
	}
}

func TestSettingsThatIncludeThemselvesEnd(t *testing.T) {
	root := forceAdded(t)
	moveHome(t, folderOf(t, Memory{".gitconfig": "[include]\n" + strings.Repeat("path = .gitconfig\n", 50)}))
	if got := list(t, root); !slices.Contains(got, "a.go") {
		t.Errorf("listed %q", got)
	}
}

func FuzzParseIndex(f *testing.F) {
	root := forceAdded(f)
	for _, version := range []string{"2", "4"} {
		git(f, root, "update-index", "--index-version", version, "--split-index")
		index, err := os.ReadFile(filepath.Join(root, ".git", "index"))
		must(f, err)
		f.Add(index)
	}
	f.Fuzz(func(t *testing.T, index []byte) {
		paths, rest := parseIndex(index, sha1Size)
		if link := indexExtension(rest, "link"); len(paths)*(entryStatSize+sha1Size)+len(link) > len(index) {
			t.Errorf("%d paths and a link of %d bytes came of %d bytes", len(paths), len(link), len(index))
		}
	})
}
