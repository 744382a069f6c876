package batch

import (
	"time"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/hcxml"
)

func (s *Stream) outcomeOf(a Answer, word Word, took time.Duration) outcome {
	o := outcome{word: word, status: contract.OK, millis: took.Milliseconds(), signature: a.Signature}
	if a.Millis != nil {
		o.millis = *a.Millis
	}
	if a.Millis != nil && s.job.timeout > 0 && o.millis > s.job.timeout.Milliseconds() {
		return failed(word, exit.Timeout.Errorf("it took %d ms, which is over --timeout %v", o.millis, s.job.timeout))
	}
	if a.Skipped {
		o.status = contract.Skipped
	}
	if o.signature == "" {
		s.signer.Reset()
		for _, analysis := range a.Analyses {
			shape, err := analysis.shape(word, s.plan.Table)
			if err != nil {
				return failed(word, err)
			}
			s.signer.Add(analysis.Morphs, shape)
		}
		o.signature = s.signer.Signature()
	}
	if contract.BreaksRow(o.signature) {
		return failed(word, exit.Protocol.Errorf("the signature %s has a tab, line break or NUL, which a row cannot hold", textfile.Excerpt(o.signature)))
	}
	return o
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
