package assist

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"bdd/model"
	"bdd/model/english"
	"bdd/model/project"
	"bdd/tdd"
	"bdd/tdd/assist/splice"
)

// DefaultAttempts is how many candidates an implementation may take.
const DefaultAttempts = 10

const (
	noSandbox = "no_sandbox"
	// faultElsewhere is the code of the refusal for a RED that production code cannot mend.
	faultElsewhere = "fault_elsewhere"
	untried        = "This code has not been run: there is no sandbox here to try it in."
)

// Implement searches for production code that turns a requirement's recorded
// RED to GREEN, and stages it.
func (a *Assistant) Implement(ctx context.Context, id string) (Outcome, error) {
	s, solution, err := a.solve(ctx, id, Budget{Attempts: cmp.Or(a.options.Attempts, DefaultAttempts)})
	if err != nil {
		return Outcome{Usage: solution.Usage}, err
	}
	return s.stageCode(id, "Implement "+id, solution)
}

// Solution is code that a search found. It is not staged.
type Solution struct {
	Edits   []model.Edit
	Warning string
	Usage   model.Usage // set even when there is no solution

	basis basis
}

// Solve is the search of Implement, under any budget.
func (a *Assistant) Solve(ctx context.Context, id string, budget Budget) (Solution, error) {
	_, solution, err := a.solve(ctx, id, budget)
	return solution, err
}

// GaveUp reports whether err says that the model was heard out, and its work is not good enough.
func GaveUp(err error) bool {
	return model.Refused(err, gaveUpCode) || model.Refused(err, faultElsewhere) || model.Refused(err, badReply)
}

func (a *Assistant) solve(ctx context.Context, id string, budget Budget) (*session, Solution, error) {
	if err := a.engine.MayChangeCode(id); err != nil {
		return nil, Solution{}, err
	}
	s, err := a.open(ctx)
	if err != nil {
		return nil, Solution{}, err
	}
	s.transcript = budget.Transcript
	warm, done := a.inLane()
	defer done()
	j, err := a.newJudge(ctx, id, warm)
	if err != nil {
		return nil, Solution{}, err
	}
	if j.control.Verdict == model.Passed {
		return nil, Solution{}, j.nothingToMend()
	}
	if j.subject, err = study(a.engine, id, j.control); err != nil {
		return nil, Solution{}, err
	}
	b := j.subject.brief()
	objection := s.objection(model.CodeChange, id)
	b.prompt += j.failureNow() + objection + j.subject.task(b, objection == "")
	solution, err := (&search{session: s, Budget: budget, job: "implementing " + id, brief: b, judge: j.judge}).solve(ctx)
	return s, solution, err
}

func (s *search) solve(ctx context.Context) (Solution, error) {
	c, err := s.run(ctx)
	if err != nil {
		return Solution{Usage: s.usage}, err
	}
	return Solution{Edits: c.edits, Warning: c.warning, Usage: s.usage, basis: s.brief.basis}, nil
}

// task ends the prompt with what to write. For one plain function it also
// opens the reply with the signature, which a small model would get wrong.
// mayOmit says that the prompt has nothing which the tests would not enforce.
func (s *subject) task(b *brief, mayOmit bool) string {
	const generally = " so that every example holds, for any input and not only these."
	if b.lone = s.loneFunction(); b.lone != nil {
		if b.lone.isAllThereIs(s.docs) && mayOmit {
			s.sketch(b)
		}
		b.opening += splice.Opening(b.lone.doc.File, b.lone.Declaration)
		return "Write `" + splice.Signature(b.lone.doc.Text, b.lone.Declaration) + "`" + generally + " Define every helper that you call."
	}
	var stubs []string
	for _, doc := range s.docs {
		if !project.Exists(s.source, doc.Path) {
			stubs = append(stubs, "what the tests need of the new file "+doc.Path)
		}
	}
	for _, t := range s.targets {
		if t.isStub() {
			stubs = append(stubs, t.Name)
		}
	}
	if len(stubs) == 0 {
		return "Change the code" + generally + onlyChanges
	}
	return "Write " + strings.Join(stubs, ", ") + generally + onlyChanges
}

const onlyChanges = " Give only the declarations that you change or add, such as functions and fields, each in full."

func (s *session) stageCode(id, summary string, solution Solution) (Outcome, error) {
	notes := []string{fmt.Sprintf("Written by %s in %s.", s.model.Name, english.Count(solution.Usage.Calls, "attempt"))}
	if solution.Warning != "" {
		notes = append(notes, solution.Warning)
	}
	staged, err := s.stager(model.CodeChange, id).ProposeCode(tdd.Proposal{Requirement: id, Summary: summary, Notes: notes, Rewrite: solution.unlessEdited})
	if err != nil {
		return Outcome{Usage: solution.Usage}, err
	}
	return Outcome{Staged: []tdd.Staged{staged}, Warning: solution.Warning, Usage: solution.Usage}, nil
}

// unlessEdited gives the edits if nobody has changed their files while the model worked.
func (s Solution) unlessEdited(files model.Files) ([]model.Edit, error) {
	return s.Edits, s.basis.check(files)
}

func changedMeanwhile(what string) error {
	return model.Refuse("changed_meanwhile", "%s was changed while the model worked on it", what).
		Then(model.Next{Action: model.DoStatus, Why: "Try again."})
}
