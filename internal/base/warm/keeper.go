package warm

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"morphshim/internal/base/proc"
)

func init() { proc.RunIfHelper("keeper", keep) }

// orders are what a new keeper reads from its stdin.
type orders struct {
	Socket, Session string
	Command         proc.Command
}

// write quotes each text, as a path need not be Unicode.
func (o orders) write(to io.Writer) error {
	_, err := fmt.Fprintf(to, "%q %q %q %d %d\n", o.Socket, o.Session, o.Command.Dir, len(o.Command.Args), len(o.Command.Env))
	for _, text := range slices.Concat(o.Command.Args, o.Command.Env) {
		if err == nil {
			_, err = fmt.Fprintf(to, "%q\n", text)
		}
	}
	return err
}

func readOrders(from io.Reader) (o orders, err error) {
	input := bufio.NewReader(from)
	var args, variables int
	_, err = fmt.Fscanf(input, "%q %q %q %d %d\n", &o.Socket, &o.Session, &o.Command.Dir, &args, &variables)
	texts := make([]string, args+variables)
	for i := 0; i < len(texts) && err == nil; i++ {
		_, err = fmt.Fscanf(input, "%q\n", &texts[i])
	}
	o.Command.Args, o.Command.Env = texts[:args], texts[args:]
	return o, err
}

const (
	firstCallerWait  = 5 * time.Second
	heartbeatEvery   = 100 * time.Millisecond
	sessionLookEvery = 500 * time.Millisecond
)

// keeper owns one engine. Whatever leaves the engine in an unknown state ends both.
type keeper struct {
	listener net.Listener
	callers  chan *link
	free     atomic.Bool // the next caller gets the engine
	stopping chan struct{}
	stop     func()
	engine   *proc.Process
	caller   atomic.Pointer[link]
	gone     chan struct{} // the engine exited, or spoke while no one had asked
}

func keep() {
	o, err := readOrders(os.Stdin)
	if err != nil {
		return
	}
	os.Chdir(filepath.Dir(o.Socket)) // so as not to hold the caller's folder
	listener, err := net.Listen("unix", o.Socket)
	if err != nil {
		return
	}
	k := &keeper{listener: listener, callers: make(chan *link, 1), stopping: make(chan struct{}), gone: make(chan struct{})}
	k.stop = sync.OnceFunc(func() {
		listener.Close()
		close(k.stopping)
	})
	defer k.stop()
	k.free.Store(true)
	go k.accept()
	go k.leaveWith(o.Session)
	k.serve(proc.SignalContext(), o.Command)
}

// leaveWith is for a command that is killed, and so cannot stop its residents. Its reaper removes its folder.
func (k *keeper) leaveWith(session string) {
	for filepath.IsAbs(session) {
		if _, err := os.Stat(session); errors.Is(err, fs.ErrNotExist) {
			k.stop()
			return
		}
		time.Sleep(sessionLookEvery)
	}
}

func (k *keeper) accept() {
	for {
		conn, err := k.listener.Accept()
		if err != nil {
			return
		}
		go func() {
			caller := newLink(conn)
			switch kind, _, _ := caller.receive(); {
			case kind == askLease && k.free.CompareAndSwap(true, false):
				k.callers <- caller
			case kind == askStop:
				if k.stop(); k.free.Load() {
					caller.receive() // the caller sees the link close as we exit
				}
				caller.Close()
			default:
				caller.Close()
			}
		}()
	}
}

func (k *keeper) serve(ctx context.Context, command proc.Command) {
	for idle := firstCallerWait; idle > 0; {
		var caller *link
		select {
		case caller = <-k.callers:
		case <-time.After(idle):
		case <-k.stopping:
		case <-k.gone:
		case <-ctx.Done():
		}
		if caller == nil || caller.send(granted, fmt.Append(nil, k.engine != nil)) != nil {
			return
		}
		k.caller.Store(caller)
		if k.engine == nil {
			var err error
			if k.engine, err = proc.Start(context.Background(), command, writerFunc(k.forwardStderr)); err != nil {
				caller.send(cannotStart, []byte(err.Error()))
				return
			}
			defer k.engine.Close()
			go k.forwardStdout()
		}
		idle = k.lend(ctx, caller)
	}
}

// lend passes the caller's input to the engine. It returns how long to wait for the next caller, or 0
// if this one did not give the engine back.
func (k *keeper) lend(ctx context.Context, caller *link) time.Duration {
	givenBack := make(chan time.Duration, 1)
	go func() {
		for {
			switch kind, payload, _ := caller.receive(); kind {
			case stdinData:
				k.engine.Write(payload)
			case stdinEnd:
				k.engine.CloseInput()
			default:
				idle, _ := time.ParseDuration(string(payload))
				givenBack <- idle
				return
			}
		}
	}()
	defer caller.Close()
	// While the engine reads nothing, only a failed send shows that the caller was killed.
	for caller.send(heartbeat, nil) == nil {
		select {
		case idle := <-givenBack:
			k.caller.Store(nil)
			k.free.Store(idle > 0)
			caller.send(released, nil)
			return idle
		case <-ctx.Done():
			return 0
		case <-time.After(heartbeatEvery):
		}
	}
	return 0
}

func (k *keeper) forwardStderr(data []byte) error {
	if caller := k.caller.Load(); caller != nil {
		caller.send(stderrData, data)
	}
	return nil
}

func (k *keeper) forwardStdout() {
	defer close(k.gone)
	_, err := io.Copy(writerFunc(func(data []byte) error {
		if caller := k.caller.Load(); caller != nil {
			return caller.send(stdoutData, data)
		}
		return io.ErrClosedPipe
	}), k.engine)
	if err != nil {
		k.engine.Close()
	}
	status, _ := k.engine.Ending()
	if caller := k.caller.Load(); caller != nil {
		caller.send(exited, fmt.Appendf(nil, statusFormat, status.Code, status.Text))
	}
}

const statusFormat = "%d %q"
