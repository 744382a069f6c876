package xample

import (
	"regexp"
	"slices"
	"strings"
)

// XAmple parses running text, so a grammar can look at the words around a word. Its source has three ways: an
// environment that goes on beyond a #, a test of the next or last word, and an environment or test of punctuation.

var (
	// Nothing is asked for beyond a boundary that starts or ends its environment.
	firstBoundary   = regexp.MustCompile(`(^|\s)[+~]{0,2}/\s*~?#`)
	lastBoundary    = regexp.MustCompile(`#(\s*$|\s+[+~]{0,2}/\s)`)
	testOfNeighbour = regexp.MustCompile(`(?i)word|punct`)
)

// maySeeNeighbours is true in any doubt.
func (s *sources) maySeeNeighbours() bool {
	if slices.ContainsFunc(readFields(s.control.text), func(f field) bool { return testOfNeighbour.MatchString(f.value()) }) {
		return true
	}
	return slices.ContainsFunc(s.files(), func(f file) bool {
		if !strings.Contains(f.text, "#") && !strings.Contains(f.text, "./") {
			return false
		}
		return slices.ContainsFunc(readFields(f.text), func(f field) bool {
			value := f.value()
			return strings.Contains(value, "./") || strings.Contains(value, "#") && strings.Contains(withoutOutermostBoundaries(value), "#")
		})
	})
}

func withoutOutermostBoundaries(environments string) string {
	return firstBoundary.ReplaceAllString(lastBoundary.ReplaceAllString(environments, " . $1"), " . ")
}
