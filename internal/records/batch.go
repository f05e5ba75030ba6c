package records

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxReplacedBytes bounds the stored records that one batch reads to replace them.
const maxReplacedBytes = 8 * store.MaxBatchBytes

// Errors after which a batch is to be planned again.
var (
	ErrBatchTooLarge = errors.New("the batch replaces more than fits in memory")
	ErrBatchOutdated = errors.New("a record has changed since the batch was planned")
)

// A Batch is what storing some drafts will do.
type Batch struct {
	Added, Changed, Unchanged int
	Warnings                  []Warning
	// Met has the IDs of the records that the drafts stand for, for Load.Seen. It is complete once the batch is saved.
	Met []int64

	additions, replacements []store.RecordWrite
}

// A Warning concerns the draft at an index.
type Warning struct {
	Index   int
	Message string
}

// A replacement is a draft with the stored record that it stands for.
type replacement struct {
	draft *Draft
	index int
	store.RecordWrite
	// oldSources is the column of Old, or for a record without it, what it would be.
	oldSources string
	warnings   []string
	err        error
}

// Plan works out, before any transaction, which stored record each draft replaces, and with what.
func (s *Service) Plan(ctx context.Context, l *Load, drafts []Draft) (*Batch, error) {
	m := newMerger(l)
	err := s.store.Read(ctx, func(r *store.Reader) error {
		if err := m.match(ctx, r, drafts); err != nil {
			return err
		}
		return m.readReplaced(ctx, r)
	})
	if err != nil {
		return nil, err
	}
	convert := s.converter(ctx)
	for _, r := range parallel.Map(m.replaced, func(r replacement) replacement {
		r.New, r.err = s.revise(ctx, m, &r, convert)
		return r
	}) {
		switch {
		case r.err != nil:
			return nil, r.err
		case r.New.BibJSON == r.Old.BibJSON:
			m.Unchanged++
			m.Met = append(m.Met, r.Old.ID)
		default:
			m.Changed++
			m.replacements = append(m.replacements, r.RecordWrite)
		}
		for _, warning := range r.warnings {
			m.Warnings = append(m.Warnings, Warning{r.index, warning})
		}
		if r.New.BibJSON != r.draft.document {
			l.completed[r.Old.ID] = r.draft.Content
		}
	}
	slices.SortStableFunc(m.Warnings, func(a, b Warning) int { return cmp.Compare(a.Index, b.Index) })
	return &m.Batch, nil
}

// readReplaced reads the documents of the records that are replaced, unless nothing of them can stay.
func (m *merger) readReplaced(ctx context.Context, r *store.Reader) error {
	if m.Replace && !m.keepsPrivate {
		return nil
	}
	size, byID := 0, make(map[int64]*replacement, len(m.replaced))
	var ids []int64
	for i, replaced := range m.replaced {
		size += replaced.Old.Size
		byID[replaced.Old.ID] = &m.replaced[i]
		ids = append(ids, replaced.Old.ID)
	}
	if size > maxReplacedBytes && len(ids) > 1 {
		return ErrBatchTooLarge
	}
	rows, err := r.Records(ctx, store.RecordKeys{IDs: ids})
	if err != nil {
		return err
	}
	for _, row := range rows {
		byID[row.ID].Old = row
		if byID[row.ID].oldSources, err = m.sourcesOf(ctx, row); err != nil {
			return err
		}
	}
	return nil
}

// sourcesOf asks the ticket of a record from the first stored format.
func (m *merger) sourcesOf(ctx context.Context, row *store.Record) (string, error) {
	if row.Sources != "" || row.TicketID == nil {
		return cmp.Or(row.Sources, onlySource(0)), nil
	}
	if _, known := m.files[*row.TicketID]; !known {
		file, err := m.reader.Ticket.Query().Where(ticket.ID(*row.TicketID)).Select(ticket.FieldSource).String(ctx)
		if ent.MaskNotFound(err) != nil {
			return "", err
		}
		m.files[*row.TicketID] = file
	}
	return onlySource(sourceOf(m.files[*row.TicketID], gjson.Get(row.BibJSON, "id").Str, fingerprintOf(row.Fingerprint).Agency)), nil
}

// revise gives the row that replaces a stored one: the draft's, with what must stay of the stored.
func (s *Service) revise(ctx context.Context, m *merger, r *replacement, convert converter) (*store.Record, error) {
	latest := contribution{Source: m.sourceOf(r.draft), Document: r.draft.document}
	if m.keepsPrivate {
		kept, err := s.keepPrivate(ctx, r.Old.BibJSON, latest.Document)
		if err != nil {
			return nil, err
		}
		latest.Document = string(kept)
		r.warnOfDroppedNotes(latest.Document)
	}
	// An agency's number proves where a record is from, as a file's name does not.
	isProven := agree(r.draft.Agency, fingerprintOf(r.Old.Fingerprint).Agency)
	all := contributions{latest}
	if !m.Replace {
		earlier, err := parseContributions(r.oldSources, r.Old.BibJSON)
		if err != nil {
			return nil, err
		}
		if !isProven {
			r.guardAgainstThin(earlier, latest)
		}
		all = earlier.with(latest)
	}
	document, all, err := all.merge()
	if err != nil {
		return nil, err
	}
	if r.draft.profile != nil && !m.Replace && !isProven {
		profile, err := convert()
		if err != nil {
			return nil, err
		}
		r.warnOfLostCopies(string(document), profile)
	}
	row := r.New
	if string(document) != r.draft.document {
		revised, err := prepare(document, convert)
		if err != nil {
			return nil, err
		}
		row = revised.row(m.CollectionID, r.New.UUID)
		row.Alias = cmp.Or(r.New.Alias, r.Old.Alias)
	}
	row.Sources = all.String()
	return row, nil
}

// Save makes the writes of a batch.
func (l *Load) Save(ctx context.Context, tx *store.Tx, b *Batch) error {
	current, err := stillCurrent(ctx, tx, slices.Clone(b.replacements))
	if err != nil {
		return err
	}
	if len(current) < len(b.replacements) {
		return ErrBatchOutdated
	}
	writes := slices.Concat(b.replacements, b.additions)
	if err := l.save(ctx, tx, writes); err != nil {
		return err
	}
	for _, w := range writes {
		b.Met = append(b.Met, w.New.ID)
	}
	return nil
}
