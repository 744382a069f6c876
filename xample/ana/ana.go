// Package ana reads the fields of XAmple's output, which is an .ana file.
package ana

import (
	"iter"
	"strconv"
	"strings"
)

// Marks are what XAmple punctuates its analyses with. A control file can choose them.
type Marks struct {
	AnalysisBreak, RootsStart, RootsEnd string
}

// Alternatives reads a lone value, %2%first%second% or, for a failure, %0%anything%. It reuses the memory of spare.
func (m Marks) Alternatives(spare []string, text string) ([]string, bool) {
	values := spare[:0]
	list, several := strings.CutPrefix(text, m.AnalysisBreak)
	if !several {
		return append(values, text), true
	}
	number, list, more := strings.Cut(list, m.AnalysisBreak)
	count, err := strconv.Atoi(number)
	if err != nil || count == 0 {
		return values, err == nil
	}
	for more {
		var value string
		if value, list, more = strings.Cut(list, m.AnalysisBreak); more {
			values = append(values, value)
		}
	}
	return values, len(values) == count
}

// Place is where a morph is listed. An infix is listed before the morph that it is in.
type Place int

const (
	BeforeRoot Place = iota
	Root
	AfterRoot
)

// Morphnames reads an analysis such as NEG < V go N home > PAST, in which each root has its category.
func (m Marks) Morphnames(analysis string) iter.Seq2[string, Place] {
	return func(yield func(string, Place) bool) {
		place, atCategory := BeforeRoot, false
		for word := range strings.SplitSeq(analysis, " ") {
			switch {
			case word == m.RootsStart && place != Root:
				place, atCategory = Root, true
			case word == m.RootsEnd && place == Root:
				place, atCategory = AfterRoot, false
			case atCategory:
				atCategory = false
			case !yield(word, place):
				return
			default:
				atCategory = place == Root
			}
		}
	}
}
