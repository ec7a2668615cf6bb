package katas

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"bdd/model"
	"bdd/model/project"
	"bdd/runner"
	"bdd/spec/wording"
	"bdd/tdd"
)

// A dojo is the project that each kata is tried in. It stays in the user's
// cache, so that a language's runner is installed once.
type dojo struct{ language, dir string }

const dojoName = "kata"

// enterDojo waits until no other benchmark is in a language's dojo, and refuses
// if its tests cannot run.
func enterDojo(ctx context.Context, language string) (d dojo, leave func(), err error) {
	info, _, err := runner.Scaffold(language, dojoName)
	if err != nil {
		return d, nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return d, nil, err
	}
	d = dojo{info.Name, filepath.Join(cache, "bdd", "katas", info.Name, dojoName)}
	if err := os.MkdirAll(d.dir, 0o700); err != nil {
		return d, nil, err
	}
	if leave, err = project.Lock(ctx, filepath.Dir(d.dir)); err != nil {
		return d, nil, err
	}
	if _, err := d.reset(ctx, nil); err != nil {
		leave()
		return d, nil, err
	}
	return d, leave, nil
}

// reset leaves a new project with these files, and the packages that are installed.
func (d dojo) reset(ctx context.Context, files map[string][]byte) (*tdd.Engine, error) {
	entries, err := os.ReadDir(d.dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if slices.Contains([]string{"node_modules", ".venv"}, entry.Name()) {
			continue
		}
		if err := os.RemoveAll(filepath.Join(d.dir, entry.Name())); err != nil {
			return nil, err
		}
	}
	for file, content := range files {
		if err := project.WriteFile(d.dir, file, content); err != nil {
			return nil, err
		}
	}
	engine := tdd.New(d.dir).Unattended()
	done, err := engine.Init(ctx, d.language, dojoName)
	if err == nil && len(done.Missing) > 0 {
		need := done.Missing[0]
		err = model.Refuse("runtime_missing", "katas in %s need %s, which is not installed", done.Language.Title, need.Name).
			Then(model.Next{Action: model.DoInstall, Shell: fmt.Sprintf(`cd "%s" && %s`, d.dir, need.Install), Why: "Install it once, where the katas are tried."})
	}
	return engine, err
}

// start gives the project a kata's tests for these criteria, with no model's help.
func (d dojo) start(ctx context.Context, k kata, criteria []string) (*tdd.Engine, error) {
	words := k.Wording
	words.Criteria = criteria
	type row struct {
		ID     string       `json:"id"`
		Status model.Status `json:"status"`
		model.Wording
	}
	spec, err := json.Marshal(map[string]any{"project": dojoName, "description": k.description, "requirements": []row{{requirement, model.Pending, words}}})
	if err != nil {
		return nil, err
	}
	config := []byte("[wording.severity]\n") // the wording is not what is measured
	for _, rule := range wording.Rules() {
		config = fmt.Appendf(config, "%q = \"off\"\n", rule.ID)
	}
	engine, err := d.reset(ctx, map[string][]byte{project.BacklogFile: spec, project.ConfigFile: config})
	if err != nil {
		return nil, err
	}
	generated, err := engine.Generate(requirement, tdd.Everything, nil)
	if err != nil {
		return nil, err
	}
	for _, planned := range generated.Criteria {
		if planned.Route == model.RoutePending {
			return nil, model.Refuse("bad_kata", "this criterion does not compile (%s): %s", planned.Why, planned.Text)
		}
	}
	_, err = engine.Approve("")
	return engine, err
}
