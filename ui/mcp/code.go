package mcp

import (
	"context"
	"fmt"
	"strings"

	"bdd/model"
	"bdd/tdd"
	"bdd/ui/reply"
)

// shownFiles bounds the lists of paths in a reply.
const shownFiles = 8

func (s *server) generateTests(_ context.Context, args arguments) (any, error) {
	generated, err := s.engine.Generate(args.ID, tdd.Everything, nil)
	if err != nil {
		return nil, err
	}
	s.await(generated.Staged)
	routes := map[model.Route]int{}
	for _, criterion := range generated.Criteria {
		routes[criterion.Route]++
	}
	files := reply.Each(generated.Staged.Set.Files, func(file model.FileChange) string { return file.Path })
	return struct {
		ID              string              `json:"id"`
		Staged          bool                `json:"staged"`
		Criteria        map[model.Route]int `json:"criteria"`
		Pending         []string            `json:"pending,omitempty"`
		Files           []string            `json:"files"`
		ProductionFiles []string            `json:"productionFiles"`
		Notes           []string            `json:"notes,omitempty"`
		NextStep        string              `json:"nextStep"`
	}{
		generated.Requirement.ID, generated.Staged.Changed(), routes, whyPending(generated.Criteria),
		some(files), some(generated.ProductionFiles), clipEach(some(generated.Notes)), s.next(),
	}, nil
}

// whyPending explains the first criteria that do not compile.
func whyPending(criteria []model.PlannedCriterion) (reasons []string) {
	const most = 2
	for i, criterion := range criteria {
		if criterion.Route == model.RoutePending && len(reasons) < most {
			reason := fmt.Sprintf("Criterion %d: %s.", i+1, clip(criterion.Why, longestDetail))
			if criterion.Hint != "" {
				reason += " This would compile: " + clip(criterion.Hint, longestDetail)
			}
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

// some keeps the start of a list, and says how much is left out.
func some(texts []string) []string {
	if len(texts) <= shownFiles {
		return reply.List(texts)
	}
	return append(texts[:shownFiles:shownFiles], "and more: see changes_show")
}

func (s *server) proposeTests(_ context.Context, args arguments) (any, error) {
	return s.proposed(args, false)(s.engine.ProposeTests(s.proposal(args, "Test code")))
}

func (s *server) proposeCode(_ context.Context, args arguments) (any, error) {
	if args.ID == "" {
		// Naming the requirement lets one approval cover the code and its mark.
		if next := s.engine.Next(); next.Action != model.DoGenerate && next.Action != model.DoReword {
			args.ID = next.Requirement
		}
	}
	return s.proposed(args, true)(s.engine.ProposeCode(s.proposal(args, "Production code")))
}

func (s *server) proposed(args arguments, tryFirst bool) func(tdd.Staged, error) (any, error) {
	return func(staged tdd.Staged, err error) (any, error) {
		if err != nil {
			return nil, err
		}
		next := s.await(staged).next()
		if tryFirst && staged.Changed() {
			next = "When all the code is staged, try it: call run_tests with staged true."
		}
		reviewed, _ := s.engine.Changes(staged.Set.Digest) // the notes are a courtesy
		return struct {
			Path     string   `json:"path"`
			Staged   bool     `json:"staged"`
			Notes    []string `json:"notes,omitempty"`
			NextStep string   `json:"nextStep"`
		}{args.Path, staged.Changed(), notesOf(reviewed...), next}, nil
	}
}

// titled names a change, with its requirement if it has one.
func titled(what, id string) string {
	if id == "" {
		return what
	}
	return what + " for " + id
}

func (s *server) proposal(a arguments, summary string) tdd.Proposal {
	return tdd.Proposal{Requirement: a.ID, Summary: titled(summary, a.ID), Rewrite: func(files model.Files) ([]model.Edit, error) {
		before, err := s.engine.ReadText(files, a.Path)
		content, err := a.applyTo(before, err)
		return []model.Edit{{Path: a.Path, Content: []byte(content), Delete: content == "" && before != ""}}, err
	}}
}

// applyTo gives the file's new content, with the line ends that it had.
func (a arguments) applyTo(before string, err error) (string, error) {
	if err != nil && (a.Old != "" || !model.Refused(err, "no_such_file")) {
		return "", err
	}
	old, content := a.Old, a.Content
	if strings.Contains(before, "\r\n") {
		crlf := strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n")
		old, content = crlf.Replace(old), crlf.Replace(content)
	}
	if old == "" {
		return content, nil
	}
	if found := strings.Count(before, old); found != 1 {
		return "", model.Refuse("old_not_unique", "old occurs %d times in %s, and must occur once", found, a.Path).
			Then(model.Next{Why: "Call source_read to see the file."})
	}
	return strings.Replace(before, old, content, 1), nil
}

func (s *server) readSource(_ context.Context, args arguments) (any, error) {
	source, err := s.engine.Source()
	if err != nil {
		return nil, err
	}
	text, err := s.engine.ReadText(source, args.Path)
	if err != nil {
		return nil, err
	}
	start := runeStart(text, min(args.Offset, len(text)))
	end := runeStart(text, min(start+filePageSize, len(text)))
	var p paging
	if end < len(text) {
		if line := strings.LastIndexByte(text[start:end], '\n'); line >= 0 {
			end = start + line + 1
		}
		p = paging{len(text), end}
	}
	return struct {
		Path    string `json:"path"`
		Staged  bool   `json:"staged,omitempty"`
		Content string `json:"content"`
		paging
	}{args.Path, source.Staged[args.Path], text[start:end], p}, nil
}

func (s *server) searchSource(_ context.Context, args arguments) (any, error) {
	source, err := s.engine.Source()
	if err != nil {
		return nil, err
	}
	hits, err := source.Search(args.Text, args.Path)
	return page(hits, args.Offset, func(hits []tdd.Hit, p paging) any {
		return struct {
			Matches []string `json:"matches"`
			paging
		}{reply.Each(hits, func(hit tdd.Hit) string { return strings.TrimSuffix(hit.Place()+": "+hit.Text, ": ") }), p}
	}), err
}
