package xample

import (
	"fmt"
	"strings"

	"morphshim/internal/contract"
)

// Control characters mark up XAmple's output, so that no letter or morphname can be taken for them.
const (
	filler        = "\x01" // a letter that no grammar has
	analysisBreak = "\x02"
	morphBreak    = "\x03"
	formatMark    = "\x04"
	barMark       = "\x05"
	rootsStart    = "\x06"
	rootsEnd      = "\x07"
	afterFiller   = "\x08" // punctuation that only a filler has
)

// fillerTest ends the search in a filler at its first morph. XAmple would otherwise try every row of null
// prefixes in it, which can take longer than any word.
const fillerTest = ` NOT next punctuation is "` + afterFiller + `"`

// writeControl returns the user's analysis control file with our marks around the roots, our test for fillers,
// and MaxRoots if that is stated. They come first, where no Ctrl-Z or broken field can hide them.
func writeControl(source string, settings contract.Settings) string {
	ours := []field{{`\rd`, " " + rootsStart + " " + rootsEnd}}
	for _, marker := range []string{`\pt`, `\it`, `\rt`} {
		ours = append(ours, field{marker, " NO_FILLER_" + marker[1:] + fillerTest})
	}
	fields := without(readFields(source), `\rd`)
	// With \maxr 1 the grammar says that it has no compounds, which no setting adds.
	if roots, _ := lastNumber(fields, `\maxr`); settings.StatesMaxRoots && roots != 1 {
		fields = without(fields, `\maxr`)
		ours = append(ours, field{`\maxr`, fmt.Sprint(" ", min(settings.MaxRoots, contract.MaxWordLength))})
	}
	var control strings.Builder
	writeFields(&control, append(ours, fields...))
	return control.String()
}

// writeTextControl returns the user's text control file, changed only so that a word is one token and
// the output can be read: every character of the folder becomes a letter.
func writeTextControl(s *sources, characters []string) (string, *letters) {
	fields := without(readFields(s.textControl.text), `\ambig`, `\dsc`, `\format`, `\barchar`, `\barcodes`, `\incl`, `\excl`)
	letters := declaredLetters(fields)
	var control strings.Builder
	fmt.Fprintf(&control, "\\ambig %s\n\\dsc %s\n\\format %s\n\\barchar %s\n\\wfcs %s", analysisBreak, morphBreak, formatMark, barMark, filler)
	for _, character := range characters {
		if letters.mayAdd(character) {
			letters.add(character)
			control.WriteString(" " + character)
		}
	}
	control.WriteByte('\n')
	// FieldWorks has no text control file, and does not fold capitals. \dicdecap asks for folding.
	if s.textControl.name == "" && !has(readFields(s.control.text), `\dicdecap`) {
		control.WriteString("\\nocap\n")
	}
	writeFields(&control, fields)
	return control.String(), letters
}
