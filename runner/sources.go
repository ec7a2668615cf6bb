package runner

import (
	"maps"
	"slices"
	"sync"

	"bdd/model"
	"bdd/model/project"
)

// maxSourceSize is below project.MaxFileSize, since a parsed source is many times its size.
const maxSourceSize = 16 << 20

// sources is the project as a toolchain sees it. A toolchain passes over a file
// that it cannot read, so this remembers those that were too large.
type sources struct {
	model.Files

	mu       sync.Mutex
	tooLarge map[string]error
}

func newSources(files model.Files) *sources {
	return &sources{Files: files, tooLarge: map[string]error{}}
}

// Read implements model.Files.
func (s *sources) Read(path string) ([]byte, error) {
	content, err := s.Files.Read(path)
	if err == nil {
		err = project.CheckLimit(path, int64(len(content)), maxSourceSize)
	}
	if !model.Refused(err, project.CodeTooLarge) {
		return content, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tooLarge[path] = err
	return nil, err
}

// missed returns the refusal for the first file that was too large, and matters.
func (s *sources) missed(matters func(path string) bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range slices.Sorted(maps.Keys(s.tooLarge)) {
		if matters(path) {
			return s.tooLarge[path]
		}
	}
	return nil
}
