package warm

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"morphshim/internal/base/cache"
	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
)

// SessionVariable is set by a command that runs an adapter many times. It names the residents that are to
// end with that command. If it is an absolute path, they leave once that is gone.
const SessionVariable = "MORPHSHIM_SESSION"

// Resident says how an engine is to be kept.
type Resident struct {
	Files []string // what it is built from, beyond the files that its command names
	// A resident serves many jobs, so one job's files and variable are no part of it.
	IsOfJob     func(path string) bool
	JobVariable string
	Idle        time.Duration
	Session     string
}

// Lease is the sole use of a resident engine. Closing it without Release ends the engine.
type Lease struct {
	HasServed bool // an earlier caller has used the engine, and given it back

	link    *link
	stderr  io.Writer
	unread  []byte
	status  proc.Status
	err     error
	ended   chan struct{}
	idle    time.Duration
	unwatch func() bool
}

const (
	keeperStartWait = 10 * time.Second
	keeperReplyWait = 5 * time.Second
)

// ErrUnreachable is trouble with keeping a resident, and not with the engine itself.
var ErrUnreachable = exit.Unavailable.Errorf("cannot keep the engine warm")

// Borrow takes a free resident engine that was started from the same files, command and environment,
// or starts one. The lease is closed when ctx ends.
func Borrow(ctx context.Context, command proc.Command, resident Resident, stderr io.Writer) (*Lease, error) {
	link, err := findKeeper(ctx, command, resident)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	lease := &Lease{HasServed: link.hasServed, link: link, stderr: stderr, ended: make(chan struct{}), idle: resident.Idle}
	lease.unwatch = context.AfterFunc(ctx, func() { link.Close() })
	return lease, nil
}

func findKeeper(ctx context.Context, command proc.Command, resident Resident) (*link, error) {
	dir, err := socketDir()
	if err != nil {
		return nil, err
	}
	if command.Dir, err = filepath.Abs(command.Dir); err != nil {
		return nil, err
	}
	command.Env = append(slices.Clip(command.Env), resident.JobVariable+"=")
	key, err := engineKey(command, resident)
	if err != nil {
		return nil, err
	}
	key = sessionPrefix(resident.Session) + key
	for _, socket := range sockets(dir, key) {
		if link := ask(socket, askLease); link != nil && link.expect(granted) {
			return link, nil
		}
	}
	if err := trySocket(filepath.Join(dir, "t"+rand.Text()[:8])); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(keeperStartWait); time.Now().Before(deadline) && ctx.Err() == nil; {
		if link, err := startKeeper(orders{filepath.Join(dir, key+rand.Text()[:4]), resident.Session, command}); link != nil || err != nil {
			return link, err
		}
	}
	return nil, fmt.Errorf("nothing listens in %s", dir)
}

// startKeeper returns no link if another caller took the new keeper first.
func startKeeper(o orders) (*link, error) {
	keeper, pipe, err := proc.StartHelper("keeper")
	if err != nil {
		return nil, err
	}
	if err := errors.Join(o.write(pipe), pipe.Close()); err != nil {
		return nil, err
	}
	left := make(chan error, 1)
	go func() { left <- keeper.Wait() }()
	for deadline := time.Now().Add(keeperStartWait); time.Now().Before(deadline); {
		if conn, err := net.Dial("unix", o.Socket); err == nil {
			if link := newLink(conn); link.send(askLease, nil) == nil && link.expect(granted) {
				return link, nil
			}
			return nil, nil
		}
		select {
		case <-left:
			return nil, nil
		case <-time.After(time.Millisecond):
		}
	}
	return nil, errors.New("its keeper does not answer")
}

// trySocket finds out at once whether this system has such sockets. Some let one be opened, but not dialled.
func trySocket(socket string) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	defer listener.Close()
	conn, err := net.Dial("unix", socket)
	if err == nil {
		conn.Close()
	}
	return err
}

// sessionPrefix starts the names of a session's sockets.
func sessionPrefix(session string) string {
	if session == "" {
		return ""
	}
	return "s" + cache.Key(session)[:5]
}

func sockets(dir, prefix string) []string {
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// ask returns nil for a socket whose keeper was killed, and removes that unless it may be just opening.
func ask(socket string, request byte) *link {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		if info, err := os.Lstat(socket); err == nil && time.Since(info.ModTime()) > keeperStartWait {
			os.Remove(socket)
		}
		return nil
	}
	link := newLink(conn)
	link.send(request, nil)
	return link
}

// expect closes the link unless its next frame is of that kind.
func (l *link) expect(kind byte) bool {
	l.SetReadDeadline(time.Now().Add(keeperReplyWait))
	defer l.SetReadDeadline(time.Time{})
	got, payload, _ := l.receive()
	l.hasServed = string(payload) == "true"
	if got != kind {
		l.Close()
	}
	return got == kind
}

// StopAll ends a session's resident engines or, for no session, all of this user's: idle ones now, and
// busy ones when their caller is done.
func StopAll(session string) (stopped int, err error) {
	dir, err := socketDir()
	if err != nil {
		return 0, err
	}
	for _, socket := range sockets(dir, sessionPrefix(session)) {
		if link := ask(socket, askStop); link != nil {
			link.expect(released) // never sent: this waits for the link to close
			stopped++
		}
	}
	return stopped, nil
}

// Write feeds the engine's stdin.
func (l *Lease) Write(data []byte) (int, error) { return len(data), l.link.send(stdinData, data) }

// CloseInput closes the engine's stdin, after which it cannot be released.
func (l *Lease) CloseInput() { l.link.send(stdinEnd, nil) }

// Read gives the engine's stdout, and passes its stderr on.
func (l *Lease) Read(buf []byte) (int, error) {
	for len(l.unread) == 0 {
		select {
		case <-l.ended:
			return 0, io.EOF
		default:
		}
		switch kind, payload, _ := l.link.receive(); kind {
		case heartbeat:
		case stdoutData:
			l.unread = payload
		case stderrData:
			l.stderr.Write(payload)
		default:
			l.end(kind, string(payload))
		}
	}
	n := copy(buf, l.unread)
	l.unread = l.unread[n:]
	return n, nil
}

func (l *Lease) end(kind byte, payload string) {
	defer close(l.ended)
	switch kind {
	case released:
	case exited:
		fmt.Sscanf(payload, statusFormat, &l.status.Code, &l.status.Text)
	case cannotStart:
		l.err = exit.Unavailable.Errorf("%s", payload)
	default:
		l.err = fmt.Errorf("%w: the process that kept it is gone", ErrUnreachable)
	}
}

// Release gives back an engine that owes nothing. Read then reaches its end.
func (l *Lease) Release() { l.link.send(askRelease, []byte(l.idle.String())) }

// Exited is closed when Read has reached its end.
func (l *Lease) Exited() <-chan struct{} { return l.ended }

// Ending says how the engine ended, once Read has reached its end. A released one counts as exit 0.
func (l *Lease) Ending() (proc.Status, error) { return l.status, l.err }

// Close ends the lease.
func (l *Lease) Close() {
	l.unwatch()
	l.link.Close()
}
