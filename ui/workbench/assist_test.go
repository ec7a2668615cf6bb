package workbench

import (
	"context"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"bdd/llm/llmtest"
	"bdd/model"
	"bdd/tdd"
	"bdd/tdd/assist"
	"bdd/ui/workbench/layout"
)

func withModel(t *testing.T, endpoint string, wordings ...model.Wording) *bench {
	t.Setenv("OLLAMA_HOST", endpoint)
	engine := withBacklog(t, Options{}, wordings...).Engine
	return openBench(t, Options{Engine: engine, Assistant: assist.New(engine, assist.Options{Retry: 1})}, 120, 32)
}

func TestWithNoModelTheLoopGoesOn(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	b := withModel(t, gone.URL, addNumbers)
	b.see("no model", "Rules write the tests, you the code.")
	b.press("space")
	if b.see("GATE 2"); b.focus != layout.Diff {
		t.Fatalf("the focus is on %s", b.focus)
	}
}

func TestTheModelsRewordingWaitsAtGateOneWithItsCost(t *testing.T) {
	server := llmtest.Script(t, llmtest.Say(`{"criteria": [{"given": "\"-1\"", "when": "add is called", "then": "it fails with \"no negatives\""}]}`))
	b := withModel(t, server.URL, vague)
	b.see("model " + llmtest.Coder)
	b.press("M", "enter")
	b.see("GATE 1", "by the model", "WAS")
	if !slices.ContainsFunc(b.journal, func(entry model.Activity) bool { return strings.Contains(entry.Text, "tokens in") }) {
		t.Errorf("no cost in %v", b.journal)
	}
}

// waiter is an assistant whose delivery stops at one gate, and has no tests to run.
type waiter struct {
	Assistant
	engine *tdd.Engine
	staged chan struct{}
}

func (waiter) Model(context.Context) (string, error) { return "waiter", nil }

func (w waiter) Greenfield(ctx context.Context, _ string, _ assist.Reviewer) (assist.Delivery, error) {
	staged, err := w.engine.As(model.LocalModel).Draft(addNumbers, "")
	if close(w.staged); err != nil {
		return assist.Delivery{}, err
	}
	_, err = w.engine.AwaitDecision(ctx, staged.Set)
	code := model.ChangeSet{Files: []model.FileChange{{Path: "add.go", After: []byte("package applied\n")}}}
	return assist.Delivery{Implemented: []string{"REQ-001"}, Applied: []model.ChangeSet{code}}, err
}

func TestAGateIsAnsweredWhileADeliveryWaitsAndItsCodeIsShown(t *testing.T) {
	w := waiter{engine: newProject(t), staged: make(chan struct{})}
	b := openBench(t, Options{Engine: w.engine, Assistant: w}, 120, 32)
	b.press("M", "G", "enter", "x")
	_, cmd := b.Update(keyNamed("enter"))
	delivered := make(chan any)
	go func() { delivered <- cmd() }()
	<-w.staged
	b.drain()
	b.read()
	b.press("a")
	b.confirm()
	b.see("Building, ")
	b.send(<-delivered)
	b.see("+ package applied")
}

func TestThePickerSavesAChoice(t *testing.T) {
	server := llmtest.Script(t)
	server.Install(llmtest.Model{Name: "a-coder"}, llmtest.Model{Name: "small"}, llmtest.Model{Name: "big:cloud"})
	b := withModel(t, server.URL, addNumbers)
	b.press("m")
	b.see("a-coder", "in use")
	b.miss("cloud")
	b.press("j", "enter")
	b.see("model small")
	if config, err := b.Engine.Config(); config.LLM.Model != "small" {
		t.Errorf("saved %q, %v", config.LLM.Model, err)
	}
}

func TestAReplyIsShownAsItArrivesAndCanBeStopped(t *testing.T) {
	b := withModel(t, llmtest.Script(t, llmtest.Hang("half a thought")).URL, vague)
	events := b.Engine.Bus().Subscribe()
	b.press("M")
	_, cmd := b.Update(keyNamed("enter"))
	ended := make(chan any)
	go func() { ended <- cmd() }()
	for !strings.Contains(b.screen(), "half a thought") {
		events.Wait(t.Context())
		b.drain()
	}
	b.see("unchecked")
	b.Update(tea.KeyMsg{Type: tea.KeyCtrlC})
	outcome := <-ended
	b.drain()
	b.send(outcome)
	b.see("Stopped.", "unfinished")
	if sets, err := b.Engine.Changes(""); len(sets) > 0 || err != nil {
		t.Errorf("staged %v, %v", sets, err)
	}
}
