package pool

import (
	"testing"

	"morphshim/internal/dev/testkit"
)

func TestResultsKeepTheirOrderAndSlowTasksStartFirst(t *testing.T) {
	started := 0
	start := func() int { started++; return started }
	var places []int
	for _, place := range InOrder(1, []Task[int]{{Do: start}, {Do: start}, {Do: start, IsSlow: true}}) {
		places = append(places, place)
	}
	testkit.Equal(t, "when each started", places, []int{2, 3, 1})
}
