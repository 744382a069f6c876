//go:build unix

package proc

import (
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// tree is a process group. It has its own session, so a program that prompts on /dev/tty finds none.
type tree struct {
	group int
	once  sync.Once
}

// prepareBatchFile has nothing to do: only Windows gives a program's arguments to a shell.
func prepareBatchFile(*exec.Cmd) error { return nil }

func startTree(cmd *exec.Cmd) (*tree, error) {
	mark := MarkVariable + "=" + rand.Text()
	tellReaper(leftover{Mark: mark})
	defer tellReaper(leftover{Mark: mark, Done: true})
	cmd.Env = append(cmd.Env, mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	tellReaper(leftover{Group: cmd.Process.Pid})
	return &tree{group: cmd.Process.Pid}, nil
}

// kill acts once, because a group's number is free for reuse afterwards.
func (t *tree) kill() {
	t.once.Do(func() {
		killGroup(t.group)
		tellReaper(leftover{Group: t.group, Done: true})
	})
}

func killGroup(group int) { syscall.Kill(-group, syscall.SIGKILL) }

func startDetached(build func() *exec.Cmd) (*exec.Cmd, error) {
	cmd := build()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd, cmd.Start()
}

// closeInherited drops descriptors that our starter's starter left open, such as a build tool's pipe.
// Go's own are all close-on-exec.
func closeInherited() {
	open, _ := os.ReadDir("/dev/fd")
	for _, entry := range open {
		fd, _ := strconv.Atoi(entry.Name())
		if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); fd > 2 && err == nil && flags&unix.FD_CLOEXEC == 0 {
			syscall.Close(fd)
		}
	}
}
