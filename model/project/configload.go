package project

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"bdd/model"
)

// originalConfigFile is the original tool's name for ConfigFile.
const originalConfigFile = ".bdd-mcp.toml"

// maxConfigSize is low because the TOML parser's time grows with the square of the keys.
const maxConfigSize = 128 << 10

// DefaultConfig is the configuration of a new project: every setting is left at
// its default.
const DefaultConfig = `# Settings for bdd. Each is optional: remove the # to change one.

[llm]
# The Ollama model that makes proposals. "none" turns it off.
# model = ""
# Where Ollama listens. Empty means OLLAMA_HOST, or else this machine.
# endpoint = ""
# timeout_seconds = 300
# How many tries the model gets at a usable reply.
# retry = 3

[test]
# The language and the folder of the build. Empty means that bdd finds them.
# language = ""
# dir = ""
# timeout_seconds = 300

[wording]
# More words to flag as vague, and terms of your domain never to flag.
# vague = []
# allow = []

[ui]
# theme = ""
# ascii = false
`

// ConfigSource returns the configuration file in force and its content. With
// none, that is ConfigFile and nil.
func ConfigSource(files model.Files) (path string, content []byte, err error) {
	for _, path := range []string{ConfigFile, originalConfigFile} {
		if content, err := files.Read(path); !errors.Is(err, fs.ErrNotExist) {
			return path, content, cmp.Or(err, CheckLimit(path, int64(len(content)), maxConfigSize))
		}
	}
	return ConfigFile, nil, nil
}

// LoadConfig reads the project's configuration and fills in the defaults. With
// an error, it returns the defaults.
func LoadConfig(files model.Files) (Config, error) {
	defaults := Config{LLM: LLMConfig{TimeoutSeconds: 300, Retry: 3}, Test: TestConfig{TimeoutSeconds: 300}}
	file, content, err := ConfigSource(files)
	if err != nil || len(content) == 0 {
		return defaults, err
	}
	config, text := defaults, configText{file, bytes.TrimPrefix(content, []byte(byteOrderMark))}
	if err := text.decode(&config); err != nil {
		return defaults, err
	}
	if err := text.check(&config); err != nil {
		return defaults, err
	}
	return config, nil
}

// configText is a configuration file without its byte order mark.
type configText struct {
	file string
	data []byte
}

func (t configText) decode(config *Config) error {
	var tables map[string]any
	if err := toml.Unmarshal(t.data, &tables); err != nil {
		return t.malformed(err)
	}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		table, isTable := tables[name].(map[string]any)
		known := settingsOf(reflect.TypeFor[Config]())[strings.ToLower(name)]
		switch {
		case !isTable:
			return t.refuse(name, "is not in a table", "Move it under a heading such as [llm] or [test].")
		case known == nil:
			continue // another tool's, or a later version's
		case name != strings.ToLower(name):
			return t.refuse(name, "must be in lower case", "Correct the heading.")
		}
		settings := settingsOf(known)
		for _, key := range slices.Sorted(maps.Keys(table)) {
			setting := name + "." + key
			if kind := settings[key]; kind == nil && setting != "llm.cache_ttl_seconds" { // the original tool's
				names := strings.Join(slices.Sorted(maps.Keys(settings)), ", ")
				return t.refuse(setting, "is not a setting", "Remove it, or use one of: "+names+".")
			} else if want, ok := fits(table[key], kind); !ok {
				return t.refuse(setting, "must be "+want, "Correct its value.")
			}
		}
	}
	if err := toml.Unmarshal(t.data, config); err != nil {
		return t.malformed(err)
	}
	return nil
}

// settingsOf returns the types of a struct's fields, by their names in TOML.
func settingsOf(table reflect.Type) map[string]reflect.Type {
	settings := map[string]reflect.Type{}
	for field := range table.Fields() {
		settings[field.Tag.Get("toml")] = field.Type
	}
	return settings
}

// fits reports whether a decoded value suits a field, and says what would.
func fits(value any, field reflect.Type) (want string, ok bool) {
	if field == nil {
		return "", true
	}
	switch field.Kind() {
	case reflect.Int:
		_, ok = value.(int64)
		return "a whole number", ok
	case reflect.Bool:
		_, ok = value.(bool)
		return "true or false", ok
	case reflect.Slice:
		items, isList := value.([]any)
		return "a list of quoted texts", isList && allText(items)
	case reflect.Map:
		table, isTable := value.(map[string]any)
		return "a table of quoted texts", isTable && allText(slices.Collect(maps.Values(table)))
	}
	return "quoted text", allText([]any{value})
}

func allText(values []any) bool {
	return !slices.ContainsFunc(values, func(value any) bool {
		_, isText := value.(string)
		return !isText
	})
}

// check refuses values that cannot be meant, and cleans the build's folder.
func (t configText) check(config *Config) error {
	const week = 7 * 24 * 60 * 60
	const timeLimit = "must be from 1 second to a week"
	switch {
	case config.LLM.TimeoutSeconds < 1 || config.LLM.TimeoutSeconds > week:
		return t.refuse("llm.timeout_seconds", timeLimit, "Correct its value.")
	case config.Test.TimeoutSeconds < 1 || config.Test.TimeoutSeconds > week:
		return t.refuse("test.timeout_seconds", timeLimit, "Correct its value.")
	case config.LLM.Retry < 0:
		return t.refuse("llm.retry", "cannot be negative", "Correct its value.")
	}
	for _, rule := range slices.Sorted(maps.Keys(config.Wording.Severity)) {
		if !slices.Contains([]string{"blocking", "advice", "off"}, config.Wording.Severity[rule]) {
			return t.refuse("wording.severity."+rule, `must be "blocking", "advice" or "off"`, "Correct its value.")
		}
	}
	if config.Test.Dir != "" && path.Clean(config.Test.Dir) != "." {
		dir, err := CleanPath(config.Test.Dir)
		if err != nil {
			return t.refuse("test.dir", "must be a folder in the project", "Give its path from the project's root.")
		}
		config.Test.Dir = dir
	}
	return nil
}

func (t configText) refuse(setting, problem, fix string) error {
	at := model.Position{File: t.file}
	for _, entry := range outline(t.data) {
		if entry.name == setting || strings.HasPrefix(entry.name, setting+".") {
			at.Line = lineAt(t.data, entry.start)
			break
		}
	}
	return model.Refuse("bad_config", "%q %s", setting, problem).In(at, fix)
}

func (t configText) malformed(err error) error {
	at := model.Position{File: t.file}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		at.Line, at.Column = located.Position()
	}
	return model.Refuse("bad_config", "this is not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: ")).
		In(at, "Correct the file.")
}
