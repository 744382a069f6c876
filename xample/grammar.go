package xample

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/hcxml"
	"morphshim/internal/shim/batch"
	"morphshim/internal/shim/spelling"
	"morphshim/xample/projector/alphabet"
)

// grammar is the copy of a folder that XAmple reads, and what it takes to read XAmple's answers.
type grammar struct {
	source       *folder
	files        textfile.Folder
	dictionaries []dictionary // under their names in the copy
	lexicon      lexicon
	settings     []string // those that it applies
	isExport     bool     // see sources
	needsFillers bool     // see Request

	charset  textfile.Charset // XAmple matches bytes, so the folder keeps its own: words are encoded for it
	speller  *spelling.Speller
	letters  *letters
	table    *hcxml.Table       // nil without a grammar.xml
	alphabet *alphabet.Alphabet // nil unless the folder was projected
}

// lexicon says what a morph of XAmple's output stands for.
type lexicon interface {
	entryOf(segment) (*entry, error)
}

// The copy's file names.
const (
	commandFile     = "xample.cmd"
	controlFile     = "adctl.txt"
	codesFile       = "cd.tab"
	orthographyFile = "ordc.tab"
	textControlFile = "intx.ctl"
	wordGrammarFile = "gram.txt"
)

func readGrammar(source *folder, charset textfile.Charset, xml *hcxml.Grammar, job *batch.Job) (*grammar, error) {
	s, err := readSources(source)
	if err != nil {
		return nil, err
	}
	g := &grammar{source: source, charset: charset, isExport: s.isExport, settings: []string{"MaxRoots"}}
	if s.alphabet.name != "" {
		g.charset = textfile.Charset{}
	}
	if !source.projected {
		if err := g.checkSources(s); err != nil {
			return nil, fmt.Errorf("%s: %w", source.path, err)
		}
	}
	if s.alphabet.name == "" {
		g.lexicon = newUserLexicon(s.dictionaries, g.charset, morphemeIDs(xml))
	} else if err := g.readProjection(s, xml, job.Settings.MaxRoots); err != nil {
		return nil, err
	}
	if xml != nil {
		g.table = xml.Surface
	}
	if err := job.RequireSettings("XAmple", g.settings); err != nil {
		return nil, err
	}
	g.needsFillers = s.wordGrammar.name != "" || s.maySeeNeighbours()
	g.writeCopy(s, job)
	return g, nil
}

var definition = regexp.MustCompile(`(?mi)^[ \t]*(?:Let|Define)\s+(\S+)\s+(?:be|as)\b`)

// checkSources refuses what XAmple would hang on, or fail every word for, without a message.
func (g *grammar) checkSources(s *sources) error {
	files := textfile.Folder{}
	for _, f := range s.files() {
		files[f.name] = f.text
	}
	if err := g.charset.Check(files); err != nil {
		return err
	}
	defined := map[string]bool{}
	for _, match := range definition.FindAllStringSubmatch(s.wordGrammar.text, -1) {
		if defined[match[1]] {
			name, _ := g.charset.Decode(match[1])
			return fmt.Errorf("%s defines %s twice, on which XAmple hangs; remove one", s.wordGrammar.name, name)
		}
		defined[match[1]] = true
	}
	return checkHasEntries(s.dictionaries)
}

// writeCopy gives the files plain names, and the final newline without which XAmple misreads them.
func (g *grammar) writeCopy(s *sources, job *batch.Job) {
	g.files = textfile.Folder{controlFile: writeControl(s.control.text, job.Settings), codesFile: s.codes.text + "\n"}
	alphabet := g.characters(s)
	g.speller = spelling.New(alphabet)
	var characters []string
	for _, r := range slices.Sorted(maps.Keys(alphabet)) {
		if bytes, ok := g.charset.Encode(string(r)); ok && r > ' ' {
			characters = append(characters, bytes)
		}
	}
	g.files[textControlFile], g.letters = writeTextControl(s, characters)
	if s.wordGrammar.name != "" {
		g.files[wordGrammarFile] = s.wordGrammar.text + "\n"
	}
	commands := []string{controlFile, codesFile, ""}
	if strings.TrimSpace(s.orthography.text) != "" {
		g.files[orthographyFile] = s.orthography.text + "\n"
		commands[2] = orthographyFile
	}
	for i, d := range s.dictionaries {
		d.name = fmt.Sprintf("dictionary%d.txt", i+1)
		g.files[d.name] = d.text + "\n"
		g.dictionaries = append(g.dictionaries, d)
		commands = append(commands, d.name)
	}
	g.files[commandFile] = strings.Join(append(commands, "", textControlFile, ""), "\n")
}

func (g *grammar) size() (bytes int64) {
	for _, text := range g.files {
		bytes += int64(len(text))
	}
	return bytes
}

// characters is all that the grammar's files are written with.
func (g *grammar) characters(s *sources) spelling.Alphabet {
	alphabet := spelling.Alphabet{}
	for _, f := range s.files() {
		text, _ := g.charset.Decode(f.text)
		alphabet.Add(text)
	}
	return alphabet
}

// morphemeIDs maps a morphname to the MorphemeId that it stands for in grammar.xml: @name is that of
// the element with that id, and an id takes the normal form that it has there.
func morphemeIDs(xml *hcxml.Grammar) map[string]string {
	ids := map[string]string{}
	if xml == nil {
		return ids
	}
	for _, morpheme := range xml.Morphemes() {
		id := morpheme.MorphemeID
		for _, name := range []string{"@" + morpheme.ID, textfile.NFC(id), textfile.NFD(id)} {
			if _, taken := ids[name]; !taken {
				ids[name] = id
			}
		}
		ids[id] = id
	}
	return ids
}
