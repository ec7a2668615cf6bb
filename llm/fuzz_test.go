package llm

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzReplies(f *testing.F) {
	f.Add("<think>{no}</think>Here:\r\n```json\r\n{\"a\": [1]}\r\n```\nDone.")
	f.Add("func A() {}\n")
	f.Fuzz(func(t *testing.T, text string) {
		var object map[string]any
		if DecodeJSON(text, &object) == nil && object == nil {
			t.Error("a reply with no object was accepted")
		}
		for line := range strings.Lines(Code(text)) {
			if strings.HasPrefix(strings.TrimSpace(line), Fence) {
				t.Errorf("the fence %q is left in the code", line)
			}
		}

		// Whatever a model says inside its answer comes back whole.
		said, _ := json.Marshal(map[string]string{"text": text})
		var got struct{ Text string }
		if err := DecodeJSON("<think>{</think>Here:\n```json\n"+string(said)+"\n```\n{", &got); err != nil || utf8.ValidString(text) && got.Text != text {
			t.Errorf("got %q: %v", got.Text, err)
		}
	})
}
