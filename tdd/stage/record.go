package stage

import (
	"encoding/json"
	"errors"
	"io/fs"

	"bdd/model"
	"bdd/model/project"
)

// Journals and undo records write to the project with no gate, and a clone can
// bring its own. So each carries the fingerprint of checkoutFile, which no
// other copy of the project shares.
const checkoutFile = project.PrivateDir + "/journal/checkout"

// maxRecordSize leaves a record room for several versions of the largest file.
const maxRecordSize = 16 * project.MaxFileSize

// markCheckout returns this checkout's fingerprint, giving it one if it has none.
func markCheckout(root string) (string, error) {
	if fingerprint, err := project.Fingerprint(root, checkoutFile); !errors.Is(err, fs.ErrNotExist) {
		return fingerprint, project.CannotWrite(checkoutFile, err)
	}
	const note = "This file tells this copy of the project from any other.\n"
	if err := project.WriteFile(root, checkoutFile, []byte(note)); err != nil {
		return "", err
	}
	return project.Fingerprint(root, checkoutFile)
}

func isThisCheckout(root, fingerprint string) bool {
	ours, err := project.Fingerprint(root, checkoutFile)
	return err == nil && fingerprint == ours
}

// readRecord is read for a file that may be a journal or an undo record.
func readRecord(root, path string) ([]byte, error) {
	return orAbsent(project.OpenDisk(root).ReadUpTo(path, maxRecordSize))
}

// encodeRecord refuses to make a record that readRecord would refuse.
func encodeRecord(record any) ([]byte, error) {
	data, err := json.Marshal(record)
	if len(data) <= maxRecordSize {
		return data, err
	}
	return nil, model.Refuse(project.CodeTooLarge, "the change needs more than the %d MiB that one step may take", maxRecordSize>>20).
		Then(model.Next{Action: model.DoReview, Why: "Take the change sets one at a time."})
}
