package batch

import (
	"context"
	"time"
)

const (
	// window bounds the words in flight, and with them memory.
	window = 1 << 17
	// stallTime is how long a full window may stand still. The engines' input is then ended, which
	// makes one that holds its answers back give them, and new processes take the rest.
	stallTime = 250 * time.Millisecond
	maxHand   = 256
)

// deal hands the words out in turn. Small hands spread slow words evenly over the processes.
func (b *batch) deal(ctx context.Context, start int, feeds []*feed) {
	defer func() {
		for _, f := range feeds {
			close(f.hands)
		}
	}()
	size := max(1, min(maxHand, b.job.WordCount/(16*len(feeds))))
	var hand []Word
	turn := 0
	for word, err := range b.words.all() {
		if err != nil {
			b.ledger.stop(err)
			return
		}
		if word.ID < start {
			continue
		}
		if hand == nil {
			hand = make([]Word, 0, size)
		}
		if hand = append(hand, word); len(hand) < size && word.ID+1 < b.words.count {
			continue
		}
		b.awaitRoom(ctx, int64(hand[0].ID), feeds)
		if int64(hand[0].ID) >= b.ledger.limit.Load() || !feeds[turn%len(feeds)].give(ctx, hand) {
			return
		}
		hand = nil
		turn++
	}
}

func (b *batch) awaitRoom(ctx context.Context, dealt int64, feeds []*feed) {
	written, moved := b.ledger.next.Load(), time.Now()
	for room := int64(window); dealt-written >= room && ctx.Err() == nil; time.Sleep(time.Millisecond) {
		if now := b.ledger.next.Load(); now != written {
			written, moved = now, time.Now()
		} else if room == window && (b.plan.WholeList || time.Since(moved) > stallTime) {
			room = 1 // until all is written, so that the next processes get a whole window
			for _, f := range feeds {
				f.give(ctx, nil)
			}
		}
	}
}

// feed is one worker's supply of words, in ascending order.
type feed struct {
	hands   chan []Word // a nil hand ends the current process's input
	backlog []Word      // taken, but not yet answered
	paused  bool        // the current process gets no more than the backlog
}

func newFeed() *feed { return &feed{hands: make(chan []Word, 4)} }

func (f *feed) give(ctx context.Context, hand []Word) bool {
	select {
	case f.hands <- hand:
		return true
	case <-ctx.Done():
		return false
	}
}

// take returns the next words for the current process, or nil if it is to get no more.
func (f *feed) take(ctx context.Context) []Word {
	if count := min(len(f.backlog), maxHand); count > 0 {
		hand := f.backlog[:count]
		f.backlog = f.backlog[count:]
		return hand
	}
	if f.paused {
		return nil
	}
	select {
	case hand := <-f.hands:
		f.paused = hand == nil
		return hand
	case <-ctx.Done():
		return nil
	}
}

// await reports whether there are words for a new process.
func (f *feed) await() bool {
	for open := true; len(f.backlog) == 0; f.paused = false {
		if f.backlog, open = <-f.hands; !open {
			return false
		}
	}
	return true
}
