package command

import (
	"regexp"
	"strings"
	"testing"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
	"morphshim/template"
)

// asExported gives the example glosses in the place of ids, of which the homophones COME and INCOME share one.
var asExported = []string{"<MorphemeId>INCOME", "<Gloss>COME", "<MorphemeId>", "<Gloss>", "</MorphemeId>", "</Gloss>",
	"</PartsOfSpeech>", `<PartOfSpeech id="verb"><Name>verb</Name></PartOfSpeech></PartsOfSpeech>`}

func TestEditIsReportedByGlossAndRenumberingIsNone(t *testing.T) {
	verb := func(id string) []string {
		return []string{`id="` + id + `" partOfSpeech="noun"`, `id="` + id + `" partOfSpeech="verb"`}
	}
	version := func(edits ...string) string {
		grammar, _ := toyGrammar(t, "", append(edits, asExported...)...)
		return grammar
	}
	old, words := toyGrammar(t, "kala\nkalas\nkolas\ntulo\ntulos\n", append(verb("come"), asExported...)...)
	compare := func(code int, edited string, flags ...string) string {
		t.Helper()
		return morphshim(t, code, append([]string{"compare", old, edited, "--adapter", slots(), "--words", words}, flags...)...)
	}
	renumbered := version(`id="come" partOfSpeech="noun"`, `id="fish" partOfSpeech="verb"`, `id="fish"`, `id="come"`, "plural", "rule7", `"noun"`, `"pos1"`)
	testkit.Contains(t, compare(0, renumbered), "5 words compared, 0 differ")

	testkit.Contains(t, compare(1, version(append(verb("come"), ">kala<", ">kola<")...)),
		"words that lost analyses", "lost    FISH+PL|kalas", "words that gained analyses", "gained  FISH+PL|kolas")
	// Now only the other homophone takes suffixes.
	testkit.Contains(t, compare(1, version(append(verb("come"), `Template requiredPartsOfSpeech="noun"`, `Template requiredPartsOfSpeech="verb"`)...)), "words whose analyses changed", "lost    COME#2+PL|tulos", "gained  COME+PL|tulos")
	// No word of the old grammar has the new root.
	added := version(append(verb("come"), "</LexicalEntries>", `<LexicalEntry id="e" partOfSpeech="noun"><Allomorphs><Allomorph id="f">`+
		`<PhoneticShape>mumutu</PhoneticShape></Allomorph></Allomorphs><Gloss>new</Gloss></LexicalEntry></LexicalEntries>`)...)
	testkit.Contains(t, compare(0, added), "morphemes that changed, and that no word reached: new\n")
	testkit.Contains(t, compare(1, added, "--generate", "60"), "gained  new|mumutu")

	testkit.Contains(t, compare(0, old), "the same file")
	testkit.Contains(t, compare(2, words), "--words FILE")
	testkit.Contains(t, compare(2, renumbered, "--reference", "hc"), "no --reference")
	testkit.Contains(t, morphshim(t, 2, "compare", old, renumbered, "--words", words, "--adapter", "foma --engine-grammar x"), "neither OLD nor NEW")
	testkit.Contains(t, morphshim(t, 1, "compare", old, added, "--words", words, "--adapter", slots("reject-with=mumutu")), "the grammar did not run\n        the new grammar: it ended")
}

func TestEditOfAnXAmpleExportIgnoresItsNumbers(t *testing.T) {
	adapter := testkit.Need(t, "XAMPLE")
	const lexicon = "\\lx 11\n\\g fish\n\\c N\n\\a ka {21}\n\\eType root\n\n\\lx 12\n\\g fish\n\\c V\n\\a ka {22}\n\\eType root\n\n" +
		"\\lx 13\n\\g PL\n\\c N/N\n\\o 0 0\n\\a s {23}\n\\eType suffix\n"
	export := func(lexicon string) string {
		return testkit.Dir(t, textfile.Folder{"Padctl.txt": "\\ca N V\n\\st SAME left tocategory is current fromcategory\n", "Plex.txt": lexicon, "words": "ka\nkas\n"})
	}
	old := export(lexicon)
	compare := func(code int, lexicon string) string {
		t.Helper()
		return morphshim(t, code, "compare", old, export(lexicon), "--adapter", adapter, "--words", old+"/words")
	}
	compare(0, regexp.MustCompile(`[12]\d`).ReplaceAllString(lexicon, "9$0"))
	testkit.Contains(t, compare(1, strings.Replace(lexicon, "N/N", "V/V", 1)), "lost    fish+PL|kas", "gained  fish#2+PL|kas")
}

func TestEditThatTheEngineCannotSeeIsNoPass(t *testing.T) {
	grammar := template.ExampleSuite()[toyID+"/grammar.xml"]
	dir := toySuite(t, textfile.Folder{toyID + "/new.xml": strings.Replace(grammar, ">kala<", ">kola<", 1), toyID + "/w": "kala\n"}) + "/" + toyID
	testkit.Contains(t, morphshim(t, 2, "compare", dir+"/grammar.xml", dir+"/new.xml", "--words", dir+"/w", "--adapter", exampleAdapterFor(t)), "a grammar of its own")
}

func TestEditOfCopiedFilesThatTheEngineDoesNotReadIsNoPass(t *testing.T) {
	grammar := template.ExampleSuite()[toyID+"/grammar.xml"]
	root := toySuite(t, textfile.Folder{"new/grammar.xml": strings.Replace(grammar, ">kala<", ">kola<", 1)}, "new")
	testkit.Contains(t, morphshim(t, 2, "compare", root+"/"+toyID, root+"/new", "--adapter", exampleAdapterFor(t)), "a grammar of its own")
	testkit.Contains(t, morphshim(t, 2, "compare", root+"/"+toyID, root+"/new", "--adapter", "engine {words} {output}"), "no {grammar}")
}

func TestEditOfACaseComparesItsVariantsAndSettings(t *testing.T) {
	words := template.ExampleSuite()[toyID+"/words.yaml"]
	root := toySuite(t, textfile.Folder{"variant/words.yaml": strings.Replace(words, "MaxRoots: 1", "MaxRoots: 2", 1), "file/morpher.json": `{"MaxRoots": 1}`}, "variant", "file")
	for name, changed := range map[string]string{"variant": " [variant one-root] (", "file": " ("} {
		printed := morphshim(t, 1, "compare", root+"/"+toyID, root+"/"+name, "--adapter", exampleAdapterFor(t))
		testkit.Contains(t, printed, "[DIFF] "+root+"/"+toyID+" -> "+root+"/"+name+changed, "[SAME]", "lumikala")
	}
}
