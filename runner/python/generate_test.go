package python_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
	"bdd/runner/runnertest"
	"bdd/runner/toolchain"
)

func behaveProject() project.Memory {
	return project.Memory{"behave.ini": "[behave]\n", "shop/__init__.py": ""}
}

func onBoth(t *testing.T, test func(w *workshop, pkg string)) {
	t.Run("pytest-bdd", func(t *testing.T) { t.Parallel(); test(newWorkshop(t, nil), "src/shop/") })
	t.Run("behave", func(t *testing.T) { t.Parallel(); test(newWorkshop(t, behaveProject()), "shop/") })
}

func TestEveryExpectationCanPassAndFail(t *testing.T) {
	t.Parallel()
	long := `"` + strings.Repeat("a long text ", 6) + `"`
	criteria := []string{
		`Given "a\"b\\c\n\t{%s}$(é)😀'", when echo is called, then the result is "a\"b\\c\n\t{%s}$(é)😀'"`,
		`Given "héllo", when echo is called, then the result has 5 characters`,
		`Given "hello", when echo is called, then the result contains "ell"`,
		`Given "hello", when echo is called, then the result does not contain "!"`,
		`Given ` + long + `, when echo is called, then the result starts with ` + long,
		`Given "hello", when echo is called, then the result ends with "lo"`,
		`Given an empty string, when echo is called, then the result is empty`,
		`Given [], when list is called, then it returns []`,
		`Given [[1, 2.5], []], when list is called, then it returns [[1, 2.5], []]`,
		`Given [[1], [2]], when list is called, then the result contains [2]`,
		`Given the class 0.1 and the sum 0.2, when sum is called, then it returns 0.3`,
		`Given the sum 1 and the class -2.5, when sum is called, then the result is less than -1`,
		`Given the sum 1, and the class 2, when sum is called, then the result is at most 3`,
		`Given 9007199254740993, when testNegate is called, then it returns -9007199254740993`,
		`Given 1, when testNegate is called, then the result is greater than -2`,
		`Given 1, when testNegate is called, then the result is at least -1`,
		`Given 0, when testNegate is called, then it fails`,
		`Given 0, when testNegate is called, then it fails with "no \"0\""`,
		`Given 0, when testNegate is called, then an error is raised with a message containing "no"`,
		`Given 1, when testNegate is called, then it succeeds`,
		`Given the größe true, when sentence is called, then it returns false`,
		`Given the account has a balance of 100, when I withdraw 10 3 times, then the account has a balance of 70`,
		`Given a new account, when I withdraw $5, then it fails with "no funds" and the balance is still 0`,
		`Given the account has a balance of 5, when I withdraw 5, then the account is empty`,
	}
	right := map[string]string{
		"echo":            "def echo(s): return s",
		"list_":           "def list_(l): return l[:]",
		"sum":             "def sum(a, b): return a + b",
		"the_test_negate": "def test_negate(n):\n if n == 0: raise ValueError('no \"0\"')\n return -n",
		"sentence":        "def sentence(b): return not b",
		"account": `class Account:
 def __init__(self, n=0): self.balance = n
 new = with_balance = classmethod(lambda cls, n=0: cls(n))
 is_empty = property(lambda self: self.balance == 0)
 def withdraw(self, n):
  if n > self.balance: raise ValueError("no funds")
  self.balance -= n`,
	}
	wrong := strings.NewReplacer("return s", `return "?!"`, "l[:]", "[[9]]", "a + b", "a + b + 9", "not b", "0", "self.balance -= n", "pass", "no funds", "other",
		"if n == 0: raise ValueError('no \"0\"')", "if n == 1: raise ValueError", "return -n", "return 1 - n")
	onBoth(t, func(w *workshop, pkg string) {
		generated, all := w.Require(criteria...), 2*len(criteria)
		if got := len(generated.ProductionFiles); got != len(right) {
			w.Fatalf("the production files are %v", generated.ProductionFiles)
		}
		w.lint()
		w.run(model.Failed, 0, all)
		for name, code := range right {
			w.Files[pkg+name+".py"] = code
		}
		w.run(model.Passed, all, 0)
		for name, code := range right {
			w.Files[pkg+name+".py"] = wrong.Replace(code)
		}
		w.run(model.Failed, 0, all)
	})
}

func TestTwoSubjectsShareASentence(t *testing.T) {
	t.Parallel()
	onBoth(t, func(w *workshop, pkg string) {
		w.Require(`Given an empty cart, when I add 3, then the total is 3`)
		w.Require(`Given a meter with a total of 2, when I add 3, then the total is 5`,
			`Given the server is up, when I request "/a" 3 times, then the page shows "{hi}"`,
			`Given the server is up, when I request "" twice, then the page shows "a" above "b"`)
		w.Files[pkg+"cart.py"] = "class Cart:\n    total = 0\n\n    def add(self, n: int) -> None:\n        self.total += n\n"
		w.Files[pkg+"meter.py"] = "class Meter:\n    def __init__(self, total: int) -> None:\n        self.total = total\n\n    def add(self, n: int) -> None:\n        self.total += n\n"
		w.lint()
		run := w.run(model.Undefined, 4, 0)
		if pending := slices.DeleteFunc(run.Results, func(r model.Result) bool { return r.Outcome != model.TestPending }); len(pending) != 2 {
			w.Errorf("the pending results are %+v", pending)
		}
	})
}

func TestALaterRequirementWidensASignature(t *testing.T) {
	w := newWorkshop(t, nil)
	w.Require(`Given the prices [2, 4] and the rate 1, when total is called, then it returns 6`)
	const file, body = "src/shop/total.py", "    return sum(prices) * rate  # mine\r\n"
	w.Files[file] = "\ufeffdef total(rate: int, prices: list[int]) -> int:\r\n" + body
	if edits := w.Require(`Given the prices [0.5] and the rate 1.5, when total is called, then it returns 0.75`).HandEdits; len(edits) > 0 {
		t.Errorf("hand edits: %v", edits)
	}
	w.WantIn(file, "\ufeffdef total(rate: float, prices: list[float]) -> float:\r\n"+body)
	w.WantIn("tests/steps/req_001_steps.py", `inputs("rate", "prices")`)

	w.Files[file] = "def total(prices):\n    return 1\n"
	generated, err := w.Generate(w.Backlog[1])
	w.Must(err)
	if edits := generated.HandEdits; len(edits) != 1 || !strings.Contains(edits[0].Message, "total(prices: list[float], rate: float)") {
		t.Errorf("hand edits: %v", edits)
	}
}

func TestExistingCodeIsCalledAsItIs(t *testing.T) {
	w := newWorkshop(t, nil)
	const code = "class Account:\n\tdef __init__(self, balance=0):\n\t\tself._n = balance\n\n\tdef balance(self):\n\t\treturn self._n\n"
	w.Files["src/shop/bank.py"] = code + "\n\nLIMIT = 1\n"
	w.Require(`Given an account with a balance of 9, when I withdraw 4, then the balance is 5`, `Given a new account, when I withdraw 0, then the balance is 0`)
	w.WantIn("src/shop/bank.py", code+"\n\tdef withdraw(self, amount: int) -> None:\n\t\t", "\n\n\nLIMIT = 1\n")
	w.WantIn("tests/test_req_001_unit.py", "from shop.bank import Account", "Account(9)", "Account()", "account.balance() == 5")
}

func TestAnErrorWithNoMessageIsNamed(t *testing.T) {
	w := newWorkshop(t, nil)
	w.Require(`Given 4, when half is called, then it returns 2`)
	w.Files["src/shop/half.py"] = "def half(n):\n    raise MemoryError\n"
	for _, result := range w.run(model.Failed, 0, 2).Results {
		if !strings.Contains(result.Message, "MemoryError") || result.Scenario && result.Actual != "error: MemoryError()" {
			t.Errorf("%s got %q: %s", result.Name, result.Actual, result.Message)
		}
	}
}

func TestAProjectWithoutCucumberGetsIt(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, project.Memory{"requirements.txt": "pytest\n", "money.py": "", "tests/test_money.py": "def test_money() -> None:\n    pass\n"})
	edits, install, err := w.Build().Setup()
	if w.Must(err); !strings.HasSuffix(install, "pip install pytest-bdd") {
		t.Errorf("install with %q", install)
	}
	w.Apply(edits)
	w.Require(`Given 1, when random is called, then it returns 4`)
	if !slices.Contains(slices.Collect(maps.Keys(w.Files)), "random_code.py") {
		t.Error("the stub would hide a standard module")
	}
	w.tool("ruff", "format", "--diff")
	w.tool("ruff", "check")
	w.run(model.Failed, 1, 2)
}

// No stub may satisfy a test, however its criterion is phrased.
func TestEveryPhrasingGivesCleanCodeThatFails(t *testing.T) {
	t.Parallel()
	criteria := slices.DeleteFunc(append(runnertest.Corpus(t, "phrasings.txt"), runnertest.Corpus(t, "prose.txt")...),
		func(criterion string) bool { return !strings.HasPrefix(criterion, "Given") })
	w := newWorkshop(t, behaveProject()) // which also refuses to load steps that overlap
	for some := range slices.Chunk(criteria, 40) {
		w.Require(some...)
	}
	w.lint()
	run, err := w.Build().Run(w.Context(), runner.Request{Root: w.Dir})
	if w.Must(err); run.Verdict != model.Failed {
		w.Fatalf("got %s: %s %v", run.Verdict, run.Why, run.Diagnostics)
	}
	for _, r := range run.Results {
		if r.Outcome != model.TestPending && r.Outcome != model.TestUndefined && !strings.Contains(r.Message, toolchain.StubMarker) {
			w.Errorf("%s is %s: %s", r.Name, r.Outcome, r.Message)
		}
	}
}
