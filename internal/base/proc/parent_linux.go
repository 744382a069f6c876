package proc

import (
	"bytes"
	"os"
	"strconv"
	"syscall"
)

// Both functions cover the moment between starting a child and telling the reaper its number.

func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// killMarked ends the groups of the processes that have this entry in their environment.
func killMarked(mark string) {
	processes, _ := os.ReadDir("/proc")
	for _, process := range processes {
		pid, _ := strconv.Atoi(process.Name())
		environment, _ := os.ReadFile("/proc/" + process.Name() + "/environ")
		if group, err := syscall.Getpgid(pid); err == nil && pid > 0 && bytes.Contains(environment, []byte(mark+"\x00")) {
			killGroup(group)
		}
	}
}
