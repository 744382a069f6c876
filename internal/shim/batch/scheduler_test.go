package batch

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"morphshim/internal/base/exit"
	"morphshim/internal/dev/testkit"
)

// The times in these tests are fake, and so exact on any machine.

func eachInput(t *testing.T, test func(t *testing.T, input Input)) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for name, input := range map[string]Input{"streaming": AfterLoading, "whole list": WholeList} {
		t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, input) }) })
	}
}

func (j fakeJob) mustEndWithin(limit time.Duration, engine *fakeEngine, flags ...string) {
	j.t.Helper()
	code, took, stderr := j.run(j.t.Context(), engine, flags...)
	if code != exit.OK || took > limit {
		j.t.Errorf("exit %d after %v, want 0 within %v: %s", code, took, limit, stderr)
	}
	testkit.Equal(j.t, "rows", j.rows(), j.want())
}

func TestSlowWordHoldsUpNoOther(t *testing.T) {
	eachInput(t, func(t *testing.T, input Input) {
		job := newFakeJob(t, append([]string{"slow-10s"}, taking(50*time.Millisecond, 180)...)...)
		job.mustEndWithin(10500*time.Millisecond, &fakeEngine{Plan: Plan{Input: input}, loadTime: 50 * time.Millisecond}, "--jobs", "2")
	})
}

func TestUnevenWordsAreSharedEvenly(t *testing.T) {
	eachInput(t, func(t *testing.T, input Input) {
		job := newFakeJob(t, slices.Concat(taking(time.Millisecond, 100), taking(time.Second, 100))...)
		job.mustEndWithin(28*time.Second, &fakeEngine{Plan: Plan{Input: input}, loadTime: 100 * time.Millisecond}, "--jobs", "4")
	})
}

func TestProcessesAreAddedWhenTheWorkRepaysThem(t *testing.T) {
	eachInput(t, func(t *testing.T, input Input) {
		automatic := func(memory int64) *fakeEngine {
			return &fakeEngine{Plan: Plan{Input: input, Scaling: Scaling{Automatic: true, Memory: memory}}, loadTime: time.Second}
		}
		light := automatic(0)
		newFakeJob(t, taking(100*time.Microsecond, 5000)...).mustEndWithin(2*time.Second, light)
		testkit.Equal(t, "processes for many light words", light.processes, 1)

		heavy := automatic(0)
		newFakeJob(t, taking(2*time.Second, 40)...).mustEndWithin(27*time.Second, heavy)
		testkit.Equal(t, "processes at once for a few heavy words", heavy.mostAtOne, 4)

		huge := automatic(1 << 62)
		newFakeJob(t, taking(2*time.Second, 10)...).mustEndWithin(22*time.Second, huge)
		testkit.Equal(t, "processes that do not fit in memory", huge.processes, 1)
	})
}

func TestTimeoutBoundsEachWord(t *testing.T) {
	eachInput(t, func(t *testing.T, input Input) {
		for name, engine := range map[string]*fakeEngine{
			"in order": {Plan: Plan{Input: input, Delivery: Immediate}}, "out of order": {Plan: Plan{Input: input}, threads: 3},
			"in blocks": {Plan: Plan{Input: input, Delivery: InBlocks}, buffer: 20},
		} {
			newFakeJob(t, taking(900*time.Millisecond, 30)...).mustEndWithin(time.Hour, engine, "--timeout", "1s")
			job := newFakeJob(t, slices.Insert(taking(100*time.Millisecond, 100), 5, "slow-1.5s")...)
			code, _, _ := job.run(t.Context(), engine, "--timeout", "1s", "--keep-going")
			testkit.Equal(t, "the exit "+name, code, exit.Timeout)
			testkit.Equal(t, "rows "+name, job.rows(), job.want("slow-1.5s"))
		}
	})
}

func TestSilenceIsExplained(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, _, stderr := newFakeJob(t, "a-20s").run(t.Context(), &fakeEngine{loadTime: 6 * time.Second})
		testkit.Contains(t, stderr, "the engine to load after 5s", `"a-20s" (index 0) after 5s`, "(index 0) after 15s")
	})
}

func TestSignatureThatWouldBreakItsRowIsRefused(t *testing.T) {
	job := newFakeJob(t, "tab")
	code, _, _ := job.run(t.Context(), &fakeEngine{})
	testkit.Equal(t, "the exit", code, exit.Protocol)
	testkit.Equal(t, "rows", job.rows(), job.want("tab"))
}

var schedules = flag.Int("schedules", 300, "how many random engines TestAnyEngineGivesEachWordItsOwnLine tries")

var failing = []string{"crash", "hang", "error"}

func randomEngine(random *rand.Rand) *fakeEngine {
	e := &fakeEngine{loadTime: time.Duration(random.IntN(300)) * time.Millisecond}
	e.Input = []Input{AfterLoading, WholeList}[random.IntN(2)]
	e.Scaling.Automatic = random.IntN(2) == 0
	switch e.Delivery = Delivery(random.IntN(3)); e.Delivery {
	case Unknown:
		e.threads, e.buffer = 1+random.IntN(3), random.IntN(2)*random.IntN(50)
	case InBlocks:
		e.buffer = random.IntN(500)
	}
	return e
}

func randomWords(random *rand.Rand) (words []string) {
	for i := range random.IntN([]int{5, 60, 700}[random.IntN(3)]) {
		takes := time.Duration(random.IntN([]int{1, 5, 5, 500}[random.IntN(4)])) * time.Millisecond
		words = append(words, fmt.Sprint("w", i, "-", takes))
	}
	for range random.IntN(4) {
		words = slices.Insert(words, random.IntN(len(words)+1), failing[random.IntN(len(failing))])
	}
	return words
}

// Whatever an engine's crashes, order and buffering, and however often a run is interrupted and resumed, no
// row is lost or parsed again, and only the failing words lack one.
func TestAnyEngineGivesEachWordItsOwnLine(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for seed := range uint64(*schedules) {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			job := newFakeJob(t, randomWords(random)...)
			run := func(limit time.Duration, isCured bool, flags ...string) exit.Code {
				ctx, stop := context.WithTimeoutCause(t.Context(), limit, exit.Interrupted.Errorf("interrupted"))
				defer stop()
				engine := randomEngine(random)
				engine.isCured = isCured
				if jobs := random.IntN(4); jobs > 0 {
					flags = append(flags, fmt.Sprint("--jobs=", jobs))
				}
				finished := slices.DeleteFunc(job.rows(), func(row string) bool { return strings.HasSuffix(row, "STARTED") })
				code, _, _ := job.run(ctx, engine, append(flags, "--resume", "--timeout=1m")...)
				after := job.rows()
				for _, row := range finished {
					if word := strings.Fields(row)[1]; !slices.Contains(after, row) || word[0] == 'w' && slices.Contains(engine.parsed, word) {
						t.Fatalf("seed %d: the row %q was lost or parsed again", seed, row)
					}
				}
				return code
			}

			const unlimited = 1000 * time.Hour
			want := job.want(failing...)
			firstFailure := slices.IndexFunc(job.words, func(word string) bool { return slices.Contains(failing, word) })
			if random.IntN(2) == 0 && firstFailure >= 0 {
				code := run(unlimited, false)
				testkit.Equal(t, fmt.Sprint("seed ", seed, ": rows up to the first failure"), job.rows(), want[:firstFailure+1])
				testkit.Equal(t, fmt.Sprint("seed ", seed, ": a timeout"), code == exit.Timeout, job.words[firstFailure] == "hang")
			}
			for range random.IntN(4) {
				run(time.Duration(random.IntN(5000))*time.Millisecond, false, "--keep-going")
			}
			code := run(unlimited, false, "--keep-going")
			testkit.Equal(t, fmt.Sprint("seed ", seed, ": rows with --keep-going"), job.rows(), want)
			testkit.Equal(t, fmt.Sprint("seed ", seed, ": success"), code == exit.OK, firstFailure < 0)
			testkit.Equal(t, fmt.Sprint("seed ", seed, ": the last exit"), run(unlimited, true), exit.OK)
			testkit.Equal(t, fmt.Sprint("seed ", seed, ": the last rows"), job.rows(), job.want())
		})
	}
}
