package records

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A Conflict is a field that a source changed after a person had. The person's value stands until somebody chooses.
type Conflict struct {
	// Field is a key of the BibJSON, or a tag as in "MARC 245".
	Field string
	// Edited and Source are nil for a field that is removed.
	Edited, Source json.RawMessage
}

// A ConflictedRecord is one with those of its conflicts that the caller may see.
type ConflictedRecord struct {
	Record    *Record
	Conflicts []Conflict
}

// CountConflicts gives the number of a collection's records that have any, and zero to one who may not settle them.
func (s *Service) CountConflicts(ctx context.Context, c *store.Collection) (int, error) {
	if !MayChange(ctx, c) {
		return 0, nil
	}
	return store.View(ctx, s.store, func(r *store.Reader) (int, error) {
		page, err := r.ConflictedRecords(ctx, c.ID, 0, "")
		return page.Total, err
	})
}

// Conflicts lists those in a collection that the caller may change, by its UUID, slug or name.
func (s *Service) Conflicts(ctx context.Context, collection string, first int, after string) (page store.Page[*ConflictedRecord], err error) {
	if err := store.CheckPageSize("first", first); err != nil {
		return page, err
	}
	var c *store.Collection
	var rules rules
	rows, err := store.View(ctx, s.store, func(r *store.Reader) (rows store.Page[*store.Record], err error) {
		if c, err = find(ctx, r, collection); c == nil {
			return rows, cmp.Or[error](err, store.ErrNoCollection)
		}
		if _, err := changeable(ctx, r, c.ID); err != nil {
			return rows, err
		}
		if rules, err = s.rulesOf(ctx, r, c.ID); err != nil {
			return rows, err
		}
		return r.ConflictedRecords(ctx, c.ID, first, after)
	})
	if err != nil {
		return page, err
	}
	items := make([]*ConflictedRecord, len(rows.Items))
	for i, row := range rows.Items {
		items[i] = &ConflictedRecord{Record: Present(ctx, row, c)}
		row.Collection = c
		if items[i].Conflicts, err = conflictsOf(ctx, rules, row); err != nil {
			return page, err
		}
	}
	return store.WithItems(rows, items), nil
}

// conflictsOf leaves out those in what the caller cannot see.
func conflictsOf(ctx context.Context, rules rules, row *store.Record) (all []Conflict, _ error) {
	p, err := provenanceOf(row, "")
	if err != nil {
		return nil, err
	}
	said, err := rules.shown(ctx, row.Collection, p.Said)
	if err != nil {
		return nil, err
	}
	own := Present(ctx, row, row.Collection).document()
	for _, field := range p.Conflicts {
		if edited, source := fieldValue(own, field), fieldValue(said, field); edited != source {
			all = append(all, Conflict{field, rawOrNil(edited), rawOrNil(source)})
		}
	}
	return all, nil
}

func rawOrNil(value string) json.RawMessage {
	if value == "" {
		return nil
	}
	return json.RawMessage(value)
}

// ResolveConflict keeps the edited value of a field, or takes the source's. Unless
// position is nil, the record must not have changed since it had that position.
func (s *Service) ResolveConflict(ctx context.Context, id uuid.UUID, field string, takeSource bool, position *int64) (*Record, error) {
	e, err := s.beginEdit(ctx, id, position)
	if err != nil {
		return nil, err
	}
	shown, err := conflictsOf(ctx, e.rules, e.old)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(shown, func(c Conflict) bool { return c.Field == field }) {
		return nil, fault.New(fault.NotFound, "The record has no conflict in %.60q.", field)
	}
	e.Conflicts = slices.DeleteFunc(e.Conflicts, func(name string) bool { return name == field })
	if takeSource {
		document, err := withField(e.document, e.Said, field)
		if err != nil {
			return nil, fault.Input(err)
		}
		if err := e.set(ctx, document); err != nil {
			return nil, err
		}
	}
	return s.commit(ctx, e, Resolved, nil)
}
