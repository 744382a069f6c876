package register

import (
	"fmt"
	"testing"

	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

func solve(t *testing.T, m *Machine, root []*Action, steps ...[]*Action) (programs []*Program) {
	t.Helper()
	programs = []*Program{{Actions: root, IsRoot: true}}
	for _, actions := range steps {
		programs = append(programs, &Program{Actions: actions})
	}
	testkit.Must(t, m.Solve(programs, &hcxml.Element{}))
	return programs
}

func printed(p *Program) (text string) {
	for _, table := range p.Tables {
		for _, o := range table {
			for _, r := range o.Reads {
				text += fmt.Sprint(r.Register.Name, " in ", r.Classes, " ")
			}
			for _, w := range o.Writes {
				text += fmt.Sprint(w.Register.Name, " := ", w.Class, " ")
			}
			text += "; "
		}
	}
	return text
}

func TestValuesThatNothingTellsApartShareAClass(t *testing.T) {
	m := &Machine{}
	count := Named[int](m, "count")
	next := count.Update("next", func(n int) (int, bool) { return (n + 1) % 6, true })
	isEven := View(count, func(n int) bool { return n%2 == 0 })
	programs := solve(t, m, nil, []*Action{next}, []*Action{m.Check("even", isEven)})
	testkit.Equal(t, "classes", len(count.Classes), 2)
	testkit.Equal(t, "the update", printed(programs[1]), "count in [1] count := 0 ; count in [0] count := 1 ; ")
	testkit.Equal(t, "the check", printed(programs[2]), "count in [0] ; ")
}

func TestTablesAreJoinedOrLeftOut(t *testing.T) {
	m := &Machine{}
	a, b, unread := Named[bool](m, "a"), Named[bool](m, "b"), Named[bool](m, "unread")
	programs := solve(t, m, []*Action{b.Set(true)},
		[]*Action{Replace(a, true, false), unread.Set(true), Replace(b, false, true)},
		[]*Action{Require(Named[string](m, "empty"), "full")})
	testkit.Equal(t, "one table", printed(programs[1]), "a in [0] b in [0] a := 1 b := 1 ; ")
	testkit.Equal(t, "a step that no stem can take", programs[2].Impossible, true)
	testkit.Equal(t, "registers that a root starts", len(programs[0].Start), 2)
}
