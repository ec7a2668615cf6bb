package dotnet

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"bdd/model"
	"bdd/model/lazy"
	"bdd/runner/report"
	"bdd/runner/toolchain"
)

// buildError matches an error of MSBuild's, which ends in the project that it was building.
var buildError = lazy.Regexp(`^(.*: error [A-Za-z]*\d*\s?: .*) \[[^\[\]]+\.(?:\w+proj|slnx?)(?:::[^\[\]]*)?\]$`)

// Run implements toolchain.Toolchain. One dotnet test builds the solution and
// runs its scenarios and unit tests, with a TRX report for each test project.
func (t *Toolchain) Run(ctx context.Context, job toolchain.Job) (toolchain.Report, error) {
	var output, faults report.Text
	cmd := exec.Command("dotnet", t.arguments(job)...) //nolint:noctx // the job stops it
	// An aborted run is recognised by its English message.
	cmd.Env = []string{"DOTNET_CLI_UI_LANGUAGE=en", "DOTNET_NOLOGO=1", "DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1"}
	expected := report.Expect(job.Scratch, "*.trx")
	exit, err := job.Stream(ctx, cmd, func(line string) {
		if m := buildError().FindStringSubmatch(line); m != nil {
			faults.Add(m[1])
		}
		output.Add(line)
	})
	if err != nil {
		return toolchain.Report{}, err
	}

	read, found := expected.Read(report.TRX)
	switch {
	case exit > 0 && faults.String() != "": // other projects may have run all the same
		return toolchain.Report{BuildFailed: true, Diagnostics: report.Diagnostics(faults.String())}, nil
	case exit > 0 && !found:
		return toolchain.Report{BuildFailed: true, Diagnostics: report.Diagnostics(output.String())}, nil
	}
	t.placeUnitTests(read.Results)
	read.Exited(exit)
	return read, nil
}

func (t *Toolchain) arguments(job toolchain.Job) []string {
	entry := "." + string(filepath.Separator) + t.entry
	args := []string{"test", entry, "--logger", "trx"}
	if strings.Contains(t.read("global.json"), `"Microsoft.Testing.Platform"`) {
		args = []string{"test", "--solution", entry, "--report-trx"}
		if isProject(t.entry) {
			args[1] = "--project"
		}
		if t.home("").uses("xunit.v3") {
			args[3] = "--report-xunit-trx"
		}
	} else if filter := t.filter(job.Filter); filter != "" {
		args = append(args, "--filter", filter)
	}
	return append(args, "--results-directory", job.Scratch)
}

// placeUnitTests gives a unit test the file that is named after its class,
// since a namespace need not be a path.
func (t *Toolchain) placeUnitTests(results []model.Result) {
	files := map[string][]string{}
	for _, p := range t.projects() {
		for _, file := range p.sources {
			files[toolchain.Stem(file)] = append(files[toolchain.Stem(file)], file)
		}
	}
	for i, result := range results {
		class, _, _ := strings.Cut(result.File[strings.LastIndexByte(result.File, '.')+1:], "+")
		if named := files[class]; len(named) == 1 && !result.Scenario {
			results[i].File = named[0]
		}
	}
}

// Access implements toolchain.Toolchain. Restoring runs a project's own MSBuild
// code, so a trial restores only from the packages that an ordinary run has fetched.
func (*Toolchain) Access(_ context.Context, _, cache string) (toolchain.Access, error) {
	packages := os.Getenv("NUGET_PACKAGES")
	if packages == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return toolchain.Access{}, err
		}
		packages = filepath.Join(home, ".nuget", "packages")
	}
	return toolchain.Access{
		Programs: []string{"dotnet"},
		Read:     []string{packages},
		Keep:     []string{"bin", "obj"},
		// MSBuild takes a variable for a property.
		Env: []string{
			"NUGET_PACKAGES=" + filepath.Join(cache, "packages"), "RestoreSources=" + packages, "NuGetAudit=false",
			"DOTNET_CLI_HOME=" + cache, "DOTNET_GENERATE_ASPNET_CERTIFICATE=false", "MSBUILDDISABLENODEREUSE=1",
		},
	}, nil
}
