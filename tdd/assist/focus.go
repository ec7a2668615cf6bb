package assist

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/runner/toolchain"
	"bdd/tdd"
	"bdd/tdd/assist/splice"
)

const (
	maxFiles     = 3  // that a model sees and may change
	maxShortlist = 40 // that are outlined to find them
	maxCodeBytes = 2400
)

const noProductionFile = "no_production_file"

// clues point at the production code that a requirement is about.
type clues struct {
	files  []string         // known to hold it
	places []model.Position // where tests failed
	names  map[string]bool  // folded names that its tests use
}

func (c *clues) mention(text string) {
	for name := range splice.Identifiers(text) {
		if len(name) > 2 {
			c.names[splice.Fold(name)] = true
		}
	}
}

// focus picks the production files to show. It reads each file of the project
// once, and outlines only the few that mention the rarest of the names.
func (c *clues) focus(source tdd.Source) ([]*document, error) {
	paths, err := source.List()
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(file string) bool {
		return !splice.Supports(file) || strings.Contains("/"+file, "/.") || source.Build.Role(file) != model.RoleCode
	})
	scores, rarity := map[string]float64{}, map[string]float64{}
	if !slices.ContainsFunc(c.files, func(file string) bool { return slices.Contains(paths, file) }) {
		scores, rarity = c.mentions(source, paths)
	}
	const certain = 1000
	for _, file := range paths {
		if slices.Contains(c.files, file) || slices.ContainsFunc(c.places, func(at model.Position) bool { return at.File == file }) {
			scores[file] += certain
		}
	}
	var docs []*document
	for _, file := range best(scores, maxShortlist) {
		doc, err := readDocument(source, file)
		if err != nil && scores[file] >= certain {
			return nil, err
		}
		if err == nil {
			// Declaring a name says far more than using it.
			scores[file] = math.Floor(scores[file]/certain)*certain + scores[file]/100 + doc.weight(rarity)
			docs = append(docs, doc)
		}
	}
	slices.SortStableFunc(docs, func(a, b *document) int { return cmp.Compare(scores[b.Path], scores[a.Path]) })
	if len(docs) == 0 {
		return nil, model.Refuse(noProductionFile, "there is no production file that a model's code could go into").
			Then(model.Next{Action: model.DoImplement, Why: "Create the file that the tests use, in a language that bdd knows, or write the code yourself."})
	}
	top := docs[0]
	floor := math.Mod(scores[top.Path], certain) / 3
	docs = slices.DeleteFunc(docs, func(doc *document) bool {
		return doc != top && (scores[doc.Path] < max(floor, 1) || splice.Language(doc.Path) != splice.Language(top.Path))
	})
	return docs[:min(len(docs), maxFiles)], nil
}

// mentions scores each file by the names that it has, a rare one counting most.
func (c *clues) mentions(files model.Files, paths []string) (scores, rarity map[string]float64) {
	holders := map[string][]string{}
	scores, rarity = map[string]float64{}, map[string]float64{}
	for _, file := range paths {
		content, _ := files.Read(file) // what cannot be read has no names
		for name := range splice.Identifiers(stem(file) + " " + strings.ToLower(strings.ReplaceAll(string(content), "_", ""))) {
			if held := holders[name]; c.names[name] && (len(held) == 0 || held[len(held)-1] != file) {
				holders[name] = append(held, file)
			}
		}
		scores[file] = 0.01 / float64(1+strings.Count(file, "/"))
	}
	for name, held := range holders {
		rarity[name] = math.Log(1 + float64(len(paths))/float64(len(held)))
		for _, file := range held {
			scores[file] += rarity[name]
		}
	}
	return scores, rarity
}

func stem(file string) string {
	return splice.Fold(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

func best(scores map[string]float64, n int) []string {
	ranked := slices.SortedFunc(maps.Keys(scores), func(a, b string) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
	return ranked[:min(len(ranked), n)]
}

// weight adds up the names that the file declares or is called by.
func (d *document) weight(rarity map[string]float64) float64 {
	names := map[string]bool{stem(d.Path): true}
	for declaration := range splice.All(d.outline) {
		names[splice.Fold(declaration.Name)] = true
	}
	total := 0.0
	for name := range names {
		total += rarity[name]
	}
	return total
}

// A target is a function that the tests lead to.
type target struct {
	*splice.Declaration
	doc *document
}

func (t target) isStub() bool {
	return strings.Contains(t.doc.text(t.Declaration), toolchain.StubMarker)
}

// targets are the functions that the tests call or failed in, stubs first.
func (c *clues) targets(docs []*document) []target {
	var stubs, others []target
	for _, doc := range docs {
		for d := range splice.All(doc.outline) {
			failedIn := slices.ContainsFunc(c.places, func(at model.Position) bool { return doc.holds(d, at) })
			switch t := (target{d, doc}); {
			case d.Kind != splice.Function:
			case t.isStub():
				stubs = append(stubs, t)
			case failedIn:
				others = slices.Insert(others, 0, t)
			case c.names[splice.Fold(d.Name)]:
				others = append(others, t)
			}
		}
	}
	return append(stubs, others...)
}

// show is the code that a model sees: small files whole, and of large ones the
// targets and then whatever those use, as far as there is room.
func (c *clues) show(docs []*document, targets []target) string {
	size := 0
	for _, doc := range docs {
		size += len(doc.Text)
	}
	kept := c.nearest(docs, targets)
	var parts []string
	for _, doc := range docs {
		text := doc.Text
		if size > maxCodeBytes {
			text = doc.excerpt(func(d *splice.Declaration) bool { return kept[d] })
		}
		if text = strings.TrimSpace(text); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n\n")
}

func (c *clues) nearest(docs []*document, targets []target) map[*splice.Declaration]bool {
	kept, room := map[*splice.Declaration]bool{}, maxCodeBytes
	used := clues{names: maps.Clone(c.names)}
	keep := func(t target) {
		if size := t.End - t.Start; !kept[t.Declaration] && (size <= room || len(kept) == 0) {
			kept[t.Declaration], room = true, room-size
			used.mention(t.Owner + " " + t.doc.text(t.Declaration))
		}
	}
	for _, t := range targets {
		keep(t)
	}
	for _, kind := range []splice.Kind{splice.Value, splice.Function} {
		for _, doc := range docs {
			for d := range splice.All(doc.outline) {
				if d.Kind == kind && (used.names[splice.Fold(d.Name)] || kind == splice.Value && used.names[splice.Fold(d.Owner)] || len(targets) == 0) {
					keep(target{d, doc})
				}
			}
		}
	}
	return kept
}
