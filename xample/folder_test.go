package xample

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/exit"
	"morphshim/internal/testkit"
	"morphshim/internal/textfile"
	"morphshim/shims/shimtest"
	"morphshim/template"
	"morphshim/xample/projector"
)

func entryText(name, kind string, fields ...string) string {
	category := map[bool]string{true: "W", false: "W/W"}[kind == "root"]
	return `\lx ` + name + "\n\\eType " + kind + "\n\\c " + category + "\n" + strings.Join(fields, "\n") + "\n\n"
}

// handWritten is a grammar that states no limits and declares no letters.
func handWritten(entries ...string) textfile.Folder {
	return textfile.Folder{
		"xample.cmd": "adctl.txt\ncd.tab\n\nlex.txt\n\n",
		"adctl.txt":  "\\ca W\n\\cr W W\n\\scl V a i u\n",
		"cd.tab":     projector.CodeTable,
		"lex.txt":    strings.Join(entries, ""),
	}
}

func with(files textfile.Folder, name, text string) textfile.Folder {
	files = maps.Clone(files)
	if files[name] = text; text == "" {
		delete(files, name)
	}
	return files
}

func parse(t *testing.T, files textfile.Folder, words string, flags ...string) shimtest.Result {
	t.Helper()
	dir := testkit.Dir(t, files)
	result := shimtest.Batch(t, &Engine{}, dir, strings.ReplaceAll(words, ",", "\n"), append(flags, engineFlags(t)...)...)
	after, err := textfile.LoadFolder(os.DirFS(dir))
	testkit.Must(t, err)
	testkit.Equal(t, "the user's folder", after, files)
	return result
}

var basic = handWritten(entryText("KA", "root", `\a ka`), entryText("CAFE", "root", `\a café`), entryText("PL", "suffix", `\a s / [V] _`, `\u +s`), entryText("NEG", "prefix", `\a un`))

func TestEveryCharacterIsALetter(t *testing.T) {
	files := handWritten(entryText("KA", "root", `\a ka`), entryText("ODD", "root", `\a ka-tu`, `\a ka1tu`, `\a 123`, `\a k'a`, `\a Ka`, `\a 𝜊ш`, `\a 5%`))
	parse(t, files, `ka-tu,ka1tu,123,k'a,Ka,KA,ka.,kaé,𝜊ш,5%,ka ka,ka|,\ka,a"<b&,1/2,año=,7,ka`).Want(t, exit.OK).WantRows(t,
		"0 ka-tu ok ODD|ka-tu", "1 ka1tu ok ODD|ka1tu", "2 123 ok ODD|123", "3 k'a ok ODD|k'a", "4 Ka ok ODD|Ka", "5 KA ok -", "6 ka. ok -", "7 kaé ok -",
		"8 𝜊ш ok ODD|𝜊ш", "9 5% ok ODD|5%", "10 ka ka ok -", "11 ka| ok -", `12 \ka ok -`, `13 a"<b& ok -`, "14 1/2 ok -", "15 año= ok -", "16 7 ok -", "17 ka ok KA|ka")
}

func TestLongWordKeepsItsNeighbour(t *testing.T) {
	long := strings.Repeat("é", 1000)
	parse(t, basic, long+",ka").Want(t, exit.OK).WantRows(t, "0 "+long+" ok -", "1 ka ok KA|ka")
}

func TestOddMorphemeIDsAreKept(t *testing.T) {
	var entries, words, want []string
	for i, id := range []string{"*ka", "A/B", "3 SG", "", strings.Repeat("x", 80), "a|b", "5%<"} {
		word := "k" + string(rune('a'+i))
		entries, words = append(entries, entryText(id, "root", `\a `+word), entryText(id+" | a comment", "suffix", `\a `+word[1:]+"z")), append(words, word+word[1:]+"z")
		want = append(want, string(rune('0'+i))+" "+words[i]+" ok "+id+"+"+id+"|"+words[i])
	}
	parse(t, handWritten(entries...), strings.Join(words, ",")).Want(t, exit.OK).WantRows(t, want...)
	parse(t, handWritten(entryText("A\tB", "root", `\a ka`)), "ka").Want(t, exit.Protocol, "tab").WantRows(t, "0 ka STARTED")
}

func TestUnstatedLimitsLoseNothing(t *testing.T) {
	parse(t, basic, "ununkas,kaka,kakaka").Want(t, exit.OK).WantRows(t, "0 ununkas ok NEG+KA+PL|ununka+s", "1 kaka ok KA|kaka", "2 kakaka ok -")
	morpher := filepath.Join(testkit.Dir(t, textfile.Folder{"m.json": `{"MaxRoots":3}`}), "m.json")
	parse(t, basic, "kacaféka", "--morpher", morpher).Want(t, exit.OK).WantRows(t, "0 kacaféka ok KA+CAFE|kacaféka")
	parse(t, with(basic, "adctl.txt", basic["adctl.txt"]+"\\maxr 1\n"), "kacafé").Want(t, exit.OK).WantRows(t, "0 kacafé ok -")
	endless := handWritten(entryText("KA", "root", `\a ka`), entryText("NULL", "suffix", `\a 0`))
	parse(t, endless, "ka").Want(t, exit.Protocol, `\maxnull`).WantRows(t, "0 ka STARTED")
}

func TestEqualEntriesAreTwoAnalyses(t *testing.T) {
	parse(t, handWritten(entryText("KA", "root", `\a ka`), entryText("KA", "root", `\a ka`)), "ka").Want(t, exit.OK).WantRows(t, "0 ka ok KA|ka;KA|ka")
}

func TestInfixFollowsItsHostAndCircumfixIsListedOnce(t *testing.T) {
	files := handWritten(entryText("WRITE", "root", `\a sulat`), entryText("AV", "infix", `\a um`, `\loc root / # s _`, `\u +um+`),
		entryText("NOM", "prefix", `\a ka`), entryText("NOM", "suffix", `\a an`))
	parse(t, files, "sumulat,kasumulatan").Want(t, exit.OK).WantRows(t, "0 sumulat ok WRITE+AV|s+um+ulat", "1 kasumulatan ok NOM+WRITE+AV|kas+um+ulatan")
}

func TestEnvironmentsDoNotSeeOtherWords(t *testing.T) {
	files := handWritten(entryText("KA", "root", `\a ka / _ # t`), entryText("TU", "root", `\a tu ~/ a # _`))
	parse(t, files, "ka,tu").Want(t, exit.OK).WantRows(t, "0 ka ok -", "1 tu ok TU|tu")
}

func TestFolderAsUsersSaveIt(t *testing.T) {
	clean := with(with(basic, "gram.txt", "Rule Word = (Prefix) Root (Suffix)\n"), "adctl.txt", basic["adctl.txt"]+"\\st NoNeg NOT (FOR_SOME_LEFT LEFT morphname is NEG)\n")
	check := func(t *testing.T, files textfile.Folder) {
		parse(t, files, "kas,unkas,unka,café,cafe\u0301").Want(t, exit.OK).WantRows(t,
			"0 kas ok KA+PL|ka+s", "1 unkas ok -", "2 unka ok NEG+KA|unka", "3 café ok CAFE|café", "4 cafe\u0301 ok CAFE|café")
	}
	for way := range testkit.AsUsersSave("") {
		t.Run(way, func(t *testing.T) {
			files := textfile.Folder{}
			for name, text := range clean {
				files[name] = testkit.AsUsersSave(text)[way]
			}
			check(t, files)
		})
	}
	t.Run("FieldWorks export", func(t *testing.T) {
		check(t, textfile.Folder{"Toyadctl.txt": clean["adctl.txt"], "Toylex.txt": textfile.NFD(clean["lex.txt"]), "Toygram.txt": clean["gram.txt"]})
	})
	t.Run("separate dictionaries", func(t *testing.T) {
		table := "\\ch \"\\m\" > \"M\"\n\\ch \"\\a\" > \"A\"\n\\ch \"\\c\" > \"C\"\n\\ch \"\\u\" > \"U\"\n"
		check(t, textfile.Folder{
			"toy.cmd": "AD.CTL\ncd.tab\n\npf.dic\nsf.dic\nrt.dic\n\n\ny\ny", "ad.ctl": clean["adctl.txt"] + "\\maxp 1\n", "toy.grm": clean["gram.txt"],
			"cd.tab": "\\prefix \\m\n" + table + "\\suffix \\m\n" + table + "\\root\n" + table,
			"pf.dic": "\\m NEG\n\\a un\n\\c W/W\n", "sf.dic": "\\m PL\n\\a s\n\\c W/W\n\\u +s\n", "rt.dic": "\\m KA\n\\a ka\n\\c W\n\\m CAFE\n\\a café\n\\c W\n",
		})
	})
}

func TestFaultyFolderIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		files textfile.Folder
		says  string
	}{
		"missing dictionary":    {with(basic, "lex.txt", ""), "lex.txt"},
		"missing control file":  {with(basic, "adctl.txt", ""), "adctl.txt"},
		"no layout":             {textfile.Folder{"notes.txt": "x"}, "neither a command file"},
		"broken test":           {with(basic, "adctl.txt", basic["adctl.txt"]+"\\st Bad current foo\n"), "parse error in Bad"},
		"broken rule":           {with(basic, "gram.txt", "Rule Word = Root <Root x = y\n"), "ERROR"},
		"no rule":               {with(basic, "gram.txt", "| nothing\n"), "gram.txt"},
		"undefined class":       {handWritten(entryText("KA", "root", `\a ka / [Q] _`)), "Undefined string class Q"},
		"order class":           {handWritten(entryText("KA", "root", `\a ka`), entryText("PL", "suffix", `\a s`, `\o 9 1`)), "in entry: PL"},
		"template twice":        {with(basic, "gram.txt", "Let A be <a> = b\nLet A be <a> = c\nRule Word = Root\n"), "defines A twice"},
		"undefined descriptor":  {with(handWritten(entryText("KA", "root", `\a ka`, `\fd Typo`)), "gram.txt", "Rule Word = Root\n"), "Typo"},
		"legacy encoding":       {with(basic, "lex.txt", "\\lx A\n\\a caf\xe9\n"), "line 2 is not UTF-8"},
		"marker without a code": {textfile.Folder{"Xadctl.txt": basic["adctl.txt"], "Xlex.txt": entryText("KA", "root", `\allo ka`)}, "cd.tab"},
	} {
		t.Run(name, func(t *testing.T) { parse(t, c.files, "ka").Want(t, exit.BadFile, c.says).WantRows(t) })
	}
}

func TestMissingEngineAndUnsupportedSetting(t *testing.T) {
	dir := testkit.Dir(t, with(basic, "guess.json", `{"GuessRoots":true}`))
	shimtest.Batch(t, &Engine{}, dir, "ka", "--xample", filepath.Join(dir, "none")).Want(t, exit.Unavailable, "XAMPLE").WantRows(t)
	shimtest.Batch(t, &Engine{}, dir, "ka", "--morpher", filepath.Join(dir, "guess.json")).Want(t, exit.Unsupported, "GuessRoots=true").WantRows(t)
}

func TestGrammarIsChosenInOrder(t *testing.T) {
	xml := template.ExampleSuite()[template.ExampleCase+"/grammar.xml"]
	files := textfile.Folder{"ø it's %41 #1/grammar.xml": xml, "beside/grammar.xml": xml, "suite/languages/a/grammar.xml": strings.ReplaceAll(xml, "\n", "\r\n"), "suite/languages/a/words.yaml": "-"}
	for dir, id := range map[string]string{"own": "OWN", "beside/grammar.xample": "@cat", "suite/languages/a/grammar.xample": "SUITE"} {
		for name, text := range handWritten(entryText(id, "root", `\a mishe`)) {
			files[dir+"/"+name] = text
		}
	}
	dir := testkit.Dir(t, files)
	for _, c := range []struct{ grammar, flag, path, says, id string }{
		{"beside/grammar.xml", "--engine-grammar", "own", "--engine-grammar", "OWN"},
		{"beside/grammar.xample", "--suite", "suite", "given as the grammar", "CAT"},
		{"beside/grammar.xml", "--suite", "suite", "beside grammar.xml", "CAT"},
		{"ø it's %41 #1/grammar.xml", "--suite", "suite", "matching case", "SUITE"},
		{"ø it's %41 #1/grammar.xml", "--suite", "own", "projection", "CAT"},
	} {
		shimtest.Batch(t, &Engine{}, filepath.Join(dir, c.grammar), "mishe\nzebra\n", append(engineFlags(t), c.flag, filepath.Join(dir, c.path))...).
			Want(t, exit.OK, c.says).WantRows(t, "0 mishe ok "+c.id+"|mi(sh)e", "1 zebra SKIPPED -")
	}
}

func TestProjectedFolderCanBeKeptAndEdited(t *testing.T) {
	grammar := filepath.Join(testkit.Dir(t, template.ExampleSuite()), template.ExampleCase, "grammar.xml")
	kept := filepath.Join(t.TempDir(), "kept")
	for range 2 { // the second finds the same bytes there
		shimtest.Run(t, &Engine{}, "project", grammar, kept).Want(t, exit.OK)
	}
	files, err := textfile.LoadFolder(os.DirFS(kept))
	testkit.Must(t, err)
	files["lex.txt"] += entryText("SHOE", "root", `\wc Root`, `\fd likeFish MaxRoots`, `\a =SH;u`)
	testkit.Must(t, os.WriteFile(filepath.Join(kept, "lex.txt"), []byte(files["lex.txt"]), 0o666))
	shimtest.Run(t, &Engine{}, "project", grammar, kept).Want(t, exit.BadFile, "exists with other content")

	morpher := filepath.Join(testkit.Dir(t, textfile.Folder{"m.json": `{"MaxRoots":3}`}), "m.json")
	parse(t, files, "unshu,lumilumikala,kalalumikala,z", "--morpher", morpher).Want(t, exit.OK).WantRows(t,
		"0 unshu ok NEG+SHOE|un+?(sh)u", "1 lumilumikala ok SNOW+FISH|lumi+?lumi+?kala", "2 kalalumikala ok FISH+SNOW|kala+?lumi+?kala", "3 z SKIPPED -")
	parse(t, with(files, projector.AlphabetFile, strings.Replace(files[projector.AlphabetFile], "projection 1", "projection 2", 1)), "kala").Want(t, exit.BadFile, "upgrade")
}

func FuzzRecords(f *testing.F) {
	f.Add("\\a x\n\\d \x022\x02ka\x03s\x020\x02\n\\u \x022\x020\x032\x021\x02\n\\w kas\n\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := readRecord(textfile.NewLines(strings.NewReader(text), 1<<20))
		if err == nil && !strings.Contains(text, `\u `) && !strings.Contains(text, "\x00") {
			t.Errorf("read %v from a record that names no entries", r)
		}
	})
}
