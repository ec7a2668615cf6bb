package java

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"bdd/model/project"
	"bdd/runner/process"
	"bdd/runner/report"
)

// reporter is a Cucumber plugin that says how each scenario went.
type reporter string

const (
	// ownReporter writes little, and with no JSON library. Cucumber 8 comes without
	// one, and the one in Cucumber 7 takes a third of a second to load.
	ownReporter reporter = "BddReporter"
	// stockReporter serves a build in which Cucumber does not find ownReporter.
	stockReporter reporter = "message"
	// noReporter leaves the scenarios to the JUnit reports.
	noReporter reporter = ""
)

// setting is the value of cucumber.plugin that keeps the project's plugins.
func (r reporter) setting(others []string, file string) string {
	return strings.Join(append(others, string(r)+":"+file), ",")
}

func (r reporter) reader() report.Reader {
	if r == ownReporter {
		return report.Events
	}
	return report.Messages
}

// refusedIn reports whether a text says that Cucumber could not use the reporter.
func (r reporter) refusedIn(text string) bool {
	switch r {
	case ownReporter:
		return strings.Contains(text, "Could not load plugin class '"+string(r))
	case stockReporter:
		return strings.Contains(text, "Cucumber needs a JSON library")
	default:
		return false
	}
}

// reporterFolder holds ownReporter in a run's scratch folder.
const reporterFolder = "reporter"

// installReporter puts ownReporter in folders under root, until remove is called.
func installReporter(ctx context.Context, root string, folders ...string) (remove func(), err error) {
	var installed []string
	remove = func() {
		for _, name := range installed {
			_ = os.Remove(name)
		}
	}
	class, err := reporterClass(ctx)
	if err != nil {
		return remove, err
	}
	for _, folder := range folders {
		name, err := project.MakeRoom(root, path.Join(folder, string(ownReporter)+".class"))
		if err == nil {
			installed, err = append(installed, name), os.WriteFile(name, class, 0o600)
		}
		if err != nil {
			return remove, err
		}
	}
	return remove, nil
}

// reporterClass compiles ownReporter once for each machine.
func reporterClass(ctx context.Context) ([]byte, error) {
	source := template("support/" + string(ownReporter) + ".java")
	cache, err := os.UserCacheDir()
	if err != nil {
		return compileReporter(ctx, source)
	}
	kept := "bdd/java/" + project.Digest(source) + ".class"
	class, err := os.ReadFile(filepath.Join(cache, kept))
	if err != nil {
		if class, err = compileReporter(ctx, source); err == nil {
			_ = project.WriteFile(cache, kept, class) // or it is compiled again next time
		}
	}
	return class, err
}

// compileReporter declares the three interfaces that the source uses, because
// only the build tool knows where Cucumber's jars are. It stays out of the
// sandbox's folders, since what it returns is kept for ordinary runs too.
func compileReporter(ctx context.Context, source string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "bdd-javac-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	const event = "package io.cucumber.plugin.event; public interface "
	javac := exec.Command(jdkTool("javac"), "-source", "8", "-target", "8", "-proc:none", "-cp", ".") //nolint:noctx // process.Run stops it
	for name, text := range map[string]string{
		string(ownReporter):       source,
		"ConcurrentEventListener": "package io.cucumber.plugin; public interface ConcurrentEventListener {}",
		"EventHandler":            event + "EventHandler<T> { void receive(T event); }",
		"EventPublisher":          event + "EventPublisher { <T> void registerHandlerFor(Class<T> type, EventHandler<T> handler); }",
	} {
		if err := os.WriteFile(filepath.Join(dir, name+".java"), []byte(text), 0o600); err != nil {
			return nil, err
		}
		javac.Args = append(javac.Args, name+".java")
	}
	javac.Dir = dir
	if exit, err := process.Run(ctx, javac); exit != 0 {
		return nil, errors.Join(fmt.Errorf("javac cannot compile %s", ownReporter), err)
	}
	return os.ReadFile(filepath.Join(dir, string(ownReporter)+".class"))
}
