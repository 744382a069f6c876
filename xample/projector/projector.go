// Package projector writes an XAmple grammar that gives the same analyses as a HermitCrab grammar, or
// refuses. Each pass is a package below this one. docs/projection.md follows a grammar through them.
package projector

import (
	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/hcxml"
	"morphshim/xample/projector/alphabet"
	"morphshim/xample/projector/check"
	"morphshim/xample/projector/entries"
	"morphshim/xample/projector/features"
	"morphshim/xample/projector/grammar"
	"morphshim/xample/projector/order"
	"morphshim/xample/projector/output"
	"morphshim/xample/projector/steps"
)

// Project returns the files of a grammar.xample folder. The error for a grammar that cannot be
// expressed exactly names each construct and its line.
func Project(source *hcxml.Grammar, maxRoots int) (textfile.Folder, error) {
	if err := source.CheckRowText(); err != nil {
		return nil, err
	}
	lexicon, err := Plan(source)
	if err != nil {
		return nil, exit.Unsupported.Errorf("XAmple cannot express %s exactly; change these constructs, or write a grammar.xample folder for it:%v", source.Path, err)
	}
	files := output.Files(lexicon, maxRoots)
	files[alphabet.FileName] = alphabet.File(source)
	return files, nil
}

// Plan runs the passes that can refuse, which are all but the last.
func Plan(source *hcxml.Grammar) (*entries.Lexicon, error) {
	g, err := grammar.Read(source)
	if err != nil {
		return nil, err
	}
	ordered, err := order.Of(g)
	if err != nil {
		return nil, err
	}
	if err := check.Grammar(g, ordered); err != nil {
		return nil, err
	}
	listed, err := steps.List(g, ordered)
	if err != nil {
		return nil, err
	}
	planned, err := features.Of(g, ordered, listed)
	if err != nil {
		return nil, err
	}
	return entries.Of(g, ordered, listed, planned)
}
