//go:build unix

package template

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"morphshim/internal/cache"
	"morphshim/internal/exit"
	"morphshim/internal/shimtest"
	"morphshim/internal/testkit"
	"morphshim/internal/textfile"
)

var kills = flag.Int("kills", 25, "how many runs TestKilledRunsResume kills")

// shimProcess is generic-shim as a real process, with a temporary folder of its own.
type shimProcess struct {
	t   *testing.T
	dir string
}

func newShimProcess(t *testing.T, words ...string) shimProcess {
	dir := testkit.Dir(t, textfile.Folder{"g": "-", "words": strings.Join(words, "\n"), "pids": ""})
	testkit.Must(t, os.Mkdir(filepath.Join(dir, "tmp"), 0o777))
	return shimProcess{t, dir}
}

func (s shimProcess) command(flags ...string) *exec.Cmd {
	self, _ := os.Executable()
	cmd := exec.Command(self, append([]string{"-test-role", "generic-shim", "batch", "g", "words", "out.tsv"}, flags...)...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "TMPDIR="+filepath.Join(s.dir, "tmp"), "TEST_PIDS=pids")
	return cmd
}

func (s shimProcess) rows() []string { return testkit.Rows(s.t, filepath.Join(s.dir, "out.tsv")) }

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never happened:", what)
		}
	}
}

func isRunning(pid string) bool {
	number, _ := strconv.Atoi(pid)
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	return syscall.Kill(number, 0) == nil && !strings.Contains(string(stat), ") Z ") &&
		(stat == nil || strings.Contains(string(stat), "(template.test)")) // or the number has been reused
}

func (s shimProcess) leavesNothing() {
	s.t.Helper()
	for pid := range strings.FieldsSeq(testkit.Read(s.t, s.dir, "pids")) {
		eventually(s.t, "the end of process "+pid, func() bool { return !isRunning(pid) })
	}
	eventually(s.t, "an empty temporary folder", func() bool {
		left, _ := os.ReadDir(filepath.Join(s.dir, "tmp"))
		return len(left) == 0
	})
}

func TestSignalsLeaveRowsAndNoProcess(t *testing.T) {
	for signal, code := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGKILL: -1} {
		for _, warm := range []string{"0s", "1m"} {
			s := newShimProcess(t, "a", "b", "hang")
			testkit.Must(t, os.WriteFile(filepath.Join(s.dir, "out.tsv"), []byte("0\ta\t0\tok\tW|a\n"), 0o666))
			cmd := s.command(fake("grandchild"), "--resume", "--keep-warm", warm)
			testkit.Must(t, cmd.Start())
			eventually(t, "rows on disk while the engine hangs", func() bool { return len(s.rows()) == 2 })
			cmd.Process.Signal(signal)
			cmd.Wait()
			testkit.Equal(t, fmt.Sprint("the exit after ", signal), cmd.ProcessState.ExitCode(), code)
			testkit.Equal(t, "rows", s.rows(), []string{row(0, "a"), row(1, "b")})
			s.leavesNothing()
		}
	}
}

func TestTimeoutAndSuccessLeaveNoGrandchild(t *testing.T) {
	for word, code := range map[string]int{"hang": 75, "a": 0} {
		s := newShimProcess(t, word)
		cmd := s.command(fake("grandchild"), "--timeout", "500ms")
		cmd.Run()
		testkit.Equal(t, "the exit", cmd.ProcessState.ExitCode(), code)
		s.leavesNothing()
	}
}

func TestKilledRunsResume(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	words, rows := numbered(20_000)
	for killed := 0; killed < *kills; {
		s := newShimProcess(t, words...)
		for longest := 20 * time.Millisecond; ; longest += longest / 2 {
			cmd := s.command(fake([]string{"buffers", "grandchild", ""}[random.IntN(3)]), "--resume", "--jobs", fmt.Sprint(1+random.IntN(3)))
			signal := []syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT}[random.IntN(4)]
			testkit.Must(t, cmd.Start())
			timer := time.AfterFunc(time.Duration(random.Int64N(int64(longest))), func() { cmd.Process.Signal(signal) })
			err := cmd.Wait()
			if fired := !timer.Stop(); err == nil {
				break
			} else if code := cmd.ProcessState.ExitCode(); !fired || code >= 0 && code < 128 {
				t.Fatal("a run failed by itself:", err)
			}
			killed++
		}
		if got := s.rows(); strings.Join(got, "\n") != strings.Join(rows, "\n") {
			t.Fatalf("after %d kills, the %d rows are not those of an unbroken run", killed, len(got))
		}
		s.leavesNothing()
	}
}

func TestClosedStderrGivesAWholeResult(t *testing.T) {
	s := newShimProcess(t, "slow", "slow")
	read, write, err := os.Pipe()
	testkit.Must(t, err)
	read.Close()
	defer write.Close()
	cmd := s.command(fake())
	cmd.Stdout, cmd.Stderr = write, write
	testkit.Must(t, cmd.Run())
	testkit.Equal(t, "rows", s.rows(), []string{row(0, "slow"), row(1, "slow")})
}

func TestUnwritableOutputFailsClearly(t *testing.T) {
	dir := testkit.Dir(t, textfile.Folder{"g": "-", "words": "a\n"})
	outputs := map[string]string{filepath.Join(dir, "absent", "out.tsv"): "folder does not exist", dir: "is a folder"}
	if runtime.GOOS == "linux" {
		outputs["/dev/full"], outputs["/proc/out.tsv"] = "no space left", "name a writable file"
	}
	for output, says := range outputs {
		shimtest.Run(t, &Engine{}, "batch", filepath.Join(dir, "g"), filepath.Join(dir, "words"), output, fake()).Want(t, exit.BadFile, says)
	}
}

func TestWordsCanComeFromAPipe(t *testing.T) {
	s := newShimProcess(t)
	cmd := s.command(fake())
	cmd.Args[5], cmd.Stdin = "/dev/stdin", strings.NewReader("a\nb\n")
	testkit.Must(t, cmd.Run())
	testkit.Equal(t, "rows", s.rows(), []string{row(0, "a"), row(1, "b")})
	s.leavesNothing()
}

func TestWarmEngineIsPrivateHoldsNoPipeAndLeavesWhenIdle(t *testing.T) {
	s := newShimProcess(t, "a")
	read, write, err := os.Pipe()
	testkit.Must(t, err)
	cmd := s.command(fake(), "--keep-warm", "2s")
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = write, write, []*os.File{write}
	testkit.Must(t, cmd.Run())
	write.Close()
	io.ReadAll(read)
	if !isRunning(strings.TrimSpace(testkit.Read(t, s.dir, "pids"))) {
		t.Error("the caller's pipe closed only when the engine left")
	}
	info, err := os.Stat(filepath.Join(os.Getenv(cache.Variable), "warm"))
	testkit.Must(t, err)
	testkit.Equal(t, "the mode of the sockets' folder", info.Mode().Perm(), 0o700)
	s.leavesNothing()
}
