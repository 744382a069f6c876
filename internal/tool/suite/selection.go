package suite

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Selection says which of a suite's cases are run. The zero value takes all but those with a budget_ms.
type Selection struct {
	Filters, Excludes []string
	Shard, Shards     int // part Shard of Shards, counting from 1
	Pathological      bool
}

// Choice is what a Selection has taken.
type Choice struct {
	Cases        []*Case
	IsFiltered   bool // a filter or a shard may have left cases out
	Pathological int  // cases that were left out for their budget_ms
}

// Narrows reports whether there is a filter or a shard.
func (s Selection) Narrows() bool { return len(s.Filters)+len(s.Excludes) > 0 || s.Shards > 1 }

// Choose keeps the suite's order.
func (s Selection) Choose(all []*Case) (choice Choice, err error) {
	for _, pattern := range s.Filters {
		if !slices.ContainsFunc(all, func(c *Case) bool { return chosenBy([]string{pattern}, c, all) }) {
			return choice, fmt.Errorf("--filter %q matches no case", pattern)
		}
	}
	choice.IsFiltered = s.Shards > 1
	position := 0
	for _, c := range all {
		switch {
		case s.Filters != nil && !chosenBy(s.Filters, c, all), chosenBy(s.Excludes, c, all):
			choice.IsFiltered = true
		case c.Budget > 0 && !s.Pathological:
			choice.Pathological++
		default:
			if s.Shards == 0 || position%s.Shards == s.Shard-1 {
				choice.Cases = append(choice.Cases, c)
			}
			position++
		}
	}
	return choice, nil
}

// chosenBy takes a whole id as just that case, so that one id never brings in a longer one.
func chosenBy(patterns []string, c *Case, all []*Case) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if slices.ContainsFunc(all, func(other *Case) bool { return other.ID == pattern }) {
			return c.ID == pattern
		}
		matchesID, _ := path.Match(pattern, c.ID)
		matchesName, _ := path.Match(pattern, path.Base(c.ID))
		return matchesID || matchesName || strings.Contains(c.ID, pattern)
	})
}

// PathologicalNote has a line if so many cases were left out for their budget_ms.
func PathologicalNote(count int) []string {
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("cases with a budget_ms left out: %d; --include-pathological runs them", count)}
}
