package assist

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"bdd/llm"
	"bdd/model"
	"bdd/model/english"
)

// badReply is the code of the refusal for a model that gave no usable answer.
const badReply = "bad_reply"

// varied is the temperature of every try but the first. At 0, a model gives
// the same broken answer again.
const varied = 0.7

func (s *session) chat(ctx context.Context, request llm.Request) (string, error) {
	reply, err := s.transcript.chat(ctx, s.model, request)
	s.usage.Add(reply.Usage)
	return reply.Text, err
}

// question is a request for JSON.
type question struct {
	job       string
	messages  []llm.Message
	schema    json.RawMessage
	maxTokens int
}

// ask puts a question until accept takes the answer or the tries run out. Each
// new try is told the fault of the one before, and of no other.
func ask[T any](ctx context.Context, s *session, q question, accept func(T) error) error {
	request := llm.Request{Job: q.job, Messages: q.messages, Schema: q.schema, MaxTokens: q.maxTokens}
	var fault error
	for range s.tries {
		text, err := s.chat(ctx, request)
		if err != nil && !model.Refused(err, llm.CutOff) {
			return err
		}
		var answer T
		if fault = err; fault == nil {
			fault = llm.DecodeJSON(text, &answer)
		}
		if fault == nil {
			fault = accept(answer)
		}
		if fault == nil {
			return nil
		}
		s.lastFault = fault.Error()
		request.Temperature, request.Messages = varied, slices.Clone(q.messages)
		request.Messages[len(q.messages)-1].Content += "\nAn earlier answer could not be used: " + clip(fault.Error(), 400)
	}
	return model.Refuse(badReply, "%s gave no usable answer in %s: %v", s.model.Name, english.Count(s.tries, "attempt"), fault).
		Then(model.Next{Action: model.DoPickModel, Why: "Try again, pick another model, or write it yourself."})
}

// clip shortens text to about limit bytes, at the end of a line or a word.
func clip(text string, limit int) string {
	if text = strings.TrimSpace(text); len(text) <= limit {
		return text
	}
	text = strings.ToValidUTF8(text[:limit], "")
	for _, gap := range []string{"\n", " "} {
		if at := strings.LastIndex(text, gap); at > limit/2 {
			return text[:at] + gap + "..."
		}
	}
	return text + "..."
}
