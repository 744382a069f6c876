// Package adaptertest has adapters that run in the test's own process.
package adaptertest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
)

// Tries reads outcomes such as "A A;B - crash B*20", in which a letter is an analysis.
func Tries(text string) (tries []adapter.Outcome) {
	failures := map[string]adapter.Kind{"crash": adapter.Crashed, "hang": adapter.Hung, "none": adapter.NoRow}
	for field := range strings.FieldsSeq(text) {
		try, times, _ := strings.Cut(field, "*")
		o := adapter.Outcome{Row: contract.Row{Word: "w"}, Kind: failures[try], Times: 1}
		switch {
		case o.Kind != adapter.Answered:
			o.Failure = &adapter.Ending{Message: try}
		case try == "SKIPPED":
			o.Status, o.Signature = contract.Skipped, contract.NoAnalyses
		case try == contract.NoAnalyses || strings.Contains(try, "|"):
			o.Status, o.Signature = contract.OK, try
		default:
			o.Status, o.Signature = contract.OK, strings.ReplaceAll(try, ";", "|w;")+"|w"
		}
		count, _ := strconv.Atoi(times)
		for range max(1, count) {
			tries = append(tries, o)
		}
	}
	return tries
}

// Outcomes counts such tries up.
func Outcomes(text string) (all adapter.Outcomes) {
	for _, o := range Tries(text) {
		all = all.With(o)
	}
	return all
}

// Numbered is the words w0, w1 and so on.
func Numbered(count int) (words []string) {
	for i := range count {
		words = append(words, fmt.Sprint("w", i))
	}
	return words
}

// Engine needs no grammar, and takes no time.
type Engine struct {
	Habits map[string][]adapter.Outcome // each word gets one of its own, or else A
	Random *rand.Rand                   // that picks among them; without it they come in turn
	// Decide, if set, is asked first. It returns a try such as "crash", or "" to leave the word to its habit.
	Decide func(request adapter.Request, word string) string
	// How it writes its output.
	MarksStart, Buffers bool

	Calls, Sent, Hangs int
	turns              map[string]int
}

// Call is for a compare.Side.
func (e *Engine) Call(ctx context.Context, request adapter.Request) (result adapter.Result, _ error) {
	words := strings.Fields(request.Files[adapter.WordsFile])
	e.Calls++
	e.Sent += len(words)
	for _, word := range words {
		o := e.outcomeOf(request, word)
		o.Word = word
		switch o.Kind {
		case adapter.Answered:
			result.Rows = append(result.Rows, o.Row)
			continue
		case adapter.NoRow:
			continue
		case adapter.Crashed:
			result.Ending = adapter.Ending{Kind: "exit 1", Code: 1, Message: "crash", Printed: "the engine's own words"}
		case adapter.Hung:
			e.Hangs++
			result.Ending, result.Took = adapter.Ending{Kind: adapter.TimedOut, Message: "hang"}, time.Second
		}
		if e.Buffers {
			result.Rows = nil
		} else if e.MarksStart {
			result.Begun = []string{word}
		}
		break
	}
	return result, context.Cause(ctx)
}

func (e *Engine) outcomeOf(request adapter.Request, word string) adapter.Outcome {
	if e.Decide != nil {
		if try := e.Decide(request, word); try != "" {
			return Tries(try)[0]
		}
	}
	habit := e.Habits[word]
	switch {
	case habit == nil:
		return adapter.Outcome{Row: contract.Row{Status: contract.OK, Signature: "A|w"}}
	case e.Random != nil:
		return habit[e.Random.IntN(len(habit))]
	case e.turns == nil:
		e.turns = map[string]int{}
	}
	e.turns[word]++
	return habit[(e.turns[word]-1)%len(habit)]
}
