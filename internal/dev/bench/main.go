// Bench measures each command against its alternative, interleaved in one run, and checks that both give
// the same rows. Run it from the module's folder: go run ./internal/dev/bench [-runs N] [NAME...]
// With -engine, -grammar and -words it times those files instead.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	runs = flag.Int("runs", 3, "how often to time each side")
	seed = flag.Uint64("seed", 1, "the seed of the generated words")
)

type group struct {
	name  string
	needs []string // environment variables in capitals, and programs
	run   func()
}

var groups = []group{
	{"suite", []string{"HC_DLL", "HC_WRAPPER", "HC_CONFORMANCE", "HC_CONFORMANCE_SUITE", "dotnet", "bash"}, benchSuite},
	{"corpus", []string{"HC_DLL", "HC_WRAPPER", "HC_CONFORMANCE_SUITE", "dotnet", "bash"}, benchCorpus},
	{"python", []string{"python3"}, benchPython},
	{"presets", []string{"foma", "hfst-lookup", "lt-comp"}, benchPresets},
	{"xample", []string{"XAMPLE"}, benchXAmple},
	{"scale", nil, benchScale},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(groups, func(g group) bool { return g.name == name }) {
			log.Fatalf("there is no benchmark %q; there are suite, corpus, python, presets, xample and scale", name)
		}
	}
	own := ownWorkFromFlags()
	scratch := must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(scratch)
	bin := filepath.Join(scratch, "bin") + string(filepath.Separator)
	command{"go", "build", "-o", bin, "./shims/cmd/...", "./template/example"}.run()
	os.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	os.Setenv("MORPHSHIM_CACHE", filepath.Join(scratch, "cache"))
	os.Unsetenv("PYTHONUNBUFFERED")
	if own != nil {
		check(os.Chdir(scratch))
		own.run()
		return
	}
	for _, g := range groups {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), g.name) {
			continue
		}
		if missing := slices.DeleteFunc(slices.Clone(g.needs), isThere); len(missing) > 0 {
			fmt.Printf("%s: skipped without %s\n", g.name, strings.Join(missing, ", "))
			continue
		}
		check(os.Chdir(must(os.MkdirTemp(scratch, g.name))))
		g.run()
	}
}

func isThere(need string) bool {
	if need == strings.ToUpper(need) {
		return os.Getenv(need) != ""
	}
	_, err := exec.LookPath(need)
	return err == nil
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
