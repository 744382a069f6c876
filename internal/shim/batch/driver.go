package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
	"morphshim/internal/base/warm"
)

// Dialect is how one process of an engine is started and spoken to. The driver calls Request beside the
// other methods, and those in the order below.
type Dialect interface {
	// Request appends what the engine is to read for a word.
	Request(buf []byte, word Word) []byte
	// Launch says what to start. A WholeList engine gets all its requests here, to put them in a file.
	// If mustBePlain is set, it may take no shortcut.
	Launch(requests []byte, mustBePlain bool) (Launch, error)
	// Load reads until the engine has its grammar. It returns io.EOF if the engine ends first.
	Load(Process) (Abilities, error)
	// Receive reads one reply, and gives it to the stream. It returns io.EOF if there are no more.
	Receive(*Stream) error
	// Diagnose explains how the engine ended. It returns nil for a good ending.
	Diagnose(Ending) error
	// Close removes the process's files.
	Close()
}

// Launch is a process to start.
type Launch struct {
	Command  proc.Command
	Stderr   io.Writer
	Greeting []byte         // what it reads first
	Flush    []byte         // what makes it answer, and so follows each write
	Resident *warm.Resident // set to borrow a resident process in its place
	// IsShortcut marks a start in a way of the shim's own, as through hc's bridge. If the engine is then unavailable,
	// that may be the shortcut's fault, so the job goes on with plain starts. A crash is the engine's.
	IsShortcut bool
	// IsParallel marks a process that works on several words at once, so that its crash may be of any open one.
	IsParallel bool
}

// Process is a running engine, as its dialect sees it.
type Process interface {
	io.Reader // its stdout
	// Exited is closed when no more output can come.
	Exited() <-chan struct{}
}

// Ending is how a process ended.
type Ending struct {
	proc.Status
	Loaded bool
}

// connection is a process of our own, or a borrowed resident one.
type connection interface {
	Process
	io.Writer
	CloseInput()
	// Release says that it owes nothing. A resident then stays for the next caller, and any other process leaves.
	Release()
	Ending() (proc.Status, error) // once its output has ended
	Close()
}

// ownProcess is a connection that cannot stay.
type ownProcess struct{ *proc.Process }

func (p ownProcess) Release() { p.CloseInput() }

// errNeedsPlainStart is trouble with a resident or a shortcut, and not with the engine.
var errNeedsPlainStart = errors.New("the engine must be started plainly")

// drive is the life of one engine process: it starts it, loads, exchanges words for answers, and
// explains its end.
func drive(ctx context.Context, dialect Dialect, stream *Stream) error {
	defer dialect.Close()
	var requests []byte
	if stream.plan.readsList() {
		words, _ := stream.take()
		for _, word := range words {
			requests = dialect.Request(requests, word)
		}
	}
	launch, err := dialect.Launch(requests, stream.job.mustStartPlainly.Load())
	if err != nil {
		return err
	}
	stream.isParallel = launch.IsParallel
	engine, err := connect(ctx, stream.job, launch)
	hasServed := false
	if err == nil {
		lease, isLease := engine.(*warm.Lease)
		hasServed = isLease && lease.HasServed
		err = converse(dialect, stream, launch, engine)
	}
	diedOnReload := hasServed && !stream.isLoaded() // the shortcut has been seen to work, so this is the engine's doing
	mayBeShortcutsFault := launch.IsShortcut && exit.CodeOf(err) == exit.Unavailable && !diedOnReload
	if errors.Is(err, warm.ErrUnreachable) || mayBeShortcutsFault {
		return errNeedsPlainStart
	}
	if diedOnReload && exit.CodeOf(err) == exit.Unavailable {
		return fmt.Errorf("%w; it was resident, and had served an earlier call", err)
	}
	return err
}

func converse(dialect Dialect, stream *Stream, launch Launch, engine connection) error {
	e := &exchange{dialect: dialect, stream: stream, engine: engine, isResident: launch.Resident != nil, sent: make(chan struct{}), closing: make(chan struct{})}
	defer e.close()
	loaded := make(chan struct{})
	e.running.Go(func() { e.send(launch, loaded) })

	abilities, err := dialect.Load(engine)
	if err == nil {
		err = stream.load(abilities)
	}
	if err == nil {
		e.mayStay = e.isResident && abilities.Reloads
		if stream.job.Stay.IsAsked && e.isResident && !abilities.Reloads {
			stream.job.Notef("--keep-warm has no effect: the engine's load reply does not declare reload")
		}
		close(loaded)
		err = e.receive()
	}
	if err != io.EOF {
		return err
	}
	status, err := engine.Ending()
	if err != nil {
		return err
	}
	if e.isResident && !stream.isLoaded() && status.Code == 0 { // it was leaving just as we came
		return warm.ErrUnreachable
	}
	return dialect.Diagnose(Ending{status, stream.isLoaded()})
}

func connect(ctx context.Context, job *Job, launch Launch) (connection, error) {
	if launch.Resident == nil {
		process, err := proc.Start(ctx, launch.Command, launch.Stderr)
		return ownProcess{process}, err
	}
	lease, err := warm.Borrow(ctx, launch.Command, *launch.Resident, launch.Stderr)
	if err != nil && job.Stay.IsAsked {
		job.Notef("--keep-warm has no effect: %v", err)
	}
	return lease, err
}

// exchange sends requests while it reads replies, so that neither side waits for the other.
type exchange struct {
	dialect    Dialect
	stream     *Stream
	engine     connection
	isResident bool
	mayStay    bool // it has also said that it can load again
	sent       chan struct{}
	closing    chan struct{}
	running    sync.WaitGroup
}

func (e *exchange) close() {
	e.engine.Close()
	close(e.closing)
	e.stream.endInput()
	e.running.Wait()
}

// send stops early if the engine stops reading.
func (e *exchange) send(launch Launch, loaded <-chan struct{}) {
	defer close(e.sent)
	e.engine.Write(append(launch.Greeting, launch.Flush...))
	if e.stream.plan.waitsForLoad() {
		select {
		case <-loaded:
		case <-e.closing:
			return
		}
	}
	var buf []byte
	next := e.nextWords()
	for words, more := next(); more; words, more = next() {
		buf = buf[:0]
		for _, word := range words {
			buf = e.dialect.Request(buf, word)
		}
		if _, err := e.engine.Write(append(buf, launch.Flush...)); err != nil {
			return
		}
	}
	if !e.isResident {
		e.engine.CloseInput()
	}
}

// residentSilence is how long a resident engine may owe replies in silence once it has every request.
// Its input is then closed, in case it holds them back, which costs the next caller a cold start.
const residentSilence = 3 * time.Second

// receive returns io.EOF when the engine has ended, and nil if it lingers after its last answer.
func (e *exchange) receive() error {
	ended := make(chan error, 1)
	e.running.Go(func() {
		for {
			if err := e.dialect.Receive(e.stream); err != nil {
				ended <- err
				return
			}
		}
	})
	select {
	case err := <-ended:
		return err
	case <-e.sent:
	}
	if !e.mayStay {
		e.engine.CloseInput()
	}

	for owed := e.stream.unanswered(); owed > 0; {
		select {
		case err := <-ended:
			return err
		case <-e.stream.allAnswered:
		case <-time.After(residentSilence):
			if e.stream.unanswered() == owed && !e.stream.plan.answersAtOnce() {
				e.mayStay = false
				e.engine.CloseInput()
			}
		}
		owed = e.stream.unanswered()
	}
	if e.mayStay {
		e.engine.Release()
	}
	select { // a surplus reply or a bad exit still counts
	case err := <-ended:
		return err
	case <-time.After(proc.ExitWait):
		return nil
	}
}
