package main

import (
	"context"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/auth"
)

func newSiteCommand() *cobra.Command {
	var url string
	invite := onAnyData(&cobra.Command{
		Use:     "invite NAME --url SITE_URL",
		Short:   "Register a site, and print the one-time code with which it pairs",
		Example: `  shelfwire site invite "Harbour Library" --url https://library.example`,
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		invitation, err := c.Accounts.InviteSite(ctx, c.args[0], url)
		return c.printLine(invitation.Code, err)
	})
	invite.Flags().StringVar(&url, "url", "", "the site's address")
	cobra.CheckErr(invite.MarkFlagRequired("url"))

	list := onData(&cobra.Command{
		Use: "list", Short: "List the sites", Example: "  shelfwire site list", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		sites, err := c.Accounts.Sites(ctx)
		return printTable(c, sites, err, "NAME,URL,PAIRED,LAST CONTACT,LAG,REVOKED", func(s *auth.RegisteredSite) []string {
			behind := "-"
			if lag, isKnown := s.Lag(); isKnown {
				behind = lag.String()
			}
			return []string{s.Name, s.URL, timeCell(s.PairedAt), timeCell(s.LastContact), behind, timeCell(s.RevokedAt)}
		})
	})

	revoke := onData(&cobra.Command{
		Use: "revoke NAME", Short: "Stop a site's credential from working",
		Long:    "Stop a site's credential from working.\nAt its next contact the site erases its copies of private collections. It keeps the rest.",
		Example: `  shelfwire site revoke "Harbour Library"`, Args: cobra.ExactArgs(1),
	}, onSite(func(ctx context.Context, c call, id uuid.UUID) error {
		_, err := c.Accounts.RevokeSite(ctx, id)
		return err
	}))

	rename := onData(&cobra.Command{
		Use: "rename NAME NEW_NAME", Short: "Give a site another name", Example: `  shelfwire site rename Harbour "Harbour Library"`, Args: cobra.ExactArgs(2),
	}, onSite(func(ctx context.Context, c call, id uuid.UUID) error {
		_, err := c.Accounts.UpdateSite(ctx, id, &c.args[1], nil)
		return err
	}))

	remove := onData(&cobra.Command{
		Use: "remove NAME", Short: "Forget a site, with its credential and its submissions", Example: `  shelfwire site remove "Harbour Library"`, Args: cobra.ExactArgs(1),
	}, onSite(func(ctx context.Context, c call, id uuid.UUID) error { return c.Accounts.RemoveSite(ctx, id) }))

	return group("site", "On a hub: manage its sites", invite, list, rename, revoke, remove)
}

// onSite runs a command on the site that its first argument names.
func onSite(run func(context.Context, call, uuid.UUID) error) func(context.Context, call) error {
	return func(ctx context.Context, c call) error {
		sites, err := c.Accounts.Sites(ctx)
		id, err := pick(sites, err, "site", c.args[0], func(s *auth.RegisteredSite) (string, []uuid.UUID) { return s.Name, []uuid.UUID{s.ID} })
		if err != nil {
			return err
		}
		return run(ctx, c, id)
	}
}

func newPairCommand() *cobra.Command {
	return onAnyData(&cobra.Command{
		Use:     "pair HUB_URL CODE",
		Short:   "On a site: trade a one-time code for its credential at the hub",
		Example: "  shelfwire pair https://hub.example 4kq7zjw2m5xhd3vtn6rb2cfy7a",
		Args:    cobra.ExactArgs(2),
	}, func(ctx context.Context, c call) error {
		hub, err := c.Site.Pair(ctx, c.args[0], c.args[1])
		if err != nil {
			return err
		}
		return c.printLine("Paired with "+printable(hub.Name)+" at "+hub.URL, nil)
	})
}
