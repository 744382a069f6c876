package features

import (
	"slices"
	"strings"
	"testing"

	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/order"
	"morphshim/xample/projector/register"
	"morphshim/xample/projector/steps"
)

// accepts runs the tables of a root, some steps and the word's end, as XAmple would. A step is named as it prints.
func accepts(t *testing.T, all []*steps.Step, plan *Plan, derivation string) bool {
	t.Helper()
	var programs []*register.Program
	for name := range strings.SplitSeq(derivation, ", ") {
		at := slices.IndexFunc(all, func(s *steps.Step) bool { return s.String() == name })
		if at < 0 {
			t.Fatalf("%v has no step %q", all, name)
		}
		programs = append(programs, plan.Programs[all[at]])
	}
	classes := map[*register.Register]int{}
	fits := func(o register.Option) bool {
		return !slices.ContainsFunc(o.Reads, func(r register.Reading) bool { return !slices.Contains(r.Classes, classes[r.Register]) })
	}
	for _, p := range append(programs, plan.Final) {
		for _, v := range p.Start {
			classes[v.Register] = v.Class
		}
		for _, table := range p.Tables {
			at := slices.IndexFunc(table, fits)
			if at < 0 {
				return false
			}
			for _, v := range table[at].Writes {
				classes[v.Register] = v.Class
			}
		}
		if p.Impossible {
			return false
		}
	}
	return true
}

func TestTablesAcceptJustTheGrammarsDerivations(t *testing.T) {
	plural := hc.With(hc.Rule("P", "~i"), func(r *hcxml.Rule) { r.OutputHead = hc.Values("num", "pl") })
	onSingular := hc.With(hc.Rule("S", "~a"), func(r *hcxml.Rule) { r.RequiredHead = hc.Values("num", "sg") })
	mutation := hc.Rules{hc.Rule("S", "~ik"), hc.Rule("M", "X* i C* = 1 2>a 3"), hc.Rule("T", "X*aC = 1 s")}
	for _, c := range []struct {
		rules hc.Rules
		slots string
		want  map[string]bool
	}{
		{hc.Rules{plural, onSingular}, "P S", map[string]bool{
			"kitForm kit, S1 ~a": true, "kitForm kit, P1 ~i": true, "kitForm kit, P1 ~i, S1 ~a": false, "kitForm kit, S1 ~a, P1 ~i": false,
		}},
		{mutation, "S M T", map[string]bool{
			"kitForm kat, M1 ~": true, "kitForm kat": false, "kitForm kit, M1 ~": false, // a host and its marker need each other
			"kitForm kit, S1 ~ak, M1 ~": true, "kitForm kat, S1 ~ik, M1 ~": false, // only the last i changes
			"kitForm kat, M1 ~, T1 ~s": true, "kitForm kit, T1 ~s": false, // a later pattern sees the change
		}},
	} {
		g, err := grammar.Read(hc.Grammar(hc.Stratum("", c.rules, c.slots, "kit")).Load(t))
		testkit.Must(t, err)
		o, err := order.Of(g)
		testkit.Must(t, err)
		listed, err := steps.List(g, o)
		testkit.Must(t, err)
		plan, err := Of(g, o, listed)
		testkit.Must(t, err)
		for derivation, want := range c.want {
			testkit.Equal(t, derivation, accepts(t, listed.All, plan, derivation), want)
		}
	}
}
