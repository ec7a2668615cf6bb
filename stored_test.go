//go:build unix

package main

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"bdd/llm/llmtest"
	"bdd/model/project"
	"bdd/tdd"
	"bdd/tdd/assist/katas"
	"bdd/tdd/assist/setups"
	"bdd/tdd/evidence"
	"bdd/tdd/machine"
)

const storedDraft = ".bdd/drafts/af5570f5a1810b7af78caf4bc70a660f.json"

// storedProject is what an earlier bdd left. The journal, the digest cache and
// consents have their samples in tdd/stage and model/project.
func storedProject(t *testing.T) checkout {
	t.Parallel()
	c := newCheckout(t, map[string]string{".bdd/journal/checkout": ""})
	archive, err := txtar.ParseFile("testdata/stored/version-1.txtar")
	c.must(err)
	fingerprint, err := project.Fingerprint(c.root, ".bdd/journal/checkout")
	c.must(err)
	for _, file := range archive.Files {
		c.write(file.Name, strings.Replace(string(file.Data), "another checkout", fingerprint, 1))
	}
	return c
}

func TestAStoredProjectMeansWhatItDid(t *testing.T) {
	c := storedProject(t)
	c.want(0, "config", `"model": "none"`)
	c.want(0, "state", `"phase": "RED"`, `"stale": false`, `"tests": 5, "failures": 2`, `"refactorLog": [ "Name the rate" ]`)
	c.want(0, "check", `"ok": true`)
	c.want(0, "spec refine REQ-002", "The tariff defines it")
	c.want(0, "report --format json", "were seen to fail, and then passed", "were never seen to fail", `"by": "link"`, "want 42, got error")
	c.want(0, "changes show", `"kind": "wording", "requirement": "REQ-004", "author": "agent"`)
	decisions, err := tdd.New(c.root).Decisions()
	if c.must(err); len(decisions) != 12 || decisions[11].Approved || decisions[11].Reason != "Not yet" || !decisions[1].Approved || decisions[1].Author != "model" {
		t.Errorf("the decisions are %+v", decisions)
	}

	if trial := tdd.New(c.root).Snapshot().Trial; trial == nil || trial.Counts().Failures != 2 {
		t.Errorf("the trial of the staged files is %+v", trial)
	}

	// The proofs still notice what they did.
	c.replace("features/postage.feature", "asked for 12", "asked for 13")
	c.replace("requirements/requirements.json", "a light parcel to cost little", "free parcels")
	c.want(1, "check", `"id": "REQ-001"`, `"id": "REQ-002"`)
}

func TestStoredWorkCanBeFinished(t *testing.T) {
	c := storedProject(t)
	c.want(0, "changes commit", "add REQ-004")
	c.want(0, "spec show REQ-004", "when triple is called")
	c.write("double.go", "package shop\n\nfunc Double(input int) int { return 2 * input }\n")
	c.want(0, "test", `"tests": 5`)
	c.want(0, "spec mark-implemented REQ-003") // on the strength of the stored RED
	c.want(0, "changes commit")
	c.want(0, "check")
	if proof := c.read("requirements/evidence/REQ-003.json"); !strings.Contains(proof, `"red": "seen-failing"`) {
		t.Errorf("the evidence is %s", proof)
	}
}

func TestStoredCommitsCanBeUndone(t *testing.T) {
	c := storedProject(t)
	c.want(0, "changes undo", "double.go")
	if _, err := os.Stat(c.name("double.go")); err == nil {
		t.Error("the stub is still there")
	}
	c.want(0, "changes undo", "more.json")
	c.want(1, "spec show REQ-003", "unknown_requirement")
	c.want(0, "check")
}

func TestAStoredBindingAndDeliveryNeedNoModelAgain(t *testing.T) {
	c := storedProject(t)
	ollama := llmtest.Script(t)
	c.env = append(c.env, "OLLAMA_HOST="+ollama.URL)
	c.want(1, "greenfield Double an amount --model "+llmtest.Coder, `"error": "at_gate"`)
	if chats := ollama.Chats(); len(chats) > 0 {
		t.Errorf("the description was drafted again: %s", llmtest.Prompt(chats[0]))
	}
	c.must(os.Remove(c.name("req_001_steps_test.go")))
	c.want(0, "steps generate REQ-001")
	c.want(0, "changes diff", "Postage(")
}

func TestAStoredFormAndHistoryComeBack(t *testing.T) {
	d := storedProject(t).workbench()
	d.See("GATE 1")
	d.Type("n")
	d.See("Half a thought", "As a baker, I want half", "Given 8, when halve is called")
	d.Type(escKey)
	d.Until("the form to close", func() bool { return !strings.Contains(d.Screen(), "Half a thought") })
	d.Type(":")
	d.See("bdd>")
	d.Type("\x1b[A")
	d.See("bdd> spec show REQ-002")
}

func TestNoStoredValueIsDroppedByReadingAndWriting(t *testing.T) {
	c := storedProject(t)
	for path, record := range map[string]any{
		".bdd/state.json": new(machine.State), ".bdd/apart/katas.json": new(katas.Report), ".bdd/apart/agent.json": new(setups.Report),
		evidence.Path("REQ-001"): new(evidence.Record), evidence.Path("REQ-002"): new(evidence.Record), ".bdd/apart/adopted.json": new(evidence.Record),
		".bdd/apart/accepted.json": new(evidence.Record), ".bdd/apart/unattended.json": new(evidence.Record),
	} {
		c.must(project.DecodeVersioned(path, []byte(c.read(path)), 1, record))
		again, err := json.Marshal(record)
		c.must(err)
		var was, now any
		c.must(json.Unmarshal([]byte(c.read(path)), &was))
		if c.must(json.Unmarshal(again, &now)); !holdsAll(now, was) {
			t.Errorf("%s became %s", path, again)
		}
	}
}

// holdsAll compares JSON values, and lets an object have more keys than wanted.
func holdsAll(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if !holdsAll(object[key], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := got.([]any)
		for i, value := range want {
			if len(list) != len(want) || !holdsAll(list[i], value) {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(got, want)
}

func TestANewerFormatIsRefusedByNameAndLeftAlone(t *testing.T) {
	c := storedProject(t)
	const newer = `{"shape": ["unknown"], "version": 2}`
	for path, line := range map[string]string{
		evidence.Path("REQ-001"): "check", ".bdd/state.json": "test", ".bdd-staged/sets.json": "changes discard",
		".bdd/undo/11.json": "changes undo", ".bdd/apart/katas.json": "bench katas . --out .bdd/apart/katas.json",
		".bdd/apart/agent.json": "bench agent --out .bdd/apart/agent.json",
	} {
		was := c.read(path)
		c.write(path, newer)
		if c.want(1, line, path, "format version 2"); c.read(path) != newer {
			t.Errorf("%s was overwritten", path)
		}
		c.write(path, was)
	}

	c.write(storedDraft, newer)
	d := c.workbench()
	d.See("GATE 1")
	d.Type("n")
	d.See("format version 2")

	c.write(".bdd/journal/pending.json", newer)
	c.want(1, "status", "pending.json", "format version 2")
}
