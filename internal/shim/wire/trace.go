package wire

import (
	"context"

	"github.com/go-json-experiment/json"

	"morphshim/internal/base/exit"
	"morphshim/internal/shim/batch"
)

// TracedAnalysis is a parse with the rules that made it. Only HermitCrab's bridge is asked for one.
type TracedAnalysis struct {
	Morphs []string `json:"morphs"`
	Shape  string   `json:"shape"`
	Rules  []struct {
		Name     string `json:"name"`
		Morpheme string `json:"morpheme"`
	} `json:"rules"`
}

// Trace returns the analyses of each word.
func (e Engine) Trace(ctx context.Context, texts []string) ([][]TracedAnalysis, error) {
	t := &tracer{session{Engine: e}, make([][]TracedAnalysis, len(texts))}
	words := make([]batch.Word, len(texts))
	for id, text := range texts {
		words[id] = batch.Word{ID: id, Text: text}
	}
	_, err := e.Job.Ask(ctx, &batch.Plan{NewDialect: func(context.Context) batch.Dialect { return t }}, words)
	return t.analyses, err
}

type tracer struct {
	session
	analyses [][]TracedAnalysis
}

func (t *tracer) Request(buf []byte, word batch.Word) []byte {
	request, _ := json.Marshal(map[string]any{"op": "trace", "id": word.ID, "word": word.Text})
	return append(buf, asLine(request)...)
}

func (t *tracer) Receive(stream *batch.Stream) error {
	var reply struct {
		ID       int              `json:"id"`
		Analyses []TracedAnalysis `json:"analyses"`
		Error    string           `json:"error"`
	}
	if err := t.receive(&reply); err != nil {
		return err
	}
	if reply.Error != "" {
		return stream.Fail(reply.ID, exit.Crash.Errorf("the engine failed: %s", reply.Error))
	}
	if err := stream.Answer(reply.ID, batch.Answer{}); err != nil {
		return err
	}
	t.analyses[reply.ID] = reply.Analyses
	return nil
}
