package bind_test

import (
	"slices"
	"testing"

	"bdd/model"
)

func TestAListOfMixedTypesStaysInItsPendingSentence(t *testing.T) {
	for _, list := range []string{`[1, "a"]`, `["a", 1]`} {
		given := planOf(model.Glue{}, "Given "+list+", when first is called, then the result is 1").Definitions[0]
		if !slices.Equal(given.Sentence, model.Sentence{list}) {
			t.Errorf("the sentence of %s is %q", list, given.Sentence)
		}
	}
}

func TestAPendingStepCapturesDatesTimesAndObjects(t *testing.T) {
	const criterion = `Given a stay from 2027-03-10 to 2027-03-12 at "a 9:00 desk", when I POST {"seats":2} at 14:00, then the clerk isn't told of it by the manager of the hotel or by any of the others`
	show := func(glue model.Glue) (got []string) {
		for _, d := range planOf(glue, criterion).Definitions {
			got = append(got, string(d.Name)+": "+d.Sentence.Fill(func(slot int) string { return "<" + string(d.Slots[slot].Name) + " " + d.Slots[slot].Pattern + ">" }))
		}
		return got
	}
	want := []string{
		`a stay from to at: a stay from <date \d\d\d\d-\d\d-\d\d> to <date 2 \d\d\d\d-\d\d-\d\d> at <text >`,
		`i post at: I POST <body \{.*\}> at <time \d?\d:\d\d>`,
		`the clerk isnt told of it by the manager of the hotel: the clerk isn't told of it by the manager of the hotel or by any of the others`,
	}
	if got := show(model.Glue{}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	spelt := model.Glue{Definitions: []model.StepDefinition{{Pattern: "a stay from 2026-01-01 to 2026-01-02 at {string}"}}}
	if got := show(spelt)[0]; got != "a stay from 2027 03 10 to 2027 03 12 at: a stay from 2027-03-10 to 2027-03-12 at <text >" {
		t.Errorf("a step that exists would become ambiguous: %q", got)
	}
}
