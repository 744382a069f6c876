package batch

import (
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/hcxml"
	"morphshim/internal/textfile"
)

func (a Answer) row(word Word, table *hcxml.Table, took time.Duration) (contract.Row, error) {
	row := contract.Row{Index: word.ID, Word: word.Text, Millis: took.Milliseconds(), Status: contract.OK, Signature: a.Signature}
	if a.Millis != nil {
		row.Millis = *a.Millis
	}
	if a.Skipped {
		row.Status = contract.Skipped
	}
	if row.Signature != "" {
		return row, nil
	}
	entries := make([]string, 0, 8)
	for _, analysis := range a.Analyses {
		shape, err := analysis.shape(word, table)
		if err != nil {
			return row, err
		}
		entry := contract.Entry(analysis.Morphs, shape)
		if contract.BreaksRow(entry) {
			return row, exit.Protocol.Errorf("the analysis %s has a tab, line break or NUL, which a row cannot hold", textfile.Excerpt(entry))
		}
		entries = append(entries, entry)
	}
	row.Signature = contract.Signature(entries)
	return row, nil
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
