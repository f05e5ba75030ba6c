package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/operations/https"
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
	applyTLS := tlsFlags(cmd)
	noWorker := flags.Bool("no-worker", false, "leave the queues to 'shelfwire worker'")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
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
		if err := applyTLS(&c.TLS); err != nil {
			return usageError{err}
		}
		listener, err := net.Listen("tcp", *listen)
		if err != nil {
			return err
		}
		defer listener.Close()
		own := app.ListenerURL(listener)
		if c.TLS.IsOn() {
			own = "https" + strings.TrimSuffix(strings.TrimPrefix(own, "http"), ":443")
		}
		c.Name, c.PublicURL = cmp.Or(*name, c.Name), cmp.Or(c.PublicURL, own)
		if err := c.TLS.CheckFor(c.PublicURL); err != nil {
			return err
		}

		return withApp(cmd.Context(), o, func(a *app.App) error {
			if err := greet(cmd.Context(), a, cmd.OutOrStdout()); err != nil {
				return err
			}
			a.Log.InfoContext(cmd.Context(), "listening", "address", listener.Addr())
			a.Upkeep.WarnOfProfile(cmd.Context(), a.Log)
			if *noWorker {
				return a.Serve(cmd.Context(), listener)
			}
			return a.Run(cmd.Context(), listener)
		})
	}
	return cmd
}

// greet says where the server is, and how to set up a new one.
func greet(ctx context.Context, a *app.App, out io.Writer) error {
	link, err := a.Accounts.SetupLink(ctx)
	if err != nil {
		return err
	}
	greeting := fmt.Sprintf("%s is at %s\n", a.Settings.Name(), a.Config.PublicURL)
	if link != "" {
		greeting += fmt.Sprintf("Open this one-time link to create the administrator:\n  %s\n", link)
	}
	_, _ = fmt.Fprint(out, greeting)
	return nil
}

// tlsFlags gives cmd the flags of TLS. The result lays them over the configuration's settings.
func tlsFlags(cmd *cobra.Command) func(*https.Settings) error {
	flags := cmd.Flags()
	cert := flags.String("tls-cert", "", "the PEM `file` with the certificate and its chain; read again when it changes")
	key := flags.String("tls-key", "", "the PEM `file` with the certificate's key")
	email := flags.String("acme-email", "", "get a certificate by ACME, under this email `address`; this accepts the authority's terms")
	directory := flags.String("acme-directory", "", "the `URL` of the ACME authority (default: Let's Encrypt)")
	redirect := flags.String("redirect-from", "", "an `address`, such as :80, at which plain HTTP is led to the public address")
	return func(s *https.Settings) error {
		s.Cert, s.Key, s.RedirectFrom = cmp.Or(*cert, s.Cert), cmp.Or(*key, s.Key), cmp.Or(*redirect, s.RedirectFrom)
		if *email != "" || *directory != "" {
			s.ACME = cmp.Or(s.ACME, &https.ACME{})
			s.ACME.Email, s.ACME.Directory = cmp.Or(*email, s.ACME.Email), cmp.Or(*directory, s.ACME.Directory)
		}
		return s.Check()
	}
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
		return withApp(cmd.Context(), o, func(a *app.App) error {
			a.Upkeep.WarnOfProfile(cmd.Context(), a.Log)
			return a.Work(cmd.Context())
		})
	}
	return cmd
}
