package xample

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	hc "morphshim/internal/hctest"
)

// changes has the subrules of each construct that changes its stem, as parts and outputs. In the outputs,
// ~ is a random affix, - is one that may be empty, and >V and >C modify a part to some vowel or consonant.
var changes = map[string][]string{
	"mutation": {
		"X* V X* = 1 2>V 3", "C* V X* = 1 2>V 3", "C X+ = 1>C 2", "X+ V = 1 2>V", "X+ C = 1 2>C ~", "X* V C* = 1 2>V 3 -",
		"C V X* = 1>C 2>V 3", "X+ VC = 1 2>C",
	},
	"truncation": {
		"X+ V = 1", "X+ C = 1", "C X+ = 2", "X+ V = 1 ~", "X+ C = 1 ~", "C? X+ = ~ 2", "C V X+ = 1 3", "X+ V C = 1 3 ~", "CV X+ = ~ 2", "CVC X* = 1 -",
	},
	"reduplication": {
		"X+ = 1 - 1", "X* = 1 - 1", "C V X* = 1 2 - 1 2 3", "CV X* = 1 - 1 2", "C?V X* = 1 - 1 2", "C X+ = 1 ~ 1 2", "X* VC = 1 2 - 2",
		"X* CV = 1 2 - 2", "C V X* = 1 2>V - 1 2 3", "C X+ = 1 2 ~ 2", "X+ C X* = 1 2 2 3", "C V X+ = 1 2 1 3", "C X+ = 2 ~ 1 ~ 2", "C V X* = 2 1 3",
	},
	"infixes": {
		"C X+ = 1 ~ 2", "X+ C = 1 ~ 2", "CV X* = 1 ~ 2", "C* VX* = 1 ~ 2", "C X* C = 1 ~ 2 ~ 3", "X+ VX* = 1 ~ 2", "C V X+ = 1 ~ 2 ~ 3",
	},
}

// change is a subrule of one of those constructs, in a grammar with changedCircumfix often with an affix on each side.
func (g *generator) change(construct string) (input, output, attrs string, apply func([]string) []string) {
	spec := pick(g, changes[construct])
	if g.use("changedCircumfix", 0.5) {
		spec = strings.Replace(spec, "=", "= ~", 1) + " ~"
	}
	partsText, outputsText, _ := strings.Cut(spec, " = ")
	prefix, parts := g.newID("part")+"-", strings.Fields(partsText)
	for i, part := range parts {
		items := hc.Items(part)
		if i == 0 || strings.HasPrefix(part, "X*") && g.chance(0.3) {
			items = g.nulls("null", "plus") + items
		}
		if i == len(parts)-1 {
			items += g.nulls("plus", "null")
		}
		input += hc.Tag("PhoneticSequence", hc.Attr("id", fmt.Sprint(prefix, i+1)), items)
	}

	var makers []func(parts [][]string) []string
	for o := range strings.FieldsSeq(outputsText) {
		switch part, class, modifies := strings.Cut(o, ">"); {
		case o == "~" || o == "-":
			var letters []string
			if o == "~" || g.chance(0.4) {
				letters = g.spell("C", "V", "CV", "VC")
			}
			if text := g.maybeBoundary() + strings.Join(letters, "") + g.maybeBoundary(); text != "" {
				output += insert(text)
			}
			makers = append(makers, func([][]string) []string { return letters })
		case modifies:
			letter := pick(g, map[string][]string{"V": g.vowels, "C": g.consonants}[class])
			output += hc.Output(prefix, fmt.Sprint(part, ">", slices.Index(g.letters(), letter)))
			makers = append(makers, func(parts [][]string) []string { return slices.Repeat([]string{letter}, len(parts[part[0]-'1'])) })
		default:
			output += hc.Output(prefix, part)
			makers = append(makers, func(parts [][]string) []string { return parts[part[0]-'1'] })
		}
	}
	attrs = g.maybe(0.6, hc.Attr("redupMorphType", pick(g, []string{"prefix", "suffix"})))
	pattern := regexp.MustCompile("^(" + strings.ReplaceAll(strings.Join(parts, ")("), "X", ".") + ")$")
	return input, output, attrs, func(word []string) (changed []string) {
		skeleton := ""
		for _, letter := range word {
			skeleton += map[bool]string{true: "V", false: "C"}[slices.Contains(g.vowels, letter)]
		}
		match := pattern.FindStringSubmatchIndex(skeleton)
		if match == nil {
			return word
		}
		var matched [][]string
		for span := range slices.Chunk(match[2:], 2) {
			matched = append(matched, word[span[0]:span[1]])
		}
		for _, maker := range makers {
			changed = append(changed, maker(matched)...)
		}
		return changed
	}
}

func (g *generator) maybeBoundary() string {
	if g.boundaries {
		return g.maybe(0.4, "+")
	}
	return ""
}
