package tdd_test

import (
	"strings"
	"testing"

	"bdd/model"
	"bdd/tdd"
)

func TestAPendingStepComesBeforeTheCode(t *testing.T) {
	f := at(t, initialised)
	mixed := adding
	mixed.Criteria = []string{adding.Criteria[0], `Given the shop has closed, when a courier rings twice, then the bell log reads "2"`}
	f.ok(errOf(f.Draft(mixed, "")))
	f.approve()
	f.ok(errOf(f.Generate(first, tdd.Everything, nil)))
	f.approve()
	f.run(model.Failed)
	if next := f.Next(); next.Action != model.DoWriteSteps || !strings.HasPrefix(next.Why, `Write the pending step "Given the shop has closed".`) {
		t.Fatalf("next is %+v", next)
	}
}
