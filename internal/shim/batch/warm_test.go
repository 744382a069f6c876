package batch_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"morphshim/internal/base/cache"
	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/base/warm"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/template"
)

func stopWarm(t *testing.T) shimtest.Result {
	return shimtest.Run(t, &template.Engine{}, "stop").Want(t, exit.OK)
}

func warmPID(t *testing.T, flags ...string) string {
	t.Helper()
	rows := runWords(t, "pid", append([]string{"--keep-warm", "20s"}, flags...)...).Want(t, exit.OK).Rows
	if len(rows) != 1 {
		t.Fatalf("rows %q", rows)
	}
	return strings.TrimSuffix(strings.TrimPrefix(rows[0], "0 pid ok "), "|pid")
}

func TestWarmEngineIsReusedUntilSomethingChanges(t *testing.T) {
	defer stopWarm(t)
	dir := testkit.Dir(t, textfile.Folder{"engine.py": "a", "lib/helper.py": "a"})
	engine := fake(filepath.Join(dir, "engine.py"))
	last := warmPID(t, engine)
	for what, change := range map[string]func(){
		"a module is edited":     func() { testkit.Must(t, os.WriteFile(filepath.Join(dir, "lib/helper.py"), []byte("b"), 0o666)) },
		"the environment change": func() { t.Setenv("TEST_OPTION", "1") },
		"a crash":                func() { runWords(t, "crash", engine, "--keep-warm", "20s").Want(t, exit.Crash, "(index 0)") },
		"a timeout":              func() { runWords(t, "hang", engine, "--keep-warm", "20s", "--timeout", "200ms").Want(t, exit.Timeout) },
		"stop":                   func() { stopWarm(t) },
	} {
		testkit.Equal(t, "the engine before "+what, warmPID(t, engine), last)
		change()
		if next := warmPID(t, engine); next == last {
			t.Errorf("the same engine served after %s", what)
		} else {
			last = next
		}
	}
}

func TestWarmEngineLoadsAfreshAndPassesStderr(t *testing.T) {
	defer stopWarm(t)
	for _, roots := range []string{"3", "1"} {
		dir := testkit.Dir(t, textfile.Folder{"g": "-", "morpher.json": `{"MaxRoots":` + roots + "}"})
		shimtest.Batch(t, &template.Engine{}, filepath.Join(dir, "g"), "slow\nenv=TEST_LOADED", fake(), "--keep-warm", "20s").Want(t, exit.OK, "thinking").
			WantRows(t, row(0, "slow"), "1 env=TEST_LOADED ok "+roots+" "+filepath.Join(dir, "g")+"|")
	}
}

func TestWarmEngineServesConcurrentCallers(t *testing.T) {
	defer stopWarm(t)
	words, rows := numbered(500)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for range 3 {
				runWords(t, strings.Join(words, " "), fake(), "--keep-warm", "20s").Want(t, exit.OK).WantRows(t, rows...)
			}
		})
	}
	callers.Wait()
}

func TestWarmEngineThatOmitsAReplyOrCannotReload(t *testing.T) {
	defer stopWarm(t)
	runWords(t, "a omit", fake(), "--keep-warm", "20s").Want(t, exit.Protocol, "(index 1)")
	once := fake("load={'protocol':1}")
	if pids := []string{warmPID(t, once), warmPID(t, once)}; len(slices.Compact(pids)) != 2 {
		t.Error("an engine that does not declare reload was reused")
	}
}

func TestOutputsInTheEnginesFolderAreNoChangeToIt(t *testing.T) {
	defer stopWarm(t)
	t.Chdir(testkit.Dir(t, textfile.Folder{"g": "-", "words": "pid\n", "lexicon.tsv": "a\tb\n"}))
	pidIn := func(output string) []string {
		shimtest.Run(t, &template.Engine{}, "batch", "g", "words", output, fake("."), "--keep-warm", "20s").Want(t, exit.OK)
		return testkit.Rows(t, output)
	}
	first := pidIn("out.tsv")
	testkit.Equal(t, "the engine with the same output", pidIn("out.tsv"), first)
	testkit.Equal(t, "the engine with another output", pidIn("other.tsv"), first)
	testkit.Must(t, os.WriteFile("lexicon.tsv", []byte("a\tc\n"), 0o666))
	if slices.Equal(pidIn("out.tsv"), first) {
		t.Error("the same engine served after its lexicon was edited")
	}
}

func TestAResidentLeavesWithItsCommandEvenIfThatIsKilled(t *testing.T) {
	defer stopWarm(t)
	session := filepath.Join(t.TempDir(), "session")
	testkit.Must(t, os.Mkdir(session, 0o700))
	t.Setenv(warm.SessionVariable, session)
	first := runWords(t, "pid", fake()).Want(t, exit.OK).Rows
	testkit.Equal(t, "the engine of the next call", runWords(t, "pid", fake()).Rows, first)
	testkit.Must(t, os.Remove(session))
	eventually(t, "the resident has left", func() bool {
		sockets, _ := os.ReadDir(filepath.Join(os.Getenv(cache.Variable), "warm"))
		return len(sockets) == 0
	})
}

func TestWithoutSocketsTheEngineStartsCold(t *testing.T) {
	t.Setenv(cache.Variable, plain(t)) // a file, so no socket can be in it
	runWords(t, "a", fake(), "--keep-warm", "20s").Want(t, exit.OK, "--keep-warm has no effect").WantRows(t, row(0, "a"))
}

func TestOneOutputComesFromOneBuildAndOneGrammar(t *testing.T) {
	for changed, code := range map[string]exit.Code{"engine.py": exit.BadFile, "lib/helper.py": exit.BadFile, "g": exit.BadFile, "engine.log": exit.Crash} {
		dir := testkit.Dir(t, textfile.Folder{"g": "-", "engine.py": "a", "lib/helper.py": "a", "engine.log": ""})
		t.Setenv("TEST_TOUCH", filepath.Join(dir, changed))
		engine := fake(filepath.Join(dir, "engine.py"), filepath.Join(dir, "engine.log"))
		result := shimtest.Batch(t, &template.Engine{}, filepath.Join(dir, "g"), "touch\ncrash\na", engine, "--keep-going").Want(t, code)
		if code == exit.BadFile {
			result.Want(t, code, filepath.Base(changed)+" changed during the batch").WantRows(t, row(0, "touch"))
		}
	}
}

func TestAResidentThatDiesHasCrashed(t *testing.T) {
	defer stopWarm(t)
	// A new process would answer the second list, as it only dies on its third request.
	for habit, code := range map[string]exit.Code{"dies-third": exit.Crash, "dies-on-reload": exit.Unavailable} {
		runWords(t, "a", fake(habit), "--keep-warm", "20s").Want(t, exit.OK)
		runWords(t, "b", fake(habit), "--keep-warm", "20s").Want(t, code, "exit status 3")
	}
}
