package batch

import (
	"cmp"
	"slices"
)

// queue has the words that wait for a process, the earliest first. It reads the list as it goes.
type queue struct {
	read     func() (Word, error, bool) // the list's next word that is to be parsed
	total    int                        // how many such words there are
	issued   int                        // how many of them have been read
	returned []Word                     // given back by a process, in order
}

// waiting counts the words whose turn is before end.
func (q *queue) waiting(end int) int {
	return q.returnedBefore(end) + max(0, min(end, q.total)-q.issued)
}

func (q *queue) returnedBefore(turn int) int {
	count, _ := slices.BinarySearchFunc(q.returned, turn, func(word Word, turn int) int { return cmp.Compare(word.turn, turn) })
	return count
}

// take removes up to count words whose turn is before end. A process gets its words in order, so one that
// has had a word with the id after gets none that stand before it.
func (q *queue) take(count, after, end int) ([]Word, error) {
	from, _ := slices.BinarySearchFunc(q.returned, after, func(word Word, id int) int { return cmp.Compare(word.ID, id+1) })
	to := max(from, min(from+count, q.returnedBefore(end)))
	words := make([]Word, 0, min(count, q.waiting(end)))
	words = append(words, q.returned[from:to]...)
	if from == 0 {
		q.returned = q.returned[to:]
	} else {
		q.returned = slices.Delete(q.returned, from, to)
	}
	for len(words) < count && q.issued < min(end, q.total) {
		word, err, _ := q.read()
		if err != nil {
			return words, err
		}
		word.turn = q.issued
		q.issued++
		words = append(words, word)
	}
	return words, nil
}

func (q *queue) giveBack(words []Word) {
	if len(words) == 0 {
		return
	}
	q.returned = slices.Concat(words, q.returned)
	slices.SortFunc(q.returned, func(a, b Word) int { return cmp.Compare(a.turn, b.turn) })
}
