package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"bdd/model"
	"bdd/model/english"
	"bdd/tdd/assist"
	"bdd/ui/reply"
)

// assistant does the jobs that need a model. It contacts nothing until it has one to do.
func (a *app) assistant() *assist.Assistant {
	return assist.New(a.engine, assist.Options{Model: a.model, Retry: a.retry, Attempts: a.attempts})
}

// namesModel reports whether the user has chosen a model. Finding one would take a call.
func (a *app) namesModel() bool {
	config, _ := a.configInForce() // a broken file names none
	return config.LLM.Model != "" && config.LLM.Model != assist.None
}

func (a *app) models() *cobra.Command {
	return group(&cobra.Command{Use: "model", Short: "Choose the local Ollama model"}, a.modelList(), a.modelCurrent(), a.modelUse())
}

func (a *app) modelList() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "list",
		Short: "List the local models, the likeliest to write good code first",
	}, func(ctx context.Context, _ []string) (answer, error) {
		installed, err := a.assistant().Models(ctx)
		if err != nil {
			return answer{}, err
		}
		next := step{hints: []hint{{"Choose one with", a.bdd("model", "use", "NAME")}}}
		current, err := a.assistant().Model(ctx)
		if len(installed) == 0 && err != nil && model.AsRefusal(err).Next.Action == model.DoInstall {
			next = a.word(model.AsRefusal(err).Next)
		}
		json := struct {
			Models   []assist.Installed `json:"models"`
			Current  string             `json:"current,omitempty"`
			NextStep string             `json:"nextStep"`
		}{installed, current, next.String()}
		return answer{json: json, next: next, text: func(p *page) {
			if len(installed) == 0 {
				p.line(muted("No local model is installed."))
			}
			p.table("", reply.Each(installed, func(m assist.Installed) []span {
				row := []span{strong(m.Name), plain(fmt.Sprintf("%.1f GB", float64(m.Size)/1e9)), muted(m.Modified.Format(time.DateOnly)), {}}
				if m.Name == current || m.Name == current+":latest" {
					row[3] = passing("in use")
				}
				return row
			}))
		}}, nil
	})
}

// chosen is the answer that names a model.
func (a *app) chosen(name, sentence string) answer {
	next := a.next()
	json := struct {
		Model    string `json:"model"`
		NextStep string `json:"nextStep"`
	}{name, next.String()}
	return answer{json: json, next: next, text: func(p *page) { p.done("%s", sentence) }}
}

func (a *app) modelCurrent() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "current",
		Short: "Name the model that bdd would use, or say why there is none",
		Long:  "Name the model that bdd would use: the one given by --model, else the one in .bdd.toml, else the first that \"bdd model list\" shows.",
	}, func(ctx context.Context, _ []string) (answer, error) {
		name, err := a.assistant().Model(ctx)
		if err != nil {
			return answer{}, err
		}
		return a.chosen(name, name), nil
	})
}

func (a *app) modelUse() *cobra.Command {
	return a.command(&cobra.Command{
		Use:     "use NAME",
		Short:   "Save a model's name in .bdd.toml, or none to turn it off",
		Long:    "Save a model's name in .bdd.toml, or \"none\" to turn it off. bdd never pulls a model, and refuses one that is not installed or that runs in the cloud.",
		Example: "bdd model use qwen2.5-coder:7b",
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 || a.open(cmd) != nil {
				return nil, noFiles
			}
			installed, _ := a.assistant().Models(cmd.Context()) // "none" is always there
			return append(reply.Each(installed, func(m assist.Installed) string { return m.Name }), assist.None), noFiles
		},
	}, func(ctx context.Context, args []string) (answer, error) {
		if err := a.assistant().Use(ctx, args[0]); err != nil {
			return answer{}, err
		}
		return a.chosen(args[0], "The model is now "+args[0]+"."), nil
	})
}

func (a *app) checkModel(ctx context.Context) []diagnosis {
	name, err := a.assistant().Model(ctx)
	found := checked("model", name, err)
	found.Optional, found.Install = true, found.mend.Shell
	return []diagnosis{found}
}

// cost says what model calls took.
func cost(usage model.Usage) string {
	if usage.Tokens() == 0 { // Ollama counts only at the end
		return fmt.Sprintf("unfinished, %.1f s", usage.Duration.Seconds())
	}
	return fmt.Sprintf("%d tokens in, %d out, %.1f s", usage.InputTokens, usage.OutputTokens, usage.Duration.Seconds())
}

// modelNews ends the answer of a job with its warning and its cost.
func (p *page) modelNews(warning string, usage model.Usage) {
	if warning != "" {
		p.gap()
		p.notes([]string{warning})
	}
	if usage.Calls > 0 {
		p.gap()
		p.line(muted(english.Count(usage.Calls, "model call") + ": " + cost(usage)))
	}
}
