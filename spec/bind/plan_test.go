package bind_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/spec/bind"
)

func signatures(plan model.Plan) string {
	typ := func(t model.Type) string { return strings.Repeat("[]", t.Depth) + string(t.Scalar) }
	var all []string
	for _, c := range plan.Callables {
		var types []string
		for _, param := range c.Params {
			types = append(types, typ(param.Type))
		}
		text := call(c, types) + typ(c.Result)
		if c.Fails {
			text += "!"
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

func TestSignaturesComeFromTheWholeBacklog(t *testing.T) {
	for want, criteria := range map[string][2]string{
		"f(input: float)float":          {`Given 1, when f is called, then it returns 2`, `Given 0.5, when f is called, then it returns 1.5`},
		"f(input: long)int!":            {`Given 1, when f is called, then it returns 2`, `Given 9876543210, when f is called, then it fails`},
		"f(input: [][]int)[]string":     {`Given [], when f is called, then it returns []`, `Given [[], [1]], when f is called, then it returns ["a"]`},
		"f(input: []bool)[]bool":        {`Given [true], when f is called, then it returns []`, `Given [], when f is called, then the result is empty`},
		"f(input: int)[]string":         {`Given 1, when f is called, then it contains "a"`, `Given 2, when f is called, then it returns ["a"]`},
		"f(input: string)!":             {`Given "a", when f is called, then it fails`, `Given "b", when f is called, then it succeeds`},
		"f(n: int, unit: string)string": {`Given 1 and "a", when f is called, then it returns "a"`, `Given the n 1, when f is called with the unit "a", then it returns "a"`},
	} {
		backlog := []model.Requirement{requirement("REQ-001", criteria[0]), requirement("REQ-002", criteria[1])}
		if got := signatures(bind.New("", backlog, model.Glue{}, nil).Plan(backlog[0])); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNamedInputsMayComeInAnyOrder(t *testing.T) {
	plan := planOf(model.Glue{},
		`Given the width 2 and the height 3, when area is called, then it returns 6`,
		`Given the height 30 and the width 20, when area is called, then it returns 600`,
		`Given the height 5, and the width is 4, when I call area, then I get 20`,
		`Given the height 7, when area is called with 6, then it returns 42`)
	var got []string
	for _, row := range plan.Tables[0].Rows {
		got = append(got, strings.Join(row.Args, "x"))
	}
	if want := []string{"2x3", "20x30", "4x5", "6x7"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheLaterOfTwoCriteriaThatDisagreeIsPending(t *testing.T) {
	const function, cart = `Given the width 2, when area is called, then it returns 4`, `Given a cart, when I add 5 cents, then it contains 5`
	for _, tt := range []struct{ first, second, why string }{
		{function, `Given the width "2", when area is called, then it returns 4`, "takes a number in an earlier criterion, and a string here"},
		{function, `Given the width 0.5, when area is called, then it returns "4"`, "gives a number in an earlier criterion, and a string here"},
		{function, `Given 2 and 3, when area is called, then it returns 6`, "takes 1 input in an earlier criterion, and 2 here"},
		{function, `Given the radius 2, when area is called, then it returns 12`, `takes "width" in an earlier criterion, and "radius" here`},
		{function, `Given a shape, when area is called, then it returns 4`, "means something else in an earlier criterion"},
		{cart, `Given a cart, when I add $5, then it contains 5`, "a number of cents in an earlier criterion, and a number of dollars here"},
		{cart, `Given [5], when sort is called, then it contains 5`, "means something else in an earlier criterion"},
	} {
		plan := planOf(model.Glue{}, tt.first, tt.second)
		if c := plan.Criteria[1]; c.Route != model.RoutePending || !strings.Contains(c.Why, tt.why) {
			t.Errorf("%s: %s, because %q", tt.second, c.Route, c.Why)
		}
		if got, want := signatures(plan), signatures(planOf(model.Glue{}, tt.first)); got != want {
			t.Errorf("%s: changed the signatures to %s", tt.second, got)
		}
	}
}

func TestMethodsWithOtherInputsGetOtherNames(t *testing.T) {
	got := signatures(planOf(model.Glue{},
		`Given a cart, when I add 2 of "a", then the total is 1`,
		`Given a cart, when I add "a" with quantity 2, then the total is 1`,
		`Given a cart, when I add "a" with price 30, then the total is 1`,
		`Given a cart, when I add "a", then the total is 1`,
		`Given a cart, when I total 3, then the total is 1`))
	want := "new cart(); add(quantity: int, item: string); total()int; add with price(item: string, price: int); add item(item: string); total with value(value: int)"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestASentenceThatArrangesAndChecksHasTwins(t *testing.T) {
	plan := planOf(model.Glue{}, `Given the account has a balance of 100, when I withdraw 30, then the account has a balance of 70`)
	given, then := plan.Definitions[0], plan.Definitions[2]
	if given.Checks() || !given.Twin.Checks() || !then.Checks() || then.Twin.Checks() || given.Name == then.Name {
		t.Errorf("the definitions are %+v and %+v", given, then)
	}
	late := planOf(model.Glue{}, `Given an account, and I deposit 5, and the balance is 100, when I withdraw 30, then the balance is 70`)
	if c := late.Criteria[0]; c.Route != model.RoutePending {
		t.Errorf("twins that a runner could not tell apart are %s", c.Route)
	}
}

func TestRoutes(t *testing.T) {
	const text = `Given 2, when double is called, then the result is 4`
	written := func(patterns ...string) (definitions []model.StepDefinition) {
		for i, pattern := range patterns {
			definitions = append(definitions, model.StepDefinition{Pattern: pattern, Position: model.Position{File: "steps", Line: i + 1}})
		}
		return definitions
	}
	all := written("{int}", "double is called", "the result is {int}")
	with := func(change func(*model.StepDefinition), at ...int) []model.StepDefinition {
		changed := slices.Clone(all)
		for _, i := range at {
			change(&changed[i])
		}
		return changed
	}
	compiled := func(d *model.StepDefinition) { d.Compiled = true }
	for _, tt := range []struct {
		name    string
		glue    []model.StepDefinition
		route   model.Route
		why     string
		pending int
	}{
		{name: "no definitions", route: model.RouteRule},
		{name: "generated before", glue: with(compiled, 0, 1, 2), route: model.RouteRule},
		{name: "all by hand", glue: all, route: model.RouteExisting},
		{name: "one still pending", glue: with(func(d *model.StepDefinition) { d.Pending = true }, 1), why: "still pending at steps:2"},
		{name: "one by hand", glue: all[2:], why: "hand-written step at steps:3", pending: 2},
		{name: "a mix", glue: with(compiled, 0, 1), why: "share no state"},
		{name: "ambiguous", glue: written("{int}", "{float}"), why: "both steps:1 and steps:2", pending: 2},
		{name: "the sentence with another type", glue: written("the result is {string}"), why: "hand-written step at steps:1", pending: 3},
		{name: "the sentence with one value", glue: written("the result is 99"), why: "hand-written step at steps:1", pending: 3},
	} {
		plan := planOf(model.Glue{Definitions: tt.glue}, text)
		pending := len(slices.DeleteFunc(plan.Definitions, func(d model.Definition) bool { return !d.Pending() }))
		if tt.route == "" {
			tt.route = model.RoutePending
		}
		if c := plan.Criteria[0]; c.Route != tt.route || !strings.Contains(c.Why, tt.why) || pending != tt.pending {
			t.Errorf("%s: %s with %d pending definitions, because %q", tt.name, c.Route, pending, c.Why)
		}
	}
}

func TestDefinedStepsAreNotEnough(t *testing.T) {
	var glue model.Glue
	for _, pattern := range []string{"{int}", "double is called", "the result is {int}", "the result is even"} {
		glue.Definitions = append(glue.Definitions, model.StepDefinition{Pattern: pattern, Compiled: true})
	}
	plan := planOf(glue, `Given 2, when double is called, then the result is 4`,
		`Given 2, when double is called`, `Given 2, when double is called, then the result is even`)
	if unchecked, taught := plan.Criteria[1].Route, plan.Criteria[2].Route; unchecked != model.RoutePending || taught != model.RouteExisting {
		t.Errorf("with no Then it is %s, and with the user's own step on the world %s", unchecked, taught)
	}
}

func TestAPendingCriterionLeavesCompiledSentencesAlone(t *testing.T) {
	plan := planOf(model.Glue{}, `Given a signed-in user, when she asks nicely, then the result is 4`, `Given 2, when double is called, then the result is 4`)
	if why := plan.Criteria[0].Why; !strings.Contains(why, "put “Then the result is 4” into other words") || !plan.Criteria[0].Mixes || plan.Criteria[1].Route != model.RouteRule {
		t.Errorf("the plan is %+v", plan.Criteria)
	}
	wantOneDefinitionEach(t, plan)
}

func TestPendingDefinitionsAreTypedAndNeverOverlap(t *testing.T) {
	glue := model.Glue{Definitions: []model.StepDefinition{{Pattern: "I wait {int} seconds"}}}
	examples := []model.Example{{Steps: []model.Step{
		{Kind: model.Given, Text: `the file "a" has 3 lines`, Table: [][]string{{"x"}}},
		{Kind: model.Then, Text: `the file "b" has 2.5 lines`, Table: [][]string{{"x"}}},
		{Kind: model.When, Text: "I wait 0.5 seconds"},
	}}}
	got := bind.New("", nil, glue, nil).PlanSteps(model.Requirement{}, examples).Definitions
	want := []model.Definition{{
		Sentence: model.Sentence{"the file ", " has ", " lines"}, Name: "the file has lines", Kinds: []model.Keyword{model.Given, model.Then},
		Example: `the file "a" has 3 lines`, Table: true,
		Slots: []model.Param{{Name: "file", Type: model.Type{Scalar: model.String}}, {Name: "lines", Type: model.Type{Scalar: model.Float}}},
	}, {
		Sentence: model.Sentence{"I wait 0.5 seconds"}, Name: "i wait seconds", Kinds: []model.Keyword{model.When}, Example: "I wait 0.5 seconds", Slots: []model.Param{},
	}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestUnsavedWordingReplacesItsRow(t *testing.T) {
	saved := requirement("REQ-001", `Given 1, when f is called, then it returns 1`)
	retired := requirement("REQ-002", `Given true, when f is called, then it fails`)
	retired.Status = model.Retired
	compiler := bind.New("", []model.Requirement{retired, saved}, model.Glue{}, nil)
	const text = `Given "a", when f is called, then it returns "a"`
	if got := signatures(compiler.Plan(requirement("REQ-001", text))); got != "f(input: string)string" {
		t.Errorf("reworded: %s", got)
	}
	if got := compiler.Plan(requirement("REQ-003", text)).Criteria[0].Route; got != model.RoutePending {
		t.Errorf("a new row that disagrees is %s", got)
	}
	if got := signatures(compiler.Plan(saved)); got != "f(input: int)int" {
		t.Errorf("as saved: %s", got)
	}
}

func TestALaterRequirementLeavesATableAlone(t *testing.T) {
	backlog := []model.Requirement{
		requirement("REQ-001", `Given 1, when f is called, then it returns 2`),
		requirement("REQ-002", `Given the rate 0.5, when f is called, then it returns 1.5`),
	}
	before := bind.New("", backlog[:1], model.Glue{}, nil).Plan(backlog[0]).Tables[0]
	after := bind.New("", backlog, model.Glue{}, nil).Plan(backlog[0]).Tables[0]
	if before.Function, after.Function = nil, nil; !reflect.DeepEqual(before, after) {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestSharedDefinitions(t *testing.T) {
	backlog := []model.Requirement{
		requirement("REQ-001", `Given 2, when half is called, then it returns 1`, `Given 0, when half is called, then it fails`),
		requirement("REQ-002", `Given 2, when half is called, then it returns 1`, `Given 1, when triple is called, then it returns 3`),
		requirement("REQ-003", `Given a cart, when I add 1, then the total is 1`),
	}
	compiler := bind.New("", backlog, model.Glue{}, nil)
	for i, want := range []bool{true, true, false} {
		shared, needed := compiler.Shared(compiler.Plan(backlog[i]))
		var names []model.Name
		for _, d := range shared.Definitions {
			names = append(names, d.Name)
		}
		if needed != want || !slices.Equal(names, []model.Name{"the input", "it returns"}) || len(shared.Callables) > 0 {
			t.Errorf("%s: needed %v, with %v", backlog[i].ID, needed, names)
		}
	}
}

func bigBacklog(rows int) []model.Requirement {
	backlog := make([]model.Requirement, rows)
	for i := range backlog {
		backlog[i] = requirement(fmt.Sprint("REQ-", i),
			fmt.Sprintf(`Given an empty cart, when the shopper adds 2 units of "SKU-%d", then the cart total is %[1]d cents`, i),
			fmt.Sprintf(`Given an empty cart, when the shopper adds 0 units of "SKU-%d", then the error is "quantity must be at least 1"`, i))
	}
	return backlog
}

func BenchmarkFirstPlan(b *testing.B) {
	backlog := bigBacklog(10_000)
	for b.Loop() {
		bind.New("", backlog, model.Glue{}, nil).Plan(backlog[0])
	}
}

func BenchmarkFirstPlanOfVariedWording(b *testing.B) {
	backlog := make([]model.Requirement, 2000)
	for i := range backlog {
		backlog[i] = requirement(fmt.Sprint("REQ-", i),
			fmt.Sprintf(`Given an account with a balance of 9, when I claim bonus%d, then the balance is 10`, i),
			fmt.Sprintf(`Given a customer who has topic%d in mind, when she opens the page, then the right advice is shown`, i))
	}
	for b.Loop() {
		bind.New("", backlog, model.Glue{}, nil).Plan(backlog[0])
	}
}

func BenchmarkKeystroke(b *testing.B) {
	compiler := bind.New("", bigBacklog(10_000), model.Glue{}, nil)
	edited := requirement("REQ-5")
	compiler.Plan(edited)
	for i := 0; b.Loop(); i++ {
		edited.Criteria = []string{fmt.Sprintf(`Given an empty cart, when I add 2 of "a", then the total%d is 3`, i)}
		compiler.Plan(edited)
	}
}

func TestACallThatIsTakenIsRewordedToOneThatCompiles(t *testing.T) {
	const (
		method   = `Given a calculator, and the input "1,2", when add is called, then the result is 3`
		function = `Given "1,2", when add is called, then the result is 3`
		other    = `Given a calculator, and the input "4", when I call add, then the result is 4`
	)
	for _, tt := range []struct {
		criteria  []string
		why, call string
	}{
		{[]string{method, function}, "a method of the calculator", "when I call add,"},
		{[]string{function, method}, "calls a function", "when I call add,"},
		{[]string{method, other, function}, "a method of the calculator", "when add is invoked,"},
	} {
		last := len(tt.criteria) - 1
		c := planOf(model.Glue{}, tt.criteria...).Criteria[last]
		if c.Route != model.RoutePending || !c.Clashes || !strings.Contains(c.Why, tt.why) || !strings.Contains(c.Hint, tt.call) {
			t.Errorf("%q: %+v", tt.criteria, c)
		}
		tt.criteria[last] = c.Hint
		if c := planOf(model.Glue{}, tt.criteria...).Criteria[last]; c.Route != model.RouteRule {
			t.Errorf("%q does not compile: %s", c.Text, c.Why)
		}
	}
}

func TestAStepThatTakesATableIsPointedOut(t *testing.T) {
	glue := model.Glue{Definitions: []model.StepDefinition{{Pattern: "the catalogue:", Position: model.Position{File: "steps.js", Line: 3}}}}
	c := planOf(glue, `Given the catalogue, when I open the page, then I see "pen"`).Criteria[0]
	if c.Route != model.RoutePending || !strings.Contains(c.Why, "steps.js:3 looks as if it takes a table") {
		t.Errorf("%+v", c)
	}
}
