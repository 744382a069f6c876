package proc

import (
	"os"
	"os/exec"
)

const helperVariable = "MORPHSHIM_HELPER"

// RunIfHelper turns this process into the named helper if StartHelper started it as that. Call it from
// init, so that every binary which needs the helper can also be it.
func RunIfHelper(name string, helper func()) {
	if os.Getenv(helperVariable) == name {
		os.Unsetenv(helperVariable)
		closeInherited()
		helper()
		Exit(0)
	}
}

// HelperEnv is the variable that makes a binary the named helper.
func HelperEnv(name string) string { return helperVariable + "=" + name }

// StartHelper starts a copy of this binary that outlives us, and returns the pipe to its stdin. It has
// none of our other streams.
func StartHelper(name string) (*exec.Cmd, *os.File, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	helperStdin, pipe, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer helperStdin.Close()
	cmd, err := startDetached(func() *exec.Cmd {
		cmd := exec.Command(self)
		cmd.Env = append(os.Environ(), HelperEnv(name), MarkVariable+"=") // it belongs to no tree
		cmd.Stdin = helperStdin
		return cmd
	})
	if err != nil {
		pipe.Close()
		return nil, nil, err
	}
	return cmd, pipe, nil
}
