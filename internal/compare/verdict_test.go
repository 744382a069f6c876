package compare

import (
	"strings"
	"testing"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
)

// outcomes reads tries such as "A A;B - crash", in which a letter is an analysis.
func outcomes(tries string) (all adapter.Outcomes) {
	failures := map[string]adapter.Kind{"crash": adapter.Crashed, "hang": adapter.Hung, "none": adapter.NoRow}
	for try := range strings.FieldsSeq(tries) {
		o := adapter.Outcome{Row: contract.Row{Word: "w"}, Kind: failures[try], Failure: try}
		switch {
		case o.Kind != adapter.Answered:
		case try == "SKIPPED":
			o.Status, o.Signature = contract.Skipped, contract.NoAnalyses
		case try == contract.NoAnalyses || strings.Contains(try, "|"):
			o.Status, o.Signature = contract.OK, try
		default:
			o.Status, o.Signature = contract.OK, strings.ReplaceAll(try, ";", "|w;")+"|w"
		}
		all = append(all, o)
	}
	return all
}

// The rows are those of the table in docs/compare.md, in its order.
func TestVerdicts(t *testing.T) {
	var listed Circumstances
	generated, crashCase := Circumstances{IsGenerated: true}, Circumstances{ExpectCrash: true}
	crashesElsewhere := Circumstances{Flaky: map[adapter.Kind]bool{adapter.Crashed: true}}
	for _, row := range []struct {
		reference, adapter string
		circumstances      Circumstances
		kind               string
		verdict            Verdict
	}{
		// One answer, and the same.
		{"A", "A", listed, "", Holds},
		{"A;B A;B", "B;A", listed, "", Holds},
		{"A|[sz]", "A|[zs]", listed, "", Holds},
		// One answer, and always another.
		{"A A", "B B", listed, "analyses", Fails},
		{"A A", "A;A A;A", generated, "analyses", Fails},
		{"AGR[1>3]", "AGR[3>1]", listed, "analyses", Fails},
		{"A|[(ab)(cd)]", "A|[(ad)(cb)]", listed, "shape", Fails},
		{"- -", "SKIPPED", listed, "status", Fails},
		{"A hang A crash", "B B", listed, "analyses", Fails},
		// One answer, and sometimes another.
		{"A A A", "B A A", listed, "unstable", Fails},
		{"A A A", "A A -", generated, "unstable", Fails},
		// Several answers, and one within them.
		{"A B", "B A", listed, "unstable", Excused},
		{"S;A S;B S;A S;B", "S", listed, "unstable", Excused},
		{"A -", "-", listed, "unstable", Excused},
		{"A B C", "D E", listed, "unstable", Excused},
		// Several answers, and one outside them.
		{"S;A S;B", "A A", listed, "analyses", Fails},
		{"S;A S;B", "S;A B", listed, "unstable", Fails},
		{"A B", "- -", listed, "analyses", Fails},
		{"A -", "SKIPPED", listed, "status", Fails},
		{"A B C", "D D", listed, "analyses", Fails},
		{"A B A B", "A D", listed, "unstable", Fails},
		// An answer, and none.
		{"A", "crash crash", generated, "one-sided", Fails},
		{"A", "hang hang", listed, "one-sided", Fails},
		{"A", "none", listed, "one-sided", Fails},
		{"A B crash", "crash crash", crashesElsewhere, "one-sided", Fails},
		// An answer, and the same but sometimes none.
		{"A A", "crash A", listed, "unstable", Fails},
		{"A crash", "hang A hang", listed, "unstable", Fails},
		{"A crash", "crash A", listed, "unstable", Excused},
		{"A A", "crash A", crashesElsewhere, "unstable", Excused},
		{"A A", "hang A A", listed, "unstable", Excused},
		{"crash A", "A A", listed, "unstable", Excused},
		// None, and an answer.
		{"crash crash", "A", generated, "one-sided", Fails},
		{"hang hang", "A", listed, "one-sided", Fails},
		{"hang", "A", generated, "one-sided", Excused},
		// None on either side.
		{"crash", "crash", listed, "unanswered", NotCompared},
		{"hang", "hang", listed, "unanswered", NotCompared},
		{"crash", "hang", crashCase, "unanswered", Fails},
		{"crash", "crash", crashCase, "unanswered", Excused},
		{"crash", "hang", generated, "unanswered", Excused},
	} {
		f := Judge(outcomes(row.reference), outcomes(row.adapter), row.circumstances)
		if f.Kind != row.kind || f.Verdict != row.verdict {
			t.Errorf("%+v: got %q with verdict %d: %s", row, f.Kind, f.Verdict, f.Message)
		}
	}
}

func TestVerdictsOnRefusals(t *testing.T) {
	refusal := func(code int) *adapter.History {
		history := adapter.NewHistory()
		if code != 0 {
			history.Refusal = &adapter.Ending{Kind: "exit", Code: code}
		}
		return history
	}
	for codes, want := range map[[2]int]Verdict{{0, 78}: Fails, {0, 1}: Fails, {1, 0}: Fails, {78, 78}: Excused, {1, 1}: NotCompared, {78, 65}: NotCompared} {
		if f := JudgeGrammar(refusal(codes[0]), refusal(codes[1]), Circumstances{}); len(f) != 1 || f[0].Kind != Refused || f[0].Verdict != want {
			t.Errorf("exits %v: got %+v", codes, f)
		}
	}
}
