package record

import (
	"context"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/suite"
)

// NoRulesHint is for a case whose parses have no rules.
const NoRulesHint = "each parse has rules: [], as this adapter cannot trace. Adapters are judged without them, but upstream's " +
	"self-check wants them: record the case with hcdll-shim, or copy them from the self-check's message"

// Trace adds the rules of each parse, by the verb that hcdll-shim has for that. It is false for an adapter without
// that verb. One that has it must trace every parse.
func Trace(ctx context.Context, side *compare.Side, subject *compare.Subject, draft *suite.Draft) (hasRules bool, err error) {
	var parsed []string
	for _, word := range draft.Words {
		if word.Parses() {
			parsed = append(parsed, word.Word)
		}
	}
	tracer, hasVerb := side.Adapter.WithVerb("rules")
	if len(parsed) == 0 || !hasVerb {
		return len(parsed) == 0, nil
	}
	call := func(words []string) (adapter.Result, error) {
		const slowdown = 4 // tracing is slower than parsing, and its output comes all at once
		request := subject.Request(words)
		request.Limit = slowdown * side.Limit * time.Duration(1+len(words))
		return tracer.Call(ctx, request)
	}
	result, err := call(parsed)
	if err != nil {
		return false, err
	}
	if result.Failed() {
		if empty, err := call(nil); err != nil || empty.Failed() {
			return false, err
		}
		return false, fmt.Errorf("the %s could not trace the rules: %s", side.Name, result.Explain())
	}
	isTraced := map[[2]string]bool{}
	for _, line := range result.JSONLines() {
		var parse contract.TracedParse
		if json.Unmarshal([]byte(line), &parse) == nil {
			draft.Traced = append(draft.Traced, parse)
			isTraced[[2]string{parse.Word, parse.Signature}] = true
		}
	}
	if len(isTraced) == 0 && len(result.Rows) > 0 { // it takes any verb for batch
		return false, nil
	}
	for _, word := range draft.Words {
		for _, entry := range word.Entries() {
			if word.Parses() && !isTraced[[2]string{word.Word, entry}] {
				return false, fmt.Errorf("the %s's trace of %s lacks its analysis %s", side.Name, word.Word, textfile.Excerpt(entry))
			}
		}
	}
	return true, nil
}
