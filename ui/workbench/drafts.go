package workbench

import (
	"errors"
	"io/fs"
	"os"

	"bdd/model"
	"bdd/model/project"
)

const draftVersion = 1

type draftFile struct {
	Version int `json:"version"`
	model.Wording
}

// draftPath is by digest because a broken backlog's id could be any text.
func draftPath(id string) string {
	return project.PrivateDir + "/drafts/" + project.Digest(id) + ".json"
}

func saveDraft(root, id string, wording model.Wording) error {
	return project.SaveRecord(root, draftPath(id), draftFile{draftVersion, wording})
}

func loadDraft(root, id string) (wording model.Wording, found bool, err error) {
	var draft draftFile
	found, err = project.LoadRecord(project.OpenDisk(root), draftPath(id), draftVersion, &draft)
	return draft.Wording, found, err
}

func dropDraft(root, id string) error {
	name, err := project.Resolve(root, draftPath(id))
	if err == nil {
		err = os.Remove(name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
