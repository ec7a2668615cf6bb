package dotnet

import (
	"path"
	"slices"
	"strings"

	"bdd/model/lazy"
	"bdd/model/project"
	"bdd/runner/toolchain"
)

var (
	xmlComment       = lazy.Regexp(`(?s)<!--.*?-->`)
	packageReference = lazy.Regexp(`(?:<(?:Package)?Reference\b[^>]*?\bInclude|\bSdk)\s*=\s*["']([^"',/]+)`)
	projectReference = lazy.Regexp(`<ProjectReference\b[^>]*?\bInclude\s*=\s*["']([^"']+)`)
)

func isProject(file string) bool { return strings.HasSuffix(file, ".csproj") }

// readProjects reads every project, the deepest first. Like MSBuild, it passes
// over folders whose names start with a dot.
func (t *Toolchain) readProjects() (all []*csproj) {
	visible := slices.DeleteFunc(slices.Clone(t.paths), func(file string) bool { return strings.Contains("/"+file, "/.") })
	for _, file := range visible {
		if isProject(file) {
			all = append(all, t.readProject(file))
		}
	}
	slices.SortStableFunc(all, func(a, b *csproj) int { return toolchain.ByDepth(b.path, a.path) })
	for _, file := range visible {
		if path.Ext(file) != ".cs" || isCodeBehind(file) {
			continue
		}
		if p := around(all, file); p != nil {
			p.sources = append(p.sources, file)
		}
	}
	return all
}

func (t *Toolchain) readProject(file string) *csproj {
	p := &csproj{path: file}
	p.settings = xmlComment().ReplaceAllString(t.read(file), "")
	own := p.settings
	p.settings += xmlComment().ReplaceAllString(t.read(t.nearest(file, "Directory.Build.props")), "")
	// Only MSBuild can decide a condition, and the usual one goes by the project's name.
	declared := p.settings
	if strings.Contains(p.settings[len(own):], "Condition") && !namedAsTests().MatchString(file) {
		declared = own
	}
	for _, m := range packageReference().FindAllStringSubmatch(declared, -1) {
		p.packages = append(p.packages, strings.ToLower(m[1]))
	}
	for _, m := range projectReference().FindAllStringSubmatch(own, -1) {
		p.references = append(p.references, path.Join(p.dir(), strings.ReplaceAll(m[1], `\`, "/")))
	}
	return p
}

var namedAsTests = lazy.Regexp(`(?:Tests?|Specs?)\.csproj$`)

// nearest finds the file of this name that governs another, or returns "".
func (t *Toolchain) nearest(file, name string) string {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if found := path.Join(dir, name); project.Exists(t.files, found) {
			return found
		} else if dir == "." {
			return ""
		}
	}
}

func around(projects []*csproj, file string) *csproj {
	for _, p := range projects {
		if dir := p.dir(); dir == "." || strings.HasPrefix(file, dir+"/") {
			return p
		}
	}
	return nil
}

// projectOf returns the project that a file belongs to, or nil.
func (t *Toolchain) projectOf(file string) *csproj { return around(t.projects(), file) }

// home is the test project for a feature: the one around it, else the first
// with Cucumber, else any. With no test project it is the one that Setup adds.
func (t *Toolchain) home(feature string) *csproj {
	if p := t.projectOf(feature); feature != "" && p != nil && p.hasCucumber() {
		return p
	}
	runs := func(p *csproj) bool {
		return p.hasCucumber() && slices.ContainsFunc(t.paths, func(file string) bool { return project.IsFeature(file) && t.projectOf(file) == p })
	}
	for _, suits := range []func(*csproj) bool{runs, (*csproj).hasCucumber, (*csproj).isTests} {
		if at := slices.IndexFunc(t.projects(), suits); at >= 0 {
			return t.projects()[at]
		}
	}
	tested := t.namesake(t.projects(), toolchain.Stem(t.entry))
	return &csproj{path: testsOf(toolchain.Stem(tested.path)), references: []string{tested.path}}
}

// namesake picks the project with the longest name that starts this one, or else the first.
func (t *Toolchain) namesake(projects []*csproj, name string) *csproj {
	best, length := &csproj{path: t.entry}, -1
	for _, p := range projects {
		shared := 0
		if strings.HasPrefix(name, toolchain.Stem(p.path)) {
			shared = len(toolchain.Stem(p.path))
		}
		if shared > length {
			best, length = p, shared
		}
	}
	return best
}

// tested lists the production projects that a test project can see.
func (t *Toolchain) tested(tests *csproj) (all []*csproj) {
	if tests.holdsProduction() {
		return []*csproj{tests}
	}
	for queue := slices.Clone(tests.references); len(queue) > 0; queue = queue[1:] {
		at := slices.IndexFunc(t.projects(), func(p *csproj) bool { return p.path == queue[0] && !p.isTests() })
		if at >= 0 && !slices.Contains(all, t.projects()[at]) {
			all, queue = append(all, t.projects()[at]), append(queue, t.projects()[at].references...)
		}
	}
	return all
}
