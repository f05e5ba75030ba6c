package ticket

import (
	"context"
	"slices"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/problem"
	ticketrow "github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/store"
)

// mayHaveBrought picks the tickets that may hold what was purged. Their files are in any format
// and encoding, so that goes by where it came from, and not by what is in them.
func mayHaveBrought(p store.Purge) predicate.Ticket {
	brought := ticketrow.And(ticketrow.OriginEQ(ticketrow.OriginImporter), ticketrow.OwnerIn(p.Authors...))
	if p.CollectionID != nil {
		brought = ticketrow.CollectionID(*p.CollectionID)
	}
	return ticketrow.And(brought, ticketrow.CreatedAtLTE(p.At.UTC()))
}

// Erase takes from the tickets that may hold what was purged all that quotes their data. It gives their
// files, for the caller to remove, and reports whether any had to be left to a ticket that is unfinished.
func Erase(ctx context.Context, tx *store.Tx, p store.Purge) (files []string, isWaiting bool, err error) {
	finished := ticketrow.And(mayHaveBrought(p), ticketrow.FinishedAtNotNil())
	if _, err := tx.Problem.Delete().Where(problem.HasTicketWith(finished)).Exec(ctx); err != nil {
		return nil, false, err
	}
	if err := tx.Ticket.Update().Where(finished).SetFeedback("").Exec(ctx); err != nil {
		return nil, false, err
	}
	if files, err = filesOf(ctx, &tx.Reader, mayHaveBrought(p)); err != nil {
		return nil, false, err
	}
	needed, err := filesOf(ctx, &tx.Reader, ticketrow.FinishedAtIsNil())
	all := len(files)
	files = slices.DeleteFunc(files, func(hash string) bool { return slices.Contains(needed, hash) })
	return files, len(files) < all, err
}

func filesOf(ctx context.Context, r *store.Reader, where predicate.Ticket) (hashes []string, _ error) {
	rows, err := r.Ticket.Query().Where(where).Select(ticketrow.FieldDataHash, ticketrow.FieldFilteredHash, ticketrow.FieldBibjsonHash).All(ctx)
	for _, row := range rows {
		hashes = append(hashes, row.DataHash, row.FilteredHash, row.BibjsonHash)
	}
	return slices.DeleteFunc(hashes, func(hash string) bool { return hash == "" }), err
}

// Anonymize takes a deleted user's name off their tickets.
func Anonymize(ctx context.Context, tx *store.Tx, userID uuid.UUID) error {
	return tx.Ticket.Update().Where(ticketrow.OwnerID(userID)).Modify(func(u *sql.UpdateBuilder) { u.Set(ticketrow.FieldOwner, store.FormerUser) }).Exec(ctx)
}
