package katas

import "bdd/model"

// ReportVersion is the format of a saved Report.
const ReportVersion = 1

// Report is the outcome of a Bench.
type Report struct {
	Version int    `json:"version"`
	Model   string `json:"model"`
	// Language is empty in a report from when there was only Go.
	Language string `json:"language"`
	Budget   int    `json:"budget"`
	Seed     int    `json:"seed"`
	Solved   Solved `json:"solved"`
	Katas    []Row  `json:"katas"`
}

// Solved counts the katas that each arm solved.
type Solved struct {
	Loop     int `json:"loop"`
	Baseline int `json:"baseline"`
	Resample int `json:"resample"`
}

// Row is one kata under the three arms. They share a model, the first prompt,
// and the code that splices a reply in, so only the search differs.
type Row struct {
	Name     string `json:"name"`
	Loop     Result `json:"loop"`     // the search of implement
	Baseline Result `json:"baseline"` // the first prompt, once
	Resample Result `json:"resample"` // the first prompt, until the visible criteria pass
}

// Result is one arm's go at one kata.
type Result struct {
	Solved  bool `json:"solved"`  // the visible and the hidden criteria pass
	Visible bool `json:"visible"` // the visible ones do
	model.Usage
	Seconds float64 `json:"seconds"` // the model's and the tests'
	Why     string  `json:"why,omitempty"`
	Warning string  `json:"warning,omitempty"`

	edits []model.Edit // the code that passed the visible criteria
}

func (r *Report) add(row Row) {
	r.Katas = append(r.Katas, row)
	for total, result := range map[*int]Result{&r.Solved.Loop: row.Loop, &r.Solved.Baseline: row.Baseline, &r.Solved.Resample: row.Resample} {
		if result.Solved {
			*total++
		}
	}
}
