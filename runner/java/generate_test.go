package java_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bdd/model"
	"bdd/runner/runnertest"
)

func everyExpectation() []string {
	return runnertest.Expectations(`a\"b\\u0041\n\t{%s}$(é)😀`, "hé😀lo", "class", "world")
}

func TestEveryExpectationCanPassAndFail(t *testing.T) {
	t.Parallel()
	w := newWorkshop(t, "")
	// Code that exists is called as it is: with arrays, a checked exception and a getter.
	w.class("Shop", `public static String echo(String s) { return s; }
public static int[][] copy(int[][] l) { return l.clone(); }
public static double sum(double a, double b) { return a + b; }
public long negate(long n) throws Exception { if (n == 0) throw new Exception("no \"0\""); return -n; }
public static boolean 反転(boolean b) { return !b; }`)
	w.class("Account", `private int n;
public Account() {}
public Account(int balance) { n = balance; }
public void withdraw(int amount) { if (amount > n) throw new IllegalStateException("no funds"); n -= amount; }
public int getBalance() { return n; }
public boolean isEmpty() { return n == 0; }`)
	generated := w.Require(everyExpectation()...)
	if slices.ContainsFunc(generated.Edits, func(e model.Edit) bool { return strings.HasPrefix(e.Path, mainDir) }) || len(generated.HandEdits) > 0 {
		t.Fatalf("production code that fits is to change: %v\n%s%s", generated.HandEdits, w.Files[mainDir+"Shop.java"], w.Files[mainDir+"Account.java"])
	}
	all := 2 * len(everyExpectation())
	w.run(map[model.Outcome]int{model.TestPassed: all})

	w.class("Shop", `public static String echo(String s) { return "!"; }
public static int[][] copy(int[][] l) { return new int[][] {{9}}; }
public static double sum(double a, double b) { return a + b + 0.6; }
public long negate(long n) { if (n == 1) throw new IllegalStateException("no"); return 1 - n; }
public static boolean 反転(boolean b) { return b; }`)
	w.Files[mainDir+"Account.java"] = strings.NewReplacer("amount > n", "false", "n -= amount", "n += amount").Replace(w.Files[mainDir+"Account.java"])
	run := w.run(map[model.Outcome]int{model.TestFailed: all})
	thrown := model.Position{File: mainDir + "Shop.java", Line: 9}
	if !slices.ContainsFunc(run.Results, func(r model.Result) bool { return r.Scenario && r.Code == thrown }) {
		t.Errorf("no scenario points at the line that threw")
	}
}

func TestEveryPhrasingFailsOnItsStubAndIsFormatted(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("a long 100% sentence ", 9)
	criteria := append(everyExpectation(),
		fmt.Sprintf(`Given %q, when shout is called, then it fails with %q`, long, long),
		fmt.Sprintf(`Given [%q, "b"] and [%s1], when mix is called, then it returns [%q, %[1]q]`, long, strings.Repeat("1000, ", 40), "c"),
		`Given the first rather long name 1 and the second rather long name 2 and the third rather long name [[3]], when reconcileTheQuarterlyLedgers is called, then it returns 3`,
	)
	criteria = append(criteria, runnertest.Corpus(t, "phrasings.txt")...)
	w := newWorkshop(t, "")
	for some := range slices.Chunk(criteria, 30) {
		if generated := w.Require(some...); len(generated.HandEdits) > 0 {
			t.Errorf("stubs need hand edits: %v", generated.HandEdits)
		}
	}
	w.Require(`Given ` + long + `of "prose", when somebody reads 2 pages of it aloud, then nobody listens`)

	t.Run("formatted", func(t *testing.T) {
		need(t, "java")
		home, _ := os.UserHomeDir()
		jar := filepath.Join(home, ".m2/repository/com/google/googlejavaformat/google-java-format/1.28.0/google-java-format-1.28.0-all-deps.jar")
		if _, err := os.Stat(jar); err != nil {
			t.Skip("google-java-format 1.28.0 is not in the local Maven repository")
		}
		args := append([]string{"-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-jar", jar, "--replace"}, w.sources()...)
		if output, err := exec.CommandContext(t.Context(), "java", args...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		for file, content := range w.Files {
			formatted, _ := os.ReadFile(filepath.Join(w.Dir, file))
			got, want := strings.Split(content, "\n"), strings.Split(string(formatted), "\n")
			for i := range min(len(got), len(want)) {
				if got[i] != want[i] {
					t.Errorf("%s has\n%s\nwant\n%s", file, strings.Join(got[i:min(i+4, len(got))], "\n"), strings.Join(want[i:min(i+4, len(want))], "\n"))
					break
				}
			}
		}
	})

	need(t, "mvn")
	for _, result := range w.runAny().Results {
		if !result.Bad() || !result.Scenario && !strings.Contains(result.Message, "bdd: not implemented") {
			t.Errorf("%s is %s on its stub: %s", result.Name, result.Outcome, result.Message)
		}
	}
}

func TestALaterRequirementWidensAStubOrNamesTheEdit(t *testing.T) {
	w := newWorkshop(t, "")
	w.Require(`Given 4, when half is called, then it returns 2`, `Given [1, 2], when mean is called, then it returns 1`)
	w.Files[mainDir+"Shop.java"] = strings.Replace(w.Files[mainDir+"Shop.java"], `throw new UnsupportedOperationException("bdd: not implemented: half");`, "return 2;", 1)
	before := maps.Clone(w.Files)
	generated := w.Require(`Given 0.5, when half is called, then it returns 0.25`, `Given [0.5], when mean is called, then it returns 0.5`)

	w.WantIn(mainDir+"Shop.java", "public static double mean(List<Double> ", "public static int half(int ", "return 2;")
	w.WantIn(testDir+"ShopDriver.java", "Shop.half(Literals.toDouble(", "Literals::toDouble")
	if edits := generated.HandEdits; len(edits) != 1 || edits[0].Line != 6 || !strings.Contains(edits[0].Message, "to double half(double ") {
		t.Errorf("the hand edits are %v", edits)
	}
	for _, file := range []string{"Req001Test.java", "Req001Steps.java"} {
		if w.Files[testDir+file] != before[testDir+file] {
			t.Errorf("%s has changed:\n%s", file, w.Files[testDir+file])
		}
	}
}

func TestAnAdaptedCallIsLeftAlone(t *testing.T) {
	w := newWorkshop(t, "")
	w.Require(`Given 4, when half is called, then it returns 2`)
	w.class("Shop", "static Money divide(Money sum) { return sum; }")
	w.Files[testDir+"ShopDriver.java"] = strings.Replace(w.Files[testDir+"ShopDriver.java"], "Shop.half(", "Shop.divide(", 1)
	for _, edit := range w.Require(`Given 0.5, when half is called, then it returns 0.25`).Edits {
		if !strings.Contains(edit.Path, "Req002") {
			t.Errorf("%s has changed:\n%s", edit.Path, edit.Content)
		}
	}
}

func TestAParameterOfTheProjectsOwnTypeIsAHandEdit(t *testing.T) {
	w := newWorkshop(t, "")
	w.class("Prices", "public static int discount(String code, Money price) { return 0; }")
	generated := w.Require(`Given the price 80 and the code "TEN", when discount is called, then it returns 72`)
	w.WantIn(testDir+"ShopDriver.java", "Prices.discount(Literals.toText(code), null)")
	if edits := generated.HandEdits; len(edits) != 1 || !strings.Contains(edits[0].Message, "price as a Money") {
		t.Errorf("the hand edits are %v", edits)
	}
}

func TestASentenceThatGainsASecondMeaningChecks(t *testing.T) {
	w := newWorkshop(t, "")
	w.Require(`Given the account has a balance of 100, when I withdraw 10, then it succeeds`)
	if generated := w.Require(`Given an account, when I deposit 10, then the account has a balance of 10`); len(generated.HandEdits) > 0 {
		t.Errorf("the hand edits are %v", generated.HandEdits)
	}
	w.WantIn(testDir+"Req001Steps.java", "    if (world.hasActed()) {\n      world.ask(\"balance\").isEqualTo(")
}

func TestAnEditKeepsAFilesStyle(t *testing.T) {
	w := newWorkshop(t, "")
	const head = "\ufeffpackage com.example.shop;\r\n\r\n"
	const own = "public class Shop {\r\n\tchar brace = '}'; // }\r\n\tint[] sizes = {1, 2};\r\n"
	w.Files[mainDir+"Shop.java"] = head + own + "}\r\n"
	w.Require(`Given the sizes [1], when pack is called, then it returns 1`)
	w.WantIn(mainDir+"Shop.java", head+"import java.util.List;\r\n\r\n"+own+"\r\n\tpublic static int pack(List<Integer> sizes) {\r\n\t\tthrow ")
}

func TestCodeThatDoesNotParseIsRefused(t *testing.T) {
	w := newWorkshop(t, "")
	w.class("Shop", "static int open() {")
	w.Backlog = []model.Requirement{{ID: "REQ-001", Status: model.Pending, Wording: model.Wording{Criteria: []string{`Given 4, when half is called, then it returns 2`}}}}
	if _, err := w.Generate(w.Backlog[0]); !model.Refused(err, "unreadable_source") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestARenamedParameterKeepsItsName(t *testing.T) {
	w := newWorkshop(t, "")
	w.Require(`Given 100 and 3, when price is called, then it returns 300`)
	for _, file := range []string{mainDir + "Shop.java", testDir + "ShopDriver.java"} {
		w.Files[file] = strings.ReplaceAll(w.Files[file], "second", "nights")
	}
	w.Require(`Given 0.5 and 2, when price is called, then it returns 1`)
	w.WantIn(testDir+"ShopDriver.java", "Object nights", "Literals.toDouble(first), Literals.toInt(nights)")
}
