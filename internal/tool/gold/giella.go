package gold

import (
	"regexp"
	"strings"

	"morphshim/internal/base/yamlfile"
)

// meaningless lines are blank or only a comment. People leave tabs on them, which YAML forbids.
var meaningless = regexp.MustCompile(`(?m)^[ \t]*(#.*)?$`)

// readGiella reads lines of "analysis: form" or "analysis: [form, ~form]", under the headings of Tests.
func (g *Gold) readGiella(path, text string) error {
	g.match = matchSets
	root, err := yamlfile.Parse(path, meaningless.ReplaceAllString(text, ""))
	if err != nil {
		return err
	}
	var repeated []string
	// lastOfEach keeps the last value of a repeated key, as GiellaLT's morph-test does.
	lastOfEach := func(mapping yamlfile.Value) (keys []string, values map[string]yamlfile.Value) {
		values = map[string]yamlfile.Value{}
		for key, value := range mapping.Pairs() {
			if _, isRepeated := values[key]; isRepeated {
				repeated = append(repeated, key)
			} else {
				keys = append(keys, key)
			}
			values[key] = value
		}
		return keys, values
	}
	_, top := lastOfEach(root)
	if !top["Tests"].Present() {
		root.Failf("a GiellaLT test file has a Tests: section, and this has none; for a case's words.yaml, use morphshim run")
	}
	headings, sections := lastOfEach(top["Tests"])
	for _, heading := range headings {
		analyses, forms := lastOfEach(sections[heading])
		for _, analysis := range analyses {
			g.addForms(analysis, forms[analysis])
		}
	}
	if len(repeated) > 0 {
		const most = 5
		g.notef("%s: repeated keys, of which only the last line counts, as in morph-test: %d (%s); join their forms in one list",
			path, len(repeated), strings.Join(repeated[:min(most, len(repeated))], ", "))
	}
	return root.Err()
}

func (g *Gold) addForms(analysis string, forms yamlfile.Value) {
	if forms.IsEmpty() {
		forms.Failf("%s has no form; give one, or [] for none", analysis)
	}
	analysis, isWrongAnalysis := cutWrongMark(analysis)
	for _, form := range forms.OneOrMore() {
		if form, isWrongForm := cutWrongMark(form); form != "" {
			g.word(form).add(analysis, isWrongAnalysis || isWrongForm)
		}
	}
}
