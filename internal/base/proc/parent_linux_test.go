package proc

import (
	"os/exec"
	"syscall"
	"testing"
	"time"
)

func TestOnlyMarkedProcessesAreKilled(t *testing.T) {
	start := func(mark string) *exec.Cmd {
		cmd := exec.Command("sleep", "30")
		cmd.Env, cmd.SysProcAttr = []string{mark}, &syscall.SysProcAttr{Setsid: true}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		return cmd
	}
	mark := MarkVariable + "=" + t.TempDir()
	marked, other := start(mark), start(mark+"x")
	time.Sleep(50 * time.Millisecond) // the kernel shows the environment a moment after Start returns
	killMarked(mark)
	other.Process.Signal(syscall.SIGTERM)
	for cmd, want := range map[*exec.Cmd]string{marked: "signal: killed", other: "signal: terminated"} {
		if err := cmd.Wait(); err == nil || err.Error() != want {
			t.Errorf("%v: got %v, want %s", cmd.Env, err, want)
		}
	}
}
