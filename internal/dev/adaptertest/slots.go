package adaptertest

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/adapter"
)

// Slots is RunSlots as an adapter.
func Slots(faults ...string) adapter.Adapter {
	return adapter.InProcess("slots {grammar} {words} {output}", RunSlots).With(faults...)
}

// flakyCalls makes each flaky answer a new one.
var flakyCalls atomic.Int64

// RunSlots is a small parser of grammar.xml, for where there is no real one. It knows roots, and templates of
// prefixes and suffixes. After its three paths come faults, such as crash=WORD or overlook=CONSTRUCT.
func RunSlots(ctx context.Context, args []string) int {
	grammar, err := loadGrammar(args[0], args[3:])
	if err != nil {
		return 65
	}
	// A fault such as crash-with=isBound strikes in a grammar that has that text.
	strikes := func(fault string) bool {
		return slices.ContainsFunc(args[3:], func(arg string) bool {
			text, found := strings.CutPrefix(arg, fault+"-with=")
			return found && strings.Contains(grammar.Source, text)
		})
	}
	switch {
	case strikes("refuse"):
		return 78
	case strikes("reject"):
		return 1
	}
	analyses := listAnalyses(grammar.Language)
	words, _ := contract.ReadWords(args[1])
	output, _ := os.Create(args[2])
	defer output.Close()
	for index, word := range words {
		row := contract.Row{Index: index, Word: word, Status: contract.OK, Signature: contract.Signature(analyses[word])}
		has := func(fault string) bool {
			return slices.Contains(args[3:], fault+"="+word) || len(analyses[word]) > 0 && strikes(fault)
		}
		switch {
		case has("crash"), slices.Contains(args[3:], "crash-at-once"):
			return 1
		case has("hang"):
			select {
			case <-ctx.Done():
			case <-time.After(time.Hour):
			}
			return 1
		case has("late"):
			time.Sleep(60 * time.Millisecond)
		case has("flaky"):
			row.Signature = fmt.Sprint(os.Getpid(), ".", flakyCalls.Add(1), "|", word)
		case has("rare") && countCalls(args[len(args)-1]) == 7:
			row.Signature = contract.NoAnalyses
		case has("twice"):
			output.Write(row.Append(nil))
		case has("stray"):
			output.Write(contract.Row{Word: "stray", Status: contract.OK, Signature: contract.NoAnalyses}.Append(nil))
		case has("no-ids"):
			row.Signature = "|" + word
		case has("other-ids"), slices.Contains(args[3:], "other-ids-always"):
			row.Signature = "OTHER|" + word
		}
		output.Write(row.Append(nil))
	}
	if slices.Contains(args[3:], "crash-at-end") {
		return 1
	}
	return 0
}

// parsed saves reading a grammar again on each of a word's tries.
var parsed sync.Map

func loadGrammar(path string, faults []string) (*hcxml.Grammar, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	for _, fault := range faults {
		if construct, found := strings.CutPrefix(fault, "overlook="); found {
			text = Overlook(construct, text)
		}
	}
	load, _ := parsed.LoadOrStore(text, sync.OnceValues(func() (*hcxml.Grammar, error) {
		document, err := hcxml.Parse(path, text)
		if err != nil {
			return nil, err
		}
		return document.Grammar()
	}))
	return load.(func() (*hcxml.Grammar, error))()
}

// countCalls keeps its count in a file.
func countCalls(path string) int {
	marks, _ := os.ReadFile(path)
	os.WriteFile(path, append(marks, 'x'), 0o666)
	return len(marks) + 1
}

type built struct {
	form string
	ids  []string
}

func listAnalyses(language *hcxml.Language) map[string][]string {
	analyses := map[string][]string{}
	stratum := language.Strata[0]
	for _, entry := range stratum.Entries {
		if len(entry.Allomorphs) == 0 {
			continue
		}
		allomorph := entry.Allomorphs[0]
		words := []built{{allomorph.Shape, []string{entry.MorphemeID}}}
		for _, template := range stratum.Templates {
			if template.PartsOfSpeech == nil || slices.Contains(template.PartsOfSpeech, entry.PartOfSpeech) {
				for _, slot := range template.Slots {
					words = fillSlot(stratum, slot, words)
				}
			}
		}
		for _, word := range words {
			if len(word.ids) > 1 || !allomorph.IsBound {
				form := strings.ReplaceAll(word.form, "+", "")
				analyses[form] = append(analyses[form], contract.Entry(word.ids, form))
			}
		}
	}
	return analyses
}

func fillSlot(stratum *hcxml.Stratum, slot *hcxml.Slot, stems []built) (words []built) {
	if slot.IsOptional {
		words = slices.Clone(stems)
	}
	for _, rule := range stratum.Rules {
		if !slices.Contains(slot.Rules, rule.ID) || len(rule.Subrules) == 0 {
			continue
		}
		actions := rule.Subrules[0].Output.Actions
		for _, stem := range stems {
			if prefix := actions[0].Shape; prefix != "" {
				words = append(words, built{prefix + stem.form, append([]string{rule.MorphemeID}, stem.ids...)})
			} else {
				words = append(words, built{stem.form + actions[len(actions)-1].Shape, append(slices.Clip(stem.ids), rule.MorphemeID)})
			}
		}
	}
	return words
}
