package assist

import (
	"strings"
	"testing"

	"bdd/llm/llmtest"
	"bdd/model"
)

var shares = wording("Shares", `Given 12 and 4, when share is called, then the result is 3`, `Given 35 and 7, when share is called, then the result is 5`,
	`Given 9 and 0, when share is called, then it fails with "nobody to share with"`, `Given -8 and 4, when share is called, then it fails with "nothing to share"`)

func TestCodeWritesTheChecksAroundAModelsConditions(t *testing.T) {
	s := newShop(t,
		llmtest.Say(" {\n\tif second == 0 {\n\t\treturn 0, errors.New(\"Division by zero\")\n\t}\n\treturn first / second, nil\n}"),
		llmtest.Say(" first > 99 {"),
		llmtest.Say(" first < 0 {"),
	)
	outcome := must(s.Implement(t.Context(), s.red(shares)))(t)
	wantText(t, string(outcome.Staged[0].Set.Files[0].After),
		"\tif first < 0 {\n\t\treturn 0, errors.New(\"nothing to share\")\n\t}\n\tif second == 0 {\n\t\treturn 0, errors.New(\"nobody to share with\")", "!99", "!Division")
	// The message of the check that was there cost no call.
	if prompts := s.prompts(); len(prompts) != 3 || len(prompts[1]) > len(prompts[0])/2 {
		t.Fatalf("the prompts were %q", prompts)
	}
	wantText(t, s.prompts()[1], `Share(-8, 4) fails with the error "nothing to share"`, "// nothing to share\n\tif\n")
	s.approveAndWant(model.Passed)
}

func TestAModelThatIgnoresTheOpeningIsAskedForNoCondition(t *testing.T) {
	s := newShop(t, fenced("func Share(first, second int) (int, error) { return first / max(second, 1), nil }"))
	s.options.Attempts = 4
	_, err := s.Implement(t.Context(), s.red(shares))
	wantRefusal(t, err, gaveUpCode, "nobody to share with")
	if asked := strings.Count(strings.Join(s.prompts(), ""), "Check the arguments"); asked != 0 {
		t.Errorf("it was asked %d times", asked)
	}
}

func TestTheSearchLeansToWhatHasWorked(t *testing.T) {
	const letters, copied = "ASRG", -2
	for _, c := range []struct {
		name   string
		passed [4]int // by each tactic
		want   string
	}{
		{"a model that copies, and does best with least", [4]int{1, 2, copied}, "ASSRSSSASS"},
		{"a model that needs the whole brief", [4]int{3, 1, 3}, "ASSRAAASAA"},
		{"a compiler error is repaired at once", [4]int{-1, 0, 2}, "ARRSSSSSAR"},
	} {
		plan, next, got := tactics{nearest: map[tactic]int{}}, move{}, ""
		for range c.want {
			got += letters[next.tactic : next.tactic+1]
			made := &candidate{verdict: verdict{passed: c.passed[next.tactic]}}
			if made.passed == copied {
				made = nil
			} else if next.from != nil {
				made.repairs = next.from.repairs + 1
			}
			next = plan.after(next, made, &brief{sketch: "Write it."})
		}
		if got != c.want {
			t.Errorf("%s: the moves were %s, want %s", c.name, got, c.want)
		}
	}
}
