package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/suite"
)

const engineLimitation = "why-not-unknown"

func (r *Runner) judgeWhyNot(ctx context.Context, result *Result) {
	c := result.Case
	explainer, found := r.Adapter.WithVerb("why-not")
	if r.WhyNot != nil {
		explainer = *r.WhyNot
	} else if !found {
		result.fail("template", "the adapter's template has no word batch to replace with why-not; give --why-not")
		return
	}
	var queries []string
	asked := map[string]bool{}
	for _, row := range c.WhyNot {
		if key := queryKey(row.Query); !asked[key] {
			line, _ := json.Marshal(row.Query)
			asked[key], queries = true, append(queries, string(line)+"\n")
		}
	}
	called := r.call(ctx, explainer, c, strings.Join(queries, ""), c.Runs[0].Morpher)
	result.Ending, result.Took = called.Ending, called.Took
	if called.Failed() {
		result.failAsItEnded(called)
	} else {
		scoreWhyNot(called.JSONLines(), result)
	}
}

// queryKey leaves out the fields that are never compared.
func queryKey(query contract.Query) string {
	morphs, _ := query.Morphs()
	var parts []string
	for _, morph := range morphs {
		parts = append(parts, fmt.Sprintf("%q:%q", *morph.Morpheme, *morph.Allomorph))
	}
	return query.Word + " as " + strings.Join(parts, " ")
}

func scoreWhyNot(output []string, result *Result) {
	answers := map[string][]contract.Explanation{}
	for _, line := range output {
		var answer contract.Explanation
		if query, err := contract.ParseQuery(line); err == nil && json.Unmarshal([]byte(line), &answer) == nil {
			answers[queryKey(query)] = append(answers[queryKey(query)], answer)
		} else {
			result.Notes = append(result.Notes, "an output line echoes no query: "+textfile.Excerpt(line))
		}
	}
	result.Compared = true
	for _, row := range result.Case.WhyNot {
		key := queryKey(row.Query)
		if d := scoreRow(row, answers[key]); d.Kind != "" {
			d.Word = key
			result.Findings = append(result.Findings, Finding{Run: result.ID, Difference: d})
		}
	}
}

// scoreRow gives a Difference without a Kind if the answer is right.
func scoreRow(row suite.WhyNotRow, answers []contract.Explanation) contract.Difference {
	differs := func(got, expected string) contract.Difference {
		return contract.Difference{Kind: "why-not", Answer: got, Message: got + ", expected " + expected}
	}
	if len(answers) != 1 {
		return differs(fmt.Sprint(len(answers), " answers"), "one")
	}
	verdict, err := answers[0].Verdict()
	switch {
	case err != nil:
		return contract.Difference{Kind: "why-not", Answer: err.Error(), Message: err.Error()}
	case verdict.Result == contract.Unknown:
		got := "unknown, an engine limitation: " + verdict.Stop.Reason
		return contract.Difference{Kind: engineLimitation, Answer: got, Message: got}
	case verdict.Result != row.Result:
		return differs(verdict.Result, row.Result)
	case row.Failure != nil && !matches("", row.Failure, map[string]any(verdict.Failure)):
		want, _ := json.Marshal(row.Failure, json.Deterministic(true))
		return differs(fmt.Sprintf("the failure is %s", answers[0]["failure"]), string(want))
	}
	return contract.Difference{}
}

// matches reports whether got has every field that want states, under that field's name.
func matches(name string, want, got any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, ok := got.(map[string]any)
		for field, value := range want {
			neverCompared := slices.Contains([]string{"index", "entry_guid", "msa_guid"}, field)
			ok = ok && (neverCompared || matches(field, value, fields[field]))
		}
		return ok
	case []any:
		items, ok := got.([]any)
		match := func(w, g any) bool { return matches("", w, g) }
		if name != "features" {
			return ok && slices.EqualFunc(want, items, match)
		}
		for _, w := range want { // as a set
			ok = ok && slices.ContainsFunc(items, func(g any) bool { return match(w, g) })
		}
		for _, g := range items {
			ok = ok && slices.ContainsFunc(want, func(w any) bool { return match(w, g) })
		}
		return ok
	}
	return want == got
}
