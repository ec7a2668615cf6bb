package assist

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
)

// Greenfield drafts requirements from a description, and takes each through
// both gates to implemented. With no description, or the one that it last
// drafted from, it resumes. Where the model falls short, it waits at RED.
func (a *Assistant) Greenfield(ctx context.Context, description string, review Reviewer) (Delivery, error) {
	d := &delivery{Assistant: a, review: review}
	if err := d.start(); err != nil {
		return d.Delivery, err
	}
	description = strings.TrimSpace(description)
	if description != "" && !d.hasDrafted(description) {
		if err := d.draft(ctx, description, ""); err != nil {
			return d.Delivery, err
		}
	}
	if err := d.reviewWording(ctx); err != nil {
		err = d.stop(ctx, err)
		return d.Delivery, err
	}
	_, rows, err := a.engine.List()
	if err != nil {
		return d.Delivery, err
	}
	// The rest of a backlog is left alone while there are drafts to finish.
	var ids []string
	drafted, open := d.recall().Drafted, description != ""
	for _, row := range rows {
		if slices.Contains(drafted, row.ID) {
			ids, open = append(ids, row.ID), open || row.Status == model.Pending || row.Staged
		}
	}
	if len(rows) == 0 || description != "" && len(ids) == 0 {
		d.Waiting = model.Refuse("no_requirements", "no requirement has passed gate 1, so there is nothing to build").Then(a.engine.Next())
		return d.Delivery, nil
	}
	if !open {
		ids = nil
	}
	err = d.all(ctx, ids)
	return d.Delivery, err
}

// hasDrafted reports whether requirements from this description are in the backlog.
func (d *delivery) hasDrafted(description string) bool {
	j := d.recall()
	_, rows, _ := d.engine.List() // drafting will report the error
	return j.Description == description && slices.ContainsFunc(rows, func(row model.Row) bool { return slices.Contains(j.Drafted, row.ID) })
}

func (d *delivery) draft(ctx context.Context, description, remark string) error {
	outcome, err := d.split(ctx, description, "", remark)
	d.Usage.Add(outcome.Usage)
	if err != nil {
		return err
	}
	if outcome.Warning != "" {
		notify(d.engine.Bus(), "%s", outcome.Warning)
	}
	return d.remember(func(j *journal) {
		if remark == "" {
			j.Description, j.Drafted = description, nil
		}
		for _, staged := range outcome.Staged {
			j.Drafted = append(j.Drafted, staged.Requirement.ID)
			d.again(string(model.WordingChange), staged.Requirement.ID, 1) // the model has polished it
		}
	})
}

// reviewWording holds gate 1 for every draft before any tests are generated,
// since signatures are inferred from the whole backlog. A draft that is
// rejected with a reason is written again.
func (d *delivery) reviewWording(ctx context.Context) error {
	for {
		sets, err := d.engine.Changes("")
		at := slices.IndexFunc(sets, func(set model.ChangeSet) bool { return set.Kind == model.WordingChange && set.Requirement != "" })
		if at < 0 {
			return err
		}
		set := sets[at]
		detail, err := d.engine.Show(set.Requirement)
		if err != nil {
			return err
		}
		decision, err := d.decide(ctx, set)
		if err != nil {
			return err
		}
		if decision.Approved || decision.Reason == "" || set.Author != model.LocalModel || detail.Was != nil {
			continue
		}
		rejected := strings.Join(append([]string{detail.Title, detail.Story}, detail.Wording.Criteria...), "\n")
		if err := d.draft(ctx, rejected, fmt.Sprintf("A reviewer rejected this wording: %s\nPut that right.\n", clip(decision.Reason, 400))); err != nil {
			return err
		}
	}
}

const (
	journalFile    = project.PrivateDir + "/deliver.json"
	journalVersion = 1
)

// journal is the little that a delivery cannot read from the project itself.
type journal struct {
	Version     int      `json:"version"`
	Description string   `json:"description,omitempty"` // the last that was split
	Drafted     []string `json:"drafted,omitempty"`     // the requirements that came of it
	Tests       string   `json:"tests,omitempty"`       // the digest of the last tests that were generated
}

// recall reads the journal. Without one, a delivery only undoes less.
func (d *delivery) recall() journal {
	j, _ := d.loadJournal() // start has refused one that is newer
	return j
}

func (d *delivery) loadJournal() (j journal, err error) {
	found, err := project.LoadRecord(project.OpenDisk(d.engine.Root()), journalFile, journalVersion, &j)
	if !found {
		j = journal{Version: journalVersion}
	}
	return j, err
}

// start refuses to overwrite the journal of a newer bdd.
func (d *delivery) start() error {
	if _, err := d.loadJournal(); model.Refused(err, "newer_format") {
		return err
	}
	return nil
}

func (d *delivery) remember(amend func(*journal)) error {
	j := d.recall()
	amend(&j)
	return project.SaveRecord(d.engine.Root(), journalFile, j)
}
