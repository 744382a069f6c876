//go:build unix

package proc

import (
	"os/exec"
	"sync"
	"syscall"
)

// tree is a process group. It has its own session, so a program that prompts on /dev/tty finds none.
type tree struct {
	group int
	once  sync.Once
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	startReaper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	tellReaper(duty{Group: cmd.Process.Pid})
	return &tree{group: cmd.Process.Pid}, nil
}

// kill acts once, because a group's number is free for reuse afterwards.
func (t *tree) kill() {
	t.once.Do(func() {
		killGroup(t.group)
		tellReaper(duty{Group: t.group, Done: true})
	})
}

func killGroup(group int) { syscall.Kill(-group, syscall.SIGKILL) }

func startDetached(build func() *exec.Cmd) (*exec.Cmd, error) {
	cmd := build()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd, cmd.Start()
}
