package upload

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/table"
	"github.com/shelfwire/shelfwire/internal/intake/deletion"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

const maxColumns = 500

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
	// Format and Encoding may be empty. Columns maps a table's column names to keys.
	Format, Encoding string
	Columns          map[string]string

	Description, License       string
	Public, Replace, OnlyParse bool
	// AsksFirst holds a Replace that would remove many records, if the file may be cut off.
	AsksFirst bool
	// ConfirmedDeletions holds a Replace that would remove more than that, and more than is usual.
	ConfirmedDeletions int
	// Guard, if it is set, limits what Replace removes in any format. Without a Size it is given the collection's.
	Guard *deletion.Guard
}

// A File is data in the download cache.
type File struct {
	Name, Hash string
	Size       int64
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
	return &File{Name: ticket.Storable(name, 200), Hash: stored.Hash, Size: stored.Size}, nil
}

// Submit makes a ticket for a worker, and returns at once.
func (s *Service) Submit(ctx context.Context, u Upload) (*ticket.Ticket, error) {
	return s.submit(ctx, u, false)
}

// submit makes a ticket. An attended one is the operator's, who is about to work it.
func (s *Service) submit(ctx context.Context, u Upload, attended bool) (*ticket.Ticket, error) {
	if err := auth.Require(ctx, auth.Contributor); err != nil {
		return nil, err
	}
	u.Source = strings.TrimSpace(u.Source)
	format, err := s.LookupFormat(u.Format)
	if err := cmp.Or(err, checkColumns(u.Columns), records.CheckTexts(u.Description, u.License)); err != nil {
		return nil, err
	}
	request, err := requestOf(u, format)
	if err != nil {
		return nil, err
	}
	return store.Update(ctx, s.store, func(tx *store.Tx) (*ticket.Ticket, error) {
		c, err := records.Target(ctx, tx, u.Collection)
		if err != nil {
			return nil, err
		}
		t := ticket.Open(request)
		t.Trusted = attended
		if u.Guard != nil {
			t.Guard = new(*u.Guard)
		} else if u.Replace && (u.AsksFirst || u.ConfirmedDeletions > 0) {
			t.Guard = deletion.ForUpload(u.ConfirmedDeletions)
		}
		state := ticket.New
		if u.File != nil {
			state = ticket.Downloaded
			t.DataHash, t.DataSize = u.File.Hash, u.File.Size
		}
		var delay time.Duration
		if attended {
			delay = ticket.HeadStart
		}
		return s.enqueueNew(ctx, tx, t, c, state, delay)
	})
}

// enqueueNew stores a new ticket as the caller's, last in a collection's line.
func (s *Service) enqueueNew(ctx context.Context, tx *store.Tx, t *ticket.Ticket, c *store.Collection, state ticket.State, delay time.Duration) (*ticket.Ticket, error) {
	t.OwnerID, t.Owner = auth.From(ctx).ID(), auth.From(ctx).Name
	t.CollectionID, t.Label = &c.ID, c.Name
	if err := s.tickets.Enqueue(ctx, tx, t, state, delay); err != nil {
		return nil, err
	}
	if err := s.tickets.Create(ctx, tx, t); err != nil {
		return nil, err
	}
	auth.Audit(ctx, tx, "ticket.made", t.ID, c.Name)
	return ticket.Find(ctx, &tx.Reader, t.ID)
}

// requestOf checks where an upload's data is to come from, and sets the secrets of its address apart.
func requestOf(u Upload, format Format) (ticket.Request, error) {
	encoding, err := LookupEncoding(u.Encoding)
	if err != nil {
		return ticket.Request{}, err
	}
	r := ticket.Request{
		Origin: ticket.FromURL, Source: u.Source, Format: format.Name, Encoding: string(encoding), ColumnKeys: u.Columns,
		Replace: u.Replace, OnlyParse: u.OnlyParse, Public: u.Public,
		Description: strings.TrimSpace(u.Description), License: strings.TrimSpace(u.License),
	}
	if format.Downloads {
		r.Origin = ticket.FromScraper
	}
	address, isAddress := webAddress(u.Source)
	switch {
	case (u.File == nil) == (u.Source == ""):
		return r, fault.New(fault.BadInput, "Give either a file or a URL.")
	case u.File != nil && format.Downloads:
		return r, fault.New(fault.BadInput, "%s fetches its own data. Give it a URL or a search, not a file.", format.Label)
	case u.File != nil:
		r.Origin, r.Source = ticket.FromFile, u.File.Name
	case u.Source != ticket.Storable(u.Source, ticket.MaxSourceLength):
		return r, fault.New(fault.BadInput, "The source must be UTF-8 text of up to %d characters.", ticket.MaxSourceLength)
	case isAddress:
		if shown := cmp.Or(u.ShownSource, fetch.Redact(address)); shown != address.String() {
			r.Source, r.Address, r.Redacted = shown, u.Source, true
		}
	case !format.Downloads:
		// It is not repeated, since a mistyped address may still hold a password.
		return r, fault.New(fault.BadInput, "The source is not a URL that begins with http:// or https://.")
	}
	return r, nil
}

func webAddress(source string) (*url.URL, bool) {
	address, err := url.Parse(source)
	return address, err == nil && fetch.IsWeb(address)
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
	return fault.Input(table.CheckMapping(columns))
}
