package batch

import (
	"context"
	"errors"
	"sync"
	"time"
)

// batch is one run of a word list through an engine.
type batch struct {
	job    *Job
	plan   *Plan
	words  *wordList
	ledger *ledger
}

const flushEvery = 20 * time.Millisecond

func (c *command) batch(ctx context.Context, job *Job, args []string) error {
	outputPath := args[1]
	words, err := openWordList(job, args[0])
	if err != nil {
		return err
	}
	defer words.file.Close()
	if err := job.CheckOutput(outputPath); err != nil {
		return err
	}
	resumption, err := planResumption(job, &c.options, words, outputPath)
	if err != nil {
		resumption.kept.Close()
		return err
	}
	defer resumption.kept.Close()
	job.WordCount = words.count - resumption.start
	if err = c.parseAll(ctx, job, words, resumption, outputPath); errors.Is(err, ErrPrepareAgain) {
		err = c.parseAll(ctx, job, words, resumption, outputPath)
	}
	return err
}

func (c *command) parseAll(ctx context.Context, job *Job, words *wordList, resumption resumption, outputPath string) error {
	plan, err := c.engine.Prepare(ctx, job)
	if err != nil {
		return err
	}
	if err := job.CheckOutput(outputPath); err != nil { // the engine has added its own inputs
		return err
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	b := &batch{job: job, plan: plan, words: words, ledger: &ledger{
		job: job, keepGoing: c.keepGoing, stop: stop, early: map[int]outcome{},
		openFile: func() (*output, error) { return openOutput(outputPath, resumption) },
	}}
	b.ledger.next.Store(int64(resumption.start))
	b.ledger.limit.Store(int64(words.count))
	b.run(ctx, newProgress(c.stderr, job.WordCount))
	if err := b.ledger.close(context.Cause(ctx)); err != nil {
		return err
	}
	if plan.Finish != nil {
		plan.Finish()
	}
	return nil
}

func (b *batch) run(ctx context.Context, progress *progress) {
	start := int(b.ledger.next.Load())
	feeds := make([]*feed, max(1, min(b.plan.Processes, b.job.WordCount)))
	var workers sync.WaitGroup
	for i := range feeds {
		feeds[i] = newFeed()
		workers.Go(func() {
			if err := b.work(ctx, feeds[i], i == 0); err != nil {
				b.ledger.stop(err)
			}
		})
	}
	workers.Go(func() { b.deal(ctx, start, feeds) })
	done := make(chan struct{})
	go func() {
		workers.Wait()
		close(done)
	}()

	ticker := time.NewTicker(flushEvery)
	defer ticker.Stop()
	defer progress.clear()
	for {
		select {
		case <-done:
			return
		case <-ticker.C:
			b.ledger.flush()
			progress.show(int(b.ledger.next.Load()) - start)
		}
	}
}
