package xample

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/textfile"
)

// AnaWord is a record of an .ana file that a user's own run of XAmple wrote.
type AnaWord struct {
	Word     string
	Analyses [][]string // the morphnames, as a row would list them
}

// countOfAnalyses starts a field that has several, or none, as %2% does.
var countOfAnalyses = regexp.MustCompile(`^([^\s\pL\pN<])\d+([^\s\pL\pN])`)

// ReadAna reads the text of an .ana file.
func ReadAna(text string) (read []AnaWord, err error) {
	var records []record
	for _, f := range readFields(text) {
		if f.marker == `\a` {
			records = append(records, record{})
		}
		if len(records) == 0 {
			continue
		}
		r, value := &records[len(records)-1], strings.Join(words(f.text), " ")
		switch f.marker {
		case `\a`:
			r.morphnames = value
		case `\d`:
			r.decomposition = value
		case `\w`:
			r.token = value
		}
	}
	for i, r := range records {
		if r.token == "" && strings.Trim(r.morphnames, "%0") == "" {
			continue // XAmple writes such a record for punctuation that stands alone
		}
		word, err := r.asAnaWord()
		if err != nil {
			return nil, fmt.Errorf("record %d, %s: %w", i+1, textfile.Excerpt(r.morphnames), err)
		}
		read = append(read, word)
	}
	return read, nil
}

func (r record) asAnaWord() (AnaWord, error) {
	word, usual := AnaWord{Word: r.token}, marks{"%", "<", ">"}
	if r.token == "" {
		return word, fmt.Errorf(`it has no \w field with the word; run XAmple with -w w, or add the field`)
	}
	if count := countOfAnalyses.FindStringSubmatch(r.morphnames); count != nil && count[1] == count[2] {
		usual.analysisBreak = count[1]
	}
	names, ok := usual.alternatives(r.morphnames)
	if !ok || r.morphnames == "" {
		return word, fmt.Errorf("it does not have as many analyses as it says; write one as it is, and several as %%2%%first%%second%%")
	}
	letters, _ := usual.alternatives(r.decomposition)
	for i, analysis := range names {
		segments := readMorphnames(analysis, usual)
		if !slices.ContainsFunc(segments, func(s segment) bool { return s.place == root }) {
			return word, fmt.Errorf(`an analysis has no root, such as < N house >; if the control file's \rd sets other marks, replace them with < and >`)
		}
		if len(letters) == len(names) {
			addLetters(segments, letters[i])
		}
		word.Analyses = append(word.Analyses, listOnce(segments))
	}
	return word, nil
}

// addLetters cuts a decomposition at AMPLE's usual separator, or at FieldWorks'.
func addLetters(segments []segment, decomposition string) {
	for _, separator := range []string{"-", "+"} {
		if pieces := strings.Split(decomposition, separator); len(pieces) == len(segments) {
			for i := range segments {
				segments[i].letters = pieces[i]
			}
		}
	}
}

// listOnce leaves out the second half of a circumfix, and a repeated allomorph, as a row does.
func listOnce(segments []segment) (names []string) {
	for i, s := range segments {
		isListed := func(earlier segment) bool {
			isCircumfix := earlier.place == prefix && s.place == suffix
			return earlier.name == s.name && (isCircumfix || earlier.place == s.place && earlier.letters == s.letters)
		}
		if !slices.ContainsFunc(segments[:i], isListed) {
			names = append(names, s.name)
		}
	}
	return names
}
