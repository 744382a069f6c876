package contract

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/base/textfile"
)

// Settings are the five morpher settings, resolved.
type Settings struct {
	DelReapps         int
	MaxRoots          int
	MergeAnalyses     bool
	MakePartialsFinal bool
	GuessRoots        bool

	// StatesMaxRoots tells a stated MaxRoots from the default, for an engine with a default of its own.
	StatesMaxRoots bool `json:"-"`
}

// DefaultSettings apply where nothing is stated.
var DefaultSettings = Settings{MaxRoots: 2, MergeAnalyses: true}

// SettingNames are the keys of morpher.json.
var SettingNames = []string{"DelReapps", "MaxRoots", "MergeAnalyses", "MakePartialsFinal", "GuessRoots"}

func (s Settings) values() []any {
	return []any{s.DelReapps, s.MaxRoots, s.MergeAnalyses, s.MakePartialsFinal, s.GuessRoots}
}

// Set stores a literal, which is spelled alike in JSON and YAML.
func (s *Settings) Set(name, literal string) error {
	whole := func(field *int, least int) error {
		value, err := strconv.ParseInt(literal, 10, 32)
		if err != nil || int(value) < least || strconv.FormatInt(value, 10) != literal {
			return fmt.Errorf("%s is %.60s; write a whole number from %d to %d", name, literal, least, math.MaxInt32)
		}
		*field = int(value)
		return nil
	}
	flag := func(field *bool) error {
		if literal != "true" && literal != "false" {
			return fmt.Errorf("%s is %.60s; write true or false", name, literal)
		}
		*field = literal == "true"
		return nil
	}
	switch name {
	case "DelReapps":
		return whole(&s.DelReapps, 0)
	case "MaxRoots":
		s.StatesMaxRoots = true
		return whole(&s.MaxRoots, 1)
	case "MergeAnalyses":
		return flag(&s.MergeAnalyses)
	case "MakePartialsFinal":
		return flag(&s.MakePartialsFinal)
	case "GuessRoots":
		return flag(&s.GuessRoots)
	}
	return fmt.Errorf("unknown setting %.60q; the settings, case-sensitive, are %s", name, strings.Join(SettingNames, ", "))
}

// Unapplied lists, as Name=value, the settings that differ from their defaults and are not in applied.
func (s Settings) Unapplied(applied []string) []string {
	var unapplied []string
	defaults := DefaultSettings.values()
	for i, value := range s.values() {
		if value != defaults[i] && !slices.Contains(applied, SettingNames[i]) {
			unapplied = append(unapplied, fmt.Sprintf("%s=%v", SettingNames[i], value))
		}
	}
	return unapplied
}

// Stated is the text of a morpher.json with the settings that differ from their defaults.
func (s Settings) Stated() string {
	var members []string
	for _, setting := range s.Unapplied(nil) {
		name, value, _ := strings.Cut(setting, "=")
		members = append(members, fmt.Sprintf("%q:%s", name, value))
	}
	return "{" + strings.Join(members, ",") + "}\n"
}

// ReadSettings loads a morpher.json.
func ReadSettings(path string) (Settings, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return Settings{}, err
	}
	settings, err := ParseSettings(text)
	if err != nil {
		return Settings{}, fmt.Errorf("%s: %w", path, err)
	}
	return settings, nil
}

// ParseSettings reads the text of one.
func ParseSettings(text string) (Settings, error) {
	const form = `write one JSON object, such as {} or {"MaxRoots": 3}`
	settings := DefaultSettings
	decoder := jsontext.NewDecoder(strings.NewReader(text))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return settings, errors.New("does not start with {; " + form)
	}
	for {
		key, err := decoder.ReadToken()
		if err != nil {
			return settings, fmt.Errorf("%v; %s", err, form)
		}
		if key.Kind() == '}' {
			break
		}
		name := key.String()
		value, err := decoder.ReadValue()
		if err != nil {
			return settings, fmt.Errorf("%v; %s", err, form)
		}
		if err := settings.Set(name, string(value)); err != nil {
			return settings, err
		}
	}
	if _, err := decoder.ReadToken(); err != io.EOF {
		return settings, errors.New("has text after the closing }; " + form)
	}
	return settings, nil
}
