package lookup

import (
	"io"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

// Columns is the output of flookup and its kin: for each result a line of the word, a tab and the
// analysis, and after each word at least one blank line.
type Columns struct {
	Unknown    string // what follows the tab for an unknown word, with {word} for the word
	CutOff     string // text in a result which shows that the list is incomplete
	Weights    bool   // a last column holds a weight
	MaxResults int    // the count at which the tool stops in silence; 0 if it does not
	MaxLength  int    // the most characters that it reads safely; 0 for any
}

func (Columns) appendWord(buf []byte, word string) []byte { return append(append(buf, word...), '\n') }

func (Columns) readRecord(lines *textfile.Lines, record []string) ([]string, error) {
	for size := 0; lines.Scan(); {
		if size += len(lines.Bytes()) + 1; size > contract.MaxReplyBytes {
			return nil, contract.ErrLongReply
		}
		if len(lines.Bytes()) > 0 {
			record = append(record, lines.Text())
			if strings.Contains(record[len(record)-1], cyclicMark) && !strings.HasPrefix(record[0], standIn+"\t") {
				return nil, errEndless // at once, as flookup may never end the record
			}
		} else if len(record) > 0 {
			return record, nil
		}
	}
	return nil, io.EOF // a record without its blank line may be incomplete
}

func (c Columns) parse(word string, record []string, into *results) error {
	for _, line := range record {
		echo, result, found := strings.Cut(line, "\t")
		switch {
		case !found || echo != word:
			return errOtherWord(line)
		case strings.Contains(result, cyclicMark), c.CutOff != "" && strings.Contains(result, c.CutOff):
			return errEndless
		case len(record) == 1 && c.isUnknown(word, result):
			return nil
		case c.Weights && strings.Contains(result, "\t"):
			result = result[:strings.LastIndexByte(result, '\t')]
		}
		into.add(result, func(text string) string { return text })
	}
	if c.MaxResults > 0 && len(into.analyses) >= c.MaxResults {
		return exit.Protocol.Errorf("the tool gave %d results, which is where it stops (max_results), so there may be more", len(into.analyses))
	}
	return nil
}

func (c Columns) isUnknown(word, result string) bool {
	before, after, hasWord := strings.Cut(c.Unknown, "{word}")
	if !hasWord {
		return result == c.Unknown
	}
	return len(result) == len(before)+len(word)+len(after) && result == before+word+after
}

var errEndless = exit.Protocol.Errorf("the tool cut its results short, as the transducer has a loop that reads no input; remove the loop")

func errOtherWord(output string) error {
	return exit.Protocol.Errorf("the tool's next output, %s, is not about this word: it lost, split or changed a word", textfile.Excerpt(output))
}
