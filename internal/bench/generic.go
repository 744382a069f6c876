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

var (
	//go:embed engine.py
	engineSource string
	//go:embed lockstep.py
	lockStepSource string
)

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
	write("lockstep.py", lockStepSource)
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
	flushing := map[string]command{"foma": {"flookup", "-b"}, "hfst": {"hfst-lookup", "-q"}, "lttoolbox": {"lt-proc", "-z", "-c"}}
	for _, preset := range lookup.PresetNames() {
		driver := append(append(command{"python3", "lockstep.py", preset}, flushing[preset]...), preset)
		times := medians(*runs, command{"generic-shim", "batch", preset, "words.txt", "ours.tsv", "--preset", preset}.run, func() { driver.pipe("words.txt", "theirs.tsv") })
		sameRows("ours.tsv", "theirs.tsv")
		report("200,000 words, "+preset+", against a lock-step driver", times[0], times[1], 3)
		comparePreset("200,000 words", preset, preset)
	}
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
