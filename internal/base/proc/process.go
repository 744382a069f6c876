// Package proc runs programs without a shell and makes sure that nothing of them outlives us.
package proc

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"morphshim/internal/base/exit"
)

// Command describes a program to run.
type Command struct {
	Args []string // the program, then its arguments
	Env  []string // NAME=value, on top of our own environment
	Dir  string
}

// Status is how a process ended.
type Status struct {
	Code int    // negative after a signal
	Text string // such as "exit status 3"
}

// Process is a running program and all its descendants.
type Process struct {
	stdin     io.WriteCloser
	tree      *tree
	stdout    *os.File
	done      chan struct{}
	status    Status
	unwatch   func() bool
	closeOnce sync.Once
}

// strayPipeWait ends a read that only a descendant which escaped the tree still keeps open.
const strayPipeWait = 500 * time.Millisecond

// Start runs the command and copies its stderr to stderr. The tree is killed when ctx ends, on Close,
// and when the program itself exits.
func Start(ctx context.Context, command Command, stderr io.Writer) (*Process, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	cmd := exec.Command(command.Args[0], command.Args[1:]...)
	if err := prepareBatchFile(cmd); err != nil {
		return nil, err
	}
	cmd.Dir = command.Dir
	cmd.Env = append(cmd.Environ(), command.Env...)
	cmd.Stderr = stderr
	cmd.WaitDelay = strayPipeWait
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, cannotStart(command, err)
	}
	stdout, childStdout, err := outputPipe()
	if err != nil {
		return nil, cannotStart(command, err)
	}
	defer childStdout.Close()
	cmd.Stdout = childStdout
	tree, err := startTree(cmd)
	if err != nil {
		stdout.Close()
		return nil, cannotStart(command, err)
	}
	p := &Process{stdin: stdin, tree: tree, stdout: stdout, done: make(chan struct{})}
	p.unwatch = context.AfterFunc(ctx, tree.kill)
	go func() {
		cmd.Wait()
		tree.kill()
		p.status = Status{cmd.ProcessState.ExitCode(), cmd.ProcessState.String()}
		close(p.done)
	}()
	return p, nil
}

func cannotStart(command Command, err error) error {
	return exit.Unavailable.Errorf("cannot start %s: %w; check that it is installed and executable", command.Args[0], err)
}

// Write feeds the program's stdin.
func (p *Process) Write(data []byte) (int, error) { return p.stdin.Write(data) }

// CloseInput closes the program's stdin.
func (p *Process) CloseInput() { p.stdin.Close() }

// Exited is closed when the program has exited.
func (p *Process) Exited() <-chan struct{} { return p.done }

// Read gives the program's stdout.
func (p *Process) Read(buf []byte) (int, error) {
	if err := awaitOutput(p.stdout, p.done); err != nil {
		return 0, err
	}
	n, err := p.stdout.Read(buf)
	if errors.Is(err, os.ErrClosed) {
		err = io.EOF
	}
	return n, err
}

// Wait blocks until the program has exited.
func (p *Process) Wait() Status {
	<-p.done
	return p.status
}

// ExitWait is how long a program that has nothing more to say may take to leave.
const ExitWait = 2 * time.Second

// Ending is Wait for a program whose output has ended. One that lingers counts as exit 0.
func (p *Process) Ending() (Status, error) {
	select {
	case <-p.done:
		return p.status, nil
	case <-time.After(ExitWait):
		return Status{Text: "it closed its stdout"}, nil
	}
}

// Close kills what is left and waits for it.
func (p *Process) Close() {
	p.closeOnce.Do(func() {
		p.unwatch()
		p.tree.kill()
		<-p.done
		p.stdout.Close()
	})
}

// Run waits for a program that takes no input, and copies both its streams to output.
func Run(ctx context.Context, command Command, output *Capture) (Status, error) {
	p, err := Start(ctx, command, output)
	if err != nil {
		return Status{}, err
	}
	defer p.Close()
	p.CloseInput()
	io.Copy(output, p)
	return p.Wait(), context.Cause(ctx)
}
