package main

import (
	"context"

	"github.com/spf13/cobra"
)

func newStorageCommand() *cobra.Command {
	return group("storage", "Look after the bucket that holds the files", onData(&cobra.Command{
		Use:   "take-over",
		Short: "Let a database that has been moved remove files from its bucket again",
		Long: `Let a database that has been moved remove files from its bucket again.

Do this only if the original is gone for good, since files that only the original uses will be removed.`,
		Example: "  shelfwire storage take-over --database postgres://shelfwire@db.example/hub",
		Args:    cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		return c.printLine("The storage is now this database's.", c.TakeOverStorage(ctx))
	}))
}
