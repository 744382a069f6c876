package template

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/template/lookup"
	"morphshim/template/lookup/lookuptest"
)

func eachPreset(t *testing.T, test func(t *testing.T, preset string)) {
	for _, preset := range lookup.PresetNames() {
		t.Run(preset, func(t *testing.T) { test(t, preset) })
	}
}

func lookUp(t *testing.T, transducer, config string, words ...string) shimtest.Result {
	t.Helper()
	path := filepath.Join(testkit.Dir(t, textfile.Folder{"engine.yaml": config}), "engine.yaml")
	return shimtest.Batch(t, &Engine{}, transducer, strings.Join(words, "\n"), "--config", path, "--keep-going")
}

func TestPresetsKeepEachAnswerWithItsWord(t *testing.T) {
	long := strings.Repeat("a", 1000)
	known := [][2]string{{"año", "YEAR"}, {"1/2", "HALF"}, {"a b", "3 SG"}, {`^@\[$`, "A/B"}, {"ka", "*ka"}, {"𝜊", strings.Repeat("x", 80)}, {"café", "CAFE+N"}, {long, "LONG"}}
	unknown := []string{`a"<b&`, "año göl", "año=", "=año", "Año", "a\u00adño", "año+año", "7", "+?", "añ", "a\uFFFFño", "@_EPSILON_SYMBOL_@año", "a@_SPACE_@b", "😀", long + "a", strings.Repeat("𝜊", 1024)}
	eachPreset(t, func(t *testing.T, preset string) {
		var words, want []string
		add := func(word, signature string) {
			words, want = append(words, word), append(want, strings.Replace(row(len(want), word), "W|"+word, signature, 1))
		}
		for i, word := range unknown {
			add(word, "-")
			add(known[i%len(known)][0], known[i%len(known)][1]+"|"+known[i%len(known)][0])
		}
		add("cafe\u0301", "CAFE+N|cafe\u0301")
		shimtest.Batch(t, &Engine{}, lookuptest.Compile(t, preset, known...), strings.Join(words, "\r\n"), "--preset", preset).Want(t, exit.OK).WantRows(t, want...)
	})
}

func TestPresetsMapAnalyses(t *testing.T) {
	eachPreset(t, func(t *testing.T, preset string) {
		transducer := lookuptest.Compile(t, preset, [2]string{"kala", "fish.N.Pl|ka+la"}, [2]string{"kala", "fish.V|kala"}, [2]string{"e\u0301", ".X"}, [2]string{"t", "a\tb"})
		config := "preset: " + preset + "\nseparator: .\nform_separator: '|'\nrename: {Pl: PL, fish: FISH}\ndrop: [N, V]\nnormal_form: nfd\n"
		lookUp(t, transducer, config, "kala", "é", "t").Want(t, exit.Protocol, "tab").WantRows(t, "0 kala ok FISH+PL|ka+la;FISH|kala", "1 é ok +X|é", "2 t STARTED")
		lookUp(t, transducer, "preset: "+preset+"\nnormal_form: nfc", "é", "fish").Want(t, exit.OK, "inverted", "normal form")
	})
	tagged := lookuptest.Compile(t, "lttoolbox", [2]string{"del", "de<pr>+el<det><m>"})
	lookUp(t, tagged, "preset: lttoolbox", "del", "del.").Want(t, exit.OK, "one token").WantRows(t, "0 del ok de+pr+el+det+m|del", "1 del. ok -")
}

func TestTagsSplitAlikeUnderEveryPreset(t *testing.T) {
	eachPreset(t, func(t *testing.T, preset string) {
		transducer := lookuptest.Compile(t, preset, [2]string{"ógape", "óga<n>+pe<post>"}, [2]string{"lt", "<<sym>"})
		parse := func(config string) shimtest.Result {
			return lookUp(t, transducer, "preset: "+preset+"\n"+config, "ógape", "lt").Want(t, exit.OK)
		}
		parse("tags: split").WantRows(t, "0 ógape ok óga+n+pe+post|ógape", "1 lt ok <+sym|lt")
		parse("tags: keep\nrename: {pe<post>: LOC}").WantRows(t, "0 ógape ok óga<n>+LOC|ógape", "1 lt ok <<sym>|lt")
		parse(`separator: ""`).WantRows(t, "0 ógape ok óga<n>+pe<post>|ógape", "1 lt ok <<sym>|lt")
		lookUp(t, transducer, "preset: "+preset+"\ntags: yes", "lt").Want(t, exit.BadFile, "split")
	})
	spelledOut := lookuptest.CompileATT(t, "lttoolbox", "0\t1\ta\tA\n1\t2\t@0@\t<\n2\t3\t@0@\tn\n3\t4\t@0@\t>\n4\n")
	lookUp(t, spelledOut, "preset: lttoolbox\ntags: split", "a").WantRows(t, "0 a ok A+n|a")
	lookUp(t, spelledOut, "preset: lttoolbox", "a").WantRows(t, "0 a ok A<n>|a")
}

func TestWordIsFoundInWhicheverFormEitherSideHas(t *testing.T) {
	// Composed, decomposed, and three that are neither: an oxia, an excluded composite, and marks out of order.
	written := []string{"café", "te\u0301", "\u1F71la", "\u095Bra", "\u0628\u0651\u064E"}
	eachPreset(t, func(t *testing.T, preset string) {
		var pairs [][2]string
		var words, want []string
		for _, word := range written {
			pairs = append(pairs, [2]string{word, "W"})
			for _, typed := range []string{word, textfile.NFC(word), textfile.NFD(word)} {
				words, want = append(words, typed), append(want, row(len(want), typed))
			}
		}
		transducer := lookuptest.Compile(t, preset, pairs...)
		lookUp(t, transducer, "preset: "+preset, words...).Want(t, exit.OK).WantRows(t, want...)
		if preset == "hfst" {
			testkit.Must(t, exec.Command("hfst-fst2fst", "-O", "-i", transducer, "-o", transducer+"ol").Run())
			lookUp(t, transducer+"ol", "preset: hfst", words...).Want(t, exit.OK).WantRows(t, want...)
		}
	})
}

// A long list is looked up in another way: without flushes, or with further spellings only after a miss.
func TestLongListGetsTheRowsOfShortOnes(t *testing.T) {
	eachPreset(t, func(t *testing.T, preset string) {
		transducer := lookuptest.Compile(t, preset, [2]string{"café", "W"}, [2]string{"te\u0301", "W"}, [2]string{"né", "ONE"}, [2]string{"ne\u0301", "OTHER"}, [2]string{"t", "a\tb"})
		short := []string{"café", "cafe\u0301", "té", "te\u0301", "né", "ne\u0301", "éé", "café.", "x", "t", "cafe\u0301"}
		lookUp := func(words []string, flags ...string) []string {
			return shimtest.Batch(t, &Engine{}, transducer, strings.Join(words, "\n"), append(flags, "--preset", preset, "--keep-going")...).Want(t, exit.Protocol, "tab").Rows
		}
		sound := slices.DeleteFunc(slices.Clone(short), func(word string) bool { return word == "t" })
		long := slices.Concat(slices.Repeat(sound, 1500), short, slices.Repeat(sound, 500))
		answerOf := map[string]string{}
		for i, row := range lookUp(short) {
			_, answerOf[short[i]], _ = strings.Cut(row, " ")
		}
		var want []string
		for i, word := range long {
			want = append(want, fmt.Sprint(i, " ", answerOf[word]))
		}
		testkit.Equal(t, "rows", lookUp(long), want)
		testkit.Equal(t, "rows of three processes", lookUp(long, "--jobs", "3"), want)
	})
}

func TestCompoundsAreThoseOfLtProc(t *testing.T) {
	transducer := lookuptest.Compile(t, "lttoolbox", [2]string{"sol", "sol<n><compound-only-L>"}, [2]string{"sol", "sol<n>"}, [2]string{"sken", "sken<n><compound-R>"})
	lookUp(t, transducer, "preset: lttoolbox", "sol", "solsken", "skensol").Want(t, exit.OK).WantRows(t, "0 sol ok sol+n|sol", "1 solsken ok sol+n+sken+n|solsken", "2 skensol ok -")
}

func TestACompoundThatLtProcGivesUpOnHasNoRow(t *testing.T) {
	const left = "<compound-only-L>"
	transducer := lookuptest.Compile(t, "lttoolbox", [2]string{"a", "x" + left}, [2]string{"a", "y" + left}, [2]string{"a", "z" + left}, [2]string{"b", "b<compound-R>"})
	long := strings.Repeat("a", 12) + "b"
	lookUp(t, transducer, "preset: lttoolbox", "bb", long).Want(t, exit.Protocol, "gave up").WantRows(t, "0 bb ok -", "1 "+long+" STARTED")
}

func TestPresetsRunWithoutTheUsersLocale(t *testing.T) {
	eachPreset(t, func(t *testing.T, preset string) {
		transducer := lookuptest.Compile(t, preset, [2]string{"año", "AÑO"})
		t.Setenv("LC_ALL", "xx_YY.UTF-8")
		lookUp(t, transducer, "preset: "+preset, "año").Want(t, exit.OK).WantRows(t, "0 año ok AÑO|año")
	})
}

func TestFomaLoopsThroughFlags(t *testing.T) {
	const stems = `[{ka} "@P.K.on@" | {ki}] `
	for name, c := range map[string]struct{ loop, ka, ki string }{
		"always endless":          {`["@U.D.on@" X:0]*`, "STARTED", "STARTED"},
		"ended by its flags":      {`["@D.D@" "@P.D.on@" X:0]*`, "ok kaX|ka;ka|ka", "ok kiX|ki;ki|ki"},
		"endless after one stem":  {`["@R.K.on@" X:0]*`, "STARTED", "ok ki|ki"},
		"endless in turns":        {`["@D.D@" "@P.D.on@" X:0 | "@R.K.on@" "@R.D@" "@C.D@" Y:0]*`, "STARTED", "ok kiX|ki;ki|ki"},
		"endless after one round": {`["@D.D@" "@P.D.on@" X:0 | "@R.K.on@" "@R.D@" Y:0]*`, "STARTED", "ok kiX|ki;ki|ki"},
	} {
		t.Run(name, func(t *testing.T) {
			upwards := lookuptest.CompileRegex(t, stems+c.loop)
			lookUp(t, upwards, "preset: foma", "ka", "ki").WantRows(t, "0 ka "+c.ka, "1 ki "+c.ki)
			downwards := lookuptest.CompileRegex(t, "["+stems+c.loop+"].i")
			for _, config := range []string{"preset: foma", "output: {unknown: '+?'}"} {
				lookUp(t, downwards, config+"\ncommand: [flookup, -ib, '{grammar}']", "ka", "ki").WantRows(t, "0 ka "+c.ka, "1 ki "+c.ki)
			}
		})
	}
}

func TestFomaFileWithSeveralNetworks(t *testing.T) {
	lookUp(t, lookuptest.CompileRegex(t, "A:a", "B:b"), "preset: foma", "a").Want(t, exit.OK, "2 networks").WantRows(t, "0 a ok -")
	composed := lookuptest.CompileRegex(t, "[A:a | B:b | X]*", "a X:0* | b")
	lookUp(t, composed, "preset: foma", "a", "b").Want(t, exit.Protocol).WantRows(t, "0 a STARTED", "1 b ok B|b")
}

func TestPresetsRefuseWhatIsNoTransducer(t *testing.T) {
	eachPreset(t, func(t *testing.T, preset string) {
		whole := testkit.Read(t, lookuptest.Compile(t, preset, [2]string{"a", "A"}))
		contents := []string{"", "LEXICON Root\n"}
		if preset != "hfst" { // hfst-lookup itself dies on a part of a file
			contents = append(contents, whole[:len(whole)-9])
		}
		for _, content := range contents {
			lookUp(t, filepath.Join(testkit.Dir(t, textfile.Folder{"t": content}), "t"), "preset: "+preset, "a").Want(t, exit.BadFile, "is not a").WantRows(t)
		}
		shimtest.Batch(t, &Engine{}, toy(t), "a", "--preset", preset).Want(t, exit.BadFile, lookup.Preset(preset).Grammar)
	})
}

func TestLoopsAreNeverCutOffInSilence(t *testing.T) {
	const loop = "0\t1\ta\tA\n0\t2\tc\tC\n2\t2\t@0@\tX\n2\t1\td\tD\n1\n"
	for _, preset := range []string{"foma", "hfst"} {
		lookUp(t, lookuptest.CompileATT(t, preset, loop), "preset: "+preset, "a", "cd", "a").Want(t, exit.Protocol, "cut its results short").
			WantRows(t, "0 a ok A|a", "1 cd STARTED", "2 a ok A|a")
	}
	lookUp(t, lookuptest.CompileATT(t, "lttoolbox", loop), "preset: lttoolbox", "a").Want(t, exit.Protocol, "loop").WantRows(t)
}

func TestAnotherToolCanBeDescribed(t *testing.T) {
	testkit.NeedTools(t, "hfst-optimized-lookup")
	optimized := filepath.Join(t.TempDir(), "t.hfstol")
	testkit.Must(t, exec.Command("hfst-fst2fst", "-O", "-o", optimized, lookuptest.Compile(t, "hfst", [2]string{"a", "A"}, [2]string{"b", "B"}, [2]string{"b", "C"})).Run())
	config := "command: [hfst-optimized-lookup, '{grammar}']\nnormal_form: nfd\noutput:\n  unknown: \"{word}\\t+?\"\n"
	lookUp(t, optimized, config, "z", "a", "aa", "b").Want(t, exit.OK).WantRows(t, "0 z ok -", "1 a ok A|a", "2 aa ok -", "3 b ok B|b;C|b")

	huge := strings.Repeat("한", 1000) // 9,000 bytes once decomposed, at which it leaves with exit 0
	lookUp(t, optimized, config, "a", huge, "a").Want(t, exit.Protocol, "(index 1)").WantRows(t, "0 a ok A|a", "1 "+huge+" STARTED", "2 a ok A|a")
	lookUp(t, optimized, config+"  max_length: 900\n  max_results: 2\n", huge, "b", "a").Want(t, exit.Protocol, "max_length", "max_results").
		WantRows(t, "0 "+huge+" STARTED", "1 b STARTED", "2 a ok A|a")
}

func TestToolThatChangesOrLosesAWordIsCaught(t *testing.T) {
	for word, code := range map[string]exit.Code{"Fold": exit.Protocol, "sp lit": exit.Protocol, "omit": exit.Protocol, "crash": exit.Crash} {
		self, _ := os.Executable()
		lookUp(t, plain(t), "command: ['"+self+"', -test-role, tool]\noutput: {unknown: '?'}", "a", word, "c").Want(t, code, "(index 1)").
			WantRows(t, row(0, "a"), "1 "+word+" STARTED", row(2, "c"))
	}
}
