// Package hctest makes small HermitCrab grammars for tests, as values of the typed model. Their letters are
// a i k t s h and sh, their boundaries + and ^0, and their parts of speech N, V and A.
package hctest

import (
	"fmt"
	"regexp"
	"strings"

	"morphshim/internal/hcxml"
)

// Rules are a stratum's definitions.
type Rules = []*hcxml.Rule

// ID is an element that has one. Only a type that stands for several kinds of element needs a tag.
func ID(id string, tag ...string) hcxml.Element {
	return hcxml.Element{ID: id, Tag: strings.Join(tag, "")}
}

// With changes a value, and returns it.
func With[T any](value *T, change func(*T)) *T {
	change(value)
	return value
}

// Values gives one feature some symbols.
func Values(feature string, symbols ...string) []*hcxml.FeatureValue {
	return []*hcxml.FeatureValue{{Feature: feature, Symbols: symbols}}
}

// Feature declares one.
func Feature(id string, symbols ...string) *hcxml.Feature {
	feature := &hcxml.Feature{Element: ID(id, hcxml.SymbolicFeature)}
	for _, symbol := range symbols {
		feature.Symbols = append(feature.Symbols, &hcxml.Symbol{Element: ID(symbol), Name: symbol})
	}
	return feature
}

func inClass(class string) *hcxml.Item {
	return &hcxml.Item{Element: ID("", hcxml.SimpleContext), Class: class}
}

func repeat(least, most int, items ...*hcxml.Item) *hcxml.Item {
	return &hcxml.Item{Element: ID("", hcxml.Repeat), Min: least, Max: most, Items: items}
}

var patternItem = regexp.MustCompile(`(.)([*+?]?)`)

// sequence reads a pattern such as "CV?X*". C, V and X are the classes Consonant, Vowel and Any, N is what
// FieldWorks writes to pass over null prefixes, and any other letter is itself.
func sequence(id, pattern string) *hcxml.Sequence {
	boundary := func(id string) *hcxml.Item { return &hcxml.Item{Element: ID("", hcxml.BoundaryMarker), Character: id} }
	s := &hcxml.Sequence{Element: ID(id)}
	for _, match := range patternItem.FindAllStringSubmatch(pattern, -1) {
		item := &hcxml.Item{Element: ID("", hcxml.Segments), Shape: match[1]}
		if class, found := map[string]string{"C": "Consonant", "V": "Vowel", "X": "Any"}[match[1]]; found {
			item = inClass(class)
		} else if match[1] == "N" {
			item = repeat(0, hcxml.Unbounded, boundary("null"), boundary("plus"))
		}
		switch match[2] {
		case "*":
			item = repeat(0, hcxml.Unbounded, item)
		case "+":
			item = repeat(1, hcxml.Unbounded, item)
		case "?":
			item = repeat(0, 1, item)
		}
		s.Items = append(s.Items, item)
	}
	return s
}

// output reads a subrule's outputs: "2" copies the part with the id prefix+"2", "2>a" modifies it by the class
// Onlya, and anything else is inserted.
func output(prefix, outputs string) (o hcxml.Output) {
	for text := range strings.FieldsSeq(outputs) {
		action := &hcxml.Action{Element: ID("", hcxml.InsertSegments), Shape: text}
		if part, class, modifies := strings.Cut(text, ">"); modifies {
			action = &hcxml.Action{Element: ID("", hcxml.ModifyFromInput), Part: prefix + part, Context: inClass("Only" + class)}
		} else if len(part) == 1 && "1" <= part && part <= "9" {
			action = &hcxml.Action{Element: ID("", hcxml.CopyFromInput), Part: prefix + part}
		}
		o.Actions = append(o.Actions, action)
	}
	return o
}

// Environment reads one such as "iC*_V", where _ is the morph.
func Environment(pattern string) []*hcxml.Environment {
	side := func(items string) *hcxml.Pattern {
		if items == "" {
			return nil
		}
		return &hcxml.Pattern{Sequence: *sequence("", items)}
	}
	left, right, _ := strings.Cut(pattern, "_")
	return []*hcxml.Environment{{Left: side(left), Right: side(right)}}
}

// Rule has a subrule for each spec, with the ids S1, S2 and so on for the rule S. A spec is an affix such as
// "k~i", where ~ is the stem, or parts and outputs such as "C X+ = 1 a 2". An environment may follow: " / t_" is
// required, and " /! t_" excluded.
func Rule(id string, specs ...string) *hcxml.Rule {
	rule := &hcxml.Rule{Element: ID(id, hcxml.AffixRule), Name: "n", MorphemeID: id, Applications: 1}
	for i, spec := range specs {
		subrule := &hcxml.Subrule{Element: ID(fmt.Sprint(id, i+1))}
		spec, environment, hasEnvironment := strings.Cut(spec, " /")
		if excluded, isExcluded := strings.CutPrefix(environment, "! "); isExcluded {
			subrule.Excluded = Environment(excluded)
		} else if hasEnvironment {
			subrule.Required = Environment(strings.TrimSpace(environment))
		}
		if strings.Contains(spec, "~") {
			spec = "X+ = " + strings.Replace(spec, "~", " 1 ", 1)
		}
		parts, outputs, _ := strings.Cut(spec, "=")
		for i, part := range strings.Fields(parts) {
			subrule.Input.Parts = append(subrule.Input.Parts, sequence(fmt.Sprint(subrule.ID, "part", i+1), part))
		}
		subrule.Output = output(subrule.ID+"part", outputs)
		rule.Subrules = append(rule.Subrules, subrule)
	}
	return rule
}

// Category has a rule require one part of speech, and give another. Either may be empty.
func Category(from, to string, rule *hcxml.Rule) *hcxml.Rule {
	rule.RequiredPOS, rule.OutputPOS = strings.Fields(from), to
	return rule
}

// Times lets a rule apply so often.
func Times(count int, rule *hcxml.Rule) *hcxml.Rule {
	rule.Applications = count
	return rule
}

// Realizing makes a rule a realizational one.
func Realizing(values []*hcxml.FeatureValue, rule *hcxml.Rule) *hcxml.Rule {
	rule.Tag, rule.Realizes = hcxml.RealizationalRule, values
	return rule
}

// Compound joins two roots, in an order such as "1 + 2", where 1 is the head.
func Compound(id, outputs string) *hcxml.Rule {
	stem := func(number string) []*hcxml.Sequence { return []*hcxml.Sequence{sequence(id+number, "X+")} }
	subrule := &hcxml.Subrule{Input: hcxml.Input{Parts: stem("1")}, NonHead: stem("2"), Output: output(id, outputs)}
	return &hcxml.Rule{Element: ID(id, hcxml.CompoundingRule), Name: "n", Applications: 1, Subrules: []*hcxml.Subrule{subrule}}
}

// Stratum is unordered. It lists some of its rules, has an optional slot for each of some others, and has
// nouns whose ids are their forms.
func Stratum(listed string, rules Rules, slots string, roots ...string) *hcxml.Stratum {
	s := &hcxml.Stratum{Table: "table", IsUnordered: true, Listed: strings.Fields(listed), Rules: rules}
	for _, root := range roots {
		form := &hcxml.Allomorph{Element: ID(root + "Form"), Shape: root}
		s.Entries = append(s.Entries, &hcxml.Entry{Element: ID(root), PartOfSpeech: "N", MorphemeID: root, Allomorphs: []*hcxml.Allomorph{form}})
	}
	template := &hcxml.Template{}
	for slot := range strings.FieldsSeq(slots) {
		template.Slots = append(template.Slots, &hcxml.Slot{IsOptional: true, Rules: []string{slot}})
		s.Templates = []*hcxml.Template{template}
	}
	return s
}
