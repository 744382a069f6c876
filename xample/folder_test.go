package xample

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/template"
	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/output"
)

func entryText(name, kind string, fields ...string) string {
	category := map[bool]string{true: "W", false: "W/W"}[kind == "root"]
	return `\lx ` + name + "\n\\eType " + kind + "\n\\c " + category + "\n" + strings.Join(fields, "\n") + "\n\n"
}

// handWritten is a grammar that allows prefixes and infixes, and declares no letters.
func handWritten(entries ...string) textfile.Folder {
	return textfile.Folder{
		"xample.cmd": "adctl.txt\ncd.tab\n\nlex.txt\n\n",
		"adctl.txt":  "\\ca W\n\\cr W W\n\\scl V a i u\n\\maxp 5\n\\maxi 2\n",
		"cd.tab":     output.CodeTable,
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

func withControl(files textfile.Folder, lines ...string) textfile.Folder {
	return with(files, "adctl.txt", files["adctl.txt"]+strings.Join(lines, "\n")+"\n")
}

func withTextControl(files textfile.Folder, lines ...string) textfile.Folder {
	return with(with(files, "xample.cmd", files["xample.cmd"]+"intx.ctl\n"), "intx.ctl", strings.Join(lines, "\n")+"\n")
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
		check(t, textfile.Folder{"Toyadctl.txt": clean["adctl.txt"], "Toylex.txt": clean["lex.txt"], "Toygram.txt": clean["gram.txt"]})
	})
	t.Run("separate dictionaries", func(t *testing.T) {
		table := "\\ch \"\\m\" > \"M\"\n\\ch \"\\a\" > \"A\"\n\\ch \"\\c\" > \"C\"\n\\ch \"\\u\" > \"U\"\n"
		check(t, textfile.Folder{
			"toy.cmd": "AD.CTL\ncd.tab\n\npf.dic\nsf.dic\nrt.dic\n\n\ny\ny", "ad.ctl": clean["adctl.txt"] + "\\maxi 0\n", "toy.grm": clean["gram.txt"],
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
		"test without a body":   {withControl(basic, `\st Nowhere`), "Nowhere not defined"},
		"two tests, one name":   {withControl(basic, `\st T left type is root`, `\st T left type is suffix`), "T already defined"},
		"broken co-occurrence":  {withControl(basic, `\mcc KA +/ _ [None]`), "Undefined morpheme class None"},
		"half an ad hoc pair":   {withControl(basic, `\sah KA`), "Missing morphname"},
		"half a compound pair":  {withControl(basic, `\cr W`), "Missing category"},
		"broken constraint":     {with(basic, "gram.txt", "Rule Word = Root\n<Root a> b\n"), "line"},
		"foreign code table":    {with(basic, "cd.tab", "\\unified \\w\n\\ch \"\\w\" \"A\"\n"), `no entry that starts with \w`},
		"no dictionary named":   {with(basic, "xample.cmd", "adctl.txt\ncd.tab\n"), "one answer a line"},
		"template twice":        {with(basic, "gram.txt", "Let A be <a> = b\nLet A be <a> = c\nRule Word = Root\n"), "defines A twice"},
		"legacy encoding":       {with(basic, "lex.txt", "\\lx A\n\\a caf\xe9\n"), "line 2 is not UTF-8; save the file as UTF-8, or name its encoding with --encoding"},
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
	parse(t, with(files, alphabet.FileName, strings.Replace(files[alphabet.FileName], "projection 2", "projection 3", 1)), "kala").Want(t, exit.BadFile, "upgrade")
}

// FuzzRecords checks that every morph which is read comes from the record's own \a field.
func FuzzRecords(f *testing.F) {
	f.Add("\\a \x022\x02\x06 W KA \x07 PL\x02\x06 W KAS \x07\x02\n\\d \x022\x02ka\x03s\x02kas\x02\n\\w kas\n\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, _ := readRecord(textfile.NewLines(strings.NewReader(text), 1<<20))
		var reader recordReader
		count, _ := reader.start(r)
		for number := range count {
			segments, _ := reader.analysis(number)
			for _, s := range segments {
				if !strings.Contains(r.morphnames, s.name) || strings.ContainsAny(s.name, " \n") {
					t.Errorf("read the morphname %q from %q", s.name, r.morphnames)
				}
			}
		}
	})
}

// The folder in testdata/0.1.0 was projected by that release, and must run in every later one.
func TestProjectionOfTheFirstReleaseStillRuns(t *testing.T) {
	files, err := textfile.LoadFolder(os.DirFS(filepath.Join("testdata", "0.1.0", "grammar.xample")))
	testkit.Must(t, err)
	parse(t, files, "unmishe,lumikalas,kafe\u0301,zebra").Want(t, exit.OK).WantRows(t,
		"0 unmishe ok NEG+CAT|un+?mi(sh)e", "1 lumikalas ok SNOW+FISH+GEN|lumi+?kala+?s;SNOW+FISH+PL|lumi+?kala+?s", "2 kafe\u0301 ok COFFEE|kafé", "3 zebra SKIPPED -")
}

// export is a folder as FieldWorks writes it, for the project P.
func export(entries ...string) textfile.Folder {
	files := handWritten(entries...)
	return textfile.Folder{"Padctl.txt": files["adctl.txt"] + "\\maxr 2\n\\maxn 1\n", "Plex.txt": files["lex.txt"]}
}

func TestAnExportRunsAsInFieldWorks(t *testing.T) {
	phrase := entryText("100", "root", `\a ka.la {1}`)
	parse(t, export(phrase), "ka la").Want(t, exit.OK).WantRows(t, "0 ka la ok 100|ka.la")
	parse(t, handWritten(phrase), "ka la").Want(t, exit.OK).WantRows(t, "0 ka la ok -")

	faulty := []string{entryText("100", "root", `\a kala {1}`), entryText("200", "suffix", `\a an {2} / [] _`)}
	parse(t, export(faulty...), "kala").Want(t, exit.OK, "as in FieldWorks", "Missing class name").WantRows(t, "0 kala ok 100|kala")
	parse(t, handWritten(faulty...), "kala").Want(t, exit.BadFile, "Missing class name").WantRows(t)

	temporary := with(with(export(phrase), "setup.cmd", "@echo off\ndel x\n"), "install.cmd", "rem\n")
	parse(t, with(temporary, "sentences.grm", "Rule S -> NP VP"), "ka la", "--word-grammar", "none").Want(t, exit.OK).WantRows(t, "0 ka la ok 100|ka.la")

	circumfix := export(entryText("100", "root", `\a kala`), entryText("200", "prefix nterfix", `\a y`), entryText("200", "suffix", `\a iy`), entryText("101", "root", `\a buku`))
	parse(t, circumfix, "kalaybukuiy").Want(t, exit.OK).WantRows(t, "0 kalaybukuiy ok 100+200+101|kalaybukuiy")
}

func TestAStrayGrammarIsNeverGuessedAt(t *testing.T) {
	const rootsOnly = "Let W be []\nRule Word -> W\n"
	for _, name := range []string{"syntax.grm", "program.txt"} {
		stray := with(basic, name, rootsOnly)
		parse(t, stray, "kas").Want(t, exit.BadFile, "--word-grammar "+name, "--word-grammar none").WantRows(t)
		parse(t, stray, "kas", "--word-grammar", "none").Want(t, exit.OK).WantRows(t, "0 kas ok KA+PL|ka+s")
		parse(t, stray, "kas", "--word-grammar", name).Want(t, exit.OK).WantRows(t, "0 kas ok -")
	}
	parse(t, with(basic, "xample.grm", rootsOnly), "kas").Want(t, exit.OK).WantRows(t, "0 kas ok -")
	parse(t, basic, "kas", "--word-grammar", "absent.grm").Want(t, exit.BadFile, "absent.grm").WantRows(t)
}

func TestFilesFromDOSRun(t *testing.T) {
	files := maps.Clone(basic)
	for name := range files {
		files[name] += "\x1a"
	}
	parse(t, files, "kas").Want(t, exit.OK).WantRows(t, "0 kas ok KA+PL|ka+s") // the recording is that of the clean folder
}

func TestAnOutputMayLieInTheFolder(t *testing.T) {
	flags := engineFlags(t)
	t.Chdir(testkit.Dir(t, with(basic, "words.txt", "kas\n")))
	for _, more := range []string{"--jobs=1", "--resume", "--jobs=1"} {
		shimtest.Run(t, &Engine{}, append([]string{"batch", ".", "words.txt", "out.tsv", more}, flags...)...).Want(t, exit.OK)
		testkit.Equal(t, "rows", testkit.Rows(t, "out.tsv"), []string{"0 kas ok KA+PL|ka+s"})
	}
	shimtest.Run(t, &Engine{}, append([]string{"batch", ".", "words.txt", "lex.txt"}, flags...)...).Want(t, exit.Usage, "is the input")
}

// The null prefixes fit no word, but each order of them would fit a filler.
func TestFillersAreNotSearched(t *testing.T) {
	entries := []string{entryText("KA", "root", `\a ka`)}
	for _, name := range strings.Fields("A B C D E F G H I J") {
		entries = append(entries, entryText(name, "prefix", `\a 0 ~/ _ k`))
	}
	parse(t, withControl(handWritten(entries...), `\maxp 10`), "ka", "--load-timeout", "1m").Want(t, exit.OK).WantRows(t, "0 ka ok KA|ka")
}

func TestIDsByGloss(t *testing.T) {
	files := handWritten(entryText("1", "root", `\g big  fish`, `\a ka`), entryText("2", "root", `\a tu`), entryText("3", "suffix", `\g PL`, `\a s`),
		entryText("4", "root", `\g one`, `\a mi`), entryText("4", "root", `\g other`, `\a mu`))
	parse(t, files, "kas,tu,mi,mu", "--ids", "gloss").Want(t, exit.OK).WantRows(t,
		"0 kas ok big fish+PL|kas", "1 tu ok 2|tu", "2 mi ok one|mi", "3 mu ok other|mu")
	withCode := with(files, "cd.tab", output.CodeTable+`\ch "\g" "G"`+"\n")
	parse(t, withCode, "kas", "--ids", "gloss").Want(t, exit.OK).WantRows(t, "0 kas ok big+PL|kas")
}

func TestOnlyAGrammarThatCannotSeeOtherWordsGoesWithoutFillers(t *testing.T) {
	for line, sees := range map[string]bool{
		`\a ka`: false, `\a ka / # _`: false, `\a ka / _ # / ~# a _ ~#`: false, `\a ka ~/ _ a # +/ # _ | a word # here`: false,
		`\a ka / _ # t`: true, `\a ka / a # _`: true, `\a ka / # # _`: true, `\a ka / _ ## `: true, `\a ka +/ _ # PL`: true, "\\a ka / _ #\n t": true,
		`\a ka / _ (#) t`: true, `\a ka ./ _ ,`: true, `\ft T next WORD is "ka"`: true, `\ft T last punctuation is "."`: true,
	} {
		testkit.Equal(t, line, (&sources{control: file{text: line}}).maySeeNeighbours(), sees)
	}
}

func TestACopiedFolderThatStillReadsItsOriginalIsRefused(t *testing.T) {
	root := testkit.Dir(t, textfile.Folder{"old/dic/words": "before", "new/dic/words": "after", "old/same": "", "new/same": "", "shared/roots": ""})
	check := func(read string) error {
		return checkReadsItsOwnFiles(filepath.Join(root, "old"), []string{filepath.Join(root, read)})
	}
	testkit.Contains(t, fmt.Sprint(check("new/dic/words")), "not the folder's own")
	testkit.Must(t, errors.Join(check("old/dic/words"), check("new/same"), check("shared/roots")))
}
