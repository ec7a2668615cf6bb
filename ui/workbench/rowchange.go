package workbench

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
)

// rowChange is what a staged backlog file does to one requirement. It is read
// from the bytes, so no label can make a file seem to do less than it does.
type rowChange struct {
	alone    bool // nothing else in the file differs
	reworded bool
	wording  model.Wording // as it will be
	fields   []string      // its other fields that differ, with their new values
}

func (c rowChange) String() string {
	if c.reworded {
		return strings.Join(append([]string{"the wording above"}, c.fields...), ", ")
	}
	return strings.Join(c.fields, ", ")
}

type jsonObject = map[string]json.RawMessage

func sameJSON(a, b json.RawMessage) bool { return bytes.Equal(a, b) }

func compareRow(file model.FileChange, id string) rowChange {
	if id == "" || !strings.HasPrefix(file.Path, project.SpecDir+"/") || path.Dir(file.Path) == project.EvidenceDir {
		return rowChange{}
	}
	before, after := cutRow(file.Before, id), cutRow(file.After, id)
	if before.file == nil || after.row == nil || !maps.EqualFunc(before.file, after.file, sameJSON) || !slices.EqualFunc(before.others, after.others, sameJSON) ||
		before.row != nil && before.at != after.at {
		return rowChange{}
	}
	change := rowChange{alone: true, wording: after.wording}
	names := slices.Concat(slices.Collect(maps.Keys(before.row)), slices.Collect(maps.Keys(after.row)))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		var value bytes.Buffer
		switch {
		case name == "id" || sameJSON(before.row[name], after.row[name]):
		case name == "title" || name == "story" || name == "acceptanceCriteria":
			change.reworded = true
		case json.Compact(&value, after.row[name]) != nil:
			change.fields = append(change.fields, "no "+name)
		default:
			change.fields = append(change.fields, name+": "+value.String())
		}
	}
	return change
}

// cutBacklog is a backlog file with one requirement taken out of it.
type cutBacklog struct {
	file, row jsonObject
	others    []json.RawMessage
	at        int // where the row stood among them
	wording   model.Wording
}

// cutRow returns nothing for a file that is no backlog.
func cutRow(content []byte, id string) cutBacklog {
	var cut cutBacklog
	var rows []json.RawMessage
	if json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &cut.file) != nil || json.Unmarshal(cut.file["requirements"], &rows) != nil {
		return cutBacklog{}
	}
	delete(cut.file, "requirements")
	quoted := []byte(`"` + id + `"`)
	for _, text := range rows {
		var row jsonObject
		if cut.row == nil && bytes.Contains(text, quoted) && json.Unmarshal(text, &row) == nil && sameJSON(row["id"], quoted) && json.Unmarshal(text, &cut.wording) == nil {
			cut.row, cut.at = row, len(cut.others)
		} else {
			cut.others = append(cut.others, text)
		}
	}
	return cut
}
