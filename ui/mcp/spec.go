package mcp

import (
	"context"
	"slices"

	"bdd/model"
	"bdd/tdd"
	"bdd/ui/reply"
)

func (s *server) listRequirements(_ context.Context, args arguments) (any, error) {
	project, rows, err := s.engine.List()
	if err != nil {
		return nil, err
	}
	return page(rows, args.Offset, func(rows []model.Row, p paging) any {
		listed := reply.NewRows(rows)
		for i := range listed {
			listed[i].File, listed[i].Title = "", clip(listed[i].Title, longestDetail)
		}
		return struct {
			Project      string      `json:"project"`
			Requirements []reply.Row `json:"requirements"`
			paging
		}{clip(project, longestDetail), listed, p}
	}), nil
}

func (s *server) getRequirement(_ context.Context, args arguments) (any, error) {
	next := s.next() // its snapshot also serves the detail
	detail, err := s.engine.Detail(args.ID)
	return reply.NewRequirement(detail, next), err
}

func (s *server) validateSpec(_ context.Context, args arguments) (any, error) {
	findings, err := reply.Validated(s.engine.Validate())
	if err != nil {
		return nil, err
	}
	next := s.word(model.Next{Action: model.DoStatus})
	if len(findings) > 0 {
		next = s.next()
	}
	return page(findings, args.Offset, func(part []model.Finding, p paging) any {
		return struct {
			Valid  bool     `json:"valid"`
			Issues []string `json:"issues"`
			paging
			NextStep string `json:"nextStep"`
		}{!reply.Blocked(findings), clipEach(reply.Issues(part)), p, next}
	}), nil
}

func clipEach(texts []string) []string {
	return reply.Each(texts, func(text string) string { return clip(text, longestDetail) })
}

func (s *server) refineRequirement(_ context.Context, args arguments) (any, error) {
	return s.critique(args.ID, args.Offset, nil)
}

// critique is a requirement's findings, those that block first, each with its fix.
func (s *server) critique(id string, offset int, staged *tdd.Staged) (any, error) {
	next := s.next()
	detail, err := s.engine.Detail(id)
	if err != nil {
		return nil, err
	}
	standing := slices.DeleteFunc(slices.Clone(detail.Findings), func(f model.Finding) bool { return f.Waived != "" })
	blocking := slices.DeleteFunc(slices.Clone(standing), func(f model.Finding) bool { return !f.Blocks() })
	findings := slices.Concat(blocking, slices.DeleteFunc(standing, model.Finding.Blocks))
	if len(blocking) > 0 {
		next = s.word(model.Next{Action: model.DoReword, Requirement: detail.ID, At: blocking[0].Position, Why: "A finding blocks the loop."})
	}
	return page(findings, offset, func(part []model.Finding, p paging) any {
		remarks := reply.NewCritique(detail.Requirement, part, "").Findings
		for i, finding := range part {
			remarks[i] = clip(remarks[i], longestDetail) + " (" + string(finding.Severity) + ") " + clip(finding.Fix, longestDetail)
		}
		said := struct {
			ID       string   `json:"id"`
			Staged   *bool    `json:"staged,omitempty"`
			Clean    bool     `json:"clean"`
			Findings []string `json:"findings"`
			Pending  []string `json:"pending,omitempty"` // why criteria will need steps written by hand
			paging
			NextStep string `json:"nextStep"`
		}{detail.ID, nil, len(blocking) == 0, remarks, nil, p, next}
		if staged != nil {
			said.Staged = new(staged.Changed())
			said.Pending = whyPending(reply.Each(detail.Criteria, func(c tdd.CriterionDetail) model.PlannedCriterion { return c.PlannedCriterion }))
		}
		return said
	}), nil
}

func (a arguments) wording() model.Wording {
	return model.Wording{Title: a.Title, Story: a.Story, Criteria: a.Criteria}
}

func (s *server) draft(_ context.Context, args arguments) (any, error) {
	return s.worded(s.engine.Draft(args.wording(), ""))
}

func (s *server) reword(_ context.Context, args arguments) (any, error) {
	return s.worded(s.engine.Reword(args.ID, args.wording()))
}

func (s *server) worded(staged tdd.Staged, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	s.await(staged)
	return s.critique(staged.Requirement.ID, 0, &staged)
}

func (s *server) mark(_ context.Context, args arguments) (any, error) {
	staged, err := s.engine.Mark(args.ID, false)
	if err != nil {
		return nil, err
	}
	return reply.NewMarked(staged, s.await(staged).next()), nil
}
