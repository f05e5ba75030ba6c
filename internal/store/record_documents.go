package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/google/uuid"
)

var errPageFull = errors.New("the page is full")

// LiveDocuments reads a collection's next records after an ID, for an export: only the ID, the UUID, both
// kinds of BibJSON and, if asked, the Argot. It stops early rather than fill memory. Through ent, the
// rows would take longer than all the rest of an export.
func (r *Reader) LiveDocuments(ctx context.Context, collectionID uuid.UUID, afterID int64, limit int, withArgot bool) ([]Record, error) {
	var row Record
	columns, places := "id, uuid, bibjson, public_bibjson", []any{&row.ID, &row.UUID, &row.BibJSON, &row.PublicBibJSON}
	if withArgot {
		columns, places = columns+", argot", append(places, &row.Argot)
	}
	query := "SELECT " + columns + " FROM records WHERE collection_id = $1 AND deleted = $2 AND id > $3 ORDER BY id LIMIT $4"
	page, size := make([]Record, 0, limit), 0
	err := eachRow(ctx, r.conn, query, func(rows *sql.Rows) error {
		if err := rows.Scan(places...); err != nil {
			return err
		}
		page = append(page, row)
		size += len(row.BibJSON) + len(row.Argot)
		if size > MaxBatchBytes {
			return errPageFull
		}
		return nil
	}, collectionID, false, afterID, limit)
	if errors.Is(err, errPageFull) {
		err = nil
	}
	return page, err
}
