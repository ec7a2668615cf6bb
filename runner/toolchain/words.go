package toolchain

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words splits a project's name into lower-case ASCII words, from which a
// language makes a package name. Accents are dropped.
func Words(name string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
	return strings.FieldsFunc(plain, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}
