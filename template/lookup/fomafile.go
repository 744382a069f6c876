package lookup

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"

	"morphshim/internal/shim/spelling"
)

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
	opensState, isFinal         bool
}

func (a *fomaArc) read(line []byte) error {
	var n [5]int
	count := 0
	for field := range bytes.SplitSeq(line, []byte(" ")) {
		number, err := strconv.Atoi(string(field))
		if err != nil || count == len(n) {
			return errors.New("a malformed arc")
		}
		n[count] = number
		count++
	}
	switch count {
	case 2:
		*a = fomaArc{a.state, n[0], n[0], n[1], false, a.isFinal}
	case 3:
		*a = fomaArc{a.state, n[0], n[1], n[2], false, a.isFinal}
	case 4:
		*a = fomaArc{n[0], n[1], n[1], n[2], true, n[3] == 1}
	case 5:
		*a = fomaArc{n[0], n[1], n[2], n[3], true, n[4] == 1}
	default:
		return errors.New("a malformed arc")
	}
	return nil
}

// fomaNet is what we need to know of one network in a file.
type fomaNet struct {
	inverse               bool          // its upper side is the input
	flags                 map[int]*flag // by symbol
	freeSymbol, freeState int
	alphabet              spelling.Alphabet
	silent                []silentArc
}

func (n *fomaNet) sides(arc fomaArc) (input, output int) {
	if n.inverse {
		return arc.upper, arc.lower
	}
	return arc.lower, arc.upper
}

func (n *fomaNet) isSilent(arc fomaArc) bool {
	input, _ := n.sides(arc)
	return input == fomaEpsilon || n.flags[input] != nil
}

// foma's own symbols.
const (
	fomaEpsilon   = 0
	fomaFirstFree = 3
)

func readFoma(path string, inverse bool) ([]*fomaNet, error) {
	var nets []*fomaNet
	var net *fomaNet
	var arc fomaArc
	err := eachFomaLine(path, func(section string, line []byte) error {
		switch {
		case section == fomaHeader && string(line) == section:
			net = &fomaNet{inverse: inverse, freeSymbol: fomaFirstFree, alphabet: spelling.Alphabet{}, flags: map[int]*flag{}}
			nets = append(nets, net)
		case string(line) == section:
		case section == fomaSigma:
			number, text, _ := strings.Cut(string(line), " ")
			symbol, _ := strconv.Atoi(number)
			net.freeSymbol = max(net.freeSymbol, symbol+1)
			net.alphabet.Add(text)
			if f := readFlag(symbol, text); f != nil {
				net.flags[symbol] = f
			}
		case section == fomaStates:
			if err := arc.read(line); err != nil {
				return err
			}
			net.freeState = max(net.freeState, arc.state+1)
			if input, output := net.sides(arc); net.isSilent(arc) {
				net.silent = append(net.silent, silentArc{arc.state, arc.target, net.flags[input], output != fomaEpsilon && net.flags[output] == nil})
			}
		}
		return nil
	})
	return nets, err
}
