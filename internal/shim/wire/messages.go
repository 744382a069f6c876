// Package wire speaks the engine wire format: UTF-8 JSON, one object a line, on the engine's stdin and
// stdout. docs/wire.md is the manual for these messages.
package wire

import (
	"github.com/go-json-experiment/json/jsontext"

	"morphshim/internal/base/exit"
	"morphshim/internal/contract"
)

// Protocol is the version that both sides state when loading.
const Protocol = 1

// Load is the first request. An engine that declares Reload may get another once it owes no reply, and
// must then forget the last.
type Load struct {
	Op       string            `json:"op"` // "load"
	Protocol int               `json:"protocol"`
	Grammar  string            `json:"grammar"`               // absolute: the engine's own grammar if it has one
	XML      string            `json:"grammar_xml,omitempty"` // the case's grammar.xml, where that is another file
	Morpher  contract.Settings `json:"morpher"`
	Threads  int               `json:"threads,omitzero"` // for an engine that takes --jobs as threads
	Further  map[string]string `json:",inline"`          // only for HermitCrab's bridge
}

// LoadReply says what the engine can do, or has Error.
type LoadReply struct {
	Protocol      int      `json:"protocol"`
	Settings      []string `json:"settings"` // those that it applies
	Verbs         []string `json:"verbs"`
	Reload        bool     `json:"reload"`
	CheckAlphabet *bool    `json:"check_alphabet"` // false: the engine decides SKIPPED itself
	Error         *string  `json:"error"`
	// BridgeExit is from HermitCrab's bridge, for an Error that is not the grammar's.
	BridgeExit exit.Code `json:"bridge_exit"`
}

// ParseReply answers {"op":"parse","id":0,"word":"cats"} with exactly one of Analyses, Skipped and Error.
type ParseReply struct {
	ID       *int       `json:"id"`
	Analyses []Analysis `json:"analyses"`
	Skipped  bool       `json:"skipped"`
	Error    *string    `json:"error"`
	Millis   *float64   `json:"ms"`
}

// Analysis has at most one of Shape and Form. With neither, the shape is the word's own segments.
type Analysis struct {
	Morphs []*string `json:"morphs"`
	Shape  *string   `json:"shape"` // used verbatim
	Form   *string   `json:"form"`  // spelled, with boundaries; the shim renders it
}

// WhyNot asks why a word does not have the expected analysis. The reply echoes the id, and has the
// fields of the contract's answer: result, and failure or stop.
type WhyNot struct {
	Op     string         `json:"op"` // "why-not"
	ID     int            `json:"id"`
	Word   string         `json:"word"`
	Expect jsontext.Value `json:"expect"`
}
