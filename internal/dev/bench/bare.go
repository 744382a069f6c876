package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"
	"golang.org/x/text/encoding/ianaindex"

	"morphshim/internal/contract"
	"morphshim/template/lookup"
	"morphshim/xample/projector/alphabet"
)

// This file times a shim against its bare tool, file to file, on any grammar. It reads the tools' output
// apart from the shims' readers, so that agreement means something.

var bareTools = map[string]command{"foma": {"flookup"}, "hfst": {"hfst-lookup", "-q"}, "lttoolbox": {"lt-proc", "-c", "-I"}}

func comparePreset(work, preset, transducer string, target float64) {
	bare := append(slices.Clone(bareTools[preset]), transducer)
	if bareTools[preset] == nil { // no quicker way is known than the preset's own
		bare = slices.Clone(lookup.Preset(preset).Command)
		bare[slices.Index(bare, lookup.GrammarPlaceholder)] = transducer
	}
	reportAs := againstBare(command{"generic-shim", "batch", transducer, "words.txt", "ours.tsv", "--preset", preset}, "words.txt", "theirs.txt", bare.pipe)
	analyses := columnAnalyses
	if preset == "lttoolbox" {
		analyses = streamAnalyses
	}
	unpunctuated := strings.NewReplacer("+", "", "<", "", ">", "", `\`, "", " ", "").Replace
	agree(analyses(string(must(os.ReadFile("theirs.txt")))), unpunctuated)
	reportAs(work+", "+preset, target)
}

func columnAnalyses(output string) map[string][]string {
	analyses := map[string][]string{}
	for record := range strings.SplitSeq(strings.TrimSpace(output), "\n\n") {
		word, _, _ := strings.Cut(record, "\t")
		analyses[word] = nil
		for line := range strings.SplitSeq(record, "\n") {
			if columns := strings.Split(line, "\t"); len(columns) > 1 && !strings.HasSuffix(columns[1], "+?") {
				analyses[word] = append(analyses[word], columns[1])
			}
		}
	}
	return analyses
}

func streamAnalyses(output string) map[string][]string {
	analyses := map[string][]string{}
	for line := range strings.SplitSeq(output, "\n") {
		if strings.Count(line, "^") != 1 || !strings.HasPrefix(line, "^") || !strings.HasSuffix(line, "$") {
			continue // not one token
		}
		parts := strings.Split(line[1:len(line)-1], "/")
		analyses[parts[0]] = slices.DeleteFunc(parts[1:], func(analysis string) bool { return strings.HasPrefix(analysis, "*") })
	}
	return analyses
}

// compareXAmpleFolder compares only how many analyses each word has, as a projected folder numbers its morphs.
func compareXAmpleFolder(work, folder string) {
	charset := must(ianaindex.IANA.Encoding(*encoding))
	tokens, wordOf := tokensFor(folder, readLines("words.txt"))
	write("encoded.txt", must(charset.NewEncoder().String(strings.Join(tokens, "\n")+"\n")))
	reportAs := againstBare(command{"xample-shim", "batch", folder, "words.txt", "ours.tsv", "--encoding", *encoding}, "encoded.txt", "theirs.ana",
		bareXAmple(folder, must(shlex.Split(*xampleArgs))...))

	analyses, last := map[string][]string{}, []string(nil)
	for line := range strings.Lines(must(charset.NewDecoder().String(string(must(os.ReadFile("theirs.ana")))))) {
		switch marker, value, _ := strings.Cut(strings.TrimSpace(line), " "); marker {
		case `\a`:
			count := 1
			fmt.Sscanf(value, "%%%d%%", &count)
			last = make([]string, count)
		case `\w`:
			analyses[wordOf[value]] = last
		}
	}
	agree(analyses, func(string) string { return "" })
	reportAs(work+", xample-shim", ownTarget)
}

// bareXAmple has the shim's own options, of which -d 8 makes it faster.
func bareXAmple(folder string, flags ...string) func(list, output string) {
	return func(list, output string) {
		bare := command{os.Getenv("XAMPLE"), "-q", "-b", "-j", "-d", "8", "-n", "63", "-w", "dw", "-x", "p", "-i", must(filepath.Abs(list)), "-o", must(filepath.Abs(output))}
		append(bare, flags...).pipeIn(folder, "", "")
	}
}

// tokensFor spells words as a projected folder's dictionary does. Any other folder takes them as they are.
func tokensFor(folder string, words []string) (tokens []string, wordOf map[string]string) {
	var spelling *alphabet.Alphabet
	if source, err := os.ReadFile(filepath.Join(folder, alphabet.FileName)); err == nil {
		spelling = must(alphabet.Read(folder, string(source)))
	}
	wordOf = map[string]string{}
	for _, word := range words {
		token := word
		if spelling != nil {
			token, _, _, _ = spelling.Spell(word)
		}
		tokens, wordOf[token] = append(tokens, token), word
	}
	return tokens, wordOf
}

// agree stops unless ours.tsv has the tool's analyses, in their plain form, for each word that the tool took
// as one token. That must be most words.
func agree(theirs map[string][]string, plain func(string) string) {
	rows, compared := must(contract.ReadOutput("ours.tsv")).Rows, 0
	for _, row := range rows {
		analyses, isToken := theirs[row.Word]
		if !isToken {
			continue
		}
		compared++
		var got, want []string
		for _, entry := range contract.Entries(row.Word, row.Signature) {
			got = append(got, plain(entry[:strings.LastIndex(entry, "|")]))
		}
		for _, analysis := range analyses {
			want = append(want, plain(analysis))
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			log.Fatalf("%s: the shim has %s, and the bare tool %d analyses: %q", row.Word, row.Signature, len(analyses), analyses)
		}
	}
	if compared <= len(rows)/2 {
		log.Fatalf("the bare tool took only %d of %d words as one token", compared, len(rows))
	}
}
