package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
)

// The folder has an infix, a circumfix, a repeated suffix, and analyses that differ only in category, cut or properties.
var anaFolder = textfile.Folder{
	"xample.cmd": "ad.ctl\ncd.tab\n\nlex.dic\n\nintx.ctl\n",
	"ad.ctl":     "\\ca N V\n\\maxp 1\n\\maxi 1\n\\maxs 2\n\\mp old\n\\rd { }\n",
	"intx.ctl":   "\\dsc =\n\\ambig !\n",
	"cd.tab":     `\unified \lx` + "\n" + `\ch "\lx" "M"` + "\n" + `\ch "\a" "A"` + "\n" + `\ch "\c" "C"` + "\n" + `\ch "\t" "T"` + "\n" + `\ch "\l" "L"` + "\n" + `\ch "\p" "P"` + "\n",
	"lex.dic": strings.ReplaceAll(`\lx fish,\a mol,\c N,\t root,\lx fish,\a mol,\c V,\t root,\lx write,\a sulat,\a sula,\c V,\t root,`+
		`\lx dog,\a kur,\c N,\t root,\lx dog,\a kur,\c N,\p old,\t root,\lx AV,\a um,\c V/V,\t infix,\l root / s _,`+
		`\lx CAUS,\a ti,\a i,\c V/V,\t suffix,\lx NEG,\a ne,\c N/N,\t prefix,\lx NEG,\a pa,\c N/N,\t suffix,`, ",", "\n"),
	"words.txt": "mol\nsumulat\nsulati\nsumulattiti\nmoltii\nnemolpa\nkur\nzzz\n",
}

func TestXAmplesOwnOutputPassesWhateverItsFlags(t *testing.T) {
	program := testkit.Need(t, "XAMPLE")
	if filepath.Ext(program) == ".so" || filepath.Ext(program) == ".dll" {
		t.Skip("XAMPLE is the library, which has no flags")
	}
	testkit.Must(t, install())
	dir, output := testkit.Dir(t, anaFolder), filepath.Join(t.TempDir(), "out.tsv")
	runIn(t, dir, []string{"xample-shim", "batch", dir, "words.txt", output, "--xample", program})
	rows := testkit.Read(t, output)
	for _, flags := range []string{"-w dw", "-w dw -x p", "-w w", "-w w -x p", "-w d", "-x p"} {
		bare := exec.Command(program, strings.Fields("-q -u -f xample.cmd -i words.txt -o gold.ana "+flags)...)
		bare.Dir = dir
		bare.Run() // it exits 2, as a word fails
		gold := testkit.Read(t, dir, "gold.ana")
		testkit.Contains(t, diffGold(t, 0, "gold.ana", gold, rows), "recall: 100.0%", "words expected: 8")
		for _, lost := range []string{"fish|mol;", "write+AV|sumulat", "dog|kur"} {
			testkit.Contains(t, rows, lost)
			diffGold(t, 1, "gold.ana", gold, strings.Replace(strings.Replace(rows, lost, "", 1), "\t\n", "\t-\n", 1))
		}
		testkit.Must(t, os.Remove(filepath.Join(dir, "gold.ana")))
	}
}

func diffGold(t *testing.T, code int, name, gold, rows string, flags ...string) string {
	t.Helper()
	dir := testkit.Dir(t, textfile.Folder{name: gold, "out.tsv": rows})
	return morphshim(t, code, append([]string{"diff", filepath.Join(dir, name), filepath.Join(dir, "out.tsv")}, flags...)...)
}

func TestWhatExportWritesIsForDiff(t *testing.T) {
	dir := t.TempDir()
	morphshim(t, 0, "export", filepath.Join(toySuite(t, nil), toyID), dir, "--variant", "one-root")
	testkit.Equal(t, "morpher.json", testkit.Read(t, dir, "morpher.json"), `{"MaxRoots": 1}`+"\n")
	expected := testkit.Read(t, dir, "expected.tsv")
	diffGold(t, 0, "rows.tsv", expected, expected)
	diffGold(t, 1, "rows.tsv", expected, strings.Replace(expected, "SKIPPED", "ok", 1))

	const latin = "\\a < N COFFEE >\n\\w kaf\xe9\n"
	diffGold(t, 0, "a.ana", latin, "0\tkafé\t0\tok\tCOFFEE|kafé;TEA|kafé\n", "--encoding", "windows-1252", "--at-least")
	dir = testkit.Dir(t, textfile.Folder{"a.ana": latin})
	morphshim(t, 0, "export", filepath.Join(dir, "a.ana"), dir, "--encoding", "windows-1252")
	testkit.Equal(t, "words", testkit.Read(t, dir, "words.txt"), "kafé\n")
}
