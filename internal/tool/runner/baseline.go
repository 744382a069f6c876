package runner

import (
	"maps"
	"slices"

	"morphshim/internal/base/textfile"
	"morphshim/internal/base/yamlfile"
	"morphshim/internal/contract"
)

// Version 1 has no answers.
const baselineVersion = 2

// Known is a failure that is expected: of one word or, of some kind, of a whole run. The kind keeps a
// missing engine from passing for a known refusal.
type Known struct {
	Word, Kind string
	Answer     string // the word's wrong answer; empty to allow any
}

func (k Known) describe() string {
	if k.Word != "" {
		return k.Word
	}
	return "the whole run (" + k.Kind + ")"
}

// allows takes a signature without a status, as people write one, for that of an ok row.
func (k Known) allows(answer string) bool {
	return k.Answer == "" || contract.SameAnswer(k.Word, k.Answer, answer) || contract.SameAnswer(k.Word, string(contract.OK)+" "+k.Answer, answer)
}

func (f Finding) asKnown() Known {
	if f.Word != "" {
		return Known{Word: f.Word, Answer: f.Answer}
	}
	return Known{Kind: f.Kind}
}

// Baseline has the known failures by run id.
type Baseline map[string][]Known

// ReadBaseline loads a baseline file.
func ReadBaseline(path string) (Baseline, error) {
	root, err := yamlfile.Load(path)
	if err != nil {
		return nil, err
	}
	root.CheckVersion(baselineVersion)
	baseline := Baseline{}
	for _, item := range root.Map("version* known_failures*")["known_failures"].List() {
		entry := item.Map("run* words answers failure")
		id := entry["run"].Text()
		var known []Known
		for _, word := range entry["words"].Texts() {
			known = append(known, Known{Word: word})
		}
		answers, words := entry["answers"].Entries()
		for _, word := range words {
			known = append(known, Known{Word: word, Answer: answers[word].Text()})
		}
		kind := entry["failure"].Text()
		if (len(known) == 0) == (kind == "") || baseline[id] != nil {
			item.Failf("each run has one entry, with either a failure, or answers or words")
		}
		if kind != "" {
			known = []Known{{Kind: kind}}
		}
		baseline[id] = known
	}
	return baseline, root.Err()
}

// Write saves the baseline in a stable order, with one word a line so that changes read well.
func (b Baseline) Write(path string) error {
	type entry struct {
		Run     yamlfile.Text                   `yaml:"run"`
		Failure yamlfile.Text                   `yaml:"failure,omitempty"`
		Answers map[yamlfile.Text]yamlfile.Text `yaml:"answers,omitempty"`
		Words   []yamlfile.Text                 `yaml:"words,omitempty"`
	}
	document := struct {
		Version int     `yaml:"version"`
		Entries []entry `yaml:"known_failures"`
	}{Version: baselineVersion}
	for _, id := range slices.Sorted(maps.Keys(b)) {
		e := entry{Run: yamlfile.Text(id), Answers: map[yamlfile.Text]yamlfile.Text{}}
		for _, known := range b[id] {
			switch {
			case known.Kind != "":
				e.Failure = yamlfile.Text(known.Kind)
			case known.Answer != "":
				e.Answers[yamlfile.Text(known.Word)] = yamlfile.Text(known.Answer)
			default:
				e.Words = append(e.Words, yamlfile.Text(known.Word))
			}
		}
		e.Words = slices.Compact(slices.Sorted(slices.Values(e.Words)))
		document.Entries = append(document.Entries, e)
	}
	text, err := yamlfile.Marshal("Known failures, written by morphshim accept.", document)
	if err != nil {
		return err
	}
	return textfile.Replace(path, []byte(text))
}

// Apply marks a result's known findings, and lists the known failures that it no longer has.
func (b Baseline) Apply(result *Result) {
	if result.Skipped != "" {
		return
	}
	subject := func(k Known) Known { return Known{Word: k.Word, Kind: k.Kind} }
	entries, stillFails := map[Known]Known{}, map[Known]bool{}
	for _, known := range b[result.ID] {
		entries[subject(known)] = known
	}
	for i := range result.Findings {
		f := &result.Findings[i]
		known, isListed := entries[subject(f.asKnown())]
		if !isListed {
			continue
		}
		stillFails[subject(known)] = true
		f.Known = known.allows(f.Answer)
		if !f.Known {
			f.Message += ", and this is another wrong answer than the baseline's " + textfile.Excerpt(known.Answer)
		}
	}
	for _, known := range b[result.ID] {
		if !stillFails[subject(known)] && (known.Word == "" || result.Compared) {
			result.Fixed = append(result.Fixed, known)
		}
	}
}

// Orphans are failing results for the entries whose runs are not among ids.
func (b Baseline) Orphans(ids []string) (results []*Result) {
	for _, id := range slices.Sorted(maps.Keys(b)) {
		if !slices.Contains(ids, id) {
			results = append(results, &Result{ID: id, Fixed: b[id], Notes: []string{"the suite has no such run"}})
		}
	}
	return results
}
