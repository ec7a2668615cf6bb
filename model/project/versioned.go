package project

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	json "github.com/go-json-experiment/json/v1"

	"bdd/model"
)

// DecodeVersioned reads one of bdd's own JSON files, whose top-level "version"
// must be from 1 to version. The path is for messages.
func DecodeVersioned(path string, data []byte, version int, into any) error {
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	stated := versionOf(data)
	if stated > version {
		return model.Refuse("newer_format", "the file is in format version %d, and this bdd reads up to version %d", stated, version).
			In(model.Position{File: path}, "Use the newer bdd that wrote it.")
	}
	if err := checkValues(path, data); err != nil {
		return err
	}
	err := json.Unmarshal(data, into)
	if err == nil && stated < 1 {
		err = errors.New(`it has no "version"`)
	}
	if err == nil {
		return nil
	}
	at := model.Position{File: path}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at.Line = lineAt(data, int(syntax.Offset)-1)
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		at.Line = lineAt(data, int(mistyped.Offset)-1)
		err = errors.New("a JSON " + mistyped.Value + " does not belong here")
	}
	return model.Refuse("damaged_file", "the file is damaged: %v", err).In(at, "Repair the file, or delete it.")
}

// versionOf reads only as far as the top-level "version", which bdd writes
// first. It is 0 if there is none.
func versionOf(data []byte) (version int) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), json.DefaultOptionsV1())
	for _, err := decoder.ReadToken(); err == nil; err = decoder.SkipValue() {
		if key, _ := decoder.ReadToken(); key.Kind() == '"' && key.String() == "version" {
			value, _ := decoder.ReadValue()
			version, _ = strconv.Atoi(string(value)) // decoding the whole file reports it
			break
		}
	}
	return version
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n"))
}
