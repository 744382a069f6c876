package timing

import (
	"errors"
	"fmt"
	"math"

	"morphshim/internal/tool/verdict"
)

const (
	// Two processes of one build may differ by a few percent, and two starts by this many seconds.
	leastRatio   = 1.1
	leastSeconds = 0.05
)

// IsTooSlow is false without a limit.
func (t *Timing) IsTooSlow() bool {
	return t.isOverLimit() && t.Adapter-t.Limit*t.Reference >= leastSeconds
}

func (t *Timing) isOverLimit() bool { return t.Limit > 0 && t.Ratio > t.Limit }

// Err is nil if the sides were timed, and any limit held.
func (t *Timing) Err() error {
	switch {
	case t.IsTooSlow():
		return verdict.ErrFailed
	case t.Laps == 0:
		return errors.New("the sides were not timed, as they did not answer their words on every lap")
	case t.isOverLimit():
		return errors.New("--max-slowdown was not checked, as the adapter is over it by only a few milliseconds; give more words")
	}
	return nil
}

func (t *Timing) verdict() string {
	switch {
	case !t.isClear, math.Abs(t.Adapter-t.Reference) < leastSeconds:
	case t.Ratio > leastRatio:
		return "slower"
	case t.Ratio < 1/leastRatio:
		return "faster"
	}
	return "no clear difference in speed"
}

// Lines say which side is faster, and on which words.
func (t *Timing) Lines() (lines []string) {
	if t.Laps == 0 {
		return nil
	}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	reference, tested := t.results[0].Sides()
	add("time: %s for %s, %s for %s", seconds(t.Reference), reference, seconds(t.Adapter), tested)
	add("%s: %s takes %.2f times as long (%.2f to %.2f, over %d laps)", t.verdict(), tested, t.Ratio, t.Low, t.High, t.Laps)
	if t.IsTooSlow() {
		add("[SLOW] that is over --max-slowdown %v", t.Limit)
	}
	if len(t.Changed) > 0 {
		add("words whose time changed most, from %s to %s:", reference, tested)
	}
	for _, w := range t.Changed {
		where := ", in " + w.Run
		if len(t.results) == 1 {
			where = ""
		}
		add("    %s: %d ms to %d ms%s", w.Word, w.Reference, w.Adapter, where)
	}
	return lines
}

func seconds(value float64) string {
	if value < 1 {
		return fmt.Sprintf("%.0f ms", 1000*value)
	}
	return fmt.Sprintf("%.1f s", value)
}
