package golang

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json"

	"bdd/model"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// godogMisconfigured is the status of a suite whose features or options are wrong.
const godogMisconfigured = 2

// probeEvent is what scaffold/probe.go.txt prints. A suite starts with the kind "start".
type probeEvent struct {
	report.Event
	Suite  string `json:"suite"`
	Host   string `json:"host"`
	Status int    `json:"status"`
}

// suites follows the godog suites of one test binary.
type suites struct {
	progress func(model.Result)
	all      []*suite
}

type suite struct {
	report.Suite
	id, host string
	status   int
}

func (s *suites) take(encoded, speaker string) {
	var event probeEvent
	if json.Unmarshal([]byte(encoded), &event) != nil {
		return
	}
	if event.Kind == "start" {
		// The test that go credits the output to is right unless tests run in parallel.
		host := event.Host
		if strings.HasPrefix(speaker, host+"/") || host == "" {
			host = speaker
		}
		s.all = append(s.all, &suite{id: event.Suite, host: host})
	}
	for _, suite := range s.all {
		if suite.id == event.Suite {
			suite.status = cmp.Or(event.Status, suite.status)
			if result, ended := suite.Take(event.Event); ended {
				s.progress(result)
			}
		}
	}
}

// hostedBy reports whether a test runs a suite or is one of its scenarios, and
// whether that suite has a failure that explains the test's.
func (s *suites) hostedBy(test string) (hosting, failed bool) {
	for _, suite := range s.all {
		if strings.HasPrefix(test+"/", suite.host+"/") {
			hosting, failed = true, failed || suite.Bad || suite.status == godogMisconfigured
		}
	}
	return hosting, failed
}

func (s *suites) running() (model.Result, bool) {
	for _, suite := range s.all {
		if scenario, ok := suite.Running(); ok {
			return scenario, true
		}
	}
	for _, suite := range s.all {
		if !suite.Ended {
			return model.Result{Name: cmp.Or(suite.host, "the godog suite")}, true
		}
	}
	return model.Result{}, false
}

func (s *suites) report() (r toolchain.Report) {
	for _, suite := range s.all {
		r.Results = append(r.Results, suite.Results()...)
		r.BuildFailed = r.BuildFailed || suite.status == godogMisconfigured
	}
	return r
}

// complaint is what godog printed when it could not start.
func (s *suites) complaint(p *packageRun) string {
	for _, suite := range s.all {
		if test := p.byName[suite.host]; test != nil && suite.status == godogMisconfigured {
			return test.output.String()
		}
	}
	return p.unclaimed.String()
}
