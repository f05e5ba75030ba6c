package records

import (
	"cmp"
	"context"
	"iter"
	"net/url"
	"strconv"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/table"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Metadata describes a collection in BibJSON's terms.
type Metadata struct {
	ID          uuid.UUID `json:"_id"`
	Collection  string    `json:"collection"`
	Label       string    `json:"label"`
	Description string    `json:"description,omitempty"`
	License     string    `json:"license,omitempty"`
	Owner       string    `json:"owner"`
	Created     time.Time `json:"created"`
	Modified    time.Time `json:"modified"`
	Records     int       `json:"records"`
}

// Path is the address of a collection's page.
func Path(c *store.Collection) string { return "/collections/" + url.PathEscape(c.Slug) }

// BibJSONPath is the address of a collection as one BibJSON document.
func BibJSONPath(c *store.Collection) string { return Path(c) + ".json" }

// MetadataOf describes a collection.
func MetadataOf(c *store.Collection) Metadata {
	return Metadata{
		ID: c.ID, Collection: c.Slug, Label: c.Name, Description: c.Description, License: c.License, Owner: c.Owner,
		Created: c.CreatedAt.UTC().Truncate(time.Second), Modified: time.Unix(c.Changed, 0).UTC(), Records: c.RecordCount,
	}
}

// AppendJSON appends the record's BibJSON, with its UUID as "_id". It ends with its position,
// so that it can be edited and uploaded again without taking later changes back.
func (r *Record) AppendJSON(dst []byte) []byte {
	dst = bibjson.AppendString(append(dst, `{"_id":`...), r.ID.String())
	if len(r.BibJSON) > len("{}") { // all its fields may be private
		dst = append(dst, ',')
	}
	dst = append(dst, r.BibJSON[len("{"):len(r.BibJSON)-len("}")]...)
	dst = append(dst, `,"`+table.RevisionKey+`":"`...)
	return append(strconv.AppendInt(dst, r.Position, 10), `"}`...)
}

// All yields the ID, the position and the BibJSON of a collection's records, and if asked their Argot. It reads a page at
// a time, so that a slow reader holds no snapshot open, and ends with an error if the caller loses the collection.
func (s *Service) All(ctx context.Context, id uuid.UUID, withArgot bool) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		for after, limit := int64(0), store.BatchSize; ; {
			var c *store.Collection
			rows, err := store.View(ctx, s.store, func(r *store.Reader) (_ []store.Record, err error) {
				if c, err = find(ctx, r, id.String()); c == nil {
					return nil, cmp.Or[error](err, store.ErrNoCollection)
				}
				return r.LiveDocuments(ctx, id, after, limit, withArgot)
			})
			if err != nil {
				yield(nil, err)
			}
			if err != nil || len(rows) == 0 {
				return
			}
			for i := range rows {
				if !yield(Present(ctx, &rows[i], c), nil) {
					return
				}
			}
			// PostgreSQL sends all the rows that are asked for, also those for which a page has no room.
			after, limit = rows[len(rows)-1].ID, min(store.BatchSize, 2*len(rows))
		}
	}
}

// MarshalJSON is AppendJSON.
func (r *Record) MarshalJSON() ([]byte, error) { return r.AppendJSON(nil), nil }
