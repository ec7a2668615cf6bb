package node

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/bind"
)

func open(t *testing.T, files model.Files) *Toolchain {
	t.Helper()
	found, ok := Language{TypeScript: project.Exists(files, "tsconfig.json")}.Detect(files)
	if !ok {
		t.Fatal("the project is not detected")
	}
	return found.(*Toolchain)
}

func scaffolded(typed bool) project.Memory {
	files := project.Memory{}
	edits, _ := Language{TypeScript: typed}.Scaffold("shop")
	for _, edit := range edits {
		files[edit.Path] = string(edit.Content)
	}
	return files
}

// generate applies the code of each requirement in turn, as the backlog grows by it.
func generate(t *testing.T, files project.Memory, requirements ...[]string) (handEdits []model.HandEdit) {
	t.Helper()
	var backlog []model.Requirement
	for i, criteria := range requirements {
		r := model.Requirement{ID: fmt.Sprintf("REQ-%03d", i+1), Status: model.Pending, Wording: model.Wording{Criteria: criteria}}
		backlog = append(backlog, r)
		glue, _ := open(t, files).Glue()
		plan := bind.New("shop", backlog, glue, nil).Plan(r)
		for round := range 2 {
			generated, err := open(t, files).Generate(plan, model.Parts{Steps: true, UnitTests: true})
			if err != nil {
				t.Fatal(err)
			}
			for _, edit := range generated.Edits {
				if round > 0 {
					t.Errorf("generating twice changes %s:\n%s", edit.Path, strings.TrimPrefix(string(edit.Content), files[edit.Path]))
				}
				files[edit.Path] = string(edit.Content)
			}
			handEdits = generated.HandEdits
		}
	}
	return handEdits
}

func wantIn(t *testing.T, files project.Memory, file string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(files[file], part) {
			t.Errorf("%s lacks %q (the files are %q):\n%s", file, part, slices.Sorted(maps.Keys(files)), files[file])
		}
	}
}

func corpus(t *testing.T) (criteria []string) {
	for _, name := range []string{"phrasings.txt", "prose.txt"} {
		content, err := os.ReadFile("../../spec/bind/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.SplitSeq(string(content), "\n") {
			if strings.HasPrefix(line, "Given ") {
				criteria = append(criteria, line)
			}
		}
	}
	long, numbers := `"`+strings.Repeat(`it's \"日本\" `, 8)+`"`, "["+strings.Repeat("1000, -2.50, ", 12)+"1e21]"
	return append(criteria,
		"Given the sentence "+long+" and the key "+long+", when check is called, then it returns "+numbers,
		"Given [[1, 2], [3, 4]], when transpose is called, then the result contains [1, 3]",
		"Given "+numbers+" and "+long+", when describe is called, then the result is not ["+long+", "+long+"]",
		"Given "+long+", when aLongFunctionNameForOneLine is called, then it fails",
		"Given 64, when square is called, then it returns 9223372036854775808",
	)
}

func TestGeneratedCodePassesPrettier(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("prettier"); err != nil {
		t.Skip("prettier is not installed")
	}
	dir, count, seen := t.TempDir(), 0, map[string]bool{}
	for criteria := range slices.Chunk(corpus(t), 60) {
		commonJS := project.Memory{manifestFile: "{}\n", ".prettierrc": `{ "singleQuote": true, "semi": false, "trailingComma": "all" }` + "\n"}
		for _, files := range []project.Memory{scaffolded(false), scaffolded(true), commonJS} {
			generate(t, files, slices.Collect(slices.Chunk(criteria, 30))...)
			count++
			for name, content := range files {
				if seen[content] && isSource(name) {
					continue
				}
				seen[content] = true
				if err := project.WriteFile(dir, fmt.Sprint(count, "/", name), []byte(content)); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	cmd := exec.CommandContext(t.Context(), "prettier", "--check", ".")
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestASentenceGainsItsSecondMeaning(t *testing.T) {
	first := []string{`Given an account, and the balance is 100, when I withdraw 30, then it succeeds`}
	second := []string{`Given an account, when I deposit 5, then the balance is 5`}
	const file = "features/step_definitions/req-001.steps.js"
	files := scaffolded(false)
	generate(t, files, first, second)
	wantIn(t, files, file, "if (world.checking) {\n    check(await world.ask(\"balance\")")

	edited := scaffolded(false)
	generate(t, edited, first)
	edited[file] = strings.ReplaceAll(edited[file], "=> {\n", "=> {\n  audit();\n")
	if asked := generate(t, edited, first, second); len(asked) != 1 || strings.Contains(edited[file], "world.checking") {
		t.Errorf("an edited step was not left to its author: %v\n%s", asked, edited[file])
	}
}

func TestRewordingWidensTheSignature(t *testing.T) {
	files := scaffolded(true)
	generate(t, files, []string{`Given the prices [], when total is called, then it returns 0`})
	files["src/total.ts"] = "export function total(prices: string[]): number {\n  return prices.length;\n}\n"
	generate(t, files, []string{`Given the tax 2 and the prices [1], when total is called, then it returns 3`})
	wantIn(t, files, "src/total.ts", "total(prices: number[], tax: number): number {\n  return prices.length;")
	wantIn(t, files, "features/step_definitions/req-001.steps.ts", `("prices", "tax")`)
	wantIn(t, files, "test/req-001.test.ts", "total(row.prices, row.tax)")
}

func TestExistingCodeIsCalledAsItIs(t *testing.T) {
	const account = "class Account {\n  constructor(balance = 0) {\n    this.balance = balance;\n  }\n}\n\nmodule.exports = Account;\n"
	files := project.Memory{manifestFile: "{}", "lib/bank.js": account, "lib/math.js": "exports.share = (diners, bill) => bill / diners;\n"}
	generate(t, files, []string{
		`Given an account with a balance of 100, when I withdraw 30, then the balance is 70`,
		`Given the bill 90 and the diners 3, when share is called, then the result is 30`,
	})
	if want := strings.Replace(account, "  }\n}", "  }\n\n  withdraw(amount) {\n    throw new Error(\"bdd: not implemented: Account.withdraw\");\n  }\n}", 1); files["lib/bank.js"] != want {
		t.Errorf("lib/bank.js is\n%s", files["lib/bank.js"])
	}
	wantIn(t, files, "features/step_definitions/req-001.steps.js",
		`const Account = require("../../lib/bank");`, `const { share } = require("../../lib/math");`, `world.inputs("diners", "bill")`)
}

func TestPendingStepsJoinTheProjectsOwn(t *testing.T) {
	const file = "e2e/steps/till_steps.js"
	own := "\ufeffconst { Given } = require('@cucumber/cucumber')\r\n\r\nGiven(/^an open till$/, () => {\r\n    open()\r\n})\r\n"
	files := project.Memory{manifestFile: "{}", file: own}
	generate(t, files, []string{`Given an open till, when 2 coins/notes drop in, then the bell rings`})
	wantIn(t, files, file, "\ufeffconst { Given, When, Then } = require('@cucumber/cucumber')\r\n", `When(/^(-?\d+) coins\/notes drop in$/, (`, "=> {\r\n    return 'pending'\r\n})\r\n")
}

func TestAPendingStepIsIndentedAsItsFileIs(t *testing.T) {
	const file = "features/step_definitions/till.steps.ts"
	files := scaffolded(true)
	files[file] = "import { Given } from \"@cucumber/cucumber\";\n\nGiven(\n  \"an open till\",\n  function () {\n    open();\n  },\n);\n"
	generate(t, files, []string{`Given an open till, when 2 coins drop in, then the bell rings`})
	wantIn(t, files, file, "Then(\"the bell rings\", function () {\n  return \"pending\";\n});")
}
