package lookup

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// flag is a flag diacritic, such as @U.CASE.NOM@: it reads no input, but sets or tests a feature.
type flag struct {
	symbol         int
	operation      byte
	feature, value string
}

var flagForm = regexp.MustCompile(`^@([PNRDCUE])\.([^.@]+)(?:\.([^@]+))?@$`)

// readFlag returns nil for an ordinary symbol.
func readFlag(symbol int, text string) *flag {
	parts := flagForm.FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	return &flag{symbol, parts[1][0], parts[2], parts[3]}
}

// setting is what a feature holds. The zero value is a feature that is not set.
type setting struct {
	value   string
	negated bool // it is anything but value
}

// apply does what foma does with the flag.
func (f *flag) apply(old setting) (result setting, passes bool) {
	own := setting{value: f.value}
	agrees := old.value != "" && (old.value == f.value) != old.negated
	switch f.operation {
	case 'P', 'N':
		return setting{f.value, f.operation == 'N'}, true
	case 'C':
		return setting{}, true
	case 'U':
		return own, old.value == "" || agrees
	case 'R':
		return old, old.value != "" && (f.value == "" || old == own)
	case 'D':
		return old, old.value == "" || f.value != "" && !agrees
	}
	return old, true // E compares two features, which is left to foma
}

// maxFlagStates bounds the pairs of a state and flag values that are followed around one loop.
const maxFlagStates = 50_000

// withFlagValues unrolls a group of arcs: each new state is an old one together with what the features
// hold there. A loop among the new arcs is one that its flags do not end.
func withFlagValues(arcs []silentArc) (unrolled []silentArc, stateOf []int, complete bool) {
	arcsAt := map[int][]silentArc{}
	possible := map[string][]setting{} // all that a feature may hold on entering the loop, as its flags see it
	for _, arc := range arcs {
		arcsAt[arc.source] = append(arcsAt[arc.source], arc)
		if f := arc.flag; f != nil {
			const other = "@"
			for _, s := range []setting{{}, {other, false}, {other, true}, {f.value, false}, {f.value, f.value != ""}} {
				if !slices.Contains(possible[f.feature], s) {
					possible[f.feature] = append(possible[f.feature], s)
				}
			}
		}
	}

	var held []map[string]setting // a feature is missing until a flag has looked at it
	numbers := map[string]int{}
	number := func(state int, features map[string]setting) int {
		key := fmt.Sprint(state, features)
		if _, known := numbers[key]; !known {
			numbers[key] = len(stateOf)
			stateOf, held = append(stateOf, state), append(held, features)
		}
		return numbers[key]
	}
	for _, arc := range arcs {
		number(arc.source, map[string]setting{})
	}
	limit := len(stateOf) + maxFlagStates
	for at := 0; at < len(stateOf) && at < limit; at++ {
		for _, arc := range arcsAt[stateOf[at]] {
			for _, features := range arc.flag.results(held[at], possible) {
				unrolled = append(unrolled, silentArc{at, number(arc.target, features), arc.flag, arc.writes})
			}
		}
	}
	return unrolled, stateOf, len(stateOf) <= limit
}

// results lists what the features can hold after the flag, which may be nil.
func (f *flag) results(features map[string]setting, possible map[string][]setting) (results []map[string]setting) {
	if f == nil {
		return []map[string]setting{features}
	}
	before := possible[f.feature]
	if known, found := features[f.feature]; found {
		before = []setting{known}
	}
	var seen []setting
	for _, old := range before {
		if result, passes := f.apply(old); passes && !slices.Contains(seen, result) {
			seen = append(seen, result)
			after := maps.Clone(features)
			after[f.feature] = result
			results = append(results, after)
		}
	}
	return results
}
