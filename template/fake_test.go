package template

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"morphshim/internal/batch"
	"morphshim/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.Main(m, map[string]func([]string) int{
		"engine": playEngine,
		"tool":   playTool,
		"sleeper": func([]string) int {
			time.Sleep(time.Minute)
			return 0
		},
		"generic-shim": func(args []string) int {
			os.Args = append([]string{"generic-shim"}, args...)
			batch.Main(&Engine{})
			return 0
		},
	})
}

func fake(habits ...string) string { return "--engine=" + testkit.Role("engine", habits...) }

// playEngine answers each word with the one morph W. Its habits, and words such as crash, make it misbehave.
func playEngine(habits []string) int {
	has := func(habit string) bool { return slices.Contains(habits, habit) }
	if log := os.Getenv("TEST_PIDS"); log != "" {
		pids := fmt.Sprintln(os.Getpid())
		if self, _ := os.Executable(); has("grandchild") {
			child := exec.Command(self, "-test-role", "sleeper")
			child.Stdout = os.Stdout
			child.Start()
			pids += fmt.Sprintln(child.Process.Pid)
		}
		file, _ := os.OpenFile(log, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
		file.WriteString(pids)
	}
	out := bufio.NewWriterSize(os.Stdout, 1<<20)
	defer out.Flush()
	var held []string
	lines := bufio.NewScanner(os.Stdin)
	for count := 0; lines.Scan(); count++ {
		var request struct {
			Op, Word, Grammar string
			ID                int
			Morpher           map[string]any
		}
		json.Unmarshal(lines.Bytes(), &request)
		if request.Op == "load" {
			if has("dies") {
				return 3
			}
			reply := `{"protocol":1,"settings":["MaxRoots"],"reload":true,"verbs":["why-not"]}`
			if at := slices.IndexFunc(habits, func(h string) bool { return strings.HasPrefix(h, "load=") }); at >= 0 {
				reply = strings.ReplaceAll(habits[at][len("load="):], "'", `"`)
			}
			if fmt.Fprintln(out, reply); !has("silent") {
				out.Flush()
			}
			os.Setenv("TEST_LOADED", fmt.Sprint(request.Morpher["MaxRoots"], " ", request.Grammar))
			continue
		}
		answer := `"analyses":[{"morphs":["W"]}]`
		switch verb, argument, _ := strings.Cut(request.Word, "="); {
		case verb == "crash", has("dies-third") && count == 3:
			os.Exit(3)
		case request.Op == "why-not":
			answer = `"result":"rejected","failure":{"kind":"stem_name","hc_reason":"BoundRoot"},"notes":"n"`
		case verb == "quit":
			return 0
		case verb == "hang":
			time.Sleep(time.Minute)
		case verb == "slow":
			fmt.Fprintln(os.Stderr, "thinking")
			time.Sleep(50 * time.Millisecond)
		case verb == "omit":
			continue
		case verb == "repeat":
			fmt.Fprintf(out, "{\"id\":%d,%s}\n", request.ID, answer)
		case verb == "flood":
			for out.Flush() == nil {
				out.WriteString(strings.Repeat(map[bool]string{true: "\n", false: "x"}[argument == "blank"], 1<<16))
			}
		case verb == "reply":
			answer = argument
		case verb == "env":
			id, _ := json.Marshal(os.Getenv(argument))
			answer = fmt.Sprintf(`"analyses":[{"morphs":[%s],"shape":""}]`, id)
		case verb == "pid":
			answer = fmt.Sprintf(`"analyses":[{"morphs":["%d"]}]`, os.Getpid())
		case has("echo"):
			id, _ := json.Marshal(request.Word)
			answer = fmt.Sprintf(`"analyses":[{"morphs":[%s]}]`, id)
		}
		reply := fmt.Sprintf("{\"id\":%d,%s}\n", request.ID, answer)
		if has("reverses") {
			held = append(held, reply)
		} else if out.WriteString(reply); !has("buffers") {
			out.Flush()
		}
	}
	for _, reply := range slices.Backward(held) {
		out.WriteString(reply)
	}
	if has("fails-last") {
		return 4
	}
	return 0
}

// playTool is a line-oriented tool that buffers, splits at spaces and folds case.
func playTool([]string) int {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	tokens := bufio.NewScanner(os.Stdin)
	for tokens.Split(bufio.ScanWords); tokens.Scan(); {
		if token := strings.ToLower(tokens.Text()); token == "crash" {
			os.Exit(3)
		} else if token != "omit" {
			fmt.Fprintf(out, "%s\tW\n\n", token)
		}
	}
	return 0
}
