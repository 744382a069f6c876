//go:build unix

package batch_test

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

	"morphshim/internal/base/cache"
	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
	"morphshim/template"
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

func isRunning(pid string) bool {
	number, _ := strconv.Atoi(pid)
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	return syscall.Kill(number, 0) == nil && !strings.Contains(string(stat), ") Z ") &&
		(stat == nil || strings.Contains(string(stat), "(batch.test)")) // or the number has been reused
}

func (s shimProcess) leavesNothing() {
	s.t.Helper()
	for pid := range strings.FieldsSeq(testkit.Read(s.t, s.dir, "pids")) {
		eventually(s.t, "the end of process "+pid, func() bool { return !isRunning(pid) })
	}
	eventually(s.t, "an empty temporary folder", func() bool {
		left, _ := os.ReadDir(filepath.Join(s.dir, "tmp"))
		drafts, _ := filepath.Glob(filepath.Join(s.dir, ".morphshim-*"))
		return len(left)+len(drafts) == 0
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

// TestKilledRunsResume kills runs at random, among them runs that are resuming. Some words crash the engine
// until the last run.
func TestKilledRunsResume(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for killed := 0; killed < *kills; {
		words, rows := numbered(8000)
		for range random.IntN(4) {
			at := random.IntN(len(words))
			words[at], rows[at] = "crash", row(at, "crash")
		}
		s := newShimProcess(t, words...)
		finished := map[string]bool{}
		for _, habit := range []string{"", "recovered"} {
			for longest, isOver := 20*time.Millisecond, false; !isOver; longest += longest / 3 {
				flags := []string{fake(habit, []string{"buffers", "grandchild", ""}[random.IntN(3)]), "--resume", "--jobs", fmt.Sprint(1 + random.IntN(3))}
				keepsGoing := random.IntN(3) > 0
				if keepsGoing {
					flags = append(flags, "--keep-going")
				}
				signal := []syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT}[random.IntN(4)]
				switch code := s.killAfter(time.Duration(random.Int64N(int64(longest))), signal, flags); {
				case code < 0 || code >= 128:
					killed++
				case code == 0 || code == 1 && habit == "":
					isOver = code == 0 || keepsGoing
				default:
					t.Fatal("a run failed by itself, with exit", code)
				}
				finished = s.checkKept(finished)
			}
		}
		if got := s.rows(); strings.Join(got, "\n") != strings.Join(rows, "\n") {
			t.Fatalf("after %d kills, the %d rows are not those of an unbroken run", killed, len(got))
		}
		s.leavesNothing()
	}
}

func (s shimProcess) killAfter(delay time.Duration, signal os.Signal, flags []string) (code int) {
	cmd := s.command(flags...)
	testkit.Must(s.t, cmd.Start())
	defer time.AfterFunc(delay, func() { cmd.Process.Signal(signal) }).Stop()
	cmd.Wait()
	return cmd.ProcessState.ExitCode()
}

// checkKept fails if the output has lost one of its earlier rows, or has a word's row twice. It returns
// the rows that it has now, with their ms.
func (s shimProcess) checkKept(before map[string]bool) map[string]bool {
	content, _ := os.ReadFile(filepath.Join(s.dir, "out.tsv"))
	now, indexes := map[string]bool{}, map[string]bool{}
	for line := range strings.Lines(string(content)) {
		index, _, _ := strings.Cut(line, "\t")
		if !strings.Contains(line, "\tok\t") || !strings.HasSuffix(line, "\n") {
			continue
		}
		if indexes[index] {
			s.t.Fatalf("index %s has two rows", index)
		}
		now[line], indexes[index] = true, true
	}
	for line := range before {
		if !now[line] {
			s.t.Fatalf("the row %q is lost", line)
		}
	}
	return now
}

func TestSignalEndsAWaitForPipedWords(t *testing.T) {
	s := newShimProcess(t)
	cmd := s.command(fake())
	cmd.Args[5] = "/dev/stdin"
	pipe, err := cmd.StdinPipe()
	testkit.Must(t, err)
	defer pipe.Close()
	testkit.Must(t, cmd.Start())
	eventually(t, "a folder for the copy of the words", func() bool {
		copies, _ := filepath.Glob(filepath.Join(s.dir, "tmp", "*", "*", "words.txt"))
		return len(copies) > 0
	})
	cmd.Process.Signal(syscall.SIGTERM)
	cmd.Wait()
	testkit.Equal(t, "the exit", cmd.ProcessState.ExitCode(), 143)
	s.leavesNothing()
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
		shimtest.Run(t, &template.Engine{}, "batch", filepath.Join(dir, "g"), filepath.Join(dir, "words"), output, fake()).Want(t, exit.BadFile, says)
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
