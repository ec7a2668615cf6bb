package gherkin

import (
	"slices"
	"strings"

	cucumber "github.com/cucumber/gherkin/go/v28"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/source"
)

// builder turns the parser's tokens into a document. It stands in for
// Cucumber's own, which spends a map on every node, joins doc strings in
// quadratic time and does not say where anything ends.
type builder struct {
	*document
	refusal *model.Refusal // the first

	section     cucumber.TokenType // the last heading
	tags        []string           // waiting for their heading
	tagLines    []int
	description []int        // the section's lines of prose
	steps       []model.Step // of the open Background or Scenario
	stepEnds    []int
	step        *model.Step // the last of them
	docString   int         // the line that opened it, while it is open
	docLines    []string
	tables      []examplesTable // of the open scenario
	open        bool            // the last scenario is not finished

	feature, scope inherited // scope is that of the feature, or of the open Rule
	expanded       int       // bytes that outlines have grown to
}

// inherited is what a Feature or a Rule hands down to its scenarios.
type inherited struct {
	tags       []string
	background []model.Step
}

func (b *builder) Reset()                                    {}
func (b *builder) StartRule(cucumber.RuleType) (bool, error) { return true, nil }
func (b *builder) EndRule(cucumber.RuleType) (bool, error)   { return true, nil }

func (b *builder) fail(refusal *model.Refusal) {
	if b.refusal == nil {
		b.refusal = refusal
	}
}

func (b *builder) Build(token *cucumber.Token) (bool, error) {
	line := token.Location.Line
	switch token.Type {
	case cucumber.TokenTypeTagLine:
		b.addTagLine(line, token.Text)
	case cucumber.TokenTypeFeatureLine, cucumber.TokenTypeRuleLine, cucumber.TokenTypeBackgroundLine,
		cucumber.TokenTypeScenarioLine, cucumber.TokenTypeExamplesLine, cucumber.TokenTypeEOF:
		b.heading(token)
	case cucumber.TokenTypeStepLine:
		b.addStep(token)
	case cucumber.TokenTypeTableRow:
		b.addRow(token)
	case cucumber.TokenTypeDocStringSeparator:
		if b.docString == 0 {
			b.docString, b.docLines = line, b.docLines[:0]
			break
		}
		b.docString, b.step.DocString = 0, new(strings.Join(b.docLines, "\n"))
		b.extendStep(line)
	case cucumber.TokenTypeOther:
		b.addText(token)
	default:
	}
	return true, nil
}

func (b *builder) addTagLine(line int, text string) {
	b.tagLines = append(b.tagLines, line)
	for text != "" {
		end := strings.IndexByte(text[1:], '@') + 1
		if end == 0 {
			end = len(text)
		}
		tag := strings.TrimSpace(text[:end])
		if strings.ContainsAny(tag, " \t\u00A0") {
			b.fail(b.refuse(line, "Start each tag with @ and a comment with #, after a plain space.", "a tag cannot hold a space: %q", tag))
		}
		if text = text[end:]; tag != cucumber.TagPrefix {
			b.tags = append(b.tags, tag)
		}
	}
}

func (b *builder) heading(token *cucumber.Token) {
	line, name := token.Location.Line, strings.TrimSpace(token.Text)
	b.closeSection()
	if token.Type != cucumber.TokenTypeExamplesLine && b.open {
		b.closeScenario()
	}
	b.section = token.Type
	switch token.Type {
	case cucumber.TokenTypeFeatureLine:
		b.Name, b.Tags, b.Line = name, b.tags, line
		b.feature.tags = b.tags
		b.scope = b.feature
		scenarios := min(strings.Count(b.Text, ":"), len(b.lines)/4) // a guess: each has a colon and a few lines
		b.Scenarios, b.extents = slices.Grow(b.Scenarios, scenarios), slices.Grow(b.extents, scenarios)
	case cucumber.TokenTypeRuleLine:
		if b.firstRule == 0 {
			b.firstRule = append(b.tagLines, line)[0]
		}
		if b.grow(line, tagCost*len(b.feature.tags)) {
			b.scope = inherited{tags: joined(b.feature.tags, b.tags), background: b.feature.background}
		}
	case cucumber.TokenTypeScenarioLine:
		b.Scenarios = append(b.Scenarios, model.Scenario{Name: name, Tags: slices.Clip(b.tags), Line: line})
		b.extents = append(b.extents, extent{keyword: token.Keyword, tagLines: b.tagLines, headEnd: line, last: line})
		b.open = true
	case cucumber.TokenTypeExamplesLine:
		b.tables = append(b.tables, examplesTable{tags: b.tags})
		b.extend(line)
	default:
	}
	b.tags, b.tagLines = nil, nil
}

// closeSection hands the steps read since the last heading to their owner.
func (b *builder) closeSection() {
	if len(b.description) > 0 {
		b.fail(b.lintDescription())
		if b.section == cucumber.TokenTypeFeatureLine {
			b.Narrative = b.narrative()
		}
	}
	steps := slices.Clip(slices.Clone(b.steps))
	switch {
	case len(steps) == 0:
	case b.section == cucumber.TokenTypeScenarioLine:
		last := len(b.Scenarios) - 1
		b.Scenarios[last].Steps, b.extents[last].stepEnds = steps, slices.Clone(b.stepEnds)
	case b.firstRule == 0:
		b.Background, b.feature.background, b.scope.background = steps, steps, steps
	case b.grow(steps[0].Line, partCost*len(b.feature.background)):
		b.scope.background = joined(b.feature.background, steps)
	}
	b.description, b.steps, b.stepEnds, b.step = b.description[:0], b.steps[:0], b.stepEnds[:0], nil
}

// narrative is the description without its indentation and its comments.
func (b *builder) narrative() string {
	var lines []string
	for n := b.description[0]; n <= b.description[len(b.description)-1]; n++ {
		if !isComment(b.line(n)) {
			lines = append(lines, strings.TrimSpace(b.line(n).LineText))
		}
	}
	return strings.Join(lines, "\n")
}

func (b *builder) addStep(token *cucumber.Token) {
	previous := model.Given
	if b.step != nil {
		previous = b.step.Kind
	} else if n := len(b.scope.background); n > 0 {
		previous = b.scope.background[n-1].Kind
	}
	b.steps = append(b.steps, model.Step{
		Keyword: model.Keyword(strings.TrimSpace(token.Keyword)),
		Kind:    b.words.kind(token.Keyword, previous),
		Text:    strings.TrimSpace(token.Text),
		Line:    token.Location.Line,
	})
	b.step, b.stepEnds = &b.steps[len(b.steps)-1], append(b.stepEnds, 0)
	b.extendStep(token.Location.Line)
}

func (b *builder) addRow(token *cucumber.Token) {
	line := token.Location.Line
	cells := make([]string, len(token.Items))
	for i, cell := range token.Items {
		cells[i] = cell.Text
	}
	var rows *[][]string
	if b.section == cucumber.TokenTypeExamplesLine {
		table := &b.tables[len(b.tables)-1]
		rows, table.lines = &table.rows, append(table.lines, line)
		if b.extend(line); len(cells) > maxColumns {
			b.fail(model.Refuse(project.CodeTooLarge, "the Examples table is wider than the limit of %d columns", maxColumns).In(b.place(line), "Use fewer columns."))
		}
	} else {
		rows = &b.step.Table
		b.extendStep(line)
	}
	if *rows = append(*rows, cells); len(cells) != len((*rows)[0]) {
		b.fail(b.refuse(line, `Give each row the same cells, end it with |, and write a | inside a cell as \|.`,
			"this row has %d cells, and the table's first has %d", len(cells), len((*rows)[0])))
	}
}

// addText takes a line of a doc string or of a description.
func (b *builder) addText(token *cucumber.Token) {
	n := token.Location.Line
	line := b.line(n)
	// A doc string may quote a conflict, but then the markers share its indentation.
	if source.IsConflictMarker(line.LineText) && (b.docString == 0 || b.line(b.docString).Indent() > 0) {
		b.fail(source.Conflict(CodeInvalid, b.place(n)))
	}
	switch {
	case b.docString != 0:
		b.docLines = append(b.docLines, token.Text)
	case !isSilent(line):
		b.description = append(b.description, n)
		if b.extend(n); b.section == cucumber.TokenTypeScenarioLine {
			b.extents[len(b.extents)-1].headEnd = n
		}
	}
}

func (b *builder) extendStep(line int) {
	b.stepEnds[len(b.stepEnds)-1] = line
	b.extend(line)
}

func (b *builder) extend(line int) {
	if b.open {
		b.extents[len(b.extents)-1].last = line
	}
}

// joined is a followed by b, sharing one of them when the other is empty.
func joined[T any](a, b []T) []T {
	switch {
	case len(a) == 0:
		return slices.Clip(b)
	case len(b) == 0:
		return slices.Clip(a)
	}
	return slices.Concat(a, b)
}
