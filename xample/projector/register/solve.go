package register

import (
	"encoding/binary"
	"slices"

	"morphshim/internal/hcxml"
	"morphshim/xample/projector/refusal"
)

const (
	maxValues  = 30_000
	maxClasses = 400
	maxCases   = 2000
)

// Program is a row of actions: those of a root, which need no stem, or those of a later step.
type Program struct {
	Element *hcxml.Element // to blame if it is too large
	Actions []*Action
	IsRoot  bool

	// Solve fills these in.
	Start      []Value // of a root
	Tables     []Table // that a stem must pass, in order
	Impossible bool
}

// Value is a register with one of its classes.
type Value struct {
	Register *Register
	Class    int
}

// Key is equal for programs that do the same.
func (p *Program) Key() string {
	key := []byte{0}
	if p.IsRoot {
		key[0] = 1
	}
	for _, a := range p.Actions {
		key = binary.AppendUvarint(key, uint64(a.number))
	}
	return string(key)
}

// Solve compiles all the programs of a grammar. It blames whole for a register that has no element.
func (m *Machine) Solve(programs []*Program, whole *hcxml.Element) error {
	starts := map[*Program]map[*Register]int{}
	for _, p := range programs {
		if p.IsRoot {
			starts[p] = m.start(p)
			continue
		}
		for _, a := range p.Actions {
			if a.register != nil && !slices.Contains(a.register.updates, a) {
				a.register.updates = append(a.register.updates, a)
			}
		}
	}
	refused := refusal.List{}
	for _, r := range m.Registers {
		if at := r.Element; !r.minimize() || at != nil && len(r.Classes) > maxClasses {
			if at == nil {
				at = whole
			}
			refused.Add(at, "keeping track of %s takes too many states", r.Name)
		}
	}
	if len(refused) > 0 {
		return refused
	}
	for _, p := range programs {
		if !p.IsRoot && !p.tabulate() {
			refused.Add(p.Element, "one of its conditions has over %d cases", maxCases)
		}
		for _, r := range m.Registers {
			if p.IsRoot && !r.preset && len(r.Classes) > 1 {
				p.Start = append(p.Start, Value{r, r.classOf[starts[p][r]]})
			}
		}
	}
	return refused.Err()
}

// start runs a root's updates now.
func (m *Machine) start(root *Program) map[*Register]int {
	values := map[*Register]int{}
	for _, a := range root.Actions {
		values[a.register], _ = a.update(values[a.register])
	}
	for _, r := range m.Registers {
		if !r.preset {
			r.starts = append(r.starts, values[r])
		}
	}
	return values
}

// minimize is Moore's algorithm over the register's reachable values. It fails if there are too many.
func (r *Register) minimize() bool {
	const rejected = -1
	var values []int
	targets := map[int][]int{}
	reach := func(value int) {
		if _, known := targets[value]; !known {
			targets[value], values = nil, append(values, value)
		}
	}
	for _, start := range r.starts {
		reach(start)
	}
	for at := 0; at < len(values); at++ {
		if at == maxValues {
			return false
		}
		for _, u := range r.updates {
			target, ok := u.update(values[at])
			if ok {
				reach(target)
			} else {
				target = rejected
			}
			targets[values[at]] = append(targets[values[at]], target)
		}
	}

	r.classOf = map[int]int{rejected: -1}
	for count := -1; count < len(r.Classes); {
		count, r.Classes = len(r.Classes), nil
		refined, numbers := map[int]int{rejected: -1}, map[string]int{}
		for _, value := range values {
			var behaviour []byte
			for _, target := range append([]int{value}, targets[value]...) {
				behaviour = binary.AppendVarint(behaviour, int64(r.classOf[target]))
			}
			key := string(behaviour) + r.view(value)
			if _, known := numbers[key]; !known {
				numbers[key], r.Classes = len(r.Classes), append(r.Classes, value)
			}
			refined[value] = numbers[key]
		}
		r.classOf = refined
	}
	return true
}
