package hcdll

import (
	"os"
	"path/filepath"
	"testing"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/hcxml"
)

func TestRowsEqualTheOracle(t *testing.T) {
	cases := shimtest.Oracle(t, testkit.Need(t, contract.SuiteVariable))
	defer shimtest.Run(t, &Engine{}, "stop")
	for _, variable := range []string{"HC_DLL", "HC_DLL_RELEASED"} {
		for _, flag := range []string{"--mode=auto", "--mode=host", "--keep-warm=20s"} {
			t.Run(variable+" "+flag, func(t *testing.T) {
				hc := testkit.Need(t, variable)
				shuffled := map[string]shimtest.OracleCase{}
				for _, c := range cases {
					shuffled[c.ID] = c
				}
				for _, c := range shuffled {
					code := map[bool]exit.Code{true: exit.Crash}[c.Crashes]
					shimtest.Batch(t, &Engine{}, c.Grammar, c.Words, "--hc", hc, flag).Want(t, code).WantRows(t, c.Rows...)
				}
			})
		}
	}
}

func TestSettingsApplyAndDoNotOutliveTheirLoad(t *testing.T) {
	flags := []string{"--hc", testkit.Need(t, "HC_DLL"), "--keep-warm", "20s"}
	defer shimtest.Run(t, &Engine{}, "stop")
	with := func(settings string) shimtest.Result {
		grammar := toy(t)
		testkit.Must(t, os.WriteFile(filepath.Join(filepath.Dir(grammar), contract.SettingsFile), []byte(settings), 0o666))
		return shimtest.Batch(t, &Engine{}, grammar, "lumikala", flags...)
	}
	with(`{"MaxRoots": 1}`).Want(t, exit.OK).WantRows(t, "0 lumikala ok -")
	with(`{}`).Want(t, exit.OK).WantRows(t, "0 lumikala ok SNOW+FISH|lumi+?kala")
	with(`{"MakePartialsFinal": true}`).Want(t, exit.Unsupported, "MakePartialsFinal").WantRows(t)
}

func TestGrammarsWrittenFromTheModelGiveTheSameRows(t *testing.T) {
	hc := testkit.Need(t, "HC_DLL")
	defer shimtest.Run(t, &Engine{}, "stop")
	for _, c := range shimtest.Oracle(t, testkit.Need(t, contract.SuiteVariable)) {
		document, err := hcxml.Open(c.Grammar)
		testkit.Must(t, err)
		document, err = document.Model().Document(c.Grammar)
		testkit.Must(t, err)
		grammar := filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.xml": document.Source}), "grammar.xml")
		testkit.Equal(t, c.ID, shimtest.Batch(t, &Engine{}, grammar, c.Words, "--hc", hc, "--keep-warm", "10s").Rows, c.Rows)
	}
}
