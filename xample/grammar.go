package xample

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"morphshim/internal/exit"
	"morphshim/internal/hcxml"
	"morphshim/internal/textfile"
	"morphshim/shims"
	"morphshim/xample/projector"
)

// grammar is the normalised copy that XAmple reads, and what it takes to read XAmple's answers.
type grammar struct {
	source    *folder
	files     textfile.Folder
	entries   []*entry
	settings  []string
	table     *hcxml.Table        // nil without a grammar.xml
	alphabet  *projector.Alphabet // nil unless the folder was projected
	normalize func(string) string

	nullLimit      int // 0 if the grammar states its own
	seesNeighbours bool
}

// The copy's file names.
const (
	commandFile     = "xample.cmd"
	wordGrammarFile = "gram.txt"
)

// projectedSettings has two that cannot change a projected grammar's analyses: it has no deletion rules,
// and is refused where merging could matter.
var projectedSettings = []string{"MaxRoots", "DelReapps", "MergeAnalyses"}

func readGrammar(source *folder, xml *hcxml.Grammar, job *shims.Job) (*grammar, error) {
	s, err := readSources(source)
	if err != nil {
		return nil, err
	}
	g := &grammar{source: source, settings: []string{"MaxRoots"}, normalize: normalFormOf(s.dictionaries)}
	if s.alphabet != "" {
		if g.alphabet, err = projector.ReadAlphabet(filepath.Join(source.path, projector.AlphabetFile), s.alphabet); err != nil {
			return nil, err
		}
		g.table, g.settings, g.normalize = g.alphabet.Table, projectedSettings, textfile.NFC
		s.wordGrammar = projector.WithMaxRoots(s.wordGrammar, job.Settings.MaxRoots)
		s.control += projector.RootTests(job.Settings.MaxRoots)
	}
	if xml != nil {
		g.table = xml.Surface
	}
	if err := job.RequireSettings("XAmple", g.settings); err != nil {
		return nil, err
	}
	for _, d := range s.dictionaries {
		entries, err := d.entries(g.alphabet != nil)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.path, err)
		}
		g.entries = append(g.entries, entries...)
	}
	if err := g.writeCopy(s, job.Settings.MaxRoots); err != nil {
		return nil, err
	}
	g.resolveIDs(xml)
	return g, nil
}

// normalFormOf is NFC, in which a letter with a mark is not taken for its base, unless a morph starts
// with a mark: that must be able to follow any letter.
func normalFormOf(dictionaries []dictionary) func(string) string {
	for _, d := range dictionaries {
		for word := range strings.FieldsSeq(d.text) {
			if word[0] >= 0x80 && !norm.NFC.PropertiesString(word).BoundaryBefore() {
				return textfile.NFD
			}
		}
	}
	return textfile.NFC
}

func (g *grammar) writeCopy(s sources, maxRoots int) error {
	lexicon, codes := writeDictionary(g.entries)
	var control string
	control, g.nullLimit = writeControl(s.control, g.entries, maxRoots)
	g.files = textfile.Folder{"lex.txt": lexicon, "cd.tab": codes, "adctl.txt": control}
	orthography := ""
	if strings.TrimSpace(s.orthography) != "" {
		orthography = "ordc.tab"
		g.files[orthography] = s.orthography + "\n"
	}
	if s.wordGrammar != "" {
		g.files[wordGrammarFile] = s.wordGrammar + "\n"
	}
	short := shortNames(g.entries)
	for name, text := range g.files {
		if short != nil {
			text = short.Replace(text)
		}
		g.files[name] = g.normalize(text)
	}
	g.files["intx.ctl"] = writeTextControl(g.normalize(s.textControl))
	g.files[commandFile] = fmt.Sprintf("adctl.txt\ncd.tab\n%s\nlex.txt\n\nintx.ctl\n", orthography)
	if g.source.projected {
		return nil
	}
	g.seesNeighbours = seesNeighbours(lexicon, control)
	if s.wordGrammar == "" {
		return nil
	}
	if underlyingFormTest.MatchString(s.wordGrammar) {
		return exit.Unsupported.Errorf("%s: the word grammar tests the lex feature, which the shim uses to tell entries apart; test gloss or a feature descriptor", g.source.path)
	}
	if err := checkWordGrammar(g.files[wordGrammarFile], g.entries, g.normalize); err != nil {
		return fmt.Errorf("%s: %w", g.source.path, err)
	}
	return nil
}

// resolveIDs gives each entry that lists no morphs its morphname as its id. @name stands for the
// MorphemeId of the element of grammar.xml with that id. An id takes the normal form that it has there.
func (g *grammar) resolveIDs(xml *hcxml.Grammar) {
	ids := map[string]string{}
	if xml != nil && !g.source.projected {
		xml.Language.Walk(func(e *hcxml.Element) bool {
			if slices.Contains([]string{"LexicalEntry", "MorphologicalRule", "RealizationalRule"}, e.Name) && e.IsActive() {
				id := e.TextOf("MorphemeId")
				for _, name := range []string{"@" + e.Attr("id"), textfile.NFC(id), textfile.NFD(id)} {
					if _, taken := ids[name]; !taken {
						ids[name] = id
					}
				}
				ids[id] = id
			}
			return e.IsActive()
		})
	}
	for _, e := range g.entries {
		for i, m := range e.morphs {
			if id, found := ids[m.id]; found {
				e.morphs[i].id = id
			}
		}
		if id, found := ids[e.morphname]; found {
			e.id = id
		} else {
			e.id = e.morphname
		}
	}
}
