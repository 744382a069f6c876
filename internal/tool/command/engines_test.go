package command

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// oversights are constructs, each with the edit of a grammar that makes an engine overlook it.
var oversights = map[string][2]string{
	"required environments": {`(?s)<RequiredEnvironments>.*?</RequiredEnvironments>`, ""},
	"obligatory slots":      {`<Slot( optional="false")?(\s+morphologicalRules="[^"]*")( optional="false")?\s*>`, `<Slot optional="true"$2>`},
	"optional slots":        {`optional="true"`, `optional="false"`},
	"categories of rules":   {`(<(MorphologicalRule|AffixTemplate)\b[^>]*?)\srequiredPartsOfSpeech="[^"]*"`, "$1"},
	"co-occurrence":         {`(?s)<MorphemeCoOccurrenceRules>.*?</MorphemeCoOccurrenceRules>`, ""},
	"bound roots":           {`isBound="true"`, ""},
	"stem names":            {`\sstemName="[^"]*"`, ""},
	"rule features":         {`\s(required|excluded)MPRFeatures="[^"]*"`, ""},
	"head features":         {`(?s)<RequiredHeadFeatures>.*?</RequiredHeadFeatures>`, ""},
	"compounds":             {`<CompoundingRule\s`, `<CompoundingRule isActive="no" `},
	"metathesis":            {`<MetathesisRule\s`, `<MetathesisRule isActive="no" `},
	"simultaneous rules":    {`\smultipleApplicationOrder="simultaneous"`, ""},
	"alpha variables":       {`(?s)<AlphaVariables>.*?</AlphaVariables>`, ""},
	"rule direction":        {`\smultipleApplicationOrder="rightToLeftIterative"`, ""},
	"realizational rules":   {`<RealizationalRule\s`, `<RealizationalRule isActive="no" `},
	"categories of sounds":  {`(<PhonologicalSubrule\b[^>]*?)\srequiredPartsOfSpeech="[^"]*"`, "$1"},
}

func overlook(construct, grammar string) string {
	edit := oversights[construct]
	return regexp.MustCompile(edit[0]).ReplaceAllString(grammar, edit[1])
}

// playOverlook takes a construct, the grammar, and a command in which @ stands for the altered grammar.
func playOverlook(args []string) int {
	grammar, _ := os.ReadFile(args[1])
	altered := args[1] + ".altered.xml"
	os.WriteFile(altered, []byte(overlook(args[0], string(grammar))), 0o600)
	defer os.Remove(altered)
	args[slices.Index(args, "@")] = altered
	engine := exec.Command(args[2], args[3:]...)
	engine.Stderr = os.Stderr
	engine.Run()
	return engine.ProcessState.ExitCode()
}

// playSlots is a small parser of grammar.xml, for where there is no real one. It knows roots, and templates of
// prefixes and suffixes. After its three paths come faults, such as crash=WORD.
func playSlots(args []string) int {
	grammar, err := hcxml.Load(args[0])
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
			time.Sleep(time.Hour)
		case has("late"):
			time.Sleep(60 * time.Millisecond)
		case has("flaky"):
			row.Signature = fmt.Sprint(os.Getpid(), "|", word)
		case has("slow"):
			row.Millis = 5000
		case has("rare") && countCalls(args[len(args)-1]) == 7:
			row.Signature = contract.NoAnalyses
		case has("twice"):
			output.Write(row.Append(nil))
		case has("stray"):
			output.Write(contract.Row{Word: "stray", Status: contract.OK, Signature: contract.NoAnalyses}.Append(nil))
		case has("no-ids"):
			row.Signature = "|" + word
		case has("other-ids"):
			row.Signature = "OTHER|" + word
		}
		output.Write(row.Append(nil))
	}
	if slices.Contains(args[3:], "crash-at-end") {
		return 1
	}
	return 0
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
