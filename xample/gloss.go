package xample

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/shim/batch"
)

// glossMarkers are taken for a gloss where the code table gives them no meaning, as FieldWorks' does not.
var glossMarkers = []string{`\g`, `\ge`, `\gl`, `\gloss`}

// glossOf takes only the first word of the code table's own gloss field, as xample -g does.
func (d dictionary) glossOf(record []field) (gloss string) {
	for _, f := range record {
		if code := d.codes[f.marker]; code == glossCode {
			return f.firstWord()
		} else if code == "" && gloss == "" && slices.Contains(glossMarkers, f.marker) {
			line, _, _ := strings.Cut(strings.Trim(f.text, spaces), "\n")
			gloss = strings.Join(words(line), " ")
		}
	}
	return gloss
}

// glossOf is empty if no entry with the morphname has one. Where the letters do not tell such entries apart, it has
// the gloss of each.
func (l *userLexicon) glossOf(name, letters string) string {
	var all, fitting []string
	for _, entry := range l.listings[name] {
		if entry.gloss == "" {
			continue
		}
		if all = append(all, entry.gloss); slices.Contains(entry.allomorphs, letters) {
			fitting = append(fitting, entry.gloss)
		}
	}
	if len(fitting) == 0 {
		fitting = all
	}
	slices.Sort(fitting)
	return strings.Join(slices.Compact(fitting), "/")
}

func (l *userLexicon) hasGlosses() bool {
	for _, entries := range l.listings {
		if slices.ContainsFunc(entries, func(entry listing) bool { return entry.gloss != "" }) {
			return true
		}
	}
	return false
}

// morphemes is the verb by which compare tells that two versions of a folder mean one morpheme by two morphnames.
func (e *Engine) morphemes(_ context.Context, job *batch.Job, args []string) error {
	g, err := e.readGrammar(job)
	if err != nil {
		return err
	}
	if err := cmp.Or(job.CheckOutput(args[1]), checkReadsItsOwnFiles(job.Grammar, job.Inputs())); err != nil {
		return err
	}
	var output []byte
	if l, isOwn := g.lexicon.(*userLexicon); isOwn {
		for _, m := range l.describe(g) {
			line, _ := json.Marshal(m, jsontext.AllowInvalidUTF8(true))
			output = append(append(output, line...), '\n')
		}
	}
	return textfile.Replace(args[1], output)
}

// describe takes the entries with one morphname for one morpheme.
func (l *userLexicon) describe(g *grammar) (morphemes []*contract.Morpheme) {
	named := map[string]*contract.Morpheme{}
	for _, d := range g.dictionaries {
		for record := range d.records() {
			at := slices.IndexFunc(record, func(f field) bool { return d.codes[f.marker] == morphnameCode })
			if at < 0 {
				continue
			}
			name, _ := g.charset.Decode(record[at].firstWord())
			if named[name] == nil {
				named[name] = &contract.Morpheme{ID: cmp.Or(l.ids[name], name), Gloss: l.glossOf(name, "")}
				morphemes = append(morphemes, named[name])
				if entries := l.listings[name]; len(entries) > 0 && len(entries[0].allomorphs) > 0 {
					named[name].Form = entries[0].allomorphs[0]
				}
			}
			named[name].Content += withoutNumbers(record)
		}
	}
	return morphemes
}

// withoutNumbers leaves out what FieldWorks numbers anew in each export.
func withoutNumbers(record []field) string {
	var text strings.Builder
	writeFields(&text, record)
	return strings.Join(strings.FieldsFunc(text.String(), func(r rune) bool { return r <= ' ' || '0' <= r && r <= '9' }), " ")
}
