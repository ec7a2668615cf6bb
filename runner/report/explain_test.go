package report

import (
	"strings"
	"testing"

	"bdd/model"
)

func TestExpectedAndActual(t *testing.T) {
	for _, test := range []struct{ message, expected, actual string }{
		{`want 3, got 1`, `3`, `1`},
		{`want "a, got b", got "c"`, `"a, got b"`, `"c"`},
		{`want [1,2], got error: no`, `[1,2]`, `error: no`},
		{`Add("1, want 2") = 2, want 4`, `4`, `2`},
		{`got 2; want 4`, `4`, `2`},
		{`expected 5 godogs, but got 7`, `5 godogs`, `7`},
		{"Error Trace:\tx_test.go:9\n\tError:      \tNot equal: \n\t            \texpected: 3\n\t            \tactual  : 1\n", `3`, `1`},
		{`org.opentest4j.AssertionFailedError: expected: <3> but was: <1>`, `3`, `1`},
		{`java.lang.AssertionError: expected:<a<b> but was:<>`, `a<b`, ``},
		{`expected: java.lang.Integer@1<3> but was: java.lang.Long@2<4>`, `3`, `4`},
		{"org.opentest4j.AssertionFailedError: \nexpected: \"a\"\n but was: \"b\"", `"a"`, `"b"`},
		{"Expecting actual:\n  1\nto be equal to:\n  3\nbut was not.", `3`, `1`},
		{"Expected: is <3>\n     but: was <1>", `is <3>`, `<1>`},
		{"AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:\n\n1 !== 3\n", `3`, `1`},
		{"Expected values to be strictly equal:\n+ actual - expected\n\n+ 'one'\n- 'three'", `'three'`, `'one'`},
		{`AssertionError: expected 1 to equal 3`, `3`, `1`},
		{`expected [ 1 ] to deeply equal [ 3 ]`, `[ 3 ]`, `[ 1 ]`},
		{"expect(received).toBe(expected) // Object.is equality\n\nExpected: \x1b[32m3\x1b[39m\nReceived: 1", `3`, `1`},
		{"def test_add():\n>       assert add(1) == 3\nE       assert 1 == 3\nE        +  where 1 = add(1)", `3`, `1`},
		{`AssertionError: 1 != 3`, `3`, `1`},
		{"assertion `left == right` failed\n  left: 1\n right: 3", `3`, `1`},
		{"assertion failed: `(left == right)`\n  left: `1`,\n right: `3`", `3`, `1`},
		{"Assert.Equal() Failure: Values differ\r\nExpected: 3\r\nActual:   1", `3`, `1`},
		{"  Expected: 3\n  But was:  1", `3`, `1`},
		{`Assert.AreEqual failed. Expected:<3>. Actual:<1>. `, `3`, `1`},
		{`index out of range [2] with length 1`, ``, ``},
	} {
		result := model.Result{Message: test.message}
		Explain(&result, func(string) (string, bool) { return "", false })
		if result.Expected != test.expected || result.Actual != test.actual {
			t.Errorf("%q: want %q and %q, got %q and %q", test.message, test.expected, test.actual, result.Expected, result.Actual)
		}
	}
}

func TestCodeIsTheDeepestProjectLine(t *testing.T) {
	find := func(name string) (string, bool) {
		_, file, found := strings.Cut(name, "my app/")
		if strings.HasPrefix(name, "src/") || strings.HasPrefix(name, "com/acme/") {
			return name, true
		}
		return file, found
	}
	for trace, want := range map[string]string{
		"no\nruntime.gopanic\n\t/go/src/runtime/panic.go:860\ncalc.Add(...)\n\t/my app/calc.go:8 +0x1d\ncalc.Test()\n\t/my app/calc_test.go:3":                     "calc.go:8",
		"no\ncalc.call.func1\n\t/my app/world_test.go:96\nruntime.gopanic\n\t/go/src/runtime/panic.go:860\ncalc.Add\n\t/my app/calc.go:9":                          "calc.go:9",
		"no\n\tat java.base/java.lang.Integer.parseInt(Integer.java:6)\n\tat app//com.acme.Calc$1.<init>(Calc.java:12)\n\tat com.acme.S.s(S.java:3)\n\t... 3 more": "com/acme/Calc.java:12",
		"no\n    at parse (node:internal/x:1:2)\n    at add (file:///my app/calc.js:4:9)\n    at /my app/steps.js:7:1":                                             "calc.js:4",
		"Traceback (most recent call last):\n  File \"src/steps.py\", line 3, in s\n    add()\n  File \"src/calc.py\", line 9, in add\n    raise E\nno":            "src/calc.py:9",
		"no\n   at Calc.Add(Int32 a) in /my app/Calc.cs:line 5\n   at Steps.S() in /my app/Steps.cs:line 9":                                                        "Calc.cs:5",
		"no\n             at src/lib.rs:2:5\nnote: run with `RUST_BACKTRACE=1` environment variable to display a backtrace":                                        "src/lib.rs:2",
	} {
		result := model.Result{Message: trace}
		if Explain(&result, find); result.Code.Place() != want || result.Message != "no" {
			t.Errorf("%q: want %s, got %s and the message %q", trace, want, result.Code.Place(), result.Message)
		}
	}
}

func TestDiagnostics(t *testing.T) {
	for output, want := range map[string]string{
		"# calc\n./calc.go:8:2: undefined: x\n./calc.go:8:2: undefined: x\n": "./calc.go:8:2 undefined: x",
		"[ERROR] /my app/Calc.java:[3,9] ';' expected\r\n":                   "/my app/Calc.java:3:9 ';' expected",
		"src/a.ts(2,7): error TS2322: no\n":                                  "src/a.ts:2:7 error TS2322: no",
		`C:\a\Calc.cs(1,2): warning CS1: meh` + "\nA.java:4: error: no\n":    "A.java:4 no",
		"go: no network\n": " go: no network",
	} {
		if got := Diagnostics(output); len(got) != 1 || got[0].Place()+" "+got[0].Message != want {
			t.Errorf("%q: want %q, got %v", output, want, got)
		}
	}
}
