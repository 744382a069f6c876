package gold

import (
	"slices"
	"strings"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/xample/ana"
)

// XAmple and a row list the same analysis differently. XAmple lists an infix before its host, and every piece of a
// circumfix or a repeated allomorph. An .ana file does not say which morphs those are, so each of its analyses
// fits a few lists of ids.

// matchAna pairs each of the gold's analyses with one of the row's, so that as few as can be are left over.
func matchAna(w *word, row contract.Row) mismatch {
	got := idsIn(row, w.wanted)
	byMorphs := map[string][]int{} // only analyses with the same morphs can fit, and a word may have thousands
	for j, ids := range got {
		got[j] = textfile.NFC(ids)
		byMorphs[morphSet(ids)] = append(byMorphs[morphSet(ids)], j)
	}
	fitting, isMerged := make([][]int, len(w.ana)), make([]bool, len(got))
	for i, text := range w.ana {
		a := text.read(w.text)
		for _, j := range byMorphs[morphSet(w.wanted[i])] {
			if a.fits(got[j]) {
				fitting[i] = append(fitting[i], j)
				isMerged[j] = isMerged[j] || a.cut == ""
			}
		}
	}

	partner := map[int]int{} // of each of the row's analyses
	var pair func(i int, isTried map[int]bool) bool
	pair = func(i int, isTried map[int]bool) bool {
		for _, j := range fitting[i] {
			if _, isTaken := partner[j]; !isTaken {
				partner[j] = i
				return true
			}
		}
		for _, j := range fitting[i] {
			if !isTried[j] {
				isTried[j] = true
				if pair(partner[j], isTried) { // that one makes do with another
					partner[j] = i
					return true
				}
			}
		}
		return false
	}
	m := mismatch{wanted: len(w.ana)}
	for i := range w.ana {
		if !pair(i, map[int]bool{}) {
			m.missing = append(m.missing, w.wanted[i])
		}
	}
	for j, ids := range got {
		if _, isTaken := partner[j]; !isTaken && !isMerged[j] {
			m.extra = append(m.extra, ids)
		}
	}
	return m
}

func morphSet(ids string) string {
	names := strings.Split(textfile.NFC(ids), "+")
	slices.Sort(names)
	return strings.Join(slices.Compact(names), "+")
}

// fits reports whether a row could list the analysis with these ids.
func (a anaAnalysis) fits(ids string) bool {
	isListed := make([]bool, len(a.morphs))
	var listsRest func(ids string) bool
	listsRest = func(ids string) bool {
		if ids == "" {
			return a.mayLeaveOutRest(isListed)
		}
		isTried := map[anaMorph]bool{} // equal morphs would only lead the same way again
		for i, morph := range a.morphs {
			rest, isNext := strings.CutPrefix(ids, morph.name+"+")
			if !isListed[i] && isNext && !isTried[morph] && a.mayList(i, isListed) {
				isListed[i], isTried[morph] = true, true
				if listsRest(rest) {
					return true
				}
				isListed[i] = false
			}
			if !isListed[i] && !a.mayPass(i, isListed) {
				break
			}
		}
		return false
	}
	return listsRest(ids + "+")
}

// mayList keeps roots in their order. Only an infix comes after a morph that XAmple lists later.
func (a anaAnalysis) mayList(i int, isListed []bool) bool {
	isLate := slices.Contains(isListed[i+1:], true)
	return !isLate || a.mayBeInfix(i)
}

// mayPass reports whether a later morph may be listed before this one is.
func (a anaAnalysis) mayPass(i int, isListed []bool) bool {
	return a.mayBeInfix(i) || a.isRepeat(i, isListed)
}

func (a anaAnalysis) mayBeInfix(i int) bool {
	return !a.inOrder && a.morphs[i].place != ana.Root && i < len(a.morphs)-1
}

func (a anaAnalysis) mayLeaveOutRest(isListed []bool) bool {
	for i := range a.morphs {
		if !isListed[i] && !a.isRepeat(i, isListed) {
			return false
		}
	}
	return true
}

// isRepeat reports whether a morph may be a further piece of one that is listed: the same allomorph again, or the
// other half of a circumfix.
func (a anaAnalysis) isRepeat(i int, isListed []bool) bool {
	morph := a.morphs[i]
	for j, other := range a.morphs {
		if !isListed[j] || other.name != morph.name || (other.place == ana.Root) != (morph.place == ana.Root) {
			continue
		}
		isBetweenRoots := a.isInterfix(i) != a.isInterfix(j)
		if other.letters == morph.letters || other.place != morph.place || isBetweenRoots || a.mayBeInfix(i) || a.mayBeInfix(j) {
			return true
		}
	}
	return false
}

func (a anaAnalysis) isInterfix(i int) bool {
	return a.morphs[i].place == ana.AfterRoot && slices.ContainsFunc(a.morphs[i:], func(m anaMorph) bool { return m.place == ana.Root })
}
