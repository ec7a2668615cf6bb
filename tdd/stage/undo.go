package stage

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"bdd/model"
	"bdd/model/project"
)

const (
	undoDir     = project.PrivateDir + "/undo"
	undoVersion = 1
	undoDepth   = 20
)

// An undoRecord is one commit. Its files are numbered in order.
type undoRecord struct {
	Version  int            `json:"version"`
	Checkout string         `json:"checkout"`
	Sets     []committedSet `json:"sets"`
	Steps    []step         `json:"steps"`
	Folders  []string       `json:"folders,omitempty"` // that the commit created

	path string
	data []byte
}

type committedSet struct {
	storedSet
	After map[string][]byte `json:"after"`
}

// Undoable returns the sets of the last commit, or nil if there is none to undo.
func (s *Stage) Undoable() []model.ChangeSet {
	record, err := lastCommit(s.root)
	if err != nil {
		return nil
	}
	return record.sets()
}

// Undo puts back the files that the last commit changed, all or nothing, and
// returns its sets, which are not staged again. It refuses if one of the files
// has been edited since.
func (s *Stage) Undo() ([]model.ChangeSet, error) {
	record, err := lastCommit(s.root)
	if err != nil {
		return nil, err
	}
	tx := transaction{Prune: record.Folders}
	for _, step := range record.Steps {
		current, err := read(s.root, step.Path)
		if err != nil {
			return nil, err
		}
		if contentDigest(current) != step.After && !same(current, step.Before) {
			return nil, model.Refuse("edited_since", "the file has changed since the last commit, and undoing would lose that edit").
				In(model.Position{File: step.Path}, "Take back the later edit first, or reverse the commit by hand.")
		}
		tx.write(step.Path, current, step.Before, step.Mode)
	}
	staged := s.copySets()
	s.rebase(staged, tx.Steps)
	tx.write(record.path, record.data, nil, 0)
	if err := s.save(staged, tx); err != nil {
		return nil, err
	}
	return record.sets(), nil
}

// recordUndo adds to a commit's transaction the record that undoes it, and the
// removal of the records that this pushes off the stack.
func (s *Stage) recordUndo(tx *transaction, sets []model.ChangeSet) error {
	checkout, err := markCheckout(s.root)
	if err != nil {
		return err
	}
	record := undoRecord{Version: undoVersion, Checkout: checkout, Folders: missingFolders(s.root, tx.Steps)}
	for _, step := range tx.Steps {
		step.Mode = modeOf(s.root, step.Path)
		record.Steps = append(record.Steps, step)
	}
	for _, set := range sets {
		committed := committedSet{store(set), map[string][]byte{}}
		for _, file := range set.Files {
			committed.After[file.Path] = file.After
		}
		record.Sets = append(record.Sets, committed)
	}
	data, err := encodeRecord(record)
	if err != nil {
		return err
	}

	numbers, next := undoNumbers(s.root), 1
	if len(numbers) > 0 {
		next += numbers[len(numbers)-1]
	}
	for _, number := range numbers[:max(0, len(numbers)+1-undoDepth)] {
		if old, err := readRecord(s.root, undoFile(number)); err == nil {
			tx.write(undoFile(number), old, nil, 0)
		}
	}
	tx.write(undoFile(next), nil, data, ownerOnly)
	return nil
}

func lastCommit(root string) (record undoRecord, err error) {
	nothing := model.Refuse("nothing_to_undo", "there is no commit to undo").Then(model.Next{Action: model.DoStatus})
	numbers := undoNumbers(root)
	if len(numbers) == 0 {
		return record, nothing
	}
	record.path = undoFile(numbers[len(numbers)-1])
	if record.data, err = readRecord(root, record.path); err != nil {
		return record, err
	}
	if err := project.DecodeVersioned(record.path, record.data, undoVersion, &record); err != nil {
		return record, err
	}
	if !isThisCheckout(root, record.Checkout) {
		return record, nothing
	}
	return record, nil
}

func (r undoRecord) sets() []model.ChangeSet {
	before := map[string][]byte{}
	for _, step := range r.Steps {
		before[step.Path] = step.Before
	}
	var sets []model.ChangeSet
	for _, committed := range r.Sets {
		set := committed.header()
		for _, file := range committed.Files {
			setFile(&set, model.FileChange{
				Path: file.Path, Summary: file.Summary, Before: before[file.Path], After: committed.After[file.Path],
			})
		}
		set.Digest = digestOf(set)
		sets = append(sets, set)
	}
	return sets
}

func undoFile(number int) string { return fmt.Sprintf("%s/%d.json", undoDir, number) }

func undoNumbers(root string) []int {
	dir, err := project.Resolve(root, undoDir)
	if err != nil {
		return nil
	}
	var numbers []int
	entries, _ := os.ReadDir(dir) // there is none before the first commit
	for _, entry := range entries {
		if number, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), ".json")); err == nil {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	return numbers
}
