package workbench

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"bdd/model"
	"bdd/model/english"
)

// subject is how a sentence names a change set.
func subject(set model.ChangeSet) string {
	switch {
	case set.Mark:
		return "the mark of " + set.Requirement
	case set.Requirement == "":
		return "the " + string(set.Kind)
	}
	return "the " + string(set.Kind) + " of " + set.Requirement
}

// subject tells a retirement from other changes to the wording.
func (s stagedSet) subject() string {
	if s.retires() {
		return "the retirement of " + s.Requirement
	}
	return subject(s.ChangeSet)
}

func gateName(set model.ChangeSet) string {
	switch {
	case set.Mark:
		return "MARK"
	case set.Kind == model.WordingChange:
		return "GATE 1"
	case set.Kind == model.TestsChange:
		return "GATE 2"
	}
	return "CODE"
}

func effect(set model.ChangeSet) string {
	text := "Approving writes " + english.Count(len(set.Files), "file")
	if movesTheBar(set) {
		text += " and runs the tests"
	}
	return text + "."
}

var gateQuestions = map[model.ChangeKind]string{
	model.WordingChange: "IS THIS WHAT WE MEAN?",
	model.TestsChange:   "DO THESE TESTS CHECK IT?",
	model.CodeChange:    "DO WE TAKE THIS CHANGE?",
}

// gateWords is the banner of the gate on the screen.
func (a *app) gateWords() string {
	r, dot := &a.review, " "+a.glyphs.Dot+" "
	set := r.current()
	seen := len(slices.DeleteFunc(slices.Clone(set.parts[:set.toRead]), r.unseen))
	state := fmt.Sprintf("%d of %s seen", seen, english.Count(set.toRead, "part"))
	if r.changed && r.grown {
		state = "added to" + dot + state
	} else if r.changed {
		state = "changed since it was shown"
	}
	state += dot + set.ShortDigest()
	for _, about := range []string{"Review " + set.subject(), set.Requirement} {
		if text := gateName(set.ChangeSet) + "  " + about + dot + state; about != "" && utf8.RuneCountInString(text) < a.width-1 {
			return text
		}
	}
	return gateName(set.ChangeSet) + "  " + state
}
