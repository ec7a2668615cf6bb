package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"

	"bdd/model/lazy"
)

// forbiddenInXML matches the control characters that runners copy from a test's
// output, raw or as references, and that an XML parser has to refuse.
var forbiddenInXML = lazy.Regexp(`&#(?:x0*(?:[0-8BCEFbcef]|1[0-9A-Fa-f])|0*(?:[0-8]|1[124-9]|2\d|3[01]));`)

// eachElement calls visit at the start of each element under one of the roots.
// visit may decode the whole element.
func eachElement(r io.Reader, roots []string, visit func(*xml.Decoder, *xml.StartElement) error) error {
	content, err := io.ReadAll(newText(r, unicode.UTF8.NewDecoder(), '<'))
	if err != nil {
		return err
	}
	content = slices.DeleteFunc(content, func(b byte) bool { return b < ' ' && b != '\t' && b != '\n' && b != '\r' })
	decoder := xml.NewDecoder(bytes.NewReader(forbiddenInXML().ReplaceAll(content, nil)))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for rooted := false; ; {
		token, err := decoder.Token()
		if err != nil {
			if rooted && errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		start, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if !rooted && !slices.Contains(roots, start.Name.Local) {
			return fmt.Errorf("it starts with <%s>", start.Name.Local)
		}
		rooted = true
		if err := visit(decoder, &start); err != nil {
			return err
		}
	}
}
