package command

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
)

func TestCompareFailsAnAdapterThatMisbehavesBesideItsRows(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\nlumi\n")
	for fault, says := range map[string]string{"crash-at-end": "on no word alone", "stray=kala": "not asked", "twice=kala": "2 rows", "no-ids=kala": "missing FISH"} {
		testkit.Contains(t, morphshim(t, 1, "compare", grammar, "--words", words, "--reference", slots(), "--adapter", slots(fault)), says)
	}
}

func TestSidesAreNamedAlikeOrRefused(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\n", "<MorphemeId>", "<Gloss>", "</MorphemeId>", "</Gloss>")
	compare := func(code int, grammar, reference, adapter string) string {
		t.Helper()
		return morphshim(t, code, "compare", grammar, "--words", words, "--reference", reference, "--adapter", adapter)
	}
	nameless := slots("no-ids=kala")
	testkit.Contains(t, compare(2, grammar, nameless, nameless), "an id is empty", "--ids id")
	testkit.Contains(t, compare(2, grammar, slots(), nameless), "the adapter's rows an id is empty")
	testkit.Contains(t, compare(2, grammar, slots("--ids", "id"), slots("--ids=gloss")), "--ids id and --ids gloss")
	testkit.Contains(t, compare(1, grammar, slots("--ids", "gloss"), slots("other-ids=kala")), "missing FISH|kala")

	own := filepath.Join(filepath.Dir(grammar), "grammar.own")
	testkit.Must(t, os.Rename(grammar, own))
	testkit.Contains(t, compare(2, own, slots(), slots()), "every id is empty")
}

func TestRecordAgreesWithItsGrammar(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\n", "<MorphemeId>", "<Gloss>", "</MorphemeId>", "</Gloss>")
	dir := filepath.Join(t.TempDir(), "case")
	testkit.Contains(t, morphshim(t, 2, "record", grammar, words, dir, "--adapter", slots("other-ids=kala")), "OTHER|kala", "no MorphemeId of the grammar")
	testkit.Contains(t, morphshim(t, 2, "record", grammar, words, dir, "--adapter", slots("rare=kala", filepath.Join(t.TempDir(), "calls"))), "unstable")
	morphshim(t, 0, "record", grammar, words, dir, "--adapter", slots("--ids", "gloss"))
	testkit.Contains(t, testkit.Read(t, dir, "words.yaml"), "FISH|kala")
	morphshim(t, 0, "run", dir, "--adapter", slots())
}

// playTracer is slots with a rules verb, which takes its time or fails.
func playTracer(args []string) int {
	if args[0] == "batch" {
		return playSlots(args[1:])
	}
	list, _ := os.ReadFile(args[2])
	if len(list) > 0 && args[4] == "fails" {
		return 1
	}
	time.Sleep(time.Duration(len(strings.Fields(string(list)))) * 700 * time.Millisecond)
	os.WriteFile(args[3], []byte(`{"word":"kala","signature":"FISH|kala","rules":["a"]}`+"\n"+`{"word":"lumi","signature":"SNOW|lumi","rules":["b"]}`), 0o666)
	return 0
}

func TestRecordWaitsForATraceAndFailsWithIt(t *testing.T) {
	t.Parallel()
	grammar, words := toyGrammar(t, "kala\nlumi\n")
	dir, tracer := filepath.Join(t.TempDir(), "case"), testkit.Role("tracer")+" batch {grammar} {words} {output} "
	testkit.Contains(t, morphshim(t, 2, "record", grammar, words, dir, "--adapter", tracer+"fails"), "could not trace")
	morphshim(t, 0, "record", grammar, words, dir, "--adapter", tracer+"slow", "--timeout", "1.3s")
	testkit.Contains(t, testkit.Read(t, dir, "words.yaml"), `rules: ["a"]`, `rules: ["b"]`)
}

func TestAReportReplacesOnlyAReport(t *testing.T) {
	suite := toySuite(t, nil)
	commands := [][]string{
		{"run", suite, "--adapter", toyAdapter("shape"), "--capabilities", "morpher-settings"},
		{"compare", suite, "--reference", toyAdapter("none"), "--adapter", toyAdapter("exit 1")},
	}
	released, err := textfile.LoadFolder(os.DirFS(filepath.Join("testdata", "0.1.0", "report")))
	testkit.Must(t, err)
	reused := testkit.Dir(t, released)
	testkit.Must(t, textfile.Folder{"notes.txt": "mine"}.Write(reused))
	for i, command := range append(commands, commands...) {
		morphshim(t, 1, append(command, "--report", reused)...)
		testkit.Contains(t, testkit.Read(t, reused, "findings.jsonl"), []string{`"shape"`, `"refused"`}[i%2])
	}
	testkit.Equal(t, "the user's file", testkit.Read(t, reused, "notes.txt"), "mine")

	mine := testkit.Dir(t, textfile.Folder{"summary.md": "# mine\n"})
	for _, command := range commands {
		testkit.Contains(t, morphshim(t, 2, append(command, "--report", mine)...), "no report wrote (summary.md")
	}
}

// interruptAt runs a command, and stops it as Ctrl-C does once it has printed the text.
func interruptAt(t *testing.T, text string, args ...string) (code int, printed string) {
	testkit.Must(t, install())
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	output := &watchedOutput{text: text, found: interrupt}
	code = Run(ctx, args, output, output)
	return code, output.String()
}

type watchedOutput struct {
	strings.Builder
	text  string
	found func()
}

func (w *watchedOutput) WriteString(text string) (int, error) { return w.Write([]byte(text)) }

func (w *watchedOutput) Write(data []byte) (int, error) {
	w.Builder.Write(data)
	if strings.Contains(w.String(), w.text) {
		w.found()
	}
	return len(data), nil
}

func TestAStoppedCommandKeepsAPartialReport(t *testing.T) {
	suite := toySuite(t, textfile.Folder{"edge-cases/a/words.yaml": oneWord("kala", ""), toyID + "/words.yaml": oneWord("lumi", "")}, "edge-cases/a")
	faulty, report := slots("other-ids=kala", "hang=lumi"), t.TempDir()
	code, _ := interruptAt(t, "[DIFF]", "compare", suite, "--reference", slots(), "--adapter", faulty, "--report", report)
	testkit.Equal(t, "the exit", code, 1)
	testkit.Contains(t, testkit.Read(t, report, "findings.jsonl"), `"word":"kala"`, `"kind":"partial"`)
	testkit.Contains(t, testkit.Read(t, report, "index.html"), "Partial", "OTHER")

	code, _ = interruptAt(t, "[FAIL]", "run", suite, "--adapter", faulty, "--report", report)
	testkit.Equal(t, "the exit", code, 1)
	testkit.Contains(t, testkit.Read(t, report, "summary.md"), "Partial", "kala")
	testkit.Contains(t, morphshim(t, 2, "accept", report, "--baseline", filepath.Join(report, "known.yaml")), "partial")
}

func TestAFailureBehindARunThatHangsIsKept(t *testing.T) {
	// With two jobs, the third run begins once the second has failed.
	begun := filepath.Join(t.TempDir(), "begun")
	suite := toySuite(t, textfile.Folder{
		"edge-cases/a/words.yaml": oneWord("lumi", ""), "edge-cases/b/words.yaml": oneWord("kala", ""), toyID + "/words.yaml": oneWord("tulo", ""),
	}, "edge-cases/a", "edge-cases/b")
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		for _, err := os.Stat(begun); err != nil && ctx.Err() == nil; _, err = os.Stat(begun) {
			time.Sleep(5 * time.Millisecond)
		}
		interrupt()
	}()
	var printed strings.Builder
	code := Run(ctx, []string{"run", suite, "--jobs", "2", "--adapter", slots("hang=lumi", "other-ids=kala", "rare=tulo", begun)}, &printed, &printed)
	testkit.Equal(t, "the exit", code, 1)
	testkit.Contains(t, printed.String(), "[FAIL] edge-cases/b")
}

func TestADifferenceIsExit1WhateverElseGoesWrong(t *testing.T) {
	suite := testkit.Dir(t, textfile.Folder{"edge-cases": "a file"})
	testkit.Contains(t, fuzzWith(t, 1, slots(), slots("other-ids-with=<Language"), "--shrink", suite, "--bisect"), "[DIFF]", "cannot write the case")
	grammar, words := toyGrammar(t, "kala\n")
	morphshim(t, 1, "compare", grammar, "--words", words, "--reference", slots(), "--adapter", slots("reject-with=<Language"), "--bisect")
}

func TestAShortAdapterThatCouldBeTwoBuildsIsRefused(t *testing.T) {
	testkit.Must(t, install())
	build := func(dir, text string) textfile.Folder {
		return textfile.Folder{dir + "/SIL.Machine.Morphology.HermitCrab.dll": text, dir + "/SIL.Machine.dll": "", dir + "/SIL.Core.dll": ""}
	}
	t.Chdir(testkit.Dir(t, build("hc", "new")))
	testkit.Must(t, errors.Join(build("main", "old").Write("."), build("copy", "old").Write(".")))
	t.Setenv("PATH", filepath.Dir(testkit.RoleProgram(t, "dotnet"))+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("HC_DLL", "main")
	testkit.Contains(t, morphshim(t, 2, "compare", "none", "--reference", "main", "--adapter", "hc"), "--adapter hc is ambiguous")
	testkit.Contains(t, morphshim(t, 2, "compare", "none", "--reference", "main", "--adapter", "copy"), "are one build")
	if printed := morphshim(t, 2, "compare", "none", "--reference", "main", "--adapter", "./hc"); strings.Contains(printed, "one build") {
		t.Error("two builds are taken for one")
	}
}
