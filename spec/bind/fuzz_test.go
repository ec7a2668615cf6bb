package bind_test

import (
	"encoding/json"
	"strings"
	"testing"

	"bdd/model"
	"bdd/spec/bind"
	"bdd/spec/criterion"
)

// A plan never changes the author's steps, whatever the criterion and whatever a model makes of it.
func FuzzPlansKeepTheAuthorsSteps(f *testing.F) {
	f.Add(oddCriterion, `{"actions":[`+createJar+","+addSweets+","+countSweets+`]}`)
	f.Add(`Given the price 80 and the code "TEN", when discount is called, then it returns [72, null]`, `{}`)
	f.Add(`Given a cart, when I add 0 of "apple" 3 times, then it fails with "no" and the total is still 0`, `{"actions":[{"step":0}]}`)
	f.Fuzz(func(t *testing.T, text, reply string) {
		var proposed model.Proposal
		_ = json.Unmarshal([]byte(reply), &proposed) // what it read before a fault is a proposal too
		r, unsound := requirement("REQ-001", text), bind.Check(text, proposed)
		planned := bind.New("", []model.Requirement{r}, model.Glue{}, map[string]model.Proposal{text: proposed}).Plan(r).Criteria[0]
		if unsound != nil && planned.Route == model.RouteModel {
			t.Fatalf("a proposal was followed, though %v", unsound)
		}
		var got, want []string
		for _, step := range planned.Steps {
			got = append(got, step.Text)
		}
		for _, step := range criterion.Steps(text) {
			want = append(want, step.Text)
		}
		if strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Fatalf("the steps %q became %q", want, got)
		}
	})
}
