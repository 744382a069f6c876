package projector

import "slices"

// option is one way through an action: if each register is in one of some classes, the writes are made.
type option struct {
	reads  []reading
	writes []writing
}

type reading struct {
	register *register
	classes  []int
}

type writing struct {
	register *register
	class    int
}

func (o option) isFree() bool { return len(o.reads)+len(o.writes) == 0 }

// reading adds a condition, unless every class meets it.
func (o option) reading(r *register, classes []int) option {
	if len(classes) < len(r.classes) {
		o.reads = append(slices.Clip(o.reads), reading{r, classes})
	}
	return o
}

// options tabulates an action. With none, the step is impossible.
func (a action) options() (options []option, ok bool) {
	if a.update != nil {
		return a.update.options(), true
	}
	budget := 100 * maxCases
	options, _ = tabulate(a.check, map[*register]string{}, &budget)
	return options, budget >= 0 && len(options) <= maxCases
}

func (u *update) options() []option {
	r := u.register
	var unchanged []int
	sources := make([][]int, len(r.classes))
	for class, value := range r.classes {
		if next, ok := u.apply(value); ok && r.classOf[next] == class {
			unchanged = append(unchanged, class)
		} else if ok {
			sources[r.classOf[next]] = append(sources[r.classOf[next]], class)
		}
	}
	var options []option
	for target, classes := range sources {
		if len(classes) == 0 {
			continue
		}
		if at := slices.Index(unchanged, target); at >= 0 {
			classes, unchanged = append(classes, target), slices.Delete(unchanged, at, at+1)
		}
		options = append(options, option{writes: []writing{{r, target}}}.reading(r, classes))
	}
	if len(unchanged) > 0 {
		options = append(options, option{}.reading(r, unchanged))
	}
	return options
}

// tabulate runs a check for every view of each register that it reads, given the views in assumed.
// always is whether it passes whatever the others hold.
func tabulate(c check, assumed map[*register]string, budget *int) (options []option, always bool) {
	var open *register
	passed := c(func(r *register) string {
		view, known := assumed[r]
		if !known && open == nil {
			open = r
		}
		return view
	})
	if open == nil {
		if passed {
			return []option{{}}, true
		}
		return nil, false
	}
	var views []string
	classesOf := map[string][]int{}
	for class, value := range open.classes {
		view := open.viewOf(value)
		if classesOf[view] == nil {
			views = append(views, view)
		}
		classesOf[view] = append(classesOf[view], class)
	}
	defer delete(assumed, open)
	var passing []int
	for _, view := range views {
		if *budget--; *budget < 0 {
			return nil, false
		}
		assumed[open] = view
		rest, always := tabulate(c, assumed, budget)
		if always {
			passing = append(passing, classesOf[view]...)
			continue
		}
		for _, o := range rest {
			options = append(options, o.reading(open, classesOf[view]))
		}
	}
	if len(passing) > 0 {
		options = append(options, option{}.reading(open, passing))
	}
	return options, len(passing) == len(open.classes)
}
