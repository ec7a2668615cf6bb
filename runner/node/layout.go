package node

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// layout is where a project keeps its tests, and how it writes them.
type layout struct {
	style
	typed, modules  bool
	extension       string // of new files
	importExtension string // of a relative import
	stepsDir        string
	stepsSuffix     string // between a steps file's name and its extension
	supportDir      string
	sample          *definition // one of the project's own
}

// layout follows the project's own steps, then its settings, then the custom.
func (t *Toolchain) layout(definitions []definition) layout {
	l := layout{extension: ".js", modules: t.manifest.Type == "module", stepsDir: t.FeatureDir(), stepsSuffix: ".steps"}
	if t.typed {
		l.extension = ".ts"
	}
	if dir, found := t.configured(l.extension); found {
		l.stepsDir = dir
	}
	if !strings.Contains(path.Base(l.stepsDir), "step") {
		l.stepsDir += "/step_definitions"
	}
	var sample string
	if at := slices.IndexFunc(definitions, func(d definition) bool { return !d.Compiled && !d.Pending }); at >= 0 {
		l.sample = &definitions[at]
		file := l.sample.File
		sample, l.stepsDir, l.extension = l.sample.source.Text, path.Dir(file), path.Ext(file)
		l.stepsSuffix = regexp.MustCompile(`(?i)[._-]?steps?$`).FindString(toolchain.Stem(file))
		l.modules = l.sample.source.find(`^import\b`) != nil || l.modules && l.sample.source.find(`\brequire\(`) == nil
	}
	l.typed = isTyped(l.extension)
	l.modules = l.modules || l.typed
	switch {
	case l.typed && regexp.MustCompile(`from ["']\..*\.ts["']`).MatchString(sample):
		l.importExtension = l.extension
	case t.manifest.Type == "module", len(l.extension) > len(".js"):
		l.importExtension = strings.Replace(l.extension, "ts", "js", 1)
	}
	l.supportDir = path.Join(l.stepsDir, "support")
	if path.Dir(l.stepsDir) != "." && strings.Contains(path.Base(l.stepsDir), "step") {
		l.supportDir = path.Join(path.Dir(l.stepsDir), "support")
	}
	if found := t.sources(func(file string) bool { return toolchain.Stem(file) == worldFile }); len(found) > 0 {
		l.supportDir = path.Dir(found[0])
	}
	l.style = t.style(sample, l.extension)
	return l
}

// style reads Prettier's settings, in any of their formats. A project that has
// none is judged by a sample of its code.
func (t *Toolchain) style(sample, extension string) style {
	settings := slices.Clone(t.manifest.Prettier)
	paths, _ := t.files.List()
	for _, file := range paths {
		if strings.HasPrefix(file, ".prettierrc") || strings.HasPrefix(file, "prettier.config.") {
			settings = append(settings, toolchain.Read(t.files, file)...)
		}
	}
	setting := func(name, fallback string) string {
		if match := regexp.MustCompile(`\b` + name + `["']?\s*[:=]\s*["']?(\w+)`).FindStringSubmatch(string(settings)); match != nil {
			return match[1]
		}
		return fallback
	}
	if len(settings) > 0 {
		sample = ""
	}
	sample = strings.ReplaceAll(sample, "\r", "")
	s := style{quote: `"`, semicolon: ";", commas: setting("trailingComma", "all")}
	if setting("singleQuote", "") == "true" || strings.Count(sample, "'") > strings.Count(sample, `"`) {
		s.quote = "'"
	}
	if setting("semi", "") == "false" || sample != "" && !strings.Contains(sample, ";\n") {
		s.semicolon = ""
	}
	s.width, _ = strconv.Atoi(setting("printWidth", "80"))
	s.indentWidth, _ = strconv.Atoi(setting("tabWidth", "2"))
	// Prettier also takes the indentation from .editorconfig, which the code then shows.
	switch {
	case setting("useTabs", "") == "true":
		s.indent = "\t"
	case setting("tabWidth", "") != "":
		s.indent = strings.Repeat(" ", min(max(s.indentWidth, 1), 16))
	default:
		s.indent = cmp.Or(codegen.IndentOf(sample), codegen.ProjectIndent(t.files, extension, t.Role), "  ")
		s.indentWidth = max(s.indentWidth, len(s.indent))
	}
	return s
}

// sourceDir is where new production code belongs.
func (t *Toolchain) sourceDir() string {
	in := func(dir string) bool {
		return len(t.sources(func(file string) bool { return strings.HasPrefix(file, dir) })) > 0
	}
	if !in("src/") && in("lib/") {
		return "lib"
	}
	return "src"
}

// unitTestPath names a new file of unit tests after the shallowest that exists.
func (t *Toolchain) unitTestPath(name, extension string) string {
	existing := t.sources(isTestName)
	if len(existing) == 0 {
		return "test/" + name + ".test" + extension
	}
	sample := slices.MinFunc(existing, toolchain.ByDepth)
	return path.Join(path.Dir(sample), name+path.Ext(toolchain.Stem(sample))+extension)
}
