package batch

// A dialect may learn from a reply that the word needs a further request, as for another spelling. It cannot write
// that itself: the engine may be waiting for it to read.

// AskAgain has Request called once more for an open word, with IsAgain set. It is only for a plan with AsksAgain.
func (s *Stream) AskAgain(word Word) {
	word.IsAgain = true
	s.mu.Lock()
	s.again = append(s.again, word)
	s.mu.Unlock()
	notify(s.hasAgain)
}

// notify leaves a value in a channel that has room for one.
func notify(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

func (s *Stream) takeAgain() (words []Word) {
	s.mu.Lock()
	defer s.mu.Unlock()
	words, s.again = s.again, nil
	return words
}

// nextWords is Stream.take, and with AsksAgain also gives the words to be asked again, until every one is answered.
func (e *exchange) nextWords() func() ([]Word, bool) {
	s := e.stream
	if !s.plan.AsksAgain {
		return s.take
	}
	taken := make(chan []Word)
	e.running.Go(func() {
		defer close(taken)
		for words, more := s.take(); more; words, more = s.take() {
			select {
			case taken <- words:
			case <-e.closing:
				return
			}
		}
	})
	fresh := (<-chan []Word)(taken)
	return func() ([]Word, bool) {
		for fresh != nil || s.unanswered() > 0 {
			select {
			case words, more := <-fresh:
				if more {
					return append(s.takeAgain(), words...), true
				}
				fresh = nil
			case <-s.hasAgain:
				return s.takeAgain(), true
			case <-s.allAnswered:
			case <-e.closing:
				return nil, false
			}
		}
		return nil, false
	}
}
