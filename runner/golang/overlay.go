package golang

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bdd/model/project"
	"bdd/runner/toolchain"
)

// godog has no setting that adds a report from outside, and a project may run
// its suite in any way. So, for one run and without touching a file, go's
// overlay turns each godog.TestSuite into the probe's, which runs the same suite
// with one more formatter.
const (
	probePackage = "bddgo"
	// probeMarker starts each of the probe's events on standard output.
	probeMarker = "<bdd-probe>"
)

//go:embed scaffold/probe.go.txt
var probeSource string

// writeOverlay writes the file that go test -overlay takes, and returns its path.
func (t *Toolchain) writeOverlay(job toolchain.Job, sources []godogFile) (string, error) {
	contents := map[string][]byte{}
	for _, file := range sources {
		if changes := slices.Concat(file.probedSuites(), file.cachedPatterns()); len(changes) > 0 {
			contents[file.path] = file.overlaid(filepath.Join(job.Dir, file.path), t.module+"/"+project.PrivateDir, changes)
		}
	}
	if len(contents) > 0 {
		// go vet has to enter a package's folder, even when its files are all overlaid.
		if err := os.MkdirAll(filepath.Join(job.Dir, project.PrivateDir), 0o777); err != nil {
			return "", err
		}
		contents[project.PrivateDir+"/probe.go"] = []byte(strings.Replace(probeSource, "MARKER", probeMarker, 1))
	}
	replace := map[string]string{}
	for file, content := range contents {
		stand := filepath.Join(job.Scratch, strconv.Itoa(len(replace))+".go")
		replace[filepath.Join(job.Dir, file)] = stand
		if err := os.WriteFile(stand, content, 0o600); err != nil {
			return "", err
		}
	}
	overlay := filepath.Join(job.Scratch, "overlay.json")
	encoded, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	return overlay, os.WriteFile(overlay, encoded, 0o600)
}

// overlayChange puts text in place of the source between two positions.
type overlayChange struct {
	from, to token.Pos
	text     string
}

// probedSuites puts the probe's suite in place of godog's.
func (f godogFile) probedSuites() (changes []overlayChange) {
	for _, pkg := range f.suites {
		changes = append(changes, overlayChange{pkg.Pos(), pkg.End(), probePackage})
	}
	if len(changes) == 0 {
		return nil
	}
	for node := range ast.Preorder(f.syntax) {
		// This method returns an internal type, so the probe cannot declare it.
		if method, ok := node.(*ast.SelectorExpr); ok && method.Sel.Name == "RetrieveFeatures" {
			changes = append(changes, overlayChange{method.Sel.Pos(), method.Sel.Pos(), "Suite()."})
		}
	}
	return changes
}

// cachedPatterns passes each step's pattern through the probe. godog would compile
// every pattern again for every scenario, which can be half of a long suite's time.
func (f godogFile) cachedPatterns() (changes []overlayChange) {
	for node := range ast.Preorder(f.syntax) {
		if call, ok := node.(*ast.CallExpr); ok && f.registersStep(call) {
			pattern := call.Args[0]
			changes = append(changes,
				overlayChange{pattern.Pos(), pattern.Pos(), probePackage + ".Compiled("},
				overlayChange{pattern.End(), pattern.End(), ")"})
		}
	}
	return changes
}

// overlaid is the file after the changes, with every line and column reported where it was.
func (f godogFile) overlaid(name, probe string, changes []overlayChange) []byte {
	clauseEnd := f.syntax.Name.End()
	changes = append(changes, overlayChange{clauseEnd, clauseEnd, fmt.Sprintf("; import %s %q", probePackage, probe)})
	slices.SortStableFunc(changes, func(a, b overlayChange) int { return int(a.from - b.from) })

	out := fmt.Appendf(nil, "//line %s:1:1\n", name)
	copied := len(f.content) - len(bytes.TrimPrefix(f.content, []byte("\ufeff")))
	for _, change := range changes {
		next := f.lines.PositionFor(change.to, false)
		out = fmt.Appendf(out, "%s%s/*line :%d:%d*/", f.content[copied:f.lines.Offset(change.from)], change.text, next.Line, next.Column)
		copied = next.Offset
	}
	return fmt.Appendf(out, "%s\nvar _ %s.TestSuite\n", f.content[copied:], f.name)
}
