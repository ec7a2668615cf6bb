package workbench

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/model"
	"bdd/ui/workbench/layout"
)

// say shows a sentence until the next key.
func (a *app) say(notice string) tea.Cmd {
	a.notice = notice
	return nil
}

const wordingBlocked = "wording_blocked"

// fail shows an error's cause and way forward until they are dismissed or outgrown.
func (a *app) fail(err error) tea.Cmd {
	if errors.Is(err, context.Canceled) {
		return a.say("Stopped.")
	}
	if err != nil {
		a.problem = model.AsRefusal(err)
	}
	if model.Refused(err, wordingBlocked) && a.problem.Next.Requirement == a.detail.ID {
		a.focus = layout.Critique
	}
	return nil
}

// outgrowProblem notes that the user or the loop has moved on. A refusal was
// about how things stood, and goes, as does an error at a place in a file, which
// the next step names for as long as it holds. Any other stays, without its advice.
func (a *app) outgrowProblem() {
	switch p := a.problem; {
	case p == nil:
	case p.At.File != "":
		a.problem, a.tests.errored = nil, false
	case a.tests.errored || p.Next.Action == model.DoStatus:
		a.problem = &model.Refusal{Code: p.Code, Message: p.Message, At: p.At, Next: model.Next{Action: model.DoStatus}}
	default:
		a.problem = nil
	}
}

const journalLength = 50

// record adds a line to what has happened.
func (a *app) record(text string) {
	a.journal = append(last(a.journal, journalLength), model.Activity{Time: a.now(), Text: text})
	a.showReview()
}

// sentence gives an error's text a capital and a full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); unicode.IsLower(first) && !strings.ContainsAny(word, "./:_") {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!:") {
		return text
	}
	return text + "."
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1fs", d.Seconds()) }
