package rust

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// unitTarget is the one program that holds every requirement's unit tests, since each program is linked separately.
const unitTarget = "criteria"

const unitRoot = `//! The unit tests of each requirement's criteria.

#![recursion_limit = "4096"] // a level or two for each element of a list
#![allow(clippy::approx_constant, clippy::excessive_precision)]

#[path = %s]
mod probe;
`

// UnitTestFiles implements toolchain.Toolchain. The second name is the original bdd's.
func (t *Toolchain) UnitTestFiles(id string) []string {
	paths, _ := t.files.List()
	name := moduleName(codegen.Group(id))
	var files []string
	for _, file := range paths {
		if strings.HasSuffix("/"+file, "/tests/"+unitTarget+"/"+name+".rs") || strings.HasSuffix("/"+file, "/tests/"+name+"_test.rs") {
			files = append(files, file)
		}
	}
	return files
}

// refreshUnitTests writes the requirement's unit tests, unless somebody has edited them.
func (g *generator) refreshUnitTests() {
	var parts, blanks []string
	for _, table := range g.plan.Tables {
		parts = append(parts, tableTests(table))
	}
	for _, script := range g.plan.Scripts {
		lines := []string{"let mut probe = Probe::default();"}
		for _, binding := range script.Bindings {
			lines = append(lines, statements(binding, nil)...)
		}
		comment, head := "// "+codegen.OneLine(script.Text)+"\n", fmt.Sprintf("#[test]\nfn criterion_%d() {", script.Criterion)
		if script.IsBlank() {
			blanks = append(blanks, comment+head+"}\n")
		} else {
			parts = append(parts, comment+block(head+"\n", lines...))
		}
	}
	if len(parts) > 0 {
		parts = slices.Insert(parts, 0, "use crate::probe::*;\n")
	}
	id, home := g.plan.Requirement.ID, g.suite.crate
	name := moduleName(codegen.Group(id))
	// The shared program needs the probe, which only compiled steps bring.
	if _, exists := g.Read(home.path("tests", name+"_test.rs")); len(blanks) > 0 && !exists {
		g.Write(home.path("tests", name+"_test.rs"), strings.Join(blanks, "\n"), "the unit tests of "+id)
	}
	file, root := home.path("tests", unitTarget, name+".rs"), home.path("tests", unitTarget, "main.rs")
	g.RefreshUnitTests(id, file, "//", strings.Join(parts, "\n"))
	text, started := g.Read(root)
	if _, exists := g.Read(file); !exists {
		if started {
			g.Write(root, strings.Replace(text, "\nmod "+name+";\n", "\n", 1), "drops "+name)
		}
		return
	}
	if !started {
		probe, _ := filepath.Rel(path.Dir(root), g.probePath("mod.rs"))
		g.Write(root, fmt.Sprintf(unitRoot, quote(filepath.ToSlash(probe))), "runs the unit tests")
		if !home.findsTests() {
			appendTo(g.Drafts, home.path(manifestFile), fmt.Sprintf("[[test]]\nname = %q\n", unitTarget), "the unit tests")
		}
	}
	declare(g.Drafts, root, name)
}

func tableTests(table model.Table) string {
	lines := []string{"calls::" + callName(table.Function) + ";"}
	for _, row := range table.Rows {
		args := make([]string, len(row.Args))
		for i, arg := range row.Args {
			args[i] = literal(arg, table.Columns[i].Type)
		}
		check := "returns(" + literal(row.Want, table.Want) + ")"
		if row.Want == "" {
			check = "fails(" + literal(row.Error, model.Type{Scalar: model.String}) + ")"
		}
		lines = append(lines, fmt.Sprintf("criterion_%d: %s => %s,", row.Criterion, list(args), check))
	}
	return "cases! {\n    " + strings.Join(lines, "\n    ") + "\n}\n"
}
