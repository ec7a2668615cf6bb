package assist

import (
	"strings"

	"bdd/spec/lookup"
	"bdd/tdd/assist/splice"
)

// lookupWarning leaves comments out, since a model likes to quote the examples there.
func lookupWarning(s *subject, c *candidate) string {
	var before strings.Builder
	for _, doc := range s.docs {
		before.WriteString(splice.WithoutComments(doc.Path, doc.Text))
	}
	return lookup.Warning(s.Wording, before.String(), splice.WithoutComments(s.docs[0].Path, c.code))
}
