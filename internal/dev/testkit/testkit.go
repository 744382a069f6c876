// Package testkit has what the tests of several packages share.
package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"morphshim/internal/base/cache"
	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
)

// Need returns an environment variable, and skips the test by its name if it is unset.
func Need(t testing.TB, variable string) string {
	t.Helper()
	if realEnvironment[variable] == "" {
		t.Skipf("%s is not set", variable)
	}
	return realEnvironment[variable]
}

var realEnvironment = map[string]string{}

// NeedTools skips the test if a program is missing, or fails it if MORPHSHIM_REQUIRE_TOOLS is set.
func NeedTools(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			skipOrFail(t, program+" is not installed")
		}
	}
}

func skipOrFail(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("MORPHSHIM_REQUIRE_TOOLS") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

const roleFlag = "-test-role"

// Main is a package's TestMain. The test binary also plays the programs in roles: see Role and
// RoleProgram. Tests get a cache of their own, and the real engines only through Need.
func Main(m *testing.M, roles map[string]func(args []string) int) {
	if len(os.Args) > 2 && os.Args[1] == roleFlag {
		os.Exit(roles[os.Args[2]](os.Args[3:]))
	}
	if role := roles[strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")]; role != nil {
		os.Exit(role(os.Args[1:]))
	}
	for _, variable := range []string{"HC_DLL", "HC_DLL_RELEASED", "HC_CONFORMANCE", "XAMPLE", contract.SuiteVariable, contract.CaseVariable} {
		realEnvironment[variable] = os.Getenv(variable)
		os.Unsetenv(variable)
	}
	var err error
	if scratch, err = os.MkdirTemp("", "mst"); err != nil {
		panic(err)
	}
	os.Setenv(cache.Variable, filepath.Join(scratch, "cache"))
	os.Setenv("GORACE", "atexit_sleep_ms=0") // helpers are copies of this binary
	code := m.Run()
	os.RemoveAll(scratch)
	os.Exit(code)
}

var scratch string

// Scratch is a folder that lasts for all of a package's tests.
func Scratch() string { return scratch }

// Role is a command, quoted for --engine or --adapter, that runs one of Main's roles.
func Role(name string, args ...string) string {
	self, _ := os.Executable()
	return `"` + strings.Join(append([]string{self, roleFlag, name}, args...), `" "`) + `"`
}

// RoleProgram is the path of a program that plays the role, for a flag that takes no arguments.
func RoleProgram(t testing.TB, name string) string {
	t.Helper()
	self, _ := os.Executable()
	path := filepath.Join(t.TempDir(), name+Exe)
	if Exe != "" || os.Link(self, path) != nil { // Windows cannot remove a link to a running program
		Must(t, os.WriteFile(path, []byte(Read(t, self)), 0o755))
	}
	return path
}

// Exe ends a program's file name.
var Exe = map[string]string{"windows": ".exe"}[runtime.GOOS]

// Root is the module's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Dir writes files into a new temporary folder.
func Dir(t testing.TB, files textfile.Folder) string {
	t.Helper()
	dir := t.TempDir()
	Must(t, files.Write(dir))
	return dir
}

// Read returns a file's bytes.
func Read(t testing.TB, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	Must(t, err)
	return string(content)
}

// Rows returns a TSV's lines as "index word status signature", without ms, or nil if there is no file.
func Rows(t testing.TB, path string) []string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	rows := []string{}
	for line := range strings.Lines(string(content)) {
		text, whole := strings.CutSuffix(line, "\n")
		row, err := contract.ParseRow(text)
		if err != nil || !whole {
			t.Fatalf("%s: malformed line %q", path, line)
		}
		rows = append(rows, strings.TrimSuffix(fmt.Sprint(row.Index, " ", row.Word, " ", row.Status, " ", row.Signature), " "))
	}
	return rows
}

// Equal fails the test, and goes on, if two values differ.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Contains fails the test, and goes on, for each part that text lacks.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%.3000s", part, text)
		}
	}
}

// AsUsersSave returns a text as editors save it, by a name for each way.
func AsUsersSave(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	littleEndian, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	bigEndian, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	return map[string]string{
		"BOM": "\uFEFF" + text, "CRLF": crlf, "CR": strings.ReplaceAll(text, "\n", "\r"), "UTF-16LE": littleEndian, "UTF-16BE": bigEndian,
		"blank lines": "\n" + text + "\n\n", "no final newline": strings.TrimRight(text, "\n"),
	}
}
