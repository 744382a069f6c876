package command

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"morphshim/internal/base/cli"
	"morphshim/internal/contract"
	"morphshim/internal/tool/adapter"
	"morphshim/internal/tool/compare"
	"morphshim/internal/tool/record"
	"morphshim/internal/tool/suite"
)

func declareRecord(flags *pflag.FlagSet) action {
	template := flags.String("adapter", "", adapterUsage)
	timeout := callTimeout
	cli.DurationVar(flags, &timeout, "timeout", callTimeoutUsage)
	return func(ctx context.Context, args []string, stdout console) error {
		grammar, words, dir := args[0], args[1], args[2]
		session, err := adapter.NewSession()
		if err != nil {
			return err
		}
		defer session.End()
		side, err := newSide("adapter", *template, session, timeout)
		if err != nil {
			return err
		}
		ids, err := compare.NamingOf(side)
		if err != nil {
			return err
		}
		subject, err := compare.LoadGrammar(grammar, ids)
		if err != nil {
			return err
		}
		subject.Words, err = contract.ReadWords(words)
		switch {
		case err != nil:
			return err
		case len(subject.Words) == 0:
			return fmt.Errorf("%s has no words; put one on each line", words)
		case subject.Document == nil:
			return fmt.Errorf("a case needs HermitCrab's grammar.xml, and %s is none; give that, with the engine's own grammar beside it", grammar)
		case subject.Morpher != suite.NoSettings && !side.Adapter.TakesSettings():
			return fmt.Errorf("there is a %s beside the grammar, but the adapter's template has no {morpher}; add it", contract.SettingsFile)
		}
		if err := suite.CheckNewCase(dir); err != nil {
			return err
		}
		meter := stdout.startMeter(func() string {
			return fmt.Sprintf("asking each word again and again; output so far: %s", side.Progress())
		})
		notes, err := record.Case(ctx, side, subject, dir)
		meter.Stop()
		if err != nil {
			return err
		}
		fmt.Fprintf(stdout, "wrote the case %s; words: %d\n", dir, len(subject.Words))
		if len(subject.Named) > 0 {
			fmt.Fprintf(stdout, "morphemes without a MorphemeId, which its grammar.xml names by their element's id: %d\n", len(subject.Named))
		}
		for _, note := range notes {
			fmt.Fprintln(stdout, note)
		}
		return nil
	}
}
