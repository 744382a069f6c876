package template

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morphshim/internal/dev/shimtest"
	"morphshim/internal/dev/testkit"
)

func TestMain(m *testing.M) {
	testkit.Main(m, map[string]func([]string) int{"engine": shimtest.PlayEngine, "tool": playTool})
}

var fake, row, plain = shimtest.Fake, shimtest.Row, shimtest.Plain

func toy(t *testing.T) string {
	return filepath.Join(testkit.Dir(t, ExampleSuite()), ExampleCase, "grammar.xml")
}

// playTool is a line-oriented tool that buffers, splits at spaces and folds case.
func playTool([]string) int {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	tokens := bufio.NewScanner(os.Stdin)
	for tokens.Split(bufio.ScanWords); tokens.Scan(); {
		if token := strings.ToLower(tokens.Text()); token == "crash" {
			os.Exit(3)
		} else if token != "omit" {
			fmt.Fprintf(out, "%s\tW\n\n", token)
		}
	}
	return 0
}
