package hcdll

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/template"
)

func TestMain(m *testing.M) {
	testkit.Main(m, map[string]func([]string) int{"hc": playHC, "apphost": playAppHost, "dotnet": func([]string) int { return 0 }})
}

// scriptFlags name the real build in the variable if it is set, and otherwise a stand-in that replays it.
func scriptFlags(t *testing.T, variable string) []string {
	t.Helper()
	return []string{"--mode", "script", "--hc", testkit.Engine(t, variable, "hc", strings.ToLower(variable))}
}

func playHC(args []string) int {
	input := ""
	for _, path := range []string{args[1], args[3], "words.txt"} {
		content, _ := os.ReadFile(path)
		input += fmt.Sprintf("%q", content)
	}
	input += os.Getenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT") + os.Getenv("DOTNET_SYSTEM_GLOBALIZATION_APPLOCALICU")
	return testkit.Play(input, "output.tsv", func(real string) *exec.Cmd { return exec.Command("dotnet", append([]string{real}, args...)...) })
}

var toySource = template.ExampleSuite()[template.ExampleCase+"/grammar.xml"]

// toy writes the example's grammar, with each old text replaced by the new one after it.
func toy(t *testing.T, oldNew ...string) string {
	return filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": strings.NewReplacer(oldNew...).Replace(toySource)}), "grammar.xml")
}

// eachMode runs a test in script mode, recorded or real, and in host mode on each real build.
func eachMode(t *testing.T, test func(t *testing.T, flags ...string)) {
	t.Run("script", func(t *testing.T) { test(t, scriptFlags(t, "HC_DLL")...) })
	for _, variable := range []string{"HC_DLL", "HC_DLL_RELEASED"} {
		t.Run("host "+variable, func(t *testing.T) { test(t, "--mode", "host", "--hc", testkit.Need(t, variable)) })
	}
}

func TestOddWordsGetTheirOwnRows(t *testing.T) {
	t.Setenv("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1") // in which hc would skip the decomposed word
	var words, want []string
	add := func(word, result string) {
		words, want = append(words, word), append(want, fmt.Sprint(len(want), " ", word, " ", result))
	}
	for _, word := range []string{`a"<b&`, "1/2", "año göl", "año=", "7", "\U0001D70A", "#kala", "kala\u200B"} {
		add(word, "SKIPPED -")
		add("kalas", "ok FISH+GEN|kala+?s;FISH+PL|kala+?s")
	}
	add(strings.Repeat("k", 1000), "ok -")
	add("kaf\u00e9", "ok COFFEE|kafé")
	add("kafe\u0301", "ok COFFEE|kafé")
	add("ono", "ok 𝐀𝐁|ono;ＡＢ|ono")
	eachMode(t, func(t *testing.T, flags ...string) {
		grammar := toy(t, ` morphologicalRules="compound"`, "") // with which the long word takes minutes
		shimtest.Batch(t, &Engine{}, grammar, "\uFEFF"+strings.Join(words, "\u00A0\r\n\r\n"), flags...).Want(t, exit.OK).WantRows(t, want...)
	})
}

func TestOddMorphemeIDsAreKept(t *testing.T) {
	long := strings.Repeat("x", 80)
	grammar := toy(t, ">FISH<", ">*ka<", ">PL<", ">A/B<", ">GEN<", ">3 SG<", ">NEG<", "><", ">CAT<", ">"+long+"<")
	eachMode(t, func(t *testing.T, flags ...string) {
		shimtest.Batch(t, &Engine{}, grammar, "kalas\nunmishe", flags...).Want(t, exit.OK).
			WantRows(t, "0 kalas ok *ka+3 SG|kala+?s;*ka+A/B|kala+?s", "1 unmishe ok +"+long+"|un+?mi(sh)e")
	})
}

func TestCrashNamesItsWord(t *testing.T) {
	eachMode(t, func(t *testing.T, flags ...string) {
		words, rows := "kala\nka\uFFFE\nlumi", []string{"0 kala ok FISH|kala", "1 ka\uFFFE STARTED", "2 lumi ok SNOW|lumi"}
		shimtest.Batch(t, &Engine{}, toy(t), words, flags...).Want(t, exit.Crash, "(index 1)", "Exception").WantRows(t, rows[:2]...)
		shimtest.Batch(t, &Engine{}, toy(t), words, append(flags, "--keep-going")...).Want(t, exit.Crash, "(index 1)").WantRows(t, rows...)
	})
}

func TestFaultyInputIsExplained(t *testing.T) {
	eachMode(t, func(t *testing.T, flags ...string) {
		batch := func(grammar, words string, code exit.Code, says string) {
			t.Helper()
			shimtest.Batch(t, &Engine{}, grammar, words, flags...).Want(t, code, says).WantRows(t)
		}
		const doctype = `<!DOCTYPE HermitCrabInput SYSTEM "HermitCrabInput.dtd">`
		batch(toy(t)+"x", "kala", exit.BadFile, "grammar.xmlx")
		batch(toy(t, "</Strata>", ""), "kala", exit.BadFile, "line")
		batch(toy(t, "<Strata>", "<Strata><Tone/>"), "kala", exit.Crash, "Tone")
		batch(toy(t, doctype, ""), "kala", exit.Crash, "add "+doctype)
		batch(toy(t, doctype, `<!DOCTYPE HermitCrabInput SYSTEM "HermitCrabInput.dtd" [<!ENTITY x SYSTEM "lexicon.txt">]>`, ">FISH<", ">&x;<"), "kala", exit.BadFile, "entit")
		batch(toy(t, ">FISH<", ">FI\tSH<"), "kala", exit.Unsupported, "tab")
		batch(toy(t), "kala\nka\tla", exit.BadFile, "line 2")
		batch(toy(t), "kala\nkaf\xe9", exit.BadFile, "line 2")
	})
}

func TestAnyPathAndEncodingWorks(t *testing.T) {
	flags := scriptFlags(t, "HC_DLL")
	odd := `ø dir/it's "x" %41 #1 a:b`
	if testkit.Exe != "" {
		odd = `ø dir/it's %41 #1`
	}
	dir := testkit.Dir(t, textfile.Folder{odd + ".xml": testkit.AsUsersSave(toySource)["UTF-16LE"], odd + ".txt": "kala\nlumi\n", odd + ".tsv": "0\tkala\t9\tok\tKEPT|kala\n1\tlu"})
	t.Chdir(dir)
	shimtest.Run(t, &Engine{}, append([]string{"batch", odd + ".xml", odd + ".txt", odd + ".tsv", "--start", "1"}, flags...)...).Want(t, exit.OK)
	testkit.Equal(t, "rows", testkit.Rows(t, odd+".tsv"), []string{"0 kala ok KEPT|kala", "1 lumi ok SNOW|lumi"})
}

func TestScriptModeRefusesWhatItCannotDo(t *testing.T) {
	shimtest.Batch(t, &Engine{}, toy(t), "kala", scriptFlags(t, "HC_DLL_RELEASED")...).Want(t, exit.Unsupported, "no batch command").WantRows(t)
	settings := filepath.Join(testkit.Dir(t, textfile.Folder{"m.json": `{"MaxRoots": 3}`}), "m.json")
	shimtest.Batch(t, &Engine{}, toy(t), "kala", append(scriptFlags(t, "HC_DLL"), "--morpher", settings)...).Want(t, exit.Unsupported, "MaxRoots=3").WantRows(t)
}

func TestMissingPartsAreUnavailable(t *testing.T) {
	shimtest.Batch(t, &Engine{}, toy(t), "kala", "--hc", "absent.dll").Want(t, exit.Unavailable, "--hc").WantRows(t)
	shimtest.Batch(t, &Engine{}, toy(t), "kala", "--hc", "absent.dll", "--for-harness").Want(t, exit.OK, "--hc").WantRows(t)

	t.Run("ICU", func(t *testing.T) {
		t.Setenv("DOTNET_SYSTEM_GLOBALIZATION_APPLOCALICU", "1") // a version that no machine has
		shimtest.Batch(t, &Engine{}, toy(t), "kala", scriptFlags(t, "HC_DLL")...).Want(t, exit.Unavailable, "install libicu").WantRows(t)
	})
}

func TestFullDiskIsNoEngineCrash(t *testing.T) {
	end := ending{status: proc.Status{Code: 134}, loaded: true, inWord: true, stderr: "Unhandled exception. System.IO.IOException: No space left on device"}
	testkit.Equal(t, "exit", exit.CodeOf(end.diagnose()), exit.BadFile)
}
