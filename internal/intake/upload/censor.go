package upload

import (
	"bufio"
	"cmp"
	"context"
	"io"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Censor takes an importer's secrets out of the files and messages of a finished ticket, and of
// any that a killed process left since the one that the importer last knew of, which may be nil.
func (s *Service) Censor(ctx context.Context, latest *ticket.Ticket, known *uuid.UUID, secrets secret.Set) error {
	tickets, err := store.View(ctx, s.store, func(r *store.Reader) ([]*ticket.Ticket, error) { return latest.Repeats(ctx, r, known) })
	if err != nil {
		return err
	}
	for _, t := range tickets {
		if err := s.censor(ctx, t, secrets); err != nil {
			return err
		}
	}
	return nil
}

// censor makes a ticket whose data is altered the importer's own, so that no retry takes the copy for the source.
func (s *Service) censor(ctx context.Context, t *ticket.Ticket, secrets secret.Set) error {
	data, err := s.censored(ctx, t.DataHash, secrets)
	if err != nil {
		return err
	}
	parsed, err := s.censored(ctx, t.BibjsonHash, secrets)
	if err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		return ticket.Censor(ctx, tx, t.ID, secrets, func(t *ticket.Ticket) {
			t.BibjsonHash = cmp.Or(parsed.Hash, t.BibjsonHash)
			if data.Hash != "" {
				t.Origin = ticket.FromImporter
				t.DataHash, t.DataSize = data.Hash, data.Size
			}
		})
	})
}

// censored keeps a copy of a cached file, unpacked and without the secrets, if it holds any.
func (s *Service) censored(ctx context.Context, hash string, secrets secret.Set) (File, error) {
	if hash == "" {
		return File{}, nil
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
		return File{}, err
	}
	return s.Keep(copyTo)
}
