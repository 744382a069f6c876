package lookup

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"

	"morphshim/internal/base/exit"
	"morphshim/internal/shim/batch"
	"morphshim/internal/shim/spelling"
)

// inspectLttoolbox reads the whole file, because lt-proc takes any bytes for a transducer and fills
// memory on a loop that reads no input.
func inspectLttoolbox(_ *batch.Job, tool Tool, transducer string) (inspection, error) {
	data, err := os.ReadFile(transducer)
	if err != nil {
		return inspection{}, err
	}
	facts, ok := readLttoolbox(data)
	if !ok {
		return inspection{}, fmt.Errorf("%s is not a whole lttoolbox transducer; compile one with: lt-comp lr DICTIONARY FILE", transducer)
	}
	if facts.loops {
		return inspection{}, exit.Protocol.Errorf("%s has a loop that reads no input, on which lt-proc would fill memory; remove the loop", transducer)
	}
	var options []string
	if facts.writesStar { // only a weight tells the analysis *ka from the unknown word ka
		options = append(options, "--show-weights")
	}
	if facts.compounds && !tool.ownCommand {
		options = append(options, "--decompose-nouns")
	}
	command := slices.Insert(slices.Clone(tool.Command), len(tool.Command)-1, options...)
	return inspection{command: command, alphabet: facts.alphabet, mayGiveUp: facts.compounds}, nil
}

type lttoolboxFacts struct {
	loops, writesStar bool
	compounds         bool // it has the marks that lt-proc -e joins words by
	alphabet          spelling.Alphabet
}

var compoundMark = regexp.MustCompile(`^([:@]co(mpound)?:|compound-)(only-L|R)$`)

func readLttoolbox(data []byte) (facts lttoolboxFacts, ok bool) {
	r := &lttoolboxReader{data: data}
	if flags, found := r.header("LTTB"); !found || flags {
		return facts, false
	}
	r.text() // letters
	tags := r.count()
	for range tags {
		if compoundMark.MatchString(r.text()) {
			facts.compounds = true
		}
	}
	facts.alphabet = spelling.Alphabet{}
	readsNothing := make([]bool, r.count())
	for pair := range readsNothing {
		input, output := r.number()-tags, r.number()-tags
		readsNothing[pair] = input == 0
		facts.alphabet[rune(input)] = true
		facts.writesStar = facts.writesStar || output == '*'
	}
	sections := r.count()
	for range sections {
		r.text() // name
		facts.loops = r.section(readsNothing).hasLoop() || facts.loops
	}
	return facts, !r.broken && sections > 0
}

type lttoolboxReader struct {
	data   []byte
	broken bool
}

func (r *lttoolboxReader) section(readsNothing []bool) graph {
	weighted, _ := r.header("LTTD")
	r.number() // initial state
	for range r.count() {
		r.number() // final state
		r.skipWeight(weighted)
	}
	silent := graph{}
	states := r.count()
	for state := range states {
		pair := 0
		for range r.count() {
			pair += r.number()
			target := (state + r.number()) % states
			r.skipWeight(weighted)
			if pair >= len(readsNothing) {
				r.data, r.broken = nil, true
			} else if readsNothing[pair] {
				silent[state] = append(silent[state], target)
			}
		}
	}
	return silent
}

// header reads a magic word and eight bytes of flags, and reports whether any flag is set.
func (r *lttoolboxReader) header(magic string) (flags, found bool) {
	const size = 12
	if len(r.data) < size || !bytes.HasPrefix(r.data, []byte(magic)) {
		return false, false
	}
	flags = !bytes.Equal(r.data[len(magic):size], make([]byte, size-len(magic)))
	r.data = r.data[size:]
	return flags, true
}

// number reads an integer whose first two bits count its further bytes.
func (r *lttoolboxReader) number() int {
	if len(r.data) == 0 || len(r.data) <= int(r.data[0]>>6) {
		r.data, r.broken = nil, true
		return 0
	}
	size, number := int(r.data[0]>>6)+1, int(r.data[0]&0x3f)
	for _, b := range r.data[1:size] {
		number = number<<8 | int(b)
	}
	r.data = r.data[size:]
	return number
}

// count is a number of things still to come, each at least a byte long.
func (r *lttoolboxReader) count() int {
	count := r.number()
	if count > len(r.data) {
		r.data, r.broken = nil, true
		return 0
	}
	return count
}

func (r *lttoolboxReader) text() string {
	var text []rune
	for range r.count() {
		text = append(text, rune(r.number()))
	}
	return string(text)
}

// skipWeight passes a mantissa and an exponent, each of one number or, when large, two.
func (r *lttoolboxReader) skipWeight(weighted bool) {
	for i := 0; weighted && i < 2; i++ {
		if r.number() >= 1<<26 {
			r.number()
		}
	}
}
