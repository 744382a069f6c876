package main

import (
	"bytes"
	_ "embed"
	"os"
	"strings"

	"github.com/go-json-experiment/json"

	"morphshim/internal/contract"
	"morphshim/template/lookup"
)

//go:embed engine.py
var engineSource string

func benchPython() {
	write("engine.py", engineSource)
	writeLines("roots.txt", language(40_000, 300_000))
	words := readLines("words.txt")
	write("requests", `{"op":"load","grammar":"roots.txt"}`+"\n"+each(words, `{"op":"parse","id":{i},"word":"{}"}`+"\n"))
	times := medians(*runs,
		command{"generic-shim", "batch", "roots.txt", "words.txt", "ours.tsv", "--engine", "python3 engine.py"}.run,
		func() { command{"python3", "engine.py"}.pipe("requests", "replies") })
	var signatures [][]string
	for i, line := range readLines("replies")[1:] {
		var reply struct {
			Analyses []map[string][]string `json:"analyses"`
		}
		check(json.Unmarshal([]byte(line), &reply))
		signatures = append(signatures, nil)
		for _, analysis := range reply.Analyses {
			signatures[i] = append(signatures[i], contract.Entry(analysis["morphs"], words[i]))
		}
	}
	sameAnalyses("ours.tsv", words, signatures)
	report("300,000 words, a Python engine, against it alone", times[0], times[1], 0.85)
}

func benchPresets() {
	roots := language(30_000, 200_000)
	write("lexc", "Multichar_Symbols "+each(suffixes, "+S{i} ")+"\nLEXICON Root\n"+each(roots, "{} End ;\n")+"LEXICON End\n# ;\n"+each(suffixes, "+S{i}:{} # ;\n"))
	write("dix", "<dictionary><alphabet/><sdefs>"+each(suffixes, `<sdef n="S{i}"/>`)+`</sdefs><pardefs><pardef n="end"><e><p><l/><r/></p></e>`+
		each(suffixes, `<e><p><l>{}</l><r><s n="S{i}"/></r></p></e>`)+`</pardef></pardefs><section id="main" type="standard">`+
		each(roots, `<e><i>{}</i><par n="end"/></e>`+"\n")+"</section></dictionary>")
	command{"foma", "-e", "read lexc lexc", "-e", "save stack foma", "-s"}.run()
	command{"hfst-lexc", "lexc", "-o", "generator"}.run()
	command{"hfst-invert", "generator", "-o", "analyser"}.run()
	command{"hfst-fst2fst", "-O", "analyser", "-o", "hfst"}.run()
	command{"lt-comp", "lr", "dix", "lttoolbox"}.run()
	targets := map[string]float64{"foma": 0.6, "hfst": 1.7, "lttoolbox": 1.6}
	for _, preset := range lookup.PresetNames() {
		comparePreset("200,000 words, a light transducer", preset, preset, targets[preset])
	}
	writeLines("words.txt", distinct(2_000_000, syllables))
	reportMemory(command{"generic-shim", "batch", "foma", "words.txt", "ours.tsv", "--preset", "foma"})
}

func readLines(name string) []string {
	return strings.Split(string(bytes.TrimSpace(must(os.ReadFile(name)))), "\n")
}

// sameAnalyses compares an output with each word's signature entries.
func sameAnalyses(output string, words []string, entries [][]string) {
	var rows []byte
	for i, word := range words {
		rows = contract.Row{Index: i, Word: word, Status: contract.OK, Signature: contract.Signature(entries[i])}.Append(rows)
	}
	write("theirs.tsv", string(rows))
	sameRows(output, "theirs.tsv")
}
