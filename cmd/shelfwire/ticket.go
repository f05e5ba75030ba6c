package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/intake/upload"
	"github.com/shelfwire/shelfwire/internal/store"
)

// problemsShown keeps a thoroughly wrong file from flooding the terminal.
const problemsShown = 100

func newTicketCommand() *cobra.Command {
	list := onData(&cobra.Command{
		Use: "list", Short: "List the 500 newest tickets", Example: "  shelfwire ticket list", Args: cobra.NoArgs,
	}, func(ctx context.Context, c call) error {
		page, err := c.Tickets.List(ctx, ticket.Query{First: store.BatchSize})
		return printTable(c, page.Items, err, "ID,CREATED,STATE,RECORDS,COLLECTION,SOURCE,OWNER", func(t *ticket.Ticket) []string {
			return []string{t.ID.String(), timeCell(&t.CreatedAt), string(t.State), strconv.Itoa(t.Parsed), t.Label, t.Source, t.Owner}
		})
	})
	show := onTicket("show", "Print a ticket's counts and all its problems", func(ctx context.Context, c call, id uuid.UUID) error {
		if err := c.printProblems(ctx, id, c.out, math.MaxInt); err != nil {
			return err
		}
		t, err := c.Tickets.Ticket(ctx, id)
		if err != nil {
			return err
		}
		return c.printLine(printable(strings.TrimSpace(summary(t)+" "+t.Failure)), nil)
	})
	cancel := onTicket("cancel", "Stop a ticket", func(ctx context.Context, c call, id uuid.UUID) error {
		_, err := c.Tickets.Cancel(ctx, id)
		return err
	})
	undo := onTicket("undo", "Take back the last ticket that changed a collection", func(ctx context.Context, c call, id uuid.UUID) error {
		t, err := c.Uploads.Undo(ctx, id)
		return c.attend(ctx, t, err)
	})
	return group("ticket", "Follow and manage imports", list, show, cancel, newRetryCommand(), undo)
}

func newRetryCommand() *cobra.Command {
	var (
		cmd              *cobra.Command
		format, encoding string
		set              upload.Changes
	)
	cmd = onTicket("retry", "Work a ticket again from its start, and wait for it", func(ctx context.Context, c call, id uuid.UUID) error {
		if cmd.Flags().Changed("from") {
			set.Format = &format
		}
		if cmd.Flags().Changed("encoding") {
			set.Encoding = &encoding
		}
		t, err := c.Uploads.Retry(ctx, id, set)
		return c.attend(ctx, t, err)
	})
	cmd.Flags().StringVar(&format, "from", "", "another `format` or plugin to read with")
	encodingFlag(cmd, &encoding)
	columnFlag(cmd, &set.Columns)
	deletionsFlag(cmd, &set.ConfirmedDeletions)
	return cmd
}

func onTicket(verb, short string, run func(context.Context, call, uuid.UUID) error) *cobra.Command {
	return onData(&cobra.Command{
		Use: verb + " ID", Short: short, Example: "  shelfwire ticket " + verb + " 0b9f6a52-5d0c-4c1e-9a43-7f6f1c2d8e10", Args: cobra.ExactArgs(1),
	}, func(ctx context.Context, c call) error {
		id, err := uuid.Parse(c.args[0])
		if err != nil {
			return usageError{fmt.Errorf("%q is not a ticket's id; see 'shelfwire ticket list'", c.args[0])}
		}
		return run(ctx, c, id)
	})
}

// attend works a ticket to its end and reports on it, unless err says there is none.
func (c call) attend(ctx context.Context, t *ticket.Ticket, err error) error {
	if err != nil {
		return err
	}
	stopBar := c.showTicketProgress(ctx, t.ID)
	t, err = c.Uploads.Attend(ctx, t.ID)
	stopBar()
	if err != nil {
		return err
	}
	// The problems of an undo name the records that it has left.
	if t.State != ticket.Undone || t.Progress < t.Total {
		for line := range strings.Lines(t.Feedback) {
			c.note("%s", printable(strings.TrimRight(line, "\n")))
		}
		err = c.printProblems(context.WithoutCancel(ctx), t.ID, c.err, problemsShown)
	}
	switch err := c.printLine(summary(t), err); {
	case err != nil:
		return err
	case t.State == ticket.Failed:
		return errors.New(printable(t.Failure))
	case t.State == ticket.Cancelled:
		return errors.New("the ticket was cancelled")
	case t.State == ticket.Done && t.Rejected > 0:
		return rejectedError{fmt.Errorf("records read: %d, rejected: %d", t.Parsed, t.Rejected)}
	}
	return nil
}

func summary(t *ticket.Ticket) string {
	counts := fmt.Sprintf("%d added, %d changed, %d unchanged, %d removed", t.Added, t.Changed, t.Unchanged, t.Removed)
	if t.OnlyParse {
		counts = fmt.Sprintf("%d parsed", t.Parsed)
	}
	if t.State == ticket.Undone {
		return fmt.Sprintf("ticket %s undone", t.ID)
	}
	return fmt.Sprintf("ticket %s %s: %s, %d rejected", t.ID, t.State, counts, t.Rejected)
}

func (c call) printProblems(ctx context.Context, id uuid.UUID, w io.Writer, limit int) (err error) {
	for page := (store.Page[ticket.Problem]{HasMore: true}); page.HasMore; limit -= len(page.Items) {
		if limit == 0 {
			c.note("'shelfwire ticket show %s' lists %d problems.", id, page.Total)
			return nil
		}
		if page, err = c.Tickets.Problems(ctx, id, min(limit, store.BatchSize), page.Cursor); err != nil {
			return err
		}
		for _, p := range page.Items {
			if p.Severity != ticket.Fatal { // that one is the ticket's failure
				placed := source.Error{File: p.File, Line: p.Line, Record: p.Record, Err: errors.New(p.Message)}
				_, _ = fmt.Fprintf(w, "%s: %s\n", p.Severity, printable(placed.Error()))
			}
		}
	}
	return nil
}
