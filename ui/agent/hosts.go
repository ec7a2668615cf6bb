// Package agent sets up an agent's host for bdd: the server entry, the Skill,
// and rules that keep the agent from the commands that only a human may run.
package agent

import (
	_ "embed"
	"encoding/json"
	"strings"
)

// Skill is the SKILL.md that teaches an agent the loop.
//
//go:embed skill/SKILL.md
var Skill string

// HumanCommands approve something, or stand in for a human in another way.
var HumanCommands = []string{
	"changes commit", "changes discard", "changes undo", "spec waive", "spec link", "spec accept", "spec merge",
	"--already-passing", "adopt", "trust", "greenfield", "deliver", "demo",
}

// ownFolders hold what an agent could edit to forge a bar or a proof.
var ownFolders = []string{".bdd/**", ".bdd-staged/**", "requirements/evidence/**"}

// Host is a program that runs an agent.
type Host struct {
	Name, Title string
	Guard       string // what its rules do, for people
	skills      string
	settings    []settings
}

// settings is what one JSON file must hold.
type settings struct {
	file   string
	wanted any
}

type object = map[string]any

// entry is a server entry. One that exists is the user's, and is kept whole.
type entry struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

func server(args ...string) object {
	return object{"bdd": entry{"stdio", "bdd", append([]string{"mcp", "serve"}, args...)}}
}

// ServerEntry is the configuration that most other hosts take.
func ServerEntry(root string) json.RawMessage {
	text, _ := json.MarshalIndent(object{"mcpServers": server("--root", root)}, "", "  ") // plain data
	return text
}

// Hosts lists the hosts that Install knows.
func Hosts() []Host {
	each := func(before string, items []string, after string) (rules []any) {
		for _, item := range items {
			rules = append(rules, before+item+after)
		}
		return rules
	}
	portable := settings{".mcp.json", object{"mcpServers": server()}}
	return []Host{
		{"claude", "Claude Code", "It denies the agent bdd's approving commands, and edits to bdd's own files.", ".claude/skills", []settings{
			portable,
			{".claude/settings.json", object{"permissions": object{
				"deny": append(each("Bash(bdd *", HumanCommands, "*)"), each("Edit(", ownFolders, ")")...),
			}}},
		}},
		{"cursor", "Cursor", "Cursor's command-line agent is denied the bdd command. In the editor, leave bdd off the list of commands that run unasked.", ".cursor/skills", []settings{
			{".cursor/mcp.json", object{"mcpServers": server("--root", "${workspaceFolder}")}},
			{".cursor/cli.json", object{"permissions": object{
				"allow": []any{}, "deny": append([]any{"Shell(bdd)"}, each("Write(", ownFolders, ")")...),
			}}},
		}},
		{"vscode", "VS Code", "VS Code cannot deny a command, but asks you before an approving one, unless you bypass approvals.", ".github/skills", []settings{
			portable,
			{".vscode/settings.json", object{"chat.tools.terminal.autoApprove": object{
				`/\bbdd\b.*(` + strings.Join(HumanCommands, "|") + `)/`: false,
			}}},
		}},
	}
}
