// Package output is the last pass. It writes the planned entries and features as XAmple's files, and never refuses.
package output

import (
	"fmt"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/textfile"
	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/entries"
)

// Files is the pass.
func Files(lexicon *entries.Lexicon, maxRoots int) textfile.Folder {
	d := newDictionary(lexicon)
	for _, e := range lexicon.Entries {
		d.add(e)
	}
	return textfile.Folder{
		"xample.cmd":      "adctl.txt\ncd.tab\n\nlex.txt\n\nintx.ctl\n",
		"cd.tab":          CodeTable,
		"lex.txt":         d.text.String(),
		"gram.txt":        WithMaxRoots(d.grammar.text(lexicon.Plan), maxRoots),
		"adctl.txt":       controlFile(lexicon, d.classes),
		"intx.ctl":        textControlFile(lexicon.Alphabet),
		alphabet.FileName: alphabet.File(lexicon.Source),
	}
}

// The morpheme properties that the tests below use.
const (
	onceProperty    = "Once"
	turnsProperty   = "AfterOtherSide"
	hostProperty    = "CarriesInfix"
	markerProperty  = "AppliesInfix"
	companyProperty = "NeedsCompany"
	aloneProperty   = "OnlyAlone"
	nonHeadProperty = "NonHead"
)

var properties = []string{onceProperty, turnsProperty, hostProperty, markerProperty, companyProperty, aloneProperty, nonHeadProperty,
	"InfixA", "InfixB", "InfixC", "InfixD", "InfixE", "InfixF"}

// infixGroups are properties that an infix's hosts and marker share. Infixes take them in turn.
var infixGroups = properties[len(properties)-6:]

const controlTests = `
| An inner affix has a lower order class. This only spares the word grammar hopeless candidates.
\pt PrefixOrder NOT (left type is prefix) OR (current orderclassmin < left orderclassmax)
\st SuffixOrder NOT (left type is suffix) OR (left orderclassmin < current orderclassmax)

| A rule that may apply only once.
\pt PrefixOnce NOT (current property is Once) OR NOT (FOR_SOME_LEFT LEFT morphname is current morphname)
\st SuffixOnce NOT (current property is Once) OR NOT (FOR_SOME_LEFT LEFT morphname is current morphname)

| An infix is spelled inside the entry of its host. An empty suffix marks when it is applied.
\pt PrefixHost NOT (current property is CarriesInfix) OR NOT (FOR_SOME_LEFT LEFT property is CarriesInfix)
\rt RootHost NOT (current property is CarriesInfix) OR NOT (FOR_SOME_LEFT LEFT property is CarriesInfix)
\st SuffixHost NOT (current property is CarriesInfix) OR NOT (FOR_SOME_LEFT LEFT property is CarriesInfix)
\st OneInfix NOT (current property is AppliesInfix) OR NOT (FOR_SOME_LEFT LEFT property is AppliesInfix)
\ft InfixApplied NOT (current property is CarriesInfix) OR (FOR_SOME_RIGHT RIGHT property is AppliesInfix)
%s
| Where a prefix and a suffix can apply in either order, each order has its own entries.
\st PrefixFirst NOT (current property is AfterOtherSide) OR (INITIAL type is prefix)
\ft SuffixFirst NOT ((current type is prefix) AND (current property is AfterOtherSide)) OR (FOR_SOME_RIGHT RIGHT type is suffix)

| A bound root needs another morph, and an allomorph that loses to a bound one must be alone.
\ft Company NOT (current property is NeedsCompany) OR NOT (` + isAlone + `)
\ft Alone NOT (current property is OnlyAlone) OR (` + isAlone + `)

\patr TopDownFilter Off
\patr CheckCycles Off
\patr TreeStyle none
\patr ShowGlosses Off
\patr ShowFeatures Off
`

const isAlone = `(FOR_ALL_LEFT LEFT morphname is current morphname) AND (FOR_ALL_RIGHT RIGHT morphname is current morphname)`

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

func controlFile(l *entries.Lexicon, classes *stringClasses) string {
	affixes := 1
	for _, rule := range l.Used {
		affixes += l.MostUses(rule)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "\\ca W\n\\mp %s\n\n", strings.Join(properties, " "))
	fmt.Fprintf(&text, "| The other roots of a compound are affixes of its head.\n\\maxr 1\n\\maxp %d\n\\maxs %[1]d\n\\maxnull %d\n\n", max(affixes, contract.MaxWordLength), l.MostNulls)
	markerTests := ""
	for _, group := range infixGroups[:min(l.Infixes, len(infixGroups))] {
		markerTests += fmt.Sprintf("\\st Has%s NOT ((current property is AppliesInfix) AND (current property is %[1]s)) OR (FOR_SOME_LEFT LEFT property is %[1]s)\n", group)
	}
	return text.String() + classes.declarations + fmt.Sprintf(controlTests, markerTests)
}

// RootTests are further tests for a projected control file. They change no analysis, but keep XAmple from
// trying compounds that the word grammar would reject for their number of roots.
func RootTests(maxRoots int) string {
	test := "NOT (current property is NonHead)"
	if maxRoots == 2 {
		test += " OR NOT (FOR_SOME_LEFT LEFT property is NonHead)"
	} else if maxRoots > 2 {
		return ""
	}
	return fmt.Sprintf("\n\\pt PrefixRoots %s\n\\st SuffixRoots %[1]s\n", test)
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
