package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/model/lazy"
)

// maxDiagnostics is more than anyone reads before building again.
const maxDiagnostics = 50

// compilerError matches file:1:2: text (go, gcc, javac, rustc's short form),
// file:[1,2] text (Maven) and file(1,2): text (tsc, MSBuild).
var compilerError = lazy.Regexp(`^\s*(?:\[ERROR\] |e: )?((?:[A-Za-z]:)?[^\s:(\[][^:(]*\.\w+)` +
	`(?::(\d+)(?::(\d+))?(?::| -)|:\[(\d+),(\d+)\]|\((\d+),(\d+)\):) (.+)$`)

// Diagnostics reads a compiler's errors from its output, without warnings or
// repeats. When no line names a place, the start of the output is the one error.
func Diagnostics(output string) []model.Diagnostic {
	output = ansi.Strip(output)
	var found []model.Diagnostic
	for line := range strings.Lines(output) {
		if len(found) == maxDiagnostics {
			break
		}
		match := compilerError().FindStringSubmatch(strings.TrimRight(line, "\r\n"))
		if match == nil || strings.HasPrefix(match[8], "warning") {
			continue
		}
		diagnostic := model.Diagnostic{Message: strings.TrimPrefix(match[8], "error: ")}
		diagnostic.File = match[1]
		diagnostic.Line, _ = strconv.Atoi(cmp.Or(match[2], match[4], match[6]))
		diagnostic.Column, _ = strconv.Atoi(cmp.Or(match[3], match[5], match[7]))
		if !slices.Contains(found, diagnostic) {
			found = append(found, diagnostic)
		}
	}
	if len(found) == 0 && strings.TrimSpace(output) != "" {
		lines := strings.SplitN(strings.TrimSpace(output), "\n", 11)
		return []model.Diagnostic{{Message: join(strings.Join(lines[:min(len(lines), 10)], "\n"))}}
	}
	return found
}
