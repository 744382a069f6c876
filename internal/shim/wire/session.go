package wire

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/go-json-experiment/json"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/textfile"
	"morphshim/internal/base/warm"
	"morphshim/internal/contract"
	"morphshim/internal/shim/batch"
)

// Engine is a program that speaks the wire format, and the grammar it is to load.
type Engine struct {
	Job        *batch.Job
	Command    proc.Command
	Grammar    string
	XML        string
	Threads    int
	NormalForm textfile.NormalForm // in which words are sent

	Resident *warm.Resident // set to keep it warm
	// Shortcut, if set, starts the resident in the place of Command. It exits 69 if that way lacks something.
	Shortcut *proc.Command

	// These are only for HermitCrab's bridge.
	LoadFields   map[string]string          // further ones
	EncodeMorphs func([]contract.Morph) any // gives what is sent as a query's "expect"
}

// NewDialect is for a batch.Plan that parses words.
func (e Engine) NewDialect(context.Context) batch.Dialect { return &parser{session{Engine: e}} }

// session is what parsing and why-not share of a dialect: the load, and the framing of replies.
type session struct {
	Engine
	lines        *textfile.Lines
	declared     LoadReply
	tookShortcut bool
}

func (s *session) Launch(_ []byte, mustBePlain bool) (batch.Launch, error) {
	request, err := json.Marshal(Load{"load", Protocol, s.Grammar, s.XML, s.Job.Settings, s.Threads, s.LoadFields})
	if err != nil {
		return batch.Launch{}, exit.BadFile.Errorf("the path %q is not Unicode, so it cannot be sent to the engine; rename it", s.Grammar)
	}
	launch := batch.Launch{Command: s.Command, Stderr: s.Job.Stderr, Greeting: asLine(request)}
	if s.Resident != nil && !mustBePlain {
		launch.Command, launch.Resident = *cmp.Or(s.Shortcut, &s.Command), s.Resident
		launch.IsShortcut, s.tookShortcut = s.Shortcut != nil, s.Shortcut != nil
	}
	return launch, nil
}

func (s *session) Load(engine batch.Process) (batch.Abilities, error) {
	s.lines = textfile.NewLines(proc.Paced(engine), contract.MaxReplyBytes+len("\r\n"))
	err := s.receive(&s.declared)
	switch {
	case err != nil:
	case s.declared.Error != nil && s.declared.BridgeExit != exit.OK && s.LoadFields != nil:
		err = s.declared.BridgeExit.Errorf("%s", *s.declared.Error)
	case s.declared.Error != nil:
		err = exit.Crash.Errorf("the engine rejected the grammar: %s", *s.declared.Error)
	case s.declared.Protocol != Protocol:
		err = exit.Protocol.Errorf(`the load reply must have "protocol":%d, but is %s`, Protocol, textfile.Excerpt(s.lines.Text()))
	}
	ownsAlphabet := s.declared.CheckAlphabet != nil && !*s.declared.CheckAlphabet
	return batch.Abilities{Settings: s.declared.Settings, OwnsAlphabet: ownsAlphabet, Reloads: s.declared.Reload}, err
}

func (s *session) Diagnose(ending batch.Ending) error {
	if !ending.Loaded {
		return exit.Unavailable.Errorf("the engine ended (%s) before its load reply; run %s by itself to see why", ending.Text, proc.Quote(s.Command.Args...))
	}
	if s.tookShortcut && exit.Code(ending.Code) == exit.Unavailable {
		return exit.Unavailable.Errorf("the resident engine lacks a file")
	}
	if ending.Code != 0 {
		return exit.Crash.Errorf("the engine crashed (%s)", ending.Text)
	}
	return nil
}

func (*session) Close() {}

const maxBlankLines = 1000

// unicodeLineEnds may stand raw in JSON, but some line readers split at them.
var unicodeLineEnds = map[string]string{"\u0085": `\u0085`, "\u2028": `\u2028`, "\u2029": `\u2029`}

func asLine(request []byte) []byte {
	if bytes.IndexByte(request, 0xC2) >= 0 || bytes.IndexByte(request, 0xE2) >= 0 {
		for raw, escaped := range unicodeLineEnds {
			request = bytes.ReplaceAll(request, []byte(raw), []byte(escaped))
		}
	}
	return append(request, '\n')
}

// receive reads one reply, or returns io.EOF.
func (s *session) receive(reply any) error {
	for blank := 0; s.lines.Scan(); blank++ {
		line := bytes.TrimSpace(s.lines.Bytes())
		if len(line) == 0 && blank < maxBlankLines {
			continue
		}
		if len(line) > contract.MaxReplyBytes {
			return contract.ErrLongReply
		}
		err := json.Unmarshal(line, reply)
		if err != nil && s.lines.Torn && s.lines.Err() == nil {
			break // cut short as the engine died, which is the failure to report
		}
		if err != nil {
			return exit.Protocol.Errorf("the engine's reply %s is not valid (%v); stdout is for one JSON object a line, and all else goes to stderr",
				textfile.Excerpt(string(line)), err)
		}
		return nil
	}
	if errors.Is(s.lines.Err(), bufio.ErrTooLong) {
		return contract.ErrLongReply
	}
	return io.EOF
}
