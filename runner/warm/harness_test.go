package warm_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"bdd/model"
	"bdd/model/project"
	"bdd/tdd"
)

// kata is a real project, made by the engine, whose tests pass.
type kata struct {
	testing.TB
	*tdd.Engine
	events  *model.Subscription
	pending []model.Event
}

func (k *kata) check(err error) {
	k.Helper()
	if err != nil {
		k.Fatal(err)
	}
}

func (k *kata) did(_ any, err error) { k.Helper(); k.check(err) }

// folder returns an archive's files under one name, by the rest of their path.
func folder(archive *txtar.Archive, name string) map[string]string {
	files := map[string]string{}
	for _, file := range archive.Files {
		if path, ok := strings.CutPrefix(file.Name, name+"/"); ok {
			files[path] = string(file.Data)
		}
	}
	return files
}

// fixture is the language's part in the conformance suite, which says how to install it.
func fixture(tb testing.TB, language string) *txtar.Archive {
	paths, _ := filepath.Glob("../*/testdata/conformance/" + language + ".txtar")
	archive, err := txtar.ParseFile(strings.Join(paths, ""))
	if err != nil {
		tb.Fatal(err)
	}
	return archive
}

// newKata has some requirements for a function named share, and this code for it.
func newKata(tb testing.TB, language string, code map[string]string, requirements, criteria int) *kata {
	k := &kata{TB: tb, Engine: tdd.New(filepath.Join(tb.TempDir(), "kata"))}
	k.did(k.Init(tb.Context(), language, "kata"))
	cache, _ := os.UserCacheDir()
	for line := range strings.Lines(string(fixture(tb, language).Comment)) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); {
		case key == "needs":
			for program := range strings.FieldsSeq(value) {
				if _, err := exec.LookPath(program); err != nil {
					tb.Skipf("%s is not installed", program)
				}
			}
		case key == "env" && strings.Contains(value, "$CACHE"):
			name, value, _ := strings.Cut(value, "=")
			tb.Setenv(name, strings.ReplaceAll(value, "$CACHE", filepath.Join(cache, "bdd-conformance")))
		case key == "install":
			k.command("sh", "-c", value)
		}
	}
	for i := range requirements {
		words := model.Wording{Title: fmt.Sprintf("Share a bill at table %d", i+1), Story: "As a diner, I want a bill shared evenly so that each of us knows what to pay."}
		for j := range criteria - 1 {
			words.Criteria = append(words.Criteria, fmt.Sprintf("Given the bill %d and the diners %d, when share is called, then the result is %d", (i+7)*(j+2), j+2, i+7))
		}
		words.Criteria = append(words.Criteria, fmt.Sprintf(`Given the bill %d and the diners 0, when share is called, then it fails with "nobody to pay"`, 90+i))
		drafted, err := k.Draft(words, "")
		k.check(err)
		k.did(k.Approve(""))
		k.did(k.Generate(drafted.Requirement.ID, tdd.Everything, nil))
		k.did(k.Approve(""))
		if k.save(code); i+1 < requirements { // one requirement is RED at a time
			k.did(k.Test(tb.Context(), tdd.TestRequest{}))
		}
	}
	return k
}

func (k *kata) command(words ...string) {
	k.Helper()
	cmd := exec.CommandContext(k.Context(), words[0], words[1:]...)
	cmd.Dir = k.Root()
	if output, err := cmd.CombinedOutput(); err != nil {
		k.Fatalf("%s: %v\n%s", words, err, output)
	}
}

func (k *kata) read(path string) string {
	content, _ := os.ReadFile(filepath.Join(k.Root(), path))
	return string(content)
}

// save writes files, and deletes the empty ones, as one change.
func (k *kata) save(files map[string]string) { k.unseen(func() { k.write(files) }) }

// unseen keeps watch mode from looking at the project until work is done.
func (k *kata) unseen(work func()) {
	unlock, err := project.Lock(k.Context(), k.Root())
	k.check(err)
	defer unlock()
	work()
}

func (k *kata) write(files map[string]string) {
	for path, content := range files {
		if name := filepath.Join(k.Root(), path); content == "" {
			k.check(os.RemoveAll(name))
		} else {
			k.check(errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644)))
		}
	}
}

// watch starts watch mode, and returns what ends it.
func (k *kata) watch() (stop func()) {
	k.events = k.Bus().Subscribe()
	ctx, cancel := context.WithCancel(k.Context())
	ended := make(chan error, 1)
	go func() { ended <- k.Watch(ctx); close(ended) }()
	stop = func() {
		cancel()
		k.check(<-ended)
	}
	k.Cleanup(stop)
	return stop
}

func (k *kata) nextEvent() model.Event {
	k.Helper()
	ctx, cancel := context.WithTimeout(k.Context(), 10*time.Minute)
	defer cancel()
	for len(k.pending) == 0 {
		k.check(ctx.Err())
		k.pending = k.events.Wait(ctx)
	}
	event := k.pending[0]
	k.pending = k.pending[1:]
	return event
}

// nextRun waits for a run that was not stopped.
func (k *kata) nextRun() *model.Run {
	k.Helper()
	for {
		if finished, ok := k.nextEvent().(model.RunFinished); ok && !errors.Is(finished.Err, context.Canceled) {
			k.check(finished.Err)
			return finished.Run
		}
	}
}

// nextBar waits for a run of all the tests, be it news or evidence.
func (k *kata) nextBar() *model.Run {
	k.Helper()
	for {
		if run := k.nextRun(); run.Filter == (model.Filter{}) {
			return run
		}
	}
}

// nextNotice waits for word of whether the lane works.
func (k *kata) nextNotice() string {
	k.Helper()
	for {
		if notice, ok := k.nextEvent().(model.Notice); ok && !strings.HasPrefix(notice.Text, "Warming up") {
			return notice.Text
		}
	}
}

func (k *kata) awaitLane() {
	k.Helper()
	if notice := k.nextNotice(); !strings.HasPrefix(notice, "Quick news is on") {
		k.Fatal(notice)
	}
}
