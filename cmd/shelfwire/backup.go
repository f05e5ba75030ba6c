package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
)

func newBackupCommand() *cobra.Command {
	return withSummary(&cobra.Command{
		Use:   "backup FILE",
		Short: "Write the database and all files into one new file, also while serving",
		Long: `Write the database and all files into one new file, also while serving.

The file holds drafts, private collections and working credentials. Keep it as safe as the server.`,
		Example: "  shelfwire backup /backups/hub-$(date +%F).tar.gz",
	}, app.Backup, "Wrote", "")
}

func newRestoreCommand() *cobra.Command {
	var takeOver bool
	restore := func(ctx context.Context, o app.Options, path string) (backup.Summary, error) {
		o.TakeOverStorage = takeOver
		return app.Restore(ctx, o, path)
	}
	cmd := withSummary(&cobra.Command{
		Use:   "restore FILE",
		Short: "Fill an empty data folder or database from a backup",
		Long: `Fill an empty data folder or database from a backup.

A backup from SQLite restores into PostgreSQL, and the other way round.`,
		Example: "  shelfwire restore hub.tar.gz --data /var/lib/shelfwire --database postgres://shelfwire@db.example/hub",
	}, restore, "Restored", `Tokens, passwords, sessions and sites that were revoked after the backup was taken work again. Revoke them anew.
Paired sites notice the restore by themselves, and check their copies.
`)
	cmd.Flags().BoolVar(&takeOver, "take-over-storage", false, "use a --storage that holds the files of a database which is lost")
	return cmd
}

func withSummary(cmd *cobra.Command, run func(context.Context, app.Options, string) (backup.Summary, error), verb, warning string) *cobra.Command {
	options, loadConfig := dataFlags(cmd, slog.LevelWarn), configFlag(cmd)
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := options(loadConfig)
		if err != nil {
			return err
		}
		s, err := run(cmd.Context(), o, args[0])
		if err != nil {
			return err
		}
		_, _ = fmt.Fprint(cmd.ErrOrStderr(), warning)
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s the database, %d files, %d files of the download cache and %d plugin files.\n", verb, s.Files, s.Cached, s.Plugins)
		return err
	}
	return cmd
}
