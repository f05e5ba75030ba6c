package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/config"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A call is one run of a command on a data folder.
type call struct {
	*app.App
	args     []string
	out, err io.Writer
}

// onData gives cmd the --data flag, and has it open that folder and run as the operator.
func onData(cmd *cobra.Command, run func(context.Context, call) error) *cobra.Command {
	return onConfiguredData(cmd, func() (config.Config, error) { return config.Config{}, nil }, run)
}

// onConfiguredData is onData for a command that takes a configuration.
func onConfiguredData(cmd *cobra.Command, loadConfig func() (config.Config, error), run func(context.Context, call) error) *cobra.Command {
	options := dataFlags(cmd, slog.LevelWarn)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o, err := options(loadConfig)
		if err != nil {
			return err
		}
		a, err := app.Open(cmd.Context(), o)
		if err != nil {
			return err
		}
		err = run(auth.As(cmd.Context(), auth.Operator), call{App: a, args: args, out: cmd.OutOrStdout(), err: cmd.ErrOrStderr()})
		return errors.Join(err, a.Close())
	}
	return cmd
}

// ballast is never touched, and so takes no memory itself. It has the collector run
// a third as often while the heap is small, at a fixed cost where GOGC's would grow.
var ballast []byte //nolint:unused // being there is its use

// dataFlags gives cmd the flags that say where the data is. The result reads them once cmd runs.
func dataFlags(cmd *cobra.Command, level slog.Level) func(loadConfig func() (config.Config, error)) (app.Options, error) {
	o, flags := app.Options{AsLastServed: true}, cmd.Flags()
	flags.StringVar(&o.DataDir, "data", "./shelfwire-data", "the `folder` that holds the database and the files; created on first use")
	flags.StringVar(&o.Database, "database", "", "the `URL` of a PostgreSQL database to use instead of SQLite")
	flags.StringVar(&o.Storage, "storage", "", "the `URL` of an S3 bucket for a new database's files, as https://HOST/BUCKET")
	return func(loadConfig func() (config.Config, error)) (_ app.Options, err error) {
		ballast = make([]byte, 16<<20)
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

// printLine writes a result alone on a line, for scripts, unless err says there is none.
func (c call) printLine(result string, err error) error {
	if err == nil {
		_, err = fmt.Fprintln(c.out, result)
	}
	return err
}

func (c call) note(format string, args ...any) { _, _ = fmt.Fprintf(c.err, format+"\n", args...) }

// printTable writes a row for each item, unless err says there are none.
func printTable[T any](c call, items []T, err error, header string, row func(T) []string) error {
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, strings.ReplaceAll(header, ",", "\t"))
	for _, item := range items {
		cells := row(item)
		for i, cell := range cells {
			cells[i] = printable(cell)
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

// printable keeps text that came from elsewhere from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func timeCell(t *time.Time) string {
	if t == nil {
		return "-"
	}
	return t.Local().Format(time.DateTime)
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
