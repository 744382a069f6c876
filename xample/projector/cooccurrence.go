package projector

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// coOccurrence is a morpheme or allomorph co-occurrence rule.
type coOccurrence struct {
	element    *hcxml.Element
	ofMorpheme bool
	others     []string // ids
}

func (p *projection) readCoOccurrence() {
	for _, element := range p.grammar.Language.All("MorphemeCoOccurrenceRules", "*") {
		rule := &coOccurrence{element, true, element.IDs("otherMorphemes")}
		for _, id := range rule.others {
			resolve(p, p.morphemes, element, id)
		}
		if primary, ok := resolve(p, p.morphemes, element, element.Attr("primaryMorpheme")); ok {
			primary.coOccurrence = append(primary.coOccurrence, rule)
		}
	}
	for _, element := range p.grammar.Language.All("AllomorphCoOccurrenceRules", "*") {
		rule := &coOccurrence{element, false, element.IDs("otherAllomorphs")}
		for _, id := range rule.others {
			resolve(p, p.allomorphs, element, id)
		}
		if primary, ok := resolve(p, p.allomorphs, element, element.Attr("primaryAllomorph")); ok {
			primary.coOccurrence = append(primary.coOccurrence, rule)
		}
	}
}

func (c *coOccurrence) isAdjacent() bool {
	return strings.HasPrefix(c.element.Attr("adjacency"), "adjacent")
}

// idOf is what the rule knows an allomorph by.
func (c *coOccurrence) idOf(a *allomorph) string {
	if c.ofMorpheme {
		return a.owner.id
	}
	return a.id
}

// isMet applies the rule to a word's ids, as HermitCrab does: it scans from the far side up to the
// first occurrence of key.
func (c *coOccurrence) isMet(key string, word []string) bool {
	others, adjacency := slices.Clone(c.others), c.element.Attr("adjacency")
	if strings.HasSuffix(adjacency, "Right") {
		slices.Reverse(others)
		slices.Reverse(word)
	}
	for i, id := range word {
		at := slices.Index(others, id)
		if adjacency != "anywhere" && id == key {
			break
		}
		if at < 0 || adjacency != "anywhere" && at > 0 {
			continue
		}
		if next := append(slices.Clip(others), key)[1]; c.isAdjacent() && (i+1 == len(word) || word[i+1] != next) {
			break
		}
		others = slices.Delete(others, at, at+1)
	}
	return (len(others) == 0) == (c.element.Attr("type") == "require")
}

// morphOrder is a register that holds as much of the word's list of allomorphs as one rule can see.
type morphOrder struct {
	rule     *coOccurrence
	key      string
	register *register
}

// bystander stands for one or more morphs that the rule does not name.
const bystander = "?"

func (p *projection) coOccurrenceAtom(rule *coOccurrence, user *allomorph) *atom {
	key := rule.idOf(user)
	return p.atom(fmt.Sprintf("%p %s", rule, key), rule.element, func() check {
		order := &morphOrder{rule, key, p.machine.add(rule.element, fmt.Sprint("morphs around ", key), "")}
		order.register.view = func(value string) string {
			word := strings.Fields(value)
			for i, token := range word {
				if a := p.allomorphs[token]; a != nil {
					word[i] = rule.idOf(a)
				}
			}
			return yesNo(rule.isMet(key, word))
		}
		p.orders = append(p.orders, order)
		p.checkOrder(order)
		return func(read func(*register) string) bool { return read(order.register) == "yes" }
	})
}

func (o *morphOrder) names(a *allomorph) bool {
	return o.rule.idOf(a) == o.key || slices.Contains(o.rule.others, o.rule.idOf(a))
}

// tokens are what the register notes of some pieces. HermitCrab lists an allomorph only at its first
// piece, so one that can occur twice must be known again even where the rule does not name it.
func (p *projection) tokens(o *morphOrder, pieces []piece, listed map[*allomorph]bool) (tokens []string) {
	for _, piece := range pieces {
		a := piece.allomorph
		if a == nil || listed[a] {
			continue
		}
		listed[a] = true
		switch repeats := p.control.before(a.owner, a.owner); {
		case o.names(a) && o.rule.ofMorpheme && !repeats && (a.owner.kind != rootEntry || p.mostRoots() == 1):
			tokens = append(tokens, a.owner.id)
		case o.names(a), o.rule.isAdjacent() && repeats:
			tokens = append(tokens, a.id)
		case o.rule.isAdjacent():
			tokens = append(tokens, bystander)
		}
	}
	return tokens
}

func (p *projection) noteOrder(o *morphOrder, s *step) []action {
	listed := map[*allomorph]bool{}
	left, right := p.tokens(o, s.left, listed), p.tokens(o, s.right, listed)
	if len(left)+len(right) == 0 || s.isInfixMarker() {
		return nil
	}
	return []action{o.register.update(fmt.Sprint(left, right), func(value string) (string, bool) {
		var word []string
		for _, token := range slices.Concat(left, strings.Fields(value), right) {
			if token == bystander || !slices.Contains(word, token) {
				word = append(word, token)
			}
		}
		return strings.Join(slices.Compact(word), " "), true
	})}
}

// checkOrder refuses what would need the register to know every root, or where a zero affix is listed.
func (p *projection) checkOrder(o *morphOrder) {
	if o.rule.element.Attr("adjacency") == "anywhere" {
		return
	}
	namesRoot := slices.ContainsFunc(append(slices.Clip(o.rule.others), o.key), func(id string) bool {
		return p.morphemes[id] != nil && p.morphemes[id].kind == rootEntry || p.allomorphs[id] != nil && p.allomorphs[id].owner.kind == rootEntry
	})
	for _, rule := range p.control.used {
		if rule.has(func(a *allomorph) bool { return a.isZero() && (o.names(a) || o.rule.isAdjacent()) }) {
			p.refuse(o.rule.element, "it depends on the place of %s, an affix with no segment or boundary; give that a null boundary such as ^0", rule.id)
		}
		if rule.kind == compoundingRule && o.rule.isAdjacent() && (p.canRepeatRootBetween(o, rule) || namesRoot && p.mostRoots() > 2) {
			p.refuse(o.rule.element, "adjacency across a root of the compounding rule %s, which HermitCrab overlooks if the word has that root twice", rule.id)
		}
	}
}

// canRepeatRootBetween reports whether a compound's second root can stand between two named affixes.
func (p *projection) canRepeatRootBetween(o *morphOrder, compound *morpheme) bool {
	onLeft := func(a *allomorph) bool { return a.left != nil || a.isInfix() }
	onRight := func(a *allomorph) bool { return a.right != nil || a.isInfix() }
	named := func(onSide func(*allomorph) bool, inOrder func(*morpheme) bool) bool {
		return slices.ContainsFunc(p.control.used, func(rule *morpheme) bool {
			return inOrder(rule) && rule.has(func(a *allomorph) bool { return o.names(a) && onSide(a) })
		})
	}
	earlier := func(rule *morpheme) bool { return p.control.before(rule, compound) || rule.has((*allomorph).isInfix) }
	later := func(rule *morpheme) bool { return p.control.before(compound, rule) }
	either := func(rule *morpheme) bool { return earlier(rule) || later(rule) }
	betweenSuffixes := named(onRight, earlier) && named(onRight, later)
	betweenPrefixes := named(onLeft, earlier) && named(onLeft, later) && p.mostRoots() > 2
	return compound.has(onRight) && betweenSuffixes || compound.has(onLeft) && (betweenPrefixes || named(onLeft, earlier) && named(onRight, either))
}
