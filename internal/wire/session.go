package wire

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	"github.com/go-json-experiment/json"

	"morphshim/internal/batch"
	"morphshim/internal/contract"
	"morphshim/internal/exit"
	"morphshim/internal/proc"
	"morphshim/internal/textfile"
	"morphshim/internal/warm"
)

// Engine is a program that speaks the wire format, and the grammar it is to load.
type Engine struct {
	Job        *batch.Job
	Command    proc.Command
	Files      []string // what it is built from, beyond the files that its command names
	Grammar    string
	XML        string
	Threads    int
	NormalForm textfile.NormalForm // in which words are sent
}

// transport is an engine process of our own, or a borrowed resident one.
type transport interface {
	io.ReadWriter
	CloseInput()
	Ending() (proc.Status, error) // once Read has reached its end
	Close()
}

type ownProcess struct{ *proc.Process }

func (p ownProcess) Read(buf []byte) (int, error)   { return p.Stdout.Read(buf) }
func (p ownProcess) Write(data []byte) (int, error) { return p.Stdin.Write(data) }
func (p ownProcess) CloseInput()                    { p.Stdin.Close() }
func (p ownProcess) Ending() (proc.Status, error)   { return p.WaitAfterOutput(), nil }

// session is one load of one engine process.
type session struct {
	transport
	lines    *textfile.Lines
	declared LoadReply
	release  func() // nil unless the engine is to stay resident
}

const maxBlankLines = 1000

func (e Engine) open(ctx context.Context) (*session, error) {
	s := &session{}
	var lease *warm.Lease
	var err error
	if e.Job.KeepWarm > 0 {
		lease, err = warm.Borrow(ctx, e.Command, e.Files, e.Job.Stderr)
		s.transport = lease
	} else {
		var process *proc.Process
		process, err = proc.Start(ctx, e.Command, e.Job.Stderr)
		s.transport = ownProcess{process}
	}
	if err != nil {
		return nil, err
	}
	s.lines = textfile.NewLines(&pacedReader{Reader: s.transport}, contract.MaxReplyBytes+len("\r\n"))
	if err := s.load(e); err != nil {
		s.Close()
		return nil, err
	}
	if lease != nil && s.declared.Reload {
		s.release = func() { lease.Release(e.Job.KeepWarm) }
	} else if lease != nil {
		e.Job.Notef("--keep-warm has no effect: the engine's load reply does not declare reload")
	}
	return s, nil
}

func (s *session) load(e Engine) error {
	request, err := json.Marshal(Load{"load", Protocol, e.Grammar, e.XML, e.Job.Settings, e.Threads})
	if err != nil {
		return exit.BadFile.Errorf("the path %q is not Unicode, so it cannot be sent to the engine; rename it", e.Grammar)
	}
	s.Write(asLine(request))
	switch err := s.receive(&s.declared); {
	case err == io.EOF:
		status, err := s.Ending()
		if err != nil {
			return err
		}
		return exit.Unavailable.Errorf("the engine ended (%s) before its load reply; run %s by itself to see why", status.Text, proc.Quote(e.Command.Args...))
	case err != nil:
		return err
	case s.declared.Error != nil:
		return exit.Crash.Errorf("the engine rejected the grammar: %s", *s.declared.Error)
	case s.declared.Protocol != Protocol:
		return exit.Protocol.Errorf(`the load reply must have "protocol":%d, but is %s`, Protocol, textfile.Excerpt(s.lines.Text()))
	}
	return nil
}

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

// residentSilence is how long a resident engine may owe replies in silence once it has every request.
// Its input is then closed, in case it holds them back, which costs the next caller a cold start.
const residentSilence = 3 * time.Second

// exchange sends requests while it reads replies, until the engine leaves or owes none.
func (s *session) exchange(send func(), receiveOne func() error, owed func() int) error {
	sent, ended := make(chan struct{}), make(chan error, 1)
	settled := make(chan struct{}, 1)
	go func(done chan struct{}) {
		send()
		close(done)
	}(sent)
	go func() {
		for {
			if err := receiveOne(); err != nil {
				ended <- err
				return
			}
			if owed() == 0 {
				select {
				case settled <- struct{}{}:
				default:
				}
			}
		}
	}()

	var silence, leaveBy <-chan time.Time
	for lastOwed := 0; ; {
		select {
		case err := <-ended:
			return s.verdict(err)
		case <-leaveBy:
			return nil
		case <-settled:
		case <-sent:
			sent = nil
			if s.release == nil {
				s.CloseInput()
			} else {
				lastOwed, silence = owed(), time.Tick(residentSilence)
			}
		case <-silence:
			if owed() == lastOwed && s.release != nil {
				s.release = nil
				s.CloseInput()
			}
			lastOwed = owed()
		}
		if sent == nil && leaveBy == nil && owed() == 0 {
			if s.release != nil {
				s.release()
			}
			leaveBy = time.After(proc.ExitWait) // a surplus reply or a bad exit still counts
		}
	}
}

func (s *session) verdict(readErr error) error {
	if readErr != io.EOF {
		return readErr
	}
	status, err := s.Ending()
	if err == nil && status.Code != 0 {
		return exit.Crash.Errorf("the engine crashed (%s)", status.Text)
	}
	return err
}
