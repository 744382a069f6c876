package command

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"morphshim/hcdll"
	"morphshim/internal/tool/adapter"
	xample "morphshim/xample/install"
)

// An engine that is compared with itself passes, so the user must learn which build a short adapter stands for.

// findBuild lists the files of the build at a path or, for "", of the one that the shim would find.
var findBuild = map[string]func(path string) []string{
	"hc": func(path string) []string {
		found, _ := hcdll.Find(path)
		return found.Files()
	},
	"xample": func(path string) []string {
		if found, err := xample.Find(path); err == nil {
			return []string{found.Path}
		}
		return nil
	},
}

// checkUnambiguous refuses hc where ./hc is a build too, and another than the one that would run.
func checkUnambiguous(flag, written string) error {
	name, _, _ := strings.Cut(strings.TrimSpace(written), " ")
	find, here := findBuild[name], "."+string(filepath.Separator)+name
	if _, err := os.Stat(name); err != nil || find == nil {
		return nil
	}
	if files := find(here); files != nil && !haveSameContent(files, find("")) {
		return usagef("--%s %s is ambiguous, as %s is a build too; write %[3]s for that one, or the path of the other", flag, name, here)
	}
	return nil
}

// isOneBuild reports two adapters that differ only in the path by which they reach one build, or a copy of it.
func isOneBuild(a, b adapter.Adapter) bool {
	for name, find := range findBuild {
		flag := "--" + name
		if a.IsShimFor(name) && a.WithoutFlag(flag).IsSameCommand(b.WithoutFlag(flag)) {
			return haveSameContent(find(a.Flag(flag)), find(b.Flag(flag)))
		}
	}
	return false
}

func haveSameContent(a, b []string) bool {
	return len(a) > 0 && slices.EqualFunc(a, b, func(one, other string) bool {
		first, err := os.ReadFile(one)
		second, _ := os.ReadFile(other)
		return err == nil && slices.Equal(first, second)
	})
}
