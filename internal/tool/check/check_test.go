package check

import (
	"path/filepath"
	"testing"

	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/suite"
)

func verdictsOn(t *testing.T, fault string) map[string]Outcome {
	c, err := suite.LoadCase(filepath.Join(adaptertest.ToySuite(t, nil), adaptertest.ToyID))
	testkit.Must(t, err)
	outcomes, err := Run(t.Context(), adaptertest.Toy(fault), c, 0)
	testkit.Must(t, err)
	byProbe := map[string]Outcome{}
	for _, o := range outcomes {
		byProbe[o.Probe] = o
	}
	return byProbe
}

func TestEveryProbeCatchesItsBrokenAdapter(t *testing.T) {
	for _, p := range probes {
		want := Fail
		if p.name == "start" { // optional in the contract
			want = Warn
		}
		if o := verdictsOn(t, p.name)[p.name]; o.Verdict != want || o.Fix == "" {
			t.Errorf("no %s with a fix: %+v", want, o)
		}
	}
}

func TestASoundAdapterPassesEvenWithWrongParses(t *testing.T) {
	for _, fault := range []string{"none", "shape"} {
		for probe, o := range verdictsOn(t, fault) {
			testkit.Equal(t, probe+" with the fault "+fault, o.Verdict, Pass)
		}
	}
}
