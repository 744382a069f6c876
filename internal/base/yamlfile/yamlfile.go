// Package yamlfile reads plain YAML strictly: one document, no anchors or tags, no unknown or repeated
// keys, and text exactly as written, so that the word null stays a word.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"morphshim/internal/base/textfile"
)

// Value is a node, or an absent one, which reads as a zero value. Reading never stops: Err has the
// file's faults.
type Value struct {
	node *yaml.Node
	key  string
	file *file
}

type file struct {
	path   string
	faults []fault
	isMute map[*yaml.Node]bool // what else is wrong with a node of the wrong kind only follows from that
	isOver bool                // nothing else in the file can be judged
}

type fault struct {
	line int
	text string
}

// Load reads a file's root value.
func Load(path string) (Value, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return Value{}, err
	}
	return Parse(path, text)
}

// Parse is Load for text in memory.
func Parse(path, text string) (Value, error) {
	var document yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return Value{}, fmt.Errorf("%s is empty", path)
	} else if err != nil {
		return Value{}, fmt.Errorf("%s: %w%s", path, err, syntaxHint(err))
	}
	if err := decoder.Decode(new(yaml.Node)); !errors.Is(err, io.EOF) {
		return Value{}, fmt.Errorf("%s holds more than one YAML document; keep one", path)
	}
	root := Value{node: document.Content[0], key: "the file", file: &file{path: path, isMute: map[*yaml.Node]bool{}}}
	root.checkPlain()
	return root, root.Err()
}

func syntaxHint(err error) string {
	switch message := err.Error(); {
	case strings.Contains(message, "escape") || strings.Contains(message, "hexdecimal"):
		return "; put a Windows path in single quotes or none"
	case strings.Contains(message, "cannot start any token") || strings.Contains(message, "tab character"):
		return "; indent with spaces, and quote text that starts with punctuation"
	}
	return ""
}

func (v Value) checkPlain() {
	hasCustomTag := v.node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(v.node.Tag, "!!")
	if v.node.Anchor != "" || v.node.Kind == yaml.AliasNode || hasCustomTag {
		v.Failf("anchors, aliases and custom tags are not allowed; write the value out, in quotes if it starts with &, * or !")
		return
	}
	for _, child := range v.node.Content {
		Value{child, v.key, v.file}.checkPlain()
	}
}

// Err has the faults found in the file so far, one to a line and in the file's order.
func (v Value) Err() error {
	const most = 100
	faults := slices.Clone(v.file.faults)
	slices.SortStableFunc(faults, func(a, b fault) int { return a.line - b.line })
	faults = slices.Compact(faults)
	var errs []error
	for _, f := range faults[:min(most, len(faults))] {
		errs = append(errs, fmt.Errorf("%s: line %d: %s", v.file.path, f.line, f.text))
	}
	if len(faults) > most {
		errs = append(errs, fmt.Errorf("%s: and %d more", v.file.path, len(faults)-most))
	}
	return errors.Join(errs...)
}

// Faults counts those found so far.
func (v Value) Faults() int { return len(v.file.faults) }

// Failf records a fault at the value's line.
func (v Value) Failf(format string, args ...any) {
	if v.file == nil || v.file.isOver || v.file.isMute[v.node] {
		return
	}
	v.file.faults = append(v.file.faults, fault{v.node.Line, fmt.Sprintf(format, args...)})
}

// Present reports whether the key was given.
func (v Value) Present() bool { return v.node != nil }

func (v Value) is(kind yaml.Kind, want string) bool {
	if v.node != nil && v.node.Kind != kind {
		v.Failf("%s must be %s", v.key, want)
		v.file.isMute[v.node] = true
	}
	return v.node != nil && v.node.Kind == kind
}

// Text returns a scalar as written.
func (v Value) Text() string {
	if !v.is(yaml.ScalarNode, "text; quote it if it starts with [ or {") {
		return ""
	}
	return v.node.Value
}

// OneOf returns text that must be one of the choices.
func (v Value) OneOf(choices ...string) string {
	text := v.Text()
	if v.Present() && !slices.Contains(choices, text) {
		v.Failf("%s is %q; write %s", v.key, text, strings.Join(choices, " or "))
	}
	return text
}

// Bool reads true or false.
func (v Value) Bool() bool { return v.OneOf("true", "false") == "true" }

// Int reads a decimal number of at least least.
func (v Value) Int(least int) int {
	number, err := strconv.ParseInt(v.Text(), 10, 32)
	if v.Present() && (err != nil || int(number) < least || strconv.FormatInt(number, 10) != v.Text()) {
		v.Failf("%s is %q; write a whole number, at least %d", v.key, v.Text(), least)
		return least
	}
	return int(number)
}

// List returns a sequence's items.
func (v Value) List() []Value {
	if !v.is(yaml.SequenceNode, "a list, such as [a, b] or []") {
		return nil
	}
	items := make([]Value, len(v.node.Content))
	for i, node := range v.node.Content {
		items[i] = Value{node, "an item of " + v.key, v.file}
	}
	return items
}

// Texts returns a list of scalars.
func (v Value) Texts() []string {
	var texts []string
	for _, item := range v.List() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Map is a mapping's values by key.
type Map map[string]Value

// Entries returns a mapping with any keys, and those keys in order.
func (v Value) Entries() (Map, []string) {
	if !v.is(yaml.MappingNode, "a mapping of key: value lines") {
		return nil, nil
	}
	entries := Map{}
	var keys []string
	for pair := range slices.Chunk(v.node.Content, 2) {
		key := Value{pair[0], "a key", v.file}
		if entries[key.Text()].Present() {
			key.Failf("the key %q is given twice; keep one", key.Text())
		}
		entries[key.Text()] = Value{pair[1], key.Text(), v.file}
		keys = append(keys, key.Text())
	}
	return entries, keys
}

// Pairs yields a mapping's keys and values in order, and allows a key to be repeated.
func (v Value) Pairs() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.IsEmpty() || !v.is(yaml.MappingNode, "a mapping of key: value lines") {
			return
		}
		for pair := range slices.Chunk(v.node.Content, 2) {
			if key := (Value{pair[0], "a key", v.file}).Text(); !yield(key, Value{pair[1], key, v.file}) {
				return
			}
		}
	}
}

// IsEmpty reports an absent value, or a key with nothing after it.
func (v Value) IsEmpty() bool {
	return v.node == nil || v.node.Kind == yaml.ScalarNode && v.node.Value == ""
}

// OneOrMore reads a list of scalars, or a single one.
func (v Value) OneOrMore() []string {
	if v.IsEmpty() {
		return nil
	} else if v.node.Kind == yaml.ScalarNode {
		return []string{v.node.Value}
	}
	return v.Texts()
}

// Map returns a mapping that has no keys but those named, space-separated. A * after a name requires it.
func (v Value) Map(names string) Map {
	entries, keys := v.Entries()
	if entries == nil {
		return nil
	}
	known := strings.Fields(strings.ReplaceAll(names, "*", ""))
	for i, key := range keys {
		if !slices.Contains(known, key) {
			Value{v.node.Content[2*i], key, v.file}.Failf("unknown key %q; the keys here are %s", key, strings.Join(known, ", "))
		}
	}
	for name := range strings.FieldsSeq(names) {
		if name, required := strings.CutSuffix(name, "*"); required && !entries[name].Present() {
			v.Failf("the key %q is missing", name)
		}
	}
	return entries
}

// CheckVersion refuses a file from a later release. Call it first, as that may have other keys.
func (v Value) CheckVersion(newest int) {
	entries, _ := v.Entries()
	if version := entries["version"]; version.Present() && version.Int(1) > newest {
		version.Failf("this is format version %s, and this release reads up to version %d; upgrade morphshim", version.Text(), newest)
		v.file.isOver = true
	}
}

// Plain converts the value to strings, []any and map[string]any.
func (v Value) Plain() any {
	switch v.node.Kind {
	case yaml.SequenceNode:
		items := []any{}
		for _, item := range v.List() {
			items = append(items, item.Plain())
		}
		return items
	case yaml.MappingNode:
		entries, _ := v.Entries()
		plain := map[string]any{}
		for key, value := range entries {
			plain[key] = value.Plain()
		}
		return plain
	}
	return v.Text()
}
