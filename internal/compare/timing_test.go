package compare

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
	"morphshim/internal/suite"
	"morphshim/internal/testkit"
)

// clocked is an engine that takes no time, but says that it did. A busy machine makes each call up to twice as long.
func clocked(random *rand.Rand, millis func(word string) int64) *Side {
	return &Side{call: func(_ context.Context, request adapter.Request) (result adapter.Result, _ error) {
		busy := 1 + random.Float64()
		result.Took = 10 * time.Millisecond
		for word := range strings.FieldsSeq(request.Files[adapter.WordsFile]) {
			row := contract.Row{Word: word, Status: contract.OK, Signature: "A|w", Millis: int64(busy * float64(millis(word)))}
			result.Lines = append(result.Lines, contract.Line{Row: row})
			result.Took += time.Duration(row.Millis) * time.Millisecond
		}
		return result, nil
	}}
}

func timed(t *testing.T, reference, tested *Side, limit float64) (*Timing, *Result) {
	c := &Comparer{Reference: reference, Adapter: tested}
	result, err := c.Run(t.Context(), &Subject{ID: "g", Morpher: suite.NoSettings, Words: numbered(200)})
	testkit.Must(t, err)
	timing, _, err := c.Time(t.Context(), []*Result{result}, 0, limit)
	testkit.Must(t, err)
	return timing, result
}

func each(millis int64) func(string) int64 { return func(string) int64 { return millis } }

func TestTwiceTheWorkIsSlowerAndTheSameIsNotOnABusyMachine(t *testing.T) {
	const runs = 200
	verdicts := map[int64]map[string]int{10: {}, 20: {}, 40: {}}
	for seed := range uint64(runs) {
		for millis := range verdicts {
			random := rand.New(rand.NewPCG(seed, uint64(millis)))
			timing, _ := timed(t, clocked(random, each(20)), clocked(random, each(millis)), 0)
			verdicts[millis][timing.verdict()]++
			testkit.Must(t, timing.Err())
		}
	}
	testkit.Equal(t, "half the work", verdicts[10], map[string]int{"faster": runs})
	testkit.Equal(t, "twice the work", verdicts[40], map[string]int{"slower": runs})
	if wrong := verdicts[20]["slower"] + verdicts[20]["faster"]; wrong > runs/50 {
		t.Errorf("the same work: %v", verdicts[20])
	}
}

func TestOneSlowWordIsNamedAndCounted(t *testing.T) {
	random, slow := rand.New(rand.NewPCG(1, 1)), numbered(200)[77]
	withSlowWord := func(word string) int64 { return map[bool]int64{true: 20_000, false: 20}[word == slow] }
	for _, limit := range []float64{0, 2} {
		timing, _ := timed(t, clocked(random, each(20)), clocked(random, withSlowWord), limit)
		testkit.Equal(t, "verdict", timing.verdict(), "slower")
		testkit.Equal(t, "word", timing.Changed[0].Word, slow)
		testkit.Equal(t, "fails", errors.Is(timing.Err(), ErrDiffers), limit > 0)
	}
}

func TestWhatASideDoesWhileItIsTimedCounts(t *testing.T) {
	for _, spoil := range []func(*adapter.Result){
		func(result *adapter.Result) { result.Lines[0].Signature = "B|w" },
		func(result *adapter.Result) {
			result.Ending = adapter.Ending{Kind: "exit 1", Code: 1, Message: "crash"}
		},
	} {
		random, calls := rand.New(rand.NewPCG(1, 1)), 0
		sound := clocked(rand.New(rand.NewPCG(2, 2)), each(0))
		late := &Side{call: func(ctx context.Context, request adapter.Request) (adapter.Result, error) {
			result, err := sound.call(ctx, request)
			if calls++; calls > 1 && len(result.Lines) > 0 {
				spoil(&result)
			}
			return result, err
		}}
		_, result := timed(t, clocked(random, each(0)), late, 0)
		testkit.Equal(t, "verdict", result.Label(), "DIFF")
	}
}
