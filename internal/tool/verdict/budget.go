package verdict

import "morphshim/internal/tool/adapter"

// Two equal engines that vary look different at first. So nothing is held against a side until the other has had a
// fair chance to do the same. A smaller budget gives less of a chance, and never a wider excuse.

// Budget is how often a side may be asked for one word.
type Budget struct {
	Steady int // after so many tries with one outcome, a side is taken to have no other
	Most   int // for what comes only now and then
	Lists  int // for a failure that belongs to no word, so that each try is the whole list
}

var (
	// Full is the budget behind every exit status.
	Full = Budget{Steady: 20, Most: 400, Lists: 100}
	// Hurried takes over from Full when its tries have taken too long.
	Hurried = Budget{Steady: 20, Most: 40, Lists: 3}
	// Few is for words that no longer decide the exit status, and Twice for each cut while shrinking.
	Few   = Budget{Steady: 3, Most: 3}
	Twice = Budget{Steady: 2, Most: 2}
)

// rare is the "once in 20 tries" below which an odd answer may be excused.
const rare = 20

// tries is how many each side needs before a ruling stands.
type tries struct{ reference, adapter int }

// fairChance is enough tries to see, many times over, what the other side has done in some of its own.
func (b Budget) fairChance(times int, of adapter.Outcomes) int {
	return min(b.Most, b.Steady*max(b.Steady, of.Tries())/times)
}

// askAgainIfUnsure turns a ruling into AskAgain while a side lacks the tries that it needs.
func (b Budget) askAgainIfUnsure(r Ruling, reference, tested adapter.Outcomes) Ruling {
	// A timeout costs minutes, so one more confirms it, unless both sides have one.
	mostHangs := 2
	if reference.Count(adapter.Hung) > 0 && tested.Count(adapter.Hung) > 0 {
		mostHangs = b.Steady
	}
	r.AskReference = reference.Tries() < r.needs.reference && reference.Count(adapter.Hung) < mostHangs
	r.AskAdapter = tested.Tries() < r.needs.adapter && tested.Count(adapter.Hung) < mostHangs
	if r.AskReference || r.AskAdapter {
		r.Verdict = AskAgain
	}
	return r
}
