package adapter

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"morphshim/template/lookup"
)

var (
	placeholder   = regexp.MustCompile(`\{\w+\}`)
	hcProgram     = regexp.MustCompile(`(?i)^hc(\.dll|\.exe)?$`)
	xampleProgram = regexp.MustCompile(`(?i)^(lib)?xample(32|64)?(\.exe|\.dll|\.dylib|\.so[.\d]*)?$`)
	ownShim       = regexp.MustCompile(`(?i)^(hcdll|xample|generic)-shim(\.exe)?$`)
	yamlFile      = regexp.MustCompile(`(?i)\.ya?ml$`)
)

var batchArguments = []string{"batch", "{grammar}", "{words}", "{output}"}

// Resolve is Parse for what a user gives as an adapter. One with no placeholder is short for a template.
func Resolve(written string) (Adapter, error) {
	a, err := Parse(written)
	if _, missing := os.Stat(written); missing == nil { // a path needs no further quotes, whatever it has in it
		a.tokens = []string{written}
	} else if err != nil || placeholder.MatchString(written) {
		return a, err
	}
	first, flags := a.tokens[0], a.tokens[1:]
	name := filepath.Base(first)
	withFirst := func(flag string) []string { return append([]string{flag, first}, flags...) }
	switch {
	case first == "hc":
		return Shim(hcShim, flags...)
	case first == "xample":
		return Shim("xample-shim", flags...)
	case slices.Contains(lookup.PresetNames(), first):
		return Shim("generic-shim", withFirst("--preset")...)
	case hcProgram.MatchString(name) || hasHermitCrab(first):
		return Shim(hcShim, withFirst("--hc")...)
	case xampleProgram.MatchString(name):
		return Shim("xample-shim", withFirst("--xample")...)
	case yamlFile.MatchString(name):
		return Shim("generic-shim", withFirst("--config")...)
	case ownShim.MatchString(name):
		return Shim(first, flags...)
	}
	return a.With(batchArguments...), nil
}

const hcShim = "hcdll-shim"

func hasHermitCrab(folder string) bool {
	return slices.ContainsFunc([]string{"hc.dll", "SIL.Machine.Morphology.HermitCrab.dll"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}

// IsHermitCrab reports a short adapter for HermitCrab, whose capabilities are known.
func (a Adapter) IsHermitCrab() bool { return a.isShortForHC }

// IsShimFor reports an adapter that is our own shim for hc, or for xample.
func (a Adapter) IsShimFor(engine string) bool {
	program := filepath.Base(a.tokens[0])
	return ownShim.MatchString(program) && strings.HasPrefix(strings.ToLower(program), engine)
}

// Shim returns the adapter for one of our own shims, which it looks for beside this program and then on PATH.
func Shim(name string, flags ...string) (Adapter, error) {
	program, err := exec.LookPath(name)
	if self, missing := os.Executable(); missing == nil && name == filepath.Base(name) {
		if beside, missing := exec.LookPath(filepath.Join(filepath.Dir(self), name)); missing == nil {
			program, err = beside, nil
		}
	}
	if err != nil {
		return Adapter{}, fmt.Errorf("%s is neither beside morphshim nor on PATH; install all four programs together", name)
	}
	tokens := slices.Concat([]string{program}, batchArguments, []string{"--morpher", "{morpher}"}, flags)
	return Adapter{tokens: tokens, isShortForHC: strings.HasPrefix(filepath.Base(name), hcShim)}, nil
}
