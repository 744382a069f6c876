package command

import (
	"context"
	"os"
	"os/exec"
	"slices"

	"morphshim/internal/dev/adaptertest"
)

// playOverlook takes a construct, the grammar, and a command in which @ stands for the altered grammar.
func playOverlook(args []string) int {
	grammar, _ := os.ReadFile(args[1])
	altered := args[1] + ".altered.xml"
	os.WriteFile(altered, []byte(adaptertest.Overlook(args[0], string(grammar))), 0o600)
	defer os.Remove(altered)
	args[slices.Index(args, "@")] = altered
	engine := exec.Command(args[2], args[3:]...)
	engine.Stderr = os.Stderr
	engine.Run()
	return engine.ProcessState.ExitCode()
}

func playSlots(args []string) int { return adaptertest.RunSlots(context.Background(), args) }
