package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"bdd/llm/llmtest"
	"bdd/model/project"
)

const (
	doublesDraft = `{"requirements":[{"title":"Doubles","story":{"role":"cook","want":"amounts doubled","benefit":"I can feed guests"},"criteria":[
{"given":"21","when":"double is called","then":"it returns 42"},{"given":"0","when":"double is called","then":"it returns 0"}]}]}`
	doubleBody = " {\n\treturn 2 * input\n}\n```"
)

// withModel puts the user in an empty folder, with a scripted Ollama at their OLLAMA_HOST.
func withModel(t *testing.T, replies ...llmtest.Reply) *llmtest.Scripted {
	script := llmtest.Script(t, replies...)
	t.Setenv("OLLAMA_HOST", script.URL)
	t.Chdir(t.TempDir())
	return script
}

// piped runs a command as a script does, and decodes its answer.
func piped(t *testing.T, wantExit int, args ...string) (fields map[string]any) {
	t.Helper()
	var out, log strings.Builder
	exit := (&app{out: &out, log: &log}).execute(t.Context(), args)
	if err := json.Unmarshal([]byte(out.String()), &fields); err != nil || exit != wantExit {
		t.Fatalf("bdd %q exits %d, want %d (%v):\n%s%s", args, exit, wantExit, err, &log, &out)
	}
	return fields
}

func wantFields(t *testing.T, fields map[string]any, want string, keys ...string) {
	t.Helper()
	var values []string
	for _, key := range keys {
		values = append(values, fmt.Sprint(fields[key]))
	}
	if got := strings.Join(values, " "); got != want {
		t.Errorf("%v are %s, want %s", keys, got, want)
	}
}

func TestGreenfieldByQuestions(t *testing.T) {
	withModel(t, llmtest.Say(doublesDraft), llmtest.Say(doubleBody))
	var screen strings.Builder
	a := &app{in: strings.NewReader("go\nDouble an amount\nperhaps\ny\ny\n"), out: &screen, log: &screen, outWidth: 100, logWidth: 100, canAsk: true}
	if exit := a.execute(t.Context(), []string{"greenfield", "--name", "kitchen"}); exit != exitYes || strings.Count(screen.String(), "GATE ") != 2 {
		t.Fatalf("exit %d:\n%s", exit, &screen)
	}
	wantText(t, screen.String(), "Given 21, when double is called", "+  Scenario:", "tokens in", "+\treturn 2 * input", "REQ-001 is implemented")
}

func TestAScriptStopsAtEachGateAndImplementKeepsItsFields(t *testing.T) {
	script := withModel(t, llmtest.Say(doublesDraft), llmtest.Say(doubleBody))
	wantFields(t, piped(t, exitNo, "greenfield", "--language", "go", "--name", "kitchen", "Double", "an", "amount"), "false at_gate", "completed", "error")
	piped(t, exitYes, "changes", "commit")
	contacts := script.Contacts()
	wantFields(t, piped(t, exitNo, "deliver", "REQ-001"), "false at_gate", "completed", "error")
	piped(t, exitYes, "changes", "commit")

	notReady := piped(t, exitNo, "implement", "REQ-001")
	wantFields(t, notReady, "false not_red", "ready", "error")
	wantText(t, fmt.Sprint(notReady["assets"]), "path:double.go present:true role:production")
	piped(t, exitNo, "test")
	wantFields(t, piped(t, exitNo, "implement", "REQ-001", "--model", "none"), "llm_unavailable", "error")
	if script.Contacts() != contacts {
		t.Error("something that needs no model contacted one")
	}
	wantFields(t, piped(t, exitYes, "implement", "REQ-001"), "[double.go] true llm <nil>", "targets", "staged", "source", "warning")
	wantFields(t, piped(t, exitYes, "deliver", "--all", "--yes"), "true [REQ-001] [double.go] GREEN", "completed", "implemented", "applied", "phase")
}

func TestModelCommands(t *testing.T) {
	script := withModel(t)
	script.Install(llmtest.Model{Name: "llama"}, llmtest.Model{Name: "big:cloud"}, llmtest.Model{Name: "coder"})
	listed := piped(t, exitYes, "model", "list")
	if wantFields(t, listed, "coder", "current"); len(listed["models"].([]any)) != 2 {
		t.Errorf("listed %v", listed["models"])
	}
	piped(t, exitNo, "model", "use", "absent")
	piped(t, exitYes, "model", "use", "llama")
	wantFields(t, piped(t, exitYes, "model", "current"), "llama", "model")
	wantFields(t, piped(t, exitYes, "model", "current", "--model", "coder"), "coder", "model")

	for _, args := range [][]string{{"deliver"}, {"deliver", "--all", "REQ-001"}, {"implement", "REQ-001", "--attempts", "0"}, {"spec", "draft", "--describe", "x", "--title", "y"}, {"greenfield"}} {
		piped(t, exitUsage, args...)
	}
}

func TestBenchKatas(t *testing.T) {
	const wrong, lookup = " {\n\treturn 0\n}\n```", " {\n\treturn min(input, 1) * 42\n}\n```"
	// The arms share the first reply. Then comes a second sample, and the loop's short prompt.
	script := withModel(t, llmtest.Say(wrong), llmtest.Say(lookup), llmtest.Say(doubleBody))
	dir := t.TempDir()
	write(t, dir, "double/hidden.json", `["Given 777, when double is called, then it returns 1554"]`)
	write(t, dir, "double/"+project.BacklogFile, `{"project": "double", "description": "Twice as much.", "requirements": [{"id": "K-1", "title": "Double",
"status": "pending", "story": "`+story+`", "acceptanceCriteria": ["Given 21, when double is called, then it returns 42"]}]}`)
	args := []string{"bench", "katas", dir, "--out", filepath.Join(t.TempDir(), "results.json")}
	for range 2 { // the second resumes, with nothing left to do
		report := piped(t, exitYes, args...)
		wantFields(t, report, "map[baseline:0 loop:1 resample:0]", "solved")
		wantFields(t, report["katas"].([]any)[0].(map[string]any)["resample"].(map[string]any), "false true 2", "solved", "visible", "calls")
	}
	for i, chat := range script.Chats() {
		if prompt := llmtest.Prompt(chat); strings.Contains(prompt, "777") || (prompt == llmtest.Prompt(script.Chats()[0])) != (i < 2) {
			t.Errorf("call %d shows a hidden criterion, or is not the prompt of its arm:\n%s", i+1, prompt)
		}
	}
	wantFields(t, piped(t, exitNo, append(args, "--budget", "5")...), "other_bench", "error")
	piped(t, exitUsage, append(args, "--language", "cobol")...)
	t.Setenv("PATH", t.TempDir())
	missing := piped(t, exitNo, append(args, "--language", "rust")...)
	wantText(t, fmt.Sprint(missing), "runtime_missing", "katas in Rust need cargo")
	wantFields(t, piped(t, exitNo, "bench", "katas", t.TempDir()), "no_katas", "error")
}
