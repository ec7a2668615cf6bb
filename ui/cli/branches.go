package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"bdd/model/project"
	"bdd/tdd"
	"bdd/ui/reply"
)

func (a *app) specRenumber() *cobra.Command {
	return a.command(&cobra.Command{
		Use:     "renumber ID NEW",
		Short:   "Stage another id for a requirement, its tags, tests and evidence",
		Long:    "Stage another id for a requirement, in the backlog, its tags, its evidence and the names of its tests. Do it before a merge, when two branches have each drafted the same id.",
		Example: "bdd spec renumber REQ-005 REQ-006",
	}, func(_ context.Context, args []string) (answer, error) {
		staged, err := a.engine.Renumber(args[0], args[1])
		return stagedAnswer(a, staged, err, reply.NewMarked)
	})
}

func (a *app) specMerge() *cobra.Command {
	return a.command(&cobra.Command{
		Use:   "merge BASE OURS THEIRS",
		Short: "Merge a backlog file by requirement, as git's merge driver",
		Long:  "Merge three versions of a backlog file by requirement and field, into OURS, which is left as it is on a conflict.",
		Example: `git config merge.bdd.driver "bdd spec merge %O %A %B || git merge-file %A %O %B"
echo "requirements/*.json merge=bdd" >> .gitattributes`,
	}, func(_ context.Context, args []string) (answer, error) {
		var versions [3][]byte
		for i, name := range args {
			var err error
			if versions[i], err = project.ReadFile(name); err != nil {
				return answer{}, err
			}
		}
		merged, err := tdd.MergeBacklogs(versions[0], versions[1], versions[2])
		if err != nil {
			return answer{}, err
		}
		return answer{}, os.WriteFile(args[1], merged, 0o666)
	})
}
