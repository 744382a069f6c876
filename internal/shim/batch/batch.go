package batch

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/progress"
	"morphshim/internal/contract"
	"morphshim/internal/shim/rowfile"
)

// batch is the contract's verb. Everything that can be refused is, before an engine starts.
func (c *command) batch(ctx context.Context, job *Job, args []string) (err error) {
	outputPath := args[1]
	words, err := openWordList(ctx, job, args[0])
	if err != nil {
		return err
	}
	defer words.close()
	job.words, job.output = words, outputPath
	if contract.LooksLikeText(words.count, words.withSpaces) {
		job.Notef("%s", contract.RunningTextHint)
	}
	if err := job.CheckOutput(outputPath); err != nil {
		return err
	}
	output, err := rowfile.Claim(outputPath)
	if err != nil {
		return err
	}
	defer func() {
		c.wroteOutput = output.IsOpen()
		if failure := output.Close(); failure != nil && !errors.Is(err, failure) {
			err = failure
		}
	}()
	isSettled, err := c.settledWords(job, words, output)
	if err != nil {
		return err
	}
	plan, err := c.engine.Prepare(ctx, job)
	if err != nil {
		return err
	}
	if err := job.CheckOutput(outputPath); err != nil { // the engine has added its own inputs
		return err
	}

	total := words.count
	for _, settled := range isSettled {
		if settled {
			total--
		}
	}
	next, stopReading := iter.Pull2(words.unsettled(isSettled))
	defer stopReading()
	s := &scheduler{
		job: job, plan: plan, output: output, keepGoing: c.keepGoing, build: job.watch(plan.Build),
		queue:  queue{read: next, total: total},
		ledger: ledger{write: output.Write, notef: job.Notef, keepGoing: c.keepGoing, end: total},
	}
	s.workers, s.isEager = plan.Scaling.workers(job.Jobs, total)
	if progress.IsTerminal(c.stderr.to) {
		meter := progress.Start(c.stderr.to, true, s.status)
		c.stderr.showBeside(meter)
		defer meter.Stop()
	}
	err = s.run(ctx)
	if s.ledger.isOpen && ctx.Err() == nil {
		err = cmp.Or(s.build.checkFiles(), err) // a change may well be why the engine has failed
	}
	job.explainSkipped(plan, s.ledger.skipped)
	if err == nil && plan.Finish != nil {
		plan.Finish()
	}
	return err
}

// settledWords says of each word whether this run leaves it alone. It is empty for a run from the start.
func (c *command) settledWords(job *Job, words *wordList, output *rowfile.File) ([]bool, error) {
	if c.start > words.count {
		return nil, exit.Usage.Errorf("--start %d is past the end of %s, which has %d words", c.start, words.name, words.count)
	}
	r := rowfile.Resumption{Words: words.texts(), WordCount: words.count, Below: c.start}
	if c.resume {
		r.Below, r.Retry = words.count, true
	} else if c.start == 0 {
		return nil, nil
	}
	isSettled, err := output.Resume(r)
	if err != nil || c.resume {
		return isSettled, err
	}
	missing := 0
	for index := range c.start {
		if !isSettled[index] {
			missing++
		}
		isSettled[index] = true
	}
	if missing > 0 {
		job.Notef("%d of the words below --start %d have no row in %s", missing, c.start, job.output)
	}
	return isSettled, nil
}
