package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/ollama/ollama/api"

	"bdd/model"
)

// keepAlive outlasts a human's look at a gate, so that the model stays loaded.
const keepAlive = 30 * time.Minute

// Message is one turn of a chat.
type Message = api.Message

// System is the standing instruction of a chat.
func System(text string) Message { return Message{Role: "system", Content: text} }

// User is a question.
func User(text string) Message { return Message{Role: "user", Content: text} }

// Assistant is an earlier answer. As the last message, it is the start of the
// answer, which most models continue.
func Assistant(text string) Message { return Message{Role: "assistant", Content: text} }

// Request is one call to a model.
type Request struct {
	Job string // what the call is for, as people are told
	// Messages should have their stable text first: Ollama skips the work for a
	// prefix that it has just read.
	Messages    []Message
	Schema      json.RawMessage // the JSON schema that the reply must follow, if any
	Tools       api.Tools
	Stop        []string
	MaxTokens   int // of the reply; 0 means until the context is full
	Temperature float64
	Seed        int // 0 means a random one
}

// Reply is a model's whole answer, not yet checked.
type Reply struct {
	Text      string
	ToolCalls []api.ToolCall
	Usage     model.Usage // set even when the call failed
}

// Chat makes one call. Unless the model finished its answer, the error is
// ctx's or a refusal with one of this package's codes.
func (m *Model) Chat(ctx context.Context, request Request) (Reply, error) {
	call := ctx
	if m.Timeout > 0 {
		var cancel context.CancelFunc
		call, cancel = context.WithTimeout(ctx, m.Timeout)
		defer cancel()
	}
	m.Bus.Publish(model.CallStarted{Model: m.Name, Job: request.Job})
	if n := len(request.Messages); n > 0 && request.Messages[n-1].Role == Assistant("").Role {
		m.Bus.Publish(model.CallText{Text: request.Messages[n-1].Content}) // the rest means little without it
	}
	var (
		reply          Reply
		last           api.ChatResponse
		text, thinking strings.Builder
		started        = time.Now()
	)
	err := m.server.client.Chat(call, m.wire(request), func(part api.ChatResponse) error {
		if part.RemoteHost != "" {
			return inCloud(m.Name)
		}
		last = part
		text.WriteString(part.Message.Content)
		thinking.WriteString(part.Message.Thinking)
		reply.ToolCalls = append(reply.ToolCalls, part.Message.ToolCalls...)
		if part.Message.Content != "" {
			m.Bus.Publish(model.CallText{Text: part.Message.Content})
		}
		return nil
	})
	reply.Usage = model.Usage{Calls: 1, InputTokens: last.PromptEvalCount, OutputTokens: last.EvalCount, Duration: time.Since(started)}
	m.Bus.Publish(model.CallFinished{Usage: reply.Usage})
	switch {
	case ctx.Err() != nil:
		return reply, ctx.Err()
	case call.Err() != nil && !last.Done:
		return reply, model.Refuse(TimedOut, "%s did not finish its reply in %s", m.Name, m.Timeout).
			Then(model.Next{Action: model.DoPickModel, Why: "Pick a smaller model, or raise timeout_seconds under [llm]."})
	}
	if err := m.judge(request, last, err); err != nil {
		return reply, err
	}
	reply.Text = text.String()
	if strings.TrimSpace(reply.Text) == "" && len(reply.ToolCalls) == 0 {
		reply.Text = thinking.String() // some models answer only there
	}
	return reply, nil
}

func (m *Model) wire(request Request) *api.ChatRequest {
	// Ollama's own penalty of 1.1 steers code away from the names it has just used.
	options := map[string]any{"num_ctx": m.Window, "temperature": request.Temperature, "repeat_penalty": 1.05}
	if request.MaxTokens > 0 {
		options["num_predict"] = request.MaxTokens
	}
	if request.Seed != 0 {
		options["seed"] = request.Seed
	}
	if len(request.Stop) > 0 {
		options["stop"] = request.Stop
	}
	return &api.ChatRequest{
		Model: m.Name, Messages: request.Messages, Format: request.Schema, Tools: request.Tools, Options: options,
		KeepAlive: &api.Duration{Duration: keepAlive},
		Think:     &api.ThinkValue{Value: false},
		// Otherwise a long chat silently loses its start.
		Truncate: new(false), Shift: new(false),
	}
}

// judge says how a call ended. The client returns no error for a stream that
// stops short, so only the last part can tell.
func (m *Model) judge(request Request, last api.ChatResponse, err error) error {
	_, unreachable := errors.AsType[*url.Error](err)
	halfLine := err != nil && strings.HasPrefix(err.Error(), "{") // the client's error is the line that it cannot parse
	again := model.Next{Action: model.DoStatus, Why: "Look at Ollama's log, and try again."}
	switch {
	case model.Refused(err, CloudBacked):
		return err
	case unreachable:
		return m.server.silent(err)
	case err != nil && strings.Contains(err.Error(), "context length"),
		last.DoneReason == "length" && (request.MaxTokens == 0 || last.EvalCount < request.MaxTokens):
		return model.Refuse(ContextFull, "the prompt and its reply do not fit the %d tokens of %s's context", m.Window, m.Name).
			Then(model.Next{Action: model.DoPickModel, Why: "Pick a model with a larger context, or split the requirement."})
	case last.DoneReason == "length":
		return pickAnother(model.Refuse(CutOff, "the reply was cut off at %d tokens", request.MaxTokens))
	case err != nil && !halfLine:
		return model.Refuse(Failed, "Ollama could not run %s: %v", m.Name, err).Then(again)
	case !last.Done || last.DoneReason != "stop":
		return model.Refuse(StreamCut, "Ollama stopped before %s had finished its reply (%s)", m.Name, cmp.Or(last.DoneReason, "the stream was cut")).Then(again)
	}
	return nil
}
