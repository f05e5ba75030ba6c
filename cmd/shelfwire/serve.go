package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
)

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "serve",
		Short:   "Serve the pages and the API, and work the queues",
		Example: `  shelfwire serve --name "Harbour Library" --public-url https://library.example`,
		Args:    cobra.NoArgs,
	}
	options, loadConfig, flags := dataFlags(cmd, slog.LevelInfo), configFlag(cmd), cmd.Flags()
	listen := flags.String("listen", app.DefaultListen, "the `address` to listen on")
	name := flags.String("name", "", "what pages and sites call this server")
	publicURL := flags.String("public-url", "", "the `URL` at which visitors reach this server (default: the listening address)")
	noWorker := flags.Bool("no-worker", false, "leave the queues to 'shelfwire worker'")

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		o, err := options(loadConfig)
		if err != nil {
			return err
		}
		o.AsLastServed = false
		c := &o.Config
		if *publicURL != "" {
			if c.PublicURL, err = fetch.WebOrigin(*publicURL); err != nil {
				return usageError{fmt.Errorf("--public-url: %w", err)}
			}
		}
		listener, err := net.Listen("tcp", *listen)
		if err != nil {
			return err
		}
		defer listener.Close()
		c.Name, c.PublicURL = cmp.Or(*name, c.Name), cmp.Or(c.PublicURL, app.ListenerURL(listener))

		ctx := cmd.Context()
		a, err := app.Open(ctx, o)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, a.Close()) }()

		link, err := a.Accounts.SetupLink(ctx)
		if err != nil {
			return err
		}
		greeting := fmt.Sprintf("%s is at %s\n", a.Settings.Name(), c.PublicURL)
		if link != "" {
			greeting += fmt.Sprintf("Open this one-time link to create the administrator:\n  %s\n", link)
		}
		_, _ = fmt.Fprint(cmd.OutOrStdout(), greeting)
		a.Log.InfoContext(ctx, "listening", "address", listener.Addr())
		a.Upkeep.WarnOfProfile(ctx, a.Log)
		if *noWorker {
			return a.Serve(ctx, listener)
		}
		return a.Run(ctx, listener)
	}
	return cmd
}

func newWorkerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "worker",
		Short:   "Work the queues for a server that runs with --no-worker",
		Example: "  shelfwire worker --data /var/lib/shelfwire",
		Args:    cobra.NoArgs,
	}
	options, loadConfig := dataFlags(cmd, slog.LevelInfo), configFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		o, err := options(loadConfig)
		if err != nil {
			return err
		}
		a, err := app.Open(cmd.Context(), o)
		if err != nil {
			return err
		}
		a.Upkeep.WarnOfProfile(cmd.Context(), a.Log)
		return errors.Join(a.Work(cmd.Context()), a.Close())
	}
	return cmd
}
