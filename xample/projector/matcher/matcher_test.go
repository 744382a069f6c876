package matcher

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	hc "morphshim/internal/dev/hctest"
	"morphshim/internal/dev/testkit"
	"morphshim/xample/projector/grammar"
)

// split returns the matcher of some parts, a stem, and each way in which it labels that stem, a digit for each node.
func split(t *testing.T, parts, stem string) (m *Matcher, f grammar.Form, ways []string) {
	t.Helper()
	g, err := grammar.Read(hc.Grammar(hc.Stratum("S", hc.Rules{hc.Rule("S", parts+" = 1")}, "", stem)).Load(t))
	testkit.Must(t, err)
	var items [][]grammar.Item
	for _, part := range g.Rules[0].Allomorphs[0].Parts {
		items = append(items, part.Written)
	}
	m, ok := New(g.Nodes, items, Greedy, func(l Label) Label { return l })
	testkit.Equal(t, "small enough", ok, true)
	f = g.Roots[0].Allomorphs[0].Form
	for _, labels := range m.Among(map[Position][]grammar.Form{Root: {f}}).Labellings(f, Root) {
		way := ""
		for _, label := range labels {
			way += fmt.Sprint(label.To + 1)
		}
		ways = append(ways, way)
	}
	return m, f, ways
}

func TestBoundariesStayInThePartBeforeUnlessAPatternTakesThem(t *testing.T) {
	for _, c := range [][3]string{{"C X+", "k+at", "[1122]"}, {"C X+", "+kat", "[1122]"}, {"C X+", "k+^0+at", "[111122]"}, {"C NX+", "k+^0+at", "[112222]"}, {"C X+", "at", "[]"}} {
		_, _, ways := split(t, c[0], c[1])
		testkit.Equal(t, c[0]+" on "+c[1], fmt.Sprint(ways), c[2])
	}
}

func TestOnlyTheGreedyMatchIsAccepted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(from string) string { return strings.Fields(from)[random.IntN(len(strings.Fields(from)))] }
	matched := 0
	for range 300 {
		parts := []string{pick("X* X+ C? C C* CV"), pick("V V? C X* X?X?"), pick("X* X+ C VX* V?")}
		stem := pick("k a") + pick("a i t") + pick("t a ka") + pick("i ti at")
		want := ""
		expression := strings.NewReplacer("X", ".", "C", "[kt]", "V", "[ai]").Replace("^(" + strings.Join(parts, ")(") + ")$")
		if match := regexp.MustCompile(expression).FindStringSubmatch(stem); match != nil {
			matched++
			for i, part := range match[1:] {
				want += strings.Repeat(fmt.Sprint(i+1), len(part))
			}
		}
		_, _, ways := split(t, strings.Join(parts, " "), stem)
		testkit.Equal(t, fmt.Sprint(parts, stem), strings.Join(ways, " "), want)
	}
	if matched < 50 {
		t.Errorf("only %d stems matched", matched)
	}
}

func TestEffectsCompose(t *testing.T) {
	m, f, _ := split(t, "C X+", "kat")
	labels := []Label{{NoPart, 0}, {0, 1}, {1, 1}}
	for cut := range len(f) + 1 {
		first := m.Effect(f[:cut], func(i int) Label { return labels[i] })
		second := m.Effect(f[cut:], func(i int) Label { return labels[cut+i] })
		testkit.Equal(t, "the last part", m.End(first.Then(second)), 1)
	}
	testkit.Equal(t, "under wrong labels", m.End(m.Effect(f, Unlabelled)), NoPart)
}
