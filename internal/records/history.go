package records

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/bibtex"
	"github.com/shelfwire/shelfwire/internal/format/marcbib"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A RevisionKind says what changed a record. Its value is stored.
type RevisionKind string

// The kinds of revision.
const (
	Earliest  RevisionKind = "EARLIEST"
	Imported  RevisionKind = "IMPORTED"
	Harvested RevisionKind = "HARVESTED"
	Undone    RevisionKind = "UNDONE"
	Edited    RevisionKind = "EDITED"
	Resolved  RevisionKind = "RESOLVED"
	Merged    RevisionKind = "MERGED"
	Reverted  RevisionKind = "REVERTED"
)

// A Revision is one change to a record, as far as the caller may see it.
type Revision struct {
	// Position is the one that the change gave the record.
	Position  int64
	Kind      RevisionKind
	ChangedAt time.Time
	// Author is nil for an import's change, and TicketID for one that was made by hand.
	Author   *string
	TicketID *uuid.UUID
	Changes  []FieldChange
}

// A FieldChange is what became of a key of the BibJSON, or of a tag as in "MARC 245".
type FieldChange struct {
	Field string
	// Before and After are nil where the record lacks the field.
	Before, After json.RawMessage
}

// A step is a stored revision with the versions on each side of it.
type step struct {
	store.RecordRevision
	before, after fieldSet
}

// openHistory is openEdit with the record's steps, the latest first.
func (s *Service) openHistory(ctx context.Context, id uuid.UUID, position *int64) (e *edit, steps []step, err error) {
	revisions, err := store.View(ctx, s.store, func(r *store.Reader) (_ []store.RecordRevision, err error) {
		if e, err = s.openEdit(ctx, r, id, position); err != nil {
			return nil, err
		}
		return r.RecordRevisions(ctx, e.old.ID)
	})
	if err != nil {
		return nil, nil, err
	}
	if len(revisions) == 0 {
		revisions = append(revisions, firstRevision(e.old))
	}
	after := fieldsOf(e.document)
	for _, revision := range revisions {
		before := after.before(revision)
		steps = append(steps, step{revision, before, after})
		after = before
	}
	return e, steps, nil
}

// before gives the version that a revision made into this one.
func (f fieldSet) before(revision store.RecordRevision) fieldSet {
	before := maps.Clone(f)
	for _, m := range membersOf(revision.Former) {
		if m.value == "null" {
			delete(before, m.key)
		} else {
			before[m.key] = m.value
		}
	}
	return before
}

// History lists the changes to a record that the caller may change, the latest first.
func (s *Service) History(ctx context.Context, id uuid.UUID) ([]*Revision, error) {
	e, steps, err := s.openHistory(ctx, id, nil)
	if err != nil {
		return nil, err
	}
	after, err := e.shown(ctx, e.old.Collection, e.document)
	if err != nil {
		return nil, err
	}
	history := make([]*Revision, len(steps))
	for i, step := range steps {
		before, err := e.shown(ctx, e.old.Collection, step.before.object())
		if err != nil {
			return nil, err
		}
		history[i] = &Revision{
			Position: step.Position, Kind: RevisionKind(step.Kind), ChangedAt: time.Unix(step.Changed, 0).UTC(),
			Author: optional.Of(step.Author), TicketID: step.TicketID, Changes: changesBetween(fieldsOf(before), fieldsOf(after)),
		}
		after = before
	}
	return history, nil
}

func changesBetween(before, after fieldSet) (changes []FieldChange) {
	var inMARC []FieldChange
	for _, key := range differing(before, after) {
		if key == marcbib.Key && before.marc() != nil && after.marc() != nil {
			was, now := tagValues(before.marc()), tagValues(after.marc())
			for _, tag := range differing(was, now) {
				inMARC = append(inMARC, FieldChange{marcFieldPrefix + tag, rawOrNil(was[tag]), rawOrNil(now[tag])})
			}
		} else if key != bibtex.SourceKey {
			changes = append(changes, FieldChange{key, rawOrNil(before[key]), rawOrNil(after[key])})
		}
	}
	return append(changes, inMARC...)
}

// Revert takes back the change at a position in a record's history: the fields that it changed get
// their former values, and the others stay. The records that a merge took in come back. Unless
// position is nil, the record must not have changed since it had that position.
func (s *Service) Revert(ctx context.Context, id uuid.UUID, revision int64, position *int64) (*Record, error) {
	e, steps, err := s.openHistory(ctx, id, position)
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(steps, func(s step) bool { return s.Position == revision && s.Kind != string(Earliest) })
	if at < 0 {
		return nil, fault.New(fault.NotFound, "The record's history has no such change.")
	}
	reverted := fieldsOf(e.document)
	reverted.take(steps[at].after, steps[at].before)
	document, err := reverted.document()
	if err != nil {
		return nil, fault.Input(err)
	}
	if steps[at].Kind == string(Merged) {
		return s.unmerge(ctx, e, document, revision)
	}
	if err := e.set(ctx, document); err != nil {
		return nil, err
	}
	return s.commit(ctx, e, Reverted, nil)
}
