package tdd

import (
	"cmp"
	"slices"
	"sync"

	"bdd/model"
	"bdd/model/parallel"
	"bdd/model/project"
	"bdd/runner"
	"bdd/spec/backlog"
	"bdd/spec/bind"
	"bdd/spec/wording"
)

// view is one version of the project's files, parsed on demand.
type view struct {
	model.Files
	listing  func() ([]string, error)
	backlog  func() (*backlog.Backlog, error)
	build    func() (*runner.Build, error)
	features func() (*features, error)
	glue     func() (model.Glue, error)
	compiler func() (*bind.Compiler, error)
	index    func() (*wording.Index, error)
	cache    *parseCache
}

func (w *workspace) newView(files model.Files) *view {
	v := &view{Files: files, cache: &w.parsed}
	v.listing = sync.OnceValues(files.List)
	v.backlog = sync.OnceValues(func() (*backlog.Backlog, error) { return v.cache.loadBacklog(files) })
	v.build = sync.OnceValues(func() (*runner.Build, error) { return runner.Open(files, w.config) })
	v.features = sync.OnceValues(v.loadFeatures)
	v.compiler = sync.OnceValues(v.newCompiler)
	v.index = sync.OnceValues(func() (*wording.Index, error) {
		spec, err := v.soundBacklog()
		if err != nil {
			return nil, err
		}
		critic, err := w.critic()
		if err != nil {
			return nil, err
		}
		return critic.Index(spec.Requirements), nil
	})
	v.glue = sync.OnceValues(func() (model.Glue, error) {
		build, err := v.build()
		if err != nil {
			return model.Glue{}, err
		}
		return build.Glue()
	})
	return v
}

func (v *view) lists(file string) bool {
	paths, _ := v.listing()
	_, found := slices.BinarySearch(paths, file)
	return found
}

// soundBacklog is the backlog, provided that each id names one requirement.
func (v *view) soundBacklog() (*backlog.Backlog, error) {
	spec, err := v.backlog()
	if err != nil {
		return nil, err
	}
	return spec, spec.Duplicate()
}

func (v *view) requirement(id string) (*backlog.Backlog, model.Requirement, error) {
	spec, err := v.soundBacklog()
	if err != nil {
		return nil, model.Requirement{}, err
	}
	r, ok := spec.Get(id)
	if ok {
		return spec, r, nil
	}
	refusal := model.Refuse("unknown_requirement", "the backlog has no requirement %q", id)
	refusal.At = model.Position{File: spec.Files[0], Line: 1}
	if rows := spec.Requirements; len(rows) > 0 {
		refusal.At = rows[0].At
		refusal.Message += "; it starts with " + rows[0].ID
	}
	return nil, r, refusal.Then(model.Next{Action: model.DoList, Why: "Pick an id from the backlog."})
}

// features is every feature file of a view.
type features struct {
	all    []model.Feature
	broken []*model.Refusal // one for each file that does not parse
	tagged map[string][]model.Example
}

func (v *view) loadFeatures() (*features, error) {
	paths, err := v.listing()
	if err != nil {
		return nil, err
	}
	paths = project.FeatureFiles(paths)
	parsed, errs := make([]model.Feature, len(paths)), make([]error, len(paths))
	parallel.Each(len(paths), func(i int) { parsed[i], errs[i] = v.feature(paths[i]) })

	found := &features{tagged: map[string][]model.Example{}}
	for i, feature := range parsed {
		if errs[i] != nil {
			found.broken = append(found.broken, model.AsRefusal(errs[i]))
			continue
		}
		found.all = append(found.all, feature)
		for _, scenario := range feature.Scenarios {
			for _, example := range scenario.Examples {
				for n, tag := range example.Tags {
					if !slices.Contains(example.Tags[:n], tag) {
						found.tagged[tag] = append(found.tagged[tag], example)
					}
				}
			}
		}
	}
	return found, nil
}

// started lists the pending requirements that have scenarios, in no order.
func (f *features) started(spec *backlog.Backlog) (started []model.Requirement) {
	for tag := range f.tagged {
		if r, ok := spec.Get(tag[1:]); ok && r.Status == model.Pending {
			started = append(started, r)
		}
	}
	return started
}

// soundFeatures is the features, provided that every file parses. A broken
// file could hold anybody's scenarios.
func (v *view) soundFeatures() (*features, error) {
	found, err := v.features()
	if err == nil && len(found.broken) > 0 {
		return nil, found.broken[0]
	}
	return found, err
}

func (v *view) feature(file string) (model.Feature, error) {
	source, err := v.Read(file)
	if err != nil {
		return model.Feature{}, err
	}
	return v.cache.parse(file, source)
}

// scenarioOf finds the scenario that an example comes from.
func (v *view) scenarioOf(example model.Example) model.Scenario {
	feature, _ := v.feature(example.File) // it parsed, or there would be no example
	at, exact := slices.BinarySearchFunc(feature.Scenarios, example.Line, func(s model.Scenario, line int) int {
		return cmp.Compare(s.Line, line)
	})
	if !exact {
		at--
	}
	if at < 0 {
		return model.Scenario{}
	}
	return feature.Scenarios[at]
}
