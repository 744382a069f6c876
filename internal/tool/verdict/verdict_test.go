package verdict

import (
	"fmt"
	"testing"

	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/adapter"
)

func word(reference, tested string) Word {
	return Word{Reference: adaptertest.Outcomes(reference), Adapter: adaptertest.Outcomes(tested)}
}

// The rows are those of the table in docs/compare.md, in its order.
func TestRulings(t *testing.T) {
	const listed, generated, random, crashCase, varying, timingOut = "", "generated", "random", "crash case", "varies elsewhere", "times out elsewhere"
	for _, row := range []struct {
		reference, adapter, circumstance string
		reason                           Reason
		verdict                          Verdict
	}{
		// One answer, and the same.
		{"A", "A", listed, "", Same},
		{"A;B A;B", "B;A", listed, "", Same},
		{"A|[sz]", "A|[zs]", listed, "", Same},
		// One answer, and another, however seldom.
		{"A A", "B B", listed, OtherAnswer, Different},
		{"A A", "A;A A;A", generated, OtherAnswer, Different},
		{"AGR[1>3]", "AGR[3>1]", listed, OtherAnswer, Different},
		{"A|[(ab)(cd)]", "A|[(ad)(cb)]", listed, OtherAnswer, Different},
		{"- -", "SKIPPED", listed, OtherAnswer, Different},
		{"A hang A crash", "B B", listed, OtherAnswer, Different},
		{"A A A", "B A*399", random, OtherAnswer, Different},
		{"A", "B*20", varying, OtherAnswer, Different},
		{"A", "B A*19", varying, OtherAnswer, Different},
		{"A", "B A*20", varying, RareAnswer, LeftOut},
		// Several answers, and one within them.
		{"A B", "B A", listed, ReferenceVaries, LeftOut},
		{"S;A S;B S;A S;B", "S", listed, ReferenceVaries, LeftOut},
		{"A -", "-", listed, ReferenceVaries, LeftOut},
		{"A*10 B C D E F G H I J K", "X Y", listed, ReferenceVaries, LeftOut},
		// Several answers, and one outside them.
		{"S;A S;B", "A A", listed, OtherAnswer, Different},
		{"S;A S;B", "S;A B", listed, OtherAnswer, Different},
		{"A B", "- -", random, OtherAnswer, Different},
		{"A -", "SKIPPED", listed, OtherAnswer, Different},
		{"A B C", "D D", listed, OtherAnswer, Different},
		{"A B A B", "A D", listed, OtherAnswer, Different},
		{"A*19 B", "D E", listed, OtherAnswer, Different},
		{"S;A*10 S;B S;C S;D S;E S;F S;G S;H S;I S;J S;K", "X Y", listed, OtherAnswer, Different},
		// An answer, and a failure, however seldom.
		{"A", "crash crash", random, OnlyReference, Different},
		{"A", "hang hang", listed, OnlyReference, Different},
		{"A", "none", listed, OnlyReference, Different},
		{"A B crash", "crash crash", listed, OnlyReference, Different},
		{"A A", "crash A*399", varying, AdapterFails, Different},
		{"A B", "A crash B", random, AdapterFails, Different},
		{"A crash", "hang A hang", listed, AdapterFails, Different},
		{"A A", "hang A A", listed, LoneTimeout, Same},
		{"A A", "hang A A", timingOut, AdapterFails, Different},
		// An answer, but sometimes a failure.
		{"A crash", "crash A", listed, BothFail, LeftOut},
		{"crash A", "A A", listed, ReferenceFails, Same},
		// No answer, and an answer.
		{"crash crash", "A", generated, OnlyAdapter, Different},
		{"hang hang", "A", listed, OnlyAdapter, Different},
		{"hang", "A", generated, OnlyAdapter, LeftOut},
		{"crash", "A", random, OnlyAdapter, LeftOut},
		// None on either side.
		{"crash", "crash", listed, NeitherAnswers, NotCompared},
		{"hang", "hang", listed, NeitherAnswers, NotCompared},
		{"crash", "hang", crashCase, NeitherAnswers, Different},
		{"crash", "crash", crashCase, NeitherAnswers, Same},
		{"crash", "hang", generated, NeitherAnswers, LeftOut},
	} {
		w, c := word(row.reference, row.adapter), row.circumstance
		w.IsGenerated = c == generated || c == random
		r := Judge{IsRandom: c == random, ExpectsCrash: c == crashCase, ReferenceVaries: c == varying, AdapterTimesOut: c == timingOut}.Word(w)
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
		r := Judge{Budget: Full}.Word(word(tries[0], tries[1]))
		asked := map[[2]bool]string{{true, false}: "reference", {false, true}: "adapter", {true, true}: "both"}[[2]bool{r.AskReference, r.AskAdapter}]
		testkit.Equal(t, fmt.Sprint("who is asked after ", tries), asked, want)
		testkit.Equal(t, fmt.Sprint("asking again after ", tries), r.Verdict == AskAgain, want != "")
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
	for codes, want := range map[[2]int][2]Verdict{ // of the user's grammar, and of a random one
		{0, 78}: {Different, LeftOut}, {0, 1}: {Different, Different}, {1, 0}: {Different, LeftOut},
		{78, 78}: {LeftOut, LeftOut}, {1, 1}: {NotCompared, LeftOut}, {78, 65}: {NotCompared, LeftOut},
	} {
		for i, judge := range []Judge{{}, {IsRandom: true}} {
			if r := judge.Grammar(refusal(codes[0]), refusal(codes[1]), 1); len(r) != 1 || r[0].Reason != Refused || r[0].Verdict != want[i] {
				t.Errorf("exits %v under %+v: got %+v", codes, judge, r)
			}
		}
	}
}

func TestAFailureOnAListIsNeverExcusedByTheReferences(t *testing.T) {
	for lists, want := range map[[2]string]Verdict{
		{"", "crash"}: Different, {"crash", "crash"}: Different, {"hang hang", "crash"}: Different, {"hang", "hang hang"}: Different,
		{"crash crash", "crash"}: NotCompared, {"", "hang"}: Same, {"crash", ""}: Same,
	} {
		var tally Tally
		for _, r := range (Judge{}).Grammar(&adapter.History{Unblamed: adaptertest.Outcomes(lists[0])}, &adapter.History{Unblamed: adaptertest.Outcomes(lists[1])}, 1) {
			tally.Weigh(r)
		}
		testkit.Equal(t, fmt.Sprint(lists), tally.Verdict, want)
	}
}

func TestWhatWasNeverAskedAgainIsNoPass(t *testing.T) {
	var tally Tally
	tally.AddWord(Judge{Budget: Full}.Word(word("A", "hang A")))
	testkit.Equal(t, "the verdict", tally.Verdict, NotCompared)
}
