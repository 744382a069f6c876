package randomgrammar

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

func made(t *testing.T, seed uint64, options Options) *Sample {
	t.Helper()
	sample, err := Make(seed, options)
	testkit.Must(t, err)
	return sample
}

func TestSeedsGiveValidGrammarsWithEveryConstruct(t *testing.T) {
	unseen := Options{}.Possible()
	for seed := range uint64(250) {
		sample := made(t, seed, Options{})
		grammar, err := sample.Document.Grammar()
		testkit.Must(t, err)
		testkit.Equal(t, "faults", grammar.Faults, nil)
		model, times := sample.Document.Model(), map[string]int{}
		parts := model.Parts()
		for _, p := range parts {
			if p.Field == "" && p.Element.ID != "" {
				times[p.Element.ID]++
			}
		}
		for _, p := range parts {
			if p.IsReference && times[p.Value] != 1 || p.Field == "" && times[p.Element.ID] > 1 {
				t.Fatalf("seed %d, line %d: an id is missing or is there twice", seed, p.Element.Line)
			}
		}
		if len(sample.Words) < 10 {
			t.Errorf("seed %d has only the words %q", seed, sample.Words)
		}
		has := In(model, sample.Settings)
		unseen = slices.DeleteFunc(unseen, func(c Construct) bool { return slices.Contains(has, c) })
	}
	testkit.Equal(t, "constructs that no grammar has", Join(unseen, " "), "")
}

func TestASeedAlwaysGivesTheSameSample(t *testing.T) {
	for seed := range uint64(40) {
		a, b := made(t, seed, Options{}), made(t, seed, Options{})
		testkit.Equal(t, "the sample", []any{a.Document.Source, a.Settings, a.Words}, []any{b.Document.Source, b.Settings, b.Words})
	}
}

func TestWhatIsLeftOutIsNotThere(t *testing.T) {
	leftOut := regexp.MustCompile(`PhonologicalRule |MetathesisRule|AffixTemplate|partial=|CoOccurrence`)
	for seed := range uint64(80) {
		sample, err := makeGrammar(seed, Options{Without: list{Phonology, Settings, Templates, CoOccurrence}})
		testkit.Must(t, err)
		testkit.Equal(t, "left out", leftOut.FindString(sample.Document.Source), "")
		testkit.Equal(t, "settings", sample.Settings.Stated(), "{}\n")
	}
}

func TestFieldWorksGrammarsKeepToWhatItExports(t *testing.T) {
	never := regexp.MustCompile(`family=|RealizationalRule|FootFeatures|Obligatory|defaultSymbol|blockable|id="lower"|type="require"|ExcludedEnvironments|` +
		`outputType|<MorphologicalRule [^>]*multipleApplication|HeadRequiredHead|outputProd|<HeadMorphologicalInput [^>]|(ruleFeatures| MPRFeatures)="classA classB"|<Region/>`)
	for seed := range uint64(200) {
		sample, err := makeGrammar(seed, Options{FieldWorks: true})
		testkit.Must(t, err)
		broken := never.FindAllString(sample.Document.Source, -1)
		check := func(isBroken bool, what string) {
			if isBroken {
				broken = append(broken, what)
			}
		}
		for _, s := range sample.Document.Model().Languages[0].Strata {
			check(!s.IsUnordered, "a linear stratum")
			for _, e := range s.Entries {
				check(e.IsPartial && e.PartOfSpeech != "", "a partial entry's category")
			}
			for _, r := range s.Rules {
				inSlot := !slices.Contains(s.Listed, r.ID)
				check(inSlot && (r.OutputPOS != "" || r.OutputHead != nil || r.StemName != "" || r.IsPartial), "a slot's rule")
				check(r.IsPartial && r.OutputPOS != "" || r.Tag == hcxml.CompoundingRule && r.OutputHead != nil, "a rule's output")
				for _, sub := range r.Subrules {
					differs := !slices.Equal(sub.Input.RequiredRuleFeatures, r.Subrules[0].Input.RequiredRuleFeatures)
					check(!inSlot && (differs || sub.Input.ExcludedRuleFeatures != nil), "a subrule's rule features")
					for _, e := range sub.Required {
						check(!isCircumfix(sub) && (e.Left != nil && outline(sub) != "ip" || e.Right != nil && outline(sub) != "pi"), "an environment")
					}
				}
			}
		}
		testkit.Equal(t, "what FieldWorks never writes", strings.Join(broken, ", "), "")
	}
}
