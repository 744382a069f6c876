package compare

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"morphshim/internal/adapter"
	"morphshim/internal/contract"
)

// Group is findings that are likely to have one cause.
type Group struct {
	What      string    // such as "the adapter has extra analyses"
	Morphemes []string  // those that all its findings involve
	Findings  []Finding // the shortest word first
}

func (f Finding) what() string {
	switch {
	case f.Kind == Refused:
		return "the grammar did not run"
	case f.Kind == Unanswered:
		return "neither side answered"
	case f.Kind == contract.ExtraWord:
		return "rows that were not asked for"
	case f.Kind == Unstable && f.Verdict == Excused:
		return "unstable, but the adapter keeps to what the reference leaves open"
	case f.Kind == Unstable:
		return "unstable"
	case f.Kind == OneSided && f.Reference == adapter.NoAnswer:
		return "only the adapter answered"
	case f.Kind == OneSided:
		return "only the reference answered"
	case f.Kind == contract.OtherStatus:
		return "only one side skips the word"
	case f.Kind == contract.OtherShape:
		return "only the shapes differ"
	case len(f.Extra) == 0:
		return "the adapter lacks analyses"
	case len(f.Missing) == 0:
		return "the adapter has extra analyses"
	}
	return "the adapter has other analyses"
}

func idsIn(word string, entries ...[]string) (ids []string) {
	for _, entry := range slices.Concat(entries...) {
		ids = append(ids, strings.Split(contract.IDsOf(word, entry), "+")...)
	}
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return id == "" })
}

func (f Finding) involved() []string { return idsIn(f.Word, f.Missing, f.Extra) }

func byLength(a, b string) int {
	return cmp.Or(cmp.Compare(utf8.RuneCountInString(a), utf8.RuneCountInString(b)), cmp.Compare(a, b))
}

// group puts each finding with the morpheme that is most to blame: the one that is in many words that differ,
// and in few that agree.
func (r *Result) group() {
	differing, agreeing := map[string]float64{}, map[string]float64{}
	for _, f := range r.Findings {
		for _, id := range f.involved() {
			differing[id]++
		}
	}
	for _, word := range r.pair.asked {
		if answer := r.pair.reference.Of[word].First(); len(r.Findings) > 0 && answer.Parses() && r.pair.agrees(word) {
			for _, id := range idsIn(word, answer.Entries()) {
				agreeing[id]++
			}
		}
	}
	blame := func(id string) float64 { return differing[id] * differing[id] / (differing[id] + agreeing[id]) }

	type key struct {
		what, morpheme string
		verdict        Verdict
	}
	at := map[key]int{}
	r.Groups = nil
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return cmp.Or(cmp.Compare(b.Verdict, a.Verdict), byLength(a.Word, b.Word)) })
	for _, f := range r.Findings {
		f.Run, f.Message, f.IsEdit = r.ID, r.word(f.Message), r.Edited != nil
		involved, k := f.involved(), key{what: r.word(f.what()), verdict: f.Verdict}
		if len(involved) > 0 {
			k.morpheme = slices.MaxFunc(involved, func(a, b string) int { return cmp.Compare(blame(a), blame(b)) })
		}
		if _, found := at[k]; !found {
			at[k], r.Groups = len(r.Groups), append(r.Groups, Group{What: k.what, Morphemes: involved})
		}
		g := &r.Groups[at[k]]
		g.Findings = append(g.Findings, f)
		g.Morphemes = slices.DeleteFunc(g.Morphemes, func(id string) bool { return !slices.Contains(involved, id) })
	}
	for _, g := range r.Groups {
		for i := range g.Findings {
			g.Findings[i].Morphemes = g.Morphemes
		}
	}
}
