package index

import (
	"context"
	"database/sql"
)

// Merge joins some of the pieces in which FTS4 has written the words, since a search must
// look in each. It takes a moment, and reports whether more is left to do.
func (ix *Index) Merge(ctx context.Context) (more bool, err error) {
	err = ix.withFile(func(f *file) error {
		return ix.inWriteTx(ctx, f, func(ctx context.Context, tx *sql.Tx) error {
			all, err := generations(ctx, tx)
			if err != nil || len(all) == 0 {
				return err
			}
			// Up to 200 pages, of any level that has two pieces.
			if _, err := tx.Exec(all[0].sql("INSERT INTO words# (words#) VALUES ('merge=200,2')")); err != nil {
				return err
			}
			return tx.QueryRow(all[0].sql("SELECT count(*) > count(DISTINCT level) FROM words#_segdir")).Scan(&more)
		})
	})
	return more, err
}
