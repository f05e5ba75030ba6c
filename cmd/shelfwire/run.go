package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app/config"
)

// runOptions are the flags of run.
type runOptions struct {
	force, short, dry bool
	batch             string
	deletions         int
}

// A runner works the entry of the configuration with a name to its end.
type runner func(ctx context.Context, c call, name string, options runOptions) error

// runners gives what run can be asked for, by name.
func runners(c config.Config) map[string]runner {
	byName := map[string]runner{}
	for name := range c.Importers {
		byName[name] = runImporter
	}
	for name := range c.Catalogs {
		byName[name] = runCatalog
	}
	return byName
}

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run NAME --config FILE",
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
	return onConfiguredData(cmd, requiredConfigFlag(cmd), func(ctx context.Context, c call) error {
		name, known := c.args[0], runners(c.Config)
		if run := known[name]; run != nil {
			return run(ctx, c, name, options)
		}
		names := strings.Join(slices.Sorted(maps.Keys(known)), ", ")
		return usageError{fmt.Errorf("the configuration has nothing named %q to run; it has %s", name, cmp.Or(names, "none"))}
	})
}
