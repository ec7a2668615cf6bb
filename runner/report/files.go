package report

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"bdd/runner/toolchain"
)

// Expected is the report files that a run should write.
type Expected struct {
	dir      string
	patterns []string
	before   map[string]fs.FileInfo
}

// Expect names the report files, as slash-separated globs under dir. Call it
// before the run: a file that the run does not touch is never read.
func Expect(dir string, patterns ...string) *Expected {
	e := &Expected{dir: dir, patterns: patterns}
	e.before = e.list()
	return e
}

// Read joins the reports that the run wrote. When it wrote none, found is false
// and the report is incomplete.
func (e *Expected) Read(read Reader) (report toolchain.Report, found bool) {
	now := e.list()
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if old := e.before[name]; old != nil && old.ModTime().Equal(now[name].ModTime()) && old.Size() == now[name].Size() {
			continue
		}
		found = true
		if now[name].Size() > MaxSize {
			report.Add(toolchain.Report{Incomplete: unreadable(name, errTooLarge())})
			continue
		}
		file, err := os.OpenInRoot(e.dir, name)
		if err != nil {
			report.Add(toolchain.Report{Incomplete: err.Error()})
			continue
		}
		report.Add(read(file))
		_ = file.Close()
	}
	if !found {
		report.Incomplete = "the runner wrote no " + strings.Join(e.patterns, " or ")
	}
	return report, found
}

// list leaves out links and pipes, which the code under test may have planted.
func (e *Expected) list() map[string]fs.FileInfo {
	files := map[string]fs.FileInfo{}
	for _, pattern := range e.patterns {
		names, _ := fs.Glob(os.DirFS(e.dir), pattern)
		for _, name := range names {
			if info, err := os.Lstat(filepath.Join(e.dir, name)); err == nil && info.Mode().IsRegular() {
				files[name] = info
			}
		}
	}
	return files
}
