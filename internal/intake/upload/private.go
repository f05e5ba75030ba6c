package upload

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

var (
	errPrivateFields = fault.New(fault.Forbidden, "The file has private fields, such as file or annote, so it is only for whoever uploaded it and for the collection's owner.")
	errUnreadFile    = fault.New(fault.Forbidden, "The file has not been read, and may have private fields, so it is only for whoever uploaded it and for the collection's owner.")
)

func showsPrivate(ctx context.Context, t *ticket.Ticket) bool {
	return records.SeesPrivate(ctx, t.OwnerID) || t.Collection != nil && records.SeesPrivate(ctx, t.Collection.OwnerID)
}

// checkFile keeps one of a ticket's files from an editor who may not see all that is in it.
func (s *Service) checkFile(ctx context.Context, t *ticket.Ticket, hash string) error {
	switch {
	case showsPrivate(ctx, t):
		return nil
	case t.BibjsonHash == "" && t.OwnerID == uuid.Nil:
		return nil // the server's own, which is kept for editors to inspect
	case t.BibjsonHash == "", t.Rejected > 0 && hash != t.BibjsonHash: // what was rejected is not in the BibJSON
		return errUnreadFile
	}
	file, err := s.open(t.BibjsonHash)
	if err != nil {
		return err
	}
	defer file.Close()
	staged, err := newStagedReader(file, 0, 0)
	for err == nil && !staged.ended {
		var documents [][]byte
		documents, _, err = staged.next(store.BatchSize)
		for _, document := range documents {
			public, err := s.records.WithoutPrivate(ctx, string(document))
			if err != nil {
				return err
			}
			if public != string(document) {
				return errPrivateFields
			}
		}
	}
	return err
}
