package warm_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"bdd/model"
)

// newBench has 20 scenarios and their unit tests, and a source of production
// code that no cache has seen and that still passes.
func newBench(b *testing.B, language string) (k *kata, edit func() map[string]string) {
	code := folder(fixture(b, language), "function")
	k = newKata(b, language, code, 4, 5)
	return k, func() map[string]string {
		files := map[string]string{}
		for file, content := range code {
			files[file] = strings.Replace(content, "diners ==", fmt.Sprintf("diners * %d ==", 1+time.Now().UnixMilli()%1e8), 1)
		}
		return files
	}
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2].Microseconds()) / 1000
}

// peers are the plain test commands.
var peers = []struct {
	language, command string
	warm              bool
}{
	{"java", "mvn -o -q test", true},
	{"javascript", "npm test", true},
	{"typescript", "npm test", true},
	{"go", "go test -count=1 ./...", false},
	{"rust", "cargo test", false},
	{"python", ".venv/bin/python -m pytest", false},
}

// runnerAlone is the plain command, but without npm, whose start bdd saves and
// which would stop at the first failing command where bdd runs the whole bar.
func (k *kata) runnerAlone(plain string) []string {
	if plain != "npm test" {
		return strings.Fields(plain)
	}
	var manifest struct{ Scripts struct{ Test string } }
	k.check(json.Unmarshal([]byte(k.read("package.json")), &manifest))
	return []string{"sh", "-c", "PATH=node_modules/.bin:$PATH; " + strings.ReplaceAll(manifest.Scripts.Test, " &&", ";")}
}

// timed runs a command that has to pass, or else has to fail.
func (k *kata) timed(passes bool, words ...string) time.Duration {
	cmd := exec.CommandContext(k.Context(), words[0], words[1:]...)
	cmd.Dir = k.Root()
	started := time.Now()
	if output, err := cmd.CombinedOutput(); (err == nil) != passes {
		k.Fatalf("%s: %v\n%s", words, err, output[max(0, len(output)-2000):])
	}
	return time.Since(started)
}

// manyScenarios is 2,000 more, in 100 features beside the kata's own.
func (k *kata) manyScenarios() map[string]string {
	_, rows, err := k.List()
	k.check(err)
	files := map[string]string{}
	for f := range 100 {
		text := fmt.Appendf(nil, "Feature: Banquet %d\n", f)
		for n := f * 20; n < (f+1)*20; n++ {
			text = fmt.Appendf(text, "\n  Scenario: Party %d\n    Given the bill %d and the diners 3\n    When share is called\n    Then the result is %d\n", n, 3*n, n)
		}
		files[fmt.Sprintf("%s/banquet-%d.feature", path.Dir(rows[0].FeatureFile), f)] = string(text)
	}
	return files
}

// BenchmarkTestCommand times bdd test and the runner alone, each going first in
// turn. The runners' times drift, so the extra is the median of each pair's difference.
func BenchmarkTestCommand(b *testing.B) {
	bdd := filepath.Join(b.TempDir(), "bdd")
	build := exec.CommandContext(b.Context(), "go", "build", "-ldflags=-s -w", "-o", bdd, "bdd")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	for _, peer := range peers {
		b.Run(peer.language, func(b *testing.B) {
			k, _ := newBench(b, peer.language)
			right, wrong := folder(fixture(b, peer.language), "function"), map[string]string{}
			for file, content := range right {
				wrong[file] = strings.Replace(content, "nobody to pay", "no one", 1)
			}
			for _, bar := range []struct {
				name   string
				saves  []map[string]string
				passes bool
			}{
				{"green", nil, true},
				{"red", []map[string]string{wrong}, false},
				{"large", []map[string]string{right, k.manyScenarios()}, true},
			} {
				for _, files := range bar.saves {
					k.save(files)
				}
				b.Run(bar.name, func(b *testing.B) {
					k := &kata{TB: b, Engine: k.Engine}
					commands := [2][]string{{bdd, "test"}, k.runnerAlone(peer.command)}
					pair := func(first int) (took [2]time.Duration) {
						for _, i := range []int{first, 1 - first} {
							took[i] = k.timed(bar.passes, commands[i]...)
						}
						return took
					}
					pair(0) // fills the tools' caches
					var plains, extras []time.Duration
					for b.Loop() {
						took := pair(len(plains) % 2)
						plains, extras = append(plains, took[1]), append(extras, took[0]-took[1])
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(median(plains), "plain-ms")
					b.ReportMetric(median(extras), "extra-ms")
					b.ReportMetric(100*median(extras)/median(plains), "extra-%")
				})
			}
		})
	}
}

// BenchmarkSaveToBar times from a save to the first whole bar in watch mode,
// debounce included, and in turn the plain command after the same kind of save.
func BenchmarkSaveToBar(b *testing.B) {
	for _, peer := range peers {
		b.Run(peer.language, func(b *testing.B) {
			k, edit := newBench(b, peer.language)
			k.watch()
			if k.want("at the start", k.nextBar(), model.Passed, false); peer.warm {
				k.awaitLane()
			}
			var watched, plain, extras, outside []time.Duration
			for b.Loop() {
				time.Sleep(time.Second) // a person types, and the lane gets ready
				code := edit()
				k.save(code)
				saved := time.Now()
				bar := k.nextBar()
				took := time.Since(saved)
				watched, outside = append(watched, took), append(outside, took-bar.Duration)
				if k.want("after a save", bar, model.Passed, peer.warm); peer.warm {
					k.want("after the news", k.nextBar(), model.Passed, false)
				}
				time.Sleep(time.Second)
				k.unseen(func() {
					k.write(edit())
					plain = append(plain, k.timed(true, strings.Fields(peer.command)...))
					extras = append(extras, took-plain[len(plain)-1])
					k.write(code)
				})
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(watched), "watch-ms")
			b.ReportMetric(median(plain), "plain-ms")
			b.ReportMetric(median(plain)/median(watched), "times-faster")
			b.ReportMetric(median(extras), "extra-ms")
			b.ReportMetric(median(outside), "outside-the-run-ms")
		})
	}
}

// BenchmarkFiveHundredSaves saves again as soon as there is news, and counts the
// memory and processes of bdd and its lane after each hundred.
func BenchmarkFiveHundredSaves(b *testing.B) {
	for _, language := range []string{"java", "javascript"} {
		b.Run(language, func(b *testing.B) {
			k, edit := newBench(b, language)
			k.watch()
			k.awaitLane()
			after := func(saves int) (processes int, mebibytes float64) {
				for range saves {
					k.save(edit())
					for run := k.nextBar(); !run.Warm; run = k.nextBar() { // the last save's evidence may have got in first
						k.want("before the news", run, model.Passed, false)
					}
				}
				k.want("after the news", k.nextBar(), model.Passed, false)
				time.Sleep(2 * time.Second) // for the standbys to load
				runtime.GC()
				family := familyOf(b, os.Getpid())
				for _, member := range family {
					mebibytes += float64(member.kibibytes) / 1024
				}
				return len(family), mebibytes
			}
			for b.Loop() {
				for hundreds := 1; hundreds <= 5; hundreds++ {
					processes, memory := after(100)
					b.ReportMetric(float64(processes), fmt.Sprintf("processes-%d00", hundreds))
					b.ReportMetric(memory, fmt.Sprintf("MiB-%d00", hundreds))
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
