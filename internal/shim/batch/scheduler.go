package batch

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/shim/rowfile"
)

// scheduler moves each word through its states:
//
//	waiting  in the queue
//	asked    in the Stream of one process; it goes back to waiting if that process gives it up
//	settled  an outcome in the ledger
//	written  a line of the output
//
// Each worker runs one engine process after another. One lock guards the queue and the ledger, and a
// stream's own lock is only ever taken after it.
type scheduler struct {
	job       *Job
	plan      *Plan
	output    *rowfile.File
	build     *buildWatch
	keepGoing bool
	workers   int
	isEager   bool // every worker starts at once, without work being measured first
	stop      context.CancelCauseFunc

	mu      sync.Mutex
	changed chan struct{} // closed, and replaced, on any change that a worker may be waiting for
	wakeAt  int           // how many rows must be written for the window to have room again
	queue   queue
	ledger  ledger
	running []*Stream // including those whose end is still being judged
	pace    pace      // of the processes that have ended
	start   time.Duration
	flusher *time.Timer
	isDirty bool // rows are waiting for the flusher
}

const flushAfter = 20 * time.Millisecond

// run returns once every word is written, or the batch has been stopped.
func (s *scheduler) run(ctx context.Context) error {
	ctx, s.stop = context.WithCancelCause(ctx)
	defer s.stop(nil)
	s.changed = make(chan struct{})
	s.flusher = time.AfterFunc(flushAfter, s.flush)
	var workers sync.WaitGroup
	for number := range s.workers {
		workers.Go(func() { s.work(ctx, number == 0) })
	}
	workers.Wait()

	s.mu.Lock()
	defer s.mu.Unlock()
	s.flusher.Stop()
	s.isDirty = false
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return s.ledger.result()
}

func (s *scheduler) work(ctx context.Context, isFirst bool) {
	for {
		stream, found := s.awaitWork(ctx, isFirst)
		if !found {
			return
		}
		end := runProcess(ctx, stream)
		s.blameNextWord(&end)
		v := s.judge(ctx, end)
		// A process that we added only for speed may not fit in memory. The others carry on without it.
		retires := !end.loaded && !isFirst && s.job.Jobs == 0 && s.hasLoaded()
		if retires {
			v.fatal = nil
		}
		s.finish(stream, v)
		if retires {
			return
		}
	}
}

// awaitWork waits until a new process is called for. It is false once the batch is over.
func (s *scheduler) awaitWork(ctx context.Context, isFirst bool) (*Stream, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ctx.Err() == nil {
		// The engine must load even for an empty list, so that a faulty grammar never gives exit 0.
		mustLoad := isFirst && !s.ledger.isOpen && len(s.running) == 0
		if count := s.wordsForNewProcess(isFirst); count > 0 || mustLoad {
			stream := newStream(s.job, s.plan, s, s.takeWords(count, -1))
			s.running = append(s.running, stream)
			return stream, true
		}
		if len(s.running) == 0 && s.queue.waiting(s.ledger.end) == 0 {
			break
		}
		// Even if nothing changes, a process that stays silent for as long as a start takes may need relief.
		s.await(ctx.Done(), s.startCost())
	}
	return nil, false
}

// await gives up the lock until something changes. It is false if the time passes first.
func (s *scheduler) await(cancel <-chan struct{}, limit time.Duration) bool {
	changed := s.changed
	s.wakeAt = s.ledger.written + s.ledger.window()/4
	s.mu.Unlock()
	defer s.mu.Lock()
	select {
	case <-changed:
	case <-cancel:
	case <-time.After(limit):
		return false
	}
	return true
}

func (s *scheduler) announceChange() {
	close(s.changed)
	s.changed, s.wakeAt = make(chan struct{}), s.queue.total+1
}

// horizon is the turn of the first word that no process may have yet.
func (s *scheduler) horizon() int { return min(s.ledger.end, s.ledger.written+s.ledger.window()) }

func (s *scheduler) takeWords(count, afterID int) []Word {
	words, err := s.queue.take(count, afterID, s.horizon())
	if err != nil {
		s.stop(err)
	}
	return words
}

// stallTime is how long a process may keep a full window waiting. Its input is then ended, which makes
// an engine that holds its answers back give them.
const stallTime = 250 * time.Millisecond

// assignMore gives a running process its next words.
func (s *scheduler) assignMore(stream *Stream) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !isClosed(stream.inputEnded) {
		load := stream.workload()
		count := s.wordsForRunningProcess(load)
		if count <= 0 {
			break
		}
		if words := s.takeWords(count, load.lastID); len(words) > 0 {
			stream.assign(words)
			return true
		}
		if s.queue.issued >= s.ledger.end {
			break // what is left stands before its last word, and so is for a new process
		}
		written := s.ledger.written
		if !s.await(stream.inputEnded, stallTime) && s.ledger.written == written {
			break
		}
	}
	return false
}

// loaded opens the output, which is untouched until some engine has its grammar.
func (s *scheduler) loaded(took time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.build.checkAtLoad(); err != nil {
		return err
	}
	if err := s.output.Open(); err != nil {
		return err
	}
	s.start = max(s.start, took)
	s.ledger.open()
	s.afterWriting()
	s.announceChange()
	return nil
}

func (s *scheduler) hasLoaded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ledger.isOpen
}

func (s *scheduler) record(o outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ledger.record(o)
	s.afterWriting()
}

func (s *scheduler) afterWriting() {
	if s.ledger.stopping != nil {
		s.stop(s.ledger.stopping)
	}
	if !s.isDirty {
		s.isDirty = true
		s.flusher.Reset(flushAfter)
	}
	if s.ledger.written >= s.wakeAt {
		s.announceChange()
	}
}

func (s *scheduler) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isDirty {
		return
	}
	s.isDirty = false
	if err := s.output.Flush(); err != nil {
		s.stop(err)
	}
}

// status is the line of progress.
func (s *scheduler) status() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return fmt.Sprintf("%d of %d words (%s)", s.ledger.written, s.queue.total, contract.Percent(s.ledger.written, s.queue.total))
}

// blameNextWord is for an engine that left between two words, and so has failed the second.
func (s *scheduler) blameNextWord(end *processEnd) {
	if !end.loaded || !end.leftEarly || end.wordFailed || len(end.unanswered) > 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	end.unanswered = s.takeWords(1, -1)
	if len(end.unanswered) > 0 && end.fault == nil {
		end.fault = errLeft
	}
}

// finish acts on the verdict on a process.
func (s *scheduler) finish(stream *Stream, v verdict) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, o := range v.outcomes {
		s.ledger.record(o)
	}
	if v.unblamed != nil && s.ledger.stopping == nil {
		s.ledger.fail(v.unblamed)
	}
	s.afterWriting()
	if v.fatal != nil {
		s.stop(v.fatal)
	}
	s.queue.giveBack(v.retry)
	s.pace.merge(stream.workload().pace)
	s.running = slices.DeleteFunc(s.running, func(other *Stream) bool { return other == stream })
	s.announceChange()
}
