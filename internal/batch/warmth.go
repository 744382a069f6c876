package batch

import (
	"crypto/rand"
	"os"
	"time"

	"morphshim/internal/warm"
)

// warmth says whether engines stay resident between invocations.
type warmth struct {
	idle      time.Duration // 0 for no resident
	session   string        // the run of a suite with which they end; empty outside one
	isRefused bool
	isAsked   bool // by --keep-warm, and not only because more invocations are sure to follow
}

// How long a resident waits for its next use.
const (
	idleInSession    = time.Minute // only if its command was killed: otherwise that ends it
	idleUnderHarness = 3 * time.Second
	idleInJob        = time.Second
)

func (c *command) warmth() warmth {
	session := os.Getenv(warm.SessionVariable)
	switch {
	case c.flags.Changed("keep-warm"):
		return warmth{idle: c.keepWarm, isAsked: c.keepWarm > 0, isRefused: c.keepWarm == 0}
	case session != "":
		return warmth{idle: idleInSession, session: session}
	case isHarnessOutput(c.flags.Arg(3)):
		return warmth{idle: idleUnderHarness}
	}
	return warmth{}
}

// KeepWarm reports whether the user has asked for a resident engine.
func (j *Job) KeepWarm() bool { return j.warmth.isAsked }

// MayKeepWarm reports whether a resident engine is asked for, or would serve the next case of a suite.
func (j *Job) MayKeepWarm() bool { return j.warmth.idle > 0 }

// Resident describes a resident engine that is built from these files, beyond those that its command names.
// Where none may outlive the job, it serves only this job's further processes, and ends with it.
func (j *Job) Resident(files []string) *warm.Resident {
	resident := &warm.Resident{Files: files, Idle: j.warmth.idle, Session: j.warmth.session, IsOptional: !j.warmth.isAsked}
	if !j.MayKeepWarm() {
		resident.Idle, resident.Session = idleInJob, rand.Text()
		j.atEnd(func() { warm.StopAll(resident.Session) })
	}
	if j.words != nil {
		resident.JobFiles = []string{j.words.name, j.output}
	}
	return resident
}

// RefusesResidents reports whether the user has turned them off, with --keep-warm 0.
func (j *Job) RefusesResidents() bool { return j.warmth.isRefused }
