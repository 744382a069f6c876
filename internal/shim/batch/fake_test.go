package batch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"morphshim/internal/base/exit"
	"morphshim/internal/dev/testkit"
)

// fakeEngine runs in the test's own process, and is meant for fake time. A word says what it does: it is
// "crash", "hang" or "error", or ends in the time that it takes, as w7-20ms does.
type fakeEngine struct {
	Plan
	loadTime time.Duration
	threads  int // with several, answers come out of order
	buffer   int // how many answers it holds back, and loses if it crashes
	isCured  bool

	mu        sync.Mutex
	processes int
	running   int
	mostAtOne int
	parsed    []string
}

func (*fakeEngine) About() About         { return About{Name: "fake"} }
func (*fakeEngine) Flags(*pflag.FlagSet) {}

func (e *fakeEngine) Prepare(context.Context, *Job) (*Plan, error) {
	plan := e.Plan
	plan.inProcess = e.process
	return &plan, nil
}

func (e *fakeEngine) count(change int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.processes += max(0, change)
	e.running += change
	e.mostAtOne = max(e.mostAtOne, e.running)
}

func (e *fakeEngine) process(ctx context.Context, s *Stream) error {
	e.count(+1)
	defer e.count(-1)
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	context.AfterFunc(ctx, s.endInput)
	sleepUnless(ctx, e.loadTime, nil)
	if err := s.load(Abilities{}); err != nil {
		return err
	}

	pipe := make(chan Word, 1000)
	var threads sync.WaitGroup
	threads.Go(func() {
		defer close(pipe)
		for words, more := s.take(); more; words, more = s.take() {
			for _, word := range words {
				select {
				case pipe <- word:
				case <-ctx.Done():
				}
			}
		}
	})
	out := &fakeOutput{stream: s, ctx: ctx, end: end, size: e.buffer, isCured: e.isCured}
	for range max(1, e.threads) {
		threads.Go(func() {
			for word := range pipe {
				if ctx.Err() == nil {
					e.parse(ctx, word, end)
					out.write(word)
				}
			}
		})
	}
	threads.Wait()
	out.flush()
	return context.Cause(ctx)
}

func (e *fakeEngine) parse(ctx context.Context, word Word, end func(error)) {
	e.mu.Lock()
	e.parsed = append(e.parsed, word.Text)
	e.mu.Unlock()
	_, suffix, _ := strings.Cut(word.Text, "-")
	takes, _ := time.ParseDuration(suffix)
	sleepUnless(ctx, takes, nil)
	if word.Text == "crash" && !e.isCured {
		end(exit.Crash.Errorf("the fake crashed"))
	} else if word.Text == "hang" && !e.isCured {
		<-ctx.Done()
	}
}

type fakeOutput struct {
	stream  *Stream
	ctx     context.Context
	end     func(error)
	size    int
	isCured bool

	mu   sync.Mutex
	held []Word
}

func (o *fakeOutput) write(word Word) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.held = append(o.held, word)
	if len(o.held) > o.size {
		o.flush()
	}
}

func (o *fakeOutput) flush() {
	for _, word := range o.held {
		var err error
		switch {
		case o.ctx.Err() != nil:
		case word.Text == "error" && !o.isCured:
			err = o.stream.Fail(word.ID, exit.Crash.Errorf("the fake failed"))
		case word.Text == "tab":
			err = o.stream.Answer(word.ID, Answer{Signature: "A\tB|tab"})
		default:
			err = o.stream.Answer(word.ID, Answer{Analyses: []Analysis{{Morphs: []string{"W"}}}})
		}
		if err != nil {
			o.end(err)
		}
	}
	o.held = nil
}

// fakeJob is a word list and its output.
type fakeJob struct {
	t     *testing.T
	dir   string
	words []string
}

func newFakeJob(t *testing.T, words ...string) fakeJob {
	dir := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "words"), []byte(strings.Join(words, "\n")), 0o666))
	return fakeJob{t, dir, words}
}

func (j fakeJob) run(ctx context.Context, engine *fakeEngine, flags ...string) (code exit.Code, took time.Duration, stderr string) {
	var printed strings.Builder
	words, started := filepath.Join(j.dir, "words"), time.Now()
	code = Run(ctx, engine, append([]string{"batch", words, words, filepath.Join(j.dir, "out")}, flags...), &printed, &printed)
	return code, time.Since(started), printed.String()
}

func (j fakeJob) rows() []string { return testkit.Rows(j.t, filepath.Join(j.dir, "out")) }

// want is the output in which the failing words have their STARTED lines, and all others their rows.
func (j fakeJob) want(failing ...string) []string {
	rows := []string{}
	for index, word := range j.words {
		if slices.Contains(failing, word) {
			rows = append(rows, fmt.Sprint(index, " ", word, " STARTED"))
		} else {
			rows = append(rows, fmt.Sprint(index, " ", word, " ok W|", word))
		}
	}
	return rows
}

func taking(each time.Duration, count int) (words []string) {
	for i := range count {
		words = append(words, fmt.Sprint("w", i, "-", each))
	}
	return words
}
