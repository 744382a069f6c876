package lookup

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"morphshim/shims"
)

// inspectFoma refuses what is not a foma binary. flookup follows a loop that reads no input once and
// says nothing, so a transducer with such loops is replaced by a copy in which each loop can also write
// cyclicMark. Just the words that reach a loop then show it.
func inspectFoma(job *shims.Job, transducer string, command []string) ([]string, error) {
	inverse := slices.Contains(command, "-i")
	nets, err := readFoma(transducer, inverse)
	if err != nil {
		return nil, fmt.Errorf("%s is not a foma binary (%w); make one with foma's command: save stack FILE", transducer, err)
	}
	if !slices.ContainsFunc(nets, func(net fomaNet) bool { return len(net.loops) > 0 }) {
		return command, nil
	}
	dir, err := job.TempDir()
	if err != nil {
		return nil, err
	}
	marked := filepath.Join(dir, "marked.fomabin")
	return withTransducer(command, marked), writeMarked(transducer, marked, nets, inverse)
}

// fomaNet is what we need to know of one network in a file.
type fomaNet struct {
	freeSymbol int
	loops      map[int]bool
}

const (
	fomaHeader = "##foma-net 1.0##"
	fomaProps  = "##props##"
	fomaSigma  = "##sigma##"
	fomaStates = "##states##"
	fomaEnd    = "##end##"
)

// eachFomaLine visits a file's lines with the heading of the section that each is in or opens.
func eachFomaLine(path string, visit func(section string, line []byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	buffered := bufio.NewReaderSize(file, 64<<10)
	var text io.Reader = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" { // foma reads both forms
		if text, err = gzip.NewReader(buffered); err != nil {
			return err
		}
	}
	lines, section := bufio.NewScanner(text), fomaEnd
	count := 0
	for ; lines.Scan(); count++ {
		line := lines.Bytes()
		if section == fomaEnd && string(line) != fomaHeader {
			return errors.New("no foma header")
		}
		if len(line) > 0 && line[0] == '#' {
			section = string(line)
		}
		if err := visit(section, line); err != nil {
			return err
		}
	}
	if lines.Err() == nil && (section != fomaEnd || count == 0) {
		return errors.New("it ends early")
	}
	return lines.Err()
}

// fomaArc is a line of the states section, in which a repeated state or symbol is left out.
type fomaArc struct {
	state, upper, lower, target int
	opensState                  bool
}

func (a *fomaArc) read(line []byte) error {
	var n [5]int
	count := 0
	for field := range strings.SplitSeq(string(line), " ") {
		number, err := strconv.Atoi(field)
		if err != nil || count == len(n) {
			return errors.New("a malformed arc")
		}
		n[count] = number
		count++
	}
	switch count {
	case 2:
		*a = fomaArc{a.state, n[0], n[0], n[1], false}
	case 3:
		*a = fomaArc{a.state, n[0], n[1], n[2], false}
	case 4:
		*a = fomaArc{n[0], n[1], n[1], n[2], true}
	case 5:
		*a = fomaArc{n[0], n[1], n[2], n[3], true}
	default:
		return errors.New("a malformed arc")
	}
	return nil
}

func readFoma(path string, inverse bool) ([]fomaNet, error) {
	var nets []fomaNet
	var arc fomaArc
	freeSymbol, silent := 3, silentArcs{} // symbols 0 to 2 are foma's own
	err := eachFomaLine(path, func(section string, line []byte) error {
		switch {
		case section == fomaEnd:
			nets = append(nets, fomaNet{freeSymbol, silent.loopStates()})
			freeSymbol, silent = 3, silentArcs{}
		case string(line) == section:
		case section == fomaSigma:
			number, _, _ := strings.Cut(string(line), " ")
			symbol, _ := strconv.Atoi(number)
			freeSymbol = max(freeSymbol, symbol+1)
		case section == fomaStates:
			if err := arc.read(line); err != nil {
				return err
			}
			if inverse && arc.upper == 0 || !inverse && arc.lower == 0 {
				silent[arc.state] = append(silent[arc.state], arc.target)
			}
		}
		return nil
	})
	return nets, err
}

func writeMarked(source, path string, nets []fomaNet, inverse bool) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	var arc fomaArc
	err = eachFomaLine(source, func(section string, line []byte) error {
		if len(nets) == 0 {
			return errors.New(source + " changed while it was being read; run again")
		}
		net, isHeading := nets[0], string(line) == section
		if section == fomaProps && !isHeading {
			line = withExtraArcs(string(line), len(net.loops))
		}
		if section == fomaStates && isHeading {
			fmt.Fprintf(out, "%d %s\n", net.freeSymbol, cyclicMark)
		}
		fmt.Fprintf(out, "%s\n", line)
		if section == fomaStates && !isHeading && arc.read(line) == nil && arc.opensState && net.loops[arc.state] {
			upper, lower := net.freeSymbol, 0
			if inverse {
				upper, lower = lower, upper
			}
			fmt.Fprintln(out, upper, lower, arc.state)
		}
		if section == fomaEnd {
			nets = nets[1:]
		}
		return nil
	})
	return errors.Join(err, out.Flush(), file.Close())
}

// withExtraArcs corrects a props line: its counts grow, and its arcs are no longer known to be sorted.
func withExtraArcs(props string, extra int) []byte {
	const arcCount, lineCount, sortedBits = 1, 3, 11
	fields := strings.Split(props, " ")
	for i, field := range fields {
		number, _ := strconv.Atoi(field)
		switch i {
		case arcCount, lineCount:
			fields[i] = strconv.Itoa(number + extra)
		case sortedBits:
			fields[i] = strconv.Itoa(number & 3)
		}
	}
	return []byte(strings.Join(fields, " "))
}
