//go:build unix

package proc

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// outputPipe keeps its reading end out of Go's poller. That would wake a thread for each line that the program
// writes, even while nobody reads, which costs a fast engine a fifth of its time.
func outputPipe() (reader, writer *os.File, err error) {
	polled, writer, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer polled.Close()
	copied, err := unix.FcntlInt(polled.Fd(), unix.F_DUPFD_CLOEXEC, 0) // Fd also makes it block
	if err != nil {
		writer.Close()
		return nil, nil, err
	}
	return os.NewFile(uintptr(copied), polled.Name()), writer, nil
}

// awaitOutput returns io.EOF for a pipe that only a descendant which escaped the tree still keeps open.
func awaitOutput(pipe *os.File, exited <-chan struct{}) error {
	raw, err := pipe.SyscallConn()
	for ready := 0; err == nil && ready <= 0; {
		hadExited := false
		select {
		case <-exited:
			hadExited = true
		default:
		}
		err = raw.Control(func(fd uintptr) {
			ready, _ = unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, int(strayPipeWait.Milliseconds()))
		})
		if ready == 0 && hadExited {
			return io.EOF
		}
	}
	if err != nil { // it has been closed
		return io.EOF
	}
	return nil
}
