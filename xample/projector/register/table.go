package register

import "slices"

// Table lists the ways through one or more actions.
type Table []Option

// Option is one way: if each register is in one of some classes, the writes are made.
type Option struct {
	Reads  []Reading
	Writes []Value
}

// Reading is a register with the classes that an option accepts.
type Reading struct {
	Register *Register
	Classes  []int
}

// mostExpansions bounds the rules that joining two tables may make.
const mostExpansions = 8

// reading adds a condition, unless every class meets it.
func (o Option) reading(r *Register, classes []int) Option {
	if len(classes) < len(r.Classes) {
		o.Reads = append(slices.Clip(o.Reads), Reading{r, classes})
	}
	return o
}

// tabulate gives the program its tables. It fails if a check has too many cases.
func (p *Program) tabulate() bool {
	for _, a := range p.Actions {
		if a.table == nil && a.update != nil {
			a.table = a.updateTable()
		} else if a.table == nil {
			budget := 100 * maxCases
			table, _ := checkTable(a.check, map[*Register]int{}, &budget)
			if budget < 0 || len(table) > maxCases {
				return false
			}
			a.table = table
		}
		switch last := len(p.Tables) - 1; {
		case len(a.table) == 0:
			p.Impossible = true
			return true
		case len(a.table) == 1 && len(a.table[0].Reads)+len(a.table[0].Writes) == 0:
		case len(a.table) == 1 && last >= 0 && len(p.Tables[last]) == 1 && canJoin(p.Tables[last][0], a.table[0]):
			first, second := p.Tables[last][0], a.table[0]
			p.Tables[last] = Table{{slices.Concat(first.Reads, second.Reads), slices.Concat(first.Writes, second.Writes)}}
		default:
			p.Tables = append(p.Tables, a.table)
		}
	}
	return true
}

func canJoin(first, second Option) bool {
	expansions := 1
	for _, r := range slices.Concat(first.Reads, second.Reads) {
		expansions *= len(r.Classes)
	}
	inFirst := func(r *Register) bool { return slices.Contains(first.registers(), r) }
	return expansions <= mostExpansions && !slices.ContainsFunc(second.registers(), inFirst)
}

func (o Option) registers() (registers []*Register) {
	for _, r := range o.Reads {
		registers = append(registers, r.Register)
	}
	for _, w := range o.Writes {
		registers = append(registers, w.Register)
	}
	return registers
}

func (a *Action) updateTable() (table Table) {
	r := a.register
	var unchanged []int
	sources := make([][]int, len(r.Classes))
	for class, value := range r.Classes {
		if next, ok := a.update(value); ok && r.classOf[next] == class {
			unchanged = append(unchanged, class)
		} else if ok {
			sources[r.classOf[next]] = append(sources[r.classOf[next]], class)
		}
	}
	for target, classes := range sources {
		if len(classes) == 0 {
			continue
		}
		if at := slices.Index(unchanged, target); at >= 0 {
			classes, unchanged = append(classes, target), slices.Delete(unchanged, at, at+1)
		}
		table = append(table, Option{Writes: []Value{{r, target}}}.reading(r, classes))
	}
	if len(unchanged) > 0 {
		table = append(table, Option{}.reading(r, unchanged))
	}
	return table
}

// checkTable runs a check for every view of each register that it reads, given the values in assumed.
// always is whether it passes whatever the others hold.
func checkTable(check func(State) bool, assumed map[*Register]int, budget *int) (table Table, always bool) {
	var open *Register
	passed := check(func(r *Register) int {
		if _, known := assumed[r]; !known && open == nil {
			open = r
		}
		return assumed[r]
	})
	if open == nil && passed {
		return Table{{}}, true
	} else if open == nil {
		return nil, false
	}
	var views []string
	classesOf := map[string][]int{}
	for class, value := range open.Classes {
		view := open.view(value)
		if classesOf[view] == nil {
			views = append(views, view)
		}
		classesOf[view] = append(classesOf[view], class)
	}
	defer delete(assumed, open)
	var passing []int
	for _, view := range views {
		*budget--
		if *budget < 0 {
			return nil, false
		}
		assumed[open] = open.Classes[classesOf[view][0]]
		rest, always := checkTable(check, assumed, budget)
		if always {
			passing = append(passing, classesOf[view]...)
			continue
		}
		for _, o := range rest {
			table = append(table, o.reading(open, classesOf[view]))
		}
	}
	if len(passing) > 0 {
		table = append(table, Option{}.reading(open, passing))
	}
	return table, len(passing) == len(open.Classes)
}
