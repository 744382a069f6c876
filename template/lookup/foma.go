package lookup

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"morphshim/internal/shim/batch"
	"morphshim/internal/shim/spelling"
)

// inspectFoma refuses what is not a foma binary. flookup follows an endless loop once and says nothing,
// so a transducer with such loops is replaced by a copy that also writes cyclicMark on them.
func inspectFoma(job *batch.Job, tool Tool, transducer string) (inspection, error) {
	options := flookupOptions(tool.Command)
	inverse := strings.Contains(options, "i")
	nets, err := readFoma(transducer, inverse)
	if err != nil {
		return inspection{}, fmt.Errorf("%s is not a foma binary (%w); make one with foma's command: save stack FILE", transducer, err)
	}
	found := inspection{command: tool.Command, alphabet: alphabetOf(nets)}
	if len(nets) > 1 && !strings.Contains(options, "a") {
		found.whyUnknown = fmt.Sprintf("the file holds %d networks, which flookup composes, passing a word through them all; "+
			"save only the analyser, with clear stack before it", len(nets))
	}

	loops, hasLoops := make([][]endlessLoop, len(nets)), false
	for i, net := range nets {
		var complete bool
		if loops[i], complete = endlessLoops(net.silent); !complete {
			job.Notef("%s has a loop whose flags combine in over %d ways; endless analyses on it may go unnoticed", transducer, maxFlagStates)
		}
		hasLoops = hasLoops || len(loops[i]) > 0
	}
	if !hasLoops {
		return found, nil
	}
	dir, err := job.TempDir()
	if err != nil {
		return found, err
	}
	marked := filepath.Join(dir, "marked.fomabin")
	found.command = withTransducer(tool.Command, marked)
	return found, writeMarked(transducer, marked, nets, loops)
}

// flookupOptions returns the letters of a command's options, which may be joined, as in -ib.
func flookupOptions(command []string) (letters string) {
	const takeValue = "IsAPw"
	for i := 1; i < len(command); i++ {
		joined, isOption := strings.CutPrefix(command[i], "-")
		if !isOption {
			continue
		}
		if at := strings.IndexAny(joined, takeValue); at >= 0 {
			if at == len(joined)-1 {
				i++
			}
			joined = joined[:at]
		}
		letters += joined
	}
	return letters
}

func alphabetOf(nets []*fomaNet) spelling.Alphabet {
	alphabet := spelling.Alphabet{}
	for _, net := range nets {
		maps.Copy(alphabet, net.alphabet)
	}
	return alphabet
}
