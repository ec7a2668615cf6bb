package tdd

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/backlog"
	"bdd/spec/wording"
	"bdd/tdd/machine"
	"bdd/tdd/stage"
)

const stateFile = project.PrivateDir + "/state.json"

// workspace is the project as one operation sees it. Each part is read once,
// when it is first needed.
type workspace struct {
	*Engine
	files  *project.Disk
	config project.Config
	stage  *stage.Stage

	disk *view // what has been approved
	view *view // staged over disk; the same as disk when nothing is staged

	state   func() (*machine.State, error)
	sources func() (sources, error)
	results func() results // of the last full run
	critic  func() (*wording.Critic, error)
}

// changing runs an operation that may write, and announces it.
func changing[T any](e *Engine, operation func(*workspace) (T, error)) (T, error) {
	result, err := reading(e, operation)
	if err == nil {
		e.bus.Publish(model.ProjectChanged{})
	}
	return result, err
}

// reading runs an operation under the project lock.
func reading[T any](e *Engine, operation func(*workspace) (T, error)) (none T, err error) {
	unlock, err := project.Lock(context.Background(), e.root)
	if err != nil {
		return none, err
	}
	defer unlock()
	w := &workspace{Engine: e, files: project.OpenDisk(e.root)}
	if w.stage, err = stage.Open(e.root, w.files, merge); err != nil {
		return none, err
	}
	if w.config, err = project.LoadConfig(w.files); err != nil {
		return none, err
	}
	w.disk = w.newView(w.files)
	w.view = w.disk
	if len(w.stage.Sets()) > 0 {
		w.view = w.newView(w.stage.View(nil))
	}
	w.state = sync.OnceValues(w.loadState)
	w.sources = sync.OnceValues(w.digestSources)
	w.results = sync.OnceValue(func() results {
		state, _ := w.state() // a state that cannot be read has no run
		return resultsOf(state.Run)
	})
	w.critic = sync.OnceValues(func() (*wording.Critic, error) { return w.parsed.criticFor(w.config.Wording) })
	return operation(w)
}

// merge combines two staged changes to one file. Backlogs merge by
// requirement, since two new rows always collide as lines.
func merge(file string, base, ours, theirs []byte) ([]byte, bool) {
	if isBacklogFile(file) {
		return backlog.Merge(base, ours, theirs)
	}
	return stage.MergeLines(file, base, ours, theirs)
}

func isBacklogFile(file string) bool {
	return strings.HasPrefix(file, project.SpecDir+"/") && path.Ext(file) == ".json" && path.Dir(file) != project.EvidenceDir
}

// viewWith shows only the given sets over the disk.
func (w *workspace) viewWith(sets ...model.ChangeSet) *view {
	return w.newView(w.stage.View(func(set model.ChangeSet) bool {
		return slices.ContainsFunc(sets, func(kept model.ChangeSet) bool { return kept.ID == set.ID })
	}))
}

func (w *workspace) loadState() (*machine.State, error) {
	state := machine.New()
	return state, w.loadPrivate(stateFile, machine.Version, state)
}

// loadPrivate reads one of bdd's own files, and leaves into alone if there is none.
func (e *Engine) loadPrivate(file string, version int, into any) error {
	_, err := project.LoadRecord(project.OpenDisk(e.root), file, version, into)
	return err
}

func (e *Engine) savePrivate(file string, value any) error {
	return project.SaveRecord(e.root, file, value)
}

// note updates what this checkout remembers of a requirement.
func (w *workspace) note(id string, update func(*machine.Work)) error {
	state, err := w.state()
	if err != nil {
		return err
	}
	state.Note(id, update)
	return w.savePrivate(stateFile, state)
}
