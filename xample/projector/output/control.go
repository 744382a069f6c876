// Package output is the last pass. It writes the planned entries and features as XAmple's files, and never refuses.
package output

import (
	"fmt"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/entries"
)

// Files is the pass. The alphabet's own file is not among them.
func Files(lexicon *entries.Lexicon, maxRoots int) textfile.Folder {
	properties, testText := tests(lexicon.Changes)
	d := newDictionary(lexicon, newWordGrammar(lexicon, properties))
	for _, e := range lexicon.Entries {
		d.add(e)
	}
	return textfile.Folder{
		"xample.cmd": "adctl.txt\ncd.tab\n\nlex.txt\n\nintx.ctl\n",
		"cd.tab":     CodeTable,
		"lex.txt":    d.text.String(),
		"gram.txt":   WithMaxRoots(d.grammar.text(), maxRoots),
		"adctl.txt":  controlFile(lexicon, d.classes, properties, testText),
		"intx.ctl":   textControlFile(lexicon.Alphabet),
	}
}

const parserSettings = `
\patr TopDownFilter Off
\patr CheckCycles Off
\patr TreeStyle none
\patr ShowGlosses Off
\patr ShowFeatures Off
`

// CodeTable maps the markers of a projected dictionary, which are also those of a FieldWorks export.
const CodeTable = `\unified \lx
\ch "\lx" "M"
\ch "\eType" "T"
\ch "\c" "C"
\ch "\wc" "c"
\ch "\u" "U"
\ch "\a" "A"
\ch "\fd" "F"
\ch "\mp" "P"
\ch "\mcc" "Z"
\ch "\o" "O"
\ch "\loc" "L"
`

func controlFile(l *entries.Lexicon, classes *stringClasses, properties []string, testText string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "\\ca W\n\\mp %s\n\n", strings.Join(properties, " "))
	text.WriteString("| The other roots of a compound are affixes of its head.\n\\maxr 1\n")
	fmt.Fprintf(&text, "\\maxp %d\n\\maxs %[1]d\n\\maxnull %d\n\n", max(l.MostAffixes, contract.MaxWordLength), l.MostNulls)
	return text.String() + classes.declarations + testText + parserSettings
}

// textControlFile lets xample run on the folder without the shim, given words in its spelling.
func textControlFile(a *alphabet.Alphabet) string {
	letters := strings.Fields("= ; 0 1 2 3 4 5 6 7 8 9")
	for _, segment := range a.Distinct {
		if code := a.Codes[segment]; code[0] > 'z' {
			letters = append(letters, code)
		}
	}
	return "\\nocap\n\\wfcs " + strings.Join(letters, " ") + "\n"
}
