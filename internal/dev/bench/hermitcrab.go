package main

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/suite"
)

var corpusCases = flag.String("cases", "suffixing-vowel-harmony,fusional-realizational-morphology,suffixing-extension-slot-ordering", "the language cases of the corpus benchmark")

// benchSuite leaves out the pathological case, as the harness does by default. It needs no comparison of rows: either runner exits 0 only if every case passes.
func benchSuite() {
	const batch = " batch {grammar} {words} {output} "
	root := os.Getenv(contract.SuiteVariable)
	flags := func(adapter string) command {
		return command{"--capabilities", "phonology", "--adapter", adapter}
	}
	harness := func(adapter string) func() {
		return append(command{"dotnet", os.Getenv("HC_CONFORMANCE"), "--fixtures", root}, flags(adapter)...).run
	}
	times := medians(*runs,
		harness(`bash "`+os.Getenv("HC_WRAPPER")+`"`+batch+`"`+os.Getenv("HC_DLL")+`"`),
		func() {
			harness("hcdll-shim" + batch)()
			command{"hcdll-shim", "stop"}.run() // so that each run pays for the resident's start
		},
		append(command{"morphshim", "run", root}, flags("hcdll-shim"+batch)...).run)
	report("suite under the harness, hcdll-shim", times[1], times[0], 4)
	report("suite, morphshim run against the harness and wrapper", times[2], times[0], 6)

	compare := command{"morphshim", "compare", root, "--reference", "hc", "--adapter", "hc", "--generate", "100"}
	times = medians(*runs, compare.run, append(compare, "--jobs", "1").run)
	report("suite, compare --generate 100 against --jobs 1", times[0], times[1], 1.4)
}

func benchCorpus() {
	for name := range strings.SplitSeq(*corpusCases, ",") {
		c := must(suite.LoadCase(filepath.Join(os.Getenv(contract.SuiteVariable), "languages", name)))
		grammar := filepath.Join(c.Dir, contract.GrammarFile)
		writeLines("words.txt", splice(c.Runs[0].Expected, must(hcxml.Load(grammar)).Surface, 5000))
		compareHC("5,000 words, "+name, grammar)
	}
}

// compareHC times the default and host mode on words.txt.
func compareHC(work, grammar string) {
	shim := func(output string, flags ...string) func() {
		return append(command{"hcdll-shim", "batch", grammar, "words.txt", output}, flags...).run
	}
	wrapper := command{"bash", os.Getenv("HC_WRAPPER"), "batch", grammar, "words.txt", "wrapper.tsv", os.Getenv("HC_DLL")}
	times := medians(*runs, wrapper.run, shim("default.tsv"), shim("host.tsv", "--mode", "host"))
	sameRows("default.tsv", "wrapper.tsv")
	sameRows("host.tsv", "wrapper.tsv")
	report(work, times[1], times[0], 1.7)
	report(work+", --mode host", times[2], times[0], 1.7)
}

// splice joins the start of one of a case's words to the end of another, and now and then adds a third's end.
func splice(rows []contract.Row, table *hcxml.Table, count int) []string {
	return distinct(count, func(random *rand.Rand) string {
		part := func() (start, end string) {
			word := []rune(pick(random, rows).Word)
			at := random.IntN(len(word) + 1)
			return string(word[:at]), string(word[at:])
		}
		word, _ := part()
		for range 1 + random.IntN(4)/3 {
			_, end := part()
			word += end
		}
		if !table.CanSegment(word) {
			return ""
		}
		return word
	})
}
