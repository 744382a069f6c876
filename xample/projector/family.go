package projector

import (
	"fmt"
	"slices"
)

// familyOf is a name shared by the entries whose siblings have the same features.
func (p *projection) familyOf(root *morpheme) string {
	var features []featureSet
	for _, sibling := range root.siblings {
		features = append(features, sibling.output)
	}
	name := fmt.Sprint(features)
	p.families[name] = features
	return name
}

// blocking rejects a word whose features an irregular sibling of its root already has.
func (p *projection) blocking(rule *morpheme) []action {
	if !rule.blockable || len(p.families) == 0 { // the roots' steps come first
		return nil
	}
	family, paths := p.machine.seen(familyRegister), p.features.used.paths()
	registers := p.seenFeatures(paths)
	return []action{{key: "not blocked", check: func(read func(*register) string) bool {
		return !slices.ContainsFunc(p.families[read(family)], func(sibling featureSet) bool {
			for i, path := range paths {
				if value := symbols(read(registers[i])); value != "" && !value.subsumes(sibling[path]) {
					return false
				}
			}
			return true
		})
	}}}
}

// checkFamilies refuses a sibling that could spell the very word that it blocks: HermitCrab then answers
// with the sibling, even where that could not stand alone.
func (p *projection) checkFamilies() {
	var free form // what rules may still add after the blocking
	for _, rule := range p.control.used {
		for _, a := range rule.allomorphs {
			if rule.kind == realizationalRule {
				free = append(free, a.segments()...)
			}
		}
	}
	for _, root := range p.roots {
		for _, sibling := range root.siblings {
			spelled := sibling.allomorphs[0].segments()
			if root.has(func(a *allomorph) bool {
				own := a.segments()
				return !slices.ContainsFunc(own, func(n *node) bool { return own.surely(n) > spelled.possibly(n) && free.possibly(n) == 0 })
			}) {
				p.refuse(sibling.element, "it blocks %s but has all its segments, so it may spell the blocked word itself", root.id)
			}
		}
	}
}

// surely counts the places where a form has just this node.
func (f form) surely(n *node) (count int) {
	for _, other := range f {
		if other == n {
			count++
		}
	}
	return count
}

// possibly counts the places where a form can look like this node.
func (f form) possibly(n *node) (count int) {
	for _, other := range f {
		if slices.ContainsFunc(other.surfaces, n.Unifies) {
			count++
		}
	}
	return count
}
