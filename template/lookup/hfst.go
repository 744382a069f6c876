package lookup

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strings"

	"morphshim/internal/shim/batch"
	"morphshim/internal/shim/spelling"
)

func inspectHFST(_ *batch.Job, tool Tool, transducer string) (inspection, error) {
	file, err := os.Open(transducer)
	if err != nil {
		return inspection{}, err
	}
	defer file.Close()
	r := &hfstReader{data: bufio.NewReader(file)}
	const magic = "HFST\x00"
	if r.bytes(len(magic)) != magic {
		return inspection{}, fmt.Errorf("%s is not an HFST transducer; compile one with hfst-lexc, or convert one with hfst-fst2fst", transducer)
	}
	return inspection{command: tool.Command, alphabet: r.alphabet()}, nil
}

// hfstReader reads as far as the symbols of a file's first transducer.
type hfstReader struct {
	data   *bufio.Reader
	broken bool
}

// alphabet is nil for a format that we do not read.
func (r *hfstReader) alphabet() spelling.Alphabet {
	properties := r.bytes(r.number(2) + 1)
	hasType := func(name string) bool { return strings.Contains(properties, "\x00type\x00"+name) }
	alphabet := spelling.Alphabet{}
	switch {
	case hasType("HFST_OL"):
		inputSymbols := r.number(2)
		r.bytes(54) // the rest of the header
		for range inputSymbols {
			symbol, _ := r.data.ReadString(0)
			alphabet.Add(symbol)
		}
	case hasType("TROPICAL_OPENFST"), hasType("LOG_OPENFST"):
		r.bytes(4)  // magic number
		r.text()    // type of transducer
		r.text()    // type of arc
		r.bytes(44) // version, flags, properties and counts; the symbol table's magic number
		r.text()    // its name
		r.bytes(8)  // its next key
		for count := r.number(8); count > 0 && !r.broken; count-- {
			alphabet.Add(r.text())
			r.bytes(8) // its key
		}
	default:
		return nil
	}
	if r.broken {
		return nil
	}
	return alphabet
}

func (r *hfstReader) bytes(count int) string {
	data, _ := io.ReadAll(io.LimitReader(r.data, int64(count)))
	r.broken = r.broken || len(data) != count
	return string(data)
}

func (r *hfstReader) number(size int) int {
	var padded [8]byte
	copy(padded[:], r.bytes(size))
	return int(binary.LittleEndian.Uint64(padded[:]))
}

func (r *hfstReader) text() string { return r.bytes(r.number(4)) }
