// Package toolchain is the contract between the runner and a language. A new
// language implements it in a folder of its own and takes one line in the
// runner's registry.
//
// A language sees its build's folder as the root: the runner adds and removes
// the prefix when the build lives in a subfolder of the project.
package toolchain

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"slices"

	"bdd/model"
)

// StubMarker is in the message that a generated production stub throws. No
// generated error expectation accepts it.
const StubMarker = "bdd: not implemented"

// Language can start a project and recognise one.
type Language interface {
	Info() model.Language
	// Scaffold returns the build files of a new project with this name.
	Scaffold(name string) ([]model.Edit, error)
	// Ignore lists the .gitignore lines of a new project.
	Ignore() []string
	// Detect reads files, runs nothing, and reports whether the build at
	// their root is in this language.
	Detect(files model.Files) (Toolchain, bool)
}

// Toolchain is one project's build, as seen through the files it was detected in.
type Toolchain interface {
	// Framework names the project's Cucumber runner.
	Framework() string
	// FeatureDir is where a new feature file belongs.
	FeatureDir() string
	// Role classifies a file that is neither a feature nor one of bdd's own.
	// When in doubt it is code, so that an edit makes the bar stale.
	Role(path string) model.Role
	// Needs reports what must be installed. It runs none of the project's code.
	// The runner asks after a run that gave no result, so Run need not check.
	Needs(ctx context.Context, dir string) []model.Need
	// Setup returns what a project with no Cucumber lacks, and the command
	// that installs it. Both are empty when nothing is missing.
	Setup() (edits []model.Edit, install string, err error)

	// Glue discovers the step definitions by reading the source.
	Glue() (model.Glue, error)
	// UnitTestFiles lists the existing files that hold a requirement's own unit tests.
	UnitTestFiles(id string) []string
	// Generate writes what the plan needs and the project lacks. It never
	// rewrites a body that exists. parts has Steps, UnitTests or both.
	Generate(plan model.Plan, parts model.Parts) (model.Generated, error)

	// Run runs Cucumber and the unit tests. An error means that the runner
	// could not start; everything else is in the report.
	Run(ctx context.Context, job Job) (Report, error)
	// Access says what a run in the sandbox needs beyond its copy of the project
	// and the system's own folders. dir is the real build's folder. cache is the
	// one writable folder that outlives the run; it is private to the sandbox,
	// and shared by the projects in this language.
	Access(ctx context.Context, dir, cache string) (Access, error)
}

// Access is what a toolchain needs in the sandbox, where there is no network
// and the home folder is an empty one. Paths that do not exist are left out.
type Access struct {
	// Programs are found on PATH, and their installations become readable.
	Programs []string
	// Read lists absolute files and folders, such as a dependency cache. None
	// may hold a credential.
	Read []string
	// Link lists the build's dependency folders, such as node_modules. They
	// appear in the copy as links to the real ones, read-only.
	Link []string
	// Keep names the build's output folders, such as target, which stay in the
	// copy from one run to the next, at any depth.
	Keep []string
	// Env is added to the clean environment, as NAME=value.
	Env []string
}

// Job is one request to run tests.
type Job struct {
	Dir     string // absolute: the build's folder, or a scratch copy of it
	Scratch string // absolute, empty and writable, for this run's report files
	// Cache is set only in the sandbox, where the tool must work offline. It is
	// the folder that Access was given.
	Cache string
	// Filter may be applied loosely: the runner drops the scenarios that it does
	// not select. Which unit tests count is up to the language.
	Filter model.Filter
	// Exec runs a command to its end, under the run's time limit and in the
	// sandbox when there is one, and returns its exit code. The command's Env
	// holds only additions, and an empty Dir means the job's. Output that Stdout
	// and Stderr do not take goes to Log. A command that is stopped, or ended by
	// a signal, gives exit code -1 and no error: read what it reported so far.
	Exec func(ctx context.Context, cmd *exec.Cmd) (exit int, err error)
	// Log takes a line of output for people.
	Log func(line string)
	// Progress takes early news of a result, where the runner gives any.
	Progress func(model.Result)
}

// Report is what a language saw. The runner alone turns it into a verdict.
//
// A File in it may be an absolute path, a URI, the end of a path, a class or
// the name of a feature: the runner finds the project's file. A Message may end
// in a stack trace: the runner takes Expected, Actual and Code from it.
type Report struct {
	Results     []model.Result
	BuildFailed bool
	Diagnostics []model.Diagnostic
	// Incomplete says why the results cannot be the whole run, as a clause: a
	// report that is missing or cut off, or an exit code that no result explains.
	Incomplete string
	// Unplaced means that some scenario lacks its tags, or the line of its
	// Scenario keyword or Examples row. The runner then looks it up in the features.
	Unplaced bool
	// Unsorted means that the report does not tell scenarios from unit tests. A
	// result that is named as a scenario is then taken for it, and a filter
	// keeps only the unit tests whose File is one of UnitTestFiles.
	Unsorted bool
}

// Add joins another part of the same run to the report.
func (r *Report) Add(other Report) {
	r.Results = append(r.Results, other.Results...)
	r.Diagnostics = append(r.Diagnostics, other.Diagnostics...)
	r.BuildFailed = r.BuildFailed || other.BuildFailed
	r.Incomplete = cmp.Or(r.Incomplete, other.Incomplete)
	r.Unplaced = r.Unplaced || other.Unplaced
	r.Unsorted = r.Unsorted || other.Unsorted
}

// Exited takes the exit code of the command that made the report. A failure
// that nothing in the report explains makes it incomplete.
func (r *Report) Exited(code int) {
	if code != 0 && !r.BuildFailed && r.Incomplete == "" && !slices.ContainsFunc(r.Results, model.Result.Bad) {
		r.Incomplete = fmt.Sprintf("the runner exited with code %d, though no test failed", code)
		if code < 0 {
			r.Incomplete = "the runner did not exit by itself, though no test failed"
		}
	}
}
