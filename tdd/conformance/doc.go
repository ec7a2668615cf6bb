// Package conformance is the suite that every language passes, on its real
// runner. It has tests only.
//
// A language takes part with txtar files in runner/LANGUAGE/testdata/conformance.
// Each starts with "key: value" lines:
//
//	language  the name that init takes
//	needs     programs that must be on PATH, or the fixture is skipped
//	probe     a shell command that must succeed, or the fixture is skipped
//	install   a shell command to run after init
//	share     folders that install makes, which the kata sweep links to
//	answers   a fixture beside this one, whose files it has too
//	throws    a class that the function's error descends from, where errors have classes
//	untraced  why a failing scenario cannot name the line of code that threw
//	env       NAME=value for the runner; $CACHE is a folder kept between runs
//
// and holds these files, where PATH is a path in the project:
//
//	before/PATH          an existing build, written before init
//	function/PATH        the answer to the function requirement
//	stateful/PATH        the answer to the stateful requirement
//	literals/PATH        the answer to the awkward literals
//	katas/NAME/PATH      the answer to a shared kata
//	mutations/ANSWER/HOW text of that answer on the first line, then its replacement
//
// The function answer has the mutations wrong (one too many, and a fault on a
// bill of 0), broken, exits and hangs, and each other answer has wrong. A fixture with no stateful answer is a variant,
// such as another build tool, and goes only from init to implemented.
//
// With BDD_SWEEP=1 the shared katas run in every language; otherwise only the
// first few run, in Go.
package conformance
