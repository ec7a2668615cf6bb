package assist

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"bdd/llm"
	"bdd/model"
	"bdd/model/english"
	"bdd/tdd/assist/splice"
)

// Budget bounds a search. It ends at whichever limit comes first; 0 is no limit.
type Budget struct {
	Attempts   int
	Tokens     int  // in and out together
	Seed       int  // makes the search repeatable
	Blind      bool // only resample the first prompt, with no word of what failed
	Transcript *Transcript
}

// maxDoubts is how many attempts go to bettering a candidate that passes with a warning.
const maxDoubts = 2

// A candidate is a model's reply, spliced into the files.
type candidate struct {
	files    []splice.File // all that may change
	edits    []model.Edit
	code     string // the declarations that differ from the project's
	repairs  int    // that led to it
	repaired bool   // one has started from it
	verdict
}

// A verdict is what the tests made of a candidate.
type verdict struct {
	fault   string // for the model and for people; empty when it passed
	example string // the first example that it got wrong
	passed  int    // -1 when it did not build
	unmet   *unmet // a failure that it lacks, when that is all
	endless bool
	warning string // a doubt about one that passed
	final   bool   // no other candidate would lift the doubt
}

// A search asks for code until a judge is content.
type search struct {
	*session
	Budget
	job   string
	brief *brief
	// judge tries a candidate. An error ends the search.
	judge func(context.Context, *candidate) (verdict, error)

	tactics
	attempts int
	sent     int // the bytes of their prompts
	seen     map[string]bool
	doubtful *candidate // it passed, with a warning
	doubts   int
}

func (s *search) run(ctx context.Context) (*candidate, error) {
	s.seen, s.nearest = map[string]bool{sameness(s.brief.files): true}, map[tactic]int{}
	var next move
	for request := s.request(next); s.affords(request); request = s.request(next) {
		c, err := s.attempt(ctx, request, next)
		if err != nil && s.doubtful != nil && ctx.Err() == nil {
			break
		}
		if err != nil {
			return nil, err
		}
		if c != nil && c.fault == "" {
			if c.warning == "" || c.final || s.Blind {
				return c, nil
			}
			s.doubtful, c = cmp.Or(s.doubtful, c), nil
		}
		if s.doubtful != nil {
			s.doubts++
		}
		if next = s.after(next, c, s.brief); s.Blind || s.doubtful != nil && (c == nil || next.from != c) {
			next = move{}
		}
	}
	if s.doubtful != nil {
		return s.doubtful, nil
	}
	return nil, s.gaveUp()
}

// affords reports whether the budget has room for a request, if its cost is in
// proportion to its length.
func (s *search) affords(request llm.Request) bool {
	spent := s.usage.Tokens()
	return s.attempts == 0 ||
		(s.Attempts == 0 || s.attempts < s.Attempts) && (s.Tokens == 0 || spent > 0 && spent+spent*length(request)/s.sent <= s.Tokens) && s.doubts <= maxDoubts
}

func length(request llm.Request) (bytes int) {
	for _, message := range request.Messages {
		bytes += len(message.Content)
	}
	return bytes
}

// attempt makes one call and judges its reply. The candidate is nil when the
// reply is unusable, or is code that has been tried.
func (s *search) attempt(ctx context.Context, request llm.Request, m move) (*candidate, error) {
	s.attempts, s.sent = s.attempts+1, s.sent+length(request)
	text, err := s.chat(ctx, request)
	if err != nil && !model.Refused(err, llm.CutOff) {
		return nil, err
	}
	var c *candidate
	switch {
	case err != nil:
	case m.tactic == guard:
		c, err = s.brief.guarded(m.from, text)
	default:
		s.ignoresOpening = strings.Contains(text, llm.Fence+s.brief.language)
		c, err = s.brief.candidate(text, m.from)
	}
	if err == nil && s.seen[sameness(c.files)] {
		err = errors.New("the reply is code that has been tried already")
	} else if err != nil {
		s.lastFault = err.Error()
	}
	if err != nil {
		notify(s.model.Bus, "Attempt %d: %v.", s.attempts, err)
		return nil, nil
	}
	if c, err = s.weigh(ctx, c); err != nil {
		return nil, err
	}
	notify(s.model.Bus, "Attempt %d: %s", s.attempts, cmp.Or(firstLine(c.fault), c.warning, "accepted."))
	return c, nil
}

// weigh judges a candidate, and corrects the wording of its errors while that helps.
func (s *search) weigh(ctx context.Context, c *candidate) (_ *candidate, err error) {
	s.seen[sameness(c.files)] = true
	if c.verdict, err = s.judge(ctx, c); err != nil || s.Blind {
		return c, err
	}
	next := s.brief.reworded(c)
	if next == nil || s.seen[sameness(next.files)] {
		return c, nil
	}
	next.repairs = c.repairs
	if next, err = s.weigh(ctx, next); err != nil || next.fault == "" || next.passed > c.passed {
		return next, err
	}
	return c, nil
}

// gaveUpCode is the code of the refusal for a search that ran out.
const gaveUpCode = "gave_up"

func (s *search) gaveUp() error {
	did, why := "wrote nothing that passes", s.lastFault
	switch {
	case s.best != nil:
		why = "the nearest: " + firstLine(s.best.fault)
	case why == "":
		did, why = "changed nothing", "it gave the code back as it was"
	}
	return model.Refuse(gaveUpCode, "%s %s in %s (%s)", s.model.Name, did, english.Count(s.attempts, "attempt"), strings.TrimSuffix(why, ".")).
		Then(model.Next{Action: model.DoPickModel, Why: "Try again, pick a larger model, or write it yourself."})
}

// sameness is equal for files that differ only in comments and blank space.
func sameness(files []splice.File) string {
	var text strings.Builder
	for _, file := range files {
		for line := range strings.Lines(splice.WithoutComments(file.Path, file.Text)) {
			if line = strings.TrimRight(line, " \t\n"); line != "" {
				fmt.Fprintln(&text, line)
			}
		}
	}
	return text.String()
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return clip(line, 240)
}
