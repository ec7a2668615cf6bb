package node

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

const reporterFile = "reporter.mjs"

//go:embed support/reporter.mjs
var reporterSource []byte

// unitTests runs one unit runner. Under a filter, only a requirement's own tests count.
func (r run) unitTests(ctx context.Context, c command, file string) (toolchain.Report, error) {
	only := r.UnitTestFiles(r.Filter.Requirement)
	filtered := r.Filter != model.Filter{}
	if !filtered {
		only = nil
	} else if r.Filter != (model.Filter{Requirement: r.Filter.Requirement}) || len(only) == 0 {
		return toolchain.Report{}, nil
	}
	words := slices.DeleteFunc(slices.Clone(c.words), func(word string) bool { return strings.HasPrefix(word, "--watch") })
	target, read := filepath.Join(r.Scratch, file), r.readJest
	switch c.tool {
	case jest:
		words = slices.Concat(words, []string{"--json", "--outputFile=" + target, "--passWithNoTests", "--testLocationInResults"}, only)
	case vitest:
		words = slices.Concat(words, only, []string{"--run", "--reporter=default", "--reporter=json", "--outputFile.json=" + target, "--passWithNoTests"})
	case mocha:
		words, read = append(withoutOptions(words, "--reporter", "-R"), "--reporter", "json", "--reporter-option", "output="+target), r.readMocha
	default:
		return r.nodeTests(ctx, c, file, only)
	}
	units, err := r.units(ctx, c, words, file, read)
	units.Results = slices.DeleteFunc(units.Results, func(result model.Result) bool { return filtered && !slices.Contains(only, result.File) })
	return units, err
}

func (r run) units(ctx context.Context, c command, words []string, file string, read report.Reader) (toolchain.Report, error) {
	want := report.Expect(r.Scratch, file)
	exit, output, err := r.exec(ctx, c, words...)
	units, found := want.Read(read)
	switch {
	case !found && strings.Contains(output, "No test files found"): // mocha
		return toolchain.Report{}, err
	case !found && exit > 0 && thrown().MatchString(output):
		return r.buildFailure(output), err
	case !found:
		units.Incomplete = "the unit tests never finished"
	}
	units.Exited(exit)
	return units, err
}

// withoutOptions drops some flags and their values.
func withoutOptions(words []string, flags ...string) (kept []string) {
	for i := 0; i < len(words); i++ {
		if flag, _, joined := strings.Cut(words[i], "="); !slices.Contains(flags, flag) {
			kept = append(kept, words[i])
		} else if !joined {
			i++
		}
	}
	return kept
}

// nodeTests names the files itself: Node 20 expands no pattern and finds no TypeScript.
func (r run) nodeTests(ctx context.Context, c command, file string, only []string) (toolchain.Report, error) {
	var words, patterns []string
	for i, word := range withoutOptions(c.words, "--test-reporter", "--test-reporter-destination") {
		takesValue := len(words) > 0 && slices.Contains([]string{"-r", "--require", "--import", "--loader", "--env-file", "--test-name-pattern", "--test-concurrency", "--test-timeout"}, words[len(words)-1])
		if i > c.at && !takesValue && !strings.HasPrefix(word, "-") {
			patterns = append(patterns, path.Clean(word))
		} else {
			words = append(words, word)
		}
	}
	files := r.nodeTestFiles(c, patterns)
	if only != nil {
		files = only
	}
	if len(files) == 0 {
		return toolchain.Report{}, nil
	}
	words = append(words, "--test-reporter=spec", "--test-reporter-destination=stdout",
		"--test-reporter="+fileURL(filepath.Join(r.Scratch, reporterFile)), "--test-reporter-destination="+filepath.Join(r.Scratch, file))
	return r.units(ctx, c, append(words, files...), file, r.readJest)
}

// nodeTestFiles looks on the disk for what a pattern names, since that may be a build's output.
func (r run) nodeTestFiles(c command, patterns []string) (files []string) {
	if len(patterns) == 0 {
		return r.sources(func(file string) bool {
			stem := toolchain.Stem(file)
			usual := isTestName(file) || toolchain.InFolder(file, "test") || stem == "test" || strings.HasPrefix(stem, "test-") || strings.HasSuffix(stem, "-test") || strings.HasSuffix(stem, "_test")
			if c.implicit {
				return usual && r.mentions(file, string(nodeTest))
			}
			return usual && !r.mentions(file, cucumberPackage)
		})
	}
	for _, pattern := range patterns {
		before, _, _ := strings.Cut(pattern, "*")
		wanted, err := regexp.Compile("^" + strings.NewReplacer(`\*\*/`, `(?:.*/)?`, `\*`, `[^/]*`, `\{`, `(?:`, `\}`, `)`, ",", "|").
			Replace(regexp.QuoteMeta(pattern)) + "(?:/|$)")
		if err != nil { // a brace with no partner stands for itself
			files = append(files, pattern)
			continue
		}
		_ = filepath.WalkDir(filepath.Join(r.Dir, path.Dir(before)), func(name string, entry os.DirEntry, err error) error {
			file := r.own(name)
			if err != nil || entry.Name() == "node_modules" || entry.Name() == ".git" {
				return filepath.SkipDir
			}
			if isSource(file) && wanted.MatchString(file) && !slices.Contains(files, file) {
				files = append(files, file)
			}
			return nil
		})
	}
	return files
}

// deadWorker matches what Jest says, in the place of a load error, of a file whose process died.
var deadWorker = lazy.Regexp(`(?im)^ +(?:a )?jest worker `)

// readJest reads the JSON of Jest, of Vitest, and of bdd's reporter for node:test.
func (r run) readJest(from io.Reader) (units toolchain.Report) {
	var decoded struct {
		TestResults []struct {
			Name, Message    string
			Unfinished       int
			AssertionResults []struct {
				FullName, Status string
				FailureMessages  []string
				Location         struct{ Line int }
			}
		}
	}
	units.Incomplete = decode(from, &decoded)
	for _, file := range decoded.TestResults {
		name, failed := r.own(file.Name), false
		for _, test := range file.AssertionResults {
			result := model.Result{Name: strings.TrimSpace(test.FullName), Outcome: model.TestSkipped, Message: strings.Join(test.FailureMessages, "\n")}
			if outcome := model.Outcome(test.Status); outcome == model.TestPassed || outcome == model.TestFailed {
				result.Outcome = outcome
			}
			result.File, result.Line = name, test.Location.Line
			units.Results, failed = append(units.Results, result), failed || result.Bad()
		}
		switch {
		case failed:
		case deadWorker().MatchString(file.Message):
			units.Incomplete = cmp.Or(units.Incomplete, report.NeverFinished(name))
		case file.Message != "" && len(file.AssertionResults) == 0 && file.Unfinished == 0:
			units.Add(r.buildFailure(file.Message))
		case file.Message != "":
			units.Results = append(units.Results, model.Result{Name: name, Outcome: model.TestFailed, Position: model.Position{File: name}, Message: file.Message})
		case file.Unfinished > 0, len(file.AssertionResults) == 0 && r.declaresTests(name):
			units.Incomplete = cmp.Or(units.Incomplete, report.NeverFinished(name))
		}
	}
	return units
}

func (r run) declaresTests(file string) bool {
	s := scan(toolchain.Read(r.files, file))
	return len(s.calls("test"))+len(s.calls("it")) > 0
}

func (r run) readMocha(from io.Reader) (units toolchain.Report) {
	type test struct {
		FullTitle, File string
		Err             struct{ Message, Stack string }
	}
	var decoded struct{ Passes, Failures, Pending []test }
	units.Incomplete = decode(from, &decoded)
	add := func(tests []test, outcome model.Outcome) {
		for _, t := range tests {
			units.Results = append(units.Results, model.Result{Name: t.FullTitle, Outcome: outcome, Position: model.Position{File: r.own(t.File)}, Message: cmp.Or(t.Err.Stack, t.Err.Message)})
		}
	}
	add(decoded.Failures, model.TestFailed)
	add(decoded.Passes, model.TestPassed)
	add(decoded.Pending, model.TestSkipped)
	return units
}

// decode returns why a report is incomplete, if it is.
func decode(from io.Reader, into any) string {
	if json.NewDecoder(io.LimitReader(from, report.MaxSize)).Decode(into) != nil {
		return "the unit tests never finished"
	}
	return ""
}

// uncounted names generated unit tests that the project's settings kept out of a full run.
func (r run) uncounted(results []model.Result) string {
	if r.Filter != (model.Filter{}) {
		return ""
	}
	ran := map[string]bool{}
	for _, result := range results {
		ran[toolchain.Stem(result.File)] = true // a build may have moved the file
	}
	for _, file := range r.sources(func(file string) bool { return isTestName(file) && !ran[toolchain.Stem(file)] }) {
		if r.mentions(file, worldClass) {
			return "the unit runner's settings leave out " + file
		}
	}
	return ""
}
