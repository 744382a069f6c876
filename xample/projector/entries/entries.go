// Package entries is the sixth pass. It plans the dictionary: an entry for each side of each step that some
// word can take, with its spellings and string environments. It refuses only a grammar that is too large.
package entries

import (
	"math"
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/features"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/order"
	"morphshim/xample/projector/refusal"
	"morphshim/xample/projector/register"
	"morphshim/xample/projector/steps"
)

// Lexicon is the result of the pass, and all that the writer gets.
type Lexicon struct {
	Entries  []Entry
	Alphabet *alphabet.Alphabet

	// What one word can have at most. A null is an entry without letters.
	MostAffixes, MostNulls, MostRoots int

	Final       *register.Program  // makes a stem a word
	SpareRoots  *register.Register // the shim starts it from MaxRoots
	Changes     []*steps.Change
	CopiedForms int // how many different forms the copies have
}

// Entry is a root, a prefix or a suffix.
type Entry struct {
	Step      *steps.Step
	Program   *register.Program
	Side      steps.Side
	Pieces    []steps.Piece
	Spellings []string // several where a node stands for several segments
	Where     Condition

	FirstOrder, LastOrder int  // an affix's order classes, of which an inner affix has a lower one
	AppliesOnce           bool // XAmple's own tests keep its rule to one use

	Shape        string // as a signature has it
	RunsTogether bool   // its spelling reads as other characters, as s and h may read as sh
}

const (
	maxSpellings = 512
	maxNullRows  = 100_000
)

type planner struct {
	*grammar.Grammar
	*order.Order
	*steps.Steps
	refused    refusal.List
	spelledOut map[string]sides          // by the identity of an environment
	shapes     map[*hcxml.Table][]string // of each node
}

// Of is the pass.
func Of(g *grammar.Grammar, o *order.Order, listed *steps.Steps, plan *features.Plan) (*Lexicon, error) {
	p := planner{Grammar: g, Order: o, Steps: listed, refused: refusal.List{}, spelledOut: map[string]sides{}, shapes: map[*hcxml.Table][]string{}}
	lexicon := &Lexicon{
		Alphabet: g.Alphabet, MostAffixes: 1, MostRoots: o.MostRoots(),
		Final: plan.Final, SpareRoots: plan.SpareRoots, Changes: listed.Changes, CopiedForms: listed.CopiedForms,
	}
	for _, rule := range o.Used {
		lexicon.MostAffixes += o.MostUses(rule)
	}
	empty, onlyBoundaries := map[*steps.Step]int{}, map[*steps.Step]int{} // apart, as only the latter are copied
	for _, s := range listed.All {
		where := steps.BySide[Condition]{steps.Left: p.conditionOf(s.Pieces[steps.Left]), steps.Right: p.conditionOf(s.Pieces[steps.Right])}
		if len(where[steps.Left]) == 0 || len(where[steps.Right]) == 0 || plan.Programs[s].Impossible {
			continue
		}
		for _, side := range steps.Sides {
			form := steps.FormOf(s.Pieces[side])
			switch {
			case s.Pieces[side] == nil:
				continue
			case form == nil:
				empty[s]++
			case len(form.Segments()) == 0:
				onlyBoundaries[s]++
			}
			entry := p.entry(s, side, form)
			entry.Program, entry.Where = plan.Programs[s], where[side]
			lexicon.Entries = append(lexicon.Entries, entry)
		}
	}
	lexicon.MostNulls = p.mostInWord(func(s *steps.Step) int { return empty[s] }) + p.mostInWord(func(s *steps.Step) int { return onlyBoundaries[s] })
	p.checkNullCopies(lexicon)
	return lexicon, p.refused.Err()
}

func (p planner) entry(s *steps.Step, side steps.Side, form grammar.Form) Entry {
	rule := s.Rule()
	e := Entry{
		Step: s, Side: side, Pieces: s.Pieces[side], Spellings: p.spellings(s.Allomorph.Element, form),
		FirstOrder: 2 * p.Rank[rule], LastOrder: 2 * p.Rank[rule],
		AppliesOnce: features.IsCountedByTest(p.Order, rule) && s.Spells == nil,
		Shape:       p.shapeOf(form, rule.Stratum), RunsTogether: p.RunsTogether(form),
	}
	if p.Leads(rule, rule) || s.Allomorph.IsChange { // an entry of the same rank can stand beside it
		e.LastOrder++
	}
	return e
}

// shapeOf writes a form as HermitCrab does, with the character table of the root's stratum.
func (p planner) shapeOf(form grammar.Form, home *grammar.Stratum) (shape string) {
	for len(home.Roots) == 0 { // all the tables below write an affix alike
		home = p.Strata[home.Depth-1]
	}
	if p.shapes[home.Table] == nil {
		for _, n := range p.Nodes {
			p.shapes[home.Table] = append(p.shapes[home.Table], home.Table.ShapeOf(n.Character))
		}
	}
	for _, n := range form {
		shape += p.shapes[home.Table][n.Index]
	}
	return shape
}

// checkNullCopies bounds XAmple's search, which tries every row of the null entries on one side of a rule's copy.
func (p planner) checkNullCopies(l *Lexicon) {
	type copyOf struct {
		rule *grammar.Morpheme
		side steps.Side
	}
	nulls := map[copyOf]float64{}
	for _, e := range l.Entries {
		if rule := e.Step.Rule(); e.Step.Spells != nil && slices.Contains(e.Spellings, "") {
			nulls[copyOf{rule, e.Side}]++
			if math.Pow(nulls[copyOf{rule, e.Side}], float64(l.MostNulls)) > maxNullRows {
				p.refused.Add(rule.Element, "the null affixes and boundaries that it copies can stand in over %d orders", maxNullRows)
			}
		}
	}
}

// mostInWord bounds the sum of some size over the steps of one word.
func (p planner) mostInWord(size func(*steps.Step) int) int {
	root, copied, largest := 0, 0, map[*grammar.Morpheme]int{}
	for _, s := range p.All {
		switch {
		case s.IsRoot():
			root = max(root, size(s))
		case s.Spells != nil:
			copied = max(copied, size(s))
		default:
			largest[s.Rule()] = max(largest[s.Rule()], size(s))
		}
	}
	total := root
	for _, rule := range p.Used {
		total += largest[rule] * p.MostUses(rule)
	}
	// A copy has at most what the stem has, the ends of the entries that its parts cut, and what is inserted beyond it.
	for level := 0; copied > 0 && level <= p.Changes[len(p.Changes)-1].Level; level++ {
		most := 0
		for _, c := range p.Changes {
			copies := len(slices.DeleteFunc(slices.Clone(steps.Sides), func(side steps.Side) bool { return !c.Copies(side) }))
			if c.Level == level {
				most = max(most, copies*(total+copied*(len(c.Parts)+1)))
			}
		}
		total += most
	}
	return total
}

func (p planner) spellings(at *hcxml.Element, f grammar.Form) []string {
	spellings := []string{""}
	for _, n := range f.Segments() {
		if len(spellings)*len(n.Surfaces) > maxSpellings {
			p.refused.Add(at, "its segments can be spelled in over %d ways", maxSpellings)
			return nil
		}
		var longer []string
		for _, start := range spellings {
			for _, surface := range n.Surfaces {
				longer = append(longer, start+p.Alphabet.Codes[surface])
			}
		}
		spellings = longer
	}
	return spellings
}
