package upload

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"github.com/shelfwire/shelfwire/ent/problem"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Censor takes an importer's secrets out of a finished ticket's files and messages. A ticket
// whose data is altered becomes the importer's own, so that no retry takes the copy for the source.
func (s *Service) Censor(ctx context.Context, t *Ticket, secrets secret.Set) error {
	data, dataErr := s.censored(ctx, t.DataHash, secrets)
	parsed, err := s.censored(ctx, t.BibjsonHash, secrets)
	if err := cmp.Or(dataErr, err); err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		problems, err := tx.Problem.Query().Where(problem.TicketID(t.ID)).All(ctx)
		if err != nil {
			return err
		}
		for _, p := range problems {
			if file, message := secrets.Hide(p.File), secrets.Hide(p.Message); file != p.File || message != p.Message {
				if err := tx.Problem.UpdateOne(p).SetFile(file).SetMessage(message).Exec(ctx); err != nil {
					return err
				}
			}
		}
		update := tx.Ticket.UpdateOneID(t.ID).SetBibjsonHash(cmp.Or(parsed.Hash, t.BibjsonHash)).
			SetFailure(secrets.Hide(t.Failure)).SetFeedback(secrets.Hide(t.Feedback))
		if data.Hash != "" {
			update.SetOrigin(ticket.OriginImporter).SetDataHash(data.Hash).SetDataSize(data.Size)
		}
		return update.Exec(ctx)
	})
}

// censored keeps a copy of a cached file, unpacked and without the secrets, if it holds any.
func (s *Service) censored(ctx context.Context, hash string, secrets secret.Set) (Kept, error) {
	if hash == "" {
		return Kept{}, nil
	}
	found := false
	copyTo := func(w io.Writer) error {
		file, err := s.open(hash)
		if err != nil {
			return err
		}
		defer file.Close()
		kept := bufio.NewWriter(w) // which remembers an error in writing
		// The ticket already tells of a broken archive, and what comes before the break may hold a secret.
		_ = format.Unpack(ctx, file, MaxUploadSize, func(member io.Reader) error {
			hid, err := secrets.Copy(kept, member)
			found = found || hid
			return err
		})
		return cmp.Or(kept.Flush(), ctx.Err())
	}
	if err := copyTo(io.Discard); err != nil || !found {
		return Kept{}, err
	}
	return s.Keep(copyTo)
}
