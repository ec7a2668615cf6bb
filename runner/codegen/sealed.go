package codegen

import "bytes"

// IsSealed reports whether a file starts with the line that Refresh writes.
func IsSealed(content []byte) bool {
	header, _, _ := bytes.Cut(content, []byte("\n"))
	return bytes.Contains(header, []byte(sealNotice))
}
