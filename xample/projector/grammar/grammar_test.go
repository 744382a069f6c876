package grammar

import (
	"fmt"
	"strings"
	"testing"

	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
)

func read(t *testing.T, source hc.Language) *Grammar {
	t.Helper()
	g, err := Read(source.Load(t))
	testkit.Must(t, err)
	return g
}

// printed has a part that keeps its morphs in brackets.
func printed(outputs []Output) string {
	var words []string
	for _, o := range outputs {
		switch {
		case o.Part == Inserted:
			words = append(words, o.Form.String())
		case o.KeepsMorph:
			words = append(words, fmt.Sprint("[", o.Part+1, "]"))
		default:
			words = append(words, fmt.Sprint(o.Part+1))
		}
	}
	return strings.Join(words, " ")
}

func TestOutputsAreArrangedAroundTheStem(t *testing.T) {
	for _, c := range []struct {
		spec, hint, want string
		isChange         bool
	}{
		{"X+ = k a 1 +i", "implicit", "ka | [1] | +i", false},
		{"C X+ = 1 2 i", "implicit", " | [1] [2] | i", false},
		{"C X+ = 1 i 2", "implicit", " | [1] i [2] | ", true},
		{"X+ V = 1 h", "implicit", " | [1] | h", true},
		{"C i X* = 1 2>a 3", "implicit", " | [1] 2 [3] | ", true},
		{"X+ = 1 h 1", "implicit", " | [1] | h 1", true},
		{"X+ = 1 h 1", "prefix", "1 h | [1] | ", true},
		{"CV X* = 1 1 2", "suffix", "1 | [1] [2] | ", true},
		{"C X+ = 2 h 1 + 2", "prefix", "2 h | [1] + [2] | ", true},
		{"C X+ = 2 h 1 + 2", "suffix", " | [2] h [1] | + 2", true},
	} {
		rule := hc.Rule("S", c.spec)
		rule.Subrules[0].Output.Reduplication = c.hint
		a := read(t, hc.Grammar(hc.Stratum("S", hc.Rules{rule}, "", "kat"))).Rules[0].Allomorphs[0]
		testkit.Equal(t, c.spec+" as "+c.hint, printed(a.Left)+" | "+printed(a.Middle)+" | "+printed(a.Right), c.want)
		testkit.Equal(t, c.spec+" changes its stem", a.IsChange, c.isChange)
	}
}

func TestModificationMakesNodesOnlyOfItsPart(t *testing.T) {
	g := read(t, hc.Grammar(hc.Stratum("M", hc.Rules{hc.Rule("M", "X* V X* = 1 2>a 3")}, "", "kit")))
	var modified Form
	for _, n := range g.Roots[0].Allomorphs[0].Form {
		modified = append(modified, g.Rules[0].Allomorphs[0].Middle[1].Apply(n))
	}
	testkit.Equal(t, "kit", modified.String(), "kat")
}

func TestSymbolsUnify(t *testing.T) {
	for _, c := range []struct {
		a, b Symbols
		want string
	}{{nil, nil, "[] true"}, {nil, Symbols{"a"}, "[a] true"}, {Symbols{"a", "b"}, Symbols{"b", "c"}, "[b] true"}, {Symbols{"a"}, Symbols{"b"}, "[] false"}} {
		testkit.Equal(t, fmt.Sprint(c.a, c.b), fmt.Sprint(c.a.Unify(c.b)), c.want)
	}
}
