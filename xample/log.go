package xample

import (
	"bufio"
	"bytes"
	"regexp"
	"strconv"
	"strings"
)

// loadLog is what XAmple prints up to its first word. A constraint that it could not read is dropped, and
// only this log says so, so anything unexpected in it is a fault.
type loadLog struct {
	started, loaded bool
	faults          []string
}

var routineLine = regexp.MustCompile(`^(Version \d|\s+AMPLE with extensions|\S+( test)? version compiled|Compiled |\s+Analysis Performed|` +
	`Control files, dictionary|\s+from file |(adctl\.txt|cd\.tab|ordc\.tab|lex\.txt|intx\.ctl)$|\s+Grammar file used|Input  file|$)`)

const maxFaultLines = 20

func readLoadLog(lines *bufio.Reader) (log loadLog) {
	for inLetters := false; ; {
		line, err := lines.ReadSlice('\n')
		text := strings.TrimRight(string(line), " \r\n")
		switch {
		case strings.HasPrefix(text, "XAMPLE: A Morphological Parser"):
			log.started = true
		case strings.HasPrefix(text, "Output file:"):
			log.loaded = true
			return log
		case strings.Contains(text, "as word-formation characters"):
			inLetters = true
		case inLetters && strings.TrimLeft(text, " \t") != text, routineLine.MatchString(text):
		case len(log.faults) < maxFaultLines:
			inLetters = false
			log.faults = append(log.faults, strings.ToValidUTF8(text, "\uFFFD"))
		}
		if err != nil && err != bufio.ErrBufferFull {
			return log
		}
	}
}

// gaveUp reads the rest of the log, and reports whether the word grammar abandoned a parse, which XAmple
// counts as a rejection.
func gaveUp(lines *bufio.Reader) (found bool) {
	for {
		line, err := lines.ReadSlice('\n')
		found = found || len(line) > 0 && !bytes.HasPrefix(line[1:], []byte("F: ")) &&
			(bytes.Contains(line, []byte("Out of memory after")) || bytes.Contains(line, []byte("Out of time after")))
		if err != nil && err != bufio.ErrBufferFull {
			return found
		}
	}
}

var entryNumber = regexp.MustCompile(`(?m)in entry: (\d+)$`)

// withMorphnames names the entries that XAmple's messages give by their number in our copy.
func withMorphnames(message string, entries []*entry) string {
	return entryNumber.ReplaceAllStringFunc(message, func(match string) string {
		if number, err := strconv.Atoi(entryNumber.FindStringSubmatch(match)[1]); err == nil && number < len(entries) {
			return "in entry: " + entries[number].morphname
		}
		return match
	})
}
