// Package katas measures a model on small exercises, each a backlog with
// further criteria that the model never sees.
package katas

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/backlog"
	"bdd/spec/source"
)

const (
	hiddenFile = "hidden.json"
	// A kata is solved as one requirement, so that the model's code never has
	// to leave the sandbox to make way for the next.
	requirement = "REQ-001"
)

type kata struct {
	name, description string
	model.Wording
	hidden []string
}

// find lists the folders of dir that hold a kata, or else dir if it is one.
func find(dir string) ([]string, error) {
	if project.Exists(project.OpenDisk(dir), hiddenFile) {
		return []string{dir}, nil
	}
	entries, err := os.ReadDir(dir)
	var found []string
	for _, entry := range entries {
		if folder := filepath.Join(dir, entry.Name()); project.Exists(project.OpenDisk(folder), hiddenFile) {
			found = append(found, folder)
		}
	}
	if len(found) == 0 {
		refusal := model.Refuse("no_katas", "%s holds no kata", dir)
		if err != nil {
			refusal.Message = err.Error()
		}
		return nil, refusal.Then(model.Next{Why: "A kata is a folder with " + project.BacklogFile + ", and more criteria in " + hiddenFile + "."})
	}
	return found, nil
}

func load(dir string) (kata, error) {
	files := project.OpenDisk(dir)
	spec, err := backlog.Load(files)
	if err != nil {
		return kata{}, err
	}
	k := kata{name: filepath.Base(dir), description: spec.Description}
	for _, r := range slices.Backward(spec.Requirements) {
		k.Wording = model.Wording{Title: r.Title, Story: r.Story, Criteria: slices.Concat(r.Criteria, k.Criteria)}
	}
	if len(spec.Requirements) > 1 {
		k.Title, k.Story = spec.Project, "As a player, I want these functions so that I get the answers that the rules give."
	}
	data, err := files.Read(hiddenFile)
	if err != nil {
		return k, err
	}
	text, err := source.Decode(hiddenFile, data, "bad_kata")
	if err != nil {
		return k, err
	}
	if err := json.Unmarshal([]byte(text.Text), &k.hidden); err != nil {
		return k, fmt.Errorf("%s is not a list of criteria: %w", hiddenFile, err)
	}
	return k, nil
}
