package contract_test

import (
	"testing"

	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
)

func TestMorphemesGetOneNameInBothVersions(t *testing.T) {
	old := []contract.Morpheme{
		{Gloss: "go", Form: "a", Content: "a noun"}, {Gloss: "go", Form: "a", Content: "a verb"}, {Gloss: "go", Form: "b"},
		{Gloss: "go#2"}, {ID: "17", Form: "c"}, {ID: "PL"}, {Gloss: "1+2|x;\ty"}, {},
	}
	edited := []contract.Morpheme{
		{Gloss: "go", Form: "d", Content: "new"}, {Gloss: "go", Form: "b", Content: "edited"}, {Gloss: "go", Form: "a", Content: "a verb"},
		{Gloss: "go", Form: "a", Content: "a noun"}, {ID: "99", Form: "c"},
	}
	testkit.Equal(t, "names", contract.NameAlike([2][]contract.Morpheme{old, edited}), [2][]string{
		{"go", "go#2", "go#3", "go#2#1", "c", "PL", "1.2.x, y", "?"},
		{"go#4", "go#3", "go#2", "go", "c"},
	})
}
