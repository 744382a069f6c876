package runner

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"morphshim/internal/suite"
)

// Selection says which of a suite's cases are run.
type Selection struct {
	Filters, Excludes []string
	Shard, Shards     int // part Shard of Shards, counting from 1
	Pathological      bool
}

// choose notes in the report what it leaves out.
func (s Selection) choose(all []*suite.Case, report *Report) (chosen []*suite.Case, err error) {
	for _, pattern := range s.Filters {
		if !slices.ContainsFunc(all, func(c *suite.Case) bool { return chosenBy([]string{pattern}, c, all) }) {
			return nil, fmt.Errorf("--filter %q matches no case", pattern)
		}
	}
	report.Filtered = s.Shards > 1
	position := 0
	for _, c := range all {
		switch {
		case s.Filters != nil && !chosenBy(s.Filters, c, all), chosenBy(s.Excludes, c, all):
			report.Filtered = true
		case c.Budget > 0 && !s.Pathological:
			report.Pathological++
		default:
			if position%s.Shards == s.Shard-1 {
				chosen = append(chosen, c)
			}
			position++
		}
	}
	return chosen, nil
}

// chosenBy takes a whole id as just that case, so that one id never brings in a longer one.
func chosenBy(patterns []string, c *suite.Case, all []*suite.Case) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if slices.ContainsFunc(all, func(other *suite.Case) bool { return other.ID == pattern }) {
			return c.ID == pattern
		}
		matchesID, _ := path.Match(pattern, c.ID)
		matchesName, _ := path.Match(pattern, path.Base(c.ID))
		return matchesID || matchesName || strings.Contains(c.ID, pattern)
	})
}
