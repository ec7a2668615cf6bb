package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/spec/diff"
	"bdd/ui/reply"
)

func (a *app) changes() *cobra.Command {
	return group(&cobra.Command{
		Use:   "changes",
		Short: "Review, approve, reject or undo what is staged",
		Long:  "Nothing that bdd writes reaches your files until you commit it. A digest names one change set, exactly as you saw it. Without a digest, a command takes every staged set.",
		Example: `bdd changes diff
bdd changes commit --digest 4f2a9c1e
bdd changes discard --reason "the second example is wrong"`,
	}, a.changesShow(), a.changesDiff(), a.changesCommit(), a.changesDiscard(), a.changesUndo())
}

// digestCommand is a command that takes --digest.
func (a *app) digestCommand(cmd *cobra.Command, do func(digest string) (answer, error)) *cobra.Command {
	var digest string
	cmd.Flags().StringVar(&digest, "digest", "", "only the change set with this `DIGEST`")
	completeFlag(cmd, "digest", a.digests)
	return a.command(cmd, func(context.Context, []string) (answer, error) {
		// An unset shell variable must not widen one approval into all of them.
		if digest == "" && cmd.Flags().Changed("digest") {
			return answer{}, usagef("--digest is empty")
		}
		return do(digest)
	})
}

func (a *app) changesShow() *cobra.Command {
	return a.digestCommand(&cobra.Command{Use: "show", Short: "List the staged change sets"}, func(digest string) (answer, error) {
		sets, err := a.engine.Changes(digest)
		if err != nil {
			return answer{}, err
		}
		next := a.next()
		return answer{json: reply.NewChanges(sets, nil, next.String()), next: next, text: func(p *page) {
			p.nothingStaged(sets)
			p.sets(sets)
		}}, nil
	})
}

func (a *app) changesDiff() *cobra.Command {
	return a.digestCommand(&cobra.Command{
		Use:   "diff",
		Short: "Print what is staged, as a patch",
		Long:  "Print what is staged, as a patch that git apply accepts. It is JSON only with --json, even when piped.",
	}, func(digest string) (answer, error) {
		sets, err := a.engine.Changes(digest)
		if err != nil {
			return answer{}, err
		}
		var files []model.FileChange
		for _, set := range sets {
			files = append(files, set.Files...)
		}
		if !a.json && !a.forPeople() {
			for _, set := range sets { // stdout stays a patch
				a.tell(func(p *page) { p.notes(set.Notes) })
			}
			_, err := io.WriteString(a.out, diff.Patch(files))
			return answer{}, err
		}
		next := a.afterReading(digest, sets)
		json := struct {
			Patch string `json:"patch"`
			reply.Changes
		}{diff.Patch(files), reply.NewChanges(sets, nil, next.String())}
		return answer{json: json, next: next, text: func(p *page) {
			p.nothingStaged(sets)
			for _, set := range sets {
				p.diff(set)
			}
		}}, nil
	})
}

// afterReading is the next step for somebody who has just read the diff.
func (a *app) afterReading(digest string, shown []model.ChangeSet) step {
	next := a.engine.Next()
	if next.Action != model.DoReview || digest != "" && shown[0].ShortDigest() != next.Digest {
		return a.word(next)
	}
	return step{next.Why, []hint{{"Approve it with", a.changesCommand("commit", next)}, {"or reject it with", a.changesCommand("discard", next)}}}
}

func (a *app) changesCommit() *cobra.Command {
	return a.digestCommand(&cobra.Command{
		Use:   "commit",
		Short: "Approve staged changes, and write them to your files",
		Long:  "Approve staged changes and write them to your files, all or nothing. It is refused if a file has changed since it was staged. It makes no git commit.",
	}, func(digest string) (answer, error) {
		sets, err := a.engine.Approve(digest)
		if err != nil {
			return answer{}, err
		}
		issues, _ := reply.Validated(a.engine.Validate()) // only a warning: the commit has happened
		return a.decided("Approved", sets, issues), nil
	})
}

func (a *app) changesDiscard() *cobra.Command {
	var reason string
	cmd := a.digestCommand(&cobra.Command{Use: "discard", Short: "Reject staged changes"}, func(digest string) (answer, error) {
		sets, err := a.engine.Reject(digest, reason)
		if err != nil {
			return answer{}, err
		}
		return a.decided("Discarded", sets, nil), nil
	})
	cmd.Flags().StringVar(&reason, "reason", "", "`TEXT` that tells the model or agent what was wrong")
	return cmd
}

func (a *app) changesUndo() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "undo",
		Short: "Take back the last commit",
		Long:  "Put back the files of the last commit. It is refused if one of them has been edited since.",
	}, func(context.Context, []string) (answer, error) {
		sets, err := a.engine.Undo()
		if err != nil {
			return answer{}, err
		}
		return a.decided("Undone", sets, nil), nil
	})
}

// decided is the answer for sets that are no longer waiting.
func (a *app) decided(how string, sets []model.ChangeSet, issues []model.Finding) answer {
	next := a.next()
	return answer{json: reply.NewChanges(sets, issues, next.String()), next: next, text: func(p *page) {
		p.nothingStaged(sets)
		for _, set := range sets {
			p.done("%s: %s", how, set.Summary)
			p.files(set.Files)
		}
		p.gap()
		p.findings(issues)
	}}
}
