package xample

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/hcxml"
	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/output"
)

// projectedSettings has two that cannot change a projected grammar's analyses: it has no deletion rules,
// and merging is only HermitCrab's way of searching.
var projectedSettings = []string{"MaxRoots", "DelReapps", "MergeAnalyses"}

// projectedLexicon is for a folder that the projector wrote, whose entries say more than XAmple's
// output can carry. Our copy has each entry's number as its underlying form, which leads back to the
// entry and keeps XAmple from merging analyses that HermitCrab counts apart.
type projectedLexicon []*entry

func (l projectedLexicon) entryOf(s segment) (*entry, error) {
	number, err := strconv.Atoi(s.underlying)
	if err != nil || number < 0 || number >= len(l) {
		return nil, exit.Protocol.Errorf("XAmple answered with entry %s, which the dictionary does not have", textfile.Excerpt(s.underlying))
	}
	return l[number], nil
}

// numberedCodes is the code table of our copy, whose markers are XAmple's codes themselves.
var numberedCodes = func() string {
	table := "\\unified \\U\n"
	for _, code := range "AcCEfFGLMOPTUZ!" {
		table += fmt.Sprintf("\\ch \"\\%c\" \"%[1]c\"\n", code)
	}
	return table
}()

// readProjection reads a projected folder, and changes its sources into those that XAmple is to read.
func (g *grammar) readProjection(s *sources, xml *hcxml.Grammar, maxRoots int) (err error) {
	if g.alphabet, err = alphabet.Read(filepath.Join(g.source.path, s.alphabet.name), s.alphabet.text); err != nil {
		return err
	}
	g.table, g.settings = g.alphabet.Table, projectedSettings
	var ids map[string]string
	if !g.source.projected {
		ids = morphemeIDs(xml)
	}

	var entries projectedLexicon
	var numbered strings.Builder
	for _, d := range s.dictionaries {
		for record := range d.records() {
			e, fields, err := readProjectedEntry(d, record, len(entries), ids)
			if err != nil {
				return fmt.Errorf("%s: %s, entry %q: %w", g.source.path, d.name, e.morphname, err)
			}
			entries = append(entries, e)
			writeFields(&numbered, fields)
		}
	}
	g.lexicon = entries
	s.codes.text = numberedCodes
	s.dictionaries = []dictionary{{file{"lex.txt", numbered.String()}, readCodeTables(numberedCodes)[unified]}}
	s.wordGrammar.text = output.WithMaxRoots(s.wordGrammar.text, maxRoots)
	s.control.text += output.RootTests(maxRoots)
	// The alphabet's codes are composed, whichever form an editor has saved them in.
	for _, f := range []*file{&s.dictionaries[0].file, &s.control, &s.wordGrammar, &s.textControl} {
		f.text = textfile.NFC(f.text)
	}
	return nil
}

// readProjectedEntry also returns the fields that XAmple is to read.
func readProjectedEntry(d dictionary, record []field, number int, ids map[string]string) (e *entry, fields []field, err error) {
	e = &entry{kind: root}
	if kinds := d.kindsOf(record); len(kinds) > 0 {
		e.kind = kinds[0]
	}
	fields = []field{{`\U`, " " + strconv.Itoa(number)}}
	if d.kind != unified {
		fields = append(fields, field{`\T`, " " + string(d.kind)})
	}
	for _, f := range record {
		switch code := d.codes[f.marker]; code {
		case "":
			if err := e.readOwnField(f); err != nil {
				return e, nil, err
			}
		case underlyingCode:
			e.form = new(f.value())
			if unquoted, err := strconv.Unquote(*e.form); err == nil && strings.HasPrefix(*e.form, `"`) {
				e.form = &unquoted
			}
		default:
			if code == morphnameCode && e.morphname == "" {
				e.morphname = f.value()
			}
			fields = append(fields, field{`\` + code, f.text})
		}
	}
	if e.morphs == nil { // an entry that a user has added
		e.morphs = []morph{{key: fmt.Sprint("entry ", number), id: e.morphname}}
	} else {
		e.morphname = "" // the projector lists a circumfix once by its morphs, not by its name
	}
	for i, m := range e.morphs {
		if id, found := ids[m.id]; found {
			e.morphs[i].id = id
		}
	}
	return e, fields, nil
}

// readOwnField reads what the projector writes for the shim.
func (e *entry) readOwnField(f field) error {
	switch f.marker {
	case output.EarlyField:
		e.early = true
	case output.ShapeField:
		shape, err := strconv.Unquote(f.value())
		if err != nil {
			return fmt.Errorf("%s needs a shape in double quotes", f.marker)
		}
		e.shape = &shape
	case output.MorphField:
		if e.morphs == nil {
			e.morphs = []morph{}
		}
		key, quoted, _ := strings.Cut(f.value(), " ")
		if key == output.NoMorph {
			return nil
		}
		quoted = strings.TrimSpace(quoted)
		literal, err := strconv.QuotedPrefix(quoted)
		if err != nil {
			return fmt.Errorf("%s needs an allomorph's name, then its MorphemeId in double quotes", f.marker)
		}
		id, _ := strconv.Unquote(literal)
		e.morphs = append(e.morphs, morph{key: key, id: id, before: strings.TrimSpace(quoted[len(literal):])})
	}
	return nil
}

var entryNumber = regexp.MustCompile(`(?m)in entry: (\d+)$`)

// withNames names the entries that XAmple's messages give by their number in our copy.
func (l projectedLexicon) withNames(message string) string {
	return entryNumber.ReplaceAllStringFunc(message, func(match string) string {
		number, err := strconv.Atoi(entryNumber.FindStringSubmatch(match)[1])
		if err != nil || number >= len(l) || len(l[number].morphs) == 0 {
			return match
		}
		return "in entry: " + l[number].morphs[0].id
	})
}
