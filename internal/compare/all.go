package compare

import (
	"context"
	"sync"
)

// RunAll compares several subjects at once, and passes each result to show in their order. After an error it returns
// the results so far.
func (c *Comparer) RunAll(ctx context.Context, subjects []*Subject, jobs int, show func(*Result)) (results []*Result, err error) {
	type task struct {
		result *Result
		err    error
		done   chan struct{}
	}
	tasks, queue := make([]task, len(subjects)), make(chan int, len(subjects))
	for i := range subjects {
		tasks[i].done = make(chan struct{})
		queue <- i
	}
	close(queue)
	var workers sync.WaitGroup
	defer workers.Wait()
	working, stop := context.WithCancel(ctx)
	defer stop()
	for range jobs {
		workers.Go(func() {
			for i := range queue {
				if tasks[i].err = context.Cause(working); tasks[i].err == nil {
					tasks[i].result, tasks[i].err = c.Run(working, subjects[i])
				}
				close(tasks[i].done)
			}
		})
	}
	for i := range tasks {
		t := &tasks[i]
		<-t.done
		if t.err != nil && ctx.Err() == nil && i > 0 && jobs > 1 { // a side may since have shown that it is set up
			t.result, t.err = c.Run(working, subjects[i])
		}
		if t.err == nil || ctx.Err() != nil && t.result != nil && t.result.Compared+len(t.result.Findings) > 0 {
			show(t.result)
			results = append(results, t.result)
		}
		if t.err != nil && ctx.Err() == nil {
			return results, t.err
		} else if t.err != nil { // later subjects may have findings too
			err = t.err
		}
	}
	return results, err
}
