package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/model/english"
	"bdd/ui/reply"
)

// toolSet is the value of --tools.
type toolSet string

const (
	allTools      toolSet = "all"
	workshopTools toolSet = "workshop"
)

func (t *toolSet) String() string { return string(*t) }
func (*toolSet) Type() string     { return "SET" }

func (t *toolSet) Set(value string) error {
	if *t = toolSet(value); *t != allTools && *t != workshopTools {
		return usagef("it is %s or %s", allTools, workshopTools)
	}
	return nil
}

func (a *app) mcp() *cobra.Command {
	tools := allTools
	commands := []*cobra.Command{a.mcpServe(&tools), a.mcpTools(&tools), a.mcpCall(&tools), a.mcpWalk(&tools)}
	for _, cmd := range commands {
		cmd.Flags().Var(&tools, "tools", "the `SET` of tools: all, or workshop for just the seven")
		completeFlag(cmd, "tools", cobra.FixedCompletions([]string{string(allTools), string(workshopTools)}, noFiles))
	}
	return group(&cobra.Command{Use: "mcp", Short: "Serve the loop to an agent, or look at what it sees"}, commands...)
}

func (a *app) mcpServe(tools *toolSet) *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "serve",
		Short: "Serve MCP on stdin and stdout",
		Long:  "Serve the loop's tools to one MCP client. Every change is staged, and no tool approves one. An agent's host starts this; see \"bdd agent install\".",
	}, func(ctx context.Context, _ []string) (answer, error) {
		return answer{}, a.ServeMCP(ctx, a.engine, *tools == workshopTools, a.in, a.out)
	}, ownsTerminal)
}

// connect starts this program's server as any host would. wire, if not nil,
// sees every message.
func (a *app) connect(ctx context.Context, root string, tools toolSet, wire io.Writer) (*sdk.ClientSession, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var transport sdk.Transport = &sdk.CommandTransport{Command: exec.CommandContext(ctx, self, "mcp", "serve", "--root", root, "--tools", string(tools))}
	if wire != nil {
		transport = &sdk.LoggingTransport{Transport: transport, Writer: wire}
	}
	return sdk.NewClient(&sdk.Implementation{Name: "bdd-client", Version: a.Version}, nil).Connect(ctx, transport, nil)
}

// toolRow is a tool and what it costs an agent, in characters of compact JSON.
type toolRow struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Arguments   []string `json:"arguments"` // an optional one ends in "?"
	Size        int      `json:"size"`
}

func listTools(ctx context.Context, session *sdk.ClientSession) (rows []toolRow, total int, err error) {
	listed, err := session.ListTools(ctx, nil)
	if err != nil {
		return nil, 0, err
	}
	size := func(value any) int {
		var text bytes.Buffer
		_ = reply.WriteLine(&text, value) // it has just been decoded
		return text.Len() - 1
	}
	return reply.Each(listed.Tools, func(tool *sdk.Tool) toolRow {
		return toolRow{tool.Name, tool.Description, schemaOf(tool).arguments(), size(tool)}
	}), size(listed.Tools), nil
}

// toolSchema is as much of a tool's input schema as bdd's tools use.
type toolSchema struct {
	Properties map[string]struct{ Type string }
	Required   []string
}

func schemaOf(tool *sdk.Tool) (schema toolSchema) {
	text, _ := json.Marshal(tool.InputSchema) // it has just been decoded
	_ = json.Unmarshal(text, &schema)
	return schema
}

func (s toolSchema) arguments() []string {
	names := reply.List(s.Required)
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		if !slices.Contains(s.Required, name) {
			names = append(names, name+"?")
		}
	}
	return names
}

func (a *app) mcpTools(tools *toolSet) *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "tools",
		Short: "List the tools, with the context that each costs",
	}, func(ctx context.Context, _ []string) (answer, error) {
		session, err := a.connect(ctx, a.engine.Root(), *tools, nil)
		if err != nil {
			return answer{}, err
		}
		defer session.Close()
		rows, total, err := listTools(ctx, session)
		said := struct {
			Tools []toolRow `json:"tools"`
			Size  int       `json:"size"`
		}{rows, total}
		return answer{json: said, text: func(p *page) { p.tools(rows, total) }}, err
	})
}

func (p *page) tools(rows []toolRow, total int) {
	p.table("", reply.Each(rows, func(row toolRow) []span {
		return []span{strong(row.Name), muted(strconv.Itoa(row.Size)), plain(strings.TrimSuffix(row.Description+"\nTakes: "+strings.Join(row.Arguments, " "), "\nTakes: "))}
	}))
	p.gap()
	p.line(plain(english.Count(len(rows), "tool") + " in " + english.Count(total, "character") + " of compact JSON"))
}

func (a *app) mcpCall(tools *toolSet) *cobra.Command {
	return a.command(&cobra.Command{
		Use:     "call TOOL [ARGUMENT...]",
		Short:   "Call one tool as an agent would",
		Long:    "Call a tool with one JSON object, or with NAME=VALUE pairs. It exits 1 if the tool refuses.",
		Example: "bdd mcp call get_requirement id=REQ-001\nbdd mcp call run_tests '{\"staged\": true}'",
	}, func(ctx context.Context, args []string) (answer, error) {
		session, err := a.connect(ctx, a.engine.Root(), *tools, nil)
		if err != nil {
			return answer{}, err
		}
		defer session.Close()
		arguments, err := toolArguments(ctx, session, args[0], args[1:])
		if err != nil {
			return answer{}, err
		}
		texts, refused, err := callTool(ctx, session, args[0], arguments)
		if err != nil {
			return answer{}, model.Refuse("call_failed", "%s", err).Then(model.Next{Action: model.DoInstall, Shell: a.bdd("mcp", "tools")})
		}
		if len(texts) > 1 {
			a.engine.Bus().Publish(model.Notice{Text: texts[1]})
		}
		return answer{json: json.RawMessage(texts[0]), exit: exitIf(refused), text: func(p *page) { p.put(plain(indented(texts[0]) + "\n")) }}, nil
	})
}

func callTool(ctx context.Context, session *sdk.ClientSession, name string, arguments any) (texts []string, refused bool, err error) {
	result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: name, Arguments: arguments})
	if err != nil {
		return nil, false, err
	}
	return reply.Each(result.Content, func(content sdk.Content) string { return content.(*sdk.TextContent).Text }), result.IsError, nil
}

// toolArguments takes a value as JSON, unless the tool wants text there.
func toolArguments(ctx context.Context, session *sdk.ClientSession, tool string, words []string) (map[string]any, error) {
	listed, err := session.ListTools(ctx, nil)
	if err != nil {
		return nil, err
	}
	var schema toolSchema
	if at := slices.IndexFunc(listed.Tools, func(t *sdk.Tool) bool { return t.Name == tool }); at >= 0 {
		schema = schemaOf(listed.Tools[at])
	}
	arguments := map[string]any{}
	for _, word := range words {
		name, text, isPair := strings.Cut(word, "=")
		if strings.HasPrefix(word, "{") || !isPair {
			if err := json.Unmarshal([]byte(word), &arguments); err != nil {
				return nil, usagef("%q is neither NAME=VALUE nor a JSON object: %s", word, err)
			}
			continue
		}
		arguments[name] = text
		if schema.Properties[name].Type != "string" && json.Valid([]byte(text)) {
			arguments[name] = json.RawMessage(text)
		}
	}
	return arguments, nil
}

func indented(text string) string {
	var out bytes.Buffer
	if json.Indent(&out, []byte(text), "", "  ") != nil {
		return text
	}
	return out.String()
}
