package importer

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/spec/backlog"
)

var (
	// layoutFolders are what a tool's layout adds to the path of a feature or capability.
	layoutFolders = lazy.Regexp(`(^|/)(?:(?:openspec/)?changes/(?:archive/)?[^/]+/|openspec/|\.kiro/)?specs/`)
	titlePrefix   = lazy.Regexp(`(?i)^(?:feature specification|(?:bugfix )?requirements(?: document)?)\s*(?:[:：–—-]\s*|$)`)
	headingSuffix = lazy.Regexp(`\s*[*_]+\([^)]*\)[*_]+$`)
	openQuestion  = lazy.Regexp(`(?i:NEEDS[ _]CLARIFICATION|\[(?:initial state|action|expected outcome|brief title)\])|\bTB[DC]\b|\bTODO:|\?\?\?`)
)

// spec is one Markdown file, and what has been read from it.
type spec struct {
	File
	blocks  []*block
	root    *section
	feature string // identifies the file's feature or capability
	name    string // the same, for people

	rows    []model.Requirement
	keys    map[string]int // how often each was given out
	delta   bool           // it is an OpenSpec change
	renamed []Rename
	removed []model.Origin
}

// section is a heading with everything under it.
type section struct {
	heading  *block // nil for the whole file
	title    string
	depth    int
	own      []*block // up to the first child
	all      []*block // with the children and their headings
	children []*section
}

func newSpec(file string, blocks []*block) *spec {
	s := &spec{File: File{Path: file}, blocks: blocks, root: outline(blocks), keys: map[string]int{}}
	s.feature = strings.TrimSuffix(file, path.Ext(file))
	if isSpecName(file) && path.Dir(file) != "." {
		s.feature = path.Dir(file)
	}
	s.feature = layoutFolders().ReplaceAllString(s.feature, "$1")
	if len(s.root.children) > 0 && s.root.children[0].heading.level == 1 {
		s.name = titlePrefix().ReplaceAllString(s.root.children[0].title, "")
	}
	s.name = cmp.Or(s.name, path.Base(s.feature))
	return s
}

// outline nests the blocks under their headings. A heading of acceptance
// criteria goes under the story before it, even when they are of one level.
func outline(blocks []*block) *section {
	type opening struct {
		*section
		first int
	}
	root := &section{all: blocks}
	open := []opening{{section: root}}
	closeTo := func(depth, end int) {
		for last := open[len(open)-1]; len(open) > 1 && last.depth >= depth; last = open[len(open)-1] {
			last.all, open = blocks[last.first:end], open[:len(open)-1]
		}
	}
	for i, b := range blocks {
		current := open[len(open)-1]
		if b.kind != heading {
			current.own = append(current.own, b)
			continue
		}
		child := &section{heading: b, title: headingSuffix().ReplaceAllString(plain(b.text), ""), depth: 2 * b.level}
		if current.depth == child.depth && isCriteriaMarker(child.title) && current.announcesStory() {
			child.depth++
		}
		closeTo(child.depth, i)
		parent := open[len(open)-1]
		parent.children, open = append(parent.children, child), append(open, opening{child, i + 1})
	}
	closeTo(0, len(blocks))
	return root
}

// find returns the outermost sections below this one that wanted picks.
func (s *section) find(wanted func(*section) bool) []*section {
	var found []*section
	for _, child := range s.children {
		if wanted(child) {
			found = append(found, child)
		} else {
			found = append(found, child.find(wanted)...)
		}
	}
	return found
}

func (s *spec) origin(id string, line int) model.Origin {
	return model.Origin{Format: s.Format, Key: s.feature + "#" + id, File: s.Path, Line: line}
}

// add records a requirement. It is a draft if the blocks that it came from ask
// a question, or hold a table or code that its words may depend on.
func (s *spec) add(id string, line int, wording model.Wording, from []*block) {
	row := model.Requirement{ID: "REQ-1", Wording: wording, Status: model.Pending}
	unsettled := hasOpenQuestion(wording.Title) ||
		slices.ContainsFunc(from, func(b *block) bool { return b.kind == verbatim || hasOpenQuestion(b.text) })
	if len(backlog.ValidateRequirement(row)) > 0 || unsettled {
		row.Status = model.Draft
	}
	s.keep(id, line, row)
	s.Requirements++
	s.Criteria += len(wording.Criteria)
}

// hasOpenQuestion looks for the plain parts of openQuestion first, since few texts have any.
func hasOpenQuestion(text string) bool {
	lower := strings.ToLower(text)
	return slices.ContainsFunc([]string{"clarification", "[", "tb", "todo", "???"}, func(part string) bool { return strings.Contains(lower, part) }) &&
		openQuestion().MatchString(maskCode(text))
}

func (s *spec) keep(id string, line int, row model.Requirement) {
	if s.keys[id]++; s.keys[id] > 1 {
		id += "#" + strconv.Itoa(s.keys[id])
	}
	row.ID, row.Origin = "", new(s.origin(id, line))
	s.rows = append(s.rows, row)
}

// leftovers lists what was not imported: a section that gave nothing is one
// entry, and so is each run of blocks in the others.
func (s *spec) leftovers() []Skipped {
	var skipped []Skipped
	var visit func(*section)
	visit = func(sec *section) {
		blocks := sec.own
		if h := sec.heading; h != nil {
			if !h.used && !slices.ContainsFunc(sec.all, func(b *block) bool { return b.used }) {
				end := h
				if len(sec.all) > 0 {
					end = sec.all[len(sec.all)-1]
				}
				skipped = append(skipped, Skipped{File: s.Path, Line: h.line, EndLine: end.end, Why: "the section “" + excerpt(sec.title) + "” gave no requirement"})
				return
			}
			if h.note != "" {
				skipped = append(skipped, Skipped{File: s.Path, Line: h.line, EndLine: h.line, Why: "not imported: " + h.note})
			}
		}
		for len(blocks) > 0 {
			run := slices.IndexFunc(blocks, func(b *block) bool { return b.used })
			if run < 0 {
				run = len(blocks)
			}
			if run > 0 {
				skipped = append(skipped, Skipped{File: s.Path, Line: blocks[0].line, EndLine: blocks[run-1].end, Why: "not imported: " + describe(blocks[:run])})
			}
			blocks = blocks[max(1, run):]
		}
		for _, child := range sec.children {
			visit(child)
		}
	}
	visit(s.root)
	return skipped
}

func describe(blocks []*block) string {
	const shown = 4
	var names []string
	for _, b := range blocks[:min(len(blocks), shown)] {
		if key, _ := cutLabel(b.text); b.isProse() {
			names = append(names, "“"+excerpt(cmp.Or(key, b.text))+"”")
		} else {
			names = append(names, b.text)
		}
	}
	if len(blocks) > shown {
		return strings.Join(names, ", ") + " and " + strconv.Itoa(len(blocks)-shown) + " more"
	}
	return strings.Join(names, ", ")
}
