package hcdll

import (
	"context"
	"fmt"

	"morphshim/internal/contract"
	"morphshim/internal/shim/batch"
)

// whyNot is the contract's verb. bridge/WhyNot.cs answers each query.
func (e *Engine) whyNot(ctx context.Context, job *batch.Job, args []string) error {
	_, grammar, err := stageGrammar(job, e.ids)
	if err != nil {
		return err
	}
	engine, err := e.bridgeForVerb(job, grammar)
	if err != nil {
		return err
	}
	engine.LoadFields["why_not"], engine.EncodeMorphs = "true", numberMorphs
	return engine.AnswerQueries(ctx, args[0], args[1])
}

// numberMorphs gives each id a field of its own, as the bridge reads no arrays.
func numberMorphs(morphs []contract.Morph) any {
	fields := map[string]*string{}
	for i, morph := range morphs {
		fields[fmt.Sprint("morpheme", i)], fields[fmt.Sprint("allomorph", i)] = morph.Morpheme, morph.Allomorph
	}
	return fields
}
