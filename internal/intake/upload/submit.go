package upload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/content"
	"github.com/shelfwire/shelfwire/internal/intake/deletion"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	maxSourceLength = 8 << 10
	maxColumns      = 500
)

// ErrTooLarge is the error for data over MaxUploadSize.
var ErrTooLarge = fault.Wrap(&http.MaxBytesError{Limit: MaxUploadSize}, fault.LimitExceeded,
	"The file is larger than the limit of %d GB. Compress it, or split it.", MaxUploadSize>>30)

// An Upload asks for a ticket. It has either a File or a Source.
type Upload struct {
	// Collection is a name, a slug or a UUID.
	Collection string
	File       *File
	// Source is a URL, or whatever a scraper takes.
	Source string
	// ShownSource, if it is set, is the URL without secrets that only the caller knows of.
	ShownSource string
	// Format may be empty. Columns maps a table's column names to keys.
	Format  string
	Columns map[string]string

	Description, License       string
	Public, Replace, OnlyParse bool
	// Guard, if it is set, limits what Replace removes. Without a Size it is given the collection's.
	Guard *deletion.Guard
}

// A File is data that Receive has put in the download cache.
type File struct {
	name, hash string
	size       int64
}

// Receive streams a file into the download cache, for an upload that may be described after it.
func (s *Service) Receive(ctx context.Context, name string, data io.Reader) (*File, error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return nil, err
	}
	in := &watchedReader{r: data, report: func(int64) {}}
	stored, err := s.cache.Write("", MaxUploadSize, in.copyTo)
	switch {
	case errors.Is(err, blob.ErrTooLarge), errors.As(in.err, new(*http.MaxBytesError)):
		return nil, ErrTooLarge
	case in.err != nil:
		return nil, fault.Wrap(in.err, fault.BadInput, "The upload broke off: %.200s.", in.err)
	case errors.Is(err, blob.ErrEmpty):
		return nil, fault.Input(err)
	case err != nil:
		return nil, err
	}
	return &File{name: storable(name, 200), hash: stored.Hash, size: stored.Size}, nil
}

// Submit makes a ticket for a worker, and returns at once.
func (s *Service) Submit(ctx context.Context, u Upload) (*Ticket, error) {
	return s.submit(ctx, u, false)
}

// submit makes a ticket. An attended one is the operator's, who is about to work it.
func (s *Service) submit(ctx context.Context, u Upload, attended bool) (*Ticket, error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return nil, err
	}
	u.Source = strings.TrimSpace(u.Source)
	format, err := s.LookupFormat(u.Format)
	if err := cmp.Or(err, checkColumns(u.Columns), records.CheckTexts(u.Description, u.License)); err != nil {
		return nil, err
	}
	from, err := originOf(u, format)
	if err != nil {
		return nil, err
	}
	return store.Update(ctx, s.store, func(tx *store.Tx) (*Ticket, error) {
		c, err := records.Target(ctx, tx, u.Collection)
		if err != nil {
			return nil, err
		}
		id, caller := uuid.New(), auth.From(ctx)
		turn, err := s.enqueue(ctx, tx, id, c.ID, attended)
		if err != nil {
			return nil, err
		}
		create := tx.Ticket.Create().SetID(id).SetOwnerID(caller.ID()).SetOwner(caller.Name).SetCollectionID(c.ID).SetLabel(c.Name).
			SetOrigin(from.kind).SetSource(from.shown).SetAddress(from.secret).SetRedacted(from.secret != "").SetTrusted(attended).
			SetFormat(format.Name).SetColumnKeys(u.Columns).SetReplace(u.Replace).SetOnlyParse(u.OnlyParse).SetPublic(u.Public).
			SetDescription(strings.TrimSpace(u.Description)).SetLicense(strings.TrimSpace(u.License)).
			SetQueuedAt(turn).SetState(ticket.StateNew)
		if u.Guard != nil {
			guard := *u.Guard
			guard.Size = cmp.Or(guard.Size, c.RecordCount)
			create.SetGuard(&guard)
		}
		if u.File != nil {
			create.SetState(ticket.StateDownloaded).SetDataHash(u.File.hash).SetDataSize(u.File.size)
		}
		if err := create.Exec(ctx); err != nil {
			return nil, err
		}
		auth.Audit(ctx, tx, "ticket.made", id, c.Name)
		return find(ctx, &tx.Reader, id)
	})
}

// enqueue gets a ticket worked, and gives its place in its collection's line.
func (s *Service) enqueue(ctx context.Context, tx *store.Tx, id, collectionID uuid.UUID, attended bool) (turn time.Time, err error) {
	last, err := line(&tx.Reader, collectionID).Order(ent.Desc(ticket.FieldQueuedAt)).First(ctx)
	if ent.MaskNotFound(err) != nil {
		return turn, err
	}
	// A clock that is set back must not let a ticket pass the one being worked.
	turn = store.Now().Truncate(time.Millisecond)
	if last != nil && !turn.After(last.QueuedAt) {
		turn = last.QueuedAt.UTC().Add(time.Millisecond)
	}
	var delay time.Duration
	if attended {
		delay = 3 * time.Second // a worker takes it only if the command is killed first
	}
	return turn, s.queues.Add(ctx, tx, ticketQueue, id, delay)
}

// line queries the tickets that have yet to finish with a collection, which takes one at a time.
func line(r *store.Reader, collectionID uuid.UUID) *ent.TicketQuery {
	return r.Ticket.Query().Where(ticket.CollectionID(collectionID), ticket.FinishedAtIsNil(), ticket.OnlyParse(false))
}

// An origin is where a ticket's data comes from. secret is the whole source, if shown is not.
type origin struct {
	kind          ticket.Origin
	shown, secret string
}

func originOf(u Upload, format Format) (origin, error) {
	address, isAddress := webAddress(u.Source)
	switch {
	case (u.File == nil) == (u.Source == ""):
		return origin{}, fault.New(fault.BadInput, "Give either a file or a URL.")
	case u.File != nil && format.Downloads:
		return origin{}, fault.New(fault.BadInput, "%s fetches its own data. Give it a URL or a search, not a file.", format.Label)
	case u.File != nil:
		return origin{kind: ticket.OriginFile, shown: u.File.name}, nil
	case u.Source != storable(u.Source, maxSourceLength):
		return origin{}, fault.New(fault.BadInput, "The source must be UTF-8 text of up to %d characters.", maxSourceLength)
	case !isAddress && format.Downloads:
		return origin{kind: ticket.OriginScraper, shown: u.Source}, nil
	case !isAddress:
		// It is not repeated, since a mistyped address may still hold a password.
		return origin{}, fault.New(fault.BadInput, "The source is not a URL that begins with http:// or https://.")
	}
	from := origin{kind: ticket.OriginURL, shown: cmp.Or(u.ShownSource, fetch.Redact(address))}
	if format.Downloads {
		from.kind = ticket.OriginScraper
	}
	if from.shown != address.String() {
		from.secret = u.Source
	} else {
		from.shown = u.Source
	}
	return from, nil
}

func webAddress(source string) (*url.URL, bool) {
	address, err := url.Parse(source)
	return address, err == nil && (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != ""
}

func checkColumns(columns map[string]string) error {
	if len(columns) > maxColumns {
		return fault.New(fault.LimitExceeded, "Up to %d columns can be mapped.", maxColumns)
	}
	for name, key := range columns {
		if err := cmp.Or(content.CheckName("a mapped column's name", name), content.CheckName("the key for the column %.60q", key, name)); err != nil {
			return fault.Input(err)
		}
	}
	return nil
}

// storable makes foreign text fit any database: UTF-8 without NUL, of up to limit characters.
func storable(text string, limit int) string {
	return fmt.Sprintf("%.*s", limit, strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", ""))
}
