package suite

import (
	"os"
	"path/filepath"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

func TestAPlaceReplacesOnlyWhatItHasWritten(t *testing.T) {
	grammar, err := hcxml.Open(filepath.Join(testkit.Root(), "template", "example", "suite", "languages", "toy", contract.GrammarFile))
	testkit.Must(t, err)
	root := testkit.Dir(t, textfile.Folder{"found/words.yaml": "mine"})
	place := Place{Wanted: filepath.Join(root, "found")}
	save := func(word, dir string) {
		row := contract.Row{Word: word, Status: contract.OK, Signature: contract.NoAnalyses}
		testkit.Must(t, place.Save(Draft{Grammar: grammar, Morpher: NoSettings, Words: []DraftWord{{Row: row, Note: "n"}}}))
		testkit.Contains(t, testkit.Read(t, root, dir, contract.WordsFile), word)
	}
	save("first", "found-2")
	save("second", "found-2")
	testkit.Must(t, os.WriteFile(filepath.Join(root, "found-2", contract.GrammarFile), []byte("edited"), 0o666))
	save("third", "found-3")
	left, _ := textfile.LoadFolder(os.DirFS(filepath.Join(root, "found")))
	testkit.Equal(t, "the user's folder", left, textfile.Folder{"words.yaml": "mine"})
	testkit.Equal(t, "the user's edit", testkit.Read(t, root, "found-2", contract.GrammarFile), "edited")
}
