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

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/editorial"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/sharing/site"
)

func newSubscriptionCommand() *cobra.Command {
	terms := onData(&cobra.Command{
		Use: "terms", Short: "List the hub's terms", Example: "  shelfwire subscription terms", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		terms, err := c.Site.HubTerms(ctx)
		return printTable(c, terms, err, "TERM,NAME,KIND,NODES,SUBSCRIBED", func(t site.HubTerm) []string {
			return []string{t.ID.String(), t.Name, strings.ToLower(string(t.Kind)), strconv.Itoa(t.NodeCount), strconv.FormatBool(t.SubscriptionID != nil)}
		})
	})

	collections := onData(&cobra.Command{
		Use: "collections", Short: "List the hub's collections that this site may read", Example: "  shelfwire subscription collections", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		all, err := c.Site.HubCollections(ctx)
		return printTable(c, all, err, "SLUG,NAME,RECORDS,PUBLIC,SUBSCRIBED", func(h site.HubCollection) []string {
			return []string{h.Slug, h.Name, strconv.Itoa(h.RecordCount), strconv.FormatBool(h.Public), strconv.FormatBool(h.SubscriptionID != nil)}
		})
	})

	list := onData(&cobra.Command{
		Use: "list", Short: "List the subscriptions and how they are doing", Example: "  shelfwire subscription list", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		subscriptions, err := c.Site.Subscriptions(ctx)
		return printTable(c, subscriptions, err, "ID,LABEL,NODES,WAITING,SET ASIDE,LAST SUCCESS,LAST ERROR,RECORDS", func(s *site.Subscription) []string {
			return []string{
				s.ID.String(), s.Label, strconv.Itoa(s.NodeCount), strconv.Itoa(s.Progress.Waiting), strconv.Itoa(s.SetAsideCount),
				timeCell(s.Progress.LastSuccess), optional.Or(s.Progress.LastError, "-"), recordsCell(s.Collection),
			}
		})
	})

	return group("subscription", "On a site: manage its subscriptions", newSubscribeCommand(), list, terms, collections, newUnsubscribeCommand())
}

func recordsCell(followed *site.FollowedCollection) string {
	switch {
	case followed == nil:
		return "-"
	case followed.Withdrawn:
		return "withdrawn"
	case followed.UnknownCount > 0:
		return fmt.Sprintf("%d (%d unknown to the hub)", followed.Copy.RecordCount, followed.UnknownCount)
	}
	return strconv.Itoa(followed.Copy.RecordCount)
}

func newSubscribeCommand() *cobra.Command {
	var in site.SubscriptionInput
	var review bool
	var tags, categories []string
	cmd := onData(&cobra.Command{
		Use:     "create TERM_UUID | --collection SLUG",
		Short:   "Subscribe to a term or a collection on the hub, and print the subscription's id",
		Long:    "Subscribe to a term or a collection on the hub, and print the subscription's id.\nA running server, or 'shelfwire sync', then fetches the nodes or records.",
		Example: "  shelfwire subscription create 0b7e5c1e-4f0a-4c56-9d53-2f6a1c8e7b90 --only-new --tag \"From the hub\"\n  shelfwire subscription create --collection staff-papers",
		Args: cobra.MatchAll(cobra.MaximumNArgs(1), func(_ *cobra.Command, args []string) (err error) {
			if len(args) == 0 {
				return nil
			}
			if in.TermID, err = uuid.Parse(args[0]); err != nil {
				return fmt.Errorf("%q is not a UUID; 'shelfwire subscription terms' lists the hub's", args[0])
			}
			return nil
		}),
	}, func(ctx context.Context, c call) error {
		if (len(c.args) == 0) == (in.Collection == "") {
			return usageError{errors.New("give a term's UUID or --collection, and not both")}
		}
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
		if sub.Collection != nil && sub.Collection.Private {
			c.note("The collection is private on the hub. It cannot be public here, and its copy is erased when the subscription or the sharing ends.")
		}
		return c.printLine(sub.ID.String(), nil)
	})
	flags := cmd.Flags()
	flags.StringVar(&in.Label, "label", "", "what to call it (default: the term's or collection's name)")
	flags.StringVar(&in.Collection, "collection", "", "follow the hub's collection with this `slug`, name or UUID")
	flags.BoolVar(&in.OnlyNew, "only-new", false, "leave out what the hub already has")
	flags.BoolVar(&review, "review", false, "deliver nodes as drafts, or keep the collection private on this site")
	flags.StringArrayVar(&tags, "tag", nil, "give its nodes the local tag of this `name`; may be repeated")
	flags.StringArrayVar(&categories, "category", nil, "give its nodes the local category of this `name`; may be repeated")
	cmd.MarkFlagsMutuallyExclusive("collection", "tag")
	cmd.MarkFlagsMutuallyExclusive("collection", "category")
	return cmd
}

func newUnsubscribeCommand() *cobra.Command {
	fates := []string{"keep", "keep-updated", "unpublish", "delete"}
	var fate string
	cmd := onData(&cobra.Command{
		Use:     "delete LABEL|ID|TERM_UUID",
		Short:   "End a subscription",
		Long:    "End a subscription.\nThe copy of a collection that is private on the hub is erased, whatever --nodes says.",
		Example: "  shelfwire subscription delete Children --nodes unpublish",
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		if !slices.Contains(fates, fate) {
			return usageError{errors.New("--nodes is one of " + strings.Join(fates, ", "))}
		}
		subscriptions, err := c.Site.Subscriptions(ctx)
		id, err := pick(subscriptions, err, "subscription", c.args[0], func(s *site.Subscription) (string, []uuid.UUID) {
			return s.Label, []uuid.UUID{s.ID, s.Follows}
		})
		if err != nil {
			return err
		}
		if err := c.Site.Unsubscribe(ctx, id, site.NodeFate(strings.ToUpper(strings.ReplaceAll(fate, "-", "_")))); err != nil {
			return err
		}
		ended := subscriptions[slices.IndexFunc(subscriptions, func(s *site.Subscription) bool { return s.ID == id })]
		if followed := ended.Collection; followed != nil && followed.Private {
			c.note("%q is private on the hub, so this site's copy is erased.", followed.Copy.Name)
		}
		return nil
	})
	cmd.Flags().StringVar(&fate, "nodes", fates[0], "what becomes of its nodes or its collection: "+strings.Join(fates, ", "))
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
		for _, node := range page.Items {
			c.note("%s %q: %s", node.ID, node.Title, printable(node.Reason))
		}
		subscriptions, listErr := c.Site.Subscriptions(ctx)
		for _, sub := range subscriptions {
			for i := 0; sub.Collection != nil && i < min(shown, sub.SetAsideCount); i++ {
				c.note("%s in %q: %s", sub.Collection.SetAside[i].ID, sub.Label, printable(sub.Collection.SetAside[i].Reason))
			}
		}
		what := "nodes"
		if count > page.Total {
			what = "nodes and records"
		}
		return cmp.Or[error](err, listErr, rejectedError{fmt.Errorf("%s set aside: %d; the rest is up to date", what, count)})
	})
}
