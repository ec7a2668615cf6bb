package project

import (
	"bytes"
	"errors"
	"io/fs"

	json "github.com/go-json-experiment/json/v1"

	"bdd/model"
)

// maxRecordValues bounds what a record decodes to, since the three bytes "{},"
// can stand for a large struct.
const maxRecordValues = 2_000_000

// LoadRecord reads one of bdd's own JSON files, as DecodeVersioned does. It
// leaves into alone if there is no such file.
func LoadRecord(files model.Files, path string, version int, into any) (found bool, err error) {
	data, err := files.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err == nil {
		err = DecodeVersioned(path, data, version, into)
	}
	return err == nil, err
}

// SaveRecord writes one of bdd's own JSON files, but never one that LoadRecord would refuse.
func SaveRecord(root, path string, record any) error {
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if CheckSize(path, int64(len(data))) != nil || checkValues(path, data) != nil {
		return model.Refuse(CodeTooLarge, "there is too much to keep in %s, whose limit is %d MiB and %d values", path, MaxFileSize>>20, maxRecordValues).
			Then(model.Next{Action: model.DoStatus})
	}
	return WriteFile(root, path, data)
}

func checkValues(path string, data []byte) error {
	if bytes.Count(data, []byte(",")) < maxRecordValues {
		return nil
	}
	return tooLarge(path, "the file has more than the limit of %d values", maxRecordValues)
}
