package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/tdd"
	"bdd/ui/reply"
)

func (a *app) test() *cobra.Command {
	request := tdd.TestRequest{WithNext: true}
	cmd := a.command(&cobra.Command{
		Use:   "test",
		Short: "Run the scenarios and unit tests, for one RED or GREEN bar",
		Long:  "Run the project's own Cucumber and unit tests. Only the verdict \"passed\" is GREEN and exits 0. A filtered or --staged run never moves the phase.",
		Example: `bdd test
bdd test --req REQ-001
bdd test --staged`,
	}, func(ctx context.Context, _ []string) (answer, error) {
		if !a.inWorkbench { // the process soon ends, and collecting its garbage would take a core from the tests
			debug.SetGCPercent(400)
		}
		tested, err := a.engine.Test(ctx, request)
		if err != nil {
			return answer{}, err
		}
		next := a.word(tested.Next)
		return answer{
			json: reply.NewTest(tested, next.String()), next: next, exit: exitIf(tested.Run.Verdict != model.Passed),
			text: func(p *page) { p.run(tested) },
		}, nil
	})
	cmd.Flags().StringVar(&request.Filter.Requirement, "req", "", "only the tests of the requirement `ID`")
	cmd.Flags().StringVar(&request.Filter.Feature, "feature", "", "only the feature file at `PATH`")
	cmd.Flags().StringVar(&request.Filter.Scenario, "scenario", "", "only the scenario with this `NAME`")
	cmd.Flags().BoolVar(&request.Staged, "staged", false, "try the staged files, in the sandbox")
	completeFlag(cmd, "req", a.requirementIDs)
	completeFlag(cmd, "feature", a.featurePaths)
	completeFlag(cmd, "scenario", a.scenarioNames)
	return cmd
}

func (a *app) watch() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "watch",
		Short: "Run the tests again on every save",
		Long:  "Run the tests now, and again whenever a feature, test, code or build file is saved, until ctrl+c. Each run prints a line, and quick news from a warm lane says so. Piped or with --json, that line is the reply of \"bdd test\".",
	}, func(ctx context.Context, _ []string) (answer, error) {
		if _, err := a.engine.State(); model.Refused(err, "no_project") {
			return answer{}, err
		}
		events := a.engine.Bus().Subscribe()
		defer events.Close()
		watching, stop := context.WithCancelCause(ctx)
		ended := make(chan struct{})
		go func() {
			defer close(ended)
			stop(a.engine.Watch(watching))
		}()
		for watching.Err() == nil {
			for _, event := range events.Wait(watching) {
				if err := a.showWatched(ctx, event); err != nil {
					stop(err)
				}
			}
		}
		<-ended
		if ctx.Err() != nil {
			return answer{}, nil // ctrl+c is how watching ends
		}
		return answer{}, context.Cause(watching)
	}, ownsTerminal)
}

// showWatched prints the line for a run. It returns an error that no save can mend.
func (a *app) showWatched(ctx context.Context, event model.Event) error {
	if a.forPeople() {
		if _, started := event.(model.RunStarted); started {
			p := a.newPage(a.outWidth)
			p.put(muted(time.Now().Format(time.TimeOnly) + " running" + p.Ellipsis))
			fmt.Fprint(a.out, eraseLine, p)
		}
	}
	if notice, ok := event.(model.Notice); ok {
		a.tell(func(p *page) { p.line(muted(notice.Text)) })
	}
	finished, ok := event.(model.RunFinished)
	if !ok {
		return nil
	}
	if a.forPeople() {
		fmt.Fprint(a.out, eraseLine)
	}
	if errors.Is(finished.Err, context.Canceled) {
		return nil
	}
	if finished.Err != nil && model.AsRefusal(finished.Err).Next.Action == model.DoTrust {
		return finished.Err
	}
	said := a.watched(ctx, finished)
	if !a.forPeople() {
		return reply.WriteLine(a.out, said.json)
	}
	p := a.newPage(a.outWidth)
	p.put(muted(time.Now().Format(time.TimeOnly) + " "))
	said.text(p)
	_, err := io.WriteString(a.out, p.String())
	return err
}

func (a *app) watched(ctx context.Context, finished model.RunFinished) answer {
	if finished.Err != nil {
		return a.refusal(ctx, finished.Err)
	}
	said := answer{text: func(p *page) { p.runLine(finished.Run, p.firstFault(finished.Run)) }}
	if !a.forPeople() {
		state, _ := a.engine.State() // the next step names whatever has broken since the run
		said.json = reply.NewTest(tdd.Tested{Run: finished.Run, Phase: state.Phase, Stale: state.Stale}, a.word(a.engine.NextAfterRun(finished.Run)).String())
	}
	return said
}
