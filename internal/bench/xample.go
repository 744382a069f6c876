package main

import (
	"os"
	"regexp"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/textfile"
	"morphshim/xample/projector"
)

var morphName = regexp.MustCompile(`[RS]\d+`)

func benchXAmple() {
	roots := language(5000, 30_000)
	check(textfile.Folder{
		"xample.cmd": "adctl.txt\ncd.tab\n\nlex.txt\n\n\n",
		"adctl.txt":  "\\ca W\n\\cr W W\n\\maxs 2\n",
		"cd.tab":     projector.CodeTable,
		"lex.txt":    each(roots, "\\lx R{i}\n\\eType root\n\\c W\n\\a {}\n\n") + each(suffixes, "\\lx S{i}\n\\eType suffix\n\\c W/W\n\\a {}\n\n"),
	}.Write("grammar.xample"))
	check(os.Chdir("grammar.xample"))
	times := medians(*runs,
		command{"xample-shim", "batch", ".", "../words.txt", "../ours.tsv"}.run,
		command{os.Getenv("XAMPLE"), "-q", "-u", "-j", "-n", "63", "-w", "dw", "-x", "p", "-f", "xample.cmd", "-i", "../words.txt", "-o", "../theirs.ana"}.run)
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
	report("30,000 words, xample-shim, against one bare xample", times[0], times[1], 1.5)
}
