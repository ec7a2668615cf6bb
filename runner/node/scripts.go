package node

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"bdd/runner/toolchain"
)

// tool is what a command of the project's test script runs.
type tool string

const (
	cucumber tool = "cucumber-js"
	nodeTest tool = "node:test"
	jest     tool = "jest"
	vitest   tool = "vitest"
	mocha    tool = "mocha"
	compiler tool = "tsc"
	other    tool = "other" // it may build something, or be a runner that bdd cannot read
)

func (t tool) runsUnitTests() bool { return t == nodeTest || t == jest || t == vitest || t == mocha }

// command is one simple command of a script in package.json.
type command struct {
	tool     tool
	env      []string
	words    []string
	at       int  // of the word that names the tool, after any wrapper such as c8
	implicit bool // no script has it
}

// option returns the value that follows one of these flags.
func (c command) option(flags ...string) string {
	for i, word := range c.words[c.at:] {
		if flag, value, joined := strings.Cut(word, "="); joined && slices.Contains(flags, flag) {
			return value
		} else if slices.Contains(flags, word) && c.at+i+1 < len(c.words) {
			return c.words[c.at+i+1]
		}
	}
	return ""
}

// command returns the first command that runs Cucumber, or with nodeTest, unit tests of any kind.
func (t *Toolchain) command(wanted tool) command {
	return t.commands()[slices.IndexFunc(t.commands(), func(c command) bool { return c.serves(wanted) })]
}

func (c command) serves(wanted tool) bool {
	return c.tool == wanted || c.tool.runsUnitTests() && wanted.runsUnitTests()
}

// testCommands is what "npm test" runs, and then whichever of Cucumber and the
// unit tests it leaves out. bdd runs them itself, to ask each for a report and
// to go on after one fails.
func (t *Toolchain) testCommands() []command {
	commands := t.script("test", nil)
	names := slices.SortedFunc(maps.Keys(t.manifest.Scripts), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	for _, fallback := range []command{{tool: cucumber, words: []string{string(cucumber)}}, t.usualUnitCommand()} {
		serves := func(c command) bool { return c.serves(fallback.tool) }
		if slices.ContainsFunc(commands, serves) {
			continue
		}
		found := []command{fallback}
		for _, name := range names {
			if script := t.script(name, nil); slices.ContainsFunc(script, serves) && !strings.Contains(name+t.manifest.Scripts[name], "watch") {
				found = script
				break
			}
		}
		for _, c := range found {
			if !slices.ContainsFunc(commands, func(known command) bool { return slices.Equal(known.words, c.words) }) {
				commands = append(commands, c)
			}
		}
	}
	return commands
}

func (t *Toolchain) usualUnitCommand() command {
	for _, runner := range []tool{vitest, jest, mocha} {
		if t.manifest.needs(string(runner)) {
			return command{tool: runner, words: []string{string(runner)}}
		}
	}
	words := []string{"node"}
	switch hasTSNode := t.manifest.needs("ts-node"); {
	case t.manifest.needs("tsx"):
		words = append(words, "--import", "tsx")
	case hasTSNode && t.manifest.Type == "module":
		words = append(words, "--loader", "ts-node/esm")
	case hasTSNode:
		words = append(words, "--require", "ts-node/register")
	}
	return command{tool: nodeTest, words: append(words, "--test"), at: len(words), implicit: true}
}

// script returns a script's commands, after those of its "pre" script, with
// the scripts that it calls spelled out. callers are those that led to it.
func (t *Toolchain) script(name string, callers []string) (commands []command) {
	text, exists := t.manifest.Scripts[name]
	if !exists || slices.Contains(callers, name) {
		return nil
	}
	callers = append(slices.Clone(callers), name)
	commands = t.script("pre"+name, callers)
	for _, words := range shellCommands(text) {
		c := newCommand(words)
		called, args := t.calledScripts(c.words)
		for _, name := range called {
			inner := t.script(name, callers)
			for i := range inner {
				inner[i].env = slices.Concat(c.env, inner[i].env)
				if i == len(inner)-1 {
					inner[i].words = slices.Concat(inner[i].words, args)
				}
			}
			commands = append(commands, inner...)
		}
		if len(called) == 0 && len(c.words) > 0 && !slices.Contains([]string{"echo", "exit", "true", "eslint", "prettier", "standard", "xo", "biome", "oxlint"}, c.words[0]) {
			commands = append(commands, c)
		}
	}
	return commands
}

// calledScripts recognises a command that only runs other scripts.
func (t *Toolchain) calledScripts(words []string) (names, args []string) {
	if len(words) < 2 {
		return nil, nil
	}
	switch words[0] {
	case "npm", "pnpm", "yarn", "bun":
		for i, word := range words[1:] {
			if _, exists := t.manifest.Scripts[word]; exists {
				return []string{word}, slices.DeleteFunc(slices.Clone(words[i+2:]), func(arg string) bool { return arg == "--" })
			}
		}
	case "run-s", "run-p", "npm-run-all":
		for _, pattern := range words[1:] {
			for _, name := range slices.Sorted(maps.Keys(t.manifest.Scripts)) {
				if matches, _ := path.Match(pattern, name); matches {
					names = append(names, name)
				}
			}
		}
	}
	return names, nil
}

func newCommand(words []string) command {
	c := command{tool: other}
	for ; len(words) > 0; words = words[1:] {
		// npx would download what is not installed.
		launcher := slices.Contains([]string{"cross-env", "npx", "pnpx", "bunx"}, words[0])
		if name, _, assigns := strings.Cut(words[0], "="); assigns && !strings.HasPrefix(name, "-") {
			c.env = append(c.env, words[0])
		} else if !launcher && !strings.HasPrefix(words[0], "-") {
			break
		}
	}
	c.words = words
	for i, word := range words {
		name := toolchain.Stem(word)
		switch named := tool(name); {
		case word == "--test":
			c.tool = nodeTest
		case word != name && !strings.Contains(word, "node_modules/"):
			continue
		case named == cucumber, name == "cucumber" && word != name:
			c.tool = cucumber
		case named == compiler, named.runsUnitTests():
			c.tool = named
		default:
			continue
		}
		c.at = i
		break
	}
	return c
}

// shellCommands splits a script into commands, and each into its words.
func shellCommands(script string) (commands [][]string) {
	var words []string
	var word []rune
	var quote rune
	for _, r := range script + "\n" {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
			word = append(word, r)
		case r == '"' || r == '\'':
			quote, word = r, append([]rune{}, word...)
		case strings.ContainsRune(" \t\n&|;", r):
			if word != nil {
				words, word = append(words, string(word)), nil
			}
			if r != ' ' && r != '\t' && len(words) > 0 {
				commands, words = append(commands, words), nil
			}
		default:
			word = append(word, r)
		}
	}
	return commands
}
