package main

import (
	"context"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/auth"
)

func newUserCommand() *cobra.Command {
	var role auth.Role
	invite := onData(&cobra.Command{
		Use:     "invite NAME --role ROLE",
		Short:   "Make a user, and print the link with which they sign in and choose a password",
		Example: "  shelfwire user invite front-desk --role editor",
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		link, err := c.Accounts.InviteUser(ctx, c.args[0], role)
		return c.printLine(link.URL, err)
	})

	reset := onData(&cobra.Command{
		Use:     "reset NAME",
		Short:   "Take away a user's password and sessions, and print a new sign-in link",
		Example: "  shelfwire user reset front-desk",
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		users, err := c.Accounts.Users(ctx)
		id, err := pick(users, err, "user", c.args[0], func(u *auth.User) (string, []uuid.UUID) { return u.Name, []uuid.UUID{u.ID} })
		if err != nil {
			return err
		}
		link, err := c.Accounts.ResetUser(ctx, id)
		return c.printLine(link.URL, err)
	})

	list := onData(&cobra.Command{
		Use: "list", Short: "List the users", Example: "  shelfwire user list", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		users, err := c.Accounts.Users(ctx)
		return printTable(c, users, err, "NAME,ROLE,CREATED", func(u *auth.User) []string {
			return []string{u.Name, string(u.Role), timeCell(&u.CreatedAt)}
		})
	})

	return group("user", "Manage the people who can sign in", roleFlag(invite, &role, "reader, contributor, editor or admin"), reset, list)
}
