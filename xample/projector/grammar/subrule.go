package grammar

import (
	"cmp"
	"fmt"
	"slices"

	"morphshim/internal/hcxml"
)

// Subrule is what a rule's allomorph asks of the stem, and what it makes of it.
type Subrule struct {
	Parts, NonHeadParts []Pattern
	Stem, NonHead       Pattern // those parts in a row

	// Middle is the stem, from the first of its parts that stays to the last. Left and Right are around it.
	Left, Middle, Right []Output
	IsChange            bool // it does more than add fixed material at the stem's edges

	RequiredTags, ExcludedTags, OutputTags []string
	WordFeatures                           Features // required of the finished word
}

// Output is a stretch of what a subrule makes.
type Output struct {
	Part       int  // of the stem, or Inserted, or NonHeadRoot
	Form       Form // that is inserted
	KeepsMorph bool // its nodes stay in the morphs that they were in, and do not become this rule's

	Class    *hcxml.Character // that modifies the part
	Modified map[*Node]*Node  // what that makes of each node
}

// Outputs that are no part of the stem.
const (
	Inserted    = -1
	NonHeadRoot = -2
)

const maxNodes = 5000

// Apply is what the output makes of a node of its part.
func (o Output) Apply(n *Node) *Node { return cmp.Or(o.Modified[n], n) }

// Outputs is all that the subrule makes.
func (s *Subrule) Outputs() []Output { return slices.Concat(s.Left, s.Middle, s.Right) }

// Runs counts the separate stretches that a subrule's own morph has.
func (s *Subrule) Runs() (runs int) {
	inRun := false
	for _, o := range s.Outputs() {
		if !o.KeepsMorph && !inRun {
			runs++
		}
		inRun = !o.KeepsMorph
	}
	return runs
}

// CanBeEmpty reports whether an output is a part that can match nothing.
func (s *Subrule) CanBeEmpty(o Output) bool { return o.Part >= 0 && IsOptional(s.Parts[o.Part].Items) }

// OnlyInserts reports whether each stretch of the subrule's own morph is one inserted form.
func (s *Subrule) OnlyInserts() bool {
	afterInsert := false
	for _, o := range s.Outputs() {
		if o.Part >= 0 && !o.KeepsMorph || o.Part == Inserted && afterInsert {
			return false
		}
		afterInsert = o.Part == Inserted || afterInsert && s.CanBeEmpty(o)
	}
	return true
}

// DropsPart reports whether a part of the stem is in none of the outputs.
func (s *Subrule) DropsPart() bool {
	for part := range s.Parts {
		if !slices.ContainsFunc(s.Outputs(), func(o Output) bool { return o.Part == part }) {
			return true
		}
	}
	return false
}

// IsZero is for an affix with no segment and no boundary, which HermitCrab has nowhere to mark. A rule that
// only drops or moves parts of the stem is one too.
func (a *Allomorph) IsZero() bool { return a.Owner.Kind != Root && a.Runs() == 0 }

// Material is what the allomorph itself puts into a word.
func (a *Allomorph) Material() Form {
	material := a.Form
	for _, o := range a.Outputs() {
		material = slices.Concat(material, o.Form)
	}
	return material
}

// Segments are those of its Material.
func (a *Allomorph) Segments() Form { return a.Material().Segments() }

// StemConditions is equal for subrules that fit the same stems.
func (s *Subrule) StemConditions() string {
	return fmt.Sprint(s.RequiredTags, s.ExcludedTags, s.Stem.Identity)
}

func (r *reader) readSubrule(source *hcxml.Subrule, a *Allomorph) {
	at, table := a.Element, a.Owner.Stratum.Table
	if source.Variables != nil {
		r.refuseVariables(at)
	}
	a.RequiredTags = r.readTags(at, source.Input.RequiredRuleFeatures)
	a.ExcludedTags = r.readTags(at, source.Input.ExcludedRuleFeatures)
	a.OutputTags = r.readTags(at, source.Output.RuleFeatures)
	a.WordFeatures = r.readFeatures(at, nil, source.Head, source.Foot)

	numbers := map[string]int{} // of the stem's parts, and then of the non-head's
	for i, part := range slices.Concat(source.Input.Parts, source.NonHead) {
		if _, isTaken := numbers[part.ID]; isTaken && part.ID != "" {
			r.refused.Add(&part.Element, "another part of the subrule has the same id")
		}
		numbers[part.ID] = i
		if i < len(source.Input.Parts) {
			a.Parts = append(a.Parts, r.readPattern(part, table))
		} else {
			a.NonHeadParts = append(a.NonHeadParts, r.readPattern(part, table))
		}
	}
	a.Stem, a.NonHead = Join(a.Parts...), Join(a.NonHeadParts...)
	a.constraints += fmt.Sprint(a.StemConditions(), a.WordFeatures)

	outputs := r.readOutputs(source.Output.Actions, numbers, table)
	if a.Owner.Kind == Compounding {
		outputs = withNonHead(outputs, len(a.Parts), len(a.Parts)+len(a.NonHeadParts))
	}
	a.arrange(outputs, source.Output.Reduplication == "prefix")
	hasNonHead := slices.ContainsFunc(outputs, func(o Output) bool { return o.Part == NonHeadRoot })
	addsOnBothSides := a.Left != nil && a.Right != nil
	switch {
	case a.Owner.Kind == Compounding && (a.IsChange || !hasNonHead || addsOnBothSides):
		r.refused.Add(at, "a compound must have both stems whole, and all that it adds on one side of the head")
	case a.IsChange && len(a.Parts) == 0:
		r.refused.Add(at, "it has no input part")
	case a.IsChange:
		r.changes = append(r.changes, a)
	}
}

func (r *reader) readOutputs(actions []*hcxml.Action, parts map[string]int, table *hcxml.Table) (outputs []Output) {
	for _, action := range actions {
		o := Output{Part: Inserted}
		if action.Context != nil {
			o.Class = r.context(action.Context)
		}
		switch {
		case action.Part != "":
			o.Part, _ = resolve(r, parts, &action.Element, action.Part)
			o.Modified = map[*Node]*Node{}
		case o.Class != nil:
			o.Form, o.Class = Form{r.node(o.Class)}, nil
		default:
			o.Form = r.readShape(&action.Element, action.Shape, action.Table, table)
		}
		if last := len(outputs) - 1; o.Part == Inserted && last >= 0 && outputs[last].Part == Inserted {
			outputs[last].Form = slices.Concat(outputs[last].Form, o.Form)
		} else {
			outputs = append(outputs, o)
		}
	}
	return outputs
}

// AreParts reports whether the outputs are the parts from first up to end, in order and unmodified.
func AreParts(outputs []Output, first, end int) bool {
	for i, o := range outputs {
		if o.Part != first+i || o.Class != nil {
			return false
		}
	}
	return first < end && len(outputs) == end-first
}

// withNonHead puts one output in place of a compound's non-head, whose parts are those from first up to end.
func withNonHead(outputs []Output, first, end int) []Output {
	for at := 0; at+end-first <= len(outputs); at++ {
		if AreParts(outputs[at:at+end-first], first, end) {
			return slices.Replace(outputs, at, at+end-first, Output{Part: NonHeadRoot})
		}
	}
	return outputs
}

// arrange decides, as HermitCrab does, which copy of a repeated part is the stem's own. It is the one in the
// first run of all the parts, or else the first; for a reduplicated prefix, the last.
func (s *Subrule) arrange(outputs []Output, isPrefix bool) {
	flip := func() {
		slices.Reverse(outputs)
		for i, o := range outputs {
			if o.Part >= 0 && o.Part < len(s.Parts) {
				outputs[i].Part = len(s.Parts) - 1 - o.Part
			}
		}
	}
	if isPrefix {
		flip()
	}
	end := endOfRun(outputs, len(s.Parts))
	stays := make([]bool, len(outputs))
	for i, o := range outputs {
		samePart := func(other Output) bool { return other.Part == o.Part }
		isFirst := !slices.ContainsFunc(outputs[:i], samePart)
		isOnly := isFirst && !slices.ContainsFunc(outputs[i+1:], samePart)
		switch {
		case o.Part < 0: // it is no part of the stem
		case isOnly:
			stays[i] = true
		case end < 0: // the parts never stand in a row
			stays[i] = isFirst
		default:
			start := end - len(s.Parts) + 1
			stays[i] = start <= i && i <= end
		}
		outputs[i].KeepsMorph = stays[i] && (o.Class == nil || !isOnly)
	}
	if isPrefix {
		flip()
		slices.Reverse(stays)
	}
	for i, o := range outputs {
		switch {
		case !slices.Contains(stays[:i+1], true):
			s.Left = append(s.Left, o)
		case slices.Contains(stays[i:], true):
			s.Middle = append(s.Middle, o)
		default:
			s.Right = append(s.Right, o)
		}
	}
	hasCopy := slices.ContainsFunc(slices.Concat(s.Left, s.Right), func(o Output) bool { return o.Part >= 0 })
	s.IsChange = hasCopy || !AreParts(s.Middle, 0, len(s.Parts))
}

// endOfRun is the index at which the outputs first have all the parts in a row, or -1.
func endOfRun(outputs []Output, parts int) int {
	wanted := 0
	for i, o := range outputs {
		switch {
		case o.Part != wanted && o.Part != 0:
			wanted = 0
		case o.Part == parts-1:
			return i
		default:
			wanted = o.Part + 1
		}
	}
	return -1
}

// modifyNodes adds the nodes that rules can make of others, and of those in turn.
func (r *reader) modifyNodes() {
	for at := 0; at < len(r.Nodes); at++ {
		for _, a := range r.changes {
			for _, o := range a.Outputs() {
				if n := r.Nodes[at]; o.Class != nil && a.Parts[o.Part].Admits(n) {
					o.Modified[n] = r.node(n.With(o.Class))
				}
			}
			if len(r.Nodes) > maxNodes {
				r.refused.Add(a.Element, "modifications can make over %d different segments", maxNodes)
				return
			}
		}
	}
}
