package grammar

import (
	"cmp"
	"fmt"
	"slices"

	"morphshim/internal/hcxml"
)

// Subrule is what a rule's allomorph asks of the stem, and what it adds.
type Subrule struct {
	Parts         []Pattern // of the stem
	Stem, NonHead Pattern
	Left, Right   []Output // around the stem
	Infix         Form
	InfixAt       int // the part before which it stands

	RequiredTags, ExcludedTags, OutputTags []string
	WordFeatures                           Features // required of the finished word
}

// Output is a stretch of what a subrule makes.
type Output struct {
	Form      Form
	IsNonHead bool // the root that a compounding subrule adds
}

// IsInfix reports whether it adds material inside the stem.
func (a *Allomorph) IsInfix() bool { return a.Infix != nil }

// IsZero is for an affix with no segment and no boundary, which HermitCrab has nowhere to mark.
func (a *Allomorph) IsZero() bool { return a.Owner.Kind != Root && len(a.Forms()) == 0 }

// Forms lists what the allomorph itself puts into a word.
func (a *Allomorph) Forms() (forms []Form) {
	if own := slices.Concat(a.Form, a.Infix); own != nil {
		forms = append(forms, own)
	}
	for _, o := range slices.Concat(a.Left, a.Right) {
		forms = append(forms, o.Form)
	}
	return forms
}

// Segments are those of all its forms.
func (a *Allomorph) Segments() Form { return slices.Concat(a.Forms()...).Segments() }

// StemConditions is equal for subrules that fit the same stems.
func (s *Subrule) StemConditions() string {
	return fmt.Sprint(s.RequiredTags, s.ExcludedTags, s.Stem.Identity)
}

func (r *reader) readSubrule(a *Allomorph) {
	element, table := a.Element, a.Owner.Stratum.Table
	input := cmp.Or(element.First("MorphologicalInput"), element.First("HeadMorphologicalInput"))
	output := element.First("MorphologicalOutput")
	a.RequiredTags = r.readTags(input, "requiredMPRFeatures")
	a.ExcludedTags = r.readTags(input, "excludedMPRFeatures")
	a.OutputTags = r.readTags(output, "MPRFeatures")
	a.WordFeatures = r.readFeatures(element, "", "Required")

	stemParts, nonHeadParts := input.All("PhoneticSequence"), element.All("NonHeadMorphologicalInput", "PhoneticSequence")
	for _, part := range stemParts {
		a.Parts = append(a.Parts, r.readPattern(part, table))
	}
	for _, part := range nonHeadParts {
		a.NonHead = Join(a.NonHead, r.readPattern(part, table))
	}
	a.Stem = Join(a.Parts...)
	a.constraints += fmt.Sprint(a.StemConditions(), a.WordFeatures)

	gaps, ok := r.readOutput(a, output, stemParts, nonHeadParts)
	if !ok {
		return
	}
	a.Left, a.Right = gaps[0], gaps[len(stemParts)]
	for at := 1; at < len(stemParts); at++ {
		if len(gaps[at]) == 0 {
			continue
		}
		if a.Infix != nil || len(a.Left)+len(a.Right) > 0 || a.Owner.Kind == Compounding {
			r.refused.Add(element, "it adds material inside the stem and elsewhere too")
		}
		a.Infix, a.InfixAt = gaps[at][0].Form, at
	}
	if a.Owner.Kind == Compounding && len(a.Left) > 0 && len(a.Right) > 0 {
		r.refused.Add(element, "it adds material on both sides of the head")
	}
}

// readOutput returns what is inserted before each input part and after the last.
func (r *reader) readOutput(a *Allomorph, output *hcxml.Element, stemParts, nonHeadParts []*hcxml.Element) (gaps [][]Output, ok bool) {
	gaps = make([][]Output, len(stemParts)+1)
	copied, nonHeadCopied := 0, 0
	isNext := func(parts []*hcxml.Element, at int, action *hcxml.Element) bool {
		return at < len(parts) && parts[at].Attr("id") == action.Attr("index")
	}
	for _, action := range output.All("*") {
		gap := &gaps[copied]
		insideNonHead := nonHeadCopied > 0 && nonHeadCopied < len(nonHeadParts)
		var inserted Form
		switch {
		case action.Name == "ModifyFromInput":
			return nil, false // refused with the schema
		case action.Name == "CopyFromInput" && isNext(nonHeadParts, nonHeadCopied, action):
			if nonHeadCopied++; nonHeadCopied == 1 {
				*gap = append(*gap, Output{IsNonHead: true})
			}
			continue
		case insideNonHead, action.Name == "CopyFromInput" && !isNext(stemParts, copied, action):
			r.refused.Add(a.Element, "it repeats, drops or reorders parts of the stem, which XAmple can only list")
			return nil, false
		case action.Name == "CopyFromInput":
			copied++
			continue
		case action.Name == "InsertSimpleContext":
			inserted = Form{r.node(r.class(action, action.First("SimpleContext").Attr("naturalClass")))}
		default:
			inserted = r.readShape(action, a.Owner.Stratum.Table)
		}
		if last := len(*gap) - 1; last >= 0 && !(*gap)[last].IsNonHead {
			(*gap)[last].Form = slices.Concat((*gap)[last].Form, inserted)
		} else {
			*gap = append(*gap, Output{Form: inserted})
		}
	}
	if copied == 0 || copied < len(stemParts) || nonHeadCopied < len(nonHeadParts) || a.Owner.Kind == Compounding && nonHeadCopied == 0 {
		r.refused.Add(a.Element, "it drops part of the stem, which XAmple can only list")
		return nil, false
	}
	return gaps, true
}
