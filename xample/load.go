package xample

import (
	"context"
	"fmt"
	"strings"

	"morphshim/internal/exit"
)

// checkLoading waits for XAmple to load, passes its warnings on, and refuses a grammar of which it has
// left something out.
func (r *runner) checkLoading(ctx context.Context, xample *process) error {
	log := xample.log.readLoading()
	if log.loaded && log.faults.count == 0 && (log.warnings.count == 0 || !r.source.projected) {
		r.loadWarnings.Do(func() {
			if log.warnings.count > 0 {
				r.job.Notef("XAmple warns:\n%s", r.describe(log.warnings))
			}
		})
		return nil
	}
	message := r.describe(log.faults)
	if message == "" {
		message = r.describe(log.warnings)
	}
	if !log.loaded {
		said, started, err := r.lastWords(ctx, r.grammar, xample)
		if err != nil {
			return err
		}
		if !started && !log.started {
			return exit.Unavailable.Errorf("%s does not start as XAmple: %s", r.install.Path, said)
		}
		message = strings.TrimSpace(message + "\n" + r.readable(said))
	}
	if r.source.projected {
		return exit.Unsupported.Errorf("XAmple cannot load the projection of this grammar: %s", message)
	}
	return exit.BadFile.Errorf("XAmple cannot load all of %s; correct what it reports:\n%s", r.source.path, message)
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
	text, _ := r.charset.decode(log)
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
