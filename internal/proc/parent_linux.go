package proc

import "syscall"

// dieWithParent covers the moment between starting a child and telling the reaper of it.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
