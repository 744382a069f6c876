package batch

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is the bar on a terminal. A nil one shows nothing.
type progress struct{ bar *progressbar.ProgressBar }

func newProgress(stderr *console, total int) *progress {
	if file, ok := stderr.to.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) || total == 0 {
		return nil
	}
	return &progress{progressbar.NewOptions(total,
		progressbar.OptionSetWriter(stderr),
		progressbar.OptionSetWidth(20),
		progressbar.OptionShowCount(),
		progressbar.OptionShowIts(),
		progressbar.OptionSetItsString("words"),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

func (p *progress) show(done int) {
	if p != nil {
		p.bar.Set(done)
	}
}

func (p *progress) clear() {
	if p != nil {
		p.bar.Clear()
	}
}
