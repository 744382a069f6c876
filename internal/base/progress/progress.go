// Package progress says how far a long job has got.
package progress

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// IsTerminal reports whether a person is watching.
func IsTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// Meter shows a status: on a terminal as one line that changes, and elsewhere as a new line every few seconds.
type Meter struct {
	to         io.Writer
	isTerminal bool
	done       chan struct{}
	ticking    sync.WaitGroup

	mu    sync.Mutex
	shown int // the width of the line on the terminal
}

// Start calls status, which must give a short line of ASCII, from another goroutine until Stop.
func Start(to io.Writer, isTerminal bool, status func() string) *Meter {
	m := &Meter{to: to, isTerminal: isTerminal, done: make(chan struct{})}
	every := 5 * time.Second
	if isTerminal {
		every = 200 * time.Millisecond
	}
	m.ticking.Go(func() {
		for {
			select {
			case <-m.done:
				return
			case <-time.After(every):
				m.show(status())
			}
		}
	})
	return m
}

func (m *Meter) show(status string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.isTerminal {
		fmt.Fprintln(m.to, status)
		return
	}
	const narrowest = 79 // a line that wraps could not be written over
	status = status[:min(len(status), narrowest)]
	fmt.Fprintf(m.to, "\r%-*s", m.shown, status)
	m.shown = len(status)
}

// clear needs no escape codes, which older Windows consoles lack.
func (m *Meter) clear() {
	if m.shown > 0 {
		fmt.Fprint(m.to, "\r", strings.Repeat(" ", m.shown), "\r")
		m.shown = 0
	}
}

// Print writes whole lines to a stream that may be on the same terminal.
func (m *Meter) Print(to io.Writer, text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.clear()
	io.WriteString(to, text)
}

// Stop takes the line off the screen.
func (m *Meter) Stop() {
	close(m.done)
	m.ticking.Wait()
	m.Print(m.to, "")
}
