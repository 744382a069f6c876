package projector

import (
	"fmt"
	"slices"
	"strings"
)

// HermitCrab's search keeps one of several equal-looking states, with whatever that one had gathered
// (see analysisFilter). Which analyses survive can then depend on the order of its threads. These checks
// refuse a grammar unless the choice cannot matter.

// checkSharedRules is for a rule that the search can strip in two places.
func (p *projection) checkSharedRules(path string, overwritten bool) {
	var everGathered symbols
	for _, rule := range p.control.used {
		for _, value := range gathers(rule, path) {
			everGathered = everGathered.union(value)
		}
	}
	for _, rule := range p.control.used {
		if len(homesOf(rule)) < 2 {
			continue
		}
		// A part of speech that the slots' rules require themselves is gathered either way.
		gatheredAnyway := everGathered != p.features.used[path] && !slices.ContainsFunc(p.control.used, func(other *morpheme) bool {
			sharesTemplate := slices.ContainsFunc(other.templates, func(t *template) bool { return slices.Contains(rule.templates, t) })
			return sharesTemplate && (other.required[path] == "" || other.kind == realizationalRule)
		})
		matters := path == posPath && !gatheredAnyway && slices.ContainsFunc(p.control.used, func(inner *morpheme) bool {
			return p.control.before(inner, rule) && clashes(inner, rule, path) && (inner.output[path] != "" || !slices.Equal(inner.templates, rule.templates))
		})
		if overwritten || matters {
			p.refuse(rule.element, "it applies in several templates or also outside them, and HermitCrab's answers depend on which it tries first")
		}
	}
}

// checkMerging is for a stratum that the search can leave in two ways with the same stem.
func (p *projection) checkMerging(s *stratum, path string, overwritten bool) {
	var rules []*morpheme
	clash := false
	for _, outer := range p.searchedRules() {
		if outer.stratum == s {
			rules = append(rules, outer)
		}
		clash = clash || outer.stratum.depth >= s.depth && slices.ContainsFunc(p.control.used, func(inner *morpheme) bool {
			return inner.stratum.depth < s.depth && clashes(inner, outer, path)
		})
	}
	if !clash || len(rules) == 0 {
		return
	}
	effect := func(rule *morpheme) string {
		return fmt.Sprint(gathers(rule, path), "/", tests(rule, path), len(rule.required)+len(rule.output) == 0)
	}
	changes := overwritten || slices.ContainsFunc(rules, func(rule *morpheme) bool { return rule.output[path] != "" && rule.output[path] != rule.required[path] })
	differ := changes || slices.ContainsFunc(rules, func(rule *morpheme) bool { return effect(rule) != effect(rules[0]) })
	emptyTemplate := path == posPath && !s.unordered && len(s.rules) > 0 && slices.ContainsFunc(s.templates, func(t *template) bool {
		return t.pos != "" && !slices.ContainsFunc(t.slots, func(s slot) bool { return !s.optional })
	})
	left, right, plain := p.affixStrings(rules)
	eitherOrder := len(left) > 0 && len(right) > 0 && (s.unordered || len(s.templates) > 1)
	if emptyTemplate || changes && eitherOrder || differ && (!plain || isAmbiguous(left) || isAmbiguous(right)) {
		p.refuse(s.element, "different rules can strip the same material here, and HermitCrab then passes only one's %s to the strata before, whichever it meets first", path)
	}
}

// checkTradedLetters is for two rules of different strata whose allomorphs can take the same letters from
// each other. The search then finds one sequence twice, and drops the second with all that it had merged
// into it.
func (p *projection) checkTradedLetters() {
	rules := p.searchedRules()
	for _, s := range p.strata[:len(p.strata)-1] {
		own := slices.DeleteFunc(slices.Clone(rules), func(rule *morpheme) bool { return rule.stratum != s })
		if left, right, plain := p.affixStrings(own); plain && !isAmbiguous(left) && !isAmbiguous(right) {
			continue // nothing is merged
		}
		for _, inner := range own {
			spare := p.spareLetters(inner, false)
			for _, outer := range rules {
				if len(spare) > 0 && outer.stratum.depth > s.depth && slices.ContainsFunc(p.spareLetters(outer, true), func(letters string) bool { return slices.Contains(spare, letters) }) {
					p.refuse(outer.element, "its allomorphs and those of %s can divide the same letters in two ways, and HermitCrab then loses analyses by chance", inner.id)
				}
			}
		}
	}
}

// spareLetters lists what one allomorph of a rule has beyond another, at its inner or its outer end.
func (p *projection) spareLetters(rule *morpheme, inner bool) (spare []string) {
	for _, isLeft := range []bool{true, false} {
		var spellings []string
		for _, a := range rule.allomorphs {
			spellings = append(spellings, p.spellings(a.element, formOf(map[bool][]piece{true: a.left, false: a.right}[isLeft]))...)
		}
		cut := strings.CutPrefix
		if isLeft != inner {
			cut = strings.CutSuffix
		}
		for _, long := range spellings {
			for _, short := range spellings {
				if rest, found := cut(long, short); found && rest != "" {
					spare = append(spare, fmt.Sprint(isLeft, rest))
				}
			}
		}
	}
	return spare
}

// affixStrings is not plain where the material that a rule strips is empty or not fixed.
func (p *projection) affixStrings(rules []*morpheme) (left, right []string, plain bool) {
	plain = true
	for _, rule := range rules {
		var ownLeft, ownRight []string
		for _, a := range rule.allomorphs {
			plain = plain && rule.kind != compoundingRule && !a.isInfix() && len(a.segments()) > 0
			if f := formOf(a.left).segments(); len(f) > 0 {
				ownLeft = append(ownLeft, p.spellings(a.element, f)...)
			}
			if f := formOf(a.right).segments(); len(f) > 0 {
				ownRight = append(ownRight, p.spellings(a.element, f)...)
			}
		}
		left = append(left, slices.Compact(slices.Sorted(slices.Values(ownLeft)))...)
		right = append(right, slices.Compact(slices.Sorted(slices.Values(ownRight)))...)
	}
	return left, right, plain
}

// isAmbiguous is the Sardinas-Patterson test: whether two sequences of the strings spell the same.
func isAmbiguous(code []string) bool {
	var dangling []string
	for i, a := range code {
		for j, b := range code {
			if rest, starts := strings.CutPrefix(a, b); starts && i != j {
				dangling = append(dangling, rest)
			}
		}
	}
	for at := 0; at < len(dangling); at++ {
		if dangling[at] == "" {
			return true
		}
		for _, word := range code {
			rest, starts := strings.CutPrefix(dangling[at], word)
			if !starts {
				rest, starts = strings.CutPrefix(word, dangling[at])
			}
			if starts && !slices.Contains(dangling, rest) {
				dangling = append(dangling, rest)
			}
		}
	}
	return false
}
