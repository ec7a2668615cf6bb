package model

// Route is how a criterion gets its step definitions.
type Route string

// The routes. One scenario never mixes compiled steps with the others.
const (
	RouteExisting Route = "existing" // the project's own definitions match
	RouteRule     Route = "rule"     // compiled by rules
	RouteModel    Route = "model"    // compiled from a model's checked binding
	RoutePending  Route = "pending"  // someone has to write the steps
)

// Plan is everything a language needs to write one requirement's tests.
type Plan struct {
	Project     string
	Requirement Requirement
	Criteria    []PlannedCriterion

	// Definitions are those that the criteria need, compiled and pending. The
	// project may already have some of the compiled ones.
	Definitions []Definition
	// Callables are the production code that the definitions call, with each
	// subject's constructors before its other members.
	Callables []*Callable
	// Related are the other members of those subjects, which only other
	// requirements call.
	Related []*Callable
	Tables  []Table
	Scripts []Script
}

// PlannedCriterion is one criterion, split into steps, with its route.
type PlannedCriterion struct {
	Text  string
	Steps []Step
	Route Route
	// Meaning is how a compiled one was read, as in `new cart(); add("a"); total() is 3`.
	Meaning string
	Why     string // why it is pending
	Hint    string // a phrasing that would compile, where there is one
	// Clashes means that one of its sentences is compiled to do something else,
	// so that its scenario could never pass. Only other words can mend it.
	Clashes bool
	// Mixes means that some of its steps are compiled and others would be written
	// by hand, with no state in common. Other words mend it, or a model's binding.
	Mixes bool
}

// Parts picks what to generate.
type Parts struct {
	Scenarios, Steps, UnitTests bool
}

// Generated is the code that a language wrote for a plan.
type Generated struct {
	Edits           []Edit
	ProductionFiles []string   // where the implementation belongs
	HandEdits       []HandEdit // changes that bdd will not make to code it no longer owns
}

// HandEdit is an exact change that the user has to make.
type HandEdit struct {
	Position
	Message string `json:"message"`
}
