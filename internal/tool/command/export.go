package command

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"morphshim/internal/base/textfile"
	"morphshim/internal/contract"
	"morphshim/internal/tool/gold"
	"morphshim/internal/tool/suite"
)

// findCase takes a case's folder, or its id in the suite that the environment names.
func findCase(name string) (*suite.Case, error) {
	name = caseOf(name)
	if root := os.Getenv(contract.SuiteVariable); root != "" && !contract.IsCase(name) && contract.IsCase(filepath.Join(root, name)) {
		name = filepath.Join(root, name)
	}
	return suite.LoadCase(name)
}

func exportGold(path, dir string, charset textfile.Charset, stdout console) error {
	expected, err := gold.Read(path, gold.Options{Charset: charset})
	if err != nil {
		return err
	}
	words := expected.Words()
	if err := (textfile.Folder{"words.txt": strings.Join(words, "\n") + "\n"}).Write(dir); err != nil {
		return err
	}
	fmt.Fprintf(stdout, "wrote words.txt in %s; words: %d\n", dir, len(words))
	return nil
}

func declareExport(flags *pflag.FlagSet) action {
	variant := flags.String("variant", "", "`NAME` of the variant to export (default: the default run)")
	var charset textfile.Charset
	flags.Func("encoding", encodingUsage, charset.Set)
	return func(_ context.Context, args []string, stdout console) error {
		if info, err := os.Stat(args[0]); err == nil && !info.IsDir() && caseOf(args[0]) == args[0] {
			return exportGold(args[0], args[1], charset, stdout)
		}
		c, err := findCase(args[0])
		if err != nil {
			return err
		}
		var names []string
		for _, run := range c.Runs {
			if run.Variant != *variant {
				names = append(names, run.Variant)
				continue
			}
			if err := c.Export(run).Write(args[1]); err != nil {
				return err
			}
			fmt.Fprintf(stdout, "wrote words.txt, expected.tsv and morpher.json in %s; words: %d\n", args[1], len(run.Expected))
			return nil
		}
		return fmt.Errorf("%s has no variant %q; it has %q", args[0], *variant, names[1:])
	}
}
