package matcher

import (
	"regexp"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
)

// Some patterns can split one stem in two ways: "anything, a vowel | anything" fits both vowels of mime. Which one
// HermitCrab takes follows from how it makes its automaton deterministic, and from no rule of its own. In some
// patterns it even reports a split that does not fit. So this file lists what it was found to do, and any other
// such pattern is refused. TestChoicesAreThoseOfHermitCrab checks the list against hc.

// Choice is the split that HermitCrab takes.
type Choice int

const (
	// Unknown is for a pattern that must be refused.
	Unknown Choice = iota
	// Greedy gives each repeat all that it can, from the left: mime|.
	Greedy
	// GreedyButNotAtEnd is Greedy among the splits that leave the last repeat a segment, if there are any: mi|me.
	GreedyButNotAtEnd
)

// ChoiceOf is Greedy for a pattern that can match a stem in only one way.
func ChoiceOf(g *grammar.Grammar, parts []grammar.Pattern) Choice {
	var items [][]grammar.Item
	for _, part := range parts {
		items = append(items, part.Items)
	}
	if len(parts) < 2 || !isAmbiguous(g.Nodes, items) {
		return Greedy
	}
	shape, fixed := shapeOf(g, parts)
	if optionalThenRun.MatchString(shape) {
		return Greedy
	}
	found := betweenRuns.FindStringSubmatch(shape)
	if found == nil {
		return Unknown
	}
	all := slices.Concat(items...)
	if len(fixed) == 2 && !(isUnconstrained(all[0].Classes[0]) && isUnconstrained(all[len(all)-1].Classes[0])) {
		return Unknown
	}
	return choiceBetweenRuns(g, found[1], found[2], found[3], fixed)
}

// isUnconstrained is false for a class that lists every segment by name, which HermitCrab treats otherwise.
func isUnconstrained(class *hcxml.Character) bool {
	return class.Features != nil && len(class.Features) == 0
}

// shapeOf has a sign for each item, with | between the parts:
//
//	F  one segment of a class         *  any segments       N  any segments, between the optional null affixes
//	?  one or none                    +  at least one          that FieldWorks writes around them
//	x  anything else
func shapeOf(g *grammar.Grammar, parts []grammar.Pattern) (shape string, fixed []*hcxml.Character) {
	var signs []string
	for _, part := range parts {
		sign := ""
		for _, i := range part.Written {
			isRun := i.Most == grammar.Unbounded && !i.Classes[0].IsBoundary && g.MatchesAnySegment(i)
			switch {
			case i.Classes[0].IsBoundary:
				sign += "b"
			case isRun && i.Least <= 1:
				sign += []string{"*", "+"}[i.Least]
			case len(i.Classes) == 1 && i.Most == 1 && i.Least == 0:
				sign += "?"
			case len(i.Classes) == 1 && i.Most == 1:
				sign, fixed = sign+"F", append(fixed, i.Classes[0])
			default:
				sign += "x"
			}
		}
		signs = append(signs, strings.ReplaceAll(sign, "b*b", "N"))
	}
	return strings.Join(signs, "|"), fixed
}

var (
	optionalThenRun = regexp.MustCompile(`^b?(F\|?)?\?\|[*+N](\|?F)?$`)
	betweenRuns     = regexp.MustCompile(`^([*+N])(\|?F\|?|\|?F\|?F\|?)([*+N])$`)
)

// choiceBetweenRuns is for one or two fixed segments between two runs, as an infix has them.
func choiceBetweenRuns(g *grammar.Grammar, first, middle, last string, fixed []*hcxml.Character) Choice {
	startsPart, endsPart := strings.HasPrefix(middle, "|"), strings.HasSuffix(middle, "|")
	joinsFirst := !startsPart && first != "N"
	if len(fixed) == 1 {
		if joinsFirst && last != "+" {
			return GreedyButNotAtEnd
		}
		return Greedy
	}
	isAny := g.MatchesAnySegment(grammar.Item{Classes: fixed[:1]})
	areSame, areApart := fixed[0].Identity() == fixed[1].Identity() && !isAny, !fixed[0].Unifies(fixed[1])
	switch {
	case last == "+" && (endsPart || areSame), last == "*" && !endsPart:
		return Greedy
	case last == "+":
		return Unknown
	case !strings.Contains(middle, "F|F"), areApart, areSame && joinsFirst:
		return GreedyButNotAtEnd
	case areSame:
		return Greedy
	}
	return Unknown
}
