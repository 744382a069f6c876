package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"morphshim/internal/contract"
)

type command []string

func (c command) run() { c.pipe("", "") }

// pipe runs the command from one file to another; "" is no file.
func (c command) pipe(input, output string) { c.pipeIn("", input, output) }

func (c command) pipeIn(dir, input, output string) {
	cmd := exec.Command(c[0], c[1:]...)
	cmd.Dir = dir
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

// onHalves is the limit for any shim on two cores: the bare tool on each half of a list at once, with nothing read back.
func onHalves(list string, bare func(list, output string)) func() {
	var halves [2]strings.Builder
	for i, line := range readLines(list) {
		halves[i%2].WriteString(line + "\n")
	}
	write("half0", halves[0].String())
	write("half1", halves[1].String())
	return func() {
		var running sync.WaitGroup
		running.Go(func() { bare("half0", "half0.out") })
		bare("half1", "half1.out")
		running.Wait()
	}
}

// againstBare times a shim, its bare tool and the limit. It returns what reports them, once their answers are known to agree.
func againstBare(shim command, list, output string, bare func(list, output string)) (reportAs func(work string, target float64)) {
	times := medians(*runs, shim.run, func() { bare(list, output) }, onHalves(list, bare))
	return func(work string, target float64) {
		report(work, times[0], times[1], target)
		fmt.Printf("    the limit, with the bare tool on each half at once: %.2fx\n", times[1].Seconds()/times[2].Seconds())
	}
}

func reportMemory(shim command) {
	fmt.Printf("%d words: %s peaks at %d MiB; target under 64\n", len(readLines("words.txt")), shim[0], shim.peakMiB())
}
