package lookup

import (
	"strings"
	"unicode/utf8"

	"morphshim/internal/shim/batch"
)

// request is what the tool has been sent for a word. It writes a record for each spelling.
type request struct {
	word      batch.Word
	spellings []string // nil for just the word as typed
}

// respell is nil for a word that is only looked up as typed. Otherwise the word's answer is that of the first spelling
// which the tool knows.
func (d *dialect) respell(word string) []string {
	if d.Mapping.NormalForm == "" {
		return d.speller.Respell(word)
	} else if normal := d.Mapping.NormalForm.Apply(word); normal != word {
		return []string{normal}
	}
	return nil
}

// Request sends every spelling at once, unless the others can wait for a miss.
func (d *dialect) Request(buf []byte, word batch.Word) []byte {
	r := request{word: word}
	if word.IsAgain {
		r.spellings = d.respell(word.Text)[1:]
	} else if !d.waitsForMiss {
		r.spellings = d.respell(word.Text)
	}
	d.mu.Lock()
	d.sent = append(d.sent, r)
	d.mu.Unlock()
	for _, text := range r.texts(make([]string, 0, 1)) {
		if !d.canRead(text) {
			text = standIn
		}
		buf = d.format.appendWord(buf, text)
	}
	return buf
}

func (r request) texts(spare []string) []string {
	if r.spellings == nil {
		return append(spare, r.word.Text)
	}
	return r.spellings
}

// nextRequest is the one that the tool's next record is for. It takes over all that have been sent at once.
func (d *dialect) nextRequest() (r request, found bool) {
	if d.next == len(d.due) {
		d.mu.Lock()
		d.due, d.sent, d.next = d.sent, d.due[:0], 0
		d.mu.Unlock()
	}
	if len(d.due) == 0 {
		return r, false
	}
	d.next++
	return d.due[d.next-1], true
}

func (d *dialect) canRead(text string) bool {
	if d.tooLong(text) {
		return false
	}
	if d.reserved == nil {
		return true
	}
	start, _ := d.reserved.LiteralPrefix() // which is quicker to rule out
	return !strings.Contains(text, start) || !d.reserved.MatchString(text)
}

func (d *dialect) tooLong(text string) bool {
	return d.Output.MaxLength > 0 && utf8.RuneCountInString(text) > d.Output.MaxLength
}
