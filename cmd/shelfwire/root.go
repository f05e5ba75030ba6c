package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// newRootCommand builds the command tree. After a run, accepted reports
// whether the command line was understood, which tells wrong usage from failure.
func newRootCommand() (root *cobra.Command, accepted func() bool) {
	var understood bool
	root = &cobra.Command{
		Use:   "shelfwire",
		Short: "Share content and catalogue records between libraries",
		Long: `Share content and catalogue records between libraries.

Every flag can be set as a variable: --public-url is SHELFWIRE_PUBLIC_URL.`,
		Example: `  shelfwire demo
  shelfwire completion bash > /etc/bash_completion.d/shelfwire`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			err := errors.Join(setFromEnvironment(cmd.Flags()), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
			understood = err == nil
			return err
		},
	}
	root.PersistentFlags().Bool("log-json", false, "write the log as JSON instead of key=value")
	root.AddCommand(
		newDemoCommand(), newServeCommand(), newWorkerCommand(),
		newUserCommand(), newTokenCommand(), newSiteCommand(),
		newBackupCommand(), newRestoreCommand(), newStorageCommand(), newDoctorCommand(),
		newPairCommand(), newSubscriptionCommand(), newSyncCommand(), newAdoptCommand(),
		newImportCommand(), newTicketCommand(), newCollectionCommand(), newConvertCommand(), newExportCommand(),
		newSearchCommand(), newReindexCommand(), newProfileCommand(),
		newRunCommand(), newImporterCommand(), newCatalogCommand(), newSchemaCommand(),
	)
	return root, func() bool { return understood }
}

// setFromEnvironment gives each flag that was not typed its SHELFWIRE_* value.
func setFromEnvironment(flags *pflag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "SHELFWIRE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed {
			if err := flags.Set(flag.Name, value); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", name, err))
			}
		}
	})
	return errors.Join(errs...)
}

// givenVersion is set by packaging/build, for a source that has no tags.
var givenVersion string

// version is by default the tag or the commit from which Go built the program.
func version() string {
	info, _ := debug.ReadBuildInfo()
	return cmp.Or(givenVersion, info.Main.Version, "(devel)")
}

// group makes a command that only holds others.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: use, Short: short, Example: commands[0].Example, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError{fmt.Errorf("%s needs a command after it", cmd.Name())}
		},
	}
	cmd.AddCommand(commands...)
	return cmd
}
