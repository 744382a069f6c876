package proc

import (
	"strings"
	"sync"
)

// Capture keeps the start and the end of what a program prints, however much that is.
type Capture struct {
	mu         sync.Mutex
	head, tail []byte
	dropped    bool
}

const captureBytes = 16 << 10

func (c *Capture) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	room := min(len(data), captureBytes-len(c.head))
	c.head = append(c.head, data[:room]...)
	c.tail = append(c.tail, data[room:]...)
	if len(c.tail) > 2*captureBytes {
		c.tail = append(c.tail[:0], c.tail[len(c.tail)-captureBytes:]...)
		c.dropped = true
	}
	return len(data), nil
}

// String returns the text as valid UTF-8, trimmed.
func (c *Capture) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	gap := ""
	if c.dropped {
		gap = "\n[...]\n"
	}
	return strings.TrimSpace(strings.ToValidUTF8(string(c.head)+gap+string(c.tail), "\uFFFD"))
}
