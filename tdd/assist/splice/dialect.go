package splice

import (
	"path"
	"strings"
	"sync"
)

// The languages, as code fences name them.
const (
	golang     = "go"
	java       = "java"
	javascript = "javascript"
	typescript = "typescript"
	rust       = "rust"
	csharp     = "csharp"
	python     = "python"
)

// A dialect is what the splicer must know of a language.
type dialect struct {
	name       string
	indent     string
	public     string   // goes before a declaration that other files use
	fails      string   // the statement that fails with the message %s
	containers []string // keywords of declarations that have members
	values     []string // keywords that come just before any other name
	imports    []string // keywords
	// library says how to import the names that models use without importing them.
	library map[string]string
}

func (d *dialect) isScript() bool { return d.name == javascript || d.name == typescript }

// needsClass reports whether every function must be a member.
func (d *dialect) needsClass() bool { return d.name == java || d.name == csharp }

func dialectOf(file string) *dialect { return dialects()[path.Ext(file)] }

var dialects = sync.OnceValue(func() map[string]*dialect {
	script := dialect{
		name: javascript, indent: "  ", public: "export ", fails: "throw new Error(%s);", containers: []string{"class"}, imports: []string{"import"},
		values: []string{"const", "let", "var", "interface", "enum", "type", "namespace"},
	}
	typed := script
	typed.name = typescript
	return map[string]*dialect{
		".go": {name: golang, indent: "\t"},
		".js": &script, ".mjs": &script, ".cjs": &script, ".jsx": &script,
		".ts": &typed, ".mts": &typed, ".cts": &typed, ".tsx": &typed,
		".java": {
			name: java, indent: "    ", public: "public ", fails: "throw new IllegalArgumentException(%s);",
			containers: []string{"class", "interface", "record"}, values: []string{"enum"}, imports: []string{"import"},
			library: library(map[string]string{
				"import java.util.*;":        "ArrayDeque ArrayList Arrays Collections Comparator Deque HashMap HashSet LinkedHashMap LinkedHashSet LinkedList List Locale Map Objects Optional Queue Set Stack TreeMap TreeSet",
				"import java.util.regex.*;":  "Matcher Pattern",
				"import java.util.stream.*;": "Collectors IntStream Stream",
				"import java.math.*;":        "BigDecimal BigInteger RoundingMode",
			}),
		},
		".cs": {
			name: csharp, indent: "    ", public: "public ", fails: "throw new ArgumentException(%s);",
			containers: []string{"class", "interface", "struct", "record", "namespace"}, values: []string{"enum"}, imports: []string{"using"},
			library: map[string]string{"StringBuilder": "using System.Text;", "Regex": "using System.Text.RegularExpressions;", "CultureInfo": "using System.Globalization;"},
		},
		".rs": {
			name: rust, indent: "    ", public: "pub ", fails: "return Err(%s.into());", containers: []string{"impl"}, imports: []string{"use"},
			values:  []string{"struct", "enum", "trait", "type", "mod", "const", "static", "macro_rules"},
			library: library(map[string]string{"use std::collections::*;": "BTreeMap BTreeSet HashMap HashSet VecDeque"}),
		},
		".py": {
			name: python, indent: "    ", fails: "raise ValueError(%s)", imports: []string{"import", "from"},
			library: library(map[string]string{
				"import *":                  "collections functools itertools json math operator pytest re string",
				"from collections import *": "Counter defaultdict deque",
				"from functools import *":   "lru_cache reduce",
				"from typing import *":      "Dict List Optional Tuple",
			}),
		},
	}
})

// library gives each name its import, which has the name in place of the star.
func library(namesByImport map[string]string) map[string]string {
	imports := map[string]string{}
	for line, names := range namesByImport {
		for name := range strings.FieldsSeq(names) {
			imports[name] = strings.Replace(line, "*", name, 1)
		}
	}
	return imports
}
