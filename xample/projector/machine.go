package projector

import (
	"fmt"
	"slices"
	"strconv"

	"morphshim/internal/hcxml"
)

// machine is the registers of a derivation. Once every update is known, solve finds the values that
// each register can take and merges those that nothing can tell apart.
type machine struct {
	registers []*register
	byName    map[string]*register
}

type register struct {
	name    string
	number  string         // unique, as names need not be
	element *hcxml.Element // to blame if it has too many values
	initial string
	view    func(value string) string // what checks see of it; nil for nothing

	starts  []string // its values for bare roots
	updates []*update
	byKey   map[string]*update

	classOf map[string]int
	classes []string // one value of each class
}

// update changes one register, or rejects the step.
type update struct {
	register *register
	apply    func(value string) (string, bool)
}

// check reads registers through their views, and changes none.
type check func(read func(*register) string) bool

// action is an update or a check.
type action struct {
	key    string // equal for actions that do the same
	update *update
	check  check
}

const (
	maxValues  = 30_000
	maxClasses = 400
	maxCases   = 2000
)

func yesNo(condition bool) string {
	if condition {
		return "yes"
	}
	return "no"
}

func seeAll(value string) string { return value }

func (m *machine) add(element *hcxml.Element, name, initial string) *register {
	r := &register{name: name, number: fmt.Sprint(len(m.registers), " "), element: element, initial: initial, byKey: map[string]*update{}}
	m.registers = append(m.registers, r)
	return r
}

// named returns the register of that name, which starts empty.
func (m *machine) named(name string) *register {
	if m.byName == nil {
		m.byName = map[string]*register{}
	}
	if m.byName[name] == nil {
		m.byName[name] = m.add(nil, name, "")
	}
	return m.byName[name]
}

// seen is named for a register that checks read.
func (m *machine) seen(name string) *register {
	r := m.named(name)
	r.view = seeAll
	return r
}

func (r *register) update(key string, apply func(string) (string, bool)) action {
	if r.byKey[key] == nil {
		r.byKey[key] = &update{r, apply}
	}
	return action{key: r.number + key, update: r.byKey[key]}
}

func (r *register) set(value string) action {
	return r.update("set "+value, func(string) (string, bool) { return value, true })
}

// replace rejects the step unless the register has one of the values from.
func (r *register) replace(to string, from ...string) action {
	return r.update(fmt.Sprintf("%q to %s", from, to), func(value string) (string, bool) { return to, slices.Contains(from, value) })
}

// require rejects the step unless the register has one of the values.
func (r *register) require(values ...string) action {
	return r.update(fmt.Sprintf("one of %q", values), func(value string) (string, bool) { return value, slices.Contains(values, value) })
}

func (r *register) unifyThenSet(required, output symbols) action {
	return r.update(fmt.Sprint(required, " then ", output), func(value string) (string, bool) {
		unified, ok := symbols(value).unify(required)
		if output != "" {
			unified = output
		}
		return string(unified), ok
	})
}

// count adds to a number that must stay from 0 to most.
func (r *register) count(change, most int) action {
	return r.update(fmt.Sprint("count ", change), func(value string) (string, bool) {
		number, _ := strconv.Atoi(value)
		return strconv.Itoa(number + change), number+change >= 0 && number+change <= most
	})
}

// use notes that a step after the root makes these updates.
func use(actions []action) {
	for _, a := range actions {
		if a.update != nil && !slices.Contains(a.update.register.updates, a.update) {
			a.update.register.updates = append(a.update.register.updates, a.update)
		}
	}
}

func (p *projection) solve() {
	for _, r := range p.machine.registers {
		if !r.minimize() {
			p.refuse(r.element, "keeping track of %s takes too many states", r.name)
		}
	}
}

// minimize is Moore's algorithm over the register's reachable values.
func (r *register) minimize() bool {
	var values []string
	index := map[string]int{}
	intern := func(value string) int {
		if _, known := index[value]; !known {
			index[value], values = len(values), append(values, value)
		}
		return index[value]
	}
	for _, start := range r.starts {
		intern(start)
	}
	var targets [][]int
	for at := 0; at < len(values); at++ {
		if at == maxValues {
			return false
		}
		row := make([]int, len(r.updates))
		for i, u := range r.updates {
			row[i] = -1
			if value, ok := u.apply(values[at]); ok {
				row[i] = intern(value)
			}
		}
		targets = append(targets, row)
	}

	class := make([]int, len(values))
	for count := -1; count < len(r.classes); {
		count, r.classes = len(r.classes), nil
		refined, numbers := make([]int, len(values)), map[string]int{}
		for at, value := range values {
			behaviour := fmt.Append(nil, class[at], ":", r.viewOf(value), ":")
			for _, target := range targets[at] {
				if target >= 0 {
					behaviour = append(behaviour, 1, byte(class[target]), byte(class[target]>>8))
				} else {
					behaviour = append(behaviour, 0)
				}
			}
			if _, known := numbers[string(behaviour)]; !known {
				numbers[string(behaviour)], r.classes = len(r.classes), append(r.classes, value)
			}
			refined[at] = numbers[string(behaviour)]
		}
		class = refined
	}
	r.classOf = map[string]int{}
	for at, value := range values {
		r.classOf[value] = class[at]
	}
	return r.element == nil || len(r.classes) <= maxClasses
}

func (r *register) viewOf(value string) string {
	if r.view == nil {
		return ""
	}
	return r.view(value)
}
