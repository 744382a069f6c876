package batch_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/shim/batch"
	"morphshim/template"
)

func numbered(count int) (words, rows []string) {
	for i := range count {
		words = append(words, fmt.Sprint("w", i))
		rows = append(rows, row(i, words[i]))
	}
	return words, rows
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

func TestOddWordsAreEchoed(t *testing.T) {
	words := []string{`a"<b&`, "1/2", "año göl", "año=", "7", "\U0001D70A", "a\u2028b", `\`, "a\u200b", strings.Repeat("ñ", 1024), "año"}
	var want []string
	for i, word := range words {
		want = append(want, fmt.Sprintf("%d %s ok %[2]s|%[2]s", i, word))
	}
	shimtest.Batch(t, &template.Engine{}, plain(t), strings.Join(words, "\u00a0\n\u3000"), fake("echo")).Want(t, exit.OK).WantRows(t, want...)
}

func TestAListThatWillMostlyFailIsExplained(t *testing.T) {
	shimtest.Batch(t, &template.Engine{}, plain(t), "a line of text\nand another\nword\n", fake()).Want(t, exit.OK, "most lines of the word list have spaces")
	grammar := filepath.Join(testkit.Root(), "template", "example", "suite", template.ExampleCase, contract.GrammarFile)
	shimtest.Batch(t, &template.Engine{}, grammar, "kala\nKala\nkala.\nKala?\n", fake()).Want(t, exit.OK, "SKIPPED words: 3; the character table lacks U+004B 'K', U+002E '.'\n")
}

func TestWordListAsUsersSaveIt(t *testing.T) {
	for way, text := range testkit.AsUsersSave("é\nb\n") {
		t.Run(way, func(t *testing.T) {
			shimtest.Batch(t, &template.Engine{}, plain(t), text, fake()).Want(t, exit.OK).WantRows(t, row(0, "é"), row(1, "b"))
		})
	}
	runWords(t, "", fake()).Want(t, exit.OK).WantRows(t, []string{}...)
}

func TestBadWordListNamesTheLine(t *testing.T) {
	for word, says := range map[string]string{"a\tb": "tab", "caf\xe9": "UTF-8", "a\x00": "UTF-16", strings.Repeat("a", 1025): "1,024", strings.Repeat("a", 300_000): "1,024"} {
		runWords(t, "a  "+word+" b", fake()).Want(t, exit.BadFile, "line 3", says).WantRows(t)
	}
}

func TestShapesAndSkipping(t *testing.T) {
	shimtest.Batch(t, &template.Engine{}, toy(t), "mishe\nkafé\nkafe\u0301\nzebra\n", fake()).Want(t, exit.OK).
		WantRows(t, "0 mishe ok W|mi(sh)e", "1 kafé ok W|kafé", "2 kafe\u0301 ok W|kafé", "3 zebra SKIPPED -")
	owns := fake("load={'protocol':1,'check_alphabet':false}")
	form, shape := `reply="analyses":[{"morphs":["A"],"form":"sha+s"}]`, `reply="analyses":[{"morphs":["A"],"shape":"sh+"}]`
	shimtest.Batch(t, &template.Engine{}, toy(t), form+"\n"+shape+"\n"+`reply="skipped":true`, owns).Want(t, exit.OK).
		WantRows(t, "0 "+form+" ok A|(sh)a+?s", "1 "+shape+" ok A|sh+", `2 reply="skipped":true SKIPPED -`)
	shimtest.Batch(t, &template.Engine{}, toy(t), "zebra", owns).Want(t, exit.Protocol, "character table").WantRows(t, "0 zebra STARTED")
	broken := filepath.Join(testkit.Dir(t, textfile.Folder{"g.xml": "<HermitCrabInput>"}), "g.xml")
	shimtest.Batch(t, &template.Engine{}, broken, "a", fake()).Want(t, exit.BadFile, "not well-formed").WantRows(t)
}

func TestSignatureKeepsIDsAndSortsByUTF16(t *testing.T) {
	long := strings.Repeat("x", 80)
	var analyses []string
	for _, morphs := range []string{`"Ａ"`, `"𝐀"`, `"*ka","A/B"`, `"3\u0020SG"`, `"",""`, `"",""`, `"` + long + `"`} {
		analyses = append(analyses, `{"morphs":[`+morphs+`],"shape":"s"}`)
	}
	word := `reply="analyses":[` + strings.Join(analyses, ",") + "]"
	runWords(t, word, fake()).Want(t, exit.OK).WantRows(t, "0 "+word+" ok *ka+A/B|s;+|s;+|s;3 SG|s;"+long+"|s;𝐀|s;Ａ|s")
}

func TestEnginesOwnTimeIsRoundedIntoTheRow(t *testing.T) {
	result := runWords(t, `reply="ms":7001.6,"analyses":[]`, fake()).Want(t, exit.OK)
	output, err := contract.ReadOutput(result.Output)
	testkit.Must(t, err)
	testkit.Equal(t, "ms", output.Rows[0].Millis, int64(7002))
}

func TestFailingWordIsNamedAndEarlierRowsStay(t *testing.T) {
	for word, code := range map[string]exit.Code{
		"crash": exit.Crash, `reply="error":"no"`: exit.Crash, "hang": exit.Timeout,
		"quit": exit.Protocol, "omit": exit.Protocol, "flood": exit.Protocol, "flood=blank": exit.Protocol,
		`reply="x":1`: exit.Protocol, `reply="analyses":null`: exit.Protocol, `reply="analyses":[{}]`: exit.Protocol, `reply=}`: exit.Protocol,
		`reply="analyses":[],"skipped":true`: exit.Protocol, `reply="Analyses":[]`: exit.Protocol, `reply="analyses":[],"analyses":[]`: exit.Protocol,
		`reply="analyses":[{"morphs":[null]}]`: exit.Protocol, `reply="analyses":[{"morphs":["a\tb"]}]`: exit.Protocol, `reply="analyses":[{"morphs":["a\nb"]}]`: exit.Protocol,
	} {
		t.Run(word, func(t *testing.T) {
			t.Parallel()
			timeout := map[bool]string{true: "1s", false: "1m"}[word == "hang"]
			runWords(t, "a b "+word+" d e", fake(), "--timeout", timeout).Want(t, code, "(index 2)").WantRows(t, row(0, "a"), row(1, "b"), "2 "+word+" STARTED")
		})
	}
	runWords(t, "a repeat c", fake()).Want(t, exit.Protocol, `"repeat" (index 1) twice`).WantRows(t, row(0, "a"), row(1, "repeat"), "2 c STARTED")
	runWords(t, "a repeat", fake()).Want(t, exit.Protocol, "twice")
	runWords(t, "a", fake("fails-last")).Want(t, exit.Crash, "exit status 4")
	runWords(t, "a b c d e", fake("dies-third")).Want(t, exit.Crash, "(index 2)").WantRows(t, row(0, "a"), row(1, "b"), "2 c STARTED")
}

func TestCulpritIsFoundBehindBuffersAndJobs(t *testing.T) {
	words, rows := numbered(300)
	words[200], words[250] = "crash", "crash"
	for i := 12; i < 16; i++ { // of three jobs, the one that crashes later then searches after the other has stopped the batch
		words[i], rows[i] = "slow", row(i, "slow")
	}
	for _, flags := range [][]string{{fake("buffers")}, {fake("reverses")}, {fake("buffers"), "--jobs", "3"}, {fake(), "--jobs", "4"}} {
		runWords(t, strings.Join(words, " "), flags...).Want(t, exit.Crash, "(index 200)").WantRows(t, append(rows[:200:200], "200 crash STARTED")...)
	}
}

func TestKeepGoing(t *testing.T) {
	runWords(t, `a crash c reply="error":"x" e`, fake("buffers"), "--keep-going").Want(t, exit.Crash, "(index 1)", "(index 3)").
		WantRows(t, row(0, "a"), "1 crash STARTED", row(2, "c"), `3 reply="error":"x" STARTED`, row(4, "e"))
	for _, word := range []string{"flood", "omit", "quit", "reply=}"} {
		runWords(t, "a "+word+" c", fake(), "--keep-going").Want(t, exit.Protocol, "(index 1)").WantRows(t, row(0, "a"), "1 "+word+" STARTED", row(2, "c"))
	}
	runWords(t, "a repeat c", fake(), "--keep-going").Want(t, exit.Protocol, "twice").WantRows(t, row(0, "a"), row(1, "repeat"), row(2, "c"))
	runWords(t, "crash hang c", fake(), "--keep-going", "--timeout", "1s").Want(t, exit.Timeout).WantRows(t, "0 crash STARTED", "1 hang STARTED", row(2, "c"))
}

func TestEngineThatHoldsAllAnswersDoesNotDeadlock(t *testing.T) {
	words, rows := numbered(140_000) // more than the shim keeps in flight
	result := runWords(t, strings.Join(words, " "), fake("reverses")).Want(t, exit.OK)
	if strings.Join(result.Rows, "\n") != strings.Join(rows, "\n") {
		t.Errorf("%d rows, which are not the words' own", len(result.Rows))
	}
}

func TestSlowNoisyEngineSucceeds(t *testing.T) {
	runWords(t, "slow slow", fake()).Want(t, exit.OK, "thinking").WantRows(t, row(0, "slow"), row(1, "slow"))
}

func TestLoadFailuresLeaveTheOutputAlone(t *testing.T) {
	for _, c := range []struct {
		flags []string
		code  exit.Code
		says  string
	}{
		{[]string{"--engine", "no-such-engine"}, exit.Unavailable, "no-such-engine"},
		{[]string{fake("dies")}, exit.Unavailable, "before its load reply"},
		{[]string{fake("load={'error':'bad rule'}")}, exit.Crash, "bad rule"},
		{[]string{fake("load=hello")}, exit.Protocol, "stderr"},
		{[]string{fake("load={'protocol':2}")}, exit.Protocol, "protocol"},
		{[]string{fake("silent"), "--load-timeout", "300ms"}, exit.Timeout, "flush"},
		{[]string{fake("load={'protocol':1}")}, exit.Unsupported, "MaxRoots=3"},
		{[]string{fake(), "--preset", "foma"}, exit.Usage, "exactly one"},
		{[]string{fake(), "--start", "-1"}, exit.Usage, "whole number"},
		{[]string{fake(), "--morpher", ""}, exit.Usage, "empty"},
		{[]string{fake(), "--morpher", "none.json"}, exit.BadFile, "none.json"},
	} {
		dir := testkit.Dir(t, textfile.Folder{"g": "-", "words": "a\n", "morpher.json": `{"MaxRoots":3}`, "old.tsv": "old"})
		run := func(output string, more ...string) shimtest.Result {
			return shimtest.Run(t, &template.Engine{}, append(append([]string{"batch", filepath.Join(dir, "g"), filepath.Join(dir, "words"), filepath.Join(dir, output)}, c.flags...), more...)...)
		}
		run("old.tsv").Want(t, c.code, c.says)
		run("old.tsv", "--for-harness").Want(t, exit.Usage, "new output")
		testkit.Equal(t, "the old output", testkit.Read(t, dir, "old.tsv"), "old")
		run("new.tsv", "--for-harness").Want(t, map[bool]exit.Code{true: exit.Crash}[c.code == exit.Crash], c.says)
		testkit.Equal(t, "the new output", testkit.Rows(t, filepath.Join(dir, "new.tsv")), nil)
	}
}

func TestForHarnessLeavesOnlyACrash(t *testing.T) {
	runWords(t, "a omit", fake(), "--for-harness").Want(t, exit.OK, "omit").WantRows(t)
	runWords(t, "a crash", fake(), "--for-harness").Want(t, exit.Crash).WantRows(t, row(0, "a"), "1 crash STARTED")
}

func TestOfficialHarnessNeedsNoFlag(t *testing.T) {
	dir := testkit.Dir(t, textfile.Folder{"g": "-", "words": "a\n", "crash": "crash\n", "old.tsv": "0\ta\t0\tok\tSTALE|a\n"})
	t.Chdir(dir)
	output := "hc-conformance-" + strings.Repeat("0f", 16) + ".tsv"
	run := func(args ...string) shimtest.Result { return shimtest.Run(t, &template.Engine{}, args...) }
	run("batch", "g", "words", output, "--engine", "absent").Want(t, exit.OK, "absent")
	run("batch", "--typo", "g", "words", output, fake()).Want(t, exit.OK, "typo")
	testkit.Equal(t, "the output", testkit.Rows(t, output), nil)
	run("batch", "g", "crash", output, fake()).Want(t, exit.Crash)
	run("batch", "g", "words", "hc-conformance-1.tsv", "--engine", "absent").Want(t, exit.Unavailable)

	run("batch", "--for-harness", "--typo", "g", "words", "old.tsv", fake()).Want(t, exit.Usage, "typo")
	run("g", "words", "old.tsv", "--for-harness", fake()).Want(t, exit.Usage)
}

func TestOutputHasOneWriter(t *testing.T) {
	dir := testkit.Dir(t, textfile.Folder{"g": "-", "first": "a\nhang\n", "second": "b\n"})
	t.Chdir(dir)
	ctx, stop := context.WithCancel(t.Context())
	var first sync.WaitGroup
	first.Go(func() {
		batch.Run(ctx, &template.Engine{}, []string{"batch", "g", "first", "out.tsv", fake()}, io.Discard, io.Discard)
	})
	eventually(t, "the first row", func() bool { return len(testkit.Rows(t, "out.tsv")) == 1 })
	for _, flag := range []string{"--jobs=1", "--resume"} {
		shimtest.Run(t, &template.Engine{}, "batch", "g", "second", "out.tsv", fake(), flag).Want(t, exit.BadFile, "another run is writing")
	}
	stop()
	first.Wait()
	testkit.Equal(t, "rows", testkit.Rows(t, "out.tsv"), []string{row(0, "a")})
	shimtest.Run(t, &template.Engine{}, "batch", "g", "second", "out.tsv", fake()).Want(t, exit.OK)
}

func TestTimeoutBoundsAWordThatLaterOnesOvertake(t *testing.T) {
	t.Parallel()
	runWords(t, "late"+strings.Repeat(" slow", 70), fake(), "--timeout", "500ms").Want(t, exit.Timeout, "(index 0)").WantRows(t, "0 late STARTED")
}

func TestHugeInputsGetShortMessages(t *testing.T) {
	entity := `dtd" [<!ENTITY e "` + strings.Repeat("a", 250) + `">]>`
	grammar := strings.NewReplacer(`dtd">`, entity, "<Strata>", "<Strata>"+strings.Repeat("&e;", 50_000)).Replace(testkit.Read(t, toy(t)))
	dir := testkit.Dir(t, textfile.Folder{"g.xml": grammar, "m.json": `{"MaxRoots": "` + strings.Repeat("x", 1<<20) + `"}`})
	shimtest.Batch(t, &template.Engine{}, filepath.Join(dir, "g.xml"), "a", fake()).Want(t, exit.BadFile, "10,000,000 characters")
	for _, result := range []shimtest.Result{
		runWords(t, "a", fake(), "--morpher", filepath.Join(dir, "m.json")).Want(t, exit.BadFile, "whole number"),
		runWords(t, "a", fake("load={'error':'"+strings.Repeat("x", 20_000)+"'}")).Want(t, exit.Crash, "rejected"),
	} {
		if len(result.Stderr) > 3000 {
			t.Errorf("a message of %d bytes", len(result.Stderr))
		}
	}
}

func TestResumeNeedsNoTemporaryFolder(t *testing.T) {
	t.Chdir(testkit.Dir(t, textfile.Folder{"g": "-", "words": "a\nb\n", "out.tsv": "1\tb\t0\tok\t-\n"}))
	t.Setenv("TMPDIR", "absent")
	shimtest.Run(t, &template.Engine{}, "batch", "g", "words", "out.tsv", fake(), "--resume").Want(t, exit.OK)
	testkit.Equal(t, "rows", testkit.Rows(t, "out.tsv"), []string{row(0, "a"), "1 b ok -"})
}

func TestOutputIsNeverAnInput(t *testing.T) {
	files := textfile.Folder{"g": "-", "words": "a\n", "morpher.json": "{}", "engine.py": "#"}
	dir := testkit.Dir(t, files)
	testkit.Must(t, os.Link(filepath.Join(dir, "words"), filepath.Join(dir, "link")))
	for _, output := range []string{"g", "words", "morpher.json", "engine.py", "link"} {
		shimtest.Run(t, &template.Engine{}, "batch", filepath.Join(dir, "g"), filepath.Join(dir, "words"), filepath.Join(dir, output), fake(filepath.Join(dir, "engine.py"))).Want(t, exit.Usage, "is the input")
	}
	for name, content := range files {
		testkit.Equal(t, name, testkit.Read(t, dir, name), content)
	}
}

func TestResuming(t *testing.T) {
	const old0, old1 = "0\ta\t9\tok\tOLD|a\n", "1\tb\t9\tok\tOLD|b\n"
	kept0, kept1 := "0 a ok OLD|a", "1 b ok OLD|b"
	for name, c := range map[string]struct {
		old, flag string
		code      exit.Code
		rows      []string
	}{
		"drops later rows":   {old0 + old1, "--start=1", exit.OK, []string{kept0, row(1, "b"), row(2, "c")}},
		"drops a torn line":  {old0 + old1[:12], "--resume", exit.OK, []string{kept0, row(1, "b"), row(2, "c")}},
		"retries a culprit":  {old0 + "1\tb\tSTARTED\n", "--resume", exit.OK, []string{kept0, row(1, "b"), row(2, "c")}},
		"skips a culprit":    {old0 + "1\tb\tSTARTED\n", "--start=2", exit.OK, []string{kept0, "1 b STARTED", row(2, "c")}},
		"takes hc's own":     {"\uFEFF0\ta\tSTARTED\r\n" + old0 + old1, "--resume", exit.OK, []string{kept0, kept1, row(2, "c")}},
		"reads 02 as two":    {old0 + old1, "--start=02", exit.OK, []string{kept0, kept1, row(2, "c")}},
		"has nothing to add": {old0 + old1 + "2\tc\t0\tok\t-\n", "--resume", exit.OK, []string{kept0, kept1, "2 c ok -"}},
		"keeps later rows":   {old0 + "1\tb\tSTARTED\n2\tc\t9\tok\tOLD|c\n", "--resume", exit.OK, []string{kept0, row(1, "b"), "2 c ok OLD|c"}},
		"any order":          {"2\tc\t9\tok\tOLD|c\n" + old1, "--resume", exit.OK, []string{row(0, "a"), kept1, "2 c ok OLD|c"}},
		"any order below":    {"2\tc\t9\tok\tOLD|c\n" + old1 + old0, "--start=2", exit.OK, []string{kept0, kept1, row(2, "c")}},
		"UTF-16":             {testkit.AsUsersSave(old1)["UTF-16LE"], "--resume", exit.OK, []string{row(0, "a"), kept1, row(2, "c")}},
		"another word list":  {old0 + "1\tz\t0\tok\t-\n", "--resume", exit.BadFile, []string{kept0, "1 z ok -"}},
		"a doubled row":      {old0 + old0, "--start=2", exit.BadFile, []string{kept0, kept0}},
		"past the end":       {old0, "--start=4", exit.Usage, []string{kept0}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testkit.Dir(t, textfile.Folder{"g": "-", "words": "a\n\nb\nc\n", "ø it's %41 #1.tsv": c.old})
			output := filepath.Join(dir, "ø it's %41 #1.tsv")
			shimtest.Run(t, &template.Engine{}, "batch", filepath.Join(dir, "g"), filepath.Join(dir, "words"), output, fake(), c.flag).Want(t, c.code)
			testkit.Equal(t, "rows", testkit.Rows(t, output), c.rows)
			left, _ := os.ReadDir(dir)
			testkit.Equal(t, "files in the folder", len(left), 3)
		})
	}
}
