package ticket

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent/problem"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Censor takes secrets out of a finished ticket's messages. replaceFiles points it at copies of its files without them.
func Censor(ctx context.Context, tx *store.Tx, id uuid.UUID, secrets secret.Set, replaceFiles func(*Ticket)) error {
	t, err := Get(ctx, &tx.Reader, id)
	if t == nil {
		return err
	}
	problems, err := tx.Problem.Query().Where(problem.TicketID(id)).All(ctx)
	if err != nil {
		return err
	}
	for _, p := range problems {
		file, message := secrets.Hide(p.File), secrets.Hide(p.Message)
		if file == p.File && message == p.Message {
			continue
		}
		if err := tx.Problem.UpdateOne(p).SetFile(file).SetMessage(message).Exec(ctx); err != nil {
			return err
		}
	}
	t.Failure, t.Feedback = secrets.Hide(t.Failure), secrets.Hide(t.Feedback)
	replaceFiles(t)
	return write(ctx, tx, t)
}
