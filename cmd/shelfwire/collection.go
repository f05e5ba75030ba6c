package main

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

func newCollectionCommand() *cobra.Command {
	list := onData(&cobra.Command{
		Use: "list", Short: "List the collections", Example: "  shelfwire collection list", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		all, err := c.Records.Collections(ctx)
		return printTable(c, all, err, "SLUG,NAME,RECORDS,PUBLIC,OWNER,ID", func(found *store.Collection) []string {
			return []string{found.Slug, found.Name, strconv.Itoa(found.RecordCount), strconv.FormatBool(found.Public), found.Owner, found.ID.String()}
		})
	})

	set := &cobra.Command{
		Use: "set SLUG", Short: "Change a collection's name, texts or readers",
		Example: "  shelfwire collection set staff-papers --public=false", Args: cobra.ExactArgs(1),
	}
	name, description := set.Flags().String("label", "", "its `name`"), set.Flags().String("description", "", "a `text` about it")
	license, public := set.Flags().String("license", "", "its `licence`"), set.Flags().Bool("public", false, "whether anyone may read it")
	onCollection(set, func(ctx context.Context, c call, id uuid.UUID) error {
		_, err := c.Records.UpdateCollection(ctx, id, records.CollectionChanges{
			Name: ifGiven(set, "label", name), Description: ifGiven(set, "description", description),
			License: ifGiven(set, "license", license), Public: ifGiven(set, "public", public),
		})
		return err
	})

	remove := onCollection(&cobra.Command{
		Use: "delete SLUG", Short: "Delete a collection and its records for good",
		Example: "  shelfwire collection delete staff-papers", Args: cobra.ExactArgs(1),
	}, func(ctx context.Context, c call, id uuid.UUID) error { return c.Records.DeleteCollection(ctx, id) })

	return group("collection", "Manage collections of records", list, set, remove, newDuplicatesCommand(), newMergeCommand())
}

func onCollection(cmd *cobra.Command, run func(context.Context, call, uuid.UUID) error) *cobra.Command {
	return onData(cmd, func(ctx context.Context, c call) error {
		found, err := findCollection(ctx, c, c.args[0])
		if err != nil {
			return err
		}
		return run(ctx, c, found.ID)
	})
}

func findCollection(ctx context.Context, c call, name string) (*store.Collection, error) {
	found, err := c.Records.Collection(ctx, name)
	if found == nil {
		return nil, cmp.Or(err, fmt.Errorf("there is no collection %q; see 'shelfwire collection list'", name))
	}
	return found, nil
}

func ifGiven[T any](cmd *cobra.Command, flag string, value *T) *T {
	if !cmd.Flags().Changed(flag) {
		return nil
	}
	return value
}

func newDuplicatesCommand() *cobra.Command {
	return onCollection(&cobra.Command{
		Use: "duplicates SLUG", Short: "List the records that seem to describe the same work",
		Example: "  shelfwire collection duplicates staff-papers", Args: cobra.ExactArgs(1),
	}, func(ctx context.Context, c call, id uuid.UUID) error {
		if err := c.Search.CatchUpRecords(ctx); err != nil {
			return err
		}
		var rows [][]string
		number := 0
		for group, err := range c.Search.AllDuplicates(ctx, id.String()) {
			if err != nil {
				return err
			}
			number++
			for _, r := range group.Records {
				rows = append(rows, append([]string{strconv.Itoa(number)}, recordCells(r)...))
			}
		}
		return printRows(c, "GROUP,"+recordHeader, rows)
	})
}

func newMergeCommand() *cobra.Command {
	return onData(&cobra.Command{
		Use: "merge KEEP_ID OTHER_ID...", Short: "Give one record what it lacks from its duplicates, and delete those",
		Example: "  shelfwire collection merge 5d0c7e0e-… 9b1f42aa-…", Args: cobra.MinimumNArgs(2),
	}, func(ctx context.Context, c call) (err error) {
		ids := make([]uuid.UUID, len(c.args))
		for i, arg := range c.args {
			if ids[i], err = uuid.Parse(arg); err != nil {
				return usageError{fmt.Errorf("%q is not a record's UUID", arg)}
			}
		}
		_, err = c.Records.MergeRecords(ctx, ids[0], ids[1:])
		return err
	})
}
