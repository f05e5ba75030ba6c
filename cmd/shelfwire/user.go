package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/store"
)

const userRoles = "reader, contributor, editor or admin"

func newUserCommand() *cobra.Command {
	reset := onData(&cobra.Command{
		Use:   "reset NAME",
		Short: "Take away a user's password, second factor and sessions, and print a new sign-in link",
		Long: `Take away a user's password, second factor, sessions and own tokens, and print a new sign-in link.

The link works even if passwords are switched off, or the provider of single sign-on is down.`,
		Example: "  shelfwire user reset front-desk",
		Args:    cobra.ExactArgs(1),
	}, onUser(func(ctx context.Context, c call, id uuid.UUID) error {
		link, err := c.Accounts.ResetUser(ctx, id)
		return c.printLine(link.URL, err)
	}))

	var role auth.Role
	change := onData(&cobra.Command{
		Use: "change NAME --role ROLE", Short: "Give a user another role", Example: "  shelfwire user change front-desk --role admin", Args: cobra.ExactArgs(1),
	}, onUser(func(ctx context.Context, c call, id uuid.UUID) error {
		_, err := c.Accounts.SetUserRole(ctx, id, role)
		return err
	}))

	remove := onData(&cobra.Command{
		Use: "delete NAME", Short: "Remove a user, with their sessions and own tokens", Example: "  shelfwire user delete front-desk", Args: cobra.ExactArgs(1),
	}, onUser(func(ctx context.Context, c call, id uuid.UUID) error { return c.Accounts.DeleteUser(ctx, id) }))

	anonymize := onData(&cobra.Command{
		Use: "anonymize NAME", Short: "Take a deleted user's name off revisions and the audit trail", Example: "  shelfwire user anonymize front-desk", Args: cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		deleted, err := c.Erasure.DeletedUsers(ctx)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(deleted, func(u *store.DeletedUser) bool { return store.Fold(u.Name) == store.Fold(c.args[0]) })
		if i < 0 {
			return fmt.Errorf("no deleted user is named %q; run 'shelfwire user delete' first", c.args[0])
		}
		return c.Erasure.AnonymizeUser(ctx, deleted[i].ID)
	})

	list := onData(&cobra.Command{
		Use: "list", Short: "List the users", Example: "  shelfwire user list", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		users, err := c.Accounts.Users(ctx)
		return printTable(c, users, err, "NAME,ROLE,CREATED,LAST SIGN-IN,EMAIL", func(u *auth.User) []string {
			return []string{u.Name, string(u.Role), timeCell(&u.CreatedAt), timeCell(u.SignedInAt), cmp.Or(u.Email, "-")}
		})
	})

	return group("user", "Manage the people who can sign in", newInviteCommand(), reset, roleFlag(change, &role, userRoles), remove, anonymize, list)
}

func newInviteCommand() *cobra.Command {
	var role auth.Role
	cmd := &cobra.Command{
		Use:     "invite NAME --role ROLE",
		Short:   "Make a user, and print the link with which they sign in and choose a password",
		Example: "  shelfwire user invite front-desk --role editor",
		Args:    cobra.ExactArgs(1),
	}
	email := cmd.Flags().String("email", "", "the user's `address`, to which the link is also sent if there is a mail server")
	return onConfiguredData(roleFlag(cmd, &role, userRoles), mailConfigFlag(cmd, email), func(ctx context.Context, c call) error {
		link, err := c.Accounts.InviteUser(ctx, c.args[0], role, *email)
		if err := c.printLine(link.URL, err); err != nil {
			return err
		}
		if err := c.Letters.Invite(ctx, &link); err != nil {
			return err
		}
		if link.Mailed {
			c.note("The link has been sent to %s.", printable(link.User.Email))
		}
		return nil
	})
}

// mailConfigFlag reads the configuration only for its mail server, so that a mistake in it cannot keep an administrator out.
func mailConfigFlag(cmd *cobra.Command, email *string) func() (config.Config, error) {
	path := cmd.Flags().String("config", "", "the configuration `file`, if the mail server is named there")
	return func() (config.Config, error) {
		if *path == "" || *email == "" {
			return config.Config{}, nil
		}
		return config.Load(*path)
	}
}

// onUser runs a command on the user whom its argument names.
func onUser(run func(context.Context, call, uuid.UUID) error) func(context.Context, call) error {
	return func(ctx context.Context, c call) error {
		users, err := c.Accounts.Users(ctx)
		id, err := pick(users, err, "user", c.args[0], func(u *auth.User) (string, []uuid.UUID) { return u.Name, []uuid.UUID{u.ID} })
		if err != nil {
			return err
		}
		return run(ctx, c, id)
	}
}
