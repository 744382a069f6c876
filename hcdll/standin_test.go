package hcdll

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/exit"
	"morphshim/internal/shimtest"
	"morphshim/internal/testkit"
	"morphshim/internal/textfile"
)

// These tests compile the bridge, and run it in a stand-in for hc.dll. They need only the .NET SDK.

var compiledStandIn string

func standIn(t *testing.T) string {
	t.Helper()
	if compiledStandIn == "" {
		library := testkit.CompileCSharp(t, "SIL.Machine.Morphology.HermitCrab.dll", nil, filepath.Join("testdata", "standin", "Library.cs"))
		compiledStandIn = testkit.CompileCSharp(t, "hc.dll", []string{library}, filepath.Join("testdata", "standin", "Tool.cs"))
	}
	return compiledStandIn
}

func TestBothModesGiveTheRowsOfHcsOwnSearch(t *testing.T) {
	for _, mode := range []string{"script", "host"} {
		flags := []string{"--hc", standIn(t), "--mode", mode, "--keep-going"}
		shimtest.Batch(t, &Engine{}, toy(t, ">SNOW<", `>"\<`), "kala\ncrash\n7\nzzz\nlumi", flags...).Want(t, exit.Crash, mode+" mode", "crashes on this word").
			WantRows(t, "0 kala ok FISH|kala", "1 crash STARTED", "2 7 SKIPPED -", "3 zzz ok -", `4 lumi ok "\|lumi`)
		shimtest.Batch(t, &Engine{}, toy(t, "<Strata>", "<Strata><Tone/>"), "kala", flags...).Want(t, exit.Crash, "rejected the grammar: Tone").WantRows(t)
	}
}

func TestBridgeAppliesTheSettingsThatABuildHas(t *testing.T) {
	settings := testkit.Dir(t, textfile.Folder{"roots.json": `{"MaxRoots": 5}`, "guess.json": `{"GuessRoots": true}`})
	with := func(name string) shimtest.Result {
		return shimtest.Batch(t, &Engine{}, toy(t), "settings", "--hc", standIn(t), "--morpher", filepath.Join(settings, name))
	}
	with("roots.json").Want(t, exit.OK, "host mode").WantRows(t, "0 settings ok roots5|settings")
	with("guess.json").Want(t, exit.Unsupported, "GuessRoots").WantRows(t)
}

func TestFullHeapCostsOnlyTheWordThatFilledIt(t *testing.T) {
	words, want := []string{"kala", "greedy"}, []string{"0 kala ok FISH|kala", "1 greedy STARTED"}
	for len(words) < 12 {
		words, want = append(words, "lumi"), append(want, fmt.Sprint(len(want), " lumi ok SNOW|lumi"))
	}
	shimtest.Batch(t, &Engine{}, toy(t), strings.Join(words, "\n"), "--hc", standIn(t), "--mode", "host", "--jobs", "4", "--keep-going").
		Want(t, exit.Crash, "out of memory").WantRows(t, want...)
}

func TestIDsNameMorphemesInBothModes(t *testing.T) {
	const fish, snow = "<MorphemeId>FISH</MorphemeId>", "<MorphemeId>SNOW</MorphemeId>"
	grammar := toy(t, fish, `<Gloss>a &lt;fish&gt;</Gloss><Properties><Property name="ID">71</Property></Properties>`, snow, "<MorphemeId\n/>")
	test := func(t *testing.T, flags ...string) {
		for ids, want := range map[string][2]string{"contract": {"", ""}, "gloss": {"a <fish>", "snow"}, "id": {"fish", "snow"}, "property:ID": {"71", "snow"}} {
			shimtest.Batch(t, &Engine{}, grammar, "kala\nlumi", append(flags, "--ids", ids)...).Want(t, exit.OK).
				WantRows(t, "0 kala ok "+want[0]+"|kala", "1 lumi ok "+want[1]+"|lumi")
		}
	}
	t.Run("stand-in", func(t *testing.T) { test(t, "--hc", standIn(t), "--mode", "host") })
	eachMode(t, test)

	nameless := toy(t, "<MorphemeId>", "<Gloss>", "</MorphemeId>", "</Gloss>")
	shimtest.Batch(t, &Engine{}, nameless, "kala", scriptFlags(t, "HC_DLL")...).Want(t, exit.OK, "--ids gloss").WantRows(t, "0 kala ok |kala")
	shimtest.Batch(t, &Engine{}, nameless, "kala", "--ids", "property:").Want(t, exit.Usage, "property:NAME")
}

func TestInstalledHcStartsWithTheDotnetOnPath(t *testing.T) {
	root := filepath.Dir(testkit.RoleProgram(t, "dotnet"))
	testkit.Must(t, os.MkdirAll(filepath.Join(root, "host", "fxr"), 0o777))
	t.Setenv("PATH", root)
	t.Setenv("DOTNET_ROOT", "")
	hc := []string{"--mode", "script", "--hc", testkit.RoleProgram(t, "apphost")}
	shimtest.Batch(t, &Engine{}, toy(t), "kala", hc...).Want(t, exit.Unavailable, filepath.Base(root)+" is where .NET is")
	t.Setenv("DOTNET_ROOT", "own")
	shimtest.Batch(t, &Engine{}, toy(t), "kala", hc...).Want(t, exit.Unavailable, "own is where .NET is")
}

// playAppHost says where an installed hc would look for .NET.
func playAppHost([]string) int {
	fmt.Fprintln(os.Stderr, os.Getenv("DOTNET_ROOT"), "is where .NET is")
	return 1
}
