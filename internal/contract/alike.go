package contract

import (
	"cmp"
	"fmt"
	"strings"

	"morphshim/internal/base/textfile"
)

// inSignature replaces what a signature is punctuated with.
var inSignature = strings.NewReplacer("+", ".", "|", ".", ";", ",")

// labelOf is how a person knows a morpheme. An id that is a number may be another in the next export.
func labelOf(m Morpheme) string {
	id := m.ID
	if strings.Trim(id, "0123456789") == "" {
		id = ""
	}
	label := cmp.Or(strings.TrimSpace(m.Gloss), strings.TrimSpace(id), strings.TrimSpace(m.Form), "?")
	return inSignature.Replace(textfile.NFC(strings.Join(strings.Fields(label), " ")))
}

// NameAlike names the morphemes of an old and a new grammar, so that one has the same name in both and no two share a
// name: go, go#2. Those with one label are paired by the best evidence that there is, and last by their order.
func NameAlike(versions [2][]Morpheme) (names [2][]string) {
	old, edited := versions[0], versions[1]
	isTaken, counts := map[string]bool{}, map[string]int{}
	newName := func(m Morpheme) string {
		label := labelOf(m)
		name := label
		for counts[label]++; isTaken[name]; {
			name = fmt.Sprint(label, "#", counts[label])
			if isTaken[name] {
				counts[label]++
			}
		}
		isTaken[name] = true
		return name
	}
	names[0], names[1] = make([]string, len(old)), make([]string, len(edited))
	for i, m := range old {
		names[0][i] = newName(m)
	}

	isPaired := make([]bool, len(old))
	for _, evidence := range []func(Morpheme) string{
		func(m Morpheme) string { return m.Content },
		func(m Morpheme) string { return m.Form },
		func(Morpheme) string { return "" },
	} {
		waiting := map[[2]string][]int{}
		for i, m := range old {
			if key := [2]string{labelOf(m), evidence(m)}; !isPaired[i] {
				waiting[key] = append(waiting[key], i)
			}
		}
		for i, m := range edited {
			key := [2]string{labelOf(m), evidence(m)}
			if candidates := waiting[key]; names[1][i] == "" && len(candidates) > 0 {
				names[1][i], isPaired[candidates[0]], waiting[key] = names[0][candidates[0]], true, candidates[1:]
			}
		}
	}
	for i, m := range edited {
		if names[1][i] == "" {
			names[1][i] = newName(m)
		}
	}
	return names
}
