// Package batch is the one batch loop. It turns any Engine into a program that obeys the contract.
package batch

import (
	"context"
	"errors"

	"github.com/spf13/pflag"

	"morphshim/internal/hcxml"
)

// Engine is what one shim adds to the loop. It knows nothing of resuming, sorting or the TSV.
type Engine interface {
	About() About
	Flags(*pflag.FlagSet)
	// Prepare runs before any process starts.
	Prepare(context.Context, *Job) (*Plan, error)
}

// About is a shim's name, help text and extra verbs.
type About struct {
	Name, Summary, Example string
	Verbs                  []Verb
}

// Verb is a command beside batch. Its first argument is the grammar, and Run gets the others.
type Verb struct {
	Name string
	Args []string
	Run  func(ctx context.Context, job *Job, args []string) error
}

// Plan says how to run an engine on a job.
type Plan struct {
	// Run is one engine process. It calls Stream.Loaded, answers the stream's words, and returns soon
	// after ctx ends. It may be called again, and Processes times at once.
	Run       func(context.Context, *Stream) error
	Processes int
	// Table, if set, decides SKIPPED and renders shapes.
	Table *hcxml.Table
	// WholeList is for an engine that takes all its words before it answers any.
	WholeList bool
	Delivery  Delivery
	// Finish, if set, runs after a batch in which every word got its row.
	Finish func()
}

// ErrPrepareAgain, from a Run that has not called Loaded, starts the batch over with a new plan.
var ErrPrepareAgain = errors.New("the engine needs another plan")

// Delivery is when an engine's answers reach us, which decides how a culprit is found.
type Delivery int

const (
	// Unknown engines may buffer or reorder, so words are run again to find the one that fails.
	Unknown Delivery = iota
	// Immediate engines answer in order and at once, so the first word without an answer failed.
	Immediate
	// InBlocks engines are known to buffer, so silence alone does not prove a word slow.
	InBlocks
)

// Word is one request. Its ID is to be echoed, and means nothing else to an engine.
type Word struct {
	ID   int
	Text string
}

// Answer is an engine's finished search for one word.
type Answer struct {
	Analyses  []Analysis
	Signature string // in place of Analyses, from an engine that writes signatures itself
	Skipped   bool
	Millis    *int64 // nil to have it measured
}

// Analysis is one parse. With neither Shape nor Form, the shape is the word's own segments.
type Analysis struct {
	Morphs []string
	Shape  *string // used verbatim
	Form   *string // a spelled string, rendered with the plan's table
}

// Abilities are what an engine declares once it has loaded.
type Abilities struct {
	Settings     []string // those that it applies
	OwnsAlphabet bool     // it decides SKIPPED itself, so it gets every word
}
