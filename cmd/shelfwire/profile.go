package main

import (
	"cmp"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/records"
)

func newProfileCommand() *cobra.Command {
	adopt := &cobra.Command{
		Use:   "adopt",
		Short: "Say that a changed profile is meant, and convert the stored records by it",
		Long: `Say that a changed profile is meant, and convert the stored records by it.

A process whose Argot profile is not that of the stored records converts nothing
until this is run, since a new profile may change every record's id for sites
and targets. It adopts the profiles of the configuration's catalogues too.
Without --config, it reads again the folder of the profile that is in force.
It refuses a change that would publish private fields, unless a flag allows it.`,
		Example: "  shelfwire profile adopt --config shelfwire.yaml",
		Args:    cobra.NoArgs,
	}
	var consent records.Consent
	adopt.Flags().BoolVar(&consent.NoProfile, "no-profile", false, "give up the library's profile, and publish what it made private")
	adopt.Flags().BoolVar(&consent.FewerPrivate, "fewer-private", false, "publish the fields that the profile no longer makes private")
	options, loadConfig := dataFlags(adopt, slog.LevelWarn), configFlag(adopt)
	adopt.RunE = func(cmd *cobra.Command, _ []string) error {
		o, err := options(loadConfig)
		if err != nil {
			return err
		}
		o.NoLastProfile = consent.NoProfile
		return withApp(cmd.Context(), o, func(a *app.App) error {
			if err := a.AdoptProfiles(auth.As(cmd.Context(), auth.Operator), consent); err != nil {
				return err
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "Uploaded records follow %s now, and catalogues follow theirs from their next run. Restart any process that has another.\n",
				cmp.Or(a.Argot.Profile, "no profile"))
			return err
		})
	}
	return group("profile", "Manage the Argot profile that stored records follow", adopt)
}
