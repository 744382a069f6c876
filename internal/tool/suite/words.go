package suite

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/base/yamlfile"
	"morphshim/internal/contract"
)

// word is an entry of words.yaml.
type word struct {
	row     contract.Row
	about   About
	guessed bool
}

var variantName = regexp.MustCompile(`^[a-z0-9-]+$`)

// readWords fills the case from words.yaml, in the earlier edition or the later, and returns the listed words.
func (c *Case) readWords(root yamlfile.Value) ([]string, error) {
	top := root.Map("language* words* inspired_by sources requires budget_ms expect_crash morpher variants " +
		"fieldworks_producible fieldworks_producible_notes generated_no_parse")
	top["language"].Text()
	top["inspired_by"].Texts()
	top["sources"].Texts()
	c.Requires = slices.Compact(slices.Sorted(slices.Values(top["requires"].Texts())))
	c.Budget = time.Duration(top["budget_ms"].Int(1)) * time.Millisecond
	c.ExpectCrash = top["expect_crash"].Bool()

	listed := readWordList(top["words"])
	if c.ExpectCrash && len(listed) != 1 {
		top["words"].Failf("a case with expect_crash has exactly one word")
	}
	c.Runs = []Run{newRun("", top["morpher"], append(slices.Clip(listed), generate(top["generated_no_parse"], listed)...))}
	for _, item := range top["variants"].List() {
		variant := item.Map("name* morpher* words*")
		name := variant["name"].Text()
		isMisspelt := variant["name"].Present() && !variantName.MatchString(name)
		isTaken := name == "default" || slices.ContainsFunc(c.Runs, func(r Run) bool { return r.Variant == name })
		if isMisspelt || isTaken {
			item.Failf("the variant name %q must be unique, made of a-z, 0-9 and -, and not default", name)
		}
		words := readWordList(variant["words"])
		if !slices.Equal(texts(words), texts(listed)) {
			item.Failf("the variant %q must repeat the top-level words in order", name)
		}
		c.Runs = append(c.Runs, newRun(name, variant["morpher"], words))
	}
	c.hasSettings = slices.ContainsFunc(c.Runs, Run.StatesSettings)
	return texts(listed), root.Err()
}

func texts(words []word) (texts []string) {
	for _, w := range words {
		texts = append(texts, w.row.Word)
	}
	return texts
}

func newRun(variant string, morpher yamlfile.Value, words []word) Run {
	stated, names := morpher.Entries()
	if morpher.Present() && len(names) == 0 {
		morpher.Failf("morpher is empty; state a setting, or remove it")
	}
	var members []string
	for _, name := range names {
		if err := new(contract.Settings).Set(name, stated[name].Text()); err != nil {
			stated[name].Failf("%v", err)
		}
		members = append(members, fmt.Sprintf("%q: %s", name, stated[name].Text()))
	}
	run := Run{Variant: variant, Morpher: "{" + strings.Join(members, ", ") + "}\n"}
	for _, w := range words {
		if !w.guessed || stated["GuessRoots"].Present() {
			w.row.Index = len(run.Expected)
			run.Expected, run.About = append(run.Expected, w.row), append(run.About, w.about)
		}
	}
	return run
}

func readWordList(list yamlfile.Value) (words []word) {
	for _, item := range list.List() {
		words = append(words, readWord(item))
	}
	if len(words) == 0 {
		list.Failf("words is empty; list at least one")
	}
	return words
}

func readWord(item yamlfile.Value) word {
	keys := item.Map("word* note* parses expect_fail expect_skip blocked_by neutralizes exercises provenance claims claimed_cells")
	w := word{row: contract.Row{Word: keys["word"].Text(), Status: contract.OK}}
	checkWord(keys["word"], w.row.Word)
	w.about = About{Note: keys["note"].Text(), Exercises: keys["exercises"].Texts(), Rules: map[string][]string{}}
	keys["provenance"].Text()
	keys["neutralizes"].Texts()
	keys["claims"].List()
	keys["claimed_cells"].List()

	var entries []string
	for _, parse := range keys["parses"].List() {
		fields := parse.Map("signature* rules* gloss guess exercises")
		fields["gloss"].Text()
		w.about.Exercises = append(w.about.Exercises, fields["exercises"].Texts()...)
		w.guessed = fields["guess"].Bool() || w.guessed
		entry := fields["signature"].Text()
		w.about.Rules[entry] = fields["rules"].Texts()
		if entries = append(entries, entry); entry == "" || contract.BreaksRow(entry) {
			fields["signature"].Failf("a signature is one line without tabs, such as \"CAT+PL|cat+?s\"")
		}
	}
	w.about.Exercises = slices.Compact(slices.Sorted(slices.Values(w.about.Exercises)))
	w.row.Signature = contract.Signature(entries)
	before := item.Faults()
	fails, skips, parses := keys["expect_fail"].Bool(), keys["expect_skip"].Bool(), len(entries) > 0
	isMisspelt := item.Faults() > before // as expect_fail: yes is
	hasTwo, hasNone := fails && skips || parses && (fails || skips), !fails && !skips && !parses
	switch {
	case hasTwo, hasNone && !isMisspelt:
		item.Failf("the word %q needs exactly one of parses (not empty), expect_fail: true and expect_skip: true", w.row.Word)
	case len(keys["blocked_by"].Texts()) > 0 && !fails:
		item.Failf("blocked_by is only for a word with expect_fail: true")
	case skips:
		w.row.Status = contract.Skipped
	}
	return w
}

func checkWord(at yamlfile.Value, text string) {
	if text == "" || text != strings.TrimSpace(text) || contract.BreaksRow(text) || strings.HasPrefix(text, "\uFEFF") {
		at.Failf("the word %q would not survive words.txt; it must not be blank, start with a BOM, start or end with a space, or have a tab or line break", text)
	} else if err := cmp.Or(textfile.Check([]byte(text)), contract.CheckWord([]byte(text))); err != nil {
		at.Failf("the word %s: %v", textfile.Excerpt(text), err)
	}
}
