package generate

import "slices"

// fitsCoOccurrence checks the finished word against bound roots and co-occurrence rules.
func (d *derivation) fitsCoOccurrence() bool {
	if len(d.morphs) == 1 && d.morphs[0].allomorph.IsBound && !d.breaks(wrongCoOccurrence) {
		return false
	}
	var morphs []*form // from left to right
	var allomorphIDs, morphemeIDs []string
	for _, s := range d.sounds {
		if f := d.morphs[s.morph]; !slices.Contains(morphs, f) {
			morphs = append(morphs, f)
			allomorphIDs, morphemeIDs = append(allomorphIDs, f.name), append(morphemeIDs, f.owner.name)
		}
	}
	for _, ids := range [][]string{allomorphIDs, morphemeIDs} {
		for _, id := range ids {
			for _, rule := range d.coOccurrence[id] {
				if !rule.IsMet(id, ids) && !d.breaks(wrongCoOccurrence) {
					return false
				}
			}
		}
	}
	return true
}
