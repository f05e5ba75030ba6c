package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/federation"
)

func newSubscriptionCommand() *cobra.Command {
	terms := onData(&cobra.Command{
		Use: "terms", Short: "List the hub's terms", Example: "  shelfwire subscription terms", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		terms, err := c.Site.HubTerms(ctx)
		return printTable(c, terms, err, "TERM,NAME,KIND,NODES,SUBSCRIBED", func(t federation.HubTerm) []string {
			return []string{t.ID.String(), t.Name, strings.ToLower(string(t.Kind)), strconv.Itoa(t.NodeCount), strconv.FormatBool(t.SubscriptionID != nil)}
		})
	})

	list := onData(&cobra.Command{
		Use: "list", Short: "List the subscriptions and how they are doing", Example: "  shelfwire subscription list", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		subscriptions, err := c.Site.Subscriptions(ctx)
		return printTable(c, subscriptions, err, "ID,LABEL,NODES,WAITING,SET ASIDE,LAST SUCCESS,LAST ERROR", func(s *federation.Subscription) []string {
			return []string{
				s.ID.String(), s.Label, strconv.Itoa(s.NodeCount), strconv.Itoa(s.Progress.Waiting), strconv.Itoa(s.SetAsideCount),
				timeCell(s.Progress.LastSuccess), *cmp.Or(s.Progress.LastError, new("-")),
			}
		})
	})

	return group("subscription", "On a site: manage its subscriptions", newSubscribeCommand(), list, terms, newUnsubscribeCommand())
}

func newSubscribeCommand() *cobra.Command {
	var in federation.SubscriptionInput
	var review bool
	var tags, categories []string
	cmd := onData(&cobra.Command{
		Use:     "create TERM_UUID",
		Short:   "Subscribe to a term on the hub, and print the subscription's id",
		Long:    "Subscribe to a term on the hub, and print the subscription's id.\nA running server, or 'shelfwire sync', then fetches the nodes.",
		Example: "  shelfwire subscription create 0b7e5c1e-4f0a-4c56-9d53-2f6a1c8e7b90 --only-new --tag \"From the hub\"",
		Args: cobra.MatchAll(cobra.ExactArgs(1), func(_ *cobra.Command, args []string) (err error) {
			if in.TermID, err = uuid.Parse(args[0]); err != nil {
				return fmt.Errorf("%q is not a UUID; 'shelfwire subscription terms' lists the hub's", args[0])
			}
			return nil
		}),
	}, func(ctx context.Context, c call) error {
		for kind, names := range map[content.TermKind][]string{content.Tag: tags, content.Category: categories} {
			for _, name := range names {
				term, err := c.Content.SaveTerm(ctx, editorial.TermDraft{Name: name, Kind: &kind})
				if err != nil {
					return err
				}
				in.LocalTermIDs = append(in.LocalTermIDs, term.ID)
			}
		}
		in.Publish = !review
		sub, err := c.Site.Subscribe(ctx, in)
		if err != nil {
			return err
		}
		return c.printLine(sub.ID.String(), nil)
	})
	flags := cmd.Flags()
	flags.StringVar(&in.Label, "label", "", "what to call it (default: the term's name)")
	flags.BoolVar(&in.OnlyNew, "only-new", false, "leave out what the hub already has")
	flags.BoolVar(&review, "review", false, "deliver nodes as drafts")
	flags.StringArrayVar(&tags, "tag", nil, "give its nodes the local tag of this `name`; may be repeated")
	flags.StringArrayVar(&categories, "category", nil, "give its nodes the local category of this `name`; may be repeated")
	return cmd
}

func newUnsubscribeCommand() *cobra.Command {
	fates := []string{"keep", "keep-updated", "unpublish", "delete"}
	var fate string
	cmd := onData(&cobra.Command{
		Use:     "delete LABEL|ID|TERM_UUID",
		Short:   "End a subscription",
		Example: "  shelfwire subscription delete Children --nodes unpublish",
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		if !slices.Contains(fates, fate) {
			return usageError{errors.New("--nodes is one of " + strings.Join(fates, ", "))}
		}
		subscriptions, err := c.Site.Subscriptions(ctx)
		id, err := pick(subscriptions, err, "subscription", c.args[0], func(s *federation.Subscription) (string, []uuid.UUID) {
			return s.Label, []uuid.UUID{s.ID, s.TermID}
		})
		if err != nil {
			return err
		}
		return c.Site.Unsubscribe(ctx, id, federation.NodeFate(strings.ToUpper(strings.ReplaceAll(fate, "-", "_"))))
	})
	cmd.Flags().StringVar(&fate, "nodes", fates[0], "what becomes of its nodes: "+strings.Join(fates, ", "))
	return cmd
}

func newSyncCommand() *cobra.Command {
	return onData(&cobra.Command{
		Use:     "sync",
		Short:   "On a site: run one round of both queues, to the end",
		Long:    "On a site: run one round of both queues, to the end.\nNodes that were set aside are tried again. The exit status is 3 if any remain.",
		Example: "  shelfwire sync --data /var/lib/shelfwire",
		Args:    cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		count, err := c.Site.Sync(ctx)
		if err != nil || count == 0 {
			return c.printLine("Up to date with the hub.", err)
		}
		const shown = 20
		page, err := c.Site.SetAside(ctx, shown, "")
		for _, node := range page.Nodes {
			c.note("%s %q: %s", node.ID, node.Title, printable(node.LastError))
		}
		return cmp.Or[error](err, rejectedError{fmt.Errorf("nodes set aside: %d; the rest is up to date", count)})
	})
}
