package check

import (
	"testing"

	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/order"
)

// The same rules pass in one order of slots and are refused in another.
func TestOrderDecides(t *testing.T) {
	for _, c := range []struct {
		rules                 hc.Rules
		passes, refused, says string
	}{
		{hc.Rules{hc.Rule("Y", "~"), hc.Rule("Z", "~"), hc.Rule("S", "~i")}, "S Y Z", "Y Z S", "a further rule can follow the two"},
		{hc.Rules{hc.Rule("E", "^0+~"), hc.Rule("I", "C* VX* = 1 s 2")}, "I E", "E I", "can start with a boundary"},
		{hc.Rules{hc.Rule("S", "~i"), hc.Rule("R", "X+ = 1 1 / t_")}, "R S", "S R", "can lie in several morphs"},
	} {
		checked := func(slots string) error {
			g, err := grammar.Read(hc.Grammar(hc.Stratum("", c.rules, slots, "kat")).Load(t))
			testkit.Must(t, err)
			o, err := order.Of(g)
			testkit.Must(t, err)
			return Grammar(g, o)
		}
		testkit.Must(t, checked(c.passes))
		if err := checked(c.refused); err == nil {
			t.Errorf("%s is not refused", c.refused)
		} else {
			testkit.Contains(t, err.Error(), c.says)
		}
	}
}
