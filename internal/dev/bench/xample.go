package main

import (
	"fmt"
	"regexp"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/xample/projector/output"
)

var morphName = regexp.MustCompile(`[RS]\d+`)

// wordGrammar has XAmple unify features for each analysis, as in a FieldWorks or projected grammar.
const wordGrammar = `Let W be <class> = noun
Let W/W be <class> = noun
Rule Word -> Stem
  <Word class> = <Stem class>
Rule Stem -> root
  <Stem class> = <root class>
Rule Stem -> Stem_1 suffix
  <Stem class> = <Stem_1 class>
  <Stem class> = <suffix class>
`

func benchXAmple() {
	roots := language(30_000, 200_000)
	endings := each(suffixes, "\\lx S{i}\n\\wc suffix\n\\eType suffix\n\\c W/W\n\\a {}\n\n")
	files := textfile.Folder{
		"xample.cmd": "adctl.txt\ncd.tab\n\nlex.txt\n\n\n",
		"adctl.txt":  "\\ca W\n\\cr W W\n\\maxs 2\n\\maxr 1\n",
		"cd.tab":     output.CodeTable,
		"lex.txt":    each(roots, "\\lx R{i}\n\\wc root\n\\eType root\n\\c W\n\\a {}\n\n") + endings,
	}
	compareXAmple("a light folder", 0.8, files)
	language(30_000, 30_000)
	files["gram.txt"] = wordGrammar
	compareXAmple("with a word grammar", 1, files, "-e", "gram.txt")
	for homophone := 1; homophone < 10; homophone++ {
		files["lex.txt"] += strings.ReplaceAll(endings, `\lx S`, fmt.Sprint(`\lx S`, homophone))
	}
	compareXAmple("and ten analyses a word", ownTarget, files, "-e", "gram.txt")
	writeLines("words.txt", distinct(2_000_000, syllables))
	reportMemory(command{"xample-shim", "batch", "a light folder", "words.txt", "ours.tsv"})
}

func compareXAmple(work string, target float64, files textfile.Folder, flags ...string) {
	check(files.Write(work))
	reportAs := againstBare(command{"xample-shim", "batch", work, "words.txt", "ours.tsv"}, "words.txt", "theirs.ana",
		bareXAmple(work, append(flags, "-u", "-f", "xample.cmd")...))

	words := readLines("words.txt")
	var entries [][]string
	for _, line := range readLines("theirs.ana") {
		if analyses, found := strings.CutPrefix(line, `\a `); found {
			var word []string
			for analysis := range strings.SplitSeq(analyses, "%") {
				if morphs := morphName.FindAllString(analysis, -1); morphs != nil {
					word = append(word, contract.Entry(morphs, words[len(entries)]))
				}
			}
			entries = append(entries, word)
		}
	}
	sameAnalyses("ours.tsv", words, entries)
	reportAs(fmt.Sprintf("%d words, xample-shim, %s", len(words), work), target)
}
