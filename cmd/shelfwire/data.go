package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A call is one run of a command on a data folder.
type call struct {
	*app.App
	args     []string
	out, err io.Writer
}

// onData gives cmd the --data flag, and has it open that folder and run as the operator.
// A mistyped folder is refused, since it would pass for a server that holds nothing.
func onData(cmd *cobra.Command, run func(context.Context, call) error) *cobra.Command {
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		at := store.Location{Dir: cmd.Flag("data").Value.String(), URL: cmd.Flag("database").Value.String()}
		if at.URL == "" && store.CheckEmpty(cmd.Context(), at) == nil {
			return fmt.Errorf("%s does not exist; check --data", at)
		}
		return nil
	}
	return onAnyData(cmd, run)
}

// onAnyData is onData for a command with which a server's data may begin.
func onAnyData(cmd *cobra.Command, run func(context.Context, call) error) *cobra.Command {
	return onConfiguredData(cmd, func() (config.Config, error) { return config.Config{}, nil }, run)
}

// onConfiguredData is onAnyData for a command that takes a configuration.
func onConfiguredData(cmd *cobra.Command, loadConfig func() (config.Config, error), run func(context.Context, call) error) *cobra.Command {
	options := dataFlags(cmd, slog.LevelWarn)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := options(loadConfig)
		if err != nil {
			return err
		}
		if at := (store.Location{Dir: o.DataDir}); o.Database == "" && store.CheckEmpty(cmd.Context(), at) == nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "There is no data in %s, so this begins a new server. If you meant another, check --data.\n", o.DataDir)
		}
		return withApp(cmd.Context(), o, func(a *app.App) error {
			return run(auth.As(cmd.Context(), auth.Operator), call{App: a, args: args, out: cmd.OutOrStdout(), err: cmd.ErrOrStderr()})
		})
	}
	return cmd
}

// withApp keeps the data open while run runs.
func withApp(ctx context.Context, options app.Options, run func(*app.App) error) error {
	a, err := app.Open(ctx, options)
	if err != nil {
		return err
	}
	return errors.Join(run(a), a.Close())
}

// dataFlags gives cmd the flags that say where the data is. The result reads them once cmd runs.
func dataFlags(cmd *cobra.Command, level slog.Level) func(loadConfig func() (config.Config, error)) (app.Options, error) {
	o, flags := app.Options{AsLastServed: true}, cmd.Flags()
	flags.StringVar(&o.DataDir, "data", "./shelfwire-data", "the `folder` that holds the database and the files")
	flags.StringVar(&o.Database, "database", "", "the `URL` of a PostgreSQL database to use instead of SQLite")
	flags.StringVar(&o.Storage, "storage", "", "the `URL` of an S3 bucket for a new database's files, as https://HOST/BUCKET")
	return func(loadConfig func() (config.Config, error)) (_ app.Options, err error) {
		o.Log = newLogger(cmd, level)
		o.Config, err = loadConfig()
		return o, err
	}
}

func newLogger(cmd *cobra.Command, level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if asJSON, _ := cmd.Flags().GetBool("log-json"); asJSON {
		return slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), options))
	}
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), options))
}

// pick finds the ID of the one item that the user named, by its name or by an ID.
func pick[T any](items []T, err error, what, given string, keys func(T) (name string, ids []uuid.UUID)) (uuid.UUID, error) {
	var found []uuid.UUID
	givenID, idErr := uuid.Parse(given)
	for _, item := range items {
		if name, ids := keys(item); store.Fold(name) == store.Fold(given) || (idErr == nil && slices.Contains(ids, givenID)) {
			found = append(found, ids[0])
		}
	}
	switch {
	case err != nil:
		return uuid.Nil, err
	case len(found) == 0:
		return uuid.Nil, fmt.Errorf("there is no %s %q; see 'shelfwire %[1]s list'", what, given)
	case len(found) > 1:
		return uuid.Nil, fmt.Errorf("more than one %s is named %q; give the id from 'shelfwire %[1]s list'", what, given)
	}
	return found[0], nil
}

func configFlag(cmd *cobra.Command) func() (config.Config, error) {
	path := cmd.Flags().String("config", "", "the configuration `file`, in YAML")
	var flagged config.Imports
	cmd.Flags().StringVar(&flagged.Uploads.Plugins, "plugins", "", "the `folder` of parser plugins (default: parserscrapers_plugins in the data folder)")
	cmd.Flags().StringVar(&flagged.Uploads.DownloadCache, "download-cache", "", "the `folder` for tickets' files (default: download_cache in the data folder)")
	return func() (c config.Config, err error) {
		if *path != "" {
			c, err = config.Load(*path)
		}
		c.Imports = flagged.Or(c.Imports)
		return c, err
	}
}

func requiredConfigFlag(cmd *cobra.Command) func() (config.Config, error) {
	load := configFlag(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("config"))
	return load
}

// onSources is onConfiguredData for a command about importers or catalogues. Without
// --config it sees only those that were saved, which looks as if the others were gone.
func onSources(cmd *cobra.Command, run func(context.Context, call) error) *cobra.Command {
	return onConfiguredData(cmd, configFlag(cmd), func(ctx context.Context, c call) error {
		err := run(ctx, c)
		if fault.CodeOf(err) == fault.NotFound {
			noteSourcesLeftOut(cmd)
		}
		return err
	})
}

// onSourceList is onSources for a command that lists them all, or shows the one that its argument names.
func onSourceList(cmd *cobra.Command, all func(context.Context, call) error, one func(context.Context, call, string) error) *cobra.Command {
	return onSources(cmd, func(ctx context.Context, c call) error {
		if len(c.args) > 0 {
			return one(ctx, c, c.args[0])
		}
		if err := all(ctx, c); err != nil {
			return err
		}
		noteSourcesLeftOut(cmd)
		return nil
	})
}

func noteSourcesLeftOut(cmd *cobra.Command) {
	if cmd.Flag("config").Value.String() == "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "Sources that a configuration file defines are known only with --config.")
	}
}
