package verdict_test

import (
	"fmt"
	"testing"

	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/verdict"
)

func word(reference, tested string) verdict.Word {
	return verdict.Word{Reference: adaptertest.Outcomes(reference), Adapter: adaptertest.Outcomes(tested)}
}

// The rows are those of the table in docs/compare.md, in its order.
func TestRulings(t *testing.T) {
	const listed, generated, random, crashCase, varying, timingOut = "", "generated", "random", "crash case", "varies elsewhere", "times out elsewhere"
	for _, row := range []struct {
		reference, adapter, circumstance string
		reason                           verdict.Reason
		verdict                          verdict.Verdict
	}{
		// One answer, and the same.
		{"A", "A", listed, "", verdict.Same},
		{"A;B A;B", "B;A", listed, "", verdict.Same},
		{"A|[sz]", "A|[zs]", listed, "", verdict.Same},
		// One answer, and another, however seldom.
		{"A A", "B B", listed, verdict.OtherAnswer, verdict.Different},
		{"A A", "A;A A;A", generated, verdict.OtherAnswer, verdict.Different},
		{"AGR[1>3]", "AGR[3>1]", listed, verdict.OtherAnswer, verdict.Different},
		{"A|[(ab)(cd)]", "A|[(ad)(cb)]", listed, verdict.OtherAnswer, verdict.Different},
		{"- -", "SKIPPED", listed, verdict.OtherAnswer, verdict.Different},
		{"A hang A crash", "B B", listed, verdict.OtherAnswer, verdict.Different},
		{"A A A", "B A*399", random, verdict.OtherAnswer, verdict.Different},
		{"A", "B*20", varying, verdict.OtherAnswer, verdict.Different},
		{"A", "B A*19", varying, verdict.OtherAnswer, verdict.Different},
		{"A", "B A*20", varying, verdict.RareAnswer, verdict.LeftOut},
		// Several answers, and one within them.
		{"A B", "B A", listed, verdict.ReferenceVaries, verdict.LeftOut},
		{"S;A S;B S;A S;B", "S", listed, verdict.ReferenceVaries, verdict.LeftOut},
		{"A -", "-", listed, verdict.ReferenceVaries, verdict.LeftOut},
		{"A*10 B C D E F G H I J K", "X Y", listed, verdict.ReferenceVaries, verdict.LeftOut},
		// Several answers, and one outside them.
		{"S;A S;B", "A A", listed, verdict.OtherAnswer, verdict.Different},
		{"S;A S;B", "S;A B", listed, verdict.OtherAnswer, verdict.Different},
		{"A B", "- -", random, verdict.OtherAnswer, verdict.Different},
		{"A -", "SKIPPED", listed, verdict.OtherAnswer, verdict.Different},
		{"A B C", "D D", listed, verdict.OtherAnswer, verdict.Different},
		{"A B A B", "A D", listed, verdict.OtherAnswer, verdict.Different},
		{"A*19 B", "D E", listed, verdict.OtherAnswer, verdict.Different},
		{"S;A*10 S;B S;C S;D S;E S;F S;G S;H S;I S;J S;K", "X Y", listed, verdict.OtherAnswer, verdict.Different},
		// An answer, and a failure, however seldom.
		{"A", "crash crash", random, verdict.OnlyReference, verdict.Different},
		{"A", "hang hang", listed, verdict.OnlyReference, verdict.Different},
		{"A", "none", listed, verdict.OnlyReference, verdict.Different},
		{"A B crash", "crash crash", listed, verdict.OnlyReference, verdict.Different},
		{"A A", "crash A*399", varying, verdict.AdapterFails, verdict.Different},
		{"A B", "A crash B", random, verdict.AdapterFails, verdict.Different},
		{"A crash", "hang A hang", listed, verdict.AdapterFails, verdict.Different},
		{"A A", "hang A A", listed, verdict.LoneTimeout, verdict.Same},
		{"A A", "hang A A", timingOut, verdict.LaterTimeout, verdict.Different},
		// An answer, but sometimes a failure.
		{"A crash", "crash A", listed, verdict.BothFail, verdict.LeftOut},
		{"crash A", "A A", listed, verdict.ReferenceFails, verdict.Same},
		// No answer, and an answer.
		{"crash crash", "A", generated, verdict.OnlyAdapter, verdict.Different},
		{"hang hang", "A", listed, verdict.OnlyAdapter, verdict.Different},
		{"hang", "A", generated, verdict.OnlyAdapter, verdict.LeftOut},
		{"crash", "A", random, verdict.OnlyAdapter, verdict.LeftOut},
		// None on either side.
		{"crash", "crash", listed, verdict.NeitherAnswers, verdict.NotCompared},
		{"hang", "hang", listed, verdict.NeitherAnswers, verdict.NotCompared},
		{"crash", "hang", crashCase, verdict.NeitherAnswers, verdict.Different},
		{"crash", "crash", crashCase, verdict.NeitherAnswers, verdict.Same},
		{"crash", "hang", generated, verdict.NeitherAnswers, verdict.LeftOut},
	} {
		w, c := word(row.reference, row.adapter), row.circumstance
		w.IsGenerated = c == generated || c == random
		r := verdict.Judge{IsRandom: c == random, ExpectsCrash: c == crashCase, ReferenceVaries: c == varying, AdapterTimesOut: c == timingOut}.Word(w)
		if r.Reason != row.reason || r.Verdict != row.verdict {
			t.Errorf("%+v: got %q with verdict %d", row, r.Reason, r.Verdict)
		}
	}
}

func TestASideIsAskedUntilItHasHadAFairChance(t *testing.T) {
	for tries, want := range map[[2]string]string{
		{"A", "A"}: "", {"A", ""}: "adapter", {"A", "B"}: "both", {"A*20", "B*20"}: "", {"A B", "B"}: "",
		{"A*79", "B*5 A*15"}: "reference", {"A*80", "B*5 A*15"}: "",
		{"A*399", "crash A*19"}: "reference", {"A*400", "crash A*19"}: "",
		{"A*20", "hang hang"}: "reference", {"A*400", "hang A*20"}: "adapter", {"hang", "hang"}: "both", {"hang hang", "hang hang"}: "",
	} {
		r := verdict.Judge{Budget: verdict.Full}.Word(word(tries[0], tries[1]))
		asked := map[[2]bool]string{{true, false}: "reference", {false, true}: "adapter", {true, true}: "both"}[[2]bool{r.AskReference, r.AskAdapter}]
		testkit.Equal(t, fmt.Sprint("who is asked after ", tries), asked, want)
		testkit.Equal(t, fmt.Sprint("asking again after ", tries), r.Verdict == verdict.AskAgain, want != "")
	}
}

func TestRefusals(t *testing.T) {
	refusal := func(code int) *adapter.History {
		history := adapter.NewHistory()
		if code != 0 {
			history.Refusal = &adapter.Ending{Kind: "exit", Code: code}
		}
		return history
	}
	for codes, want := range map[[2]int][2]verdict.Verdict{ // of the user's grammar, and of a random one
		{0, 78}: {verdict.Different, verdict.LeftOut}, {0, 1}: {verdict.Different, verdict.Different}, {1, 0}: {verdict.Different, verdict.LeftOut},
		{78, 78}: {verdict.LeftOut, verdict.LeftOut}, {1, 1}: {verdict.NotCompared, verdict.LeftOut}, {78, 65}: {verdict.NotCompared, verdict.LeftOut},
	} {
		for i, judge := range []verdict.Judge{{}, {IsRandom: true}} {
			if r := judge.Grammar(refusal(codes[0]), refusal(codes[1]), 1); len(r) != 1 || r[0].Reason != verdict.Refused || r[0].Verdict != want[i] {
				t.Errorf("exits %v under %+v: got %+v", codes, judge, r)
			}
		}
	}
}

func TestAFailureOnAListIsNeverExcusedByTheReferences(t *testing.T) {
	for lists, want := range map[[2]string]verdict.Verdict{
		{"", "crash"}: verdict.Different, {"crash", "crash"}: verdict.Different, {"hang hang", "crash"}: verdict.Different, {"hang", "hang hang"}: verdict.Different,
		{"crash crash", "crash"}: verdict.NotCompared, {"", "hang"}: verdict.Same, {"crash", ""}: verdict.Same,
	} {
		var tally verdict.Tally
		for _, r := range (verdict.Judge{}).Grammar(&adapter.History{Unblamed: adaptertest.Outcomes(lists[0])}, &adapter.History{Unblamed: adaptertest.Outcomes(lists[1])}, 1) {
			tally.Weigh(r)
		}
		testkit.Equal(t, fmt.Sprint(lists), tally.Verdict, want)
	}
}

func TestWhatWasNeverAskedAgainIsNoPass(t *testing.T) {
	var tally verdict.Tally
	tally.AddWord(verdict.Judge{Budget: verdict.Full}.Word(word("A", "hang A")))
	testkit.Equal(t, "the verdict", tally.Verdict, verdict.NotCompared)
}
