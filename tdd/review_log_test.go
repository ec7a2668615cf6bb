package tdd

import (
	"strconv"
	"testing"

	"bdd/model"
)

func TestTheReviewLogKeepsOnlyItsNewestEntries(t *testing.T) {
	e := New(t.TempDir())
	e.amendReviewLog(func(log *reviewLog) {
		for i := range 2 * reviewKept {
			log.Decisions = append(log.Decisions, Decision{Reason: strconv.Itoa(i)})
			log.Activity = append(log.Activity, model.Activity{})
		}
	})
	log, err := e.loadReviewLog()
	if err != nil || len(log.Activity) != reviewKept || len(log.Decisions) != reviewKept || log.Decisions[0].Reason != strconv.Itoa(reviewKept) {
		t.Errorf("kept %d activities and %d decisions: %v", len(log.Activity), len(log.Decisions), err)
	}
}
