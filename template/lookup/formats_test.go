package lookup

import (
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

// FuzzToolOutput checks that analyses come only from a record that names the word.
func FuzzToolOutput(f *testing.F) {
	f.Add("año", "año\tYEAR+N\t0.0\r\naño\tB\t1\r\n\r\n\r\nx\tx+?\tinf\n\n")
	f.Add("1/2", "\x00^1\\/2/HALF<n><W:1.0>+b<c>/x$\n^a/*a$ ^b/B$\n")
	f.Fuzz(func(t *testing.T, word, output string) {
		for _, format := range []format{Preset("foma").Output, Preset("hfst").Output, apertium{}} {
			lines := textfile.NewLines(iotest.OneByteReader(strings.NewReader(output)), contract.MaxReplyBytes)
			for record, err := format.readRecord(lines, nil); err == nil; record, err = format.readRecord(lines, nil) {
				found := results{Mapping: Preset("foma").Mapping}
				err := format.parse(word, record, &found)
				if bare := strings.NewReplacer(`\`, ""); err == nil && len(found.analyses) > 0 && !strings.Contains(bare.Replace(record[0]), bare.Replace(word)) {
					t.Errorf("%q has analyses from %q", word, record)
				}
			}
		}
	})
}

// FuzzLttoolboxFile checks that the counts in a damaged transducer cannot exhaust memory.
func FuzzLttoolboxFile(f *testing.F) {
	const header = "LTTB\x00\x00\x00\x00\x00\x00\x00\x00"
	f.Add([]byte(header + "\x00\x00\x01\x00\x00\x01\x01aLTTD\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x01\x00"))
	f.Add([]byte(header + "\x00\x00\xff\xff\xff\xff")) // a thousand million pairs of symbols
	f.Fuzz(func(t *testing.T, data []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		readLttoolbox(data)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20+1000*uint64(len(data)) {
			t.Errorf("reading %d bytes took %d bytes of memory", len(data), used)
		}
	})
}
