package projector

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// condition holds if any of its clauses does. Each clause becomes one allomorph line of an entry.
type condition []clause

// clause needs all of the present contexts and none of the absent.
type clause struct{ present, absent []context }

var always = condition{{}}

func (p *projection) both(at *hcxml.Element, a, b condition) condition {
	if len(a)*len(b) > maxAlternatives {
		p.refuse(at, "its environments, with those of the allomorphs before it, can match in over %d ways", maxAlternatives)
		return nil
	}
	var product condition
	for _, x := range a {
		for _, y := range b {
			product = append(product, clause{slices.Concat(x.present, y.present), slices.Concat(x.absent, y.absent)})
		}
	}
	return product
}

// holds is the condition on an entry's surroundings under which an environment is met, or is not, for
// a morph that has the nodes before and after it inside that entry.
func (p *projection) holds(e environment, want bool, before, after form) condition {
	before = slices.Clone(before)
	slices.Reverse(before)
	var contexts []context
	rights := passOver(p.alternativesOf(e).right, after)
	for _, left := range passOver(p.alternativesOf(e).left, before) {
		for _, right := range rights {
			contexts = append(contexts, context{e.element, left, right})
		}
	}
	certain := slices.ContainsFunc(contexts, func(c context) bool { return len(c.left)+len(c.right) == 0 })
	switch mustMatch := want != e.excluded; {
	case certain && mustMatch:
		return always
	case certain:
		return nil
	case !mustMatch:
		return condition{{absent: contexts}}
	}
	var matches condition
	for _, c := range contexts {
		matches = append(matches, clause{present: []context{c}})
	}
	return matches
}

type sideAlternatives struct{ left, right [][]term }

func (p *projection) alternativesOf(e environment) sideAlternatives {
	if _, known := p.spelledOut[e.identity]; !known {
		p.spelledOut[e.identity] = sideAlternatives{p.alternatives(e.element, e.left), p.alternatives(e.element, e.right)}
	}
	return p.spelledOut[e.identity]
}

// conditionOf says where an entry may stand. As in HermitCrab, every piece of a morph must meet one of
// its environments, required or excluded alike, and none of those of the allomorphs that outrank it.
func (p *projection) conditionOf(pieces []piece) condition {
	result := always
	for i, piece := range pieces {
		if piece.allomorph == nil || len(piece.allomorph.environments)+len(piece.rivals) == 0 {
			continue
		}
		before, after := formOf(pieces[:i]), formOf(pieces[i+1:])
		if environments := piece.allomorph.environments; len(environments) > 0 {
			var own condition
			for _, e := range environments {
				own = append(own, p.holds(e, true, before, after)...)
			}
			result = p.both(piece.allomorph.element, result, own)
		}
		for _, rival := range piece.rivals {
			for _, e := range rival.environments {
				result = p.both(piece.allomorph.element, result, p.holds(e, false, before, after))
			}
		}
	}
	return result
}

func formOf(pieces []piece) (whole form) {
	for _, piece := range pieces {
		whole = append(whole, piece.form...)
	}
	return whole
}

// writeClause uses that XAmple wants any one / environment, but the absence of every ~/ one.
func (p *projection) writeClause(c clause) string {
	var text strings.Builder
	for i, present := range c.present {
		if i == 0 {
			text.WriteString(p.writeContext("/", "_", present))
		} else {
			text.WriteString(p.writeContext("~/", "~_", present))
		}
	}
	for _, absent := range c.absent {
		text.WriteString(p.writeContext("~/", "_", absent))
	}
	return text.String()
}

func (p *projection) writeContext(marker, bar string, c context) string {
	words := func(terms []term) (outwards []string) {
		for _, t := range terms {
			if t.afterGap {
				outwards = append(outwards, "...")
			}
			outwards = append(outwards, p.writeClass(c.element, t.class))
		}
		return outwards
	}
	left := words(c.left)
	slices.Reverse(left)
	return "\n   " + strings.Join(slices.Concat([]string{marker}, left, []string{bar}, words(c.right)), " ")
}

// stringClass is a natural class as the surface segments that it has.
type stringClass struct {
	identity, reference string
	codes               []string
}

// noSegment is a code that no word has.
const noSegment = "=;"

func (p *projection) writeClass(at *hcxml.Element, class *hcxml.Character) string {
	if class == nil {
		return "#"
	}
	identity := class.Identity()
	if known := slices.IndexFunc(p.stringClasses, func(c stringClass) bool { return c.identity == identity }); known >= 0 {
		return p.stringClasses[known].reference
	}
	for _, n := range p.nodes {
		if slices.ContainsFunc(n.surfaces, func(surface *hcxml.Character) bool { return class.Subsumes(surface) != class.Subsumes(n.Character) }) {
			p.refuse(at, "it tells apart segments that look the same in a word, as a root pattern or an underspecified segment does")
		}
	}
	c := stringClass{identity: identity, reference: noSegment}
	for _, surface := range p.alphabet.distinct {
		if class.Subsumes(surface) {
			c.codes, c.reference = append(c.codes, p.alphabet.codes[surface]), p.alphabet.codes[surface]
		}
	}
	if len(c.codes) > 1 {
		c.reference = fmt.Sprintf("[Class%d]", len(p.stringClasses)+1)
	}
	p.stringClasses = append(p.stringClasses, c)
	return c.reference
}
