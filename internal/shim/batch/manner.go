package batch

import (
	"runtime"

	"morphshim/internal/base/proc"
)

// A plan declares how its engine takes words, gives answers and scales. Only this file reads those declarations. The
// rest of the loop asks the questions below.

// Input is when an engine gets its words.
type Input int

const (
	// AfterLoading engines say when they have loaded, and then read words as they come.
	AfterLoading Input = iota
	// AtOnce engines read words as they come, and show that they have loaded only by answering.
	AtOnce
	// WholeList engines are started on a file of words.
	WholeList
)

// Delivery is when an engine's answers reach us, which decides how a culprit is found.
type Delivery int

const (
	// Unknown engines may buffer or reorder, so words are run again to find the one that fails.
	Unknown Delivery = iota
	// Immediate engines answer in order and at once, so the first word without an answer failed.
	Immediate
	// InBlocks engines are known to buffer, so silence alone does not prove a word slow.
	InBlocks
)

// Scaling says how many processes may share the words. With the zero value there is one, or --jobs.
type Scaling struct {
	// Automatic adds processes, up to the cores and the memory, when the measured work repays their start.
	Automatic bool
	// Threads is for an engine that takes --jobs as its own threads, and so has one process.
	Threads bool
	// LongList is a number of words that is sure to repay a start, so that nothing need be measured first.
	LongList int
	// Memory is about how many bytes one process takes.
	Memory int64
}

// readsList is for an engine that gets all its words before it starts, and can be given no more.
func (p *Plan) readsList() bool { return p.Input == WholeList }

// waitsForLoad is for an engine that must say that it has loaded before it gets a word.
func (p *Plan) waitsForLoad() bool { return p.Input == AfterLoading }

// answersAtOnce is for an engine that never holds a finished answer back.
func (p *Plan) answersAtOnce() bool { return p.Delivery == Immediate }

// isKnownToBuffer is for an engine whose silence does not prove a word slow.
func (p *Plan) isKnownToBuffer() bool { return p.Delivery == InBlocks }

// shouldFlush is for an engine that may buffer, though it is meant not to.
func (p *Plan) shouldFlush() bool { return p.Delivery == Unknown }

// canLoseProofOfLoad is for an engine that shows that it has loaded only by answers, which a crash may take with it.
func (p *Plan) canLoseProofOfLoad() bool { return p.Input == AtOnce && !p.answersAtOnce() }

// workers returns how many processes may run at once, and whether they all start at once.
func (s Scaling) workers(jobs, words int) (count int, atOnce bool) {
	switch {
	case s.Threads:
		return 1, true
	case jobs > 0 || !s.Automatic:
		return max(1, min(jobs, words)), true
	}
	count = runtime.GOMAXPROCS(0)
	if s.Memory > 0 {
		count = min(count, int(proc.AvailableMemory()/s.Memory))
	}
	count = max(1, min(count, words))
	return count, s.LongList > 0 && words >= s.LongList*count
}
