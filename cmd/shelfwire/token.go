package main

import (
	"context"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/auth"
)

// A roleValue is a flag that holds a role.
type roleValue auth.Role

func (r *roleValue) String() string { return string(*r) }
func (r *roleValue) Type() string   { return "role" }

func (r *roleValue) Set(name string) error {
	role, err := auth.ParseRole(name)
	*r = roleValue(role)
	return err
}

func roleFlag(cmd *cobra.Command, role *auth.Role, choices string) *cobra.Command {
	cmd.Flags().Var((*roleValue)(role), "role", choices)
	cobra.CheckErr(cmd.MarkFlagRequired("role"))
	return cmd
}

func newTokenCommand() *cobra.Command {
	var role auth.Role
	create := onData(&cobra.Command{
		Use:     "create NAME --role ROLE",
		Short:   "Print a new token, to send as 'Authorization: Bearer TOKEN'",
		Example: "  shelfwire token create newsletter --role editor",
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		token, err := c.Accounts.CreateToken(ctx, c.args[0], role)
		return c.printLine(token.Secret, err)
	})

	list := onData(&cobra.Command{
		Use: "list", Short: "List the tokens", Example: "  shelfwire token list", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		tokens, err := c.Accounts.Tokens(ctx)
		return printTable(c, tokens, err, "ID,NAME,ROLE,CREATED", func(t *auth.Token) []string {
			return []string{t.ID.String(), t.Name, string(t.Role), timeCell(&t.CreatedAt)}
		})
	})

	revoke := onData(&cobra.Command{
		Use: "revoke NAME|ID", Short: "Stop a token from working", Example: "  shelfwire token revoke newsletter", Args: cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		tokens, err := c.Accounts.Tokens(ctx)
		id, err := pick(tokens, err, "token", c.args[0], func(t *auth.Token) (string, []uuid.UUID) { return t.Name, []uuid.UUID{t.ID} })
		if err != nil {
			return err
		}
		return c.Accounts.RevokeToken(ctx, id)
	})

	return group("token", "Manage the tokens with which programs call the API",
		roleFlag(create, &role, "site, reader, contributor, editor or admin"), list, revoke)
}
