package golang_test

import (
	"go/format"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/runner/codegen"
	"bdd/runner/runnertest"
)

func TestEveryExpectationCanPassAndFail(t *testing.T) {
	w := newWorkshop(t)
	criteria := runnertest.Expectations(`a\"b\\c\n\t{%s}$(é)😀`+"`", "héllo", "type", "func")
	generated := w.Require(criteria...)
	if want := []string{"account.go", "echo.go", "copy.go", "sum.go", "negate.go", "反転.go"}; !slices.Equal(generated.ProductionFiles, want) {
		t.Errorf("the production files are %v", generated.ProductionFiles)
	}
	all := 2 * len(criteria)
	w.run(0, all, "want 0.3, got error: bdd: not implemented: Sum", "want an error, got error: bdd: not implemented: Negate")

	for _, file := range generated.ProductionFiles {
		w.code(file, "")
	}
	const right = `import "errors"
func Echo(s string) string { return s }
func Copy(l [][]int) [][]int { return append([][]int(nil), l...) }
func Sum(a, b float64) float64 { return a + b }
func Negate(n int64) (int64, error) { if n == 0 { return 0, errors.New("no \"0\"") }; return -n, nil }
func X反転(b bool) bool { return !b }
type Account struct{ n int }
func NewAccount() *Account { return &Account{} }
func NewAccountWithBalance(n int) *Account { return &Account{n} }
func (a *Account) Withdraw(n int) error { if n > a.n { return errors.New("no funds") }; a.n -= n; return nil }
func (a *Account) Balance() int { return a.n }
func (a *Account) IsEmpty() bool { return a.n == 0 }`
	w.code("echo.go", right)
	w.run(all, 0)

	w.code("echo.go", strings.NewReplacer(
		"return s }", `return "!" }`,
		"append([][]int(nil), l...)", "[][]int{{len(l) / len(l)}}",
		"a + b", "a + b + 0.5",
		`if n == 0 { return 0, errors.New("no \"0\"") }; return -n`, `if n == 1 { return -1, errors.New("one") }; return -n + 1`,
		"!b", "b",
		"a.n -= n", "a.n -= n - 1",
		`return errors.New("no funds")`, `a.n--; return errors.New("no funds")`,
	).Replace(right))
	w.run(0, all, `want containing "ell", got "!"`, "want -9007199254740993, got -9007199254740992", "divide by zero", "want 70, got 73", "want an error, got no error")
}

func TestEveryPhrasingBuildsAndFailsOnItsStub(t *testing.T) {
	w := newWorkshop(t)
	criteria := runnertest.Corpus(t, "phrasings.txt")
	w.Require(criteria...)
	compiled := strings.Count(w.Files["req_001_unit_test.go"], "_Criterion") + strings.Count(w.Files["req_001_unit_test.go"], `{name: "criterion`)
	if compiled < len(criteria)/2 {
		t.Errorf("only %d criteria have a unit test", compiled)
	}
	w.run(0, len(criteria)+compiled)
}

func TestLaterRequirementsWidenWrittenCode(t *testing.T) {
	w := newWorkshop(t)
	w.Require(`Given 8, when half is called, then it returns 4`, `Given a cart, when I add 2, then the total is 2`)
	w.code("half.go", `// Half halves.
func Half(n int) int {
	by := func() int { return 2 }
	if n == 0 {
		return 0 // nothing to do
	}
	return n / by()
}`)
	w.code("cart.go", `type Cart struct{ sum int }

func NewCart() *Cart { return &Cart{} }

func (cart *Cart) Add(n int) { cart.sum += n }

func (cart *Cart) Total() int { return cart.sum }`)
	frozen := w.WantUnchanged("req_001_unit_test.go", "world_test.go")

	generated := w.Require(
		`Given -1, when half is called, then it fails with "negative"`,
		`Given 0.5, when half is called, then it returns 0.25`,
		`Given a cart, when I add -1, then it fails with "negative"`,
		`Given a cart, when I add 3, then I get 3`,
		`Given a cart with a limit of 1, when I clear it, then the total is 0`)
	w.Reword(1, w.Backlog[0].Criteria...)
	frozen()
	if len(generated.HandEdits) > 0 {
		t.Errorf("the hand edits are %v", generated.HandEdits)
	}
	w.WantIn("half.go", "// Half halves.\nfunc Half(exactN float64) (float64, error) {", "func() int { return 2 }", "return float64(0), nil // nothing to do")
	w.WantIn("cart.go", "func NewCartWithLimit(limit int) *Cart", "func (cart *Cart) Clear() {")
	w.run(4, 10, `want an error "negative", got no error`, "want 0.25, got 0")
}

func TestWhatCannotBeWidenedIsAHandEdit(t *testing.T) {
	const fails = `Given -1, when half is called, then it fails`
	for name, tt := range map[string]struct{ code, criterion, want string }{
		"another caller": {"func Half(n int) int { return n / 2 }\nvar two = Half(4)", fails, "change Half to Half(n int) (int, error)"},
		"recursion":      {"func Half(n int) int { return Half(n - 2) + 1 }", fails, "change Half to Half(n int) (int, error)"},
		"a named result": {"func Half(n int) (h int) { h = n / 2; return }", fails, "change Half to Half(n int) (int, error)"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t)
			w.Require(`Given 8, when half is called, then it returns 4`)
			w.code("half.go", tt.code)
			defer w.WantUnchanged("half.go", "req_001_steps_test.go")()
			edits := w.Require(tt.criterion).HandEdits
			if len(edits) != 1 || edits[0].Place() != "half.go:3" || !strings.Contains(edits[0].Message, tt.want) {
				t.Errorf("the hand edits are %v", edits)
			}
		})
	}
}

func TestAnEditedAdapterIsLeftAlone(t *testing.T) {
	w := newWorkshop(t)
	w.Require(`Given 8, when half is called, then it returns 4`)
	const steps = "req_001_steps_test.go"
	w.Files[steps] = strings.Replace(w.Files[steps], "return Half(", "println()\n\treturn Half(", 1)
	defer w.WantUnchanged(steps)()
	if edits := w.Require(`Given -1, when half is called, then it fails`).HandEdits; len(edits) != 1 || edits[0].File != steps {
		t.Errorf("the hand edits are %v", edits)
	}
}

func TestRenamedCodeIsNotStubbedAgain(t *testing.T) {
	w := newWorkshop(t)
	w.Require(`Given 8, when half is called, then it returns 4`, `Given a cart, when I add 2, then the total is 2`)
	for file, text := range w.Files {
		w.Files[file] = strings.NewReplacer(" Half(", " Halve(", "Add(", "Put(", "*Cart", "*Basket", "type Cart", "type Basket", "NewCart(", "NewBasket(").Replace(text)
	}
	defer w.WantUnchanged("half.go", "cart.go", "req_001_steps_test.go")()
	generated := w.Require(`Given 6, when half is called, then it returns 3`, `Given a cart, when I add 3, then the total is 3`)
	if len(generated.Edits) != 1 || len(generated.HandEdits) > 0 {
		t.Errorf("it changes %d files, with the hand edits %v", len(generated.Edits), generated.HandEdits)
	}
}

func TestRewordingRefreshesOnlyWhatIsStillBdds(t *testing.T) {
	w := newWorkshop(t)
	const unit = "req_001_unit_test.go"
	w.Require(`Given 8, when scale is called, then it returns 4`)
	w.Reword(1, `Given the size 8 and the factor 2, when scale is called, then it returns 16`)
	w.WantIn("scale.go", "func Scale(size, factor int) int {")
	w.WantIn("req_001_steps_test.go", `w.inputs("size", "factor")`, "func callScale(size, factor any)")

	w.Reword(1, `Given the factor 3 and the size 8, when scale is called, then it returns 24`)
	w.WantIn(unit, "size: 8, factor: 3, want: 24")
	w.WantIn("req_001_steps_test.go", `w.inputs("size", "factor")`)
	if got := w.Build().UnitTestFiles("REQ-001"); !slices.Equal(got, []string{unit}) || w.Build().UnitTestFiles("REQ-0010") != nil {
		t.Errorf("the unit test files are %v", got)
	}

	w.Files[unit] += "\nfunc TestMine(*testing.T) {}\n"
	defer w.WantUnchanged(unit)()
	if edits := w.Reword(1, w.Backlog[0].Criteria...).HandEdits; len(edits) > 0 {
		t.Errorf("with the same criteria, the hand edits are %v", edits)
	}
	if edits := w.Reword(1, `Given the factor 1 and the size 8, when scale is called, then it returns 8`).HandEdits; len(edits) != 1 || edits[0].File != unit {
		t.Errorf("the hand edits are %v", edits)
	}
}

func TestAnExistingProjectKeepsItsStyleAndItsCode(t *testing.T) {
	w := newWorkshop(t)
	delete(w.Files, "features_test.go")
	w.Files["main.go"] = "package main\n\nfunc main() {}\n"
	w.Files["money/money.go"] = `package money

type Cents int64

func Discount(code string, price Cents) Cents { return price - Cents(len(code)) }

type Till struct{ Total int }

func (t *Till) Ring(amounts ...int) { t.Total += amounts[0] }
`
	const suite = "e2e/suite_test.go"
	w.Files[suite] = "\ufeff" + strings.ReplaceAll(`package e2e_test

import (
	"testing"

	"github.com/cucumber/godog"
)

type api struct{}

func (a *api) up() {}

func InitializeScenario(ctx *godog.ScenarioContext) {
	server := &api{}
	ctx.Step("^the server is up$", server.up) // first
}

func TestAll(t *testing.T) {
	godog.TestSuite{ScenarioInitializer: InitializeScenario, Options: &godog.Options{Format: "progress", Strict: true, TestingT: t}}.Run()
}
`, "\n", "\r\n")
	defer w.WantUnchanged("money/money.go", "main.go")()
	w.Require(
		`Given the price 80 and the code "TEN", when discount is called, then it returns 77`,
		`Given a till, when I ring [5], then the total is 5`,
		`Given 1, when tax is called, then it returns 2`,
		`Given the server is up, when I request "/a (b)" 2.5 times, then a file is sent`)
	w.WantIn(suite, "\ufeffpackage", "server.up) // first\r\n\tctx.Step(`^I request \"([^\"]*)\" (", "server.aFileIsSent)\r\n\tregisterWorldSteps(ctx)\r\n}",
		"func (a *api) iRequestTimes(text string, number float64) error {\r\n\treturn godog.ErrPending")
	w.WantIn("internal/shop/tax.go", "package shop", "func Tax(input int) int")
	w.run(4, 3, "step implementation is pending")
}

func TestCodeThatDoesNotParseIsRefused(t *testing.T) {
	w := newWorkshop(t)
	w.code("half.go", "func Half(n int int {")
	_, err := w.Generate(model.Requirement{ID: "REQ-001", Wording: model.Wording{Criteria: []string{`Given 8, when half is called, then it returns 4`}}})
	if !model.Refused(err, "unreadable_source") || model.AsRefusal(err).At.Line != 3 {
		t.Errorf("got %v", err)
	}
}

func TestPendingStepsTakeTablesAndDocStrings(t *testing.T) {
	w := newWorkshop(t)
	generated, err := w.Build().Generate(model.Plan{Definitions: []model.Definition{
		{Sentence: model.Sentence{"users:"}, Name: "users", Kinds: []model.Keyword{model.Given}, Example: "users:", Table: true},
		{Sentence: model.Sentence{"users!"}, Name: "users", Kinds: []model.Keyword{model.Given}, Example: "users!", DocString: true},
	}}, model.Parts{Steps: true})
	if w.Apply(generated.Edits); err != nil {
		t.Fatal(err)
	}
	w.WantIn("scenario_steps_test.go", "func users(table *godog.Table) error", "func users2(doc *godog.DocString) error")
}

func TestAPendingStepLeavesAnotherKeywordsDefinitionUnambiguous(t *testing.T) {
	w := newWorkshop(t)
	w.code("own_test.go", `import "github.com/cucumber/godog"
func own(sc *godog.ScenarioContext) { sc.Given("^the page is open$", func() {}) }`)
	w.Require(`Given the page is open, when I reload it, then the page is open`)
	w.WantIn("req_001_steps_test.go", "sc.Step(`^I reload it$`", "sc.Then(`^the page is open$`")
}

func TestGlue(t *testing.T) {
	w := newWorkshop(t)
	w.code("steps_test.go", `import "github.com/cucumber/godog"
const number = "(\\d+)"
var compiled = regexp.MustCompile("^compiled$")
func steps(sc *godog.ScenarioContext) {
	s := &state{}
	sc.Step("^add "+number+"$", s.add)
	sc.Then(compiled, check)
	sc.Given([]byte("^later$"), func(ctx context.Context) (context.Context, error) { return ctx, godog.ErrPending })
	sc.When(fmt.Sprintf("^take %s$", number), func() error { return nil })
	sc.Step("^by testify$", func() { s.same(1, 2) })
	sc.Step("^elsewhere$", other.Handler)
	sc.Step(unknown(), check)
}
func (s *state) add(n int) { s.log = fmt.Errorf("%d", n) }
func (s *state) same(a, b int) { assert.Equal(s.t, a, b) }
func check() error { if 1 != 2 { return errors.New("no") }; return nil }`)
	glue, err := w.Build().Glue()
	want := []model.StepDefinition{
		{Pattern: `^add (\d+)$`},
		{Pattern: "^compiled$", Kind: model.Then, Asserts: true},
		{Pattern: "^later$", Kind: model.Given, Pending: true},
		{Pattern: `^take (\d+)$`, Kind: model.When},
		{Pattern: "^by testify$", Asserts: true},
		{Pattern: "^elsewhere$", Asserts: true},
	}
	for i := range want {
		want[i].Regexp, want[i].Position = true, model.Position{File: "steps_test.go", Line: 8 + i}
	}
	if err != nil || !slices.Equal(glue.Definitions, want) {
		t.Errorf("got %v and\n%+v, want\n%+v", err, glue.Definitions, want)
	}

	w.Require(`Given 8, when half is called, then it returns 4`)
	glue, _ = w.Build().Glue()
	if first := glue.Definitions[0]; !first.Compiled || first.Pattern != "^("+codegen.AnyLiteral+")$" {
		t.Errorf("a generated definition reads as %+v", first)
	}
}

func TestACallIsLaidOutInAFileThatGofmtWouldChange(t *testing.T) {
	const file = "req_001_steps_test.go"
	w := newWorkshop(t)
	w.Require(`Given an account, when I deposit 10, then the balance is 10`)
	w.Files[file] += "\n\n"
	w.Require(`Given an account, when I withdraw 5, then it fails`, `Given an account, when I deposit 0.5, then it fails`)
	if formatted, _ := format.Source([]byte(w.Files[file])); w.Files[file] != string(formatted)+"\n\n" {
		t.Errorf("the file is\n%s", w.Files[file])
	}
}

func TestAnErrorOfSeveralLinesIsShownWhole(t *testing.T) {
	w := newWorkshop(t)
	w.code("add.go", "import \"errors\"\n\nfunc Add(text string) (int, error) { return 0, errors.New(\"not a number: \" + text) }")
	w.Require(`Given "4\n5", when add is called, then the result is 9`)
	w.run(0, 2, `want 9, got error: not a number: 4\n5`)
}
