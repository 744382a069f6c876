package projector

import (
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// environment is a condition on what surrounds a morph in the finished word.
type environment struct {
	element     *hcxml.Element
	identity    string
	excluded    bool
	left, right side
}

// side has its items in order from the morph outwards.
type side struct {
	items  []item
	atEdge bool // the word ends after them
}

func (p *projection) readEnvironments(owner *hcxml.Element, table *hcxml.Table) (environments []environment, identity string) {
	var identities []string
	for _, kind := range []string{"RequiredEnvironments", "ExcludedEnvironments"} {
		for _, element := range owner.All(kind, "Environment") {
			left, leftIdentity := p.readSide(element.First("LeftEnvironment", "PhoneticTemplate"), table, "initialBoundaryCondition", "finalBoundaryCondition")
			right, rightIdentity := p.readSide(element.First("RightEnvironment", "PhoneticTemplate"), table, "finalBoundaryCondition", "initialBoundaryCondition")
			slices.Reverse(left.items)
			for _, i := range left.items {
				slices.Reverse(i.classes)
			}
			identity := kind + leftIdentity + " _ " + rightIdentity
			environments = append(environments, environment{element, identity, kind == "ExcludedEnvironments", left, right})
			identities = append(identities, identity)
		}
	}
	slices.Sort(identities)
	return environments, strings.Join(slices.Compact(identities), "\n")
}

func (p *projection) readSide(template *hcxml.Element, table *hcxml.Table, outerEdge, innerEdge string) (side, string) {
	sequence := p.readPattern(template.First("PhoneticSequence"), table)
	s := side{sequence.items, template.Is(outerEdge)}
	if template.Is(innerEdge) {
		p.refuse(template, "%s on the side next to the morph", innerEdge)
	}
	if sequence.identity != "" && sequence.isNullable() && !s.atEdge {
		p.refuse(template, "every item of the environment is optional")
	}
	return s, yesNo(s.atEdge) + sequence.identity
}

// term is one item of an XAmple environment: a class of segments or, if that is nil, the word's edge.
type term struct {
	class    *hcxml.Character
	afterGap bool // any segments may come first
}

// context is one XAmple environment, each side from the morph outwards.
type context struct {
	element     *hcxml.Element
	left, right []term
}

const maxAlternatives = 400

// alternatives spells a side's repeats out.
func (p *projection) alternatives(at *hcxml.Element, s side) [][]term {
	p.checkRepeats(at, s.items)
	type draft struct {
		terms []term
		gap   bool
	}
	drafts := []draft{{}}
	for index, i := range s.items {
		most := i.most
		switch {
		case !s.atEdge && (pattern{items: s.items[index+1:]}).isNullable():
			most = i.least // what follows does not matter
		case most == unbounded && p.matchesAnySegment(i):
			most = i.least
		case most == unbounded:
			most = max(i.least, p.longestRun(i.classes)/len(i.classes))
		}
		var longer []draft
		for _, d := range drafts {
			for count := 0; count <= most; count++ {
				if count >= i.least {
					longer = append(longer, draft{d.terms, d.gap || i.most == unbounded && p.matchesAnySegment(i)})
				}
				for _, class := range i.classes {
					d = draft{terms: append(slices.Clip(d.terms), term{class, d.gap})}
				}
			}
		}
		if drafts = longer; len(drafts) > maxAlternatives {
			p.refuse(at, "its repeats can match in over %d ways", maxAlternatives)
			return nil
		}
	}
	alternatives := make([][]term, len(drafts))
	for i, d := range drafts {
		if alternatives[i] = d.terms; s.atEdge && !d.gap {
			alternatives[i] = append(slices.Clip(d.terms), term{})
		}
	}
	return alternatives
}

// longestRun bounds the segments of some classes that any word has in a row: XAmple cannot repeat a
// class, but no word of the grammar needs more repeats than this.
func (p *projection) longestRun(classes []*hcxml.Character) int {
	partial := 0 // the longest run in a form that also has other segments
	longestWhole := func(m *morpheme) (whole int) {
		for _, a := range m.allomorphs {
			total := 0
			for _, f := range a.forms() {
				run, segments := 0, f.segments()
				for _, n := range segments {
					if run++; !slices.ContainsFunc(classes, func(c *hcxml.Character) bool { return c.Subsumes(n.Character) }) {
						run = 0
					}
					partial = max(partial, run)
				}
				if run == len(segments) {
					total += run
				}
			}
			whole = max(whole, total)
		}
		return whole
	}
	longestRoot, total := 0, 0
	for _, root := range p.roots {
		longestRoot = max(longestRoot, longestWhole(root))
	}
	for _, rule := range p.control.used {
		total += longestWhole(rule) * p.control.mostUses(rule)
	}
	return total + longestRoot*p.mostRoots() + 2*partial
}

// passOver returns what is left of alternatives once they have matched known nodes, given outwards.
func passOver(alternatives [][]term, known form) [][]term {
	for _, n := range known.segments() {
		var rest [][]term
		for _, terms := range alternatives {
			if len(terms) == 0 || terms[0].afterGap {
				rest = append(rest, terms)
			}
			if len(terms) > 0 && terms[0].class != nil && terms[0].class.Subsumes(n.Character) {
				rest = append(rest, terms[1:])
			}
		}
		alternatives = rest
	}
	return alternatives
}
