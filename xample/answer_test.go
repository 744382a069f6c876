package xample

import (
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
)

// These tests hold that a row is the answer which the user's own XAmple gives.

func TestFolderKeepsItsNormalForm(t *testing.T) {
	const decomposed = "a\u0301pa"
	files := handWritten(entryText("FATHER", "root", `\a `+decomposed), entryText("MY", "prefix", `\a n / _ [V]`, `\a na ~/ _ [V]`))
	parse(t, files, "nápa,n"+decomposed+",naápa").Want(t, exit.OK).WantRows(t,
		"0 nápa ok MY+FATHER|n"+decomposed, "1 n"+decomposed+" ok MY+FATHER|n"+decomposed, "2 naápa ok -")

	mixed := handWritten(entryText("ONE", "root", `\a ká`), entryText("TWO", "root", "\\a ta\u0301"), entryText("BOTH", "root", "\\a káta\u0301"))
	parse(t, mixed, "ka\u0301,tá,káta\u0301").Want(t, exit.OK).WantRows(t, "0 ka\u0301 ok ONE|ká", "1 tá ok TWO|ta\u0301", "2 káta\u0301 ok BOTH|káta\u0301")
}

func TestTextControlFileApplies(t *testing.T) {
	files := handWritten(entryText("GO", "root", `\a ndø`), entryText("PST", "suffix", `\a ta`), entryText("JESUS", "root", `\a jesus`), entryText("ISLE", "root", `\a øy`))
	changes := withTextControl(files, `\luwfcs ø Ø 'a 'A`, `\dsc +`, `\ambig !`, `\incl \tx`, `\wfc -`, "\\ch \"\u0301\" \"\"", `\ch "-" ""`)
	parse(t, changes, "ndø-tá,ndø-ta\u0301,Jesus,JESUS,Øy,'A,k'k").Want(t, exit.OK).WantRows(t,
		"0 ndø-tá ok GO+PST|ndøta", "1 ndø-ta\u0301 ok GO+PST|ndøta", "2 Jesus ok JESUS|jesus", "3 JESUS ok JESUS|jesus", "4 Øy ok ISLE|øy", "5 'A ok -", "6 k'k ok -")
	parse(t, withTextControl(files, `\nocap`), "Jesus").Want(t, exit.OK).WantRows(t, "0 Jesus ok -")
	parse(t, files, "Jesus").Want(t, exit.OK).WantRows(t, "0 Jesus ok -")

	capitalised := withControl(handWritten(entryText("JESUS", "root", `\a Jesus`)), `\dicdecap`)
	parse(t, capitalised, "Jesus,jesus").Want(t, exit.OK).WantRows(t, "0 Jesus ok JESUS|jesus", "1 jesus ok JESUS|jesus")
}

func TestMorphnamesAreThoseOfXAmple(t *testing.T) {
	long := strings.Repeat("x", 80)
	files := handWritten(entryText("*", "root", `\a rika`), entryText("| only a comment", "root", `\a wasi`), entryText("PST in the past", "suffix", `\a ra`),
		entryText("A/B", "root", `\a ka`), entryText("5%<", "root", `\a ki`), entryText("<", "suffix", `\a n`), entryText(long, "root", `\a ku`))
	parse(t, withControl(files, `\rd { }`), "rikara,wasi,kan,ki,ku").Want(t, exit.OK, "truncated").WantRows(t,
		"0 rikara ok *rika+PST|rikara", "1 wasi ok wasi|wasi", "2 kan ok A/B+<|kan", "3 ki ok 5%<|ki", "4 ku ok "+long[:64]+"|ku")
}

func TestLimitsAreTheFoldersOrXAmples(t *testing.T) {
	unstated := with(basic, "adctl.txt", "\\ca W\n\\cr W W\n\\scl V a i u\n")
	parse(t, unstated, "unka,kas,kacafé").Want(t, exit.OK).WantRows(t, "0 unka ok -", "1 kas ok KA+PL|ka+s", "2 kacafé ok -")
	three := withControl(basic, `\maxr 3`)
	parse(t, three, "kacaféka,kakakaka").Want(t, exit.OK).WantRows(t, "0 kacaféka ok KA+CAFE|kacaféka", "1 kakakaka ok -")

	settings := testkit.Dir(t, textfile.Folder{"none.json": `{}`, "two.json": `{"MaxRoots":2}`})
	parse(t, unstated, "kacafé", "--morpher", filepath.Join(settings, "none.json")).Want(t, exit.OK).WantRows(t, "0 kacafé ok -")
	two := []string{"--morpher", filepath.Join(settings, "two.json")}
	parse(t, three, "kacafé,kacaféka", two...).Want(t, exit.OK).WantRows(t, "0 kacafé ok KA+CAFE|kacafé", "1 kacaféka ok -")
	parse(t, withControl(basic, `\maxr 1`), "kacafé", two...).Want(t, exit.OK).WantRows(t, "0 kacafé ok -")

	nulls := handWritten(entryText("KA", "root", `\a ka`), entryText("NULL", "suffix", `\a 0`))
	parse(t, nulls, "ka").Want(t, exit.OK).WantRows(t, "0 ka ok "+strings.Repeat("KA+NULL|ka;", 10)+"KA|ka")
}

func TestAllomorphRulesApply(t *testing.T) {
	files := handWritten(entryText("1", "root", `\a ka {11}`, `\a ki {13}`), entryText("2", "suffix", `\a s {12}`))
	parse(t, withControl(files, `\ancc 12 / 11 _`), "kas,kis").Want(t, exit.OK).WantRows(t, "0 kas ok -", "1 kis ok 1+2|kis")

	copies := handWritten(entryText("KA", "root", `\a kati`), entryText("ALL", "suffix", `\a <...>`), entryText("CV", "prefix", `\a [C^1][V^1] / _ [C^1] [V^1]`))
	parse(t, withControl(copies, `\scl C k t`), "katikati,kakati,takati,[ka").Want(t, exit.OK).WantRows(t,
		"0 katikati ok KA+ALL|katikati", "1 kakati ok CV+KA|kakati", "2 takati ok -", "3 [ka ok -")

	byForm := with(handWritten(entryText("A", "root", `\a ka`, `\u kah`), entryText("B", "root", `\a ka`, `\u kaw`)), "gram.txt", "Rule Word = Root\n<Root lex> = kaw\n")
	parse(t, byForm, "ka").Want(t, exit.OK).WantRows(t, "0 ka ok B|ka")
}

func TestOnlyXAmpleMergesAnalyses(t *testing.T) {
	twice := entryText("KA", "root", `\a ka`)
	parse(t, handWritten(twice, twice), "ka").Want(t, exit.OK).WantRows(t, "0 ka ok KA|ka")
	parse(t, handWritten(twice, entryText("KA", "root", `\a ka`, `\u kah`)), "ka").Want(t, exit.OK).WantRows(t, "0 ka ok KA|ka;KA|ka")

	// One allomorph twice is listed once, as the contract says. Two entries that look alike are not that.
	third := entryText("3", "suffix", `\a n`)
	parse(t, handWritten(twice, third), "kann").Want(t, exit.OK).WantRows(t, "0 kann ok KA+3|kann")
	parse(t, handWritten(twice, third, third), "kann").Want(t, exit.OK).WantRows(t, "0 kann ok KA+3+3|kann")
}

func TestInfixFollowsItsHostAndCircumfixIsListedOnce(t *testing.T) {
	write := entryText("1", "root", `\a sulat`)
	inRoot := []string{`\a um`, `\loc root / # s _ / a s _`, `\u +um+`}
	files := handWritten(write, entryText("AV", "infix", inRoot...), entryText("NOM", "prefix", `\a ka`), entryText("NOM", "suffix", `\a an`))
	parse(t, files, "sumulat,kasumulatan").Want(t, exit.OK).WantRows(t, "0 sumulat ok 1+AV|s+um+ulat", "1 kasumulatan ok NOM+1+AV|kas+um+ulatan")
	parse(t, withTextControl(files, `\noincap`), "Sumulat").Want(t, exit.OK).WantRows(t, "0 Sumulat ok 1+AV|s+um+ulat")

	halves := handWritten(write, entryText("9", "infix", inRoot...), entryText("9", "suffix", `\a an`), entryText("9", "prefix", `\a ka`))
	parse(t, halves, "sumulatan,kasumulat").Want(t, exit.OK).WantRows(t, "0 sumulatan ok 1+9|s+um+ulatan", "1 kasumulat ok 9+1|kas+um+ulat")
}

func TestWarningsAreNotFaults(t *testing.T) {
	more := func(entries ...string) textfile.Folder {
		return with(basic, "lex.txt", basic["lex.txt"]+strings.Join(entries, ""))
	}
	for name, c := range map[string]struct {
		files textfile.Folder
		says  string
	}{
		"no allomorph":         {more("\\lx 47375\n"), "No allomorph in entry: 47375"},
		"order class":          {more(entryText("X", "suffix", `\a x`, `\o 9 1`), entryText("Y", "suffix", `\a y`, `\o NaN NaN`)), "Invalid orderclassmax"},
		"two iterations":       {withControl(basic, `\st T (FOR_SOME_LEFT LEFT type is root) AND (FOR_SOME_LEFT LEFT type is root)`), "more than one leftward iteration"},
		"property twice":       {withControl(basic, `\mp A`, `\mp A`), "already defined as a property"},
		"undefined property":   {more(entryText("X", "root", `\a x`, `\mp Typo`)), "Undefined morpheme property Typo"},
		"undefined descriptor": {with(handWritten(entryText("KA", "root", `\a ka`, `\fd Typo`), entryText("PL", "suffix", `\a s`, `\u +s`)), "gram.txt", "Rule Word = Root Suffix\n"), `"Typo" not defined`},
		"many of them":         {more(strings.Repeat("\\lx 1\n", 30)), "and 40 more"},
	} {
		t.Run(name, func(t *testing.T) {
			parse(t, c.files, "kas").Want(t, exit.OK, "XAmple warns", c.says).WantRows(t, "0 kas ok KA+PL|ka+s")
		})
	}
	if result := parse(t, withTextControl(basic, `\wfc ' -`, `\luwfcs é É`), "kas"); strings.Contains(result.Stderr, "warns") {
		t.Errorf("a sound folder gives %s", result.Stderr)
	}
}

func TestCommandFileFromAnotherMachine(t *testing.T) {
	files := with(withTextControl(basic, `\ch "q" "k"`), "xample.cmd", "ADCTL.TXT\ncd.tab\n\nDics\\Lex.txt\n\nC:\\Users\\A~1\\INTX.ctl\ny\n")
	files = with(with(files, "dics/lex.txt", basic["lex.txt"]), "lex.txt", "")
	parse(t, files, "qa").Want(t, exit.OK).WantRows(t, "0 qa ok KA|ka")
	parse(t, with(files, "intx.ctl", ""), "qa").Want(t, exit.BadFile, "INTX.ctl").WantRows(t)

	dir := testkit.Dir(t, with(with(with(files, "a.cmd", files["xample.cmd"]), "b.cmd", files["xample.cmd"]), "xample.cmd", ""))
	shimtest.Batch(t, &Engine{}, dir, "qa", engineFlags(t)...).Want(t, exit.BadFile, "give the command file")
	shimtest.Batch(t, &Engine{}, filepath.Join(dir, "a.cmd"), "qa", engineFlags(t)...).Want(t, exit.OK).WantRows(t, "0 qa ok KA|ka")
}

func TestFolderInAnotherEncoding(t *testing.T) {
	files := withTextControl(handWritten(entryText("CAF\xc9", "root", "\\a caf\xe9"), entryText("TO", "root", "\\a \xe0\xa0")), "\\luwfc \xe9\xc9")
	parse(t, files, "café").Want(t, exit.BadFile, "--encoding").WantRows(t)
	parse(t, files, "café,cafe\u0301,CAFÉ,кафе", "--encoding", "windows-1252").Want(t, exit.OK).WantRows(t,
		"0 café ok CAFÉ|café", "1 cafe\u0301 ok CAFÉ|café", "2 CAFÉ ok CAFÉ|café", "3 кафе ok -")
	parse(t, files, "αá", "--encoding", "IBM437").Want(t, exit.OK).WantRows(t, "0 αá ok TO|αá")
	parse(t, with(files, "lex.txt", ""), "café").Want(t, exit.BadFile, "cannot be read", "lex.txt")
	parse(t, basic, "café", "--encoding", "ISO-8859-1").Want(t, exit.BadFile, "leave out --encoding")
	parse(t, files, "café", "--encoding", "ansi").Want(t, exit.Usage, "IANA")
	parse(t, files, "café", "--encoding", "UTF-16LE").Want(t, exit.Usage, "BOM")
}

func TestSearchCutShortNeverGetsARow(t *testing.T) {
	files := withControl(handWritten(entryText("KA", "root", `\a ka`), entryText("S", "suffix", `\a s`)), `\patr TimeLimit 1`)
	files = with(files, "gram.txt", "Rule Word = Root / Suffix\nRule Word = Word_1 Word_2\n") // every bracketing is a parse
	long := "ka" + strings.Repeat("s", 30)
	parse(t, files, "ka,"+long+",kas", "--keep-going").Want(t, exit.Protocol, "cut short").WantRows(t, "0 ka ok KA|ka", "1 "+long+" STARTED", "2 kas ok KA+S|kas")
}
