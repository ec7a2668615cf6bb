package assist

import (
	"encoding/json"
	"slices"
	"testing"

	"bdd/llm/llmtest"
	"bdd/model"
)

const (
	sumsDraft = `{"title":"Sums","story":{"role":"As an accountant","want":"I want to add numbers","benefit":"so that I can total a receipt."},"criteria":[
{"given":"Given '1,2'","when":"add is called","then":"the result is 3."},
{"given":"\"40,2,8\"","when":"add is called","then":"the result is 50"},
{"given":"\"40,2,8\"","when":"add is called","then":"the result is 50"},
{"given":"''","when":"add is called","then":"the result is 0"}]}`
	doublesDraft = `{"title":"Doubles","story":{"role":"clerk","want":"to double a number","benefit":"I can price a pair"},"criteria":[
{"given":"21","when":"double it","then":"the result is 42"},{"given":"0","when":"double is called","then":"the result is 0"}]}`
)

func drafts(rows string) llmtest.Reply {
	return llmtest.Say("```json\n{\"requirements\":[" + rows + "]}\n```")
}

func TestSplit(t *testing.T) {
	s := newShop(t, llmtest.Say("You will need a calculator."), llmtest.Say(splitAnswer), drafts(sumsDraft+","+doublesDraft))
	outcome := must(s.Split(t.Context(), "Add and double numbers", ""))(t)
	wantText(t, s.prompts()[1], "prose, not JSON")
	wantText(t, s.prompts()[2], "repeats the example", "!prose")
	if len(outcome.Staged) != 2 || outcome.Usage.Calls != 3 || !json.Valid(s.script.Chats()[0].Format) {
		t.Fatalf("got %+v", outcome)
	}
	first := outcome.Staged[0]
	if want := "As an accountant, I want to add numbers so that I can total a receipt."; first.Requirement.Story != want || !slices.Equal(first.Requirement.Criteria, sums.Criteria) {
		t.Errorf("got %q", first.Requirement.Wording)
	}
	if got := outcome.Staged[1].Requirement.Criteria; !slices.Equal(got, doubles.Criteria) {
		t.Errorf("criteria that nearly compile are left as %q", got)
	}
	if first.Set.Author != model.LocalModel || first.Set.Kind != model.WordingChange {
		t.Errorf("staged %+v", first.Set)
	}
}

func TestProseForJSONChangesNothing(t *testing.T) {
	s := newShop(t, llmtest.Say("You will need a calculator."))
	before := s.files()
	_, err := s.Split(t.Context(), "Add numbers", "")
	wantRefusal(t, err, badReply, "no usable answer in 3 attempts: the reply is prose")
	s.wantUnchanged(before)
}

func criteria(rows string) llmtest.Reply {
	return llmtest.Say(`{"id":"REQ-001","criteria":[` + rows + `]}`)
}

func TestRewordLosesNoCriterionOrLiteral(t *testing.T) {
	s := newShop(t,
		criteria(`{"given":"\"9,9\"","when":"add is called","then":"the result is 18"}`),
		criteria(`{"given":"\"7,8\"","when":"add is called","then":"it is handled properly"}`),
		criteria(`{"given":"\"7,8\"","when":"add is called","then":"the result is 15"}`),
	)
	other := s.specify(doubles)
	id := s.specify(wording("Sums", sums.Criteria[0], `Given "7,8", when add is called, then it works properly`, sums.Criteria[2]))
	outcome := must(s.Reword(t.Context(), id))(t)
	wantText(t, s.prompts()[1], `lost the value "7,8"`)
	wantText(t, s.prompts()[2], "no better")
	want := []string{sums.Criteria[0], `Given "7,8", when add is called, then the result is 15`, sums.Criteria[2]}
	if got := outcome.Staged[0].Requirement; got.ID != id || !slices.Equal(got.Criteria, want) || outcome.Warning != "" {
		t.Errorf("got %+v, %q", got, outcome.Warning)
	}

	s.says()
	if clean := must(s.Reword(t.Context(), other))(t); len(clean.Staged) > 0 || s.script.Contacts() > 0 {
		t.Errorf("clean wording needs no model: %+v", clean)
	}
}

func TestRewordThatGetsNowhereChangesNothing(t *testing.T) {
	s := newShop(t, criteria(""))
	id := s.specify(wording("Sums", sums.Criteria[2], `Given "7,8", when add is called, then it works properly`))
	before := s.files()
	_, err := s.Reword(t.Context(), id)
	wantRefusal(t, err, badReply, "could not improve")
	s.wantUnchanged(before)
}

func TestAMissingCaseIsAddedOnlyIfItCompilesAsTheOthersDo(t *testing.T) {
	const prose = `{"given":"empty string","when":"adding","then":"invalid input"}`
	s := newShop(t, criteria(prose), criteria(prose+`,{"given":"''","when":"add it","then":"the result is 0"}`))
	outcome := must(s.Reword(t.Context(), s.specify(wording("Sums", sums.Criteria[:2]...))))(t)
	wantText(t, s.prompts()[1], "it needs exact values")
	if got := outcome.Staged[0].Requirement.Criteria; !slices.Equal(got, sums.Criteria) {
		t.Errorf("got %q", got)
	}
}
