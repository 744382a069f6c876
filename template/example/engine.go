// A starter engine for generic-shim. A word is an optional prefix, one or more roots and an optional
// suffix, all from lexicon.txt. Replace load and parse with calls to your own parser.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
)

type request struct {
	Op, Grammar, Word string
	ID                int
	Morpher           struct{ MaxRoots int }
}

type morph struct{ kind, id, form string }

type analysis struct {
	Morphs []string `json:"morphs"`
	Form   string   `json:"form"` // with boundaries; the shim renders the shape from it
}

type parser struct {
	lexicon  []morph
	maxRoots int
}

func load(path string, maxRoots int) (parser, error) {
	text, err := os.ReadFile(path)
	p := parser{maxRoots: maxRoots}
	for number, line := range strings.Split(strings.TrimPrefix(string(text), "\uFEFF"), "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		if len(fields) != 3 || !slices.Contains([]string{"prefix", "root", "suffix"}, fields[0]) {
			return p, fmt.Errorf("%s: line %d: write prefix, root or suffix, then an id and a form, in UTF-8", path, number+1)
		}
		p.lexicon = append(p.lexicon, morph{fields[0], fields[1], fields[2]})
	}
	return p, err
}

// parse returns the analyses of rest that continue the morphs found so far.
func (p parser) parse(rest string, ids, forms []string, roots int) []analysis {
	analyses := []analysis{}
	if rest == "" && roots > 0 {
		return append(analyses, analysis{ids, strings.Join(forms, "+")})
	}
	for _, m := range p.lexicon {
		after, matches := strings.CutPrefix(rest, m.form)
		fits := m.kind == "prefix" && ids == nil || m.kind == "root" && roots < p.maxRoots || m.kind == "suffix" && roots > 0 && after == ""
		if !matches || !fits {
			continue
		}
		count := roots
		if m.kind == "root" {
			count++
		}
		analyses = append(analyses, p.parse(after, append(slices.Clip(ids), m.id), append(slices.Clip(forms), m.form), count)...)
	}
	return analyses
}

func main() {
	var p parser
	requests := json.NewDecoder(bufio.NewReader(os.Stdin))
	replies := json.NewEncoder(os.Stdout) // unbuffered, so each reply is flushed
	for {
		var r request
		var err error
		if requests.Decode(&r) != nil {
			return
		} else if r.Op == "parse" {
			replies.Encode(map[string]any{"id": r.ID, "analyses": p.parse(r.Word, nil, nil, 0)})
		} else if p, err = load(r.Grammar, r.Morpher.MaxRoots); err != nil {
			replies.Encode(map[string]any{"error": err.Error()})
		} else {
			replies.Encode(map[string]any{"protocol": 1, "settings": []string{"MaxRoots"}, "reload": true})
		}
	}
}
