package suite

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json"

	"morphshim/internal/base/textfile"
	"morphshim/internal/base/yamlfile"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// Draft is a case that is to be written.
type Draft struct {
	Grammar     *hcxml.Document
	Morpher     string // JSON with the stated settings
	Words       []DraftWord
	ExpectCrash bool
	Traced      []contract.TracedParse
}

// DraftWord is a word with its expected answer.
type DraftWord struct {
	contract.Row
	Note string
}

type wordsDocument struct {
	Language    yamlfile.Text  `yaml:"language"`
	Requires    []string       `yaml:"requires,flow"`
	Morpher     map[string]any `yaml:"morpher,omitempty"`
	ExpectCrash bool           `yaml:"expect_crash,omitempty"`
	Words       []wordEntry    `yaml:"words"`
}

type wordEntry struct {
	Word       yamlfile.Text `yaml:"word"`
	Note       yamlfile.Text `yaml:"note"`
	Parses     []parseEntry  `yaml:"parses,omitempty"`
	ExpectFail bool          `yaml:"expect_fail,omitempty"`
	ExpectSkip bool          `yaml:"expect_skip,omitempty"`
}

type parseEntry struct {
	Signature yamlfile.Text   `yaml:"signature"`
	Rules     []yamlfile.Text `yaml:"rules,flow"`
	IsGuess   bool            `yaml:"guess,omitempty"`
}

// Files returns the case's grammar.xml and words.yaml. It fails unless they would read back as a valid case.
func (d Draft) Files() (textfile.Folder, error) {
	document := wordsDocument{Language: yamlfile.Text(cmp.Or(d.Grammar.LanguageName(), "unnamed")), ExpectCrash: d.ExpectCrash}
	if err := json.Unmarshal([]byte(d.Morpher), &document.Morpher); err != nil {
		return nil, err
	}
	document.Requires = needsOf(d.Grammar, len(document.Morpher) > 0)
	rules := map[[2]string][]yamlfile.Text{}
	for _, parse := range d.Traced {
		ids := []yamlfile.Text{}
		for _, id := range parse.Rules {
			ids = append(ids, yamlfile.Text(id))
		}
		rules[[2]string{parse.Word, parse.Signature}] = ids
	}
	isKnown := d.morphemeIDs()
	for _, w := range d.Words {
		word := wordEntry{Word: yamlfile.Text(w.Word), Note: yamlfile.Text(w.Note), ExpectSkip: w.Status == contract.Skipped}
		if w.Status == contract.OK {
			for _, entry := range w.Entries() {
				isGuess := d.guessesRoots() && !areKnown(w.Word, entry, isKnown)
				word.Parses = append(word.Parses, parseEntry{Signature: yamlfile.Text(entry), Rules: rules[[2]string{w.Word, entry}], IsGuess: isGuess})
			}
		}
		word.ExpectFail = len(word.Parses) == 0 && !word.ExpectSkip
		document.Words = append(document.Words, word)
	}
	text, err := yamlfile.Marshal("The answers are an engine's own. Check them, and say in each note what the word shows.", document)
	if err != nil {
		return nil, err
	}
	root, err := yamlfile.Parse("the new "+contract.WordsFile, text)
	if err == nil {
		_, err = new(Case).readWords(root)
	}
	return textfile.Folder{contract.GrammarFile: d.Grammar.Source, contract.WordsFile: text}, err
}

// CheckIDs refuses answers that name a morpheme which the grammar does not have, as no engine that reads it could
// give them. A guessed root may have any name.
func (d Draft) CheckIDs() error {
	if d.guessesRoots() {
		return nil
	}
	isKnown := d.morphemeIDs()
	for _, w := range d.Words {
		for _, entry := range w.Entries() {
			if w.Parses() && !areKnown(w.Word, entry, isKnown) {
				return fmt.Errorf("the analysis %s of %s has an id that is no MorphemeId of the grammar; a case's engines must all use those", textfile.Excerpt(entry), w.Word)
			}
		}
	}
	return nil
}

func (d Draft) guessesRoots() bool {
	settings, _ := contract.ParseSettings(d.Morpher)
	return settings.GuessRoots
}

func (d Draft) morphemeIDs() map[string]bool {
	isKnown := map[string]bool{}
	for _, morpheme := range d.Grammar.Morphemes() {
		isKnown[morpheme.MorphemeID] = true
	}
	return isKnown
}

// areKnown allows for ids that have a + of their own.
func areKnown(word, entry string, isKnown map[string]bool) bool {
	pieces := strings.Split(contract.IDsOf(word, entry), "+")
	endsID := make([]bool, len(pieces)+1)
	endsID[0] = true
	for start := range pieces {
		for end := start + 1; endsID[start] && end <= len(pieces); end++ {
			endsID[end] = endsID[end] || isKnown[strings.Join(pieces[start:end], "+")]
		}
	}
	return endsID[len(pieces)]
}
