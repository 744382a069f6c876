package xample

import (
	"bufio"
	"io"
	"regexp"
	"strings"
)

// xampleLog reads what XAmple says while it loads and parses. Its exit status and output show neither
// a rule that it has dropped nor a search that it has given up: only the log does.
type xampleLog struct {
	lines *bufio.Reader
}

func newLog(from io.Reader) xampleLog { return xampleLog{bufio.NewReaderSize(from, 64<<10)} }

// next returns a line, or the next part of a very long one.
func (l xampleLog) next() (line string, ok bool) {
	bytes, err := l.lines.ReadSlice('\n')
	return strings.TrimRight(string(bytes), " \r\n"), len(bytes) > 0 || err == nil
}

// loading is the log up to XAmple's first word.
type loading struct {
	started, loaded bool
	warnings        messages // XAmple goes on, and its answers stand
	dropped         messages // it goes on without a test or rule
	faults          messages // it could not read a file
}

// messages keeps the first few of what may be one for each entry.
type messages struct {
	first []string
	count int
}

const maxMessages = 20

func (m *messages) add(text string) {
	if m.count++; m.count <= maxMessages {
		m.first = append(m.first, text)
	}
}

var (
	routineLine = regexp.MustCompile(`^(Version \d|\s+AMPLE with extensions|\S+( test)? version compiled|Compiled |\s*Analysis Performed|` +
		`Control files, dictionary|\s+from file |(adctl\.txt|cd\.tab|ordc\.tab|dictionary\d+\.txt|intx\.ctl)$|\s+Grammar file used|Input +file|` +
		`AMPLE (Error )?Message:|\s+\w+ DICTIONARY: Load(ing|ed) |\s+\d+ changes? loaded|$)`)
	// startsMessage tells a new message from the further lines of one.
	startsMessage = regexp.MustCompile(`^([A-Z][A-Z -]+( \d+)?:|Warning:|Cannot |Error |Empty )`)
	// droppedRule matches the messages, in XAmple's source, after which a test or rule is left out.
	droppedRule = regexp.MustCompile(`<<ERROR DETECTED|TEST: \S+ (not|already) defined|(parse|syntax) error|` +
		`Missing morphname in|PAIR: (Missing|Undefined) category|Invalid (change definition|environment in change)|ENVIRONMENT:|` +
		`CO-OCCUR(RENCE)?: (Missing|Undefined|Empty list)|environment constraints may not cross|` +
		`^WARNING (52[4-7]|53[458]|541)`) // the word grammar's: a rule, or a constraint of one
	unreadFile = regexp.MustCompile(`^(Cannot open|Error (reading|loading)|Empty dictionary codes)|Empty code table|^ERROR \d+`)
)

func (l xampleLog) readLoading(result *loading) {
	message := ""
	endMessage := func() {
		switch {
		case unreadFile.MatchString(message):
			result.faults.add(message)
		case droppedRule.MatchString(message):
			result.dropped.add(message)
		case message != "":
			result.warnings.add(message)
		}
		message = ""
	}
	defer endMessage()
	for inLetters := false; ; {
		line, ok := l.next()
		isIndented := strings.TrimLeft(line, " \t") != line
		switch {
		case !ok:
			return
		case strings.Contains(line, "A Morphological Parser for"):
			result.started = true
		case strings.HasPrefix(line, "Output file:"):
			result.loaded = true
			return
		case strings.Contains(line, "as word-formation characters"):
			inLetters = true
		case inLetters && isIndented, routineLine.MatchString(line):
		case message == "" || startsMessage.MatchString(line):
			endMessage()
			inLetters, message = false, line
		case len(message) < maxMessageBytes || droppedRule.MatchString(line) || unreadFile.MatchString(line):
			message += "\n" + line
		}
	}
}

const maxMessageBytes = 4 << 10

// readParsing reads the rest of the log. XAmple logs each token that fails, so the filler after a token
// marks where that token's lines end. For each filler, gaveUp is told whether the word grammar abandoned
// a parse since the last one, which XAmple counts as a rejection.
func (l xampleLog) readParsing(gaveUp chan<- bool, warnings *numberedMessages) {
	defer close(gaveUp)
	abandoned := false
	for line, ok := l.next(); ok; line, ok = l.next() {
		switch {
		case strings.Contains(line, "F: "+filler):
			select {
			case gaveUp <- abandoned:
			default: // it has room for every filler that was sent
			}
			abandoned = false
		case strings.Contains(line, "Out of memory after") || strings.Contains(line, "Out of time after"):
			abandoned = true
		default:
			warnings.read(line)
		}
	}
}

// numberedMessages picks out what the word grammar says, such as WARNING 512: and its text on the next line.
type numberedMessages struct {
	say     func(string)
	heading string
	partial []byte
}

var numberedHeading = regexp.MustCompile(`^(WARNING|ERROR) \d+.*:$`)

func (m *numberedMessages) read(line string) {
	if m.heading != "" {
		m.say(m.heading + " " + strings.TrimSpace(line))
		m.heading = ""
	} else if strings.HasSuffix(line, ":") && numberedHeading.MatchString(line) {
		m.heading = line
	}
}

func (m *numberedMessages) Write(data []byte) (int, error) {
	for _, b := range data {
		if b == '\n' {
			m.read(strings.TrimRight(string(m.partial), "\r"))
			m.partial = m.partial[:0]
		} else if len(m.partial) < maxMessageBytes {
			m.partial = append(m.partial, b)
		}
	}
	return len(data), nil
}
