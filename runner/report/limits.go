package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxSize bounds one report file.
	MaxSize = 128 << 20
	// maxResults bounds the tests of one report.
	maxResults = 200_000
	// maxParts bounds the XML tags of a report, and the JSON values of one
	// feature or message. Each takes far more room in memory than in the file.
	maxParts = 2_000_000
)

var errPastLimit = errors.New("it is past the limit")

func errTooLarge() error { return fmt.Errorf("%w of %d MiB", errPastLimit, MaxSize>>20) }

func checkResults(n int) error {
	if n > maxResults {
		return fmt.Errorf("%w of %d tests", errPastLimit, maxResults)
	}
	return nil
}

// text is a report, decoded to UTF-8 by its byte order mark, that fails when it passes a limit.
type text struct {
	decoded     io.Reader
	separator   byte // there is one for each part
	size, parts int
}

// newText decodes a report that has no mark with unmarked.
func newText(r io.Reader, unmarked transform.Transformer, separator byte) *text {
	return &text{decoded: transform.NewReader(r, unicode.BOMOverride(unmarked)), separator: separator}
}

func (t *text) Read(data []byte) (int, error) {
	n, err := t.decoded.Read(data)
	t.size, t.parts = t.size+n, t.parts+bytes.Count(data[:n], []byte{t.separator})
	switch {
	case t.size > MaxSize:
		return 0, errTooLarge()
	case t.parts > maxParts:
		return 0, fmt.Errorf("%w of %d tags or values", errPastLimit, maxParts)
	}
	return n, err
}

// tolerant takes a message that a runner cut in the middle of a character.
var tolerant = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// jsonValues reads a report one value at a time.
type jsonValues struct {
	*jsontext.Decoder
	text *text
}

func newJSONValues(r io.Reader) jsonValues {
	text := newText(r, transform.Nop, ',')
	return jsonValues{jsontext.NewDecoder(text, tolerant), text}
}

func (v jsonValues) next(into any, options ...json.Options) error {
	v.text.parts = 0
	return json.UnmarshalDecode(v.Decoder, into, options...)
}
