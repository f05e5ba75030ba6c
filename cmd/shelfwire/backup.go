package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/operations/ledger"
)

func newBackupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Write the database and all files into one new file, also while serving",
		Long: `Write the database and all files into one new file, also while serving.

FILE may be - for standard output, or https://HOST/BUCKET/NAME. It is encrypted as the flags
say, or else as the configuration's backups are. It holds drafts, private collections and
working credentials, so keep it as safe as the server.`,
		Example: "  shelfwire backup /backups/hub-$(date +%F).tar.gz",
		Args:    cobra.ExactArgs(1),
	}
	options, loadConfig := dataFlags(cmd, slog.LevelWarn), configFlag(cmd)
	recipients := cmd.Flags().StringSlice("encrypt-to", nil, "an age public `key` to encrypt it to")
	passphrase := passphraseFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := options(loadConfig)
		if err != nil {
			return err
		}
		if given := (backup.Encryption{Recipients: *recipients, Passphrase: yamlfile.Text(*passphrase)}); given.IsOn() {
			o.Config.Backups.Encryption = given
		}
		if err := o.Config.Backups.Encryption.Check(); err != nil {
			return usageError{err}
		}
		verb := "Wrote"
		if o.Config.Backups.IsOn() {
			verb = "Wrote and encrypted"
		}
		if args[0] != "-" {
			summary, err := app.Backup(cmd.Context(), o, args[0])
			return printSummary(cmd.OutOrStdout(), verb, summary, err)
		}
		if isTerminal(cmd.OutOrStdout()) {
			return usageError{errors.New("a backup is not for reading; send standard output to a file or a pipe")}
		}
		summary, err := app.StreamBackup(cmd.Context(), o, cmd.OutOrStdout())
		return printSummary(cmd.ErrOrStderr(), verb, summary, err)
	}
	cmd.AddCommand(newVerifyCommand())
	return cmd
}

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check that a backup is whole, and that this release can restore it",
		Long: `Check that a backup is whole, and that this release can restore it.

It reads every byte, opens the database in a temporary folder (TMPDIR), and checks each file in use against its hash.`,
		Example: "  shelfwire backup verify hub.tar.gz.age --key backup.key",
		Args:    cobra.ExactArgs(1),
	}
	path := cmd.Flags().String("config", "", "the configuration `file`, if the passphrase is there")
	key := keyFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var c config.Config
		if *path != "" {
			if c, err = config.Load(*path); err != nil {
				return err
			}
		}
		summary, err := readBackup(cmd, args[0], func(in io.Reader) (backup.Summary, error) {
			return backup.Verify(cmd.Context(), in, key(c), os.TempDir(), nil)
		})
		return printSummary(cmd.OutOrStdout(), "The backup is sound. It holds", summary, err)
	}
	return cmd
}

func newRestoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Fill an empty data folder or database from a backup",
		Long: `Fill an empty data folder or database from a backup.

FILE may be - for standard input, or https://HOST/BUCKET/NAME. A backup from SQLite restores into PostgreSQL, and the other way round.

What has been revoked or purged since the backup stays so, as the server's ledger tells. That is
looked for beside FILE, under backups.to, in the folder that the server had, and in --data.`,
		Example: "  shelfwire restore hub.tar.gz --data /var/lib/shelfwire --database postgres://shelfwire@db.example/hub",
		Args:    cobra.ExactArgs(1),
	}
	options, loadConfig, key := dataFlags(cmd, slog.LevelWarn), configFlag(cmd), keyFlags(cmd)
	takeOver := cmd.Flags().Bool("take-over-storage", false, "use a --storage that holds the files of a database which is lost")
	ledgers := cmd.Flags().StringArray("ledger", nil, "another `place` that has the server's ledger, such as its old data folder; may be repeated")
	noLedger := cmd.Flags().Bool("no-ledger", false, "bring back even what has been revoked or purged since the backup")
	cmd.MarkFlagsMutuallyExclusive("ledger", "no-ledger")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := options(loadConfig)
		if err != nil {
			return err
		}
		o.TakeOverStorage, o.NoLedger = *takeOver, *noLedger
		o.Ledgers = ledger.Search{Named: *ledgers, Likely: []string{backup.PlaceOf(args[0])}}
		var restored app.Restored
		_, err = readBackup(cmd, args[0], func(in io.Reader) (_ backup.Summary, err error) {
			restored, err = app.Restore(cmd.Context(), o, in, key(o.Config))
			return restored.Summary, err
		})
		if err == nil {
			noteLedgers(cmd.ErrOrStderr(), restored.Outcome)
		}
		return printSummary(cmd.OutOrStdout(), "Restored", restored.Summary, err)
	}
	return cmd
}

func noteLedgers(w io.Writer, o ledger.Outcome) {
	if o.Found == nil {
		fmt.Fprintln(w, "No ledger was read, so whatever has been revoked or purged since the backup is back. Do that anew, or restore into another folder with --ledger.")
		return
	}
	fmt.Fprintf(w, "Revocations and purges done again from %s: %d\n", strings.Join(o.Found, " and "), len(o.Redone))
	for _, e := range o.Redone {
		fmt.Fprintf(w, "  %s %s\n", e.Action, printable(cmp.Or(e.Subject, fmt.Sprint(e.SubjectID))))
	}
	if o.Redone != nil {
		fmt.Fprintln(w, "A password or a pairing that has been replaced since is gone. Give that user a link with 'shelfwire user reset', and that site a new code.")
	}
}

func passphraseFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("passphrase", "", "the backup's `passphrase`; as SHELFWIRE_PASSPHRASE, other users cannot see it")
}

// keyFlags gives cmd the flags that open an encrypted backup. Without them, the configuration's passphrase counts.
func keyFlags(cmd *cobra.Command) func(config.Config) backup.Key {
	file, passphrase := cmd.Flags().String("key", "", "the `file` with the age secret key that it was encrypted to"), passphraseFlag(cmd)
	return func(c config.Config) backup.Key {
		return backup.Key{File: *file, Passphrase: cmp.Or(*passphrase, string(c.Backups.Passphrase))}
	}
}

func readBackup(cmd *cobra.Command, address string, read func(io.Reader) (backup.Summary, error)) (backup.Summary, error) {
	if address == "-" {
		return read(cmd.InOrStdin())
	}
	in, err := backup.Open(address)
	if err != nil {
		return backup.Summary{}, err
	}
	defer in.Close()
	summary, err := read(in)
	if err != nil {
		err = fmt.Errorf("%s: %w", address, err)
	}
	return summary, err
}

// printSummary says what a backup holds, unless err says that something failed.
func printSummary(w io.Writer, verb string, s backup.Summary, err error) error {
	if err == nil {
		_, err = fmt.Fprintf(w, "%s the database, %d files, %d files of the download cache and %d plugin files.\n", verb, s.Files, s.Cached, s.Plugins)
	}
	return err
}
