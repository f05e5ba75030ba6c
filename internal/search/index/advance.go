package index

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/internal/feed"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/search/query"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	// stepTime is about how long one transaction goes on, and so how long others wait for their turn.
	stepTime = 300 * time.Millisecond
	// slack is how many outdated documents are never worth a rebuild.
	slack = 10_000
)

// LastChange gives the last change that the index is to have, as a reader sees the feed.
func (ix *Index) LastChange(ctx context.Context, r *store.Reader) (feed.Mark, error) {
	position, err := ix.feed.Last(ctx, r)
	if err != nil {
		return feed.Mark{}, err
	}
	return feed.MarkAt(ctx, r, position)
}

// CatchUp returns once all that is in the feed now can be found.
func (ix *Index) CatchUp(ctx context.Context) error {
	goal, err := store.View(ctx, ix.store, func(r *store.Reader) (feed.Mark, error) { return ix.LastChange(ctx, r) })
	if err != nil {
		return err
	}
	return ix.withFile(func(f *file) error { return ix.reach(ctx, f, goal) })
}

func (ix *Index) reach(ctx context.Context, f *file, goal feed.Mark) error {
	for {
		all, err := generations(ctx, f.readers)
		if err != nil {
			return err
		}
		if len(all) > 0 && all[0].Cursor == goal.Cursor {
			return nil
		}
		if len(all) > 0 && all[0].Position > goal.Position {
			if lost, err := ix.isLost(ctx, all[0]); !lost || err != nil {
				return err
			}
		}
		if ended, err := ix.step(ctx, f, false); ended || err != nil {
			return err
		}
	}
}

// isLost reports whether the database has been restored to before a generation's cursor, or is another.
func (ix *Index) isLost(ctx context.Context, g generation) (bool, error) {
	err := ix.store.Read(ctx, func(r *store.Reader) error {
		head, _, err := r.Head(ctx)
		if err == nil {
			_, err = feed.PositionOf(ctx, r, g.Cursor, head)
		}
		return err
	})
	if err != nil && fault.CodeOf(err) == fault.CursorLost {
		return true, nil
	}
	return false, err
}

// Rebuild builds the index again. The old one serves until the new one is whole.
func (ix *Index) Rebuild(ctx context.Context) error {
	return ix.withFile(func(f *file) error {
		before, err := generations(ctx, f.readers)
		for ended := false; !ended && err == nil; {
			var now []generation
			if now, err = generations(ctx, f.readers); err == nil {
				// Once the old one is gone, by whichever process, only the new one is left to finish.
				ended, err = ix.step(ctx, f, len(before) > 0 && len(now) > 0 && now[0].id == before[0].id)
			}
		}
		return err
	})
}

// Renew rebuilds the index if most of it is outdated versions, or a rebuild was left unfinished.
func (ix *Index) Renew(ctx context.Context) error {
	var outdated bool
	err := ix.withFile(func(f *file) error {
		all, err := generations(ctx, f.readers)
		outdated = len(all) > 1
		if err != nil || len(all) != 1 || all[0].size < slack {
			return err
		}
		live, err := store.View(ctx, ix.store, func(r *store.Reader) (int, error) { return ix.feed.Count(ctx, r) })
		outdated = all[0].size > 2*live+slack
		return err
	})
	if err != nil || !outdated {
		return err
	}
	return ix.Rebuild(ctx)
}

// step advances the serving generation, or the one that is to replace it, by one transaction.
// It reports whether that came to the end of the feed.
func (ix *Index) step(ctx context.Context, f *file, rebuilding bool) (ended bool, err error) {
	err = ix.inWriteTx(ctx, f, func(ctx context.Context, tx *sql.Tx) error {
		g, older, err := ix.pick(ctx, tx, rebuilding)
		if err != nil {
			return err
		}
		ended, err = ix.extend(ctx, tx, &g)
		if err != nil || !ended {
			return err
		}
		return dropGenerations(tx, older)
	})
	return ended && err == nil, err
}

// inWriteTx runs write in a transaction, unless another process is doing the work.
func (ix *Index) inWriteTx(ctx context.Context, f *file, write func(context.Context, *sql.Tx) error) error {
	select {
	case ix.writing <- struct{}{}:
		defer func() { <-ix.writing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	// A transaction is short, and whoever stops waiting for it should not undo it.
	ctx = context.WithoutCancel(ctx)
	tx, err := f.writer.BeginTx(ctx, nil)
	if isBusy(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	if err := write(ctx, tx); err != nil {
		return err
	}
	return tx.Commit()
}

// pick gives the generation to advance, and those that it will replace.
func (ix *Index) pick(ctx context.Context, tx *sql.Tx, rebuilding bool) (g generation, older []generation, err error) {
	all, err := generations(ctx, tx)
	if err != nil {
		return g, nil, err
	}
	for _, g := range all {
		if lost, err := ix.isLost(ctx, g); err != nil {
			return g, nil, err
		} else if lost {
			if err := dropGenerations(tx, all); err != nil {
				return g, nil, err
			}
			g, err = ix.begin(ctx, tx, all)
			return g, nil, err
		}
	}
	switch {
	case len(all) > 0 && !rebuilding:
		return all[0], nil, nil
	case len(all) > 1:
		return all[1], all[:1], nil
	}
	g, err = ix.begin(ctx, tx, all)
	return g, all, err
}

func (ix *Index) begin(ctx context.Context, tx *sql.Tx, existing []generation) (generation, error) {
	last, err := store.View(ctx, ix.store, func(r *store.Reader) (int64, error) { return ix.feed.Last(ctx, r) })
	if err != nil {
		return generation{}, err
	}
	return addGeneration(tx, existing, last)
}

// extend writes the next changes, while the ones after them are being read.
func (ix *Index) extend(ctx context.Context, tx *sql.Tx, g *generation) (ended bool, err error) {
	insert, err := tx.Prepare(g.sql("INSERT INTO words# (docid, " + strings.Join(columnNames[:], ", ") + ") VALUES (?" + strings.Repeat(", ?", len(columnNames)) + ")"))
	if err != nil {
		return false, err
	}
	defer insert.Close()

	b := block{numbers: map[Value]uint64{}}
	err = parallel.Overlap(ctx, func(page []Document) error { return write(insert, g, &b, page) },
		func(ctx context.Context, emit func([]Document) error) (err error) {
			ended, err = ix.read(ctx, g, emit)
			return err
		})
	if err != nil {
		return false, err
	}
	if b.count > 0 {
		_, err = tx.Exec(g.sql("INSERT INTO blocks# VALUES (?, ?, ?); INSERT INTO details# VALUES (?, ?)"),
			g.size, seal(b.labels), seal(b.entries), g.size, seal(b.details))
	}
	if err != nil {
		return false, err // on a full disk SQLite has rolled back, and would commit the next statement alone
	}
	_, err = tx.Exec("UPDATE generations SET cursor = ?, position = ?, size = ? WHERE id = ?", g.Cursor, g.Position, g.size+b.count, g.id)
	return ended, err
}

// read emits pages of changes for the time of a step, and moves the generation's cursor past them.
func (ix *Index) read(ctx context.Context, g *generation, emit func([]Document) error) (ended bool, err error) {
	for start := time.Now(); time.Since(start) < stepTime; {
		page, err := store.View(ctx, ix.store, func(r *store.Reader) ([]Document, error) {
			page, err := ix.feed.After(ctx, r, g.Position)
			if err == nil && len(page) > 0 {
				g.Mark, err = feed.MarkAt(ctx, r, page[len(page)-1].Position)
			}
			return page, err
		})
		if err != nil || len(page) == 0 {
			return true, err
		}
		if err := emit(page); err != nil {
			return false, err
		}
	}
	return false, nil
}

func write(insert *sql.Stmt, g *generation, b *block, page []Document) error {
	values := make([]any, 1+query.FieldCount)
	for i := range page {
		d := &page[i]
		// What last changed before the build began has no earlier version in it.
		d.First = d.First || d.Position <= g.startedAt
		if d.First && d.Removed {
			continue
		}
		values[0] = int64(g.size + b.count)
		for field, text := range d.text {
			values[1+field] = text
		}
		b.add(d)
		if !d.Removed {
			if _, err := insert.Exec(values...); err != nil {
				return err
			}
		}
	}
	return nil
}
