package generate

import (
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// cooccurrence is a rule that requires or excludes other morphemes, or allomorphs, in a word that has the primary one.
type cooccurrence struct {
	others     []string
	adjacency  string
	isRequired bool
}

// readCooccurrences has the rules by the id of their primary morpheme or allomorph.
func readCooccurrences(language *hcxml.Element) map[string][]cooccurrence {
	rules := map[string][]cooccurrence{}
	for _, e := range append(language.All("MorphemeCoOccurrenceRules", "*"), language.All("AllomorphCoOccurrenceRules", "*")...) {
		primary := e.Attr("primaryMorpheme") + e.Attr("primaryAllomorph")
		others := append(e.IDs("otherMorphemes"), e.IDs("otherAllomorphs")...)
		rules[primary] = append(rules[primary], cooccurrence{others, e.Attr("adjacency"), e.Attr("type") == "require"})
	}
	return rules
}

func (d *derivation) fitsCompany() bool {
	if len(d.morphs) == 1 && d.morphs[0].element.Is("isBound") && !d.breaks(wrongCompany) {
		return false
	}
	var morphs []*form // from left to right
	for _, s := range d.sounds {
		if !slices.Contains(morphs, d.morphs[s.morph]) {
			morphs = append(morphs, d.morphs[s.morph])
		}
	}
	for at, f := range morphs {
		for _, rule := range slices.Concat(d.cooccurrences[f.name], d.cooccurrences[f.owner.name]) {
			if rule.isMet(morphs, at) != rule.isRequired && !d.breaks(wrongCompany) {
				return false
			}
		}
	}
	return true
}

func (c cooccurrence) isMet(morphs []*form, at int) bool {
	reach := len(morphs)
	if strings.HasPrefix(c.adjacency, "adjacent") {
		reach = len(c.others)
	}
	if strings.HasSuffix(c.adjacency, "Left") {
		morphs = morphs[max(0, at-reach):at]
	} else if strings.HasSuffix(c.adjacency, "Right") {
		morphs = morphs[at+1 : min(len(morphs), at+1+reach)]
	}
	isAbsent := func(id string) bool {
		return !slices.ContainsFunc(morphs, func(f *form) bool { return f.name == id || f.owner.name == id })
	}
	return !slices.ContainsFunc(c.others, isAbsent)
}
