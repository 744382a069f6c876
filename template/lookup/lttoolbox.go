package lookup

import (
	"bytes"
	"fmt"
	"os"
	"slices"

	"morphshim/internal/exit"
	"morphshim/shims"
)

// inspectLttoolbox reads the whole file, because lt-proc takes any bytes for a transducer and fills
// memory on a loop that reads no input.
func inspectLttoolbox(_ *shims.Job, transducer string, command []string) ([]string, error) {
	data, err := os.ReadFile(transducer)
	if err != nil {
		return nil, err
	}
	facts, ok := readLttoolbox(data)
	switch {
	case !ok:
		return nil, fmt.Errorf("%s is not a whole lttoolbox transducer; compile one with: lt-comp lr DICTIONARY FILE", transducer)
	case facts.loops:
		return nil, exit.Protocol.Errorf("%s has a loop that reads no input, on which lt-proc would fill memory; remove the loop", transducer)
	case facts.writesStar: // only a weight tells the analysis *ka from the unknown word ka
		return slices.Insert(slices.Clone(command), len(command)-1, "--show-weights"), nil
	}
	return command, nil
}

type lttoolboxFacts struct{ loops, writesStar bool }

func readLttoolbox(data []byte) (facts lttoolboxFacts, ok bool) {
	r := &lttoolboxReader{data: data}
	if flags, found := r.header("LTTB"); !found || flags {
		return facts, false
	}
	r.skipNumbers() // letters
	tags := r.count()
	for range tags {
		r.skipNumbers()
	}
	readsNothing := make([]bool, r.count())
	for pair := range readsNothing {
		input, output := r.number()-tags, r.number()-tags
		readsNothing[pair] = input == 0
		facts.writesStar = facts.writesStar || output == '*'
	}
	sections := r.count()
	for range sections {
		r.skipNumbers() // name
		facts.loops = len(r.section(readsNothing).loopStates()) > 0 || facts.loops
	}
	return facts, !r.broken && sections > 0
}

type lttoolboxReader struct {
	data   []byte
	broken bool
}

func (r *lttoolboxReader) section(readsNothing []bool) silentArcs {
	weighted, _ := r.header("LTTD")
	r.number() // initial state
	for range r.count() {
		r.number() // final state
		r.skipWeight(weighted)
	}
	silent := silentArcs{}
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

func (r *lttoolboxReader) skipNumbers() {
	for range r.count() {
		r.number()
	}
}

// skipWeight passes a mantissa and an exponent, each of one number or, when large, two.
func (r *lttoolboxReader) skipWeight(weighted bool) {
	for i := 0; weighted && i < 2; i++ {
		if r.number() >= 1<<26 {
			r.number()
		}
	}
}
