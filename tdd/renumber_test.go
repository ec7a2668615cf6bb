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

func TestRenumberingChangesOnlyWhatSpellsTheID(t *testing.T) {
	f := at(t, implemented)
	const others = "package calc\n\n// freq001 prereq_001 req001 REQ-0011 "
	f.write("other_test.go", others+"REQ-001 REQ-001 Req001Steps TestREQ001 test_req_001.py\n")
	f.ok(errOf(f.Renumber(first, "REQ-007")))
	if f.approve(); f.read("other_test.go") != others+"REQ-007 REQ-007 Req007Steps TestREQ007 test_req_007.py\n" {
		t.Error(f.read("other_test.go"))
	}
}

func TestRenumberingAtRedIsNotCalledAnEditedTest(t *testing.T) {
	f := at(t, red)
	f.ok(errOf(f.Renumber(first, "REQ-007")))
	f.wantNote("seen to fail again")
	f.approve()
	f.write("add.go", rightCode)
	f.run(model.Passed)
	f.wantNext(model.DoMarkPassed, "", "were never seen to fail")
}
