package batch

import (
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/hcxml"
	"morphshim/internal/textfile"
)

func (a Answer) outcome(word Word, table *hcxml.Table, took time.Duration) outcome {
	o := outcome{word: word, status: contract.OK, millis: took.Milliseconds()}
	if a.Millis != nil {
		o.millis = *a.Millis
	}
	if a.Skipped {
		o.status = contract.Skipped
	}
	var err error
	if o.signature, err = a.signature(word, table); err != nil {
		return failed(word, err)
	}
	if contract.BreaksRow(o.signature) {
		return failed(word, exit.Protocol.Errorf("the signature %s has a tab, line break or NUL, which a row cannot hold", textfile.Excerpt(o.signature)))
	}
	return o
}

func (a Answer) signature(word Word, table *hcxml.Table) (string, error) {
	if a.Signature != "" {
		return a.Signature, nil
	}
	entries := make([]string, 0, 8)
	for _, analysis := range a.Analyses {
		shape, err := analysis.shape(word, table)
		if err != nil {
			return "", err
		}
		entries = append(entries, contract.Entry(analysis.Morphs, shape))
	}
	return contract.Signature(entries), nil
}

func (a Analysis) shape(word Word, table *hcxml.Table) (string, error) {
	if a.Shape != nil {
		return *a.Shape, nil
	}
	form := word.Text
	if a.Form != nil {
		form = *a.Form
	}
	if table == nil {
		return form, nil
	}
	shape, ok := table.Render(form)
	if !ok {
		return "", exit.Protocol.Errorf("the form %s cannot be spelled with the grammar's character table; "+
			"declare its letters and boundaries there, or give the shape itself", textfile.Excerpt(form))
	}
	return shape, nil
}
