package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/sharing/adopt"
)

func newAdoptCommand() *cobra.Command {
	var password string
	var tags, categories, nodes []string
	cmd := onAnyData(&cobra.Command{
		Use:   "adopt DRUPAL_URL [--tag UUID]... [--category UUID]... [--node UUID|ADDRESS]...",
		Short: "Take over terms and nodes, with their files, from a Drupal hub",
		Long: `Take over terms and nodes, with their files, from a Drupal hub.

They become this server's own, under the same UUIDs. Terms' names are read from Drupal
unless they are given. A rerun takes what has changed on Drupal since, and leaves alone
what has been edited here.`,
		Example: `  SHELFWIRE_PASSWORD=… shelfwire adopt https://old-hub.example \
    --tag 0c5b1f6e-3f0a-4d5c-9a57-2f1f4c1d8e21 --node https://old-hub.example/om-os`,
		Args: cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		request := adopt.Request{URL: c.args[0], Password: password, Nodes: nodes}
		for i, text := range slices.Concat(tags, categories) {
			key, name, _ := strings.Cut(text, "=")
			id, err := uuid.Parse(strings.TrimSpace(key))
			if err != nil {
				return usageError{fmt.Errorf("%q is not a term's UUID, or its UUID and name as in UUID=Reading tips", text)}
			}
			term := adopt.Term{ID: id, Name: strings.TrimSpace(name), Kind: content.Tag}
			if i >= len(tags) {
				term.Kind = content.Category
			}
			request.Terms = append(request.Terms, term)
		}
		report, err := c.Adopter.Run(ctx, request)
		if report == nil {
			return err
		}
		for _, problem := range report.Problems {
			c.note("%s", printable(problem))
		}
		if err == nil && report.Problems != nil {
			err = rejectedError{fmt.Errorf("%d things were left out", len(report.Problems))}
		}
		return errors.Join(err, c.printLine(fmt.Sprintf("%d added, %d changed, %d unchanged", report.Added, report.Changed, report.Unchanged), nil))
	})
	cmd.Flags().StringVar(&password, "password", "", "the password of Drupal's bnf_graphql user; better set as SHELFWIRE_PASSWORD")
	cmd.Flags().StringArrayVar(&tags, "tag", nil, "a tag with all its nodes, as `UUID[=NAME]`; may be repeated")
	cmd.Flags().StringArrayVar(&categories, "category", nil, "a category with all its nodes, as `UUID[=NAME]`; may be repeated")
	cmd.Flags().StringArrayVar(&nodes, "node", nil, "one node, as its `UUID` or the address of its page; may be repeated")
	cmd.MarkFlagsOneRequired("tag", "category", "node")
	return cmd
}
