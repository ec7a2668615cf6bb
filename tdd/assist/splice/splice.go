package splice

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// File is source text, with \n line ends.
type File struct {
	Path, Text string
	// Wants are names that others expect of the file, which is then where they go.
	Wants []string
}

// ErrNoCode means that a reply declares nothing that could go into a file.
var ErrNoCode = errors.New("the reply holds no function")

// Into puts each declaration of code in place of the one with its name, in
// whichever file has it. A new one goes to the file that wants it, or next to
// the first that was replaced, or else in the first file. The files are of one
// language. It leaves out new tests and example programs, and returns only the files that change.
func Into(files []File, code string) ([]File, error) {
	if len(files) == 0 || !Supports(files[0].Path) {
		return nil, errors.New("there is no source file to put it in")
	}
	var s splicer
	for _, file := range files {
		outline, err := Outline(file.Path, file.Text)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w", file.Path, err)
		}
		s.targets = append(s.targets, &target{path: file.Path, wants: file.Wants, scanned: dialectOf(file.Path).scan(file.Text), outline: outline})
	}
	if err := s.read(code); err != nil {
		return nil, err
	}
	s.place(s.reply.outline, site{})
	if !s.sawFunction {
		return nil, ErrNoCode
	}
	s.addNew()
	var changed []File
	for _, t := range s.targets {
		if len(t.changes) == 0 {
			continue
		}
		text, err := t.finish(s.reply)
		if err != nil {
			return nil, err
		}
		if text != t.text {
			changed = append(changed, File{t.path, text, t.wants})
		}
	}
	return changed, nil
}

// target is a file that may change.
type target struct {
	*scanned
	path    string
	wants   []string
	outline []Declaration
	changes []change
}

func (t *target) finish(r *reply) (string, error) {
	if t.name == golang {
		return finishGo(t.text, apply(t.text, t.changes), r.text)
	}
	t.addImports(r)
	t.dropImports()
	text := apply(t.text, t.changes)
	if strings.TrimSpace(t.text) == "" {
		text = strings.TrimSpace(text) + "\n"
	}
	return text, nil
}

type reply struct {
	*scanned
	outline []Declaration
}

// site is a declaration of a target.
type site struct {
	*Declaration
	parent *Declaration
	file   *target
}

type splicer struct {
	targets     []*target
	reply       *reply
	anchor      site // the first declaration that was replaced
	fresh       []fresh
	taken       map[*Declaration]bool
	sawFunction bool
}

// fresh is a declaration that no file has, and the container that it came in.
type fresh struct {
	*Declaration
	home site
}

// read outlines the reply, after spelling its functions as the files do.
func (s *splicer) read(code string) error {
	first := s.targets[0]
	for range 2 {
		outline, err := Outline(first.path, code)
		if err != nil {
			return fmt.Errorf("the reply is not valid code: %w", err)
		}
		s.reply, s.taken = &reply{first.scan(code), outline}, map[*Declaration]bool{}
		if code = s.respelled(); code == s.reply.text {
			break
		}
	}
	return nil
}

func (s *splicer) respelled() string {
	declared := map[string]bool{}
	for d := range All(s.reply.outline) {
		declared[d.Name] = true
	}
	var changes []change
	for d := range All(s.reply.outline) {
		if _, exact := s.find(func(old site) bool { return old.Name == d.Name }); exact || d.Kind != Function {
			continue
		}
		old, ok := s.find(func(old site) bool {
			return old.Kind == Function && !declared[old.Name] && Fold(old.Name) == Fold(d.Name)
		})
		for at := 0; ok && at < len(s.reply.mask); {
			word := s.reply.wordAt(at)
			if word == d.Name && strings.HasPrefix(s.reply.mask[at+len(word):], "(") && (at == 0 || s.reply.mask[at-1] != '.') {
				changes = append(changes, change{at, at + len(word), old.Name})
			}
			at += max(1, len(word))
		}
	}
	return apply(s.reply.text, changes)
}

func (s *splicer) find(matches func(site) bool) (site, bool) {
	for _, t := range s.targets {
		for d, parent := range All(t.outline) {
			if found := (site{d, parent, t}); d.Name != "" && matches(found) {
				return found, true
			}
		}
	}
	return site{}, false
}

// counterpart finds what a declaration of the reply replaces. A model often
// leaves a method's class out, or gives it a name of its own.
func (s *splicer) counterpart(d *Declaration) (site, bool) {
	_, ownerExists := s.find(func(old site) bool { return old.Kind == Container && old.Name == d.Owner })
	loose := !ownerExists && s.reply.name != golang && (d.Owner == "" && s.isMember(d) || d.Owner != "" && s.reply.needsClass())
	named := func(old site) bool {
		return old.Name == d.Name && (old.Owner == d.Owner || loose) && (old.Kind == Container) == (d.Kind == Container)
	}
	if found, ok := s.find(func(old site) bool { return named(old) && old.variant == d.variant && !s.taken[old.Declaration] }); ok {
		return found, true
	}
	return s.find(func(old site) bool {
		switch {
		case !named(old):
			return false
		case s.reply.needsClass(): // another overload stays
			return old.variant == d.variant
		case s.reply.isScript(): // so does the other accessor
			return old.variant == d.variant || (old.variant == "" || d.variant == "") && !s.taken[old.Declaration]
		}
		return true
	})
}

// isMember reports whether a declaration makes sense only inside a container.
func (s *splicer) isMember(d *Declaration) bool {
	if d.Kind == Container || s.reply.needsClass() {
		return d.Kind != Container
	}
	words := slices.Collect(Identifiers(s.reply.mask[d.lead:max(d.lead, d.Body)]))
	if s.reply.isScript() {
		return d.Kind == Function && d.Body > 0 && !slices.Contains(words, "function")
	}
	return slices.Contains(words, "self") || slices.Contains(words, "Self")
}

// place replaces what the files have already, and sets the rest aside.
func (s *splicer) place(declarations []Declaration, home site) {
	for i := range declarations {
		d := &declarations[i]
		if d.Name == "" {
			continue
		}
		old, exists := s.counterpart(d)
		switch {
		case d.Kind == Container && exists:
			s.anchor = cmp.Or(s.anchor, old)
			s.place(d.Members, old)
			s.supersede(old, d)
		case s.isExample(d) && !exists, s.taken[old.Declaration]:
		case d.Kind == Container && s.wrapsKnownMethod(d):
			s.place(d.Members, site{})
		case exists:
			s.replace(old, d)
		case !slices.ContainsFunc(s.fresh, func(f fresh) bool { return f.Name == d.Name && f.Owner == d.Owner && f.variant == d.variant }):
			s.fresh = append(s.fresh, fresh{d, home})
			s.sawFunction = s.sawFunction || d.Kind != Value
		}
	}
}

func (s *splicer) wrapsKnownMethod(container *Declaration) bool {
	return slices.ContainsFunc(container.Members, func(member Declaration) bool {
		_, known := s.counterpart(&member)
		return known && member.Kind == Function
	})
}

// isExample reports whether a declaration only tries the others out.
func (s *splicer) isExample(d *Declaration) bool {
	heading := s.reply.mask[d.head:max(d.lead, d.Body)]
	switch {
	case s.wanting(d) != nil, strings.Contains(d.Name, "exports") && s.reply.isScript():
		return false
	case s.reply.isScript() && isTestCall(s.reply.wordAt(d.lead)):
		return true
	case d.Kind == Value && d.Owner == "" && s.reply.name != golang && s.reply.name != rust && strings.Contains(s.reply.mask[d.lead:d.End], "="):
		// A result that nothing uses, as in: total = add("1,2")
		return !slices.ContainsFunc(s.reply.outline, func(other Declaration) bool {
			return other.Name != "" && other.Name != d.Name && Mentions(s.reply.text[other.lead:other.End], d.Name) > 0
		})
	case d.Kind == Container && !s.wrapsKnownMethod(d):
		return d.Name == "Main" || d.Name == "Program" || strings.HasPrefix(d.Name, "Test") || strings.HasSuffix(d.Name, "Test") || strings.HasSuffix(d.Name, "Tests")
	}
	return strings.EqualFold(d.Name, "main") || strings.HasPrefix(d.Name, "test_") ||
		slices.ContainsFunc([]string{"testing.", "@Test", "[test]", "cfg(test)", "[Fact]"}, func(sign string) bool { return strings.Contains(heading, sign) })
}

// change puts text in place of the bytes from start to end.
type change struct {
	start, end int
	text       string
}

// apply makes the changes, leaving out any that overlaps an earlier one.
func apply(text string, changes []change) string {
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	from := 0
	for _, c := range changes {
		if c.start >= from {
			out.WriteString(text[from:c.start] + c.text)
			from = c.end
		}
	}
	return out.String() + text[from:]
}
