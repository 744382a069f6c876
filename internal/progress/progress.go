// Package progress shows how many words are done.
package progress

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Bar is the bar on a terminal. A nil one shows nothing.
type Bar struct{ bar *progressbar.ProgressBar }

// IsTerminal reports whether a person is watching.
func IsTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// New is nil if there are no words.
func New(to io.Writer, label string, total int) *Bar {
	if total == 0 {
		return nil
	}
	return &Bar{progressbar.NewOptions(total,
		progressbar.OptionSetWriter(to),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(20),
		progressbar.OptionShowCount(),
		progressbar.OptionShowIts(),
		progressbar.OptionSetItsString("words"),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

// Show sets the count.
func (b *Bar) Show(done int) {
	if b != nil {
		b.bar.Set(done)
	}
}

// Clear takes the bar off the screen.
func (b *Bar) Clear() {
	if b != nil {
		b.bar.Clear()
	}
}
