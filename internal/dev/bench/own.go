package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"morphshim/internal/base/textfile"
	"morphshim/template/lookup"
)

var (
	ownEngine  = flag.String("engine", "", "time a grammar of your own under hc, xample or a preset")
	ownGrammar = flag.String("grammar", "", "that grammar: grammar.xml, an XAmple folder or a transducer")
	ownWords   = flag.String("words", "", "its word list")
	xampleArgs = flag.String("xample-args", "-u -f xample.cmd -e gram.txt", "what bare xample needs, in that folder, to load it")
	encoding   = flag.String("encoding", "UTF-8", "that folder's encoding")
)

// ownTarget is for a real grammar, whose engine has enough to do for two cores to pay.
const ownTarget = 1.6

// ownWork is a user's grammar and words, so that real ones can be timed without being committed.
type ownWork struct {
	engine, grammar, words string
}

// ownWorkFromFlags is nil if the flags name none.
func ownWorkFromFlags() *ownWork {
	if *ownEngine+*ownGrammar+*ownWords == "" {
		return nil
	}
	engines := append([]string{"hc", "xample"}, lookup.PresetNames()...)
	if !slices.Contains(engines, *ownEngine) || *ownGrammar == "" || *ownWords == "" || flag.NArg() > 0 {
		log.Fatalf("give -grammar, -words and an -engine out of %v, and no benchmark's name", engines)
	}
	return &ownWork{*ownEngine, must(filepath.Abs(*ownGrammar)), must(textfile.Read(*ownWords))}
}

func (w *ownWork) run() {
	write("words.txt", w.words)
	work := fmt.Sprintf("%d words, %s", len(readLines("words.txt")), filepath.Base(w.grammar))
	switch w.engine {
	case "hc":
		if os.Getenv("HC_DLL") == "" || os.Getenv("HC_WRAPPER") == "" {
			log.Fatal("set HC_DLL and HC_WRAPPER")
		}
		compareHC(work, w.grammar)
	case "xample":
		compareXAmpleFolder(work, w.grammar)
	default:
		comparePreset(work, w.engine, w.grammar, ownTarget)
	}
}
