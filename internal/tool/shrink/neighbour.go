package shrink

import (
	"cmp"

	"morphshim/internal/contract"
	"morphshim/internal/tool/compare"
)

// neighbourOf picks a word on which the sides agree, and which is most like the given one. One that parses is
// best, as it shows that the rest of the grammar works. It is empty if there is none.
func neighbourOf(p *compare.Pair, word string) (best string) {
	rank := func(other string) int {
		if p.Reference.Of[other].First().Parses() {
			return 0
		}
		return 1
	}
	for _, other := range p.Words {
		if other == word || p.Reference.Of[other].First().Status != contract.OK || !p.Agrees(other) {
			continue
		}
		if best == "" || cmp.Or(rank(other)-rank(best), distance(word, other)-distance(word, best), compare.ByLength(other, best)) < 0 {
			best = other
		}
	}
	return best
}

// distance counts the bytes of two words that are outside their common start and end.
func distance(a, b string) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) + len(b)
}
