package tdd

import (
	"bdd/model"
	"bdd/model/project"
)

const (
	trialFile    = project.PrivateDir + "/trial.json"
	trialVersion = 1
)

// trial is the last whole run of the staged files. It is kept so that the human
// at the gate sees what an agent saw, and is never evidence.
type trial struct {
	Version int        `json:"version"`
	Of      string     `json:"of"` // the workspace's stagedDigest
	Run     *model.Run `json:"run"`
}

// stagedDigest covers the staged sets and the sources under them. It is empty
// when nothing is staged.
func (w *workspace) stagedDigest() string {
	sets := w.stage.Sets()
	if len(sets) == 0 {
		return ""
	}
	sources, err := w.sources()
	if err != nil {
		return ""
	}
	digests := []string{sources.digest}
	for _, set := range sets {
		digests = append(digests, set.Digest)
	}
	return project.Digest(digests...)
}

func (w *workspace) loadTrial() (kept trial, err error) {
	err = w.loadPrivate(trialFile, trialVersion, &kept)
	return kept, err
}

// keepTrial is best effort, since the run's caller has its result anyway.
func (w *workspace) keepTrial(of string, run *model.Run) {
	if of == "" {
		return
	}
	if _, err := w.loadTrial(); !model.Refused(err, "newer_format") {
		_ = w.savePrivate(trialFile, trial{trialVersion, of, run})
	}
}

// trial is the run of just what is staged now, or nil.
func (w *workspace) trial() *model.Run {
	if len(w.stage.Sets()) == 0 {
		return nil
	}
	kept, err := w.loadTrial()
	if err != nil || kept.Run == nil || kept.Of != w.stagedDigest() {
		return nil
	}
	kept.Run.Staged = true // whatever the file says, it is no evidence
	return kept.Run
}
