package batch

import (
	"fmt"
	"slices"
	"strings"
)

// skippedWords counts the SKIPPED rows, and keeps the first of their words.
type skippedWords struct {
	count int
	first []string
}

func (s *skippedWords) add(word string) {
	const kept = 200
	s.count++
	if len(s.first) < kept {
		s.first = append(s.first, strings.Clone(word))
	}
}

// explainSkipped names the first letters that the character table lacks. They are often capitals or punctuation,
// which the user can take out of the list.
func (j *Job) explainSkipped(plan *Plan, skipped skippedWords) {
	const mostLetters = 8
	if skipped.count == 0 {
		return
	}
	table := plan.Table
	if table == nil {
		table, _ = j.Table() // the engine has read it, and has said so if it is faulty
	}
	var letters []string
	for _, word := range skipped.first {
		if table == nil || len(letters) == mostLetters {
			break
		}
		if letter, isLacking := table.FirstLacking(word); isLacking && !slices.Contains(letters, fmt.Sprintf("%#U", letter)) {
			letters = append(letters, fmt.Sprintf("%#U", letter))
		}
	}
	if len(letters) > 0 {
		j.Notef("SKIPPED words: %d; the character table lacks %s", skipped.count, strings.Join(letters, ", "))
	}
}
