package xample

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"morphshim/internal/base/exit"
	"morphshim/internal/base/proc"
)

// checkLoading passes XAmple's warnings on, and refuses a grammar of which it has left something out. It
// returns io.EOF if XAmple has ended.
func (d *dialect) checkLoading() error {
	if !d.log.loaded {
		return io.EOF
	}
	// FieldWorks itself writes fields that XAmple cannot read, and its users get the answers that XAmple gives without them.
	isIncomplete := d.log.faults.count > 0 || d.log.dropped.count > 0 && !d.isExport
	if isIncomplete || d.log.warnings.count > 0 && d.source.projected {
		return d.cannotLoad("")
	}
	d.loadWarnings.Do(func() {
		if d.log.dropped.count > 0 {
			d.job.Notef("XAmple warns of what it cannot read, and goes on without it, as in FieldWorks:\n%s", d.describe(d.log.dropped))
		}
		if d.log.warnings.count > 0 {
			d.job.Notef("XAmple warns:\n%s", d.describe(d.log.warnings))
		}
	})
	return nil
}

// explainEarlyEnd is for a process that ended before it had loaded. The program says why only when it is
// not quiet, so it is started once more.
func (d *dialect) explainEarlyEnd(status proc.Status) error {
	output := &d.stderr
	if !d.install.IsLibrary {
		output = &proc.Capture{}
		var err error
		if status, err = proc.Run(d.ctx, d.programCommand(d.grammar, runFiles{input: os.DevNull, output: os.DevNull}, false), output); err != nil {
			return err
		}
	}
	said := fmt.Sprintf("it ended (%s) after saying:\n%s", status.Text, lastLines(output.String()))
	if !d.log.started && !strings.Contains(output.String(), "XAMPLE: A Morphological Parser") {
		return exit.Unavailable.Errorf("%s does not start as XAmple: %s", d.install.Path, said)
	}
	return d.cannotLoad(said)
}

func (d *dialect) cannotLoad(lastWords string) error {
	message := strings.TrimSpace(cmp.Or(strings.TrimSpace(d.describe(d.log.dropped)+"\n"+d.describe(d.log.faults)), d.describe(d.log.warnings)) + "\n" + d.readable(lastWords))
	if d.source.projected {
		return exit.Unsupported.Errorf("XAmple cannot load the projection of this grammar: %s", message)
	}
	return exit.BadFile.Errorf("XAmple cannot load all of %s; correct what it reports:\n%s", d.source.path, message)
}

func (r *runner) describe(m messages) string {
	text := r.readable(strings.Join(m.first, "\n"))
	if m.count > len(m.first) {
		text += fmt.Sprintf("\nand %d more", m.count-len(m.first))
	}
	return text
}

// readable turns a part of XAmple's log into text about the user's files.
func (r *runner) readable(log string) string {
	text, _ := r.charset.Decode(log)
	if numbered, isProjected := r.lexicon.(projectedLexicon); isProjected {
		return numbered.withNames(text)
	}
	return text
}

// warnOnce passes on a warning from XAmple's parsing, which it repeats for every word that it concerns.
func (r *runner) warnOnce(warning string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.warned[warning] && len(r.warned) < maxMessages {
		r.warned[warning] = true
		r.job.Notef("XAmple warns: %s", r.readable(warning))
	}
}

// lastLines is the end of what a process printed or, where Go reports a fault in the library, its start.
func lastLines(output string) string {
	const most = 6
	if cause, _, isFault := strings.Cut(output, "\nPC="); isFault {
		output = cause
	}
	lines := strings.Split(output, "\n")
	return strings.Join(lines[max(0, len(lines)-most):], "\n")
}
