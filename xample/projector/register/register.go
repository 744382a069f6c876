// Package register turns what a derivation keeps track of into finite tables, which a word grammar can hold.
//
// A register holds one value, such as the stem's number. Steps change registers and check them. Once all
// the changes are known, Solve finds the values that each register can take, and merges into one class
// those that nothing can tell apart.
package register

import (
	"fmt"
	"slices"
	"strings"

	"morphshim/internal/hcxml"
)

// Machine is the registers of a grammar. The zero value has none.
type Machine struct {
	Registers []*Register
	named     map[string]any
	actions   map[actionKey]*Action
}

// Register is a register whose values are known only by their numbers. Value 0 is the initial one.
type Register struct {
	Name    string
	Element *hcxml.Element // to blame if it has too many classes; nil if it has no limit
	Classes []int          // one value of each class
	Label   func(value int) string

	view    func(value int) string // what checks can see of it
	starts  []int                  // its values for bare roots
	updates []*Action
	classOf map[int]int
	preset  bool // roots do not give it its start
}

// Of is a register with values of one type. Values that print alike are the same.
type Of[T any] struct {
	*Register
	machine *Machine
	values  []T
	numbers map[string]int
}

// State gives a check the value of each register.
type State func(*Register) int

// Action changes one register or checks several. Either may reject the step.
type Action struct {
	number   int
	register *Register
	update   func(value int) (int, bool)
	check    func(State) bool
	table    Table // once it is known
}

type actionKey struct {
	register *Register
	key      string
}

// New adds a register.
func New[T any](m *Machine, name string, at *hcxml.Element, initial T) *Of[T] {
	r := &Of[T]{Register: &Register{Name: name, Element: at}, machine: m, numbers: map[string]int{}}
	r.view = func(int) string { return "" }
	r.Label = func(value int) string { return strings.Trim(fmt.Sprint(r.values[value]), "[]") }
	r.number(initial)
	m.Registers = append(m.Registers, r.Register)
	return r
}

// Named returns the same register for the same name. It starts with the zero value.
func Named[T any](m *Machine, name string) *Of[T] {
	if m.named == nil {
		m.named = map[string]any{}
	}
	if m.named[name] == nil {
		m.named[name] = New(m, name, nil, *new(T))
	}
	return m.named[name].(*Of[T])
}

func (r *Of[T]) number(value T) int {
	key := fmt.Sprint(value)
	if _, known := r.numbers[key]; !known {
		r.numbers[key], r.values = len(r.values), append(r.values, value)
	}
	return r.numbers[key]
}

// Labelled gives the values other names in the word grammar.
func (r *Of[T]) Labelled(label func(T) string) *Of[T] {
	r.Label = func(value int) string { return label(r.values[value]) }
	return r
}

// Preset is for a register that starts with one of some values, whatever the root.
func (r *Of[T]) Preset(value T) { r.preset, r.starts = true, append(r.starts, r.number(value)) }

// View lets checks read something of the register, and returns how they do so.
func View[T, V any](r *Of[T], view func(T) V) func(State) V {
	r.view = func(value int) string { return fmt.Sprint(view(r.values[value])) }
	return func(s State) V { return view(r.values[s(r.Register)]) }
}

// Seen is the View of the whole value.
func (r *Of[T]) Seen() func(State) T { return View(r, func(value T) T { return value }) }

// add returns the same action for the same key.
func (m *Machine) add(key string, a *Action) *Action {
	if m.actions == nil {
		m.actions = map[actionKey]*Action{}
	}
	full := actionKey{a.register, key}
	if m.actions[full] == nil {
		a.number, m.actions[full] = len(m.actions), a
	}
	return m.actions[full]
}

// Check is an action that only reads. Checks with the same key must do the same.
func (m *Machine) Check(key string, check func(State) bool) *Action {
	return m.add(key, &Action{check: check})
}

// Update is an action on this register. Updates with the same key must do the same.
func (r *Of[T]) Update(key string, update func(T) (T, bool)) *Action {
	return r.machine.add(key, &Action{register: r.Register, update: func(value int) (int, bool) {
		if next, ok := update(r.values[value]); ok {
			return r.number(next), true
		}
		return 0, false
	}})
}

// Set gives the register a value.
func (r *Of[T]) Set(to T) *Action {
	return r.Update(fmt.Sprint("set ", to), func(T) (T, bool) { return to, true })
}

// Replace is Set for a register that must have one of the values from.
func Replace[T comparable](r *Of[T], to T, from ...T) *Action {
	return r.Update(fmt.Sprintf("%#v to %v", from, to), func(value T) (T, bool) { return to, slices.Contains(from, value) })
}

// Require rejects the step unless the register has one of the values.
func Require[T comparable](r *Of[T], values ...T) *Action {
	return r.Update(fmt.Sprintf("one of %#v", values), func(value T) (T, bool) { return value, slices.Contains(values, value) })
}

// Count adds to a number that must stay from 0 to most.
func Count(r *Of[int], change, most int) *Action {
	return r.Update(fmt.Sprint("count ", change), func(n int) (int, bool) { return n + change, n+change >= 0 && n+change <= most })
}
