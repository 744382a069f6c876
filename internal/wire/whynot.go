package wire

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/textfile"
)

// WhyNot puts queries to the engine and returns its answers in the same order. After an error, the
// answers that did not come are nil.
func (e Engine) WhyNot(ctx context.Context, queries []contract.Query) ([]contract.Explanation, error) {
	clock, ctx, stop := e.Job.StartClock(ctx, "a why-not answer")
	defer stop(nil)
	answers, err := e.askWhyNot(ctx, queries, func() { clock.Progress() })
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if missing := slices.IndexFunc(answers, func(a contract.Explanation) bool { return a == nil }); missing >= 0 {
		if err == nil {
			err = exit.Protocol.Errorf("the engine left without answering")
		}
		err = exit.CodeOf(err).Errorf("the query for %s has no answer: %w", textfile.Excerpt(queries[missing].Word), err)
	}
	return answers, err
}

func (e Engine) askWhyNot(ctx context.Context, queries []contract.Query, progress func()) ([]contract.Explanation, error) {
	s, err := e.open(ctx)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if !slices.Contains(s.declared.Verbs, "why-not") {
		return nil, exit.Unsupported.Errorf(`the engine does not answer why-not: its load reply has no "verbs":["why-not"]`)
	}
	if err := e.Job.RequireSettings("the engine", s.declared.Settings); err != nil {
		return nil, err
	}
	progress()
	answers := make([]contract.Explanation, len(queries))
	var answered atomic.Int64
	send := func() {
		for id, query := range queries {
			request, _ := json.Marshal(WhyNot{"why-not", id, e.NormalForm.Apply(query.Word), query.Expect})
			if _, err := s.Write(asLine(request)); err != nil {
				return
			}
		}
	}
	receiveOne := func() error {
		var reply contract.Explanation
		if err := s.receive(&reply); err != nil {
			return err
		}
		var id *int
		if json.Unmarshal(reply["id"], &id) != nil || id == nil || *id < 0 || *id >= len(answers) || answers[*id] != nil {
			return exit.Protocol.Errorf("the engine's reply %s has no id of an open query", textfile.Excerpt(s.lines.Text()))
		}
		if cause := reply["error"]; cause != nil && cause.Kind() != jsontext.Null.Kind() {
			return exit.Crash.Errorf("the engine failed on the query for %s: %s", textfile.Excerpt(queries[*id].Word), cause)
		}
		if _, err := reply.Verdict(); err != nil {
			return exit.Protocol.Errorf("in the engine's reply %s, %w", textfile.Excerpt(s.lines.Text()), err)
		}
		delete(reply, "id")
		answers[*id] = reply
		answered.Add(1)
		progress()
		return nil
	}
	return answers, s.exchange(send, receiveOne, func() int { return len(queries) - int(answered.Load()) })
}
