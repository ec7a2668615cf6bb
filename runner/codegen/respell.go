package codegen

import "strings"

// Respell changes the names in a file. One that was bdd's to refresh stays so.
func Respell(content string, respell func(string) string) string {
	header, body, _ := strings.Cut(content, "\n")
	if sum := checksum(body); strings.Contains(header, sealNotice+sum) {
		body = respell(body)
		return strings.Replace(header, sum, checksum(body), 1) + "\n" + body
	}
	return respell(content)
}
