package main

import (
	"bufio"

	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/graph"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the GraphQL schema",
		Long:    "Print the GraphQL schema, for code generators, editors and Relay's compiler. It needs no server.",
		Example: "  shelfwire schema > schema.graphql",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := bufio.NewWriter(cmd.OutOrStdout())
			graph.WriteSchema(out)
			return out.Flush()
		},
	}
}
