package adapter

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// Shim returns the adapter for one of our own shims, which it looks for beside this program and then on PATH.
func Shim(name string, flags ...string) (Adapter, error) {
	program, err := exec.LookPath(name)
	if self, missing := os.Executable(); missing == nil {
		if beside, missing := exec.LookPath(filepath.Join(filepath.Dir(self), name)); missing == nil {
			program, err = beside, nil
		}
	}
	if err != nil {
		return Adapter{}, fmt.Errorf("%s is neither beside morphshim nor on PATH; install all four programs together", name)
	}
	return Adapter{tokens: append([]string{program, "batch", "{grammar}", "{words}", "{output}", "--morpher", "{morpher}"}, flags...)}, nil
}
