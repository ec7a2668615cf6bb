package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd"
)

const (
	story     = "As a cook, I want amounts doubled so that I can feed guests."
	criterion = "Given 1, when double is called, then it returns 2"
)

// newProject is a Go project with one requirement, whose title is given as JSON.
func newProject(t *testing.T, title string) string {
	t.Helper()
	root := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	write(t, root, "go.mod", "module kitchen\n")
	write(t, root, project.BacklogFile, `{"project": "kitchen", "requirements": [{"id": "REQ-001", "title": "`+title+
		`", "status": "pending", "story": "`+story+`", "acceptanceCriteria": ["`+criterion+`"]}]}`)
	return root
}

func write(t *testing.T, root, path, content string) {
	t.Helper()
	if err := project.WriteFile(root, path, []byte(content)); err != nil {
		t.Fatal(err)
	}
}

// atTerminal runs a command for a person who types the given input, and
// returns all that the terminal was sent.
func atTerminal(t *testing.T, root, typed string, args ...string) (screen string, exit int) {
	t.Helper()
	t.Chdir(root)
	var out strings.Builder
	a := &app{in: strings.NewReader(typed), out: &out, log: &out, outWidth: 100, logWidth: 100, canAsk: true}
	exit = a.execute(t.Context(), append(args, "--model", "none"))
	return out.String(), exit
}

func wantText(t *testing.T, screen string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(ansi.Strip(screen), text) {
			t.Errorf("no %q in:\n%s", text, ansi.Strip(screen))
		}
	}
}

func TestOutsideTextCannotDriveTheTerminal(t *testing.T) {
	root := newProject(t, `Wipe \u001b[2J and flip \u202e`)
	atTerminal(t, root, "", "spec", "reword", "REQ-001", "--story", "As a cook, I want \x1b[2J handled properly\u202e.")
	for _, line := range []string{
		"status", "spec list", "spec show REQ-001", "spec refine REQ-001", "spec reword REQ-001", "changes show", "changes diff",
		"spec show \x1b[2J", "\x1b[2J", "changes discard",
	} {
		screen, _ := atTerminal(t, root, "", strings.Split(line, " ")...)
		if screen == "" || strings.Contains(screen, "\x1b[2J") || strings.Contains(screen, "\u202e") {
			t.Errorf("%q printed %q", line, screen)
		}
	}
}

func TestFindingsOpenFromTheUsersFolder(t *testing.T) {
	root := newProject(t, "Double")
	atTerminal(t, root, "", "spec", "reword", "REQ-001", "--story", "As a cook, I want it done properly so that I eat.")
	write(t, root, "sub/keep", "")
	screen, exit := atTerminal(t, filepath.Join(root, "sub"), "", "spec", "refine", "--all")
	wantText(t, screen, filepath.FromSlash("../requirements/requirements.json")+":1:", ": blocking: REQ-001: ", "bdd spec reword REQ-001\n")
	if exit != exitNo {
		t.Errorf("exit code %d", exit)
	}
}

func TestARefusalForTrustAsksAndGoesOn(t *testing.T) {
	root := newProject(t, "Double")
	write(t, root, project.ConfigFile, "[runner]\ncommand = \"echo hello > ran.txt\"\nreport = \"report.xml\"\nformat = \"junit\"\n")
	for _, c := range []struct {
		typed string
		runs  bool
	}{{"", false}, {"\n", false}, {"n\n", false}, {"y\n", true}} {
		screen, _ := atTerminal(t, root, c.typed, "test")
		wantText(t, screen, "echo hello", "[y/N]")
		if _, err := os.Stat(filepath.Join(root, "ran.txt")); (err == nil) != c.runs {
			t.Errorf("after typing %q, the command ran: %v", c.typed, err == nil)
		}
	}
}

func TestFoldingKeepsEveryWordWithinTheWidth(t *testing.T) {
	const text = "注文 を 確定 する REQ-001 with a/long/path.feature:12 and some more words to fold"
	for width := 30; width < 90; width++ {
		p := &page{width: width}
		p.wrap(plain("lead  "), strong(text[:21]), plain(text[21:]))
		if got := strings.Fields(p.String())[1:]; !slices.Equal(got, strings.Fields(text)) {
			t.Fatalf("width %d: %q", width, got)
		}
		for line := range strings.Lines(p.String()) {
			if ansi.StringWidth(strings.TrimRight(line, " \n")) > width {
				t.Fatalf("width %d: %q", width, line)
			}
		}
	}
}

// eachCommand visits the commands that help lists.
func eachCommand(cmd *cobra.Command, visit func(*cobra.Command)) {
	for _, sub := range listed(cmd) {
		visit(sub)
		eachCommand(sub, visit)
	}
}

func TestTheManualNamesEveryCommand(t *testing.T) {
	manual, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	eachCommand(new(app).rootCommand(), func(cmd *cobra.Command) {
		if !strings.Contains(string(manual), "`"+cmd.CommandPath()) {
			t.Errorf("docs/commands.md lacks %q", cmd.CommandPath())
		}
	})
}

// wantUsable fails unless line is a bdd command with flags and arguments that it takes.
func wantUsable(t *testing.T, line string) {
	t.Helper()
	words, err := splitWords(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	cmd, rest, _ := new(app).rootCommand().Find(arguments(words))
	if err = cmd.ParseFlags(rest); err == nil {
		err = cmd.ValidateArgs(cmd.Flags().Args())
	}
	if err == nil && cmd.PreRunE != nil {
		err = cmd.PreRunE(cmd, nil)
	}
	if err != nil {
		t.Errorf("%s: %v", line, err)
	}
}

func TestExamplesAreRealCommands(t *testing.T) {
	root := new(app).rootCommand()
	check := func(cmd *cobra.Command) {
		for line := range strings.Lines(strings.ReplaceAll(cmd.Example, "\\\n", "")) {
			for _, shell := range []string{" # ", " > ", " >> ", " | "} {
				line, _, _ = strings.Cut(line, shell)
			}
			if strings.HasPrefix(line, "bdd ") {
				wantUsable(t, line)
			}
		}
	}
	check(root)
	eachCommand(root, check)
}

func TestNextStepsAreRealCommands(t *testing.T) {
	for _, action := range []model.Action{
		model.DoNothing, model.DoInit, model.DoFixFile, model.DoInstall, model.DoList, model.DoDraft, model.DoReword, model.DoReview,
		model.DoDiscard, model.DoGenerate, model.DoDefineSteps, model.DoWriteSteps, model.DoLink, model.DoTest, model.DoImplement,
		model.DoRefactor, model.DoMark, model.DoMarkPassed, model.DoAccept, model.DoAdopt, model.DoPickModel, model.DoTrust, model.DoStatus,
	} {
		a := &app{settings: settings{root: "it's a $folder"}, engine: tdd.New(t.TempDir())}
		for _, hint := range a.hints(model.Next{Action: action, Requirement: "REQ-001", Digest: "4f2a9c1e"}) {
			wantUsable(t, hint.command)
			if !strings.HasSuffix(hint.command, ` --root 'it'\''s a $folder'`) {
				t.Errorf("%s lacks the root", hint.command)
			}
		}
	}
}

func TestTheReportOnATerminalIsPlainText(t *testing.T) {
	screen, _ := atTerminal(t, newProject(t, "Double"), "", "report")
	wantText(t, screen, "0 of 1 requirements implemented.", "REQ-001 Double  pending", criterion+"\n    no scenario")
}
