package compare

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
	"morphshim/internal/suite"
)

// madeUp is an engine in this process.
type madeUp struct {
	tries map[string]adapter.Outcomes // each word gets one of its own at random, or else A
	// How it writes its output.
	marksStart, buffers bool

	random             *rand.Rand
	calls, sent, hangs int
}

func (e *madeUp) call(_ context.Context, request adapter.Request) (result adapter.Result, _ error) {
	words := strings.Fields(request.Files[adapter.WordsFile])
	e.calls++
	e.sent += len(words)
	for _, word := range words {
		o := adapter.Outcome{Row: contract.Row{Status: contract.OK, Signature: "A|w"}}
		if own := e.tries[word]; own != nil {
			o = own[e.random.IntN(len(own))]
		}
		o.Word = word
		switch o.Kind {
		case adapter.Answered:
			result.Lines = append(result.Lines, contract.Line{Row: o.Row})
			continue
		case adapter.NoRow:
			continue
		case adapter.Crashed:
			result.Ending = adapter.Ending{Kind: "exit 1", Code: 1, Message: "crash"}
		case adapter.Hung:
			e.hangs++
			result.Ending = adapter.Ending{Kind: adapter.TimedOut, Message: "hang"}
		}
		if e.buffers {
			result.Lines = nil
		} else if e.marksStart {
			result.Lines = append(result.Lines, contract.Line{Row: contract.Row{Word: word, Status: contract.Started}})
		}
		break
	}
	return result, nil
}

func numbered(count int) (words []string) {
	for i := range count {
		words = append(words, fmt.Sprint("w", i))
	}
	return words
}

func compareMadeUp(t *testing.T, reference, tested *madeUp, words []string, seed uint64) (*Result, error) {
	t.Helper()
	reference.random, tested.random = rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
	c := Comparer{Reference: &Side{Name: "reference", call: reference.call}, Adapter: &Side{Name: "adapter", call: tested.call}}
	result, err := c.Run(t.Context(), &Subject{Morpher: suite.NoSettings, Words: words})
	if err != nil {
		t.Fatal(err)
	}
	return result, Count([]*Result{result}).Err()
}

func TestEqualEnginesNeverFailAndAStableDifferenceAlwaysDoes(t *testing.T) {
	habits := []string{"-", "SKIPPED", "A;B", "A B", "S;A S;B S;C", "A A A A B", "A -", "crash", "hang", "none", "A crash", "A A A crash", "A hang", "A B crash", "A none"}
	differences := [][2]string{ // the reference's habit, and the adapter's
		{"A", "B"}, {"A", "-"}, {"A;A", "A"}, {"-", "SKIPPED"}, {"A", "crash"}, {"A", "hang"}, {"A", "none"}, {"crash", "A"},
		{"A A A hang", "B"}, {"A crash", "B"}, {"A B", "crash"}, {"A B", "hang"}, {"A B", "C"}, {"A B", "-"}, {"S;A S;B", "A"},
	}
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 0))
		words := numbered(1 + random.IntN(40))
		tries := map[string]adapter.Outcomes{}
		for range random.IntN(5) {
			tries[words[random.IntN(len(words))]] = outcomes(habits[random.IntN(len(habits))])
		}
		style := random.IntN(3)
		engine := func() *madeUp { return &madeUp{tries: maps.Clone(tries), marksStart: style == 0, buffers: style == 1} }

		if result, err := compareMadeUp(t, engine(), engine(), words, seed); errors.Is(err, ErrDiffers) {
			t.Errorf("seed %d: equal engines differ:\n%s", seed, result.Details())
		}

		reference, tested := engine(), engine()
		word, difference := words[random.IntN(len(words))], differences[random.IntN(len(differences))]
		reference.tries[word], tested.tries[word] = outcomes(difference[0]), outcomes(difference[1])
		result, err := compareMadeUp(t, reference, tested, words, seed)
		if !errors.Is(err, ErrDiffers) || !slices.ContainsFunc(result.Findings, func(f Finding) bool { return f.Word == word && f.Verdict == Fails }) {
			t.Errorf("seed %d: %q on %s gave %v:\n%s", seed, difference, word, err, result.Details())
		}
	}
}

func TestEveryCrashingWordIsAFindingAndTheWorkIsLinear(t *testing.T) {
	for _, style := range []madeUp{{marksStart: true}, {}, {buffers: true}} {
		sentFor := func(count int) int {
			words, tested := numbered(count), style
			tested.tries = map[string]adapter.Outcomes{}
			for i := 50; i < count; i += 100 {
				tested.tries[words[i]] = outcomes("crash")
			}
			result, _ := compareMadeUp(t, &madeUp{}, &tested, words, 1)
			if found := Count([]*Result{result}).ByKind; found[OneSided] != count/100 || len(found) != 1 || result.Compared != count-count/100 {
				t.Errorf("%+v, %d words: %d compared, and the findings %v", style, count, result.Compared, found)
			}
			return tested.sent
		}
		if small, large := sentFor(3100), sentFor(31000); large > 15*small {
			t.Errorf("%+v: %d words were sent for 3,100, and %d for ten times as many", style, small, large)
		}
	}
}

func TestAHangCostsOneTimeoutAndOneToConfirmIt(t *testing.T) {
	for _, tested := range []madeUp{{marksStart: true}, {}} {
		tested.tries = map[string]adapter.Outcomes{"w7": outcomes("hang")}
		if _, err := compareMadeUp(t, &madeUp{}, &tested, numbered(20), 1); !errors.Is(err, ErrDiffers) || tested.hangs != 2 {
			t.Errorf("%v after %d timeouts", err, tested.hangs)
		}
	}
}
