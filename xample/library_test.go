package xample

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/xample/install"
)

// With XAMPLE set to the real library, all the other tests run through it too.
func TestLibraryRunsInAChildProcess(t *testing.T) {
	testkit.NeedTools(t, "gcc")
	library := filepath.Join(testkit.Dir(t, textfile.Folder{"text.dll": "no library"}), "xample.dll")
	if output, err := exec.Command("gcc", "-Wall", "-Werror", "-shared", "-fPIC", "-o", library, filepath.Join("testdata", "standin.c")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	files := handWritten(entryText("KA", "root", `\a ka`))
	const calls = "AllomorphIds=TRUE,RecognizeOnly=TRUE,MaxTrieDepth=8,MaxMorphnameLength=63,OutputStyle=Ana,OutputDecomposition=TRUE," +
		"OutputOriginalWord=TRUE,OutputProperties=FALSE,adctl.txt=cd.tab,=intx.ctl,dictionary1.txt=unified,"
	shimtest.Batch(t, &Engine{}, testkit.Dir(t, files), "ka\ncrash\nki", "--xample", library, "--keep-going").Want(t, exit.Crash, `"crash"`).
		WantRows(t, "0 ka ok "+calls+"|ka", "1 crash STARTED", "2 ki ok -")

	shimtest.Batch(t, &Engine{}, testkit.Dir(t, with(files, "gram.txt", "Rule")), "ka", "--xample", library).Want(t, exit.BadFile, "Error reading grammar file").WantRows(t)
	shimtest.Batch(t, &Engine{}, testkit.Dir(t, files), "ka", "--xample", filepath.Join(filepath.Dir(library), "text.dll")).Want(t, exit.Unavailable, "32-bit").WantRows(t)
}

func TestSearchKnowsFieldWorks(t *testing.T) {
	programs := testkit.Dir(t, textfile.Folder{"SIL/FieldWorks 9/xample.dll": "", "SIL/FieldWorks 10/xample.dll": "", "SIL/FieldWorks 11/other.dll": ""})
	onPath := t.TempDir()
	t.Setenv("ProgramFiles", programs)
	t.Setenv("PATH", onPath)
	find := func(path string) install.Install {
		found, err := install.Find(path)
		testkit.Must(t, err)
		return found
	}
	testkit.Equal(t, "by default", find(""), install.Install{Path: filepath.Join(programs, "SIL", "FieldWorks 10", "xample.dll"), IsLibrary: true})
	older := filepath.Join(programs, "SIL", "FieldWorks 9")
	testkit.Equal(t, "by its folder", find(older), install.Install{Path: filepath.Join(older, "xample.dll"), IsLibrary: true})

	program := filepath.Join(onPath, "xample64"+testkit.Exe)
	testkit.Must(t, os.WriteFile(program, nil, 0o777))
	testkit.Equal(t, "on PATH", find(""), install.Install{Path: program})
}
