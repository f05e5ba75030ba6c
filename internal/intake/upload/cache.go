package upload

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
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

// Keep puts a file in the download cache for people to inspect. An empty file is not kept, and has no hash.
func (s *Service) Keep(write func(io.Writer) error) (File, error) {
	stored, err := s.cache.Write("", MaxUploadSize, write)
	if errors.Is(err, blob.ErrEmpty) {
		err = nil
	}
	return File{Hash: stored.Hash, Size: stored.Size}, err
}

// OpenData opens what a ticket was given or fetched.
func (s *Service) OpenData(ctx context.Context, id uuid.UUID) (io.ReadSeekCloser, *ticket.Ticket, error) {
	return s.openOf(ctx, id, "data", func(t *ticket.Ticket) string { return t.DataHash })
}

// OpenFiltered opens what an importer's filter made of a ticket's data.
func (s *Service) OpenFiltered(ctx context.Context, id uuid.UUID) (io.ReadSeekCloser, *ticket.Ticket, error) {
	return s.openOf(ctx, id, "filtered content", func(t *ticket.Ticket) string { return t.FilteredHash })
}

// OpenBibJSON opens what a ticket's data was parsed into.
func (s *Service) OpenBibJSON(ctx context.Context, id uuid.UUID) (io.ReadSeekCloser, *ticket.Ticket, error) {
	return s.openOf(ctx, id, "BibJSON", func(t *ticket.Ticket) string { return t.BibjsonHash })
}

func (s *Service) openOf(ctx context.Context, id uuid.UUID, what fault.Text, hash func(*ticket.Ticket) string) (io.ReadSeekCloser, *ticket.Ticket, error) {
	t, err := s.tickets.Require(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	if hash(t) == "" {
		return nil, nil, fault.New(fault.NotFound, "The ticket has no %s.", what)
	}
	if err := s.checkFile(ctx, t, hash(t)); err != nil {
		return nil, nil, err
	}
	if err := auth.AuditAccess(ctx, s.store, "export.ticket_file", id, t.Label, ""); err != nil {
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
	t, err := s.tickets.Require(ctx, id)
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
		if !showsPrivate(ctx, t) {
			public, err := s.records.WithoutPrivate(ctx, string(document))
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
// importers and catalogues go with their files.
func (s *Service) Tidy(ctx context.Context) error {
	now := store.Now()
	cutoff := now.AddDate(0, 0, -s.settings.KeepDays)
	if err := s.tickets.ClearAway(ctx, cutoff, ticket.FromImporter, ticket.FromCatalog); err != nil {
		return err
	}
	wanted, err := s.tickets.FilesInUse(ctx, cutoff)
	if err != nil {
		return err
	}
	if err := s.cache.Sweep(now.Add(-unclaimedTime), func(hash string) bool { return wanted[hash] }); err != nil {
		return err
	}
	return s.store.ForgetFormerRecords(ctx)
}
