package steps

import (
	"math"
	"slices"

	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/matcher"
)

// rewrite is how a subrule that changes its stem treats each entry of that stem.
type rewrite struct {
	*grammar.Allomorph
	Pattern *Pattern
	Plain   matcher.Label // of a node that it treats like most others, so that its entry need not be listed again

	plainEnds []int // where a stem without hosts can end

	isWhole bool                     // the stem is one entry, which then spells all the outputs
	middle  []grammar.Output         // what becomes of the entry itself
	copies  BySide[[]grammar.Output] // what the entry gives to a copy at an edge of the stem
	before  BySide[grammar.Form]     // what is inserted at that edge before any copy
}

func (l lister) newRewrite(a *grammar.Allomorph) *rewrite {
	r := &rewrite{Allomorph: a, isWhole: l.TakesBareRoots(a.Owner), middle: a.Middle}
	edges := BySide[[]grammar.Output]{Left: a.Left, Right: a.Right}
	for side, outputs := range edges {
		if r.isWhole {
			r.middle = a.Outputs()
		} else if len(outputs) > 0 && outputs[0].Part == grammar.Inserted {
			r.before[side], r.copies[side] = outputs[0].Form, outputs[1:]
		} else {
			r.copies[side] = outputs
		}
	}
	var parts [][]grammar.Item
	rest := matcher.NoPart // the first part of any length that simply stays
	for part, p := range a.Parts {
		parts = append(parts, p.Written)
		unbounded := slices.ContainsFunc(p.Items, func(i grammar.Item) bool { return i.Most == grammar.Unbounded })
		if rest == matcher.NoPart && unbounded && !r.isWhole && r.stays(part) {
			rest = part
		}
	}
	r.Plain = matcher.Label{From: rest, To: rest}
	r.Pattern = l.newPattern(a.Element, parts, matcher.ChoiceOf(l.Grammar, a.Parts), r.canonical)
	r.plainEnds = r.Pattern.Ends(l.Nodes, r.Plain)
	return r
}

func (r *rewrite) stretches() [][]grammar.Output {
	return [][]grammar.Output{r.copies[Left], r.middle, r.copies[Right]}
}

// stays reports whether a part keeps its place and its morphs.
func (r *rewrite) stays(part int) bool {
	return r.canCut(matcher.Label{From: part, To: part}) &&
		slices.ContainsFunc(r.middle, func(o grammar.Output) bool { return o.Part == part && o.KeepsMorph && o.Class == nil })
}

// canCut reports whether an entry can start with a node of this label: nothing that comes from this node or
// a later one may be written before what comes from an earlier one.
func (r *rewrite) canCut(label matcher.Label) bool {
	for _, outputs := range r.stretches() {
		first := slices.IndexFunc(outputs, func(o grammar.Output) bool { return o.Part >= label.To })
		if first >= 0 && slices.ContainsFunc(outputs[first+1:], func(o grammar.Output) bool { return o.Part >= 0 && o.Part <= label.From }) {
			return false
		}
	}
	return true
}

// canonical is Plain for a node that is treated like those of the plain part, and has nothing inserted before it.
func (r *rewrite) canonical(label matcher.Label) matcher.Label {
	if r.Plain.To == matcher.NoPart || !r.stays(label.To) {
		return label
	}
	for _, outputs := range r.stretches() {
		own := slices.IndexFunc(outputs, func(o grammar.Output) bool { return o.Part == label.To })
		usual := slices.IndexFunc(outputs, func(o grammar.Output) bool { return o.Part == r.Plain.To })
		isDroppedAlike := own < 0 && usual < 0
		isWrittenAlike := own >= 0 && usual >= 0 && outputs[own].Class == outputs[usual].Class
		if !isDroppedAlike && !isWrittenAlike || inserted(outputs, label.From, label.To) != nil {
			return label
		}
	}
	return r.Plain
}

// isInserted reports whether the i-th output is inserted on the way from one part to another. It belongs
// before the first part that is written after it.
func isInserted(outputs []grammar.Output, i, from, to int) bool {
	next := math.MaxInt
	for _, o := range outputs[i:] {
		if o.Part >= 0 {
			next = min(next, o.Part)
		}
	}
	return outputs[i].Part == grammar.Inserted && from < next && next <= to
}

func inserted(outputs []grammar.Output, from, to int) (f grammar.Form) {
	for i, o := range outputs {
		if isInserted(outputs, i, from, to) {
			f = append(f, o.Form...)
		}
	}
	return f
}

// write makes what some outputs make of an entry's nodes. It calls add for each node, with the index of the
// old node if that keeps its morph, and otherwise with -1.
func (r *rewrite) write(outputs []grammar.Output, f grammar.Form, labels []matcher.Label, add func(n *grammar.Node, kept int)) {
	for start, end := 0, 0; start < len(f); start = end {
		for end = start + 1; end < len(f) && (labels[end] == r.Plain) == (labels[start] == r.Plain); {
			end++
		}
		from, to := labels[start].From, labels[end-1].To
		if r.isWhole {
			to = math.MaxInt
		}
		for i, o := range outputs {
			if isInserted(outputs, i, from, to) {
				for _, n := range o.Form {
					add(n, -1)
				}
			}
			for at := start; at < end; at++ {
				if labels[at].To == o.Part && o.KeepsMorph {
					add(o.Apply(f[at]), at)
				} else if labels[at].To == o.Part {
					add(o.Apply(f[at]), -1)
				}
			}
		}
	}
}

// rewritten returns the morphs of an entry that lose all their nodes, and its pieces after the change. The
// change's own pieces are like own.
func (r *rewrite) rewritten(pieces []Piece, labels []matcher.Label, own Piece) (replaced, changed []Piece) {
	var pieceOf []int // for each node
	for i, piece := range pieces {
		pieceOf = append(pieceOf, slices.Repeat([]int{i}, len(piece.Form))...)
	}
	survives := make([]bool, len(pieces))
	last := -1
	r.write(r.middle, FormOf(pieces), labels, func(n *grammar.Node, kept int) {
		piece, index := own, -1
		if kept >= 0 {
			piece, index = pieces[pieceOf[kept]], pieceOf[kept]
			survives[index] = true
		}
		if changed == nil || index != last {
			piece.Form = nil
			changed = append(changed, piece)
		}
		changed[len(changed)-1].Form = append(changed[len(changed)-1].Form, n)
		last = index
	})
	for i, piece := range pieces {
		isListed := slices.ContainsFunc(pieces[:i], func(other Piece) bool { return other.Allomorph == piece.Allomorph })
		if !survives[i] && piece.Allomorph != nil && !isListed {
			replaced = append(replaced, piece)
		}
	}
	return replaced, changed
}
