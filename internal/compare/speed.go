package compare

import (
	"errors"
	"fmt"
	"time"
)

// Timing is how long the sides take. It is times.json, too.
type Timing struct {
	Reference float64    `json:"reference_s"` // for all the words
	Adapter   float64    `json:"adapter_s"`
	*Ratio               // nil if too few laps were run; the totals are then the comparison's own
	Laps      int        `json:"laps"`
	Words     int        `json:"words"`
	Timed     int        `json:"words_timed"`
	Limit     float64    `json:"max_slowdown,omitzero"`
	Changed   []WordTime `json:"changed"`

	subject *Subject // any, for the wording
	runs    int
}

// estimate scales the laps that were run up to all of them.
func (t *Timing) estimate(laps []*lap, all []lapTimes, apart []WordTime) {
	var total, timed time.Duration
	var reference, apartReference, apartAdapter float64
	for _, l := range laps {
		if total += l.cost; len(l.times) > 0 {
			timed, t.Timed = timed+l.cost, t.Timed+len(l.words)
		}
		for _, times := range l.times {
			reference += times.reference / float64(len(l.times))
		}
	}
	reference *= float64(total) / float64(timed)
	for _, w := range apart {
		apartReference += float64(w.Reference) / 1000
		apartAdapter += float64(w.Adapter) / 1000
	}
	t.Reference, t.Laps, t.Timed = reference+apartReference, len(all), t.Timed+len(apart)
	overall := func(ratio float64) float64 { return (ratio*reference + apartAdapter) / t.Reference }
	sampled := ratioOf(all)
	t.Ratio = &Ratio{Value: overall(sampled.Value), Low: overall(sampled.Low), High: overall(sampled.High)}
	t.Adapter = t.Value * t.Reference
}

// IsTooSlow is false without a limit.
func (t *Timing) IsTooSlow() bool {
	return t != nil && t.Limit > 0 && t.Ratio != nil && t.Value > t.Limit
}

// Err is nil unless a limit was broken, or could not be checked.
func (t *Timing) Err() error {
	switch {
	case t.IsTooSlow():
		return ErrDiffers
	case t != nil && t.Limit > 0 && (t.Ratio == nil || t.Timed < t.Words):
		return errors.New("--max-slowdown was not checked, as the sides did not answer their words often enough to be timed")
	}
	return nil
}

// Lines say which side is faster, and on which words.
func (t *Timing) Lines() (lines []string) {
	if t == nil || t.Words == 0 {
		return nil
	}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(t.subject.word(format), args...)) }
	basis := ""
	if t.Ratio != nil && t.Timed < t.Words {
		basis = fmt.Sprintf(", estimated from %d of the %d words", t.Timed, t.Words)
	}
	add("time: %s for the reference, %s for the adapter%s", seconds(t.Reference), seconds(t.Adapter), basis)
	if r := t.Ratio; r == nil {
		add("not a fair test, as the reference may have had more calls and no lap was quick enough; --max-slowdown times the sides in turns, however long that takes")
	} else {
		add("%s: the adapter takes %.2f times as long (%.2f to %.2f, over %d laps)", r.verdict(), r.Value, r.Low, r.High, t.Laps)
	}
	if t.IsTooSlow() {
		add("[SLOW] that is over --max-slowdown %v", t.Limit)
	}
	if len(t.Changed) > 0 {
		add("words whose time changed most, from the reference to the adapter:")
	}
	for _, w := range t.Changed {
		where := ", in " + w.Run
		if t.runs == 1 {
			where = ""
		}
		add("    %s: %d ms to %d ms%s", w.Word, w.Reference, w.Adapter, where)
	}
	return lines
}

func (r Ratio) verdict() string {
	switch {
	case r.isSlower():
		return "slower"
	case r.isFaster():
		return "faster"
	}
	return "no clear difference in speed"
}

func seconds(value float64) string {
	if value < 1 {
		return fmt.Sprintf("%.0f ms", 1000*value)
	}
	return fmt.Sprintf("%.1f s", value)
}
