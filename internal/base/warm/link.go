// Package warm keeps engine processes resident between invocations. Each has a keeper, a copy of this
// binary, which lends it to one caller at a time over a socket in a private folder.
package warm

import (
	"bufio"
	"encoding/binary"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"morphshim/internal/base/cache"
)

// What a caller sends.
const (
	askLease   = 'L'
	askStop    = 'S'
	stdinData  = 'i'
	stdinEnd   = 'c'
	askRelease = 'R' // with the idle time
)

// What a keeper sends.
const (
	granted     = 'g' // with whether the engine has served before
	cannotStart = 'f' // with the reason
	stdoutData  = 'o'
	stderrData  = 'e'
	exited      = 'x' // with the status
	released    = 'r'
	heartbeat   = 'h'
)

// link carries frames: a kind, a length and a payload.
type link struct {
	net.Conn
	input  *bufio.Reader
	sendMu sync.Mutex

	hasServed bool // as the keeper has said in granting it
}

func newLink(conn net.Conn) *link { return &link{Conn: conn, input: bufio.NewReaderSize(conn, 64<<10)} }

func (l *link) send(kind byte, payload []byte) error {
	l.sendMu.Lock()
	defer l.sendMu.Unlock()
	_, err := l.Write(append(binary.BigEndian.AppendUint32([]byte{kind}, uint32(len(payload))), payload...))
	return err
}

func (l *link) receive() (kind byte, payload []byte, err error) {
	var header [5]byte
	if _, err := io.ReadFull(l.input, header[:]); err != nil {
		return 0, nil, err
	}
	payload = make([]byte, binary.BigEndian.Uint32(header[1:]))
	if _, err := io.ReadFull(l.input, payload); err != nil {
		return 0, nil, err
	}
	return header[0], payload, nil
}

type writerFunc func([]byte) error

func (w writerFunc) Write(data []byte) (int, error) {
	if err := w(data); err != nil {
		return 0, err
	}
	return len(data), nil
}

// maxSocketDir leaves room for a name within the 104 bytes that every system allows a socket's path.
const maxSocketDir = 76

func socketDir() (string, error) {
	dir, err := cache.Dir("warm")
	if err != nil || len(dir) <= maxSocketDir {
		return dir, err
	}
	short := "/tmp"
	if runtime.GOOS == "windows" {
		short = os.TempDir()
	}
	dir = filepath.Join(short, "morphshim-"+cache.Key(dir))
	return dir, cache.MakePrivate(dir)
}
