package runner

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"morphshim/internal/textfile"
	"morphshim/internal/yamlfile"
)

const baselineVersion = 1

// Known is a failure that is expected: of one word or, of some kind, of a whole run. The kind keeps a
// missing engine from passing for a known refusal.
type Known struct {
	Word, Kind string
}

func (k Known) describe() string {
	if k.Word != "" {
		return k.Word
	}
	return "the whole run (" + k.Kind + ")"
}

func (f Finding) asKnown() Known {
	if f.Word != "" {
		return Known{Word: f.Word}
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
		entry := item.Map("run* words failure")
		id, words, kind := entry["run"].Text(), entry["words"].Texts(), entry["failure"].Text()
		if (len(words) == 0) == (kind == "") || baseline[id] != nil {
			item.Failf("each run has one entry, with either words or failure")
		}
		if kind != "" {
			baseline[id] = []Known{{Kind: kind}}
		}
		for _, word := range words {
			baseline[id] = append(baseline[id], Known{Word: word})
		}
	}
	return baseline, root.Err()
}

// Write saves the baseline in a stable order, with one word a line so that changes read well.
func (b Baseline) Write(path string) error {
	var text strings.Builder
	fmt.Fprintf(&text, "# Known failures, written by morphshim accept.\nversion: %d\nknown_failures:", baselineVersion)
	if len(b) == 0 {
		text.WriteString(" []")
	}
	for _, id := range slices.Sorted(maps.Keys(b)) {
		text.WriteString("\n  - run: " + strconv.Quote(id)) // Go's escapes are among YAML's
		if kind := b[id][0].Kind; kind != "" {
			text.WriteString("\n    failure: " + strconv.Quote(kind))
			continue
		}
		text.WriteString("\n    words:")
		var words []string
		for _, known := range b[id] {
			words = append(words, known.Word)
		}
		for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
			text.WriteString("\n      - " + strconv.Quote(word))
		}
	}
	return textfile.Replace(path, []byte(text.String()+"\n"))
}

// Apply marks a result's known findings, and lists the known failures that it no longer has.
func (b Baseline) Apply(result *Result) {
	if result.Skipped != "" {
		return
	}
	stillFails := map[Known]bool{}
	for _, known := range b[result.ID] {
		stillFails[known] = false
	}
	for i, f := range result.Findings {
		if _, known := stillFails[f.asKnown()]; known {
			result.Findings[i].Known, stillFails[f.asKnown()] = true, true
		}
	}
	for _, known := range b[result.ID] {
		if !stillFails[known] && (known.Word == "" || result.Compared) {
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
