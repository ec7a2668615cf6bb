package assist

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"bdd/llm"
	"bdd/llm/llmtest"
	"bdd/model"
	"bdd/model/project"
	"bdd/tdd"
)

func TestTheSearchLearnsFromEachFailure(t *testing.T) {
	const undefined, firstTwo = " {\n\treturn sumOf(input)\n}\n```\nThat is all.", " {\n\treturn len(input) // roughly\n}\n```"
	s := newShop(t,
		llmtest.Say(undefined),
		llmtest.Say(firstTwo),
		llmtest.Say(strings.Replace(firstTwo, "roughly", "again", 1)),
		llmtest.Say("I am sorry, I cannot do that."),
		fenced(goodAdd+"\n\nfunc main() { fmt.Println(Add(\"1\")) }"),
	)
	id := s.red(sums)
	if s.script.Contacts() != 0 {
		t.Fatal("rules bind these criteria, so RED needs no model")
	}
	outcome := must(s.Implement(t.Context(), id))(t)

	prompts, chats := s.prompts(), s.script.Chats()
	wantText(t, prompts[0], `Add("40,2,8") returns 50`, "```go\nfunc Add(input string) int", "!not implemented")
	wantText(t, prompts[1], "undefined: sumOf, in: return sumOf(input)")
	wantText(t, prompts[2], `Wanted: Add("40,2,8") returns 50. But it gave 6`, "return len(input)", "!sumOf")
	wantText(t, prompts[3], "Write a Go function for Sums. As a clerk", `For example, Add("40,2,8") returns 50`, `!Add("1,2")`)
	wantText(t, prompts[4], `For example, Add("") returns 0`)
	stables := []string{upTo(prompts[0], "not only these."), upTo(prompts[3], "For example")}
	for i, prompt := range prompts {
		if !strings.HasPrefix(prompt, stables[0]) && !strings.HasPrefix(prompt, stables[1]) || len(prompt) > len(prompts[0])+300 || (chats[i].Options["temperature"] == 0.0) != (i == 0) {
			t.Errorf("attempt %d must start as an earlier one did, stay as small, and vary: %v\n%s", i+1, chats[i].Options, prompt)
		}
	}
	if got := s.trials(); got != 4 || outcome.Usage.Calls != 5 {
		t.Errorf("%d trials and %d calls; want the control and three candidates, out of five replies", got, outcome.Usage.Calls)
	}
	set := outcome.Staged[0].Set
	if len(set.Files) != 1 || set.Author != model.LocalModel || outcome.Warning != "" {
		t.Fatalf("staged %+v with the warning %q", set, outcome.Warning)
	}
	wantText(t, string(set.Files[0].After), `"strconv"`, "!main", "!Sure")
	wantText(t, s.read(set.Files[0].Path), "not implemented")

	_, err := s.Implement(t.Context(), id)
	wantRefusal(t, err, "already_staged", id)

	must(s.engine.Reject("", "use a scanner"))(t)
	s.says(llmtest.Say(firstTwo), llmtest.Say(firstTwo), fenced(goodAdd))
	must(s.Implement(t.Context(), id))(t)
	// No short prompt leaves the reason out.
	wantText(t, s.prompts()[2], "use a scanner", `Take care with this example: Add("40,2,8") returns 50`, "!len(input)")
}

func TestAFaultyCallChangesNothing(t *testing.T) {
	s := newShop(t)
	id := s.red(sums)
	s.options.Attempts = 2
	before := s.files()
	for _, c := range []struct {
		reply       llmtest.Reply
		code, words string
	}{
		{llmtest.Cut(strings.TrimPrefix(goodAdd, "func Add(input string) int")), llm.StreamCut, "the stream was cut"},
		{llmtest.Overflow(), llm.ContextFull, "do not fit"},
		{llmtest.Ramble("```go\n" + goodAdd + "\n"), gaveUpCode, "cut off"},
		{fenced("// req_001_unit_test.go\nfunc TestNothing(t *testing.T) {}\n" + goodAdd), gaveUpCode, "edits req_001_unit_test.go"},
		{fenced("func (w *stepWorld) theResultIs(want jsonLiteral) error { return nil }"), gaveUpCode, "edits req_001_steps_test.go"},
		{llmtest.Hang(" {"), llm.TimedOut, "did not finish its reply in 1s"},
	} {
		s.says(c.reply)
		if c.code == llm.TimedOut {
			s.write(project.ConfigFile, s.read(project.ConfigFile)+"timeout_seconds = 1\n")
		}
		_, err := s.Implement(t.Context(), id)
		wantRefusal(t, err, c.code, c.words)
		s.wantUnchanged(before)
	}
}

func TestALookupIsFlaggedAndAGeneralRulePreferred(t *testing.T) {
	lookup := fenced(`func Add(input string) int { return map[string]int{"1,2": 3, "40,2,8": 50}[input] }`)
	s := newShop(t, lookup)
	id := s.red(sums)
	outcome := must(s.Implement(t.Context(), id))(t)
	wantText(t, strings.Join(outcome.Staged[0].Set.Notes, " "), "may only look up the examples")
	if outcome.Usage.Calls != 1+maxDoubts {
		t.Errorf("%d calls", outcome.Usage.Calls)
	}
	must(s.engine.Reject("", ""))(t)

	s.says(lookup, fenced(goodAdd))
	if outcome = must(s.Implement(t.Context(), id))(t); outcome.Warning != "" {
		t.Error(outcome.Warning)
	}
	wantText(t, s.prompts()[1], "general rule")
}

func TestASubjectWithState(t *testing.T) {
	s := newShop(t, fenced(`type Account struct{ balance int }
func NewAccount(balance int) *Account { return &Account{balance} }
func (a *Account) Withdraw(amount int) error {
	if amount > a.balance { return errors.New("insufficient funds") }
	a.balance -= amount
	return nil
}
func (a *Account) Balance() int { return a.balance }`))
	id := s.red(wording("Withdrawals", `Given an account with a balance of 100, when I withdraw 30, then the balance is 70`,
		`Given an account with a balance of 20, when I withdraw 45, then it fails with "insufficient funds"`))
	if outcome := must(s.Implement(t.Context(), id))(t); outcome.Warning != "" {
		t.Error(outcome.Warning)
	}
	wantText(t, s.prompts()[0], "type Account struct{}", "Write NewAccount, Withdraw, Balance")
	s.approveAndWant(model.Passed)
}

func TestACandidateMustKeepEarlierRequirementsAndEnd(t *testing.T) {
	s := newShop(t)
	first := s.red(sums)
	file := must(s.engine.Show(first))(t).ProductionFiles[0]
	s.write(file, strings.ReplaceAll("\ufeffpackage shop\n\nimport (\n\t\"strconv\"\n\t\"strings\"\n)\n\n"+goodAdd+"\n", "\n", "\r\n"))
	s.approveAndWant(model.Passed)
	must(s.engine.Mark(first, false))(t)
	must(s.engine.Approve(""))(t)

	id := s.red(wording("Semicolons", `Given "5;6", when add is called, then the result is 11`))
	s.says(fenced(strings.Replace(goodAdd, `","`, `";"`, 1)), fenced(strings.Replace(goodAdd, "(input,", `(strings.ReplaceAll(input, ";", ","),`, 1)))
	after := string(must(s.Implement(t.Context(), id))(t).Staged[0].Set.Files[0].After)
	wantText(t, s.prompts()[0], `Add("1,2") returns 3`, `Wanted: Add("5;6") returns 11. But it gave 0`, "strconv.Atoi")
	wantText(t, s.prompts()[1], "the result is 3. But it gave 0")
	if !strings.HasPrefix(after, "\ufeff") || strings.Count(after, "\n") != strings.Count(after, "\r\n") {
		t.Errorf("the byte order mark or the line ends are lost: %q", after)
	}

	endless := []model.Edit{{Path: file, Content: []byte("package shop\n\nimport \"time\"\n\nfunc Add(string) int { for { time.Sleep(time.Hour) } }\n")}}
	if run := must((&trials{s.engine.Test, 2 * time.Second}).try(t.Context(), model.Filter{}, endless))(t); run.Verdict != model.TimedOut {
		t.Errorf("an endless candidate is %s", run.Verdict)
	}
}

const shippingSteps = `package shop

import (
	"fmt"

	"example.com/shop/billing/shipping"
	"github.com/cucumber/godog"
)

var quoted int

func init() {
	stepGroups = append(stepGroups, func(sc *godog.ScenarioContext) {
		sc.Step("^a heavy parcel$", func() {})
		sc.Step("^the courier is asked$", courierIsAsked)
		sc.Step("^the fee is (\\d+)$", func(want int) error {
			if quoted != want {
				return fmt.Errorf("want %d, got %d", want, quoted)
			}
			return nil
		})
	})
}

func courierIsAsked() { quoted = shipping.QuoteParcel(30) }
`

var heavyParcels = wording("Heavy parcels", "Given a heavy parcel, when the courier is asked, then the fee is 15")

func (s *shop) withShipping(steps string) {
	var filler strings.Builder
	for i := range 200 {
		fmt.Fprintf(&filler, "\n// Zone%d is a zone.\nfunc Zone%[1]d() int { return %[1]d }\n", i)
	}
	s.write("billing/shipping/rates.go", "package shipping\n\nconst baseFee = 5\n"+filler.String()+"\nfunc QuoteParcel(kilos int) int {\n\treturn baseFee\n}\n")
	s.write("shipping_test.go", steps)
}

func TestHandWrittenStepsInALargeProject(t *testing.T) {
	s := newShop(t, fenced("func QuoteParcel(kilos int) int { return baseFee + kilos/3 }"))
	s.withShipping(shippingSteps)
	for i := range 2000 { // go leaves these folders alone, and bdd does not
		s.writeQuickly(fmt.Sprintf("_area%d/file%d.go", i%50, i), fmt.Sprintf("package area\n\n// quoted by the shipping courier\nfunc Step%d() error { return nil }\n", i))
	}
	outcome := must(s.Implement(t.Context(), s.red(heavyParcels)))(t)
	prompt := s.prompts()[0]
	wantText(t, prompt, "func QuoteParcel", "const baseFee = 5", "shipping.QuoteParcel(30)", "it gave 5", "!Zone7", "!package area")
	if files := outcome.Staged[0].Set.Files; len(prompt) > 2000 || len(files) != 1 || !strings.Contains(string(files[0].After), "func Zone199") {
		t.Errorf("a prompt of %d bytes staged %d files", len(prompt), len(files))
	}
}

func TestAFaultInAStepEndsTheSearch(t *testing.T) {
	for _, c := range []struct{ step, words, file string }{
		{"func() { var parcels map[int]int; parcels[0]++ }", "nil map", "shipping_test.go"},
		{`func() error { return fmt.Errorf("no such fixture") }`, "no such fixture", "features/heavy-parcels.feature"},
	} {
		t.Run(c.words, func(t *testing.T) {
			var replies []llmtest.Reply
			for i := range DefaultAttempts {
				replies = append(replies, fenced(fmt.Sprintf("func QuoteParcel(kilos int) int { return %d }", 15+i)))
			}
			s := newShop(t, replies...)
			s.withShipping(strings.Replace(shippingSteps, "func() {}", c.step, 1))
			outcome, err := s.Implement(t.Context(), s.red(heavyParcels))
			wantRefusal(t, err, faultElsewhere, c.words)
			if at := model.AsRefusal(err).At; at.File != c.file || outcome.Usage.Calls != maxUnmoved {
				t.Errorf("it points at %v after %d calls", at, outcome.Usage.Calls)
			}
		})
	}
}

func TestAnUnrelatedFailureCostsNoTokens(t *testing.T) {
	s := newShop(t, fenced("func Double(input int) int { return 2 * input }"))
	s.write("other_test.go", "package shop\n\nimport \"testing\"\n\nfunc TestOther(t *testing.T) { t.Fail() }\n")
	id := s.red(doubles)
	wantText(t, must(s.Implement(t.Context(), id))(t).Warning, "TestOther", "still does")
	s.approveAndWant(model.Failed)
	outcome, err := s.Implement(t.Context(), id)
	if wantRefusal(t, err, faultElsewhere, "TestOther"); outcome.Usage.Calls != 0 {
		t.Errorf("%d calls", outcome.Usage.Calls)
	}
}

func TestImplementNeedsRedAndRefactorNeedsGreen(t *testing.T) {
	s := newShop(t, fenced("func Double(input int) int { return input }"), fenced("func Double(input int) int { return 2 * input }"))
	id := s.specify(doubles)
	_, err := s.Implement(t.Context(), id)
	wantRefusal(t, err, "not_red", "have not run")
	file := must(s.Generate(t.Context(), id, tdd.Everything))(t).ProductionFiles[0]
	if _, err := s.Refactor(t.Context(), id); err == nil || s.script.Contacts() > 0 {
		t.Fatalf("got %v after %d contacts", err, s.script.Contacts())
	}
	must(s.engine.Approve(""))(t)
	s.write(file, "package shop\n\nfunc Double(input int) int { return input + input + 0 }\n")
	s.approveAndWant(model.Passed)

	before := s.files()
	s.options.Retry = 1
	_, err = s.Refactor(t.Context(), "")
	wantRefusal(t, err, gaveUpCode, "Double(21) returns 42")
	s.wantUnchanged(before)

	outcome := must(s.RefactorFor(t.Context(), "", "multiply"))(t)
	wantText(t, s.prompts()[1], "input + input + 0", "Refactor the code: multiply")
	wantText(t, string(outcome.Staged[0].Set.Files[0].After), "2 * input")
	if phase := must(s.engine.State())(t).Phase; phase != model.Refactor {
		t.Errorf("the phase is %s", phase)
	}
}

func TestAnEditDuringTheSearchIsNotOverwritten(t *testing.T) {
	s := newShop(t)
	id := s.red(doubles)
	s.says(fenced("func Double(input int) int { return 2 * input }"))
	solution := must(s.Solve(t.Context(), id, Budget{Attempts: 1}))(t)
	_, err := solution.unlessEdited(project.Memory{solution.Edits[0].Path: "package shop // mine\n"})
	wantRefusal(t, err, "changed_meanwhile", solution.Edits[0].Path)
}

func TestARepairDropsTheHelpersThatItNoLongerCalls(t *testing.T) {
	s := newShop(t)
	s.write("add.go", "package shop\n\nfunc Add() int { return 0 }\n\nfunc spare() {}\n")
	source := must(s.engine.Source())(t)
	b := newBrief(source, nil, readDocuments(source, []string{"add.go"}), nil)
	first := must(b.candidate("func Add() int { return one() + two() }\nfunc one() int { return 1 }\nfunc two() int { return len(os.Args) }", nil))(t)
	second := must(b.candidate("func Add() int { return one() }", first))(t)
	wantText(t, string(second.edits[0].Content), "func one", "func spare", "!two", "!import")
}

func TestWithNoSandboxCodeIsStagedUntriedAndNeverApplied(t *testing.T) {
	s := newShop(t, fenced(goodDouble))
	id := s.red(doubles)
	s.test = func(context.Context, tdd.TestRequest) (tdd.Tested, error) {
		return tdd.Tested{}, model.Refuse(noSandbox, "none works")
	}
	for range 2 { // the second finds the code staged
		d := must(s.Deliver(t.Context(), []string{id}, s.approving(new([]string))))(t)
		sets := must(s.engine.Changes(""))(t)
		if d.Waiting == nil || d.Waiting.Code != noSandbox || len(sets) != 1 || len(s.script.Chats()) != 1 {
			t.Fatalf("got %+v with %d sets", d, len(sets))
		}
		wantText(t, strings.Join(sets[0].Notes, " "), "has not been run")
	}
}
