package testkit

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A recording is a file with what a real engine did: its exit status, stdout, stderr and output file, a
// line of each to a quoted line.

// sourceLine is the part of a .NET stack trace that depends on where the engine was built.
var sourceLine = regexp.MustCompile(` in \S+:line \d+`)

// Recording is the tests' -record flag.
var Recording = flag.Bool("record", false, "record the real engines into testdata")

// Engine is the path of the real engine in the variable if that is set, and otherwise of the role, which
// must call Play. Its recordings are in the folder of that name in testdata.
func Engine(t testing.TB, variable, role, folder string) string {
	t.Helper()
	if real := realEnvironment[variable]; real != "" && !*Recording {
		return real
	}
	recordings, err := filepath.Abs(filepath.Join("testdata", folder))
	Must(t, err)
	t.Setenv("TEST_RECORDINGS", recordings)
	if *Recording {
		t.Setenv("TEST_RECORD_FROM", Need(t, variable))
	}
	return RoleProgram(t, role)
}

// Play stands in for an engine that writes the file output. The recording is found by input, which is all
// that the engine would read, so that it never answers for anything else.
func Play(input, output string, command func(real string) *exec.Cmd) int {
	hash := sha256.Sum256([]byte(input))
	path := filepath.Join(os.Getenv("TEST_RECORDINGS"), fmt.Sprintf("%x", hash[:6]))
	if real := os.Getenv("TEST_RECORD_FROM"); real != "" {
		record(path, command(real), output)
	}
	return replay(path, output)
}

// record runs a program that writes the file output, and saves its recording.
func record(path string, cmd *exec.Cmd, output string) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.Run()
	code := cmd.ProcessState.ExitCode()
	if code < 0 {
		code = 134 // as a shell reports an abort
	}
	text := fmt.Sprintf("exit %q\n", strconv.Itoa(code))
	var written []byte
	if output != os.DevNull {
		var missing error
		if written, missing = os.ReadFile(output); missing == nil {
			text += "file \"\"\n"
			os.Remove(output)
		}
	}
	dir, _ := os.Getwd()
	for i, content := range [][]byte{stdout.Bytes(), stderr.Bytes(), written} {
		portable := sourceLine.ReplaceAllString(strings.ReplaceAll(string(content), dir, "."), "")
		text += quoteRuns([]string{"stdout", "stderr", "file"}[i], portable)
	}
	os.MkdirAll(filepath.Dir(path), 0o777)
	os.WriteFile(path, []byte(text), 0o666)
}

// quoteRuns writes each line with the number of times that it repeats. XAmple's output repeats by record.
func quoteRuns(stream, content string) (text string) {
	parts := strings.SplitAfter(content, "\n")
	if stream == "file" && strings.Contains(content, "\n\n") {
		parts = strings.SplitAfter(content, "\n\n")
	}
	for len(parts) > 0 && parts[0] != "" {
		repeats := 1
		for repeats < len(parts) && parts[repeats] == parts[0] {
			repeats++
		}
		text += fmt.Sprintf("%s %q %d\n", stream, parts[0], repeats)
		parts = parts[repeats:]
	}
	return text
}

// replay does what a recording says, writing the file a few bytes at a time, and returns its exit status.
func replay(path, output string) (code int) {
	text, err := os.ReadFile(path)
	if err != nil {
		fmt.Fprintln(os.Stderr, "no recording for this input; run the test with -record and the real engines:", err)
		return 99
	}
	streams := map[string]string{}
	for line := range strings.Lines(string(text)) {
		stream, content, repeats := "", "", 1
		fmt.Sscanf(line, "%s %q %d", &stream, &content, &repeats)
		streams[stream] += strings.Repeat(content, repeats)
	}
	if content, written := streams["file"]; written {
		file, _ := os.Create(output)
		defer func() {
			for rest := content; rest != ""; rest = rest[min(len(rest), 37):] {
				file.WriteString(rest[:min(len(rest), 37)])
			}
		}()
	}
	os.Stdout.WriteString(streams["stdout"])
	os.Stderr.WriteString(streams["stderr"])
	code, _ = strconv.Atoi(streams["exit"])
	return code
}
