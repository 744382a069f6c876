// Package pool does tasks side by side, and gives their results in order.
package pool

import (
	"iter"
	"sync"
)

// Task is one piece of work.
type Task[T any] struct {
	Do     func() T
	IsSlow bool // it starts before the others, so that it does not finish alone
}

// InOrder does so many tasks at once, and yields each result once all before it are there. It does every task, so
// one that is no longer wanted must return at once. No result is then lost because an earlier task was stopped.
func InOrder[T any](jobs int, tasks []Task[T]) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		results, queue := make([]chan T, len(tasks)), make(chan int, len(tasks))
		for _, isSlow := range []bool{true, false} {
			for i, task := range tasks {
				if task.IsSlow == isSlow {
					results[i] = make(chan T, 1)
					queue <- i
				}
			}
		}
		close(queue)
		var workers sync.WaitGroup
		defer workers.Wait()
		for range jobs {
			workers.Go(func() {
				for i := range queue {
					results[i] <- tasks[i].Do()
				}
			})
		}
		for i, result := range results {
			if !yield(i, <-result) {
				return
			}
		}
	}
}
