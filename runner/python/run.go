package python

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"bdd/model"
	"bdd/runner/process"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// pytestFoundNothing is pytest's exit code when there was no test to run.
const pytestFoundNothing = 5

// session is one run.
type session struct {
	toolchain.Job
	python   string
	env      []string
	features func() features
}

// Run implements toolchain.Toolchain. pytest and behave each run with the
// project's own configuration, and with a reporter of bdd's beside it.
func (t *Toolchain) Run(ctx context.Context, job toolchain.Job) (all toolchain.Report, err error) {
	s, err := t.newSession(job)
	if err != nil {
		return all, err
	}
	l, filtered := t.layout(), job.Filter != model.Filter{}
	var units, locations []string
	if filtered {
		if job.Filter == (model.Filter{Requirement: job.Filter.Requirement}) {
			units = t.UnitTestFiles(job.Filter.Requirement)
		}
		if locations, err = s.writeSelection(units); err != nil {
			return all, err
		}
	}
	if l.behaveDir == "" || l.usesBDD || len(units) > 0 || l.usesPytest && !filtered {
		if all, err = s.run(ctx, "pytest", "-m", "pytest", "-p", "bdd_pytest"); err != nil || all.BuildFailed || all.Incomplete != "" {
			return all, err
		}
	}
	if l.behaveDir != "" && (len(locations) > 0 || !filtered && len(t.featureFiles()) > 0) {
		if !filtered && l.behaveDir != "features/steps" && !t.configuresBehavePaths() {
			locations = []string{t.FeatureDir()}
		}
		scenarios, err := s.run(ctx, behave, append([]string{"-m", "bdd_behave"}, locations...)...)
		if err != nil || scenarios.BuildFailed {
			return scenarios, err
		}
		all.Add(scenarios)
	}
	if !filtered && len(all.Results) > 0 && all.Incomplete == "" {
		all.Results = append(all.Results, s.features().unreported(all.Results)...)
	}
	return all, nil
}

func (t *Toolchain) newSession(job toolchain.Job) (*session, error) {
	s := &session{Job: job, features: sync.OnceValue(t.features)}
	go s.features() // while Python starts
	for _, name := range []string{"bdd_events.py", "bdd_pytest.py", "bdd_behave.py"} {
		if err := os.WriteFile(filepath.Join(job.Scratch, name), []byte(template("reporter/"+name)), 0o600); err != nil {
			return nil, err
		}
	}
	// src comes first, so that the working tree runs and no installed copy of it.
	folders := []string{job.Scratch}
	if t.sourceRoot() == "src" {
		folders = append(folders, filepath.Join(job.Dir, "src"))
	}
	if job.Cache != "" {
		_, s.python = programs() // Access has put it first on PATH
		s.env = []string{"PYTHONDONTWRITEBYTECODE=1"}
	} else {
		env := t.findEnvironment(job.Dir)
		if s.python = env.python; env.venv != "" {
			s.env = []string{"VIRTUAL_ENV=" + env.venv, toolchain.PathWith(filepath.Dir(env.python))}
		}
		folders = append(folders, filepath.SplitList(os.Getenv("PYTHONPATH"))...)
	}
	s.env = append(s.env, "PYTHONPATH="+strings.Join(folders, string(os.PathListSeparator)))
	return s, dropDoubtfulBytecode(job.Dir, t.layout().sources)
}

// dropDoubtfulBytecode removes what was compiled close to, or before, its
// source's last edit. Python compares only whole seconds and sizes, so it would
// miss an edit that keeps both.
func dropDoubtfulBytecode(root string, sources []string) error {
	const doubt = 2 * time.Second
	seen := map[string]bool{}
	for _, source := range sources {
		dir := filepath.Join(root, path.Dir(source))
		if seen[dir] {
			continue
		}
		seen[dir] = true
		cache := filepath.Join(dir, "__pycache__")
		if prefix := os.Getenv("PYTHONPYCACHEPREFIX"); prefix != "" {
			cache = filepath.Join(prefix, strings.TrimPrefix(dir, filepath.VolumeName(dir)))
		}
		for _, file := range matching(cache, "*.pyc") {
			module, _, _ := strings.Cut(filepath.Base(file), ".")
			edited, noSource := os.Stat(filepath.Join(dir, module+".py"))
			compiled, gone := os.Stat(file)
			if noSource != nil || gone != nil || compiled.ModTime().Sub(edited.ModTime()) > doubt {
				continue
			}
			if err := os.Remove(file); err != nil && !os.IsNotExist(err) {
				return fmt.Errorf("removing bytecode that may be stale: %w", err)
			}
		}
	}
	return nil
}

func (t *Toolchain) configuresBehavePaths() bool {
	return strings.Contains(t.settings(behave, "behave.ini", ".behaverc", "setup.cfg", "tox.ini", "pyproject.toml"), "\npaths")
}

// writeSelection tells the pytest plugin what the filter selects, and returns
// the same scenarios as behave's arguments.
func (s *session) writeSelection(units []string) (locations []string, err error) {
	lines := map[string][]int{}
	for _, file := range units {
		lines[filepath.Join(s.Dir, file)] = nil
	}
	for _, e := range s.features().selected(s.Filter) {
		file := filepath.Join(s.Dir, e.File)
		lines[file] = append(lines[file], e.scenarioLine)
		locations = append(locations, e.Place())
	}
	content, err := json.Marshal(lines)
	if err != nil {
		return nil, err
	}
	return locations, os.WriteFile(filepath.Join(s.Scratch, "selection.json"), content, 0o600)
}

// event is a line from reporter/bdd_events.py.
type event struct {
	model.Result
	Kind string `json:"kind"`
	Row  int    `json:"row"` // of an outline, counted from 0
}

func (s *session) run(ctx context.Context, tool string, args ...string) (toolchain.Report, error) {
	var r toolchain.Report
	var said report.Text
	ended := false
	stderr := process.NewLines(func(line string) {
		text, data, marked := strings.Cut(line, "\x1ebdd ")
		if text != "" {
			said.Add(text)
			s.Log(text)
		}
		var e event
		switch {
		case !marked:
		case json.Unmarshal([]byte(data), &e) != nil:
			r.Incomplete = "a result from " + tool + " could not be read"
		case e.Kind == "end":
			ended = true
		case e.Kind == "broken":
			r.BuildFailed = true
			if d := (model.Diagnostic{Position: e.Position, Message: e.Message}); !slices.Contains(r.Diagnostics, d) {
				r.Diagnostics = append(r.Diagnostics, d)
			}
		default:
			if e.Scenario {
				e.File = relative(s.Dir, e.File)
				s.features().place(&e)
			}
			r.Results = append(r.Results, e.Result)
			s.Progress(e.Result)
		}
	})
	cmd := exec.Command(s.python, args...)
	if s.Cache != "" {
		cmd.Err = nil // it is looked up on the sandbox's PATH
	}
	cmd.Env, cmd.Stderr = s.env, stderr
	exit, err := s.Exec(ctx, cmd)
	_ = stderr.Close()
	switch {
	case r.BuildFailed:
	case !ended && exit > 0 && len(r.Results) == 0 && said.String() != "":
		r.BuildFailed, r.Diagnostics = true, report.Diagnostics(said.String())
	case !ended:
		r.Incomplete = cmp.Or(r.Incomplete, tool+" stopped before its last test had finished")
	case exit != pytestFoundNothing:
		r.Exited(exit)
	}
	return r, err
}
