package lookup

// silentArcs are a transducer's arcs that read no input, by source state. A loop of them gives a word
// endless results.
type silentArcs map[int][]int

// loopStates returns states, at least one on each loop and none elsewhere.
func (arcs silentArcs) loopStates() map[int]bool {
	const onPath, finished = 1, 2
	marks := map[int]int{}
	loops := map[int]bool{}
	type step struct {
		state   int
		targets []int
	}
	for start := range arcs {
		if marks[start] != 0 {
			continue
		}
		marks[start] = onPath
		for path := []step{{start, arcs[start]}}; len(path) > 0; {
			last := &path[len(path)-1]
			if len(last.targets) == 0 {
				marks[last.state] = finished
				path = path[:len(path)-1]
				continue
			}
			target := last.targets[0]
			last.targets = last.targets[1:]
			if marks[target] == onPath {
				loops[target] = true
			} else if marks[target] == 0 {
				marks[target] = onPath
				path = append(path, step{target, arcs[target]})
			}
		}
	}
	return loops
}
