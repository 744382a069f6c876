package hcdll

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/base/cache"
	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/base/warm"
	"morphshim/internal/dev/csharp"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
)

// These tests run the bridge on a stand-in for HermitCrab, which they compile with the .NET SDK.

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
		shimtest.Batch(t, &Engine{}, toy(t, ">SNOW<", `>"\<`), "kala\ncrash\n7\nzzz\nlumi", flags...).Want(t, exit.Crash, mode+" mode", "crashes on this word", "at SIL.Machine").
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

func TestSetReachesTheMorpherOrIsRefused(t *testing.T) {
	defer shimtest.Run(t, &Engine{}, "stop")
	with := func(flags ...string) shimtest.Result {
		return shimtest.Batch(t, &Engine{}, toy(t), "kala\nsettings", append(flags, "--hc", standIn(t), "--keep-warm", "1m")...)
	}
	with("--set", "maxDegreeOfParallelism=1").Want(t, exit.OK, "host mode", "maxDegreeOfParallelism=1").WantRows(t, "0 kala ok -", "1 settings ok -")
	with("--set", "maxstemcount=7", "--set", "maxDegreeOfParallelism=2").Want(t, exit.OK).WantRows(t, "0 kala ok FISH|kala", "1 settings ok roots7|settings")
	with("--mode", "host").Want(t, exit.OK).WantRows(t, "0 kala ok FISH|kala", "1 settings ok roots2|settings")

	for written, message := range map[string]string{
		"Tracer=1":          "no Tracer to set; it has maxDegreeOfParallelism, MaxStemCount",
		`MaxStemCount="}`:   "type Int32",
		"MaxStemCount=":     "type Int32",
		"MaxStemCount":      "NAME=VALUE",
		"MaxStemCount=1\nx": "NAME=VALUE",
	} {
		with("--set", written).Want(t, exit.Usage, message).WantRows(t)
	}
	with("--set", "MaxStemCount=1", "--set", "maxStemCount=2").Want(t, exit.Usage, "keep one").WantRows(t)
	with("--set", "MaxStemCount=1", "--mode", "script").Want(t, exit.Usage, "cannot apply --set").WantRows(t)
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

// processOf is the process in which the stand-in's batch command runs.
func processOf(t *testing.T, hc, outputName string, flags ...string) string {
	t.Helper()
	dir := testkit.Dir(t, textfile.Folder{"words.txt": "process\nkala\n"})
	output := filepath.Join(dir, outputName)
	shimtest.Run(t, &Engine{}, append([]string{"batch", toy(t), filepath.Join(dir, "words.txt"), output, "--hc", hc}, flags...)...).Want(t, exit.OK, "script mode")
	rows := testkit.Rows(t, output)
	if len(rows) != 2 || rows[1] != "1 kala ok FISH|kala" {
		t.Fatalf("rows %q", rows)
	}
	return rows[0]
}

func TestHcStaysResidentOnlyForASuite(t *testing.T) {
	hc, harnessOutput := standIn(t), "hc-conformance-"+strings.Repeat("a", 32)+".tsv"
	isReused := func(outputName string, flags ...string) bool {
		first := processOf(t, hc, outputName, flags...)
		return processOf(t, hc, outputName, flags...) == first
	}
	testkit.Equal(t, "by hand", isReused("out.tsv"), false)
	testkit.Equal(t, "with --keep-warm 0", isReused(harnessOutput, "--keep-warm", "0"), false)
	testkit.Contains(t, shimtest.Run(t, &Engine{}, "stop").Stdout, "stopped: 0")
	testkit.Equal(t, "under the official harness", isReused(harnessOutput), true)
	testkit.Contains(t, shimtest.Run(t, &Engine{}, "stop").Stdout, "stopped: 1")

	t.Setenv(warm.SessionVariable, "suite")
	testkit.Equal(t, "in a session", isReused("out.tsv"), true)
	shimtest.Batch(t, &Engine{}, toy(t), "kala\ncrash", "--hc", hc).Want(t, exit.Crash, "crashes on this word").WantRows(t, "0 kala ok FISH|kala", "1 crash STARTED")
	shimtest.Batch(t, &Engine{}, toy(t, "<Strata>", "<Strata><Tone/>"), "kala", "--hc", hc).Want(t, exit.Crash, "rejected the grammar: Tone").WantRows(t)
	shimtest.Batch(t, &Engine{}, toy(t), "", "--hc", hc).Want(t, exit.OK).WantRows(t, []string{}...)
	stopped, err := warm.StopAll("suite")
	testkit.Must(t, err)
	testkit.Equal(t, "residents of the session", stopped, 1)
}

func TestResidentRunsFromACopyAndIsNeverStale(t *testing.T) {
	defer shimtest.Run(t, &Engine{}, "stop")
	build, err := textfile.LoadFolder(os.DirFS(filepath.Dir(standIn(t))))
	testkit.Must(t, err)
	dir := testkit.Dir(t, build)
	hc := filepath.Join(dir, "hc.dll")
	first := processOf(t, hc, "out.tsv", "--keep-warm", "1m")
	if loaded, err := os.ReadFile("/proc/" + strings.TrimSuffix(strings.Fields(first)[3], "|process") + "/maps"); err == nil && strings.Contains(string(loaded), dir) {
		t.Error("the resident has loaded the build's own files")
	}
	testkit.Must(t, os.RemoveAll(dir))
	testkit.Must(t, build.Write(dir))
	if processOf(t, hc, "out.tsv", "--keep-warm", "1m") == first {
		t.Error("the same resident served after a rebuild")
	}
}

func TestTroubleWithAResidentsCopyCostsOnlyTimeButItsDeathIsACrash(t *testing.T) {
	defer shimtest.Run(t, &Engine{}, "stop")
	for _, mode := range []string{"script", "host"} {
		t.Setenv(cache.Variable, t.TempDir())
		flags := []string{"--hc", standIn(t), "--mode", mode, "--keep-warm", "1m"}
		shimtest.Batch(t, &Engine{}, toy(t), "kala\nfragile", flags...).Want(t, exit.OK).WantRows(t, "0 kala ok FISH|kala", "1 fragile ok -")
		shimtest.Batch(t, &Engine{}, toy(t), "kala\ndies\nlumi", append(flags, "--jobs", "2")...).Want(t, exit.Crash, "(index 1)").WantRows(t, "0 kala ok FISH|kala", "1 dies STARTED")
		shimtest.Batch(t, &Engine{}, toy(t), "dies\nlate", append(flags, "--jobs", "2")...).Want(t, exit.Crash, "(index 0)").WantRows(t, "0 dies STARTED")

		copied, _ := filepath.Glob(filepath.Join(os.Getenv(cache.Variable), "hc", copyPrefix+"*", "hc.runtimeconfig.json"))
		testkit.Equal(t, "copies", len(copied), 1)
		testkit.Must(t, os.WriteFile(copied[0], []byte("broken"), 0o666))
		shimtest.Batch(t, &Engine{}, toy(t), "kala", flags...).Want(t, exit.OK).WantRows(t, "0 kala ok FISH|kala")
	}
}

func TestTheBridgeIsThatOfItsSources(t *testing.T) {
	_, stamp, err := csharp.Sources("bridge")
	testkit.Must(t, err)
	if !strings.Contains(bridgeAssembly, stamp) {
		t.Error("bridge/bridge.dll is stale; run go generate ./hcdll")
	}
}

// standInLibraries is a folder as FieldWorks has it.
func standInLibraries(t *testing.T) textfile.Folder {
	return textfile.Folder{libraryFile: testkit.Read(t, filepath.Dir(standIn(t)), libraryFile), "SIL.Machine.dll": "", "SIL.Core.dll": ""}
}

func TestLibrariesAloneRunOnEachRuntime(t *testing.T) {
	dir := testkit.Dir(t, standInLibraries(t))
	settings := filepath.Join(testkit.Dir(t, textfile.Folder{"roots.json": `{"MaxRoots": 5}`}), "roots.json")
	for _, runner := range []string{"dotnet", "mono"} {
		t.Run(runner, func(t *testing.T) {
			testkit.NeedTools(t, runner)
			program, _ := exec.LookPath(runner)
			only := t.TempDir()
			if os.Symlink(program, filepath.Join(only, runner)) == nil {
				t.Setenv("PATH", only)
			}
			t.Setenv("DOTNET_ROOT", "")
			defer shimtest.Run(t, &Engine{}, "stop")
			for _, stay := range []string{"0", "1m", "1m"} {
				shimtest.Batch(t, &Engine{}, toy(t, ">SNOW<", ">ñ𝐀<"), "lumi\ncrash\n7\nsettings", "--hc", dir, "--morpher", settings, "--keep-going", "--keep-warm", stay).
					Want(t, exit.Crash, "HermitCrab 1.2.3.0", "crashes on this word").
					WantRows(t, "0 lumi ok ñ𝐀|lumi", "1 crash STARTED", "2 7 SKIPPED -", "3 settings ok roots5|settings")
			}
		})
	}
	shimtest.Batch(t, &Engine{}, toy(t), "kala", "--hc", dir, "--mode", "script").Want(t, exit.Unsupported, "only HermitCrab's libraries")
	testkit.Must(t, os.Remove(filepath.Join(dir, "SIL.Core.dll")))
	shimtest.Batch(t, &Engine{}, toy(t), "kala", "--hc", dir).Want(t, exit.Unavailable, "lacks SIL.Core.dll")
}

func TestFieldWorksOwnHermitCrabIsFound(t *testing.T) {
	programs := t.TempDir()
	testkit.Must(t, standInLibraries(t).Write(filepath.Join(programs, "SIL", "FieldWorks 9")))
	t.Setenv("ProgramFiles", programs)
	shimtest.Batch(t, &Engine{}, toy(t), "kala").Want(t, exit.OK, "HermitCrab 1.2.3.0", "FieldWorks 9").WantRows(t, "0 kala ok FISH|kala")
}

func TestThreadsShareTheWordsAndLeaveNothingRunning(t *testing.T) {
	shimtest.Batch(t, &Engine{}, toy(t), "kala\nlumi\nzzz\ncrash\nkala\nlumi\n7", "--hc", standIn(t), "--jobs", "3", "--keep-going").Want(t, exit.Crash, "(index 3)").
		WantRows(t, "0 kala ok FISH|kala", "1 lumi ok SNOW|lumi", "2 zzz ok -", "3 crash STARTED", "4 kala ok FISH|kala", "5 lumi ok SNOW|lumi", "6 7 SKIPPED -")
	testkit.Contains(t, shimtest.Run(t, &Engine{}, "stop").Stdout, "stopped: 0")
}

func TestAssemblyOfAnInstalledHcIsFound(t *testing.T) {
	appHost := "\x7fELF\x00code.store/hc.dll" + strings.Repeat("\x00", 1000)
	dir := testkit.Dir(t, textfile.Folder{"hc": appHost, "script": "#!/bin/sh\ndotnet .store/hc.dll", ".store/hc.runtimeconfig.json": "{}"})
	testkit.Equal(t, "an installed hc's", assemblyOfAppHost(filepath.Join(dir, "hc")), filepath.Join(dir, ".store", "hc.dll"))
	testkit.Equal(t, "a script's", assemblyOfAppHost(filepath.Join(dir, "script")), "")
}
