package compare_test

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/report"
	"morphshim/internal/tool/suite"
	"morphshim/internal/tool/verdict"
)

type (
	engine = adaptertest.Engine
	habits = map[string][]adapter.Outcome
)

var tries, numbered = adaptertest.Tries, adaptertest.Numbered

func comparerOf(reference, tested *engine) *compare.Comparer {
	return &compare.Comparer{Reference: &compare.Side{Name: "reference", Call: reference.Call}, Adapter: &compare.Side{Name: "adapter", Call: tested.Call}}
}

func compareOn(t *testing.T, c *compare.Comparer, words []string) (*compare.Result, error) {
	t.Helper()
	result, err := c.Run(t.Context(), &compare.Subject{Morpher: suite.NoSettings, Words: words})
	testkit.Must(t, err)
	asked := result.Tally.Compared()
	for _, count := range result.Tally.NotCompared {
		asked += count
	}
	testkit.Equal(t, "the words in the totals", asked, len(words))
	return result, compare.Err(result.Tally)
}

func TestEqualEnginesNeverFailAndAStableDifferenceAlwaysDoes(t *testing.T) {
	usual := []string{"-", "SKIPPED", "A;B", "A B", "S;A S;B S;C", "A*4 B", "A*30 B", "A -", "crash", "hang", "none", "A crash", "A A A crash", "A hang", "A B crash", "A none"}
	differences := [][2]string{ // the reference's habit, and the adapter's
		{"A", "B"}, {"A", "-"}, {"A;A", "A"}, {"-", "SKIPPED"}, {"A", "crash"}, {"A", "hang"}, {"A", "none"}, {"crash", "A"},
		{"A A A hang", "B"}, {"A crash", "B"}, {"A B", "crash"}, {"A B", "hang"}, {"A B", "C"}, {"A B", "-"}, {"S;A S;B", "A"},
	}
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 0))
		words, shared := numbered(1+random.IntN(40)), habits{}
		for range random.IntN(5) {
			shared[words[random.IntN(len(words))]] = tries(usual[random.IntN(len(usual))])
		}
		style := random.IntN(3)
		newEngine := func() *engine {
			return &engine{Habits: maps.Clone(shared), MarksStart: style == 0, Buffers: style == 1, Random: rand.New(rand.NewPCG(seed, random.Uint64()))}
		}

		if result, err := compareOn(t, comparerOf(newEngine(), newEngine()), words); errors.Is(err, verdict.ErrFailed) {
			t.Errorf("seed %d: equal engines differ:\n%s", seed, result.Details())
		}

		reference, tested := newEngine(), newEngine()
		word, difference := words[random.IntN(len(words))], differences[random.IntN(len(differences))]
		reference.Habits[word], tested.Habits[word] = tries(difference[0]), tries(difference[1])
		result, err := compareOn(t, comparerOf(reference, tested), words)
		if !errors.Is(err, verdict.ErrFailed) || result.Pair.Rule(word).SoFar != verdict.Different {
			t.Errorf("seed %d: %q on %s gave %v:\n%s", seed, difference, word, err, result.Details())
		}
	}
}

func TestASeldomFaultFailsWhateverTheReferenceDoesOnOtherWords(t *testing.T) {
	for _, fault := range []string{"B A*9", "crash A*999", "none A*999", "hang A*9"} {
		for _, weakness := range []string{"A", "B A", "hang A*999"} {
			for _, style := range []engine{{MarksStart: true}, {}, {Buffers: true}} {
				for _, word := range []string{"w0", "w5"} {
					reference, tested := style, style
					reference.Habits, tested.Habits = habits{"w3": tries(weakness)}, habits{word: tries(fault)}
					if result, err := compareOn(t, comparerOf(&reference, &tested), numbered(9)); !errors.Is(err, verdict.ErrFailed) {
						t.Errorf("%q on %s beside %q, in the style %+v, gave %v:\n%s", fault, word, weakness, style, err, result.Details())
					}
				}
			}
		}
	}
}

func TestAFaultThatNeedsTheWholeListIsNotTakenForARareOne(t *testing.T) {
	tested := &engine{Decide: func(request adapter.Request, word string) string {
		return map[bool]string{true: "B"}[word == "w7" && strings.HasPrefix(request.Files[adapter.WordsFile], "w0\n")]
	}}
	_, err := compareOn(t, comparerOf(&engine{Habits: habits{"w3": tries("B A")}}, tested), numbered(9))
	testkit.Equal(t, "it differs", errors.Is(err, verdict.ErrFailed), true)
}

func TestOnlyASingleTimeoutIsLetOff(t *testing.T) {
	c := comparerOf(&engine{}, &engine{Habits: habits{"w1": tries("hang A*9999"), "other": tries("hang A*9999")}})
	result, err := compareOn(t, c, numbered(3))
	testkit.Must(t, err)
	testkit.Contains(t, result.Details(), "let off: the adapter timed out once", "w1")
	result, err = compareOn(t, c, []string{"w0", "other"})
	testkit.Equal(t, "a second one differs", errors.Is(err, verdict.ErrFailed), true)
	testkit.Contains(t, result.Details(), "timed out elsewhere too")
}

func TestSidesThatParseNothingAreNotTheSame(t *testing.T) {
	c := comparerOf(&engine{Habits: habits{"w0": tries("-")}}, &engine{Habits: habits{"w0": tries("-")}})
	result, _ := compareOn(t, c, numbered(1))
	testkit.Equal(t, "the label", result.Label(), "OPEN")
	result, _ = c.Run(t.Context(), &compare.Subject{Morpher: suite.NoSettings, Words: numbered(1), ExpectsNoParse: true})
	testkit.Equal(t, "the label of a case that expects that", result.Label(), "SAME")
}

func TestWhereBothSidesCrashTheirOwnWordsAreShown(t *testing.T) {
	crashes := habits{"w1": tries("crash")}
	result, err := compareOn(t, comparerOf(&engine{Habits: crashes}, &engine{Habits: crashes}), numbered(2))
	testkit.Equal(t, "the engines' messages", strings.Count(result.Details(), "> the engine's own words"), 2)
	testkit.Equal(t, "advice on timeouts", strings.Contains(err.Error()+result.Details(), "--timeout"), false)
}

func TestADoubtThatCannotBeAskedAgainIsNoPass(t *testing.T) {
	reference := &engine{}
	c := comparerOf(reference, &engine{Habits: habits{"w0": tries("B")}})
	c.Reference.Call = func(ctx context.Context, request adapter.Request) (adapter.Result, error) {
		if reference.Calls > 0 {
			return adapter.Result{Ending: adapter.Ending{Kind: "exit 69", Code: 69}}, nil
		}
		return reference.Call(ctx, request)
	}
	result, err := c.Run(t.Context(), &compare.Subject{Morpher: suite.NoSettings, Words: numbered(2), IsRandom: true})
	testkit.Must(t, err)
	testkit.Equal(t, "the label", result.Label(), "OPEN")
}

func TestEveryCrashingWordIsAFindingAndTheWorkIsLinear(t *testing.T) {
	for _, style := range []engine{{MarksStart: true}, {}, {Buffers: true}} {
		sentFor := func(count int) int {
			words, tested := numbered(count), style
			tested.Habits = habits{}
			for i := 50; i < count; i += 100 {
				tested.Habits[words[i]] = tries("crash")
			}
			result, _ := compareOn(t, comparerOf(&engine{}, &tested), words)
			if len(result.Groups) != 1 || result.Groups[0].Kind != compare.OneSided || result.Tally.Different != count/100 || result.Tally.Same != count-count/100 {
				t.Errorf("%+v, %d words: %+v", style, count, result.Tally)
			}
			return tested.Sent
		}
		if small, large := sentFor(3100), sentFor(31000); large > 15*small {
			t.Errorf("%+v: %d words were sent for 3,100, and %d for ten times as many", style, small, large)
		}
	}
}

func TestAHangCostsOneTimeoutAndOneToConfirmIt(t *testing.T) {
	for _, tested := range []engine{{MarksStart: true}, {}} {
		tested.Habits = habits{"w7": tries("hang")}
		if _, err := compareOn(t, comparerOf(&engine{}, &tested), numbered(20)); !errors.Is(err, verdict.ErrFailed) || tested.Hangs != 2 {
			t.Errorf("%v after %d timeouts", err, tested.Hangs)
		}
	}
}

func TestOnlyTheFindingsThatAreShownAreKept(t *testing.T) {
	const count = 20_000
	heap := func() (stats runtime.MemStats) {
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats
	}
	words, wrong := numbered(count), tries("B")
	tested := &engine{Habits: habits{}}
	for _, word := range words {
		tested.Habits[word] = wrong
	}
	before := heap()
	result, _ := compareOn(t, comparerOf(&engine{}, tested), words)
	if each := (int64(heap().HeapAlloc) - int64(before.HeapAlloc)) / count; each > 700 {
		t.Errorf("each word takes %d bytes", each)
	}
	testkit.Equal(t, "findings", len(slices.Collect(result.Findings())), count)
}

func TestThePageIsBounded(t *testing.T) {
	own := &engine{Decide: func(_ adapter.Request, word string) string { return "R" + word }}
	result, _ := compareOn(t, comparerOf(own, &engine{Decide: func(adapter.Request, string) string { return "-" }}), numbered(3000))
	dir := t.TempDir()
	folder, err := report.Claim(dir)
	testkit.Must(t, err)
	testkit.Must(t, folder.Write(compare.Report{Results: []*compare.Result{result}, Summary: []string{"totals"}}.Files))
	page := testkit.Read(t, dir, "index.html")
	testkit.Contains(t, page, "and 2800 more groups in findings.jsonl")
	testkit.Equal(t, "findings", strings.Count(testkit.Read(t, dir, "findings.jsonl"), "\n"), 3000)
	if len(page) > 200_000 {
		t.Errorf("the page has %d bytes", len(page))
	}
}
