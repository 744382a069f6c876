package command

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/dev/testkit"
	"morphshim/internal/tool/suite"
)

// slots is the small parser's template, with faults.
func slots(faults ...string) string {
	return testkit.Role("slots", append([]string{"{grammar}", "{words}", "{output}"}, faults...)...)
}

func slotsOverlooking(construct string) string {
	return slots("overlook=" + construct)
}

func TestEqualEnginesPassAndTheSeedDecidesTheWords(t *testing.T) {
	grammar, _ := toyGrammar(t, "")
	testkit.Contains(t, morphshim(t, 0, "compare", grammar, "--reference", slots(), "--adapter", slots(), "--generate", "60"),
		"reach 11 of 11 morphemes", "no parsed word reached: rule compound", "0 differ")
	differences := func(seed string) string {
		return morphshim(t, 1, "compare", grammar, "--reference", slots(), "--adapter", slotsOverlooking("optional slots"), "--generate", "20", "--seed", seed)
	}
	testkit.Equal(t, "the same seed", differences("7"), differences("7"))
	if differences("7") == differences("8") {
		t.Error("another seed gives the same words")
	}
}

func TestCompareNeverPassesWhatItDidNotCompare(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\nlumi\nkalas\n")
	compare := func(code int, reference, adapter string, flags ...string) string {
		t.Helper()
		return morphshim(t, code, append([]string{"compare", grammar, "--words", words, "--reference", reference, "--adapter", adapter}, flags...)...)
	}
	const missing = "hcdll-shim batch {grammar} {words} {output} --hc nowhere/hc.dll"
	testkit.Contains(t, compare(2, slots(), missing), "the adapter cannot run", "nowhere")
	testkit.Contains(t, compare(2, missing, missing), "the reference cannot run")
	testkit.Contains(t, compare(2, slots(), "no-such-program {output}"), "no-such-program")
	testkit.Contains(t, compare(2, "morphshim help run", "morphshim help run"), "without writing its output", "nothing was compared")
	testkit.Contains(t, compare(1, slots(), slots("crash=lumi")), "only the reference answered", "3 words compared, 1 differ")
	testkit.Contains(t, compare(1, slots("crash=kala"), slots()), "only the adapter answered", "3 words compared, 1 differ")
	testkit.Contains(t, compare(2, slots("crash=lumi"), slots("crash=lumi")), "[OPEN]", "neither side answered")
	testkit.Contains(t, compare(1, slots(), slots("hang=kalas"), "--timeout", "700ms"), "kalas: only the reference answered", "did not finish")
	testkit.Contains(t, morphshim(t, 2, "compare", grammar, "--reference", slots(), "--adapter", slots()), "--generate")
}

func TestCompareAsksAgainBeforeItReports(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\nlumi\nkalas\nkala\n")
	compare := func(code int, faults ...string) string {
		return morphshim(t, code, "compare", grammar, "--words", words, "--reference", slots(), "--adapter", slots(faults...))
	}
	testkit.Contains(t, compare(1, "flaky=lumi"), "lumi: the adapter disagrees with itself", "the adapter varies", "1 differ")
	printed := morphshim(t, 0, "compare", grammar, "--words", words, "--reference", slots("flaky=lumi"), "--adapter", slots("flaky=lumi"))
	testkit.Contains(t, printed, "2 words compared, 0 differ; 1 not compared (the reference varies: 1)")
	compare(0, "slow=lumi") // time fails a comparison only when the user asks
}

func TestHomophonesWithoutIDsCannotHideADifference(t *testing.T) {
	// The reference takes tulo for one entry and the adapter for the other. With empty ids, their rows are equal.
	oversights := []string{"<MorphemeId>", "<Gloss>", "</MorphemeId>", "</Gloss>", `id="come" partOfSpeech="noun"`, `id="come" partOfSpeech="verb"`}
	grammar, words := toyGrammar(t, "tulos\n", oversights...)
	printed := morphshim(t, 1, "compare", grammar, "--words", words, "--reference", slots(), "--adapter", slotsOverlooking("categories of rules"))
	testkit.Contains(t, printed, "named by their element's id: 11", "extra   come+plural|tulos")
}

func TestDifferencesAreGroupedAndTheReportKeepsTextAsText(t *testing.T) {
	const id = `</td><script>alert(1)</script>`
	grammar, words := toyGrammar(t, "unlumis\nkalas\nlumis\nunkalas\nmishes\n", append(withConstructs, ">SNOW<", ">"+strings.ReplaceAll(id, "<", "&lt;")+"<")...)
	report := t.TempDir()
	printed := morphshim(t, 1, "compare", grammar, "--words", words, "--reference", slots(), "--adapter", slotsOverlooking("categories of rules"), "--report", report)
	if !regexp.MustCompile(`(?s)extra analyses, with ` + regexp.QuoteMeta(id) + ` GEN PL; words: 2\n\s+lumis:.*unlumis:`).MatchString(printed) {
		t.Errorf("not one group with the shortest word first:\n%s", printed)
	}
	testkit.Equal(t, "findings", strings.Count(testkit.Read(t, report, "findings.jsonl"), `"kind":"analyses"`), 2)
	html := testkit.Read(t, report, "index.html")
	testkit.Contains(t, html, "&lt;script&gt;", "unlumis")
	if strings.Contains(html, "<script") || strings.Contains(html, "http:") || strings.Contains(html, "https:") {
		t.Error("the page has a script or a link")
	}
}

const exampleEngine = "generic-shim batch {grammar} {words} {output} --morpher {morpher} --config "

func exampleAdapterFor(t *testing.T) string {
	dir := testkit.Dir(t, textfile.Folder{"engine.yaml": "version: 1\ncommand: [example]\ngrammar: lexicon.txt\n"})
	return exampleEngine + `"` + filepath.Join(dir, "engine.yaml") + `"`
}

func TestCompareTakesASuiteAndSaysWhyItCannotShrinkAnOwnGrammar(t *testing.T) {
	root, example := toySuite(t, nil), exampleAdapterFor(t)
	testkit.Equal(t, "runs", strings.Count(morphshim(t, 0, "compare", root, "--reference", example, "--adapter", example), "[SAME]"), 2)
	dir := filepath.Join(t.TempDir(), "case")
	printed := morphshim(t, 1, "compare", filepath.Join(root, toyID), "--reference", slots(), "--adapter", example, "--shrink", dir)
	testkit.Contains(t, printed, "both templates need {morpher}", "cannot shrink: the adapter's answers", "a grammar of its own")
	if _, err := os.Stat(dir); err == nil {
		t.Error("a case was written")
	}
}

func TestInterruptedShrinkLeavesACase(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\nkalas\n", withConstructs...)
	root, faulty := t.TempDir(), slotsOverlooking("obligatory slots")
	dir := filepath.Join(root, "edge-cases", "found")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(time.Millisecond) {
			if _, err := os.Stat(filepath.Join(dir, "words.yaml")); err == nil {
				interrupt()
			}
		}
	}()
	var printed strings.Builder
	Run(ctx, []string{"compare", grammar, "--words", words, "--reference", slots(), "--adapter", faulty, "--shrink", dir}, &printed, &printed)
	testkit.Contains(t, printed.String(), "canceled", "wrote the case")
	morphshim(t, 0, "run", root, "--adapter", slots())
	morphshim(t, 1, "run", root, "--adapter", faulty)
	testkit.Contains(t, morphshim(t, 2, "compare", grammar, "--reference", slots(), "--adapter", faulty, "--generate", "9", "--shrink", dir), "already has")
}

func TestRecordWritesACaseThatItsAdapterPasses(t *testing.T) {
	root, example := toySuite(t, textfile.Folder{toyID + "/morpher.json": `{"MaxRoots": 1}`}), exampleAdapterFor(t)
	grammar := filepath.Join(root, toyID, "grammar.xml")
	first := filepath.Join(t.TempDir(), "new")
	for name, text := range testkit.AsUsersSave("kalas\nlumikala\nzebra\nnull\nkalas\n") {
		list := filepath.Join(testkit.Dir(t, textfile.Folder{"w": text}), "w")
		words, err := contract.ReadWords(list)
		testkit.Must(t, err)
		testkit.Equal(t, name, words, []string{"kalas", "lumikala", "zebra", "null"})
		if name == "UTF-16LE" {
			testkit.Contains(t, morphshim(t, 0, "record", grammar, list, first, "--adapter", example), "rules: []", "hcdll-shim", "copy its own grammar")
		}
	}
	c, err := suite.LoadCase(first)
	testkit.Must(t, err)
	testkit.Equal(t, "requires", c.Requires, []string{"morpher-settings"})
	testkit.Equal(t, "expected", c.Export(c.Runs[0])["expected.tsv"],
		"0\tkalas\t0\tok\tFISH+GEN|kala+?s;FISH+PL|kala+?s\n1\tlumikala\t0\tok\t-\n2\tzebra\t0\tSKIPPED\t-\n3\tnull\t0\tok\t-\n")
}

func TestRecordTakesNoAnswerThatItCannotTrust(t *testing.T) {
	grammar, words := toyGrammar(t, "kala\nlumi\n")
	dir := filepath.Join(t.TempDir(), "new")
	testkit.Contains(t, morphshim(t, 2, "record", grammar, words, dir, "--adapter", slots("crash=lumi")), "nothing was written", "lumi")
	testkit.Contains(t, morphshim(t, 2, "record", grammar, words, dir, "--adapter", slots("flaky=kala")), "kala: unstable")
	testkit.Contains(t, morphshim(t, 2, "record", grammar, words, filepath.Dir(grammar), "--adapter", slots()), "already has a grammar.xml")
	grammar, words = toyGrammar(t, "lumi\n")
	morphshim(t, 0, "record", grammar, words, dir, "--adapter", slots("crash=lumi"))
	testkit.Contains(t, testkit.Read(t, dir, "words.yaml"), "expect_crash: true")
}
