package batch

import (
	"cmp"
	"errors"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/gammazero/deque"

	"morphshim/internal/base/exit"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

// Stream carries words to one engine process and its answers back. One goroutine may take words while
// another answers.
type Stream struct {
	job   *Job
	plan  *Plan
	owner owner

	loaded      chan struct{} // closed once the engine has its grammar
	inputEnded  chan struct{} // closed once it is to get no more words
	allAnswered chan struct{} // has a value whenever the last open word has just been answered
	hasAgain    chan struct{} // has a value whenever a word is to be asked again
	endInput    func()
	isParallel  bool            // see Launch
	signer      contract.Signer // for the goroutine that answers

	mu       sync.Mutex
	assigned []Word               // its own, but not yet sent
	again    []Word               // asked, and to be sent once more
	alphabet *hcxml.Table         // nil if every word goes to the engine
	asked    deque.Deque[request] // in the order sent; the first is unanswered
	open     int                  // how many of them are unanswered
	begun    int                  // how many of them the engine has surely begun
	lastID   int                  // the highest that it has been sent
	tookAll  bool                 // it has had all the words that it was to get
	movedID  int                  // the words from this id on have been taken back; 0 if none have
	started  time.Time
	loadedAt time.Time
	since    time.Time // of the last answer, or of the request that ended an idle time
	pace     pace
}

// owner is what a stream's process works for.
type owner interface {
	// loaded is told that the engine has its grammar, and how long that took.
	loaded(took time.Duration) error
	// assignMore waits until it has assigned the stream further words. It is false if there will be none.
	assignMore(*Stream) bool
	record(outcome)
}

type request struct {
	Word
	answered bool
	// overtaken is when a later word was answered, counted from the start of the process. An engine reads
	// in order, so it was at work on this word by then.
	overtaken time.Duration
}

// Neither of these is a fault of the process, but it must end.
var (
	errWordFailed = errors.New("a word has failed, which is on record")
	errRestMoved  = errors.New("its remaining words have gone to another process")
)

func newStream(job *Job, plan *Plan, owner owner, words []Word) *Stream {
	s := &Stream{
		job: job, plan: plan, owner: owner, assigned: words, alphabet: plan.Table, lastID: -1, started: time.Now(),
		loaded: make(chan struct{}), inputEnded: make(chan struct{}), allAnswered: make(chan struct{}, 1), hasAgain: make(chan struct{}, 1),
	}
	s.asked.SetBaseCap(chunkWords)
	s.endInput = sync.OnceFunc(func() { close(s.inputEnded) })
	return s
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

func (s *Stream) isLoaded() bool { return isClosed(s.loaded) }

func (s *Stream) load(abilities Abilities) error {
	if err := s.job.RequireSettings("the engine", abilities.Settings); err != nil {
		return err
	}
	s.mu.Lock()
	if abilities.OwnsAlphabet {
		s.alphabet = nil
	}
	s.loadedAt = time.Now()
	s.since = s.loadedAt
	s.mu.Unlock()
	if err := s.owner.loaded(s.loadedAt.Sub(s.started)); err != nil {
		return err
	}
	close(s.loaded)
	return nil
}

func (s *Stream) assign(words []Word) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.assigned = words
}

// take waits for words to send. Once it is false, the engine is to answer what it has and leave.
func (s *Stream) take() ([]Word, bool) {
	for !isClosed(s.inputEnded) {
		words := s.askAssigned()
		if s.plan.readsList() || len(words) == 0 && !s.owner.assignMore(s) {
			s.mu.Lock()
			s.tookAll = s.tookAll || !isClosed(s.inputEnded)
			s.mu.Unlock()
			s.endInput()
		}
		if len(words) > 0 {
			return words, true
		}
	}
	return nil, false
}

// askAssigned settles the assigned words that are outside the alphabet, and returns the others as asked.
func (s *Stream) askAssigned() []Word {
	s.mu.Lock()
	words, alphabet := s.assigned, s.alphabet
	s.mu.Unlock()
	if alphabet != nil {
		words = slices.DeleteFunc(slices.Clone(words), func(word Word) bool {
			isSkipped := !alphabet.CanSegment(word.Text)
			if isSkipped {
				s.owner.record(outcome{word: word, status: contract.Skipped, signature: contract.NoAnalyses})
			}
			return isSkipped
		})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open == 0 {
		s.since = time.Now()
	}
	for _, word := range words {
		s.asked.PushBack(request{Word: word})
		s.lastID = word.ID
	}
	s.open += len(words)
	s.assigned = nil
	return words
}

// Oldest returns the first word that has no answer yet.
func (s *Stream) Oldest() (Word, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open == 0 {
		return Word{}, false
	}
	return s.asked.Front().Word, true
}

func (s *Stream) unanswered() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open
}

// Answer records a word's result, and keeps none of its slices. Receive must return its error.
func (s *Stream) Answer(id int, answer Answer) error {
	return s.settle(id, func(word Word, took time.Duration) outcome { return s.outcomeOf(answer, word, took) })
}

// Fail records that a word has no result, for a cause that has its exit status. Receive must return the
// error; other words go to a new process.
func (s *Stream) Fail(id int, cause error) error {
	return s.settle(id, func(word Word, _ time.Duration) outcome { return failed(word, cause) })
}

func (s *Stream) settle(id int, result func(Word, time.Duration) outcome) error {
	s.mu.Lock()
	if s.movedID > 0 && id >= s.movedID && id <= s.lastID {
		s.mu.Unlock()
		return nil // another process answers it
	}
	word, took, err := s.closeRequest(id)
	isLast, restMoved := s.open == 0, s.movedID > 0
	s.mu.Unlock()
	if err != nil {
		return err
	}
	o := result(word, took)
	s.owner.record(o)
	switch {
	case o.failure != nil:
		return errWordFailed
	case isLast && restMoved:
		return errRestMoved
	case isLast:
		notify(s.allAnswered)
	}
	return nil
}

// closeRequest marks a word as answered, and returns how long the engine has been silent.
func (s *Stream) closeRequest(id int) (Word, time.Duration, error) {
	at, found := 0, s.open > 0 && s.asked.Front().ID == id
	if !found {
		at, found = sort.Find(s.asked.Len(), func(i int) int { return cmp.Compare(id, s.asked.At(i).ID) })
	}
	if !found || s.asked.At(at).answered {
		return Word{}, 0, exit.Protocol.Errorf("the engine answered %s twice, or without being asked", s.job.describeWord(id))
	}
	took := time.Since(s.since)
	s.since = s.since.Add(took)
	s.pace.add(took)
	for ; s.begun < at; s.begun++ {
		r := s.asked.At(s.begun)
		r.overtaken = s.since.Sub(s.started)
		s.asked.Set(s.begun, r)
	}
	word := s.asked.At(at).Word
	s.asked.Set(at, request{Word: word, answered: true})
	s.open--
	for s.asked.Len() > 0 && s.asked.Front().answered {
		s.asked.PopFront()
		s.begun = max(0, s.begun-1)
	}
	return word, took, nil
}

// takeBack removes up to count of the last words that have no answer, but never all of them.
func (s *Stream) takeBack(count int) (words []Word) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.assigned) > 0 {
		return nil // it is about to be sent later words
	}
	for s.asked.Len() > max(1, s.begun) && len(words) < count && !s.asked.Back().answered {
		words = append(words, s.asked.PopBack().Word)
	}
	if slices.Reverse(words); len(words) > 0 {
		s.open, s.movedID = s.open-len(words), words[0].ID
		s.endInput()
	}
	return words
}

// fillIn says what a process that has ended leaves undone.
func (s *Stream) fillIn(end *processEnd) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for r := range s.asked.IterPopFront() {
		if !r.answered {
			end.unanswered = append(end.unanswered, r.Word)
		}
	}
	end.unanswered = append(end.unanswered, s.assigned...)
	end.hadOthers = s.movedID > 0
	end.leftEarly = !s.tookAll && !end.hadOthers
	s.assigned, s.open = nil, 0
}
