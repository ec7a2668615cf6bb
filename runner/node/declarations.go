package node

import (
	"regexp"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/codegen"
)

// param is a parameter as production code declares it.
type param struct {
	text, name, typeName string
	optional, rest       bool
}

func (s source) params(open int) (params []param) {
	for _, span := range s.Items(open, true) {
		declared, _, hasDefault := strings.Cut(s.CodeOf(span), "=")
		name, typeName, _ := strings.Cut(declared, ":")
		words := append([]string{""}, strings.Fields(name)...) // modifiers come first
		name = words[len(words)-1]
		rest := strings.HasPrefix(name, "...")
		if name != "this" {
			params = append(params, param{s.TextOf(span), strings.Trim(name, ".?_"), strings.TrimSpace(typeName), hasDefault || rest || strings.HasSuffix(name, "?"), rest})
		}
	}
	return params
}

// functionParams returns the offset of the bracket before a function's parameters, or -1.
func (s source) functionParams(name string) int {
	name = regexp.QuoteMeta(name)
	at := s.find(`(?:\bfunction\*? ?` + name + `|^(?:export )?(?:const |let |var |(?:module\.)?exports\.)` + name + ` = (?:async )?(?:function ?\w*)?) ?(?:<[^(]*>)?\(`)
	if at == nil {
		return -1
	}
	return at[1] - 1
}

// member looks in the class body at an offset. It returns the offset of the
// bracket before a method's parameters, or -1 for a property.
func (s source) member(body int, name string) (params int, found bool) {
	end := s.Closing(body)
	for at := body + 1; at < end; at++ {
		if strings.IndexByte("([{", s.Code[at]) >= 0 {
			at = s.Closing(at)
			continue
		}
		word := s.word(at)
		before := strings.TrimRight(s.Code[:at], " \t")
		if word == name && !strings.ContainsAny(before[len(before)-1:], "#.:=<|") {
			if after := strings.TrimLeft(s.Code[at+len(word):], " "); strings.HasPrefix(after, "(") && !strings.HasSuffix(before, "et") {
				return len(s.Code) - len(after), true
			}
			return -1, true
		}
		at += max(0, len(word)-1)
	}
	// A constructor may assign a property, or declare it among its parameters.
	property := regexp.MustCompile(`\bthis\.` + regexp.QuoteMeta(name) + `\s*=[^=]|\b(?:public|readonly) ` + regexp.QuoteMeta(name) + `\b`)
	return -1, property.MatchString(s.Code[body:end])
}

// constructs reports whether the constructor with these parameters is the callable.
func (s source) constructs(open int, c *model.Callable) bool {
	params := s.params(open)
	required := len(slices.DeleteFunc(slices.Clone(params), func(p param) bool { return p.optional }))
	if len(c.Params) < required || len(c.Params) > len(params) {
		return false
	}
	unknown := func(wanted model.Param) bool {
		return !slices.ContainsFunc(params[:len(c.Params)], func(p param) bool { return codegen.SameName(p.name, wanted.Name) })
	}
	return c.Primary || c.Name == "" || strings.HasPrefix(string(c.Name), "with ") && !slices.ContainsFunc(c.Params, unknown)
}
