package shimtest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"morphshim/internal/base/textfile"
	"morphshim/internal/dev/testkit"
)

// Fake is the --engine flag for PlayEngine, which the package's TestMain must have as its role "engine".
func Fake(habits ...string) string { return "--engine=" + testkit.Role("engine", habits...) }

// Row is what PlayEngine gives an ordinary word.
func Row(index int, word string) string { return fmt.Sprint(index, " ", word, " ok W|", word) }

// Plain is a grammar that is not XML, so that every word reaches the engine.
func Plain(t *testing.T) string {
	return filepath.Join(testkit.Dir(t, textfile.Folder{"grammar.txt": "-"}), "grammar.txt")
}

// PlayEngine answers each word with the one morph W. Its habits, and words such as crash, make it misbehave.
func PlayEngine(habits []string) int {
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
			if has("dies") || has("dies-on-reload") && count > 0 {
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
		case verb == "crash" && !has("recovered"), has("dies-third") && count == 3:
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
		case verb == "late": // answered by another thread, while later words go on
			time.AfterFunc(3*time.Second, func() { fmt.Printf("{\"id\":%d,%s}\n", request.ID, answer) })
			defer time.Sleep(4 * time.Second)
			continue
		case verb == "touch":
			os.WriteFile(os.Getenv("TEST_TOUCH"), []byte("changed"), 0o666)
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
