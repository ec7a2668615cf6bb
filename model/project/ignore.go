package project

import (
	"path"
	"slices"
	"strings"
)

const (
	byteOrderMark = "\ufeff"
	// maxIgnoreSize is low because every file meets every rule.
	maxIgnoreSize = 1 << 20
)

// An ignoreRule is one line of a .gitignore file.
type ignoreRule struct {
	dir      string // where the file is: empty, or ending in a slash
	globs    []glob // one for each name in the pattern
	anchored bool   // it matches the path below dir, and not a name at any depth
	dirOnly  bool
	negated  bool
}

// ignoring is what git would leave out of one folder.
type ignoring struct {
	rules      []ignoreRule
	repository *repository // nil outside one
	all        bool        // the folder itself is ignored, and is entered only for what git tracks
}

// rootIgnoring is what is in force before the project's own folder is read.
func rootIgnoring(root string) ignoring {
	if r := repositoryOf(root); r != nil {
		return ignoring{}.within(r)
	}
	return ignoring{}
}

// within is what is in force at the top of a repository that lies in this folder.
func (g ignoring) within(r *repository) ignoring {
	return ignoring{rules: slices.Concat(g.rules, r.excludes), repository: r}
}

// ignores is matches, except that no rule applies to what git already tracks.
func (g ignoring) ignores(path string, isDir bool) bool {
	return g.matches(path, isDir) && !g.repository.tracks(path, isDir)
}

func parseIgnore(dir string, content []byte) []ignoreRule {
	if len(content) > maxIgnoreSize { // like one that cannot be read, it hides nothing
		return nil
	}
	var rules []ignoreRule
	for line := range strings.Lines(strings.TrimPrefix(string(content), byteOrderMark)) {
		line = strings.TrimRight(line, "\r\n")
		pattern := strings.TrimRight(line, " ")
		if strings.HasSuffix(pattern, `\`) && pattern != line {
			pattern += " "
		}
		if pattern == "" || pattern[0] == '#' {
			continue
		}
		rule := ignoreRule{dir: dir}
		pattern, rule.negated = strings.CutPrefix(pattern, "!")
		pattern, rule.dirOnly = strings.CutSuffix(pattern, "/")
		rule.anchored = strings.Contains(pattern, "/")
		for name := range strings.SplitSeq(strings.TrimPrefix(pattern, "/"), "/") {
			rule.globs = append(rule.globs, newGlob(name))
		}
		if len(rule.globs) == 2 && rule.globs[0].pattern == "**" { // **/name is just name
			rule.globs, rule.anchored = rule.globs[1:], false
		}
		rules = append(rules, rule)
	}
	return rules
}

// matches reports whether the rules cover the entry at path. The last pattern that matches decides.
func (g ignoring) matches(path string, isDir bool) bool {
	if g.all {
		return true
	}
	name := path[strings.LastIndexByte(path, '/')+1:]
	for i := range slices.Backward(g.rules) {
		rule := &g.rules[i]
		own := &rule.globs[len(rule.globs)-1]
		if rule.dirOnly && !isDir || !own.mayMatch(name) || !own.matches(name) {
			continue
		}
		if !rule.anchored || matchPath(rule.globs, path[len(rule.dir):]) {
			return !rule.negated
		}
	}
	return false
}

// matchPath matches globs to a path's names. Only the latest ** is ever
// retried, which is enough, and keeps a pattern full of them from taking for ever.
func matchPath(globs []glob, path string) bool {
	var retryGlobs []glob
	var retryPath string
	for path != "" {
		name, rest, _ := strings.Cut(path, "/")
		switch {
		case len(globs) > 0 && globs[0].pattern == "**":
			if len(globs) == 1 {
				return true
			}
			globs = globs[1:]
			retryGlobs, retryPath = globs, path
		case len(globs) > 0 && globs[0].matches(name):
			globs, path = globs[1:], rest
		case retryGlobs == nil:
			return false
		default:
			_, retryPath, _ = strings.Cut(retryPath, "/")
			globs, path = retryGlobs, retryPath
		}
	}
	return len(globs) == 0
}

// A glob matches one name. Every file meets every rule, so what is literal in
// the pattern is tried first, cheapest part first.
type glob struct {
	pattern     string
	first, last byte   // that a name must have, or 0 for any
	needle      string // that a name must contain
}

func newGlob(pattern string) glob {
	const special = `*?[]\`
	g := glob{pattern: strings.ReplaceAll(pattern, "[!", "[^"), needle: strings.TrimLeft(pattern, "*")}
	if end := strings.IndexAny(g.needle, special); end >= 0 {
		g.needle = g.needle[:end]
	}
	if pattern != "" && !strings.ContainsAny(pattern[:1], special) {
		g.first = pattern[0]
	}
	if pattern != "" && !strings.ContainsAny(pattern[len(pattern)-1:], special) {
		g.last = pattern[len(pattern)-1]
	}
	return g
}

func (g *glob) mayMatch(name string) bool {
	return (g.last == 0 || g.last == name[len(name)-1]) && (g.first == 0 || g.first == name[0])
}

func (g *glob) matches(name string) bool {
	if !strings.Contains(name, g.needle) {
		return false
	}
	ok, _ := path.Match(g.pattern, name) // as in git, a malformed pattern matches nothing
	return ok
}
