package splice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bdd/runner/codegen"
	"bdd/runner/toolchain"
)

// quote is the reply's text from an offset to the end of d, fitted to a file.
func (s *splicer) quote(d *Declaration, from int, t *target, indent string) string {
	if t.name == golang {
		return s.reply.text[from:d.End]
	}
	return s.reply.reindent(from, d.End, indent, t.indentUnit(""))
}

// replace keeps what the reply had no reason to change: the comment, who may
// call it, and annotations that the reply leaves out.
func (s *splicer) replace(old site, d *Declaration) {
	t := old.file
	s.taken[old.Declaration] = true
	s.sawFunction = s.sawFunction || d.Kind == Function || t.name == csharp && old.Owner != "" // a property
	if d.Kind == Function && (s.anchor.Declaration == nil || s.anchor.Kind != Function) {
		s.anchor = old
	}
	if old.Name == "module.exports" && !s.keepsNames(old, d) {
		return
	}
	indent := codegen.IndentAt(t.text, old.lead)
	if d.head < d.lead && (d.Kind == Function || old.head == old.lead) {
		annotations := s.reply.reindent(d.head, d.lead, indent, t.indentUnit(""))
		if strings.HasSuffix(annotations, "\n") {
			annotations += indent
		}
		t.changes = append(t.changes, change{old.head, old.lead, annotations})
	}
	from, start := s.reply.skipModifiers(d.lead), t.skipModifiers(old.lead)
	if old.Kind == Value && old.Owner != "" {
		from, start = d.lead, old.lead
	}
	t.changes = append(t.changes, change{start, old.End, s.quote(d, from, t, indent)})
}

// supersede removes the members of a container that the reply's has in another
// form: a constructor as the parameters of its heading, or a stub as an attribute.
func (s *splicer) supersede(old site, d *Declaration) {
	t, arity := old.file, ""
	if params := s.reply.heading(d).params; params > 0 && t.name == csharp {
		arity = strconv.Itoa(s.reply.arity(params))
		t.changes = append(t.changes, change{t.skipModifiers(old.lead), old.Body, s.reply.reindent(s.reply.skipModifiers(d.lead), d.Body, codegen.IndentAt(t.text, old.lead), t.indentUnit(""))})
	}
	code := s.reply.mask[d.lead:d.End]
	for i := range old.Members {
		member := &old.Members[i]
		assigned := t.name == python && strings.Contains(code, "self."+member.Name+" = ") || t.name == javascript && strings.Contains(code, "this."+member.Name+" = ")
		isStub := strings.Contains(t.text[member.lead:member.End], toolchain.StubMarker)
		if member.Kind == Function && !s.taken[member] && (assigned && isStub || member.Name == old.Name && member.variant == arity && arity != "") {
			c := removal(t.text, member)
			if i == 0 && len(old.Members) > 1 {
				c = change{member.Start, old.Members[1].Start, ""}
			}
			t.changes = append(t.changes, c)
		}
	}
}

// removal takes out a declaration with the blank space before it.
func removal(text string, d *Declaration) change {
	return change{len(strings.TrimRight(text[:d.Start], " \t\n")), d.End, ""}
}

func (s *splicer) keepsNames(old site, d *Declaration) bool {
	kept := slices.Collect(Identifiers(s.reply.mask[d.lead:d.End]))
	return !slices.ContainsFunc(slices.Collect(Identifiers(old.file.mask[old.lead:old.End])), func(name string) bool { return !slices.Contains(kept, name) })
}

func (s *scanned) skipModifiers(at int) int {
	for s.name != golang && s.name != python {
		word := s.wordAt(at)
		if !isModifier(word) || word == "async" || word == "static" && s.name == rust {
			break
		}
		if at += len(word); strings.HasPrefix(s.mask[at:], "(") && word == "pub" {
			at = max(at, s.closing(at))
		}
		at = s.skipSpace(at, len(s.mask))
	}
	return at
}

// addNew writes the declarations that no file had.
func (s *splicer) addNew() {
	anchor := s.anchor
	anchor.file = cmp.Or(anchor.file, s.targets[0])
	for _, f := range s.fresh {
		home, anchor := f.home, anchor
		if t := s.homeOf(f.Declaration); t != nil && t != anchor.file {
			anchor = site{file: t}
		}
		if home.Declaration == nil && s.isMember(f.Declaration) && s.reply.name != golang {
			home = s.containerOf(anchor)
		}
		if home.Declaration != nil {
			s.addMember(home, f.Declaration)
		} else {
			s.addTopLevel(anchor, f.Declaration)
		}
	}
}

// wanting is the file that is expected to declare d, or nil.
func (s *splicer) wanting(d *Declaration) *target {
	for _, t := range s.targets {
		if slices.Contains(t.wants, cmp.Or(d.Owner, d.Name)) {
			return t
		}
	}
	return nil
}

// homeOf is the file that wants a declaration, or else wants one that it helps or belongs to.
func (s *splicer) homeOf(d *Declaration) *target {
	home := s.wanting(d)
	for _, f := range s.fresh {
		if owner := cmp.Or(d.Owner, d.Name); Mentions(s.reply.mask[f.lead:f.End], owner) > 0 {
			home = cmp.Or(home, s.wanting(f.Declaration))
		}
	}
	return home
}

// published is the keyword that lets tests see a wanted declaration, if it lacks one.
func (s *splicer) published(d *Declaration) string {
	exportedLater := s.reply.isScript() && (Mentions(s.reply.mask, "exports") > 0 || strings.Contains(s.reply.mask, "export {") || strings.Contains(s.reply.mask, "export default "+d.Name))
	decided := slices.Contains([]string{"export", "pub", "public", "internal", "private", "impl"}, s.reply.wordAt(d.lead))
	if s.wanting(d) == nil || exportedLater || decided {
		return ""
	}
	return s.reply.public
}

// containerOf is the container that holds a site, or else its file's first.
func (s *splicer) containerOf(at site) site {
	if at.Declaration != nil && at.Kind == Container {
		return at
	}
	if at.parent != nil {
		return site{at.parent, nil, at.file}
	}
	first, _ := s.find(func(old site) bool { return old.file == at.file && old.Kind == Container })
	return first
}

// addMember puts a field before the container's members, and a method after them.
func (s *splicer) addMember(home site, d *Declaration) {
	t := home.file
	outer := codegen.IndentAt(t.text, home.lead)
	indent := outer + t.indentUnit("")
	code := indent + s.quote(d, d.Start, t, indent)
	at := slices.IndexFunc(home.Members, func(member Declaration) bool { return member.Kind != Statement })
	switch last := len(home.Members) - 1; {
	case last < 0 && !strings.Contains(t.text[home.Body:home.End], "\n"):
		t.insert(home.Body, "\n"+code+"\n"+outer)
	case last < 0:
		t.insert(home.Body, "\n"+code)
	case d.Kind == Value && at >= 0:
		t.insert(home.Members[at].Start, strings.TrimPrefix(code, indent)+"\n\n"+indent)
	default:
		t.insert(t.afterComment(home.Members[last].End), "\n\n"+code)
	}
}

// addTopLevel puts a value before the code that it serves, and a function after it.
func (s *splicer) addTopLevel(anchor site, d *Declaration) {
	t, gap := anchor.file, "\n\n"
	if t.name == python {
		gap += "\n"
	}
	if anchor.Declaration == nil {
		above := s.reply.reindent(d.Start, d.lead, "", t.indentUnit(""))
		t.insert(len(strings.TrimRight(t.text, "\n")), gap+above+s.published(d)+s.quote(d, d.lead, t, ""))
		return
	}
	top := t.outline[slices.IndexFunc(t.outline, func(outer Declaration) bool { return outer.End >= anchor.End })]
	indent := codegen.IndentAt(t.text, top.lead)
	from := d.Start
	if t.name == java && d.Start == d.lead { // a file has one public class
		from = s.reply.skipModifiers(d.lead)
	}
	if code := s.quote(d, from, t, indent); d.Kind == Value {
		t.insert(top.Start, code+gap+indent)
	} else {
		t.insert(t.afterComment(top.End), gap+indent+code)
	}
}

func (t *target) insert(at int, text string) { t.changes = append(t.changes, change{at, at, text}) }

// afterComment steps over a comment at the end of a line.
func (t *target) afterComment(at int) int {
	if end := lineEnd(t.text, at); strings.TrimSpace(t.mask[at:end]) == "" && !strings.Contains(t.text[at:end], "/*") {
		return end
	}
	return at
}

// Without removes the helpers that idle picks: plain functions that nothing
// outside the file could call without naming them.
func Without(file File, idle func(*Declaration) bool) File {
	outline, _ := Outline(file.Path, file.Text) // what cannot be read stays as it is
	var changes []change
	for d := range All(outline) {
		private := strings.HasPrefix(file.Text[d.lead:], "private ") || d.Owner == "" && d.Name != "init"
		if d.Kind == Function && private && d.head == d.lead && idle(d) {
			changes = append(changes, removal(file.Text, d))
		}
	}
	text := apply(file.Text, changes)
	if len(changes) > 0 && Language(file.Path) == golang {
		text, _ = finishGo(file.Text, text, "") // removing whole declarations keeps it valid
	}
	return File{file.Path, text, file.Wants}
}
