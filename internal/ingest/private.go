package ingest

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

var (
	errPrivateFields = fault.New(fault.Forbidden, "The file has private fields, such as file or annote, so it is only for whoever uploaded it and for the collection's owner.")
	errUnreadFile    = fault.New(fault.Forbidden, "The file has not been read, and may have private fields, so it is only for whoever uploaded it and for the collection's owner.")
)

func (t *Ticket) showsPrivate(ctx context.Context) bool {
	return records.SeesPrivate(ctx, t.OwnerID) || t.Collection != nil && records.SeesPrivate(ctx, t.Collection.OwnerID)
}

// checkFiles keeps a ticket's files from an editor who may not see all that is in them.
func (s *Service) checkFiles(ctx context.Context, t *Ticket) error {
	switch {
	case t.showsPrivate(ctx):
		return nil
	case t.BibjsonHash == "" && t.OwnerID == uuid.Nil:
		return nil // the server's own, which is kept for editors to inspect
	case t.BibjsonHash == "":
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
		if documents, _, err = staged.next(store.BatchSize); slices.ContainsFunc(documents, records.HasPrivate) {
			return errPrivateFields
		}
	}
	return err
}
