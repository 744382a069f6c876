package adaptertest

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/verdict"
	"morphshim/template"
)

// ToyID is the id of the example's case.
const ToyID = template.ExampleCase

// ToySuite has a copy of the example's case under each id, and then the files.
func ToySuite(t *testing.T, files textfile.Folder, ids ...string) string {
	all := textfile.Folder{}
	for name, content := range template.ExampleSuite() {
		for _, id := range append(ids, ToyID) {
			all[strings.Replace(name, ToyID, id, 1)] = content
		}
	}
	for name, content := range files {
		all[name] = content
	}
	return testkit.Dir(t, all)
}

// ToyGrammar is the example's grammar after some replacements, beside a word list.
func ToyGrammar(t *testing.T, words string, replacements ...string) (grammar, list string) {
	text := strings.NewReplacer(replacements...).Replace(template.ExampleSuite()[ToyID+"/grammar.xml"])
	dir := testkit.Dir(t, textfile.Folder{"grammar.xml": text, "words.txt": words})
	return filepath.Join(dir, "grammar.xml"), filepath.Join(dir, "words.txt")
}

// WithConstructs gives the example an obligatory slot, a second category and a bound root.
var WithConstructs = []string{
	`<Slot optional="true" morphologicalRules="plural genitive">`, `<Slot morphologicalRules="plural genitive">`,
	"</PartsOfSpeech>", `<PartOfSpeech id="verb"><Name>verb</Name></PartOfSpeech></PartsOfSpeech>`,
	`id="come" partOfSpeech="noun"`, `id="come" partOfSpeech="verb"`, `id="snow" partOfSpeech="noun"`, `id="snow" partOfSpeech="verb"`,
	`id="snowForm"`, `id="snowForm" isBound="true"`,
}

// OneWord is a words.yaml with further top-level lines.
func OneWord(word, more string) string {
	return "language: T\n" + more + "\nwords: [{word: " + word + ", note: n, expect_fail: true}]\n"
}

// LabelledWords is a words.yaml in which every word exercises roots, so that label has at least as many failing words as any other.
const LabelledWords = `language: Toy
words:
  - {word: kala, note: A root., exercises: [roots], parses: [{signature: "FISH|kala", rules: []}]}
  - {word: lumi, note: A root., exercises: [roots], parses: [{signature: "SNOW|lumi", rules: []}]}
  - {word: unkala, note: A prefix., parses: [{signature: "NEG+FISH|unkala", rules: [], exercises: [roots, prefixes]}]}
  - {word: kalalumi, note: "Two <b>roots</b>.", parses: [{signature: "FISH+SNOW|kalalumi", rules: [], exercises: [roots, compounds]}]}
  - {word: lumikala, note: Two roots., exercises: [roots, compounds], parses: [{signature: "SNOW+FISH|lumikala", rules: []}]}
`

// Comparer has Slots on both sides, each with its faults.
func Comparer(limit time.Duration, reference, tested []string) *compare.Comparer {
	return &compare.Comparer{
		Reference: &compare.Side{Name: "reference", Adapter: Slots(reference...), Limit: limit},
		Adapter:   &compare.Side{Name: "adapter", Adapter: Slots(tested...), Limit: limit},
	}
}

// Exit is the status with which a command ends on an error.
func Exit(err error) int {
	switch err {
	case nil:
		return 0
	case verdict.ErrFailed:
		return 1
	}
	return 2
}
