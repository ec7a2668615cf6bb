package assist

import (
	"testing"

	"bdd/tdd/assist/splice"
)

func TestLookupsAreToldFromRules(t *testing.T) {
	years, drops := []string{"2015", "1996", "2100", "2000"}, []string{"1", "3", "5", "7", "6", "14", "15", "52"}
	for _, c := range []struct {
		inputs []string
		code   string
		lookup bool
	}{
		{years, "return y%4 == 0 && (y%100 != 0 || y%400 == 0) // as 1996, 2000 and not 2100", false},
		{years, "switch y { case 1996, 2000: return true; case 2015, 2100: return false }", true},
		{years, "return y == 1996 || y == 2000", true},
		{drops, `if n%3 == 0 { s += "Pling" }; if n%5 == 0 { s += "Plang" }; if n%7 == 0 { s += "Plong" }`, false},
		{[]string{`"racecar"`, `"robot"`, `""`}, "if s == 'racecar' { return s }; if s == `robot` { return \"tobor\" }", true},
		{[]string{"[3, 4, 5]", "[7, 7, 9]"}, "return slices.Equal(s, []int{3, 4, 5}) || slices.Equal(s, []int{7, 7, 9})", true},
		{[]string{"[3, 4, 5]", "[7, 7, 9]"}, "return len(s) == 3 && s[0]+s[1] > s[2]", false},
		{[]string{`"GOLD"`}, `if tier == "GOLD" { return 20 }`, false}, // the story names it
		{[]string{"0", "1"}, "if n == 0 || n == 1 { return 1 }", false},
	} {
		s := &subject{docs: []*document{{File: splice.File{Path: "a.go"}}}}
		s.Story = `As a "GOLD" member, I want a discount.`
		for _, input := range c.inputs {
			s.Wording.Criteria = append(s.Wording.Criteria, "Given "+input+", when it is called, then the result is 99")
		}
		if warning := lookupWarning(s, &candidate{code: c.code}); (warning != "") != c.lookup {
			t.Errorf("%s: the warning is %q", c.code, warning)
		}
	}
}
