package model

import "slices"

// Keyword is the meaning of a step's keyword, in any Gherkin dialect.
type Keyword string

// The keywords. And and But only ever appear in Step.Keyword.
const (
	Given Keyword = "Given"
	When  Keyword = "When"
	Then  Keyword = "Then"
	And   Keyword = "And"
	But   Keyword = "But"
)

// Step is one sentence of a criterion or a scenario.
type Step struct {
	Keyword   Keyword // as written, which may be And, But or another language's word
	Kind      Keyword // Given, When or Then: what And and But continue
	Text      string
	Table     [][]string
	DocString *string
	Line      int // 0 in a criterion
}

// String is the step as a feature file has it.
func (s Step) String() string { return string(s.Keyword) + " " + s.Text }

// Feature is a parsed feature file.
type Feature struct {
	Path       string
	Name       string
	Narrative  string // the prose under the Feature line
	Language   string // the Gherkin dialect, such as "en"
	Tags       []string
	Line       int
	Background []Step     // the Feature's own, not a Rule's
	Scenarios  []Scenario // in file order, those under a Rule included
}

// Scenario is a scenario or an outline as it is written.
type Scenario struct {
	Name     string
	Tags     []string // its own, with the @
	Steps    []Step   // its own, without the Background
	Line     int      // of the Scenario keyword
	Examples []Example
}

// Example is what a runner runs: a scenario, or one Examples row of an outline.
type Example struct {
	Name       string   // with the row's values filled in
	Tags       []string // its own and those it inherits
	Background []Step
	Steps      []Step // with the row's values filled in
	Position          // the Scenario keyword, or the row
}

// HasTag reports whether the example carries exactly this tag.
func (e Example) HasTag(tag string) bool { return slices.Contains(e.Tags, tag) }

// StepDefinition is a step that the project's test code defines.
type StepDefinition struct {
	Pattern  string
	Regexp   bool    // Pattern is a regular expression, not a Cucumber Expression
	Kind     Keyword // set only where the runner matches on the keyword
	Compiled bool    // it works on the world that bdd generates
	Does     Ops     // on that world, as far as its body shows
	Pending  bool    // its body only says that it is pending
	Asserts  bool    // its body can fail
	Position
}

// ParameterType is a project's own Cucumber Expression parameter type.
type ParameterType struct {
	Name    string
	Regexps []string
}

// Glue is everything that a project's test code teaches its Cucumber runner.
type Glue struct {
	Definitions    []StepDefinition
	ParameterTypes []ParameterType
	// Opaque means that the definitions are in a language that bdd can neither read nor write.
	Opaque bool
}
