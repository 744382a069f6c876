package steps

import (
	"strings"
	"testing"

	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/order"
)

func listed(t *testing.T, stratum *hcxml.Stratum) (steps []string) {
	t.Helper()
	g, err := grammar.Read(hc.Grammar(stratum).Load(t))
	testkit.Must(t, err)
	o, err := order.Of(g)
	testkit.Must(t, err)
	result, err := List(g, o)
	testkit.Must(t, err)
	for _, s := range result.All {
		role := map[bool]string{true: " host"}[s.Originals != nil] + map[bool]string{true: " marker"}[s.Applies != nil] + map[bool]string{true: " copy"}[s.Spells != nil]
		steps = append(steps, s.String()+role)
	}
	return steps
}

func TestStepsOfSmallGrammars(t *testing.T) {
	prefix, suffix := hc.Rule("P", "s~"), hc.Rule("S", "~+ik")
	for name, c := range map[string]struct {
		rules       hc.Rules
		slots, want string
	}{
		"affixes":                   {hc.Rules{prefix, suffix}, "P S", "P1 s~, S1 ~+ik"},
		"a zero before a prefix":    {hc.Rules{hc.Rule("Z", "~"), prefix}, "Z P", "Z1 ~, Z1 ~, P1 s~"},
		"a doubled root":            {hc.Rules{hc.Rule("R", "X+ = 1 h 1"), suffix}, "R S", "S1 ~+ik, kitForm kithkit host, R1 ~ marker"},
		"a doubled stem":            {hc.Rules{suffix, hc.Rule("R", "X+ = 1 h 1")}, "S R", "S1 ~+ik, R1 ~kit copy, R1 ~+ik copy, R1 ~h marker"},
		"the last vowel":            {hc.Rules{suffix, hc.Rule("M", "X* i C* = 1 2>a 3")}, "S M", "S1 ~+ik, kitForm kat host, S1 ~+ak host, M1 ~ marker"},
		"an infix before suffixes":  {hc.Rules{suffix, hc.Rule("I", "C X+ = 1 a 2")}, "S I", "S1 ~+ik, kitForm kait host, I1 ~ marker"},
		"an infix after a prefix":   {hc.Rules{prefix, hc.Rule("I", "C X+ = 1 a 2")}, "P I", "P1 s~, kitForm kait host, kitForm akit host, P1 as~ host, I1 ~ marker"},
		"truncation in a circumfix": {hc.Rules{suffix, hc.Rule("C", "X+ C = h 1 a")}, "S C", "S1 ~+ik, kitForm ki host, S1 ~+i host, C1 h~a marker"},
	} {
		testkit.Equal(t, name, strings.Join(listed(t, hc.Stratum("", c.rules, c.slots, "kit")), ", "), "kitForm kit, "+c.want)
	}
}

// Six suffixes in any order make 1,957 stems of one root.
func TestOrdinaryAffixesAreNotListedWithRoots(t *testing.T) {
	rules := hc.Rules{hc.Rule("R", "CV X* = 1 1 2")}
	for _, id := range strings.Fields("A B C D E F") {
		rules = append(rules, hc.Rule(id, "~it"))
	}
	roots := 0
	for _, step := range listed(t, hc.Stratum("R A B C D E F", rules, "", "kat", "sit")) {
		if strings.Contains(step, "Form") {
			roots++
		}
	}
	testkit.Equal(t, "steps for two roots", roots, 4)
}
