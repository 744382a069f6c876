package shrink

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"morphshim/internal/dev/adaptertest"
	"morphshim/internal/dev/runnertest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/suite"
)

// compared has the example's grammar, and an adapter that overlooks a construct.
func compared(t *testing.T, construct string) (*compare.Comparer, []*compare.Result) {
	grammar, _ := adaptertest.ToyGrammar(t, "", adaptertest.WithConstructs...)
	subject, err := compare.LoadGrammar(grammar, hcxml.IDs{})
	testkit.Must(t, err)
	c := adaptertest.Comparer(time.Minute, nil, []string{"overlook=" + construct})
	c.Generate, c.Seed = 200, 1
	result, err := c.Run(t.Context(), subject)
	testkit.Must(t, err)
	return c, []*compare.Result{result}
}

func TestGeneratedWordsCatchAnOversightAndShrinkToACase(t *testing.T) {
	for _, construct := range []string{"obligatory slots", "optional slots", "categories of rules", "bound roots"} {
		t.Run(construct, func(t *testing.T) {
			t.Parallel()
			c, results := compared(t, construct)
			root := t.TempDir()
			place := suite.Place{Wanted: filepath.Join(root, "edge-cases", "found")}
			small, err := Difference(t.Context(), c, results, func(best *Case) error { return place.Save(best.Draft) })
			testkit.Must(t, err)
			if count := len(small.Grammar.Morphemes()); count > 3 || strings.Contains(small.Grammar.Source, "Compounding") {
				t.Errorf("%d morphemes are left:\n%s", count, small.Grammar.Source)
			}
			testkit.Contains(t, testkit.Read(t, place.Dir, "words.yaml"), "A neighbour of")
			runnertest.Want(t, 0, root, c.Reference.Adapter)
			runnertest.Want(t, 1, root, c.Adapter.Adapter)
		})
	}
}
