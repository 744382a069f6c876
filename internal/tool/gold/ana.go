package gold

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/xample/ana"
)

// anaRecord has a record's fields by their marker, such as "a" for \a. XAmple's flags and files decide which there are.
type anaRecord map[string]string

// anaText is one of a record's analyses as the file has it, which takes far less memory than its morphs.
type anaText struct {
	text string // its \a, which has the categories too
	cut  string // its \d, without which XAmple merges analyses that differ only there
}

// anaAnalysis is an anaText that has been read.
type anaAnalysis struct {
	anaText
	morphs  []anaMorph
	inOrder bool // \d spells the word, so no morph is an infix
}

type anaMorph struct {
	name    string
	letters string // if they are known
	place   ana.Place
}

// anaRecords reuses the record that it yields.
func anaRecords(text string) iter.Seq[anaRecord] {
	return func(yield func(anaRecord) bool) {
		var record anaRecord
		for field := range strings.SplitSeq("\n"+text, "\n\\") {
			marker, value := cutMarker(field)
			if marker == "a" {
				if record != nil && !yield(record) {
					return
				}
				if clear(record); record == nil {
					record = anaRecord{}
				}
			}
			if record != nil {
				record[marker] = value
			}
		}
		if record != nil {
			yield(record)
		}
	}
}

// cutMarker gives the value with single spaces.
func cutMarker(field string) (marker, value string) {
	const spaces = " \t\n"
	if field = strings.Trim(field, spaces); strings.ContainsAny(field, "\t\n") || strings.Contains(field, "  ") {
		field = strings.Join(strings.FieldsFunc(field, func(r rune) bool { return strings.ContainsRune(spaces, r) }), " ")
	}
	marker, value, _ = strings.Cut(field, " ")
	return marker, value
}

var errNoWord = errors.New(`it has no \w field with the word; run XAmple with -w w, or compare with the rows of just its words, in their order`)

// readAna reads an .ana file that a user's own run of XAmple wrote. A record without its word takes the next row's.
func (g *Gold) readAna(path, text string, rows []contract.Row) error {
	g.match = matchAna
	number, wordless, merged := 0, 0, 0
	for record := range anaRecords(text) {
		if record["w"] == "" && strings.Trim(record["a"], "%0") == "" {
			continue // XAmple writes such a record for punctuation that stands alone
		}
		number++
		var err error
		if record["w"] == "" && wordless == number-1 && wordless < len(rows) {
			record["w"] = rows[wordless].Word
			wordless++
		} else if record["w"] == "" {
			err = errNoWord
		}
		analyses, repeats, unreadable := record.analyses()
		if err = cmp.Or(err, unreadable); err != nil {
			return fmt.Errorf("%s: record %d, %s: %w", path, number, textfile.Excerpt(record["a"]), err)
		}
		merged += repeats
		g.word(record["w"]).addRecord(analyses)
	}
	if wordless > 0 && (wordless != number || wordless != len(rows)) {
		return fmt.Errorf("%s: record 1: %w", path, errNoWord)
	}
	if merged > 0 {
		g.notef(`analyses that differ from another only in their \p field, and so count as one, as in a row: %d`, merged)
	}
	return nil
}

// addRecord is for a text, where a word has many records. Each analysis counts as often as any one record has it.
func (w *word) addRecord(analyses []anaAnalysis) {
	known := map[string]int{}
	for _, a := range w.ana {
		known[a.text]++
	}
	for _, a := range analyses {
		if known[a.text] > 0 {
			known[a.text]--
			continue
		}
		var names []string
		for _, morph := range a.morphs {
			names = append(names, morph.name)
		}
		w.ana, w.wanted = append(w.ana, a.anaText), append(w.wanted, strings.Join(names, "+"))
	}
}

// countOfAnalyses starts a field that has several, or none, as %2% does.
var countOfAnalyses = regexp.MustCompile(`^([^\s\pL\pN<])\d+([^\s\pL\pN])`)

// analyses also counts those that it has left out, as they differ from another only in properties. The shim runs
// XAmple without those.
func (r anaRecord) analyses() (analyses []anaAnalysis, repeats int, err error) {
	marks := ana.Marks{AnalysisBreak: "%"}
	if count := countOfAnalyses.FindStringSubmatch(r["a"]); count != nil && count[1] == count[2] {
		marks.AnalysisBreak = count[1]
	}
	texts, ok := marks.Alternatives(nil, r["a"])
	if !ok || r["a"] == "" {
		return nil, 0, errors.New("it does not have as many analyses as it says; write one as it is, and several as %2%first%second%")
	}
	column := func(marker string) []string {
		if values, _ := marks.Alternatives(nil, r[marker]); len(values) == len(texts) {
			return values
		}
		return make([]string, len(texts))
	}
	cuts, categories, features, forms, properties := column("d"), column("cat"), column("fd"), column("u"), column("p")
	propertiesOf := map[[5]string]string{}
	for i, text := range texts {
		key := [5]string{text, cuts[i], categories[i], features[i], forms[i]}
		if earlier, found := propertiesOf[key]; found && earlier != properties[i] {
			repeats++
			continue
		}
		propertiesOf[key] = properties[i]
		a := anaText{text, cuts[i]}.read(r["w"])
		if !slices.ContainsFunc(a.morphs, func(m anaMorph) bool { return m.place == ana.Root }) {
			return nil, 0, errors.New("an analysis has no root, such as < N house >")
		}
		analyses = append(analyses, a)
	}
	return analyses, repeats, nil
}

func (t anaText) read(word string) anaAnalysis {
	a := anaAnalysis{anaText: t, morphs: morphsOf(textfile.NFC(t.text))}
	a.addLetters(t.cut, word)
	return a
}

// morphsOf finds the marks around the roots, which \rd may have changed: they are the first two lone symbols.
func morphsOf(analysis string) (morphs []anaMorph) {
	marks, words := ana.Marks{RootsStart: "<", RootsEnd: ">"}, strings.Split(analysis, " ")
	if !slices.Contains(words, "<") || !slices.Contains(words, ">") {
		symbols := slices.DeleteFunc(words, func(word string) bool {
			r, size := utf8.DecodeRuneInString(word)
			return size < len(word) || unicode.IsLetter(r) || unicode.IsDigit(r)
		})
		if len(symbols) >= 2 {
			marks.RootsStart, marks.RootsEnd = symbols[0], symbols[1]
		}
	}
	for name, place := range marks.Morphnames(analysis) {
		morphs = append(morphs, anaMorph{name: name, place: place})
	}
	return morphs
}

// addLetters cuts a decomposition at its separator, which \dsc may have changed: a symbol that the word lacks.
func (a *anaAnalysis) addLetters(decomposition, word string) {
	isSeparator := func(r rune) bool {
		return (unicode.IsPunct(r) || unicode.IsSymbol(r)) && !strings.ContainsRune(word, r)
	}
	pieces := strings.FieldsFunc(decomposition, isSeparator)
	if len(pieces) != len(a.morphs) {
		return
	}
	spelled := ""
	for i, piece := range pieces {
		a.morphs[i].letters = piece
		if piece != "0" { // a morph without letters
			spelled += piece
		}
	}
	a.inOrder = strings.EqualFold(textfile.NFC(spelled), textfile.NFC(word))
}
