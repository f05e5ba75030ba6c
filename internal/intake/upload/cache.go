package upload

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/batch"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// unclaimedTime is how long a file may be in the cache before its ticket is made.
const unclaimedTime = time.Hour

var errExpired = fault.New(fault.NotFound, "The ticket's file is no longer in the download cache.")

func (s *Service) open(hash string) (io.ReadSeekCloser, error) {
	file, _, err := s.cache.Get(hash)
	if errors.Is(err, fs.ErrNotExist) {
		err = errExpired
	}
	return file, err
}

// OpenData opens what a ticket was given or fetched.
func (s *Service) OpenData(ctx context.Context, id uuid.UUID) (io.ReadSeekCloser, *Ticket, error) {
	return s.openOf(ctx, id, "data", func(t *Ticket) string { return t.DataHash })
}

// OpenFiltered opens what an importer's filter made of a ticket's data.
func (s *Service) OpenFiltered(ctx context.Context, id uuid.UUID) (io.ReadSeekCloser, *Ticket, error) {
	return s.openOf(ctx, id, "filtered content", func(t *Ticket) string { return t.FilteredHash })
}

// OpenBibJSON opens what a ticket's data was parsed into.
func (s *Service) OpenBibJSON(ctx context.Context, id uuid.UUID) (io.ReadSeekCloser, *Ticket, error) {
	return s.openOf(ctx, id, "BibJSON", func(t *Ticket) string { return t.BibjsonHash })
}

func (s *Service) openOf(ctx context.Context, id uuid.UUID, what fault.Text, hash func(*Ticket) string) (io.ReadSeekCloser, *Ticket, error) {
	t, err := store.View(ctx, s.store, func(r *store.Reader) (*Ticket, error) { return require(ctx, r, id) })
	if err != nil {
		return nil, nil, err
	}
	if hash(t) == "" {
		return nil, nil, fault.New(fault.NotFound, "The ticket has no %s.", what)
	}
	if err := s.checkFile(ctx, t, hash(t)); err != nil {
		return nil, nil, err
	}
	file, err := s.open(hash(t))
	return file, t, err
}

// Preview gives the first records that a ticket's data was parsed into, or none if it has no BibJSON.
func (s *Service) Preview(ctx context.Context, id uuid.UUID, first int) (preview []json.RawMessage, err error) {
	if err := store.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	t, err := store.View(ctx, s.store, func(r *store.Reader) (*Ticket, error) { return require(ctx, r, id) })
	if err != nil || t.BibjsonHash == "" {
		return nil, err
	}
	file, err := s.open(t.BibjsonHash)
	if fault.CodeOf(err) == fault.NotFound {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	staged, err := newStagedReader(file, 0, 0)
	if err != nil {
		return nil, err
	}
	documents, _, err := staged.next(first)
	for _, document := range documents {
		if !t.showsPrivate(ctx) {
			public, err := s.records.WithoutPrivate(string(document))
			if err != nil {
				return nil, err
			}
			document = []byte(public)
		}
		preview = append(preview, document)
	}
	return preview, err
}

// Tidy removes from the cache the files that no unfinished or recent ticket has, and
// from the database what only an undo that is no longer possible would need. The tickets of
// importers and catalogues go with their files, and a batch's last one stays.
func (s *Service) Tidy(ctx context.Context) error {
	now := store.Now()
	isWanted := ticket.Or(ticket.FinishedAtIsNil(), ticket.FinishedAtGT(now.AddDate(0, 0, -s.settings.KeepDays)), func(s *sql.Selector) {
		s.Where(sql.In(s.C(ticket.FieldID), sql.Select(batch.FieldTicketID).From(sql.Table(batch.Table)).Where(sql.NotNull(batch.FieldTicketID))))
	})
	err := s.store.InTx(ctx, func(tx *store.Tx) error {
		_, err := tx.Ticket.Delete().Where(ticket.OriginIn(ticket.OriginImporter, ticket.OriginCatalog), ticket.Not(isWanted)).Exec(ctx)
		return err
	})
	if err != nil {
		return err
	}
	recent, err := store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Ticket, error) {
		return r.Ticket.Query().Where(isWanted).Select(ticket.FieldDataHash, ticket.FieldFilteredHash, ticket.FieldBibjsonHash).All(ctx)
	})
	if err != nil {
		return err
	}
	wanted := map[string]bool{}
	for _, t := range recent {
		wanted[t.DataHash], wanted[t.FilteredHash], wanted[t.BibjsonHash] = true, true, true
	}
	return cmp.Or(s.cache.Sweep(now.Add(-unclaimedTime), func(hash string) bool { return wanted[hash] }), s.store.ForgetFormerRecords(ctx))
}
