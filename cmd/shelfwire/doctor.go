package main

import (
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/operations/upkeep"
)

func newDoctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Check the configuration, database, files, plugins and hub, and say how to mend them",
		Example: "  shelfwire doctor --config shelfwire.yaml",
		Args:    cobra.NoArgs,
	}
	options, loadConfig := dataFlags(cmd, slog.LevelError), configFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o, configErr := options(loadConfig)
		findings := app.Examine(auth.As(cmd.Context(), auth.Operator), o, configErr)
		faults := 0
		for _, f := range findings {
			_, _ = fmt.Fprintf(cmd.OutOrStdout(), "%-8s %-14s %s\n", f.Verdict, f.Check, printable(f.Detail))
			if f.Remedy != "" {
				_, _ = fmt.Fprintf(cmd.OutOrStdout(), "%23s %s\n", "to mend:", f.Remedy)
			}
			if f.Verdict == upkeep.Faulty {
				faults++
			}
		}
		if faults > 0 {
			return fmt.Errorf("%d of the checks found a fault", faults)
		}
		return cmd.Context().Err()
	}
	return cmd
}
