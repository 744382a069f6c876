package hcdll

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
	"morphshim/internal/shim/batch"
	"morphshim/internal/shim/wire"
)

// rules is the verb that writes, for each parse, the rules that hc traces.
func (e *Engine) rules(ctx context.Context, job *batch.Job, args []string) error {
	document, grammar, err := stageGrammar(job, e.ids)
	if err != nil {
		return err
	}
	words, err := contract.ReadWords(args[0])
	if err != nil {
		return err
	}
	engine, err := e.bridgeForVerb(job, grammar)
	if err != nil {
		return err
	}
	job.Reads(args[0])
	if err := job.CheckOutput(args[1]); err != nil {
		return err
	}
	traced, err := engine.Trace(ctx, words)
	if err != nil {
		return err
	}
	index := indexRules(document.Model())
	var output []byte
	for i, analyses := range traced {
		for _, analysis := range analyses {
			line, _ := json.Marshal(contract.TracedParse{Word: words[i], Signature: contract.Entry(analysis.Morphs, analysis.Shape), Rules: index.idsOf(analysis)})
			output = append(append(output, line...), '\n')
		}
	}
	return textfile.Replace(args[1], output)
}

// ruleIndex finds a rule's element id as upstream's self-check does: by its MorphemeId, or else its Name.
type ruleIndex struct {
	byMorpheme, byName map[string]string
}

func indexRules(model *hcxml.Model) ruleIndex {
	index := ruleIndex{byMorpheme: map[string]string{}, byName: map[string]string{}}
	for _, language := range model.Languages {
		for _, rule := range language.PhonologicalRules {
			index.byName[rule.Name] = rule.ID
		}
		for _, stratum := range language.Strata {
			for _, rule := range stratum.Rules {
				if rule.MorphemeID != "" {
					index.byMorpheme[rule.MorphemeID] = rule.ID
				} else {
					index.byName[rule.Name] = rule.ID
				}
			}
		}
	}
	return index
}

func (index ruleIndex) idsOf(analysis wire.TracedAnalysis) (ids []string) {
	for _, rule := range analysis.Rules {
		id, found := index.byMorpheme[rule.Morpheme]
		if !found {
			id, found = index.byName[rule.Name]
		}
		if found && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}
