package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// runOptions are the flags of run.
type runOptions struct {
	force, short, dry bool
	batch             string
	deletions         int
}

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run NAME [--config FILE]",
		Short: "Run one importer or catalogue now, to the end",
		Long: `Run one importer or catalogue now, to the end.

An importer checks every batch within its horizon, and imports those that have
changed. A catalogue goes through all its steps, publishing included. The exit
status is 1 if a batch or a step failed or was held, and 3 if only items did.`,
		Example: "  shelfwire run city-events --config shelfwire.yaml",
		Args:    cobra.ExactArgs(1),
	}
	var options runOptions
	cmd.Flags().BoolVar(&options.force, "force", false, "import even what has not changed; harvest a catalogue in full")
	cmd.Flags().BoolVar(&options.dry, "dry-run", false, "say what a catalogue's run would do, and change nothing")
	cmd.Flags().IntVar(&options.deletions, "confirm-deletions", 0, "let the run delete up to this `number` of records, even past its limit")
	cmd.Flags().BoolVar(&options.short, "short", false, "check only the periods of the short grab")
	cmd.Flags().StringVar(&options.batch, "batch", "", "check only the batch with this `name`, such as main_2027-01-05")
	return onSources(cmd, func(ctx context.Context, c call) error {
		source, err := c.Sources.Get(ctx, c.args[0])
		switch {
		case fault.CodeOf(err) == fault.NotFound:
			return unknownSource(ctx, c)
		case err != nil:
			return err
		case source.Kind == saved.Catalog:
			return runCatalog(ctx, c, source.Name, options)
		}
		return runImporter(ctx, c, source.Name, options)
	})
}

func unknownSource(ctx context.Context, c call) error {
	importers, importersErr := c.Importers.Statuses(ctx)
	names, err := c.Catalogs.Names(ctx)
	for _, status := range importers {
		names = append(names, status.Name)
	}
	slices.Sort(names)
	return cmp.Or[error](importersErr, err, usageError{fmt.Errorf("nothing named %q is saved or in the file that --config names; there are: %s",
		c.args[0], cmp.Or(strings.Join(names, ", "), "none"))})
}
