package batch

import (
	"time"
)

// This file decides how many words each process gets, and when another process is worth its start. A word
// count is no measure of work: real grammars take from microseconds to seconds a word, very unevenly.

// pace is how long the engine has taken so far.
type pace struct {
	answers int
	spent   time.Duration
}

func (p *pace) add(took time.Duration) { p.merge(pace{1, took}) }

func (p *pace) merge(other pace) {
	p.answers += other.answers
	p.spent += other.spent
}

// workload is a snapshot of one process.
type workload struct {
	open    int // its words without an answer
	lastID  int
	pace    pace
	silence time.Duration // how long it has owed its next answer
}

func (s *Stream) workload() workload {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := workload{open: s.open + len(s.assigned), lastID: s.lastID, pace: s.pace}
	if s.open > 0 && !s.loadedAt.IsZero() {
		w.silence = time.Since(s.since)
	}
	return w
}

const (
	leastStart = 20 * time.Millisecond
	// ownWork is about what the shim spends on a word. Beside an engine that is as fast, it needs a core to itself.
	ownWork = 1500 * time.Nanosecond
	// chunkWords is how many words a running process takes at a time.
	chunkWords = 256
	// longestList bounds the time for which a process's rows may wait in memory for those before them, and
	// so what a kill costs.
	longestList = time.Minute
)

func (s *scheduler) startCost() time.Duration { return max(leastStart, s.start) }

// timePerWord is false until the engine has worked for about as long as a start takes. Its first words
// are slower than the rest.
func (s *scheduler) timePerWord() (time.Duration, bool) {
	total := s.pace
	for _, stream := range s.running {
		w := stream.workload()
		total.merge(w.pace)
		total.spent += w.silence
	}
	return max(1, total.spent/time.Duration(total.answers+1)), total.spent >= s.startCost()/2
}

// wordsForNewProcess is 0 if no process should start now.
func (s *scheduler) wordsForNewProcess(isFirstWorker bool) int {
	perWord, isMeasured := s.timePerWord()
	isNeeded := s.isEager || len(s.running) == 0 && (isFirstWorker || s.ledger.isOpen)
	if !isNeeded && !isMeasured {
		return 0
	}
	if isLastCore := len(s.running) == s.workers-1; !isNeeded && isLastCore && perWord < ownWork {
		return 0
	}
	if s.queue.waiting(s.horizon()) == 0 && isMeasured {
		s.relieveBusiest(perWord)
	} else if !isNeeded && perWord*time.Duration(s.queue.waiting(s.ledger.end)) < s.startCost() {
		return 0
	}

	waiting, open := s.queue.waiting(s.ledger.end), 0
	for _, stream := range s.running {
		open += stream.workload().open
	}
	count := waiting
	if s.isEager || isMeasured && perWord*time.Duration(waiting) > 2*s.startCost() {
		count = s.fairShare(waiting, open)
	}
	if !s.plan.readsList() {
		return min(count, chunkWords, s.queue.waiting(s.horizon()))
	}
	if isMeasured && s.workers > 1 {
		count = min(count, s.wordsInLongestList(perWord))
	}
	if room := s.queue.waiting(s.horizon()); room < count/2 && len(s.running) > 0 && len(s.queue.returned) == 0 {
		return 0 // the window will have more room soon
	}
	return min(count, s.queue.waiting(s.horizon()))
}

// fairShare is how many of the waiting words a new process should take, while the running ones have so many open.
func (s *scheduler) fairShare(waiting, open int) int {
	amongIdleWorkers := waiting / (s.workers - len(s.running))
	amongAllWorkers := (waiting + open) / s.workers
	share := max(1, amongIdleWorkers, amongAllWorkers)

	// Rows wait in memory for those before them, so each process gets only its part of the window.
	partOfWindow := s.ledger.window() / s.workers
	return min(share, partOfWindow, waiting)
}

func (s *scheduler) wordsInLongestList(perWord time.Duration) int {
	return max(1, int(max(longestList, 30*s.startCost())/perWord))
}

// wordsForRunningProcess keeps a process from taking more than its share of the last words.
func (s *scheduler) wordsForRunningProcess(own workload) int {
	words, takers := s.queue.waiting(s.ledger.end), 0
	if words == 0 {
		return 0
	}
	for _, stream := range s.running {
		if !isClosed(stream.inputEnded) {
			words += stream.workload().open
			takers++
		}
	}
	takers = max(1, takers)
	return min(chunkWords, (words+takers-1)/takers-own.open)
}

// relieveBusiest puts the last words of the process that is furthest behind back in the queue, so that it
// and a new process end together. It does nothing if that would save less than the start costs.
func (s *scheduler) relieveBusiest(average time.Duration) {
	var busiest *Stream
	most := 0
	for _, stream := range s.running {
		w := stream.workload()
		if !stream.isLoaded() || w.open < 2 {
			continue
		}
		// Its next words are more like its own last ones than like the average.
		perWord := max(average, (w.pace.spent+w.silence)/time.Duration(w.pace.answers+1))
		behind := perWord * time.Duration(w.open)
		if !s.plan.isKnownToBuffer() {
			behind += w.silence // a word that has taken this long may take as long again
		}
		count := min(w.open-1, int((behind-s.startCost())/(2*perWord)))
		if perWord*time.Duration(count) >= s.startCost()/2 && count > most {
			busiest, most = stream, max(count, w.open-s.wordsInLongestList(perWord))
		}
	}
	if busiest != nil {
		s.queue.giveBack(busiest.takeBack(most))
	}
}
