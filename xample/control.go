package xample

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/contract"
)

// Control characters mark up XAmple's output, so that no letter of a word can be taken for them.
const (
	filler        = "\x01" // a letter that no grammar has
	analysisBreak = "\x02"
	morphBreak    = "\x03"
	formatMark    = "\x04"
	barMark       = "\x05"
)

// defaultNulls is how many null morphs XAmple allows a word unless told.
const defaultNulls = 10

// writeControl lifts the limits that the grammar does not state, since XAmple's defaults lose analyses
// in silence. Null morphs cannot be unlimited: an analysis with nullLimit of them shows a cut-off.
func writeControl(source string, entries []*entry, maxRoots int) (text string, nullLimit int) {
	fields := without(readFields(source), `\dicdecap`)
	setDefault := func(marker string, value int) {
		if _, stated := lastValue(fields, marker); !stated {
			fields = append(fields, field{marker, fmt.Sprint(" ", value)})
		}
	}
	nulls := 0
	for _, e := range entries {
		nulls += min(e.nulls, 1)
	}
	if _, stated := lastValue(fields, `\maxnull`); !stated {
		nullLimit = max(defaultNulls, nulls) + 1
		setDefault(`\maxnull`, nullLimit)
	}
	for _, kind := range "pisn" {
		if slices.ContainsFunc(entries, func(e *entry) bool { return rune(e.kind) == kind || kind == 'n' && e.interfix }) {
			setDefault(`\max`+string(kind), 4*contract.MaxWordLength+nullLimit)
		}
	}
	if roots, _ := lastValue(fields, `\maxr`); roots != "1" { // with 1, the grammar says that it has no compounds
		fields = append(without(fields, `\maxr`), field{`\maxr`, " " + strconv.Itoa(min(maxRoots, contract.MaxWordLength))})
	}
	var control strings.Builder
	writeFields(&control, fields)
	return control.String(), nullLimit
}

// writeTextControl makes every character a letter and keeps its case, so that a word is one token. Of the
// user's file only the orthography changes and their classes still apply.
func writeTextControl(source string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "\\nocap\n\\ambig %s\n\\dsc %s\n\\format %s\n\\barchar %s\n\\wfc %s", analysisBreak, morphBreak, formatMark, barMark, filler)
	for b := '!'; b <= 0xFF; b++ {
		if isLetter := 'a' <= b|0x20 && b|0x20 <= 'z'; !isLetter && b != '|' {
			text.Write([]byte{' ', byte(b)})
		}
	}
	text.WriteByte('\n')
	writeFields(&text, slices.DeleteFunc(readFields(source), func(f field) bool { return f.marker != `\ch` && f.marker != `\scl` }))
	return text.String()
}

// isToken is false for a word with a character that no allomorph can have.
func isToken(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' || r == '|' })
}

var (
	// pastWordEdge finds a # with more of its environment beyond it.
	pastWordEdge = regexp.MustCompile(`/[^/_|]*[^\s/_~|][\s~]*#[^/_|]*_|_[^/|\\]*#\s*([^\s/|+~.\\]|[~.+][^/])`)
	otherWord    = regexp.MustCompile(`\b(last|next)\s+(word|punctuation)\b`)
)

// seesNeighbours reports whether environments or tests may look at the words around.
func seesNeighbours(lexicon, control string) bool {
	for record := range strings.SplitSeq(lexicon, "\n\\") {
		if strings.Contains(record, "#") && pastWordEdge.MatchString(record) {
			return true
		}
	}
	return otherWord.MatchString(control)
}

var (
	templateDefinition = regexp.MustCompile(`(?mi)^[ \t]*(?:Let|Define)\s+(\S+)\s+(?:be|as)\b`)
	underlyingFormTest = regexp.MustCompile(`<[^<>|]*\slex\s*>|\[\s*lex\s*:`)
)

// checkWordGrammar refuses what XAmple would hang on or pass over.
func checkWordGrammar(text string, entries []*entry, normalize func(string) string) error {
	defined := map[string]bool{}
	for _, definition := range templateDefinition.FindAllStringSubmatch(text, -1) {
		if defined[definition[1]] {
			return fmt.Errorf("the word grammar defines %s twice, on which XAmple hangs; remove one", definition[1])
		}
		defined[definition[1]] = true
	}
	for _, e := range entries {
		for _, f := range e.fields {
			if f.marker != `\F` {
				continue
			}
			for name := range strings.FieldsSeq(f.value()) {
				if !defined[normalize(name)] {
					return fmt.Errorf("the entry %q has the feature descriptor %s, which XAmple would ignore; define it in the word grammar with Let", e.morphname, name)
				}
			}
		}
	}
	return nil
}
