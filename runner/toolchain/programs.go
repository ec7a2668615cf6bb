package toolchain

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"unicode"

	"bdd/model"
	"bdd/runner/process"
)

// Stream is Exec with a reader: each line of the command's output goes to take as well as to Log.
func (j Job) Stream(ctx context.Context, cmd *exec.Cmd, take func(line string)) (exit int, err error) {
	lines := process.NewLines(func(line string) { take(line); j.Log(line) })
	defer lines.Close()
	cmd.Stdout, cmd.Stderr = lines, lines
	return j.Exec(ctx, cmd)
}

// PathWith is the setting of PATH that has these folders ahead of the user's.
func PathWith(folders ...string) string {
	return "PATH=" + strings.Join(append(slices.Clip(folders), os.Getenv("PATH")), string(os.PathListSeparator))
}

// Probe asks a program for its version, away from the project so that no
// setting of the project's can make it run or fetch anything.
func Probe(ctx context.Context, install, program string, args ...string) model.Need {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = os.TempDir()
	output, err := cmd.CombinedOutput()
	if err != nil {
		return model.Need{Name: program, Install: install}
	}
	need := model.Need{Name: program, Present: true}
	for word := range strings.FieldsFuncSeq(string(output), func(r rune) bool { return r != '.' && !unicode.IsDigit(r) }) {
		if word = strings.Trim(word, "."); strings.Contains(word, ".") {
			need.Version = word
			break
		}
	}
	return need
}
