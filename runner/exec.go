package runner

import (
	"cmp"
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"bdd/model"
	"bdd/runner/process"
)

// What a run keeps of its output.
const (
	logLines = 200
	logWidth = 1000
)

// executor runs a toolchain's commands, and remembers them and the end of their output.
type executor struct {
	site *site
	dir  string
	bus  *model.Bus

	mu       sync.Mutex
	commands []string
	lines    []string
}

func (e *executor) exec(ctx context.Context, cmd *exec.Cmd) (int, error) {
	if cmd.Err != nil {
		return -1, cmd.Err
	}
	e.remember(cmd)
	output := process.NewLines(e.log)
	defer output.Close()
	if cmd.Stdout == nil {
		cmd.Stdout = output
	}
	if cmd.Stderr == nil {
		cmd.Stderr = output
	}
	e.site.prepare(cmd, e.dir)
	return process.RunBatched(ctx, cmd)
}

// prepare makes a toolchain's command run at the site, by default in dir.
func (s *site) prepare(cmd *exec.Cmd, dir string) {
	cmd.Dir = cmp.Or(cmd.Dir, dir)
	cmd.Env = slices.Concat(s.env, []string{"PWD=" + cmd.Dir, "NO_COLOR=1"}, cmd.Env)
	if s.cache != "" {
		lookUpAgain(cmd)
	}
	if s.confine != nil {
		s.confine(cmd)
	}
}

// lookUpAgain finds the program on the command's own PATH. A toolchain puts the
// real program first there, since a version manager's shim needs the home folder.
func lookUpAgain(cmd *exec.Cmd) {
	var folders string
	for _, variable := range cmd.Env {
		if value, ok := strings.CutPrefix(variable, "PATH="); ok {
			folders = value
		}
	}
	for _, folder := range filepath.SplitList(folders) {
		if name := cmd.Args[0]; filepath.Base(name) == name && filepath.IsAbs(folder) {
			if program, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
				cmd.Path = program
				return
			}
		}
	}
}

func (e *executor) remember(cmd *exec.Cmd) {
	words := slices.Clone(cmd.Args)
	for i, word := range words {
		word = strings.ReplaceAll(word, e.site.scratch, "$TMP")
		word = strings.ReplaceAll(word, e.dir+string(filepath.Separator), "")
		if words[i] = word; word == "" || strings.ContainsAny(word, " \t\n\"'|(") {
			words[i] = strconv.Quote(word)
		}
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.commands = append(e.commands, strings.Join(words, " "))
}

func (e *executor) log(line string) {
	line = ansi.Strip(line[:min(len(line), 4*logWidth)])
	line = strings.Clone(strings.ToValidUTF8(line[:min(len(line), logWidth)], ""))
	e.bus.Publish(model.RunOutput{Line: line})
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.lines = append(e.lines, line); len(e.lines) > logLines {
		e.lines = e.lines[1:]
	}
}

func (e *executor) tail() string { return strings.TrimSpace(strings.Join(e.lines, "\n")) }

func (e *executor) shown() string { return strings.Join(e.commands, "; ") }
