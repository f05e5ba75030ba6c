package store

import (
	"context"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/membership"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/term"
)

func termOf(row *ent.Term) content.Term {
	return content.Term{
		ID: row.ID, Name: row.Name, Kind: content.TermKind(row.Kind),
		HubPosition: row.HubPosition, Slug: row.Slug, Position: row.Position,
	}
}

// Terms lists the terms that match, by name, and this server's own before the hub's.
func (r *Reader) Terms(ctx context.Context, where ...predicate.Term) ([]content.Term, error) {
	rows, err := r.Term.Query().Where(where...).Where(term.MergedIntoIsNil()).Order(term.ByFoldedName(), term.ByHubPosition(), term.BySlug()).All(ctx)
	terms := make([]content.Term, len(rows))
	for i, row := range rows {
		terms[i] = termOf(row)
	}
	return terms, err
}

// TermPage is Terms a page at a time.
func (r *Reader) TermPage(ctx context.Context, first int, after string, where ...predicate.Term) (Page[content.Term], error) {
	byName := byText(term.FieldFoldedName, func(row *ent.Term) (string, uuid.UUID) { return row.FoldedName, row.ID })
	page, err := ReadCountedPage(ctx, r.Term.Query().Where(where...).Where(term.MergedIntoIsNil()), byName, first, after)
	return MapPage(page, termOf), err
}

// TermsByID loads those of the terms that exist. A merged one gives the term that it stands for.
func (r *Reader) TermsByID(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]content.Term, error) {
	terms := map[uuid.UUID]content.Term{}
	err := InBatches(content.SortedIDs(ids), func(batch []uuid.UUID) error {
		rows, err := r.Term.Query().Where(term.IDIn(batch...)).All(ctx)
		for i := 0; i < len(rows) && err == nil; i++ {
			id, row := rows[i].ID, rows[i]
			if row.MergedInto != nil {
				row, err = r.Term.Get(ctx, *row.MergedInto)
			}
			if err == nil {
				terms[id] = termOf(row)
			}
		}
		return err
	})
	return terms, err
}

// TermsOf is TermsByID for all the terms of some nodes.
func (r *Reader) TermsOf(ctx context.Context, nodes []*content.Node) (map[uuid.UUID]content.Term, error) {
	var ids []uuid.UUID
	for _, n := range nodes {
		ids = append(ids, n.TermIDs()...)
	}
	return r.TermsByID(ctx, ids)
}

// MergeTerm makes one term stand for another from now on. Its nodes follow as they are saved.
func (tx *Tx) MergeTerm(ctx context.Context, from, into uuid.UUID) error {
	if err := tx.Term.Update().Where(term.MergedInto(from)).SetMergedInto(into).Exec(ctx); err != nil {
		return err
	}
	return tx.Term.UpdateOneID(from).SetMergedInto(into).SetPosition(tx.nextPosition()).Exec(ctx)
}

// UnfinishedMerge gives a merged term that some node's row still names, or uuid.Nil.
func (r *Reader) UnfinishedMerge(ctx context.Context) (uuid.UUID, error) {
	id, err := r.Term.Query().Where(term.MergedIntoNotNil(), func(terms *sql.Selector) {
		members := sql.Table(membership.Table)
		terms.Where(sql.Exists(sql.Select(members.C(membership.FieldNodeID)).From(members).
			Where(sql.And(sql.ColumnsEQ(members.C(membership.FieldTermID), terms.C(term.FieldID)), sql.EQ(members.C(membership.FieldDeparted), false)))))
	}).FirstID(ctx)
	return id, ent.MaskNotFound(err)
}

// NodesWithTerm lists up to limit nodes whose rows still name a term, tombstones too.
func (r *Reader) NodesWithTerm(ctx context.Context, id uuid.UUID, limit int) (ids []uuid.UUID, err error) {
	err = r.Membership.Query().Where(membership.TermID(id), membership.Departed(false)).Limit(limit).Select(membership.FieldNodeUUID).Scan(ctx, &ids)
	return ids, err
}

// PublishedCounts counts the published nodes of each term that has any.
func (r *Reader) PublishedCounts(ctx context.Context) (map[uuid.UUID]int, error) {
	var rows []struct {
		TermID uuid.UUID `sql:"term_id"`
		Count  int       `sql:"count"`
	}
	err := r.Membership.Query().Where(membership.Departed(false), membership.Deleted(false), membership.Status(true)).
		GroupBy(membership.FieldTermID).Aggregate(ent.Count()).Scan(ctx, &rows)
	counts := make(map[uuid.UUID]int, len(rows))
	for _, row := range rows {
		counts[row.TermID] = row.Count
	}
	return counts, err
}

func (r *Reader) termIDsOf(ctx context.Context, nodeIDs []int64) (map[int64][]uuid.UUID, error) {
	rows, err := r.Membership.Query().Where(membership.NodeIDIn(nodeIDs...), membership.Departed(false)).
		Select(membership.FieldNodeID, membership.FieldTermID).All(ctx)
	termIDs := make(map[int64][]uuid.UUID, len(nodeIDs))
	for _, row := range rows {
		termIDs[row.NodeID] = append(termIDs[row.NodeID], row.TermID)
	}
	return termIDs, err
}

// SaveTerm creates or replaces a term, and sets its slug and position.
// The slug outlasts a new name, so that links keep working.
func (tx *Tx) SaveTerm(ctx context.Context, t *content.Term) error {
	if err := content.CheckName("a term's name", t.Name); err != nil {
		return err
	}
	old, err := tx.Term.Get(ctx, t.ID)
	if ent.MaskNotFound(err) != nil {
		return err
	}
	if old != nil {
		t.Slug, t.Position = old.Slug, old.Position
	} else {
		t.Slug = ""
		err := assignSlugs([]slugRequest{{id: t.ID, base: content.Slug(t.Name, "term"), slug: &t.Slug}},
			func(slugs []string) ([]string, error) {
				return tx.Term.Query().Where(term.SlugIn(slugs...)).Select(term.FieldSlug).Strings(ctx)
			})
		if err != nil {
			return err
		}
	}
	if old == nil || old.Name != t.Name || old.Kind != string(t.Kind) {
		t.Position = tx.nextPosition()
	}
	return tx.Upsert(ctx, term.Table,
		Key(term.FieldID, t.ID), Set(term.FieldPosition, t.Position), Set(term.FieldHubPosition, t.HubPosition),
		Set(term.FieldName, t.Name), Set(term.FieldFoldedName, Fold(t.Name)), Set(term.FieldKind, string(t.Kind)), Set(term.FieldSlug, t.Slug),
	)
}

// TermBySlug gives the term with a slug, or the one that it was merged into, or nil.
func (r *Reader) TermBySlug(ctx context.Context, slug string) (*content.Term, error) {
	id, err := r.Term.Query().Where(term.Slug(slug)).OnlyID(ctx)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	terms, err := r.TermsByID(ctx, []uuid.UUID{id})
	return new(terms[id]), err
}

// HasTerm reports whether a term is stored, merged or not.
func (r *Reader) HasTerm(ctx context.Context, id uuid.UUID) (bool, error) {
	return r.Term.Query().Where(term.ID(id)).Exist(ctx)
}
