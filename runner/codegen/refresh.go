package codegen

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"

	"bdd/model"
)

const sealNotice = " bdd keeps this file in step with the criteria until you edit it. "

// Refresh writes a file that is bdd's until somebody edits it, under a first
// line that holds its checksum. comment starts a line comment in the file's
// language, and empty text means that the file is no longer needed.
//
// It reports false if the file needs to change but has been edited.
func (d *Drafts) Refresh(path, comment, text, summary string) bool {
	current, exists := d.Read(path)
	header, body, _ := strings.Cut(current, "\n")
	sealed, _ := strings.CutPrefix(strings.TrimSpace(header), comment+sealNotice)
	switch {
	case exists && sealed == checksum(text), !exists && text == "":
		return true
	case exists && sealed != checksum(body):
		return false
	}
	d.Write(path, comment+sealNotice+checksum(text)+"\n\n"+d.Indented(path, text), summary)
	d.open(path).exists = text != ""
	return true
}

// RefreshUnitTests is Refresh for the file of a requirement's unit tests. It asks
// for a hand edit when the criteria may have left an edited file behind. Tests
// that were never bdd's, of criteria for which it writes none, need no such note.
func (d *Drafts) RefreshUnitTests(id, file, comment, text string) {
	current, _ := d.Read(file)
	if !d.Refresh(file, comment, text, "the unit tests of "+id) && (text != "" || IsSealed([]byte(current))) {
		d.ByHand(model.Position{File: file}, "this file has been edited, and may not match the criteria of %s: update its tests, or delete it and generate again", id)
	}
}

// checksum ignores the spacing, which a formatter may change.
func checksum(text string) string {
	var kept []byte
	quoted := false
	for i := 0; i < len(text); i++ {
		c := text[i]
		if quoted || c > ' ' {
			kept = append(kept, c)
		}
		if c == '\\' && i+1 < len(text) {
			i++
			kept = append(kept, text[i])
		}
		quoted = c != '\n' && quoted != (c == '"')
	}
	return fmt.Sprintf("(%.4x)", sha256.Sum256(kept))
}

// IsSealed reports whether a file starts with the line that Refresh writes.
func IsSealed(content []byte) bool {
	header, _, _ := bytes.Cut(content, []byte("\n"))
	return bytes.Contains(header, []byte(sealNotice))
}

// Respell changes the names in a file. One that was bdd's to refresh stays so.
func Respell(content string, respell func(string) string) string {
	header, body, _ := strings.Cut(content, "\n")
	if sum := checksum(body); strings.Contains(header, sealNotice+sum) {
		body = respell(body)
		return strings.Replace(header, sum, checksum(body), 1) + "\n" + body
	}
	return respell(content)
}
