package wire

import (
	"math"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/shim/batch"
)

// parser is the dialect that asks for analyses.
type parser struct {
	session
}

func (p *parser) Request(buf []byte, word batch.Word) []byte {
	request := append(buf[len(buf):], `{"op":"parse","id":`...)
	request = strconv.AppendInt(request, int64(word.ID), 10)
	request, _ = jsontext.AppendQuote(append(request, `,"word":`...), p.NormalForm.Apply(word.Text)) // words are valid UTF-8
	return append(buf, asLine(append(request, '}'))...)
}

func (p *parser) Receive(stream *batch.Stream) error {
	var reply ParseReply
	if err := p.receive(&reply); err != nil {
		return err
	}
	if reply.ID == nil {
		return exit.Protocol.Errorf("the engine's reply %s has no id", textfile.Excerpt(p.lines.Text()))
	}
	answer, fault := reply.answer()
	switch {
	case fault != "":
		return stream.Fail(*reply.ID, exit.Protocol.Errorf("in the engine's reply %s, %s", textfile.Excerpt(p.lines.Text()), fault))
	case reply.Error != nil:
		return stream.Fail(*reply.ID, exit.Crash.Errorf("the engine failed: %s", *reply.Error))
	}
	return stream.Answer(*reply.ID, answer)
}

// answer converts a reply, or says which rule it breaks.
func (r ParseReply) answer() (answer batch.Answer, fault string) {
	kinds := 0
	for _, given := range []bool{r.Analyses != nil, r.Skipped, r.Error != nil} {
		if given {
			kinds++
		}
	}
	if kinds != 1 {
		return answer, `there must be exactly one of "analyses" (an array), "skipped":true and "error"`
	}
	answer = batch.Answer{Skipped: r.Skipped, Analyses: make([]batch.Analysis, len(r.Analyses))}
	if r.Millis != nil {
		answer.Millis = new(int64(math.Round(min(max(*r.Millis, 0), math.MaxInt32))))
	}
	for i, analysis := range r.Analyses {
		const morphsRule = `each analysis must have "morphs", an array of strings`
		if analysis.Morphs == nil {
			return answer, morphsRule
		}
		if analysis.Shape != nil && analysis.Form != nil {
			return answer, `an analysis may have "shape" or "form", but not both`
		}
		morphs := make([]string, len(analysis.Morphs))
		for j, morph := range analysis.Morphs {
			if morph == nil {
				return answer, morphsRule
			}
			morphs[j] = *morph
		}
		answer.Analyses[i] = batch.Analysis{Morphs: morphs, Shape: analysis.Shape, Form: analysis.Form}
	}
	return answer, ""
}
