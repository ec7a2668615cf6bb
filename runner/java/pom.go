package java

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"bdd/runner/codegen"
)

func declareInPom(pom string, needs buildNeeds) (string, bool) {
	var lines []string
	for _, d := range needs.dependencies {
		lines = append(lines, "<dependency>", "\t<groupId>"+d[0]+"</groupId>", "\t<artifactId>"+d[1]+"</artifactId>")
		if d[2] != "" {
			lines = append(lines, "\t<version>"+d[2]+"</version>")
		}
		lines = append(lines, "\t<scope>test</scope>", "</dependency>")
	}
	pom, ok := appendXML(pom, []string{"project", "dependencies"}, lines)
	// Maven 3.8's own choice of Surefire is too old for the JUnit Platform.
	if ok && needs.framework == jupiter && !needs.has("maven-surefire-plugin") && !needs.has("spring-boot-starter-parent") {
		return appendXML(pom, []string{"project", "build", "plugins"},
			[]string{"<plugin>", "\t<artifactId>maven-surefire-plugin</artifactId>", "\t<version>" + surefireVersion + "</version>", "</plugin>"})
	}
	return pom, ok
}

// appendXML adds lines, indented by tabs, to the element at a path, which it makes if need be.
func appendXML(text string, at, lines []string) (string, bool) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	decoder.Entity = xml.HTMLEntity
	var open []string
	for {
		from := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		if err != nil && len(at) == 1 {
			return "", false
		} else if err != nil {
			last := at[len(at)-1]
			return appendXML(text, at[:len(at)-1], slices.Concat([]string{"<" + last + ">"}, indented(lines, "\t"), []string{"</" + last + ">"}))
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, token.Name.Local)
		case xml.EndElement:
			if slices.Equal(open, at) {
				before, rest := strings.TrimRight(text[:from], " \t\n"), text[from:]
				if from == int(decoder.InputOffset()) { // it is written <name/>
					before, rest = strings.TrimSuffix(before, "/>")+">", "</"+token.Name.Local+">"+rest
				}
				unit := cmp.Or(codegen.IndentAt(text, max(0, strings.Index(text, "<modelVersion"))), "  ")
				added := strings.ReplaceAll(strings.Join(indented(lines, strings.Repeat("\t", len(at))), "\n"), "\t", unit)
				return fmt.Sprintf("%s\n%s\n%s%s", before, added, strings.Repeat(unit, len(at)-1), rest), true
			}
			open = open[:max(0, len(open)-1)]
		}
	}
}

func indented(lines []string, indent string) (all []string) {
	for _, line := range lines {
		all = append(all, indent+line)
	}
	return all
}
