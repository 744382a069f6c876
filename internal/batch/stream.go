package batch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/hcxml"
)

// Stream carries words to one engine process and its answers back. One goroutine may take words while
// another answers.
type Stream struct {
	ctx     context.Context
	batch   *batch
	deliver func(outcome)
	clock   *Clock

	feedMu sync.Mutex // held while words move from the feed to asked
	feed   *feed

	mu       sync.Mutex
	alphabet *hcxml.Table // nil if every word goes to the engine
	asked    []request    // ascending; the first is unanswered
	open     int          // how many of asked are unanswered
}

type request struct {
	Word
	answered bool
}

// errWordFailed ends a process whose failure is already on record against a word.
var errWordFailed = errors.New("a word failed")

func newStream(ctx context.Context, b *batch, f *feed, deliver func(outcome)) *Stream {
	s := &Stream{ctx: ctx, batch: b, feed: f, deliver: deliver, alphabet: b.plan.Table}
	s.clock = newClock(b.plan.Delivery, func() (string, bool) {
		word, ok := s.Oldest()
		return word.String(), ok
	})
	return s
}

// Loaded says that the engine has its grammar. Only then is an existing output touched.
func (s *Stream) Loaded(abilities Abilities) error {
	if err := s.batch.job.RequireSettings("the engine", abilities.Settings); err != nil {
		return err
	}
	if err := s.batch.ledger.open(); err != nil {
		return err
	}
	if abilities.OwnsAlphabet {
		s.mu.Lock()
		s.alphabet = nil
		s.mu.Unlock()
	}
	s.clock.Progress()
	return nil
}

func (s *Stream) isLoaded() bool {
	_, loaded := s.clock.read()
	return loaded
}

// Next waits for more words. After nil, the engine is to answer what it has and leave.
func (s *Stream) Next() []Word {
	s.feedMu.Lock()
	defer s.feedMu.Unlock()
	for s.ctx.Err() == nil {
		hand := s.feed.take(s.ctx)
		if hand == nil {
			break
		}
		if words := s.ask(hand); len(words) > 0 {
			return words
		}
	}
	return nil
}

// ask settles the words that are not for the engine, and returns the others.
func (s *Stream) ask(hand []Word) []Word {
	s.mu.Lock()
	alphabet := s.alphabet
	s.mu.Unlock()
	limit := int(s.batch.ledger.limit.Load())
	words := make([]Word, 0, len(hand))
	var skipped []Word
	for _, word := range hand {
		if word.ID >= limit {
			break
		} else if alphabet == nil || alphabet.CanSegment(word.Text) {
			words = append(words, word)
		} else {
			skipped = append(skipped, word)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, word := range skipped {
		s.deliver(outcome{row: contract.Row{Index: word.ID, Word: word.Text, Status: contract.Skipped, Signature: contract.NoAnalyses}})
	}
	if s.open == 0 {
		s.clock.restart(false)
	}
	for _, word := range words {
		s.asked = append(s.asked, request{Word: word})
	}
	s.open += len(words)
	return words
}

// Send writes every word to the engine, as encode spells it. It stops early if the engine stops reading.
func (s *Stream) Send(engine io.Writer, encode func(buf []byte, word Word) []byte) {
	var buf []byte
	for words := s.Next(); words != nil; words = s.Next() {
		buf = buf[:0]
		for _, word := range words {
			buf = encode(buf, word)
		}
		if _, err := engine.Write(buf); err != nil {
			return
		}
	}
}

// Oldest returns the first word that has no answer yet.
func (s *Stream) Oldest() (Word, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open == 0 {
		return Word{}, false
	}
	return s.asked[0].Word, true
}

// Unanswered counts the words that the engine has been given and has not answered.
func (s *Stream) Unanswered() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open
}

// Answer records a word's result. After an error, Plan.Run must return it.
func (s *Stream) Answer(id int, answer Answer) error {
	return s.settle(id, func(word Word) (contract.Row, error) {
		return answer.row(word, s.batch.plan.Table, s.clock.Progress())
	})
}

// Fail records that a word has no result, for a cause that has its exit status. Plan.Run must return
// the error; other words go to a new process.
func (s *Stream) Fail(id int, cause error) error {
	return s.settle(id, func(Word) (contract.Row, error) { return contract.Row{}, cause })
}

func (s *Stream) settle(id int, result func(Word) (contract.Row, error)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	at, found := 0, s.open > 0 && s.asked[0].ID == id
	if !found {
		at, found = slices.BinarySearchFunc(s.asked, id, func(r request, id int) int { return cmp.Compare(r.ID, id) })
	}
	if !found || s.asked[at].answered {
		if word, listed := s.batch.words.find(id); listed {
			return exit.Protocol.Errorf("the engine answered %v twice, or without being asked", word)
		}
		return exit.Protocol.Errorf("the engine answered id %d, which it was never sent", id)
	}
	word := s.asked[at].Word
	s.asked[at].answered = true
	s.open--
	for len(s.asked) > 0 && s.asked[0].answered {
		s.asked = s.asked[1:]
	}
	row, err := result(word)
	if err != nil {
		s.deliver(failed(word, err))
		return errWordFailed
	}
	s.deliver(outcome{row: row})
	return nil
}

// close takes back the unanswered words.
func (s *Stream) close() (unanswered []Word) {
	s.feedMu.Lock()
	defer s.feedMu.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.asked {
		if !r.answered {
			unanswered = append(unanswered, r.Word)
		}
	}
	s.asked, s.open = nil, 0
	return unanswered
}
