package records

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/ticket"
	"github.com/shelfwire/shelfwire/internal/format"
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
	Added, Changed, Unchanged, Removed int
	Warnings                           []Warning
	// Refusals say which records of a bulk change cannot take it.
	Refusals []string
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
	// isEdit says that the draft is an export of Old, in which a person may have changed something, or is to fill it in.
	isEdit bool
	// since has the changes that Old has had since that export, the latest first.
	since []store.RecordRevision
	// outlivesHistory says that the earliest of them may be forgotten.
	outlivesHistory bool
	// provenance is that of Old, and said the version of the sources in New.
	provenance provenance
	said       string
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
	rules := rules{collectionID: l.CollectionID, convert: s.converter(ctx)}
	for _, r := range parallel.Map(m.replaced, func(r replacement) replacement {
		if !r.isEdit && !m.OnlyFills && isOwnMARC(r.draft, r.Old, r.provenance.Said) {
			r.isEdit, r.draft.exported = true, &format.Export{Format: format.InMARC}
		}
		if r.isEdit {
			r.New, r.err = m.edit(ctx, &r, rules)
		} else {
			r.New, r.err = s.revise(ctx, m, &r, rules)
		}
		return r
	}) {
		switch {
		case r.err != nil:
			return nil, r.err
		case r.Old.Deleted && !r.New.Deleted:
			m.Added++
			m.replacements = append(m.replacements, r.RecordWrite)
		case r.New.BibJSON == r.Old.BibJSON && r.provenance.Said == r.said:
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

// readReplaced reads the documents of the records that are replaced.
func (m *merger) readReplaced(ctx context.Context, r *store.Reader) error {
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
		if byID[row.ID].provenance, err = readProvenance(ctx, r, row, m.files); err != nil {
			return err
		}
		if err := byID[row.ID].readChangesSinceExport(ctx, r); err != nil {
			return err
		}
	}
	return nil
}

func (r *replacement) readChangesSinceExport(ctx context.Context, db *store.Reader) error {
	if !r.isEdit || r.draft.exported == nil || r.draft.exported.Position == 0 || r.draft.exported.Position >= r.Old.Position {
		return nil
	}
	revisions, err := db.RecordRevisions(ctx, r.Old.ID)
	r.since = slices.DeleteFunc(revisions, func(revision store.RecordRevision) bool {
		return revision.Position <= r.draft.exported.Position || revision.Kind == string(Earliest)
	})
	r.outlivesHistory = len(r.since) >= store.MaxRecordRevisions
	return err
}

// readProvenance takes the names of tickets' files, as far as they are known.
func readProvenance(ctx context.Context, r *store.Reader, row *store.Record, files map[uuid.UUID]string) (provenance, error) {
	sources, err := sourcesOf(ctx, r, row, files)
	if err != nil {
		return provenance{}, err
	}
	return provenanceOf(row, sources)
}

// sourcesOf asks the ticket of a record from the first stored format. files remembers the names of tickets' files.
func sourcesOf(ctx context.Context, r *store.Reader, row *store.Record, files map[uuid.UUID]string) (string, error) {
	if row.Sources != "" || row.TicketID == nil {
		return row.Sources, nil
	}
	if _, known := files[*row.TicketID]; !known {
		file, err := r.Ticket.Query().Where(ticket.ID(*row.TicketID)).Select(ticket.FieldSource).String(ctx)
		if ent.MaskNotFound(err) != nil {
			return "", err
		}
		files[*row.TicketID] = file
	}
	return onlySource(sourceOf(files[*row.TicketID], gjson.Get(row.BibJSON, "id").Str, fingerprintOf(row.Fingerprint).Agency)), nil
}

// edit gives the row of a stored record with what a person has changed in its export.
func (m *merger) edit(ctx context.Context, r *replacement, rules rules) (*store.Record, error) {
	e := &edit{rules: rules, provenance: r.provenance, old: r.Old, document: r.provenance.documentOf(r.Old), seesPrivate: !m.keepsPrivate}
	r.said, e.Shelved = e.Said, ""
	if r.outlivesHistory {
		r.warn("The record stays as it is. It has had %d changes or more since it was exported, so yours cannot be told from those. Export it again.", store.MaxRecordRevisions)
		return r.Old, nil
	}
	apply := func(ctx context.Context, d *Draft) error {
		clashes, err := e.applyExport(ctx, d, r.since)
		if clashes != nil {
			r.warn("The file replaces what has been changed since it was exported: %.300s. The record's history has that.", strings.Join(clashes, ", "))
		}
		return err
	}
	if m.OnlyFills {
		apply = e.fillFrom
	}
	if err := apply(ctx, r.draft); err != nil || e.document == r.Old.BibJSON {
		return r.Old, err
	}
	return e.row(r.Old.UUID, e.document, e.provenance)
}

// revise gives the row that replaces a stored one: the draft's, with what must stay of the stored.
func (s *Service) revise(ctx context.Context, m *merger, r *replacement, rules rules) (*store.Record, error) {
	p := r.provenance
	stored := p.documentOf(r.Old)
	latest := contribution{Source: m.sourceOf(r.draft), Document: r.draft.document}
	if m.keepsPrivate {
		var err error
		if latest.Document, err = keepPrivate(ctx, s.profile, p.Said, latest.Document); err != nil {
			return nil, err
		}
		r.warnOfDroppedNotes(latest.Document)
	}
	// An agency's number proves where a record is from, as a file's name does not.
	isProven := agree(r.draft.Agency, fingerprintOf(r.Old.Fingerprint).Agency)
	all := contributions{latest}
	if !m.Replace {
		if !isProven {
			r.guardAgainstThin(p.Sources, latest)
		}
		all = p.Sources.with(latest)
	}
	said, all, err := all.merge()
	if err != nil {
		return nil, err
	}
	p.Sources, r.said = all, string(said)
	document, conflicts, err := p.follow(stored, r.said)
	if err != nil {
		return nil, err
	}
	if conflicts != nil {
		r.warn("The file changes what was edited here: %.300s. The edit stands, and is listed among the collection's conflicts.", strings.Join(conflicts, ", "))
	}
	if r.draft.profile != nil && !m.Replace && !isProven {
		profile, err := rules.convert()
		if err != nil {
			return nil, err
		}
		r.warnOfLostCopies(document, profile)
	}
	if isAsDrafted := document == r.draft.document; isAsDrafted && document == r.said {
		r.New.Sources = p.column(document)
		return r.New, nil
	}
	row, err := rules.row(r.New.UUID, document, p)
	if err == nil && gjson.Get(document, "id").Str == gjson.Get(r.said, "id").Str {
		row.Alias = cmp.Or(r.New.Alias, r.Old.Alias)
	}
	return row, err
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
