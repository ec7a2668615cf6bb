package splice

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

var errUnbalanced = errors.New("its brackets do not balance")

// braced outlines the declarations between two offsets.
func (s *scanned) braced(from, to int, owner string) ([]Declaration, error) {
	var all []Declaration
	for at := s.skipSpace(from, to); at < to; at = s.skipSpace(from, to) {
		d := Declaration{Owner: owner, Start: s.commentsAbove(at, from), head: at, lead: s.skipAnnotations(at, to)}
		if d.End = s.itemEnd(d.lead, to); d.End == 0 {
			return nil, errUnbalanced
		}
		from = d.End
		keyword := s.classify(&d)
		if d.Kind == Container {
			inside := d.Name
			if keyword == "namespace" {
				inside = owner
			}
			var err error
			if d.Members, err = s.braced(d.Body, d.Body+max(0, strings.LastIndexByte(s.mask[d.Body:d.End], '}')), inside); err != nil {
				return nil, err
			}
			if keyword == "namespace" {
				all = append(all, d.Members...)
				continue
			}
		}
		all = append(all, d)
	}
	return all, nil
}

// skipAnnotations steps over @Name(...), #[...] and [...].
func (s *scanned) skipAnnotations(at, to int) int {
	for at < to {
		end := at
		switch rest := s.mask[at:to]; {
		case rest[0] == '@' && !strings.HasPrefix(rest, "@interface"):
			for end++; end < to && (isWord(s.mask[end]) || s.mask[end] == '.'); {
				end++
			}
			if end < to && s.mask[end] == '(' {
				end = s.closing(end)
			}
		case strings.HasPrefix(rest, "#["), rest[0] == '[' && s.name == csharp:
			end = s.closing(at)
		}
		if end <= at || end > to {
			break
		}
		at = s.skipSpace(end, to)
	}
	return at
}

// itemEnd returns the end of the declaration or statement at the offset, or 0
// if its brackets do not balance.
func (s *scanned) itemEnd(at, to int) int {
	end := at
	for at < to {
		c := s.mask[at]
		switch c {
		case '(', '[', '{':
			if at = s.closing(at); at == 0 || at > to {
				return 0
			}
		case ')', ']', '}':
			return 0
		case ';':
			return at + 1
		default:
			at++
		}
		if !isSpace(c) {
			end = at
		}
		mayEnd := c == '{' || c == '\n' && s.isScript() && strings.IndexByte("=,.+-*/&|?:", s.mask[end-1]) < 0 && !strings.HasSuffix(s.mask[:end], "=>")
		if mayEnd && !s.continues(s.skipSpace(at, to), to) {
			return end
		}
	}
	return end
}

// continues reports whether the code at the offset belongs to what precedes it.
func (s *scanned) continues(at, to int) bool {
	if at == to {
		return false
	}
	word := s.wordAt(at)
	return strings.IndexByte(";,.=?:|&+>{", s.mask[at]) >= 0 ||
		slices.Contains([]string{"else", "catch", "finally", "from", "as", "satisfies", "extends", "implements"}, word) && !strings.HasPrefix(s.mask[at+len(word):], "(")
}

func (s *scanned) wordAt(at int) string {
	end := at
	for end < len(s.mask) && (isWord(s.mask[end]) || s.mask[end] == '$' || s.mask[end] == '#' && s.isScript()) {
		end++
	}
	return s.mask[at:end]
}

// heading is the start of a declaration, up to its body or its value.
type heading struct {
	words  []string // outside any brackets
	called string   // the word before the first list of parameters
	params int      // the offset of that list
	stop   int
}

func (s *scanned) heading(d *Declaration) heading {
	var h heading
	angles := 0
	for h.stop = d.lead; h.stop < d.End; {
		c, word := s.mask[h.stop], s.wordAt(h.stop)
		switch {
		case c == '{' || c == ';' || c == '=' && angles == 0:
			return h
		case c == '<':
			angles++
		case c == '>':
			angles = max(0, angles-1)
		case c == '(' || c == '[' || c == '"':
			if n := len(h.words); c == '(' && angles == 0 && h.called == "" && n > 0 && !isModifier(h.words[n-1]) {
				h.called, h.params = h.words[n-1], h.stop
			}
			if c == '"' {
				h.stop += len(s.wordAt(h.stop+1)) + 1
			} else {
				h.stop = max(h.stop, s.closing(h.stop)-1)
			}
		case word != "" && angles == 0:
			h.words = append(h.words, word)
		}
		h.stop += max(1, len(word))
	}
	h.stop = d.End
	return h
}

func isModifier(word string) bool {
	return slices.Contains([]string{"export", "default", "pub", "public", "private", "protected", "internal", "static", "readonly", "async"}, word)
}

// after returns the keyword that the heading has after its modifiers, if it is
// one of these, and the word that follows it.
func (h heading) after(keywords ...string) (keyword, name string) {
	for i, word := range h.words[:max(0, len(h.words)-1)] {
		if slices.Contains(keywords, word) {
			return word, h.words[i+1]
		}
		if !isModifier(word) && !slices.Contains([]string{"abstract", "const", "declare", "extern", "file", "final", "partial", "sealed", "unsafe"}, word) {
			break
		}
	}
	return "", ""
}

// classify names a declaration, and returns the keyword of a container.
func (s *scanned) classify(d *Declaration) (keyword string) {
	h := s.heading(d)
	if len(h.words) == 0 || s.readsAsProse(d.lead, h.stop) {
		return ""
	}
	opens := h.stop < d.End && s.mask[h.stop] == '{'
	if opens {
		d.Body = h.stop + 1
	}
	first := h.words[max(0, slices.IndexFunc(h.words, func(word string) bool { return !isModifier(word) }))]
	keyword, container := h.after(s.containers...)
	_, function := h.after("fn", "function")
	_, value := h.after(s.values...)
	switch {
	case d.Owner == "" && (slices.Contains(s.imports, first) || s.isScript() && s.requires(h.stop, d.End)):
		d.Kind = Import
	case first == "package", first == "namespace" && !opens, slices.Contains([]string{"if", "for", "while", "try", "switch", "return", "throw"}, first):
	case function != "":
		d.Kind, d.Name = Function, function
	case keyword == "impl":
		d.Kind, d.Name = Container, strings.Join(h.words[slices.Index(h.words, keyword)+1:], " ")
	case container != "" && opens:
		d.Kind, d.Name = Container, container
	case container != "" || value != "":
		d.Kind, d.Name = Value, container+value
		if s.isScript() && s.isFunctionValue(h.stop, d.End) {
			d.Kind = Function
		}
	default:
		s.classifyBare(d, h)
	}
	if d.Kind == Container && !opens {
		d.Kind = Statement
	}
	if d.Kind == Function && s.needsClass() {
		d.variant = strconv.Itoa(s.arity(h.params))
	}
	return keyword
}

// classifyBare names what has no keyword: methods, fields and calls.
func (s *scanned) classifyBare(d *Declaration, h heading) {
	hasBody := d.Body > 0 || strings.HasPrefix(s.mask[h.stop:], "=>")
	switch {
	case h.called != "" && (hasBody || d.Owner != ""):
		d.Kind, d.Name = Function, h.called
		if accessor, _ := h.after("get", "set"); accessor != "" {
			d.variant = accessor
		}
	case h.called != "" && s.isScript() && (isTestCall(h.called) || slices.Contains([]string{"Given", "When", "Then", "defineStep"}, h.called)):
		d.Kind, d.Name = Function, s.firstString(h.params, d.End)
	case h.called != "":
	case s.isScript() && d.Owner == "":
		if slices.Contains(h.words, "exports") {
			d.Kind, d.Name = Value, strings.Join(h.words, ".")
		}
	case s.isScript():
		d.Kind, d.Name = Value, h.words[max(0, slices.IndexFunc(h.words, func(word string) bool { return !isModifier(word) }))]
	case s.needsClass() && len(h.words) > 1 && (d.Body > 0 || s.mask[d.End-1] == ';'):
		d.Kind, d.Name = Value, h.words[len(h.words)-1]
	}
}

func isTestCall(name string) bool { return name == "it" || name == "test" }

// readsAsProse reports whether a heading has a line that ends as a sentence does.
func (s *scanned) readsAsProse(from, to int) bool {
	heading := s.mask[from:to] + "\n"
	return strings.Contains(heading, ".\n") || strings.Contains(heading, "!\n") || strings.Contains(heading, ":\n") || strings.Contains(heading, "`")
}

func (s *scanned) requires(from, to int) bool {
	_, value, _ := strings.Cut(s.mask[from:to], "=")
	return strings.HasPrefix(strings.TrimSpace(value), "require(")
}

func (s *scanned) isFunctionValue(from, to int) bool {
	firstLine := s.mask[from:min(to, lineEnd(s.mask, from))]
	return strings.Contains(firstLine, "=>") || strings.Contains(firstLine, "function")
}

// arity counts the parameters in the list that opens at the offset.
func (s *scanned) arity(open int) int {
	list := s.mask[open+1 : max(open+1, s.closing(open)-1)]
	if strings.TrimSpace(list) == "" {
		return 0
	}
	count, depth := 1, 0
	for _, c := range list {
		switch {
		case strings.ContainsRune("<([", c):
			depth++
		case strings.ContainsRune(">)]", c):
			depth--
		case c == ',' && depth == 0:
			count++
		}
	}
	return count
}
