package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/textfile"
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
	roots := language(5000, 30_000)
	endings := each(suffixes, "\\lx S{i}\n\\wc suffix\n\\eType suffix\n\\c W/W\n\\a {}\n\n")
	files := textfile.Folder{
		"xample.cmd": "adctl.txt\ncd.tab\n\nlex.txt\n\n\n",
		"adctl.txt":  "\\ca W\n\\cr W W\n\\maxs 2\n\\maxr 1\n",
		"cd.tab":     output.CodeTable,
		"lex.txt":    each(roots, "\\lx R{i}\n\\wc root\n\\eType root\n\\c W\n\\a {}\n\n") + endings,
	}
	compareXAmple("a dictionary alone", files)
	files["gram.txt"] = wordGrammar
	compareXAmple("with a word grammar", files, "-e", "gram.txt")
	for homophone := 1; homophone < 10; homophone++ {
		files["lex.txt"] += strings.ReplaceAll(endings, `\lx S`, fmt.Sprint(`\lx S`, homophone))
	}
	compareXAmple("and ten analyses a word", files, "-e", "gram.txt")
}

func compareXAmple(work string, files textfile.Folder, flags ...string) {
	check(files.Write(work))
	check(os.Chdir(work))
	times := medians(*runs,
		command{"xample-shim", "batch", ".", "../words.txt", "../ours.tsv"}.run,
		append(command{os.Getenv("XAMPLE"), "-q", "-u", "-j", "-n", "63", "-w", "dw", "-x", "p", "-f", "xample.cmd", "-i", "../words.txt", "-o", "../theirs.ana"}, flags...).run)
	check(os.Chdir(".."))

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
	report("30,000 words, xample-shim, "+work, times[0], times[1], 1.7)
}
