package tdd

import (
	"bytes"
	"reflect"
	"sync"
	"sync/atomic"

	"bdd/model"
	"bdd/model/project"
	"bdd/spec/backlog"
	"bdd/spec/bind"
	"bdd/spec/gherkin"
	"bdd/spec/wording"
)

// parseCache keeps what was parsed for as long as the bytes stay the same. Each
// operation still reads the files, so it can never serve old news.
type parseCache struct {
	features sync.Map // by path
	// The backlog on disk and the latest other one, since an operation may read both.
	onDisk, drafted atomic.Pointer[backlog.Backlog]
	critic          atomic.Pointer[configuredCritic]
	compiler        atomic.Pointer[bind.Compiler]
	production      atomic.Pointer[productionGuess]
}

// productionGuess is the file that holds a requirement's functions.
type productionGuess struct {
	of   string // a digest of the sources and the criteria
	file string
}

type configuredCritic struct {
	*wording.Critic
	config project.WordingConfig
}

type parsedFeature struct {
	source  []byte
	feature model.Feature
	err     error
}

func (c *parseCache) parse(file string, source []byte) (model.Feature, error) {
	if entry, ok := c.features.Load(file); ok {
		if known := entry.(*parsedFeature); bytes.Equal(known.source, source) {
			return known.feature, known.err
		}
	}
	feature, err := gherkin.Parse(file, source)
	c.features.Store(file, &parsedFeature{source, feature, err})
	return feature, err
}

func (c *parseCache) loadBacklog(files model.Files) (*backlog.Backlog, error) {
	own, other := &c.drafted, &c.onDisk
	if _, isDisk := files.(*project.Disk); isDisk {
		own, other = other, own
	}
	spec, err := backlog.Reload(files, own.Load(), other.Load())
	own.Store(spec)
	return spec, err
}

// criticFor keeps one critic, which remembers the rows that it has read.
func (c *parseCache) criticFor(config project.WordingConfig) (*wording.Critic, error) {
	if known := c.critic.Load(); known != nil && reflect.DeepEqual(known.config, config) {
		return known.Critic, nil
	}
	critic, err := wording.New(config)
	if err == nil {
		c.critic.Store(&configuredCritic{critic, config})
	}
	return critic, err
}

// primed gives a new compiler what the one before it has read.
func (c *parseCache) primed(compiler *bind.Compiler) *bind.Compiler {
	compiler.Reuse(c.compiler.Load())
	c.compiler.Store(compiler)
	return compiler
}
