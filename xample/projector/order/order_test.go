package order

import (
	"fmt"
	"strings"
	"testing"

	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
)

// Each used rule is printed with the changes that can come before it, and then the rules that can follow it.
func TestWhichRuleComesBeforeWhich(t *testing.T) {
	affixes := hc.Rules{hc.Rule("A", "~a"), hc.Rule("B", "~i"), hc.Rule("C", "~t")}
	changes := hc.Rules{hc.Rule("A", "X+ = 1 1"), hc.Times(2, hc.Rule("B", "C X+ = 1 i 2")), hc.Rule("C", "~t")}
	byCategory := hc.Rules{hc.Category("N", "V", hc.Rule("A", "~a")), hc.Category("V", "", hc.Rule("B", "~i")), hc.Category("A", "", hc.Rule("C", "~t"))}
	for name, c := range map[string]struct {
		stratum *hcxml.Stratum
		want    string
	}{
		"slots":             {hc.Stratum("", affixes, "A B C", "ka"), "A0:BC B0:C C0:"},
		"unordered":         {hc.Stratum("A B", affixes, "C", "ka"), "A0:BC B0:AC C0:"},
		"linear":            {hc.With(hc.Stratum("B A", affixes, "", "ka"), func(s *hcxml.Stratum) { s.IsUnordered = false }), "A0: B0:A"},
		"parts of speech":   {hc.Stratum("A B C", byCategory, "", "ka"), "A0:B B0:"},
		"changes in slots":  {hc.Stratum("", changes, "A B C", "ka"), "A0:BC B1:C C2:"},
		"unordered changes": {hc.Stratum("A B", changes, "C", "ka"), "A2:BC B2:ABC C3:"},
	} {
		g, err := grammar.Read(hc.Grammar(c.stratum).Load(t))
		testkit.Must(t, err)
		o, err := Of(g)
		testkit.Must(t, err)
		var lines []string
		for _, first := range o.Used {
			line := fmt.Sprint(first.ID, o.ChangesBefore[first], ":")
			for _, second := range o.Used {
				if o.Before(first, second) {
					line += second.ID
				}
			}
			lines = append(lines, line)
		}
		testkit.Equal(t, name, strings.Join(lines, " "), c.want)
	}
}
