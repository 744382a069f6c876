package projector

import (
	"strings"
	"testing"

	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
)

func TestManualShowsWhatThePassesMake(t *testing.T) {
	source := hc.Grammar(hc.Stratum("", hc.Rules{hc.Rule("DIM", "~+ik"), hc.Rule("PL", "X* i C* = 1 2>a 3")}, "DIM PL", "sit")).Load(t)
	manual := strings.ReplaceAll(testkit.Read(t, testkit.Root(), "docs", "projection.md"), "\n    ", "\n")

	lexicon, err := Plan(source)
	testkit.Must(t, err)
	steps := ""
	for _, e := range lexicon.Entries {
		steps += "\n" + e.Step.String()
	}
	files, err := Project(source, 2)
	testkit.Must(t, err)
	secondHost := strings.Split(files["lex.txt"], "\n\n")[4]
	testkit.Contains(t, manual, "\n"+steps+"\n\n", "\n\n"+secondHost+"\n\n")
}
