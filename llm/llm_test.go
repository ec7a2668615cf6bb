package llm

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/ollama/ollama/api"

	"bdd/llm/llmtest"
	"bdd/model"
)

func at(t *testing.T, address string) *Server {
	t.Helper()
	endpoint, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return At(endpoint)
}

func scripted(t *testing.T, replies ...llmtest.Reply) (*llmtest.Scripted, *Model) {
	t.Helper()
	script := llmtest.Script(t, replies...)
	coder, err := at(t, script.URL).Choose(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	return script, coder
}

func wantRefusal(t *testing.T, err error, code, words string) {
	t.Helper()
	if !model.Refused(err, code) || !strings.Contains(err.Error(), words) || model.AsRefusal(err).Next.Why == "" {
		t.Errorf("got %v, want the refusal %s with %q and a way forward", err, code, words)
	}
}

func streamed(events *model.Subscription) (text string) {
	for _, event := range events.Drain() {
		if piece, ok := event.(model.CallText); ok {
			text += piece.Text
		}
	}
	return text
}

func TestDiscovery(t *testing.T) {
	type m = llmtest.Model
	for name, c := range map[string]struct {
		installed []m
		want      string
	}{
		"a coder before a newer general model": {[]m{{Name: "llama3.2:3b"}, {Name: "qwen2.5-coder:1.5b"}}, "qwen2.5-coder:1.5b"},
		"the newest among equals":              {[]m{{Name: "gemma3:4b"}, {Name: "llama3.2:3b"}}, "gemma3:4b"},
		"not a coder that only completes text": {[]m{{Name: "qwen2.5-coder:1.5b-base"}, {Name: "llama3.2:3b"}}, "llama3.2:3b"},
		"never an embedding model":             {[]m{{Name: "code-minilm", Embeds: true}, {Name: "llama3.2:3b"}}, "llama3.2:3b"},
		"never a cloud name":                   {[]m{{Name: "qwen3-coder:480b-cloud"}, {Name: "coder:cloud"}, {Name: "phi4"}}, "phi4"},
		"never a stub for a remote model":      {[]m{{Name: "my-coder", RemoteHost: "https://cloud.invalid"}, {Name: "phi4"}}, "phi4"},
		"nothing that can chat":                {[]m{{Name: "all-minilm", Embeds: true}}, ""},
		"nothing at all":                       {nil, ""},
	} {
		t.Run(name, func(t *testing.T) {
			script := llmtest.Script(t)
			script.Install(c.installed...)
			chosen, err := at(t, script.URL).Choose(t.Context(), "")
			if c.want == "" {
				wantRefusal(t, err, Unavailable, "no local model")
			} else if err != nil || chosen.Name != c.want {
				t.Errorf("got %+v, %v", chosen, err)
			}
		})
	}
}

func TestACloudModelIsRefusedByName(t *testing.T) {
	script := llmtest.Script(t)
	script.Install(llmtest.Model{Name: "innocent", RemoteHost: "https://cloud.invalid"})
	for _, name := range []string{"gpt-oss:120b-cloud", "glm:CLOUD"} {
		_, err := at(t, script.URL).Choose(t.Context(), name)
		wantRefusal(t, err, CloudBacked, name)
	}
	if script.Contacts() != 0 {
		t.Error("a server forwards such a name, so it must not hear it")
	}
	_, err := at(t, script.URL).Choose(t.Context(), "innocent")
	wantRefusal(t, err, CloudBacked, "innocent")
}

func TestAServerThatIsDown(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	for _, name := range []string{"", "coder"} {
		_, err := at(t, server.URL).Choose(t.Context(), name)
		if wantRefusal(t, err, Unavailable, "not answering at "+server.URL); !errors.Is(err, ErrNoAnswer) {
			t.Errorf("%v is not ErrNoAnswer", err)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := llmtest.Script(t)
	server := httptest.NewServer(http.RedirectHandler(elsewhere.URL+"/api/tags", http.StatusTemporaryRedirect))
	defer server.Close()
	_, err := at(t, server.URL).List(t.Context())
	if wantRefusal(t, err, Unavailable, "redirects"); elsewhere.Contacts() != 0 {
		t.Error("the redirect was followed")
	}
}

func TestOllamaHost(t *testing.T) {
	for host, want := range map[string]string{
		"":                 "http://127.0.0.1:11434",
		":1234":            "http://127.0.0.1:1234",
		"0.0.0.0":          "http://127.0.0.1:11434",
		"[::]:99":          "http://127.0.0.1:99",
		"http://localhost": "http://localhost:80",
		"localhost:99999":  "http://localhost:11434",
		"gpu.invalid":      "http://gpu.invalid:11434",
	} {
		t.Setenv("OLLAMA_HOST", host)
		if got := At(nil).address; got != want {
			t.Errorf("%q: got %s, want %s", host, got, want)
		}
	}
}

func TestEveryCallSaysHowToRun(t *testing.T) {
	script, coder := scripted(t, llmtest.Say("yes"))
	for _, question := range []string{"short", strings.Repeat("long ", 2000)} {
		if _, err := coder.Chat(t.Context(), Request{Messages: []Message{User(question)}}); err != nil {
			t.Fatal(err)
		}
	}
	for _, sent := range script.Chats() {
		got := fmt.Sprint(sent.Think.Value, *sent.Truncate, *sent.Shift, sent.KeepAlive.Duration, sent.Options["num_ctx"], sent.Options["temperature"])
		if want := "false false false 30m0s 8192 0"; got != want {
			t.Errorf("think, truncate, shift, keep alive, context and temperature are %s, want %s", got, want)
		}
	}
}

func TestAnIncompleteReplyIsNeverReturned(t *testing.T) {
	raw := func(body string) llmtest.Reply {
		return func(w http.ResponseWriter, _ *http.Request, _ api.ChatRequest) { fmt.Fprint(w, body) }
	}
	for name, c := range map[string]struct {
		reply       llmtest.Reply
		code, words string
	}{
		"a cut stream":         {llmtest.Cut("func Add("), StreamCut, "the stream was cut"},
		"a cut line":           {raw(`{"message":{"content":"fu`), StreamCut, "the stream was cut"},
		"an empty 500":         {llmtest.Status(500, ""), StreamCut, "stopped before"},
		"an unloaded model":    {raw(`{"done":true,"done_reason":"unload"}`), StreamCut, "unload"},
		"a crash":              {llmtest.Status(500, "out of memory"), Failed, "out of memory"},
		"an error mid-stream":  {raw("{\"message\":{\"content\":\"a\"}}\n{\"error\":\"runner died\"}\n"), Failed, "runner died"},
		"the token limit":      {llmtest.Ramble("and on"), CutOff, "cut off at 50 tokens"},
		"too long a prompt":    {llmtest.Overflow(), ContextFull, "8192 tokens"},
		"a full context":       {raw(`{"done":true,"done_reason":"length","eval_count":7}`), ContextFull, "8192 tokens"},
		"a reply from a cloud": {raw(`{"remote_host":"https://cloud.invalid","done":true,"done_reason":"stop"}`), CloudBacked, "cloud"},
		"a timeout":            {llmtest.Hang("func "), TimedOut, "did not finish"},
	} {
		t.Run(name, func(t *testing.T) {
			_, coder := scripted(t, c.reply)
			if c.code == TimedOut {
				coder.Timeout = 50 * time.Millisecond
			}
			reply, err := coder.Chat(t.Context(), Request{Messages: []Message{User("hello")}, MaxTokens: 50})
			if wantRefusal(t, err, c.code, c.words); reply.Text != "" || reply.Usage.Calls != 1 {
				t.Errorf("got %+v", reply)
			}
		})
	}
}

func TestAnAnswerOnlyInTheThinkingField(t *testing.T) {
	_, coder := scripted(t, llmtest.Send(Message{Thinking: `{"n":1}`}), llmtest.Send(Message{Thinking: "hm", Content: "two"}))
	for _, want := range []string{`{"n":1}`, "two"} {
		if reply, err := coder.Chat(t.Context(), Request{}); err != nil || reply.Text != want {
			t.Errorf("got %q, %v; want %q", reply.Text, err, want)
		}
	}
}

func TestToolCalls(t *testing.T) {
	script, coder := scripted(t, llmtest.Send(Message{ToolCalls: []api.ToolCall{{Function: api.ToolCallFunction{Name: "run_tests"}}}}))
	reply, err := coder.Chat(t.Context(), Request{Tools: api.Tools{{Type: "function", Function: api.ToolFunction{Name: "run_tests"}}}})
	if err != nil || !coder.Tools || len(script.Chats()[0].Tools) != 1 || len(reply.ToolCalls) != 1 {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestDecodeJSON(t *testing.T) {
	for text, fault := range map[string]string{
		`{"n": 3}`: "",
		"Sure!\n```json\n{\"n\": 3}\n```\nEnjoy {}.": "",
		"<think>{n} is odd</think>{\"n\": 3}":        "",
		"I would say three.":                         "prose",
		`{"n": 3`:                                    "not the JSON",
		`{"n": "three"}`:                             "not the JSON",
	} {
		var got struct{ N int }
		if err := DecodeJSON(text, &got); fault == "" && (err != nil || got.N != 3) || !strings.Contains(fmt.Sprint(err), fault) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestCode(t *testing.T) {
	for text, want := range map[string]string{
		"a\n":                                  "a\n",
		"Here:\r\n```go\r\na\r\n```\r\nDone.":  "a\n",
		"```go\na\n":                           "a\n",
		"```go\na\n```\nand\n  ```\nb\n```":    "a\nb\n",
		"<think>```\nx\n```</think>```go\na\n": "a\n",
	} {
		if got := Code(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTheOpeningOfAReplyIsStreamedButNotReturned(t *testing.T) {
	_, coder := scripted(t, llmtest.Say(" rest"))
	coder.Bus = new(model.Bus)
	events := coder.Bus.Subscribe()
	reply, err := coder.Chat(t.Context(), Request{Messages: []Message{User("go on"), Assistant("the")}})
	if got := streamed(events); got != "the rest" || reply.Text != " rest" {
		t.Errorf("streamed %q and returned %q, %v", got, reply.Text, err)
	}
}
