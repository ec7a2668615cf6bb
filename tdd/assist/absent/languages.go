package absent

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/model/project"
	"bdd/runner/toolchain"
	"bdd/tdd/assist/splice"
)

var (
	goModule  = lazy.Regexp(`(?m)^module\s+"?([^\s"]+)`)
	goPackage = lazy.Regexp(`(?m)^package (\w+)`)
	goImport  = lazy.Regexp(`(?m)^(?:import)?[ \t]*(\w*)[ \t]*"([^"]+)"[ \t]*$`)
)

// inGo finds the module's packages that have no code, the test's own among them.
func (s *search) inGo(test splice.File) {
	start := func(dir, name string, wants []string) {
		if !s.has(func(file string) bool {
			return path.Dir(file) == dir && path.Ext(file) == ".go" && !strings.HasSuffix(file, "_test.go")
		}) {
			s.add(path.Join(dir, name+".go"), "package "+name+"\n", wants)
		}
	}
	root := s.above(test.Path, "go.mod")
	module := first(goModule().FindStringSubmatch(s.text(path.Join(root, "go.mod"))))
	for _, match := range goImport().FindAllStringSubmatch(test.Text, -1) {
		if inside, own := strings.CutPrefix(match[2]+"/", module+"/"); own {
			name := strings.Join(toolchain.Words(path.Base(match[2])), "")
			start(path.Join(root, inside), name, taken(test, cmp.Or(match[1], name)))
		}
	}
	if name := first(goPackage().FindStringSubmatch(test.Text)); strings.Contains(s.Failure, "undefined: ") && !strings.HasSuffix(name, "_test") {
		start(path.Dir(test.Path), name, nil)
	}
}

var scriptImport = lazy.Regexp(`(?:import\s+([^;'"]*?)\s*from\s*|(?:const|let|var)\s+([^;='"]*?)\s*=\s*require\()["'](\.\.?/[^"']+)["']`)

// inScript finds the relative imports that lead nowhere.
func (s *search) inScript(test splice.File) {
	for _, match := range scriptImport().FindAllStringSubmatch(test.Text, -1) {
		file := path.Join(path.Dir(test.Path), match[3])
		stem, extension := file, path.Ext(test.Path)
		if splice.Supports(file) {
			extension = path.Ext(file)
			stem = strings.TrimSuffix(file, extension)
		}
		if splice.Language(test.Path) == "typescript" { // it imports a file by the name of its output
			extension = strings.Replace(extension, "js", "ts", 1)
		}
		if !project.Exists(s, file) && !s.has(func(other string) bool {
			return strings.HasPrefix(other, file+"/") || splice.Supports(other) && strings.TrimSuffix(other, path.Ext(other)) == stem
		}) {
			s.add(stem+extension, "", taken(test, match[1]+match[2]))
		}
	}
}

var (
	pythonImport = lazy.Regexp(`(?m)^[ \t]*(?:from (\w[\w.]*) import (\([^)]*\)|.*)|import (\w[\w.]*)(.*))`)
	noModule     = lazy.Regexp(`No module named '([\w.]+)'`)
	noName       = lazy.Regexp(`cannot import name '(\w+)' from '([\w.]+)'`)
)

// inPython goes by the failure, since only a run knows which packages are installed.
func (s *search) inPython(test splice.File) {
	missing := first(noModule().FindStringSubmatch(s.Failure))
	if name := noName().FindStringSubmatch(s.Failure); name != nil && strings.Contains(test.Text, name[1]+".") && name[1] == strings.ToLower(name[1]) {
		s.addModule(name[2]+"."+name[1], taken(test, name[1]))
	}
	top, _, _ := strings.Cut(missing, ".")
	for _, match := range pythonImport().FindAllStringSubmatch(test.Text, -1) {
		// Python stops at the first that is missing, and the package may lack more.
		if module := match[1] + match[3]; strings.HasPrefix(module+".", top+".") {
			s.addModule(module, taken(test, match[2]+match[4]+" "+path.Ext("."+match[3])))
		}
	}
}

func (s *search) addModule(module string, wants []string) {
	parts := strings.Split(module, ".")
	holds := func(dir string) bool {
		return s.has(func(file string) bool { return strings.HasPrefix(file, dir+"/") })
	}
	root, known := ".", false
	if holds("src") {
		root = "src"
	}
	for _, file := range s.paths {
		if before, _, inside := strings.Cut("/"+file, "/"+parts[0]+"/"); inside && path.Ext(file) == ".py" && s.Role(file) == model.RoleCode {
			root, known = "."+before, true
			break
		}
	}
	// A package that the build names is somebody else's, and only needs installing.
	if !known && s.has(func(file string) bool {
		return s.Role(file) == model.RoleBuild && strings.Contains(strings.ToLower(s.text(file)), strings.ToLower(parts[0]))
	}) {
		return
	}
	stem := path.Join(root, path.Join(parts...))
	var packages []model.Edit
	for dir := path.Dir(stem); dir != path.Clean(root) && !holds(dir); dir = path.Dir(dir) {
		packages = append(packages, model.Edit{Path: dir + "/__init__.py", Content: []byte{}, Summary: "a new package"})
	}
	if !holds(stem) {
		s.add(stem+".py", "", wants, packages...)
	}
}

var (
	crateName = lazy.Regexp(`(?m)^\s*name\s*=\s*"([^"]+)"`)
	rustPath  = lazy.Regexp(`\b(\w+)::([a-z]\w*)(::\{[^}]*\}|::\w+)?`)
)

// inRust finds the modules that the crate's root does not have.
func (s *search) inRust(test splice.File) {
	root := s.above(test.Path, "Cargo.toml")
	crate := strings.ReplaceAll(first(crateName().FindStringSubmatch(s.text(path.Join(root, "Cargo.toml")))), "-", "_")
	library := path.Join(root, "src", "lib.rs")
	for _, match := range rustPath().FindAllStringSubmatch(test.Text, -1) {
		module, text := match[2], s.text(library)
		file := path.Join(root, "src", module+".rs")
		known := splice.Mentions(splice.WithoutComments(library, text), module) > 0 && !slices.ContainsFunc(s.found, func(f File) bool { return f.Path == file })
		if match[1] != crate || known || !strings.Contains(test.Text, module+"::") {
			continue
		}
		newline := "\n"
		if strings.Contains(text, "\r\n") {
			newline = "\r\n"
		}
		text = strings.TrimLeft(strings.TrimRight(text, "\r\n")+newline+newline, "\r\n") + "pub mod " + module + ";" + newline
		s.add(file, "", taken(test, module+match[3]), model.Edit{Path: library, Content: []byte(text), Summary: "declares " + module})
	}
}

var (
	javaPackage = lazy.Regexp(`(?m)^package ([\w.]+);`)
	javaImport  = lazy.Regexp(`(?m)^import (?:static )?([a-z][\w.]*?)\.([A-Z]\w*)[;.]`)
	javaSymbol  = lazy.Regexp(`symbol:\s+(?:class|variable) ([A-Z]\w*)`)
)

// inJava finds the classes that are unknown: where they are imported from, if
// that is the project's own domain, or else in the test's package.
func (s *search) inJava(test splice.File) {
	module, _, found := strings.Cut("/"+test.Path, "/src/test/")
	if !found {
		return
	}
	own, classes := first(javaPackage().FindStringSubmatch(test.Text)), map[string]string{}
	var names []string
	for _, match := range javaSymbol().FindAllStringSubmatch(s.Failure, -1) {
		classes[match[1]], names = own, append(names, match[1])
	}
	for _, match := range javaImport().FindAllStringSubmatch(test.Text, -1) {
		if classes[match[2]] = match[1]; strings.Contains(s.Failure, "package "+match[1]+" does not exist") {
			names = append(names, match[2])
		}
	}
	domain := func(pkg string) []string { parts := strings.Split(pkg, "."); return parts[:min(2, len(parts))] }
	for _, name := range names {
		pkg, start := classes[name], ""
		if pkg != "" {
			start = "package " + pkg + ";\n"
		}
		if splice.Mentions(test.Text, name) > 0 && slices.Equal(domain(pkg), domain(own)) && !s.has(func(file string) bool { return path.Base(file) == name+".java" }) {
			s.add(path.Join(".", module, "src/main/java", strings.ReplaceAll(pkg, ".", "/"), name+".java"), start, []string{name})
		}
	}
}

var csharpSymbol = lazy.Regexp(`(?:type or namespace name|The name) '([A-Z]\w*)' (?:could not be found|does not exist in the current)`)

// inCSharp gives each unknown class a file in the production project that the tests refer to.
func (s *search) inCSharp(test splice.File) {
	at := slices.IndexFunc(s.paths, func(file string) bool {
		return path.Ext(file) == ".csproj" && s.Role(path.Join(path.Dir(file), "Class.cs")) == model.RoleCode
	})
	for _, match := range csharpSymbol().FindAllStringSubmatch(s.Failure, -1) {
		if name := match[1]; at >= 0 && splice.Mentions(test.Text, name) > 0 && !strings.Contains(test.Text, "using "+name) {
			s.add(path.Join(path.Dir(s.paths[at]), name+".cs"), "namespace "+strings.TrimSuffix(path.Base(s.paths[at]), ".csproj")+";\n", []string{name})
		}
	}
}
