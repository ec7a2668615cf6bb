package tdd_test

import (
	"strings"
	"testing"

	"bdd/model"
	"bdd/tdd"
)

func TestARenumberedRequirementKeepsItsProofAndItsTests(t *testing.T) {
	f := at(t, implemented)
	for _, to := range []string{first, "REQ-", "BUG-002"} {
		if err := errOf(f.Renumber(first, to)); !model.Refused(err, "bad_id") {
			t.Errorf("as %s: %v", to, err)
		}
	}
	f.ok(errOf(f.Renumber(first, "REQ-0010")))
	f.approve()
	for file, content := range f.tracked() {
		if text := strings.ToLower(file + content); strings.Contains(strings.NewReplacer("0010", "", "_", "", "-", "").Replace(text), "req001") {
			t.Errorf("%s still has the old id", file)
		}
	}
	if f.run(model.Passed); f.problems() != "" {
		t.Error(f.problems())
	}
	f.ok(errOf(f.Reword("REQ-0010", model.Wording{Criteria: append(adding.Criteria[:2:2], "Given 40 and 2, when add is called, then the result is 42")})))
	f.approve()
	f.ok(errOf(f.Generate("REQ-0010", tdd.Everything, nil)))
	if f.approve(); !strings.Contains(f.read("req_0010_unit_test.go"), "42") {
		t.Error("its unit tests are no longer kept in step")
	}
}
