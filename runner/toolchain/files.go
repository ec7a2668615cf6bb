package toolchain

import (
	"path"
	"slices"
	"strings"

	"bdd/model"
	"bdd/model/project"
)

// Read returns a file's text without a byte order mark. It is empty if the file cannot be read.
func Read(files model.Files, file string) string {
	content, _ := files.Read(file)
	return strings.TrimPrefix(string(content), "\ufeff")
}

// Stem is a file's name without its folder and its extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// InFolder reports whether any folder above a file has one of these names.
func InFolder(file string, names ...string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if slices.Contains(names, folder) {
			return true
		}
	}
	return false
}

// ContainsAny reports whether a text holds one of the parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// ByDepth orders paths, the shallowest first.
func ByDepth(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") }

// FeatureDir is the shallowest folder that holds a feature file, with a
// preference for those inside near. It is fallback when there is none.
func FeatureDir(files model.Files, near, fallback string) string {
	paths, _ := files.List()
	best, bestRank := fallback, 0
	for _, file := range project.FeatureFiles(paths) {
		if strings.HasPrefix(file, fallback+"/") {
			return fallback
		}
		rank := 1 + strings.Count(file, "/")
		if near != "." && !strings.HasPrefix(file, near+"/") {
			rank += 1000
		}
		if bestRank == 0 || rank < bestRank {
			best, bestRank = path.Dir(file), rank
		}
	}
	return best
}
