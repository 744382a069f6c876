//go:build unix && !linux

package proc

import "syscall"

// dieWithParent has no counterpart here; the reaper alone does the job.
func dieWithParent(*syscall.SysProcAttr) {}

func killMarked(string) {}
