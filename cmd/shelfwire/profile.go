package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
)

func newProfileCommand() *cobra.Command {
	adopt := &cobra.Command{
		Use:   "adopt",
		Short: "Say that a changed profile is meant, and convert the stored records by it",
		Long: `Say that a changed profile is meant, and convert the stored records by it.

A process whose Argot profile is not that of the stored records converts nothing
until this is run, since a new profile may change every record's id for sites
and targets. It adopts the profiles of the configuration's catalogues too.
Without --config, it adopts the profile of the server that ran last.`,
		Example: "  shelfwire profile adopt --config shelfwire.yaml",
		Args:    cobra.NoArgs,
	}
	onConfiguredData(adopt, configFlag(adopt), func(ctx context.Context, c call) error {
		if err := c.Records.AdoptProfile(ctx); err != nil {
			return err
		}
		if err := c.Catalogs.AdoptProfiles(ctx); err != nil {
			return err
		}
		_, err := fmt.Fprintln(c.out, "Uploaded records follow this profile now, and catalogues will from their next run. Restart any process that has another.")
		return err
	})
	return group("profile", "Manage the Argot profile that stored records follow", adopt)
}
