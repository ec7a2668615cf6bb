package gherkin

import (
	"slices"
	"strings"

	cucumber "github.com/cucumber/gherkin/go/v28"
	messages "github.com/cucumber/messages/go/v24"

	"bdd/model"
	"bdd/model/project"
)

// maxExpansion bounds what the scenarios of one file may grow to, since a small
// table can multiply an outline without end.
const maxExpansion = 256 << 20

// maxColumns bounds an Examples table, each column of which is a pass over the outline.
const maxColumns = 1000

// examplesTable is one Examples block. Its first row is the header.
type examplesTable struct {
	tags  []string
	rows  [][]string
	lines []int
}

// closeScenario works out what a runner runs for the last scenario. A plain
// scenario is its own pickle; an outline's come from Cucumber's compiler.
func (b *builder) closeScenario() {
	scenario, tables := &b.Scenarios[len(b.Scenarios)-1], b.tables
	b.open, b.tables = false, nil
	if !b.grow(scenario.Line, tagCost*(len(b.scope.tags)+len(scenario.Tags))) {
		return
	}
	plain := model.Example{
		Name: scenario.Name, Tags: joined(b.scope.tags, scenario.Tags), Steps: scenario.Steps,
		Position: model.Position{File: b.File.Path, Line: scenario.Line},
	}
	if len(scenario.Steps) > 0 {
		plain.Background = b.scope.background
	}
	if len(tables) == 0 {
		scenario.Examples = []model.Example{plain}
	}
	for _, table := range tables {
		if len(table.rows) < 2 {
			continue
		}
		if !b.grow(table.lines[0], table.size(plain)) {
			return
		}
		tags := joined(plain.Tags, table.tags)
		for i, pickle := range pickles(plain, table.rows) {
			example := plain
			example.Name, example.Tags, example.Line, example.Steps = pickle.Name, tags, table.lines[i+1], filled(plain.Steps, pickle)
			scenario.Examples = append(scenario.Examples, example)
		}
	}
}

// Rough costs in bytes, for the limit on expansion.
const (
	tagCost  = 16
	partCost = 128
)

// grow counts bytes towards the limit, and reports whether it is worth going on.
func (b *builder) grow(line, size int) bool {
	if b.expanded += size; b.expanded > maxExpansion {
		b.fail(model.Refuse(project.CodeTooLarge, "the file's examples expand to more than the limit of %d MiB", maxExpansion>>20).
			In(b.place(line), "Use fewer rows, or split the file."))
	}
	return b.refusal == nil
}

// size estimates the memory that filling in the outline takes, up to just past the limit.
func (t examplesTable) size(outline model.Example) int {
	var length, holes float64
	measure := func(text string) {
		length, holes = length+float64(len(text)+partCost), holes+float64(strings.Count(text, "<"))
	}
	measure(outline.Name)
	for _, step := range outline.Steps {
		measure(step.Text)
		if step.DocString != nil {
			measure(*step.DocString)
		}
		for _, cell := range slices.Concat(step.Table...) {
			measure(cell)
		}
	}
	total := float64(tagCost * (len(outline.Tags) + len(t.tags)))
	for _, row := range t.rows[1:] {
		// Columns are filled in from the left, so a value can hold a later column's name.
		longest, copies := 0, holes
		for i, value := range row {
			longest = max(longest, len(value))
			if strings.Contains(value, "<") && slices.ContainsFunc(t.rows[0][i+1:], func(name string) bool { return strings.Contains(value, "<"+name+">") }) {
				copies *= float64(1 + strings.Count(value, "<"))
			}
		}
		total += length + copies*float64(longest)
	}
	return int(min(total, maxExpansion+1))
}

// pickles compiles an outline with one Examples table.
func pickles(outline model.Example, rows [][]string) []*messages.Pickle {
	table := tableRows(rows)
	scenario := &messages.Scenario{Name: outline.Name, Examples: []*messages.Examples{{TableHeader: table[0], TableBody: table[1:]}}}
	for _, step := range outline.Steps {
		node := &messages.Step{Text: step.Text, KeywordType: messages.StepKeywordType_UNKNOWN}
		if step.Table != nil {
			node.DataTable = &messages.DataTable{Rows: tableRows(step.Table)}
		}
		if step.DocString != nil {
			node.DocString = &messages.DocString{Content: *step.DocString}
		}
		scenario.Steps = append(scenario.Steps, node)
	}
	feature := &messages.Feature{Children: []*messages.FeatureChild{{Scenario: scenario}}}
	return cucumber.Pickles(messages.GherkinDocument{Feature: feature}, "", func() string { return "" })
}

func tableRows(rows [][]string) []*messages.TableRow {
	table := make([]*messages.TableRow, len(rows))
	for i, row := range rows {
		table[i] = &messages.TableRow{Cells: make([]*messages.TableCell, len(row))}
		for j, value := range row {
			table[i].Cells[j] = &messages.TableCell{Value: value}
		}
	}
	return table
}

// filled returns an outline's steps with the values of one pickle.
func filled(outline []model.Step, pickle *messages.Pickle) []model.Step {
	steps := slices.Clone(outline)
	for i, compiled := range pickle.Steps {
		step := &steps[i]
		step.Text = compiled.Text
		if step.DocString != nil {
			step.DocString = &compiled.Argument.DocString.Content
		}
		if step.Table != nil {
			step.Table = make([][]string, len(step.Table))
			for r, row := range compiled.Argument.DataTable.Rows {
				for _, cell := range row.Cells {
					step.Table[r] = append(step.Table[r], cell.Value)
				}
			}
		}
	}
	return steps
}
