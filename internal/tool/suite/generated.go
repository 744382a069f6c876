package suite

import (
	"slices"
	"unicode/utf8"

	"morphshim/internal/base/yamlfile"
	"morphshim/internal/contract"
)

const maxGenerated = 100_000 // strings in one rule

// generate expands generated_no_parse.
func generate(rules yamlfile.Value, listed []word) (words []word) {
	seen := map[string]bool{}
	for _, w := range listed {
		seen[w.row.Word] = true
	}
	for _, item := range rules.List() {
		before := item.Faults()
		rule := item.Map("alphabet* max_length* min_length note* exercises")
		alphabet := rule["alphabet"].Texts()
		shortest, longest := max(1, rule["min_length"].Int(1)), rule["max_length"].Int(1)
		about := About{Note: rule["note"].Text(), Exercises: rule["exercises"].OneOrMore()}
		switch {
		case len(alphabet) == 0 || slices.Contains(alphabet, "") || len(slices.Compact(slices.Sorted(slices.Values(alphabet)))) < len(alphabet):
			item.Failf("alphabet must list distinct, non-empty strings")
		case shortest > longest:
			item.Failf("min_length is above max_length")
		case spansTooMany(len(alphabet), shortest, longest):
			item.Failf("the rule spans more than the limit of 100,000 strings; shorten alphabet or max_length")
		case slices.ContainsFunc(alphabet, func(s string) bool { return utf8.RuneCountInString(s)*longest > contract.MaxWordLength }):
			item.Failf("the rule makes words longer than the limit of 1,024 characters")
		}
		if item.Faults() > before {
			continue
		}
		level := []string{""}
		for length := 1; length <= longest; length++ {
			var longer []string
			for _, start := range level {
				for _, symbol := range alphabet {
					longer = append(longer, start+symbol)
				}
			}
			level = longer
			for _, text := range level {
				if length >= shortest && !seen[text] {
					seen[text] = true
					checkWord(item, text)
					words = append(words, word{about: about, row: contract.Row{Word: text, Status: contract.OK, Signature: contract.NoAnalyses}})
				}
			}
		}
	}
	return words
}

func spansTooMany(symbols, shortest, longest int) bool {
	total := 0
	for length, count := 1, symbols; length <= longest; length, count = length+1, count*symbols {
		if length >= shortest {
			total += count
		}
		if max(total, count) > maxGenerated || length > maxGenerated {
			return true
		}
	}
	return false
}
