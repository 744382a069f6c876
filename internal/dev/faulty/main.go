// Faulty is an engine with the faults that it is told to have, for testing what judges an engine.
//
//	faulty STATE HABIT... batch GRAMMAR WORDS OUTPUT    obeys the contract
//	faulty STATE HABIT...                               speaks the wire format, and can stay resident
//
// A grammar whose text starts with "habits:" lists further ones. Every word is FISH twice and SNOW once. A fault
// strikes the words whose bytes sum to a multiple of 16, such as p. A weakness shows on those that sum to one more,
// such as q.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type engine struct {
	state  string // a folder for counts
	habits []string
}

func main() {
	e, args := engine{os.Args[1], os.Args[2:]}, os.Args
	if at := slices.Index(args, "batch"); at >= 0 {
		e.load(args[at+1]).batch(args[at+2], args[at+3])
	} else {
		e.converse()
	}
}

func (e engine) load(grammar string) engine {
	text, _ := os.ReadFile(grammar)
	if habits, found := strings.CutPrefix(string(text), "habits:"); found {
		e.habits = slices.Concat(e.habits, strings.Fields(habits))
		e.state = filepath.Join(e.state, filepath.Base(grammar))
	}
	os.MkdirAll(e.state, 0o777)
	return e
}

// count is 0 the first time that it is called with a name, in any process.
func (e engine) count(name string) int64 {
	file, _ := os.OpenFile(filepath.Join(e.state, fmt.Sprintf("%x", name)), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	defer file.Close()
	info, _ := file.Stat()
	file.WriteString("x")
	return info.Size()
}

// parse returns the one id of each analysis. The status is empty if the word is to have no row.
func (e engine) parse(word string) (status string, ids []string) {
	has, sum := func(habit string) bool { return slices.Contains(e.habits, habit) }, 0
	for _, b := range []byte(word) {
		sum += int(b)
	}
	isWeak, strikes := sum%16 == 1, sum%16 == 0 && (!has("seldom") || e.count(word)%5 == 0)
	switch {
	case isWeak && has("varies") && (e.count(word)%2 == 0) != has("out-of-step"), strikes && has("wrong"):
		return "ok", []string{"CAT", "FISH", "FISH"}
	case isWeak && has("pauses") && e.count("pause") == 0, strikes && has("hang"):
		time.Sleep(time.Hour)
	case isWeak && has("crashes"), strikes && has("crash"):
		os.Exit(3)
	case isWeak && has("refuses"):
		os.Exit(78)
	case strikes && has("duplicate-lost"):
		return "ok", []string{"FISH", "SNOW"}
	case strikes && has("duplicate-added"):
		return "ok", []string{"FISH", "FISH", "SNOW", "SNOW"}
	case strikes && has("status"):
		return "SKIPPED", nil
	case strikes && has("no-row"):
		return "", nil
	}
	return "ok", []string{"FISH", "FISH", "SNOW"}
}

func (e engine) batch(wordsPath, outputPath string) {
	words, _ := os.ReadFile(wordsPath)
	output, _ := os.Create(outputPath)
	for index, word := range strings.Fields(string(words)) {
		status, ids := e.parse(word)
		signature := "-"
		if len(ids) > 0 {
			signature = strings.Join(ids, "|w;") + "|w"
		}
		if status != "" {
			fmt.Fprintf(output, "%d\t%s\t0\t%s\t%s\n", index, word, status, signature)
		}
	}
}

func (e engine) converse() {
	loaded, replies := e, json.NewEncoder(os.Stdout)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var request struct {
			Op, Grammar, Word string
			ID                int
		}
		json.Unmarshal(lines.Bytes(), &request)
		if request.Op == "load" {
			loaded = e.load(request.Grammar)
			replies.Encode(map[string]any{"protocol": 1, "reload": true, "check_alphabet": false})
			continue
		}
		status, ids := loaded.parse(request.Word)
		var analyses []any
		for _, id := range ids {
			analyses = append(analyses, map[string]any{"morphs": []string{id}, "shape": "w"})
		}
		if status == "ok" {
			replies.Encode(map[string]any{"id": request.ID, "analyses": analyses})
		} else if status != "" {
			replies.Encode(map[string]any{"id": request.ID, "skipped": true})
		}
	}
}
