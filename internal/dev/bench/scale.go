package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"morphshim/template"
)

// benchScale measures what has no alternative: the shim's fixed cost, its memory, and growth with the input.
func benchScale() {
	check(template.ExampleSuite().Write("."))
	check(os.Chdir(template.ExampleCase))
	shim := command{"generic-shim", "batch", "grammar.xml", "words.txt", "out.tsv", "--engine", "example", "--engine-grammar", "lexicon.txt"}
	write("words.txt", "kalas\n")
	write("requests", `{"op":"load","grammar":"lexicon.txt","morpher":{"MaxRoots":2}}`+"\n"+`{"op":"parse","id":0,"word":"kalas"}`+"\n")
	times := medians(51, shim.run, func() { command{"example"}.pipe("requests", "replies") })
	fmt.Printf("one word: the shim adds %v to the engine's %v; target under 10ms\n", times[0]-times[1], times[1])

	for _, count := range []int{200_000, 2_000_000} {
		writeLines("words.txt", distinct(count, syllables))
		reportMemory(shim)
	}

	toy := template.ExampleSuite()[template.ExampleCase+"/grammar.xml"]
	projection := func(grammar string, count int) func() command {
		name := filepath.Join(must(os.MkdirTemp(".", "")), "grammar.xml")
		const entry = `<LexicalEntry id="e{i}" partOfSpeech="noun"><Allomorphs><Allomorph id="a{i}"><PhoneticShape>{}</PhoneticShape></Allomorph></Allomorphs><MorphemeId>R{i}</MorphemeId></LexicalEntry>` + "\n"
		write(name, strings.Replace(grammar, "</LexicalEntries>", each(distinct(count, syllables), entry)+"</LexicalEntries>", 1))
		return func() command {
			return command{"xample-shim", "project", name, filepath.Join(must(os.MkdirTemp(".", "")), "out")}
		}
	}
	// The rule doubles a root or a compound.
	doubling := strings.NewReplacer(`morphologicalRules="compound"`, `morphologicalRules="compound double"`, "</MorphologicalRuleDefinitions>",
		`<MorphologicalRule id="double"><MorphologicalSubrules><MorphologicalSubrule id="doubled"><MorphologicalInput><PhoneticSequence id="all">`+
			`<OptionalSegmentSequence min="1"><SimpleContext naturalClass="any"/></OptionalSegmentSequence></PhoneticSequence></MorphologicalInput>`+
			`<MorphologicalOutput><CopyFromInput index="all"/><CopyFromInput index="all"/></MorphologicalOutput>`+
			`</MorphologicalSubrule></MorphologicalSubrules></MorphologicalRule></MorphologicalRuleDefinitions>`).Replace(toy)
	for _, c := range [][2]string{{"projection, roots", toy}, {"projection with reduplication, roots", doubling}} {
		growth(c[0], 5000, func(count int) func() {
			project := projection(c[1], count)
			return func() { project().run() }
		})
	}
	fmt.Printf("projection of 50000 roots with reduplication peaks at %d MiB; target under 1024\n", projection(doubling, 50_000)().peakMiB())
	growth("diff, rows", 100_000, func(count int) func() {
		name := fmt.Sprint(count, ".tsv")
		rows := each(distinct(count, syllables), "{i}\t{}\t0\tok\tA+B|{};R{i}|{}\n")
		first, rest, _ := strings.Cut(rows, "\n")
		write(name, rows)
		write("moved"+name, rest+first+"\n") // so that rows must be matched by word
		return command{"morphshim", "diff", name, "moved" + name}.run
	})
}

func growth(work string, count int, prepare func(count int) func()) {
	times := medians(*runs, prepare(count), prepare(10*count))
	fmt.Printf("%s: %d in %v, %d in %v: %.1f times as long\n", work, count, times[0], 10*count, times[1], times[1].Seconds()/times[0].Seconds())
}
