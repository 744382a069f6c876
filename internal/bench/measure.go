package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"time"

	"morphshim/internal/contract"
)

type command []string

func (c command) run() { c.pipe("", "") }

// pipe runs the command from one file to another; "" is no file.
func (c command) pipe(input, output string) {
	cmd := exec.Command(c[0], c[1:]...)
	var printed bytes.Buffer
	cmd.Stdout, cmd.Stderr = &printed, &printed
	if input != "" {
		in, out := must(os.Open(input)), must(os.Create(output))
		defer in.Close()
		defer out.Close()
		cmd.Stdin, cmd.Stdout = in, out
	}
	const someWordFailed = 2
	if err := cmd.Run(); err != nil && (c[0] != os.Getenv("XAMPLE") || cmd.ProcessState.ExitCode() != someWordFailed) {
		log.Fatalf("%q: %v\n%s", c, err, &printed)
	}
}

// peakMiB runs the command and returns its own peak memory, without its children's. It needs Linux.
func (c command) peakMiB() (peak int) {
	cmd := exec.Command(c[0], c[1:]...)
	check(cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			check(err)
			return peak >> 10
		case <-time.After(5 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			_, rest, _ := bytes.Cut(status, []byte("VmHWM:"))
			fmt.Sscan(string(rest), &peak)
		}
	}
}

// medians times the sides in turn.
func medians(runs int, sides ...func()) []time.Duration {
	times := make([][]time.Duration, len(sides))
	for range runs {
		for i, side := range sides {
			started := time.Now()
			side()
			times[i] = append(times[i], time.Since(started))
		}
	}
	var result []time.Duration
	for _, side := range times {
		result = append(result, slices.Sorted(slices.Values(side))[runs/2].Round(100*time.Microsecond))
	}
	return result
}

func report(work string, ours, theirs time.Duration, target float64) {
	ratio, verdict := theirs.Seconds()/ours.Seconds(), "met"
	if ratio < target {
		verdict = "MISSED"
	}
	fmt.Printf("%-62s %9v against %9v: %5.2fx, target %gx, %s\n", work, ours, theirs, ratio, target, verdict)
}

func sameRows(ours, theirs string) {
	got, want := must(contract.ReadOutput(ours)).Rows, must(contract.ReadOutput(theirs)).Rows
	if differences := contract.Compare(want, got); len(differences) > 0 || len(want) == 0 {
		log.Fatalf("%s and %s differ in %d of %d rows: %v", ours, theirs, len(differences), len(want), differences[:min(3, len(differences))])
	}
}
