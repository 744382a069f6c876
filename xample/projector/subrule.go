package projector

import (
	"cmp"
	"fmt"
	"slices"

	"morphshim/internal/hcxml"
)

// subrule is what a rule's allomorph asks of the stem, and what it adds.
type subrule struct {
	stem, nonHeadStem pattern
	left, right       []piece
	beforeInfix       pattern // with afterInfix, the two halves of stem; the infix is the allomorph's form
	afterInfix        pattern
	firstMayBeEmpty   bool // the first of several input parts can match nothing

	requiredTags, excludedTags, outputTags []string
	wordFeatures                           featureSet // required of the finished word
}

// piece is a stretch of a word that one morph fills.
type piece struct {
	allomorph *allomorph // nil for the linking segments of a compound
	form      form
	isNonHead bool         // stands for the root that a compounding subrule adds
	isGuest   bool         // an infix inside the piece of another morph
	rivals    []*allomorph // earlier allomorphs, whose environments must not be met
}

func (a *allomorph) isInfix() bool { return a.owner.kind != rootEntry && a.form != nil }

// isZero is for an affix with no segment and no boundary, which HermitCrab has nowhere to mark.
func (a *allomorph) isZero() bool {
	return a.owner.kind != rootEntry && a.form == nil && len(a.left)+len(a.right) == 0
}

func (p *projection) readSubrule(a *allomorph) {
	element, table := a.element, a.owner.stratum.table
	input := cmp.Or(element.First("MorphologicalInput"), element.First("HeadMorphologicalInput"))
	output := element.First("MorphologicalOutput")
	a.requiredTags = p.readRuleFeatures(input, "requiredMPRFeatures")
	a.excludedTags = p.readRuleFeatures(input, "excludedMPRFeatures")
	a.outputTags = p.readRuleFeatures(output, "MPRFeatures")
	a.wordFeatures = p.readFeatures(element, "", "Required")

	stemParts, nonHeadParts := input.All("PhoneticSequence"), element.All("NonHeadMorphologicalInput", "PhoneticSequence")
	var patterns []pattern
	for _, part := range stemParts {
		patterns = append(patterns, p.readPattern(part, table))
		a.stem = a.stem.then(patterns[len(patterns)-1])
	}
	for _, part := range nonHeadParts {
		a.nonHeadStem = a.nonHeadStem.then(p.readPattern(part, table))
	}
	a.firstMayBeEmpty = len(patterns) > 1 && patterns[0].isNullable()
	a.constraints += fmt.Sprint(a.requiredTags, a.excludedTags, a.wordFeatures, a.stem.identity)

	gaps, ok := p.readOutput(a, output, stemParts, nonHeadParts)
	if !ok {
		return
	}
	a.left, a.right = gaps[0], gaps[len(stemParts)]
	for at := 1; at < len(stemParts); at++ {
		if len(gaps[at]) == 0 {
			continue
		}
		if a.form != nil || len(a.left)+len(a.right) > 0 || a.owner.kind == compoundingRule {
			p.refuse(element, "it adds material inside the stem and elsewhere too")
		}
		a.form = gaps[at][0].form
		a.beforeInfix, a.afterInfix = joinPatterns(patterns[:at]), joinPatterns(patterns[at:])
	}
	if a.owner.kind == compoundingRule && len(a.left) > 0 && len(a.right) > 0 {
		p.refuse(element, "it adds material on both sides of the head")
	}
}

func joinPatterns(parts []pattern) (whole pattern) {
	for _, part := range parts {
		whole = whole.then(part)
	}
	return whole
}

// readOutput returns what is inserted before each input part and after the last.
func (p *projection) readOutput(a *allomorph, output *hcxml.Element, stemParts, nonHeadParts []*hcxml.Element) (gaps [][]piece, ok bool) {
	gaps = make([][]piece, len(stemParts)+1)
	copied, nonHeadCopied := 0, 0
	isNext := func(parts []*hcxml.Element, at int, action *hcxml.Element) bool {
		return at < len(parts) && parts[at].Attr("id") == action.Attr("index")
	}
	for _, action := range output.All("*") {
		gap := &gaps[copied]
		insideNonHead := nonHeadCopied > 0 && nonHeadCopied < len(nonHeadParts)
		var inserted form
		switch {
		case action.Name == "ModifyFromInput":
			return nil, false // refused with the schema
		case action.Name == "CopyFromInput" && isNext(nonHeadParts, nonHeadCopied, action):
			if nonHeadCopied++; nonHeadCopied == 1 {
				*gap = append(*gap, piece{isNonHead: true})
			}
			continue
		case insideNonHead, action.Name == "CopyFromInput" && !isNext(stemParts, copied, action):
			p.refuse(a.element, "it repeats, drops or reorders parts of the stem, which XAmple can only list")
			return nil, false
		case action.Name == "CopyFromInput":
			copied++
			continue
		case action.Name == "InsertSimpleContext":
			inserted = form{p.node(p.class(action, action.First("SimpleContext").Attr("naturalClass")))}
		default:
			inserted = p.readShape(action, a.owner.stratum.table)
		}
		if last := len(*gap) - 1; last >= 0 && !(*gap)[last].isNonHead {
			(*gap)[last].form = slices.Concat((*gap)[last].form, inserted)
		} else if a.owner.kind == compoundingRule {
			*gap = append(*gap, piece{form: inserted})
		} else {
			*gap = append(*gap, piece{allomorph: a, form: inserted})
		}
	}
	if copied == 0 || copied < len(stemParts) || nonHeadCopied < len(nonHeadParts) || a.owner.kind == compoundingRule && nonHeadCopied == 0 {
		p.refuse(a.element, "it drops part of the stem, which XAmple can only list")
		return nil, false
	}
	return gaps, true
}

// forms lists what the allomorph itself puts into a word.
func (a *allomorph) forms() []form {
	var forms []form
	if a.form != nil {
		forms = append(forms, a.form)
	}
	for _, piece := range slices.Concat(a.left, a.right) {
		if !piece.isNonHead {
			forms = append(forms, piece.form)
		}
	}
	return forms
}

func (a *allomorph) segments() form { return slices.Concat(a.forms()...).segments() }
