package timing

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/verdict"
)

// clock is an engine that takes no time, but says that it did.
type clock struct {
	load, each time.Duration
	slowWord   string
	remembers  bool       // as a resident, it has every answer at once
	busy       *rand.Rand // makes each call up to twice as long
	spoil      func(*adapter.Result)
}

func (c clock) side() *compare.Side {
	return &compare.Side{Call: func(_ context.Context, request adapter.Request) (result adapter.Result, _ error) {
		result.Took = c.load
		for word := range strings.FieldsSeq(request.Files[adapter.WordsFile]) {
			took := c.each
			if word == c.slowWord {
				took *= 1000
			} else if c.remembers && !request.IsCold {
				took = 0
			}
			result.Took += took
			result.Rows = append(result.Rows, contract.Row{Word: word, Status: contract.OK, Signature: "A|w", Millis: took.Milliseconds()})
		}
		if c.busy != nil {
			result.Took += time.Duration(c.busy.Int64N(int64(result.Took)))
		}
		if c.spoil != nil && request.IsCold {
			c.spoil(&result)
		}
		return result, nil
	}}
}

func timed(t *testing.T, reference, tested clock, limit float64) (*Timing, *compare.Result) {
	c := &compare.Comparer{Reference: reference.side(), Adapter: tested.side()}
	result, err := c.Run(t.Context(), &compare.Subject{ID: "g", Morpher: suite.NoSettings, Words: adaptertest.Numbered(10)})
	testkit.Must(t, err)
	timing, err := Measure(t.Context(), c, []*compare.Result{result}, limit, func(*compare.Result) {})
	testkit.Must(t, err)
	return timing, result
}

const ms = time.Millisecond

func TestTwiceTheWorkIsSlowerAndTheSameIsNotOnABusyMachine(t *testing.T) {
	const runs = 500
	verdicts := map[time.Duration]map[string]int{100 * ms: {}, 200 * ms: {}, 400 * ms: {}}
	for seed := range uint64(runs) {
		for each := range verdicts {
			busy := rand.New(rand.NewPCG(seed, uint64(each)))
			other := rand.New(rand.NewPCG(seed, 1))
			timing, _ := timed(t, clock{each: 200 * ms, busy: busy}, clock{each: each, busy: other}, 0)
			verdicts[each][timing.verdict()]++
			testkit.Must(t, timing.Err())
		}
	}
	testkit.Equal(t, "half the work", verdicts[100*ms], map[string]int{"faster": runs})
	testkit.Equal(t, "twice the work", verdicts[400*ms], map[string]int{"slower": runs})
	if wrong := verdicts[200*ms]["slower"] + verdicts[200*ms]["faster"]; wrong > runs/50 {
		t.Errorf("the same work: %v", verdicts[200*ms])
	}
}

func TestWhatIsTimedIsTheWholeListInANewProcess(t *testing.T) {
	timing, _ := timed(t, clock{load: time.Second, each: 800 * ms}, clock{each: 1200 * ms, remembers: true}, 0)
	testkit.Equal(t, "the seconds", []float64{timing.Reference, timing.Adapter}, []float64{9, 12})
	testkit.Equal(t, "the verdict", timing.verdict(), "slower")
}

func TestAFewMillisecondsGetNoVerdict(t *testing.T) {
	timing, _ := timed(t, clock{load: 5 * ms}, clock{load: 9 * ms}, 1.5)
	testkit.Equal(t, "the verdict", timing.verdict(), "no clear difference in speed")
	testkit.Contains(t, timing.Err().Error(), "was not checked", "more words")
}

func TestOneSlowWordIsNamedAndCounted(t *testing.T) {
	for _, limit := range []float64{0, 2} {
		timing, _ := timed(t, clock{each: 20 * ms}, clock{each: 20 * ms, slowWord: "w7"}, limit)
		testkit.Equal(t, "verdict", timing.verdict(), "slower")
		testkit.Equal(t, "words", timing.Changed, []WordTime{{"g", "w7", 20, 20_000}})
		testkit.Equal(t, "fails", errors.Is(timing.Err(), verdict.ErrFailed), limit > 0)
	}
}

func TestWhatASideDoesWhileItIsTimedCounts(t *testing.T) {
	for _, spoil := range []func(*adapter.Result){
		func(result *adapter.Result) { result.Rows[0].Signature = "B|w" },
		func(result *adapter.Result) {
			result.Ending = adapter.Ending{Kind: "exit 1", Code: 1, Message: "crash"}
		},
	} {
		_, result := timed(t, clock{}, clock{spoil: spoil}, 0)
		testkit.Equal(t, "verdict", result.Label(), "DIFF")
	}
}
