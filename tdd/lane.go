package tdd

import (
	"context"
	"strings"
	"time"

	"bdd/model"
	"bdd/runner"
)

// blink is the longest that a whole bar can take and still be news of the
// current requirement "at once". Running those tests twice would only delay it.
const blink = 500 * time.Millisecond

// quickNews runs the saves of watch mode in a warm lane, ahead of the project's
// own command.
type quickNews struct {
	*Engine
	lane runner.Lane
	took time.Duration // the last whole bar that was news
	said string        // the last notice about the lane
}

// test runs a save for news, and then for evidence. Results go to the bus.
func (q *quickNews) test(ctx context.Context, start runStart) {
	var news *model.Run
	wasReady := q.lane.Ready(start.build)
	if wasReady {
		if q.took > blink {
			if current, _ := reading(q.Engine, func(w *workspace) (*model.Row, error) { return w.inCycle(), nil }); current != nil {
				q.tell(ctx, start.build, model.Filter{Requirement: current.ID})
			}
		}
		if news = q.tell(ctx, start.build, model.Filter{}); news != nil {
			q.took = news.Duration
		}
		q.lane.Refill()
	}
	if ctx.Err() != nil {
		return
	}
	tested, err := q.announce(TestRequest{}, func() (Tested, error) { return q.Engine.test(ctx, TestRequest{}, &start) })
	if err != nil || tested.Stale || !start.build.HasLane() {
		return
	}
	turn, err := q.takeTurnToRun(ctx)
	if err != nil {
		return
	}
	defer turn.release()
	if !wasReady && q.said == "" {
		q.bus.Publish(model.Notice{Text: "Warming up a lane for quick news. Until then, a save gets the full run only."})
	}
	err = q.lane.Prove(ctx, start.build, runner.Request{Root: q.root}, news, tested.Run)
	var notice string
	switch {
	case ctx.Err() != nil:
	case err != nil && !strings.Contains(q.said, err.Error()):
		notice = "No quick news, since " + err.Error() + "."
	case err == nil && !wasReady && q.lane.Ready(start.build):
		notice = "Quick news is on: a save now runs in a warm lane first."
	}
	if notice != "" {
		q.said = notice
		q.bus.Publish(model.Notice{Text: notice})
	}
}

// tell publishes one warm run. It is nil if the run was stopped or the lane went cold.
func (q *quickNews) tell(ctx context.Context, build *runner.Build, filter model.Filter) *model.Run {
	turn, err := q.takeTurnToRun(ctx)
	if err != nil {
		return nil
	}
	defer turn.release()
	q.bus.Publish(model.RunStarted{Filter: filter, Warm: true})
	run, err := q.lane.Run(ctx, build, runner.Request{Root: q.root, Filter: filter, Bus: &q.bus})
	if err != nil {
		err = context.Canceled // nothing is wrong with the project: its own command takes over
	}
	q.bus.Publish(model.RunFinished{Run: run, Err: err})
	return run
}

// tryInLane lets a warm lane turn a candidate down. Only the project's own
// command can pass one.
func tryInLane(ctx context.Context, lane *runner.Lane, build *runner.Build, request runner.Request) (*model.Run, error) {
	defer lane.Refill()
	var news *model.Run
	if lane.Ready(build) {
		if news, _ = lane.Run(ctx, build, request); news != nil && news.Verdict != model.Passed {
			return news, nil
		}
	}
	run, err := build.Run(ctx, request)
	if err == nil {
		_ = lane.Prove(ctx, build, request, news, run) // a cold lane is only slower
	}
	return run, err
}
