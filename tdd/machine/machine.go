// Package machine is the RED, GREEN, REFACTOR state machine. It is pure: it
// reads no file and no clock, and every move needs a real run behind it.
package machine

import (
	"cmp"
	"slices"
	"time"

	"bdd/model"
)

// Version is the format of a stored State.
const Version = 1

const (
	// kept bounds the history and the refactor log.
	kept = 50
	// keptMessageBytes bounds the failure messages of the last run.
	keptMessageBytes = 8 << 20
)

// State is what this checkout remembers between commands.
type State struct {
	Version     int           `json:"version"`
	Phase       model.Phase   `json:"phase"`
	Sources     string        `json:"sources,omitempty"` // digest of everything that Run depended on
	Churned     string        `json:"churned,omitempty"` // a source that changed while Run ran
	History     []model.Entry `json:"history,omitempty"`
	RefactorLog []string      `json:"refactorLog,omitempty"`
	// Work is by requirement id.
	Work map[string]Work `json:"work,omitempty"`
	Run  *model.Run      `json:"run,omitempty"` // the last full run
}

// Work is what has been seen of one requirement.
type Work struct {
	Generated  []string `json:"generated,omitempty"`  // digests of the scenarios that bdd wrote
	Unattended bool     `json:"unattended,omitempty"` // it passed a gate with no human looking
	Last       Sighting `json:"last,omitzero"`
	Red        Sighting `json:"red,omitzero"` // the latest run in which a scenario failed
}

// Sighting is how a requirement's tests fared in one full run.
type Sighting struct {
	Tests  string   `json:"tests"`           // digest of its scenarios and its own unit tests
	Steps  string   `json:"steps,omitempty"` // digest of all the other test code
	Passed bool     `json:"passed,omitempty"`
	Failed []string `json:"failed,omitempty"` // digests of the scenarios whose check failed
	// A RED also has what it takes to say what has been edited since.
	Wording string            `json:"wording,omitempty"` // digest
	Files   map[string]string `json:"files,omitempty"`   // digests of the test code, and of its scenarios by file
}

// New is the state of a project that has never run its tests.
func New() *State {
	return &State{Version: Version, Phase: model.Start, Work: map[string]Work{}}
}

// Observed is a finished run, with the content that it ran on.
type Observed struct {
	Run       *model.Run
	Sources   string
	Churned   string
	Sightings map[string]Sighting
}

// Record moves the phase for a run, and reports whether it did. A partial run
// proves nothing, and neither does one that a later run has overtaken.
func (s *State) Record(seen Observed, now time.Time) bool {
	run := seen.Run
	overtaken := s.Run != nil && run.Started.Before(s.Run.Started) && !s.Run.Started.After(now)
	if !run.Full() || overtaken {
		return false
	}
	s.Run, s.Sources, s.Churned = abridged(run), seen.Sources, seen.Churned
	s.Phase = model.Red
	if run.Verdict == model.Passed {
		s.Phase = model.Green
	}
	for id, work := range s.Work {
		if _, underWay := seen.Sightings[id]; !underWay {
			work.Red.Files = nil
			s.Work[id] = work
		}
	}
	for id, sighting := range seen.Sightings {
		s.Note(id, func(work *Work) {
			work.Last = Sighting{Tests: sighting.Tests, Passed: sighting.Passed}
			// Nobody knows which version of a file edited in mid-run was tested.
			if len(sighting.Failed) > 0 && seen.Churned == "" {
				work.Red = sighting
			}
		})
	}
	s.History = appendKept(s.History, model.Entry{Time: now, Phase: s.Phase, Verdict: run.Verdict, Counts: run.Counts()})
	return true
}

// Note updates what has been seen of a requirement.
func (s *State) Note(id string, update func(*Work)) {
	if s.Work == nil {
		s.Work = map[string]Work{}
	}
	work := s.Work[id]
	update(&work)
	s.Work[id] = work
}

// abridged is a run with every outcome, but only as many failure messages as a
// state has room for.
func abridged(run *model.Run) *model.Run {
	short, room := *run, keptMessageBytes
	short.Results = slices.Clone(run.Results)
	for i := range short.Results {
		result := &short.Results[i]
		if room -= len(result.Message) + len(result.Expected) + len(result.Actual); room < 0 {
			result.Message, result.Expected, result.Actual = "", "", ""
		}
	}
	return &short
}

// Stale reports whether the sources differ from those of the last run.
func (s *State) Stale(sources string) bool { return s.Run != nil && s.Sources != sources }

// NeedGreen refuses unless a full run of exactly these sources passed.
// purpose starts the sentence, as in "refactoring".
func (s *State) NeedGreen(sources, purpose string) *model.Refusal {
	switch {
	case s.Run == nil:
		return model.Refuse("not_green", "%s needs a GREEN bar, and the tests have not run yet", purpose)
	case s.Stale(sources):
		return model.Refuse("stale", "%s needs a fresh GREEN bar, and files have changed since the last run", purpose)
	case s.Run.Verdict != model.Passed:
		return model.Refuse("not_green", "%s needs a GREEN bar, and the bar is RED (%s)", purpose, s.Run.Verdict)
	}
	return nil
}

// Refactor moves from a fresh GREEN to REFACTOR.
func (s *State) Refactor(sources, note string, now time.Time) *model.Refusal {
	if refusal := s.NeedGreen(sources, "refactoring"); refusal != nil {
		return refusal
	}
	note = cmp.Or(note, "(no note)")
	s.Phase = model.Refactor
	s.RefactorLog = appendKept(s.RefactorLog, note)
	s.History = appendKept(s.History, model.Entry{Time: now, Phase: s.Phase, Counts: s.Run.Counts(), Note: note})
	return nil
}

// SeenRed returns the run in which exactly these tests of a requirement failed.
func (s *State) SeenRed(id, tests string) (Sighting, bool) {
	red := s.Work[id].Red
	return red, len(red.Failed) > 0 && red.Tests == tests
}

func appendKept[T any](list []T, item T) []T {
	list = append(list, item)
	return list[max(0, len(list)-kept):]
}
