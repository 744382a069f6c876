package wire

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/shim/batch"
)

// whyNot puts queries to the engine and returns its answers in the same order. After an error, the
// answers that did not come are nil; if the engine did not load, there is no list at all.
func (e Engine) whyNot(ctx context.Context, queries []contract.Query) ([]contract.Explanation, error) {
	x := &explainer{session{Engine: e}, queries, make([]contract.Explanation, len(queries))}
	words := make([]batch.Word, len(queries))
	for id, query := range queries {
		words[id] = batch.Word{ID: id, Text: query.Word}
	}
	loaded, err := e.Job.Ask(ctx, &batch.Plan{NewDialect: func(context.Context) batch.Dialect { return x }}, words)
	if !loaded {
		return nil, err
	}
	return x.answers, err
}

// explainer is the dialect that asks why-not. A word's id is the number of its query.
type explainer struct {
	session
	queries []contract.Query
	answers []contract.Explanation
}

func (x *explainer) Load(engine batch.Process) (batch.Abilities, error) {
	abilities, err := x.session.Load(engine)
	if err == nil && !slices.Contains(x.declared.Verbs, "why-not") {
		err = exit.Unsupported.Errorf(`the engine does not answer why-not: its load reply has no "verbs":["why-not"]`)
	}
	return abilities, err
}

func (x *explainer) Request(buf []byte, word batch.Word) []byte {
	expect := x.queries[word.ID].Expect
	if x.EncodeMorphs != nil {
		morphs, _ := x.queries[word.ID].Morphs() // a malformed query is never sent
		expect = encode(x.EncodeMorphs(morphs))
	}
	request, _ := json.Marshal(WhyNot{"why-not", word.ID, x.NormalForm.Apply(word.Text), expect})
	return append(buf, asLine(request)...)
}

func (x *explainer) Receive(stream *batch.Stream) error {
	var reply contract.Explanation
	if err := x.receive(&reply); err != nil {
		return err
	}
	var id *int
	if json.Unmarshal(reply["id"], &id) != nil || id == nil {
		return exit.Protocol.Errorf("the engine's reply %s has no id", textfile.Excerpt(x.lines.Text()))
	}
	if cause := reply["error"]; cause != nil && cause.Kind() != jsontext.Null.Kind() {
		return stream.Fail(*id, exit.Crash.Errorf("the engine failed: %s", cause))
	}
	if _, err := reply.Verdict(); err != nil {
		return stream.Fail(*id, exit.Protocol.Errorf("in the engine's reply %s, %w", textfile.Excerpt(x.lines.Text()), err))
	}
	if err := stream.Answer(*id, batch.Answer{}); err != nil {
		return err
	}
	delete(reply, "id")
	x.answers[*id] = reply
	return nil
}
