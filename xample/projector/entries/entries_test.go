package entries

import (
	"fmt"
	"strings"
	"testing"

	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/xample/projector/features"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/order"
	"morphshim/xample/projector/steps"
)

func planned(t *testing.T, stratum *hcxml.Stratum) *Lexicon {
	t.Helper()
	g, err := grammar.Read(hc.Grammar(stratum).Load(t))
	testkit.Must(t, err)
	o, err := order.Of(g)
	testkit.Must(t, err)
	listed, err := steps.List(g, o)
	testkit.Must(t, err)
	plan, err := features.Of(g, o, listed)
	testkit.Must(t, err)
	lexicon, err := Of(g, o, listed, plan)
	testkit.Must(t, err)
	return lexicon
}

// printed gives a context as the number of its terms on each side.
func printed(e Entry) string {
	text := strings.Join(e.Spellings, "=")
	for _, clause := range e.Where {
		for _, c := range clause.Present {
			text += fmt.Sprintf(" /%d_%d", len(c.Left), len(c.Right))
		}
		for _, c := range clause.Absent {
			text += fmt.Sprintf(" ~/%d_%d", len(c.Left), len(c.Right))
		}
	}
	return text
}

func TestEntriesOfSmallGrammars(t *testing.T) {
	for name, c := range map[string]struct {
		rule       *hcxml.Rule
		root, want string
	}{
		"a digraph and a boundary":           {hc.Rule("S", "~+sh"), "kat", "kat, =SH;"},
		"a root pattern":                     {hc.Rule("Unlisted", "~i"), "k[Vowel]", "ka=ki"},
		"a later allomorph is the elsewhere": {hc.Rule("S", "~i / t_", "~a"), "kat", "kat, i /1_0, a ~/1_0"},
		"a repeat up to the longest run":     {hc.Rule("S", "~i / aC*_"), "at", "at, i /1_0 /2_0 /3_0"},
		"an entry meets a part itself":       {hc.Rule("I", "C X+ = 1 i 2 / _atC"), "kat", "kat, kiat /0_1, "},
		"an entry fails by itself":           {hc.Rule("I", "C X+ = 1 i 2 / _t"), "kat", "kat, "},
	} {
		var got []string
		for _, e := range planned(t, hc.Stratum("S I", hc.Rules{c.rule}, "", c.root)).Entries {
			got = append(got, printed(e))
		}
		testkit.Equal(t, name, strings.Join(got, ", "), c.want)
	}
}

func TestNullsAreCountedForEachUse(t *testing.T) {
	rules := hc.Rules{hc.Times(3, hc.Rule("E", "^0~")), hc.Rule("S", "~i")}
	testkit.Equal(t, "nulls", planned(t, hc.Stratum("E S", rules, "", "kat")).MostNulls, 3)
}
