package node

import (
	"encoding/json"
	"regexp"
	"strings"

	"bdd/runner/codegen"
)

// source is a JavaScript or TypeScript file.
type source struct{ codegen.Source }

func scan(text string) source { return source{codegen.Scan(text, literalEnd)} }

func literalEnd(text string, at int) int {
	switch text[at] {
	case '`':
		return templateEnd(text, at)
	case '"', '\'':
		// An apostrophe in JSX opens nothing.
		if end := codegen.QuotedEnd(text, at, text[at:at+1]); !strings.Contains(strings.ReplaceAll(text[at:end], "\\\n", ""), "\n") {
			return end
		}
	case '/':
		return regexpEnd(text, at)
	}
	return 0
}

func templateEnd(text string, at int) int {
	depth := 0
	for i := at + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case depth == 0 && c == '`':
			return i + 1
		case c == '{' && (depth > 0 || text[i-1] == '$'):
			depth++
		case depth > 0 && c == '}':
			depth--
		case depth > 0:
			i = max(i, literalEnd(text, i)-1)
		}
	}
	return len(text)
}

// regexpEnd tells a regular expression from a division by what stands before it.
func regexpEnd(text string, at int) int {
	before := strings.TrimRight(text[:at], " \t")
	if before != "" && !strings.ContainsAny(before[len(before)-1:], "(,=:[!&|?{;>\n") && !strings.HasSuffix(before, "return") {
		return 0
	}
	inClass := false
	for i := at + 1; i < len(text) && text[i] != '\n'; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return i + 1
		}
	}
	return 0
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// word returns the identifier at an offset.
func (s source) word(at int) string {
	end := at
	for end < len(s.Code) && isWordByte(s.Code[end]) {
		end++
	}
	return s.Code[at:end]
}

// calls returns the offset of the bracket of each call to a function of this name.
func (s source) calls(name string) (opens []int) {
	for from := 0; ; {
		at := strings.Index(s.Code[from:], name+"(")
		if at < 0 {
			return opens
		}
		if at += from; at == 0 || !isWordByte(s.Code[at-1]) && (s.Code[at-1] != '.' || name != "test") {
			opens = append(opens, at+len(name))
		}
		from = at + len(name)
	}
}

// find returns the offsets of a pattern's first match in the code, and of its groups.
func (s source) find(pattern string) []int {
	return regexp.MustCompile("(?m)" + pattern).FindStringSubmatchIndex(s.Code)
}

// pattern reads a string, or a regular expression with its flags.
func (s source) pattern(span codegen.Span) (pattern string, isRegexp, ok bool) {
	text := s.TextOf(span)
	if inner, built := strings.CutPrefix(text, "new RegExp("); built {
		if args := s.Items(span.To-len(inner)-1, false); len(args) > 0 {
			pattern, _, ok = s.pattern(args[0])
		}
		return pattern, true, ok
	}
	if code := s.CodeOf(span); strings.Count(code, `"`) != 2 || code[0] != '"' {
		return "", false, false
	}
	end := strings.LastIndexByte(text, text[0])
	if end <= 0 {
		return "", false, false
	}
	if text[0] != '/' {
		return unescape(text[1:end]), false, end == len(text)-1 && (text[0] != '`' || !strings.Contains(text, "${"))
	}
	if strings.Contains(text[end:], "i") {
		return "(?i)" + text[1:end], true, true
	}
	return text[1:end], true, true
}

func unescape(text string) string {
	var plain strings.Builder
	for {
		before, rest, found := strings.Cut(text, `\`)
		if plain.WriteString(before); !found || rest == "" {
			return plain.String()
		}
		size := 1
		if rest[0] == 'u' {
			size = min(5, len(rest))
		}
		decoded := rest[:size] // what JSON does not know stands for itself
		_ = json.Unmarshal([]byte(`"\`+decoded+`"`), &decoded)
		plain.WriteString(decoded)
		text = rest[size:]
	}
}

// compact drops what a formatter may change.
func compact(code string) string {
	return strings.NewReplacer(",)", ")", ",]", "]", ";", "", "'", `"`).Replace(codegen.Compact(code))
}
