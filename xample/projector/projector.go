// Package projector writes an XAmple grammar that gives the same analyses as a HermitCrab grammar, or
// refuses. docs/projection.md describes the mapping.
//
// A derivation is a root followed by steps, each of which attaches dictionary entries. What HermitCrab
// carries along a derivation becomes registers: finite features of the word grammar, which each step
// checks and updates. What it checks on the finished word becomes string environments and final rules.
package projector

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"morphshim/internal/exit"
	"morphshim/internal/hcxml"
	"morphshim/internal/textfile"
)

// projection is the state of one call of Project.
type projection struct {
	grammar  *hcxml.Grammar
	refusals map[refusal]bool

	alphabet *Alphabet
	nodes    map[string]*node // by the identity of their character
	classes  map[string]*hcxml.Character
	features featureSystem
	ruleTags ruleFeatureSystem

	strata     []*stratum
	rules      []*morpheme // in the order of the file
	roots      []*morpheme
	morphemes  map[string]*morpheme
	allomorphs map[string]*allomorph
	stemNames  map[string]*stemName

	control       *control
	machine       machine
	matchers      []*matcher
	atoms         []*atom
	orders        []*morphOrder
	stringClasses []stringClass
	guests        int
	finalActions  []action
	starts        map[string]map[*register]string // by the actions of a root
	families      map[string][]featureSet         // the features of an entry's siblings, by familyOf
	spelledOut    map[string]sideAlternatives
}

type refusal struct {
	line int
	text string
}

// Project returns the files of a grammar.xample folder. The error for a grammar that cannot be
// expressed exactly names each construct and its line.
func Project(grammar *hcxml.Grammar, maxRoots int) (textfile.Folder, error) {
	p := &projection{
		grammar: grammar, refusals: map[refusal]bool{}, alphabet: NewAlphabet(grammar.Surface),
		nodes: map[string]*node{}, classes: map[string]*hcxml.Character{}, stemNames: map[string]*stemName{},
		morphemes: map[string]*morpheme{}, allomorphs: map[string]*allomorph{}, spelledOut: map[string]sideAlternatives{},
		starts: map[string]map[*register]string{}, families: map[string][]featureSet{},
	}
	if err := grammar.CheckRowText(); err != nil {
		return nil, err
	}
	var steps []*step
	var folder textfile.Folder
	// Each phase relies on the ones before it having refused nothing.
	for _, phase := range []func(){
		func() { p.checkSchema(grammar.Root); p.readLanguage() },
		func() { p.control = p.buildControl() },
		func() { p.checkInteractions(); steps = p.planSteps() },
		func() { p.addActions(steps); p.solve() },
		func() { folder = p.write(steps, maxRoots) },
	} {
		if phase(); len(p.refusals) > 0 {
			return nil, p.refusalError()
		}
	}
	return folder, nil
}

func (p *projection) refuse(at *hcxml.Element, format string, args ...any) {
	if at == nil {
		at = p.grammar.Language
	}
	name := "<" + at.Name + ">"
	if id := at.Attr("id"); id != "" {
		name = fmt.Sprintf("<%s id=%q>", at.Name, id)
	}
	p.refusals[refusal{at.Line, name + ": " + fmt.Sprintf(format, args...)}] = true
}

func (p *projection) refusalError() error {
	var list strings.Builder
	for _, r := range slices.SortedFunc(maps.Keys(p.refusals), func(a, b refusal) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.text, b.text))
	}) {
		fmt.Fprintf(&list, "\n  line %d: %s", r.line, r.text)
	}
	return exit.Unsupported.Errorf("XAmple cannot express %s exactly; change these constructs, or write a grammar.xample folder for it:%s",
		p.grammar.Path, list.String())
}

// resolve looks an id up, and refuses one that names nothing active.
func resolve[T any](p *projection, known map[string]T, at *hcxml.Element, id string) (T, bool) {
	found, ok := known[id]
	if !ok {
		p.refuse(at, "%q names nothing active of the right kind", id)
	}
	return found, ok
}
