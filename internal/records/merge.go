package records

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxPerSourceID bounds the records that can be found by one source id, and so the work
// for a file that gives all its records the same. Others are found by their fallback keys.
const maxPerSourceID = 32

// A candidate is a UUID that a draft may get, with the stored record that has it, or nil.
type candidate struct {
	uuid uuid.UUID
	row  *store.Record
	// taken says that a record of this very file has it, which no other may replace.
	taken bool
	// isMerged says that the row is the tombstone of a record which lives on in another.
	isMerged bool
	// isPurged says that it is the tombstone of one which has been erased.
	isPurged bool
}

func (c *candidate) isFree() bool { return c.row == nil || c.row.Deleted && !isShelved(c.row) }

// A merger finds the stored record that each draft of a batch stands for.
type merger struct {
	*Load
	Batch
	reader   *store.Reader
	byUUID   map[uuid.UUID]*candidate
	byAlias  map[int64][]*candidate
	replaced []replacement
	// files remembers the names of tickets' files.
	files map[uuid.UUID]string
	// keepsPrivate says that the uploader cannot see what is private in the stored records.
	keepsPrivate bool
	index        int
}

func newMerger(l *Load) *merger {
	if l.completed == nil {
		l.completed = map[int64][16]byte{}
	}
	return &merger{Load: l, byUUID: map[uuid.UUID]*candidate{}, byAlias: map[int64][]*candidate{}, files: map[uuid.UUID]string{}}
}

func (m *merger) match(ctx context.Context, r *store.Reader, drafts []Draft) error {
	c, err := r.CollectionByID(ctx, m.CollectionID)
	if err != nil {
		return err
	}
	m.reader, m.keepsPrivate = r, !m.seesPrivateIn(c)
	if err := m.preload(ctx, drafts); err != nil {
		return err
	}
	for i := range drafts {
		m.index = i
		if err := m.merge(ctx, &drafts[i]); err != nil {
			return err
		}
	}
	return nil
}

// preload reads, in a few queries, all that most drafts are compared with.
func (m *merger) preload(ctx context.Context, drafts []Draft) error {
	var ids []uuid.UUID
	var aliases []int64
	for i := range drafts {
		d := &drafts[i]
		for _, key := range d.keys() {
			id := recordID(m.CollectionID, key)
			ids = append(ids, id)
			m.byUUID[id] = &candidate{uuid: id}
		}
		if d.exported != nil {
			ids = append(ids, d.exported.ID)
			m.byUUID[d.exported.ID] = &candidate{uuid: d.exported.ID}
		}
		if d.sourceID != "" || m.keepsPrivate {
			aliases = append(aliases, m.aliasOf(d))
		}
	}
	if err := m.load(ctx, store.RecordKeys{Aliases: aliases}); err != nil {
		return err
	}
	ids = slices.DeleteFunc(ids, func(id uuid.UUID) bool { return m.byUUID[id].row != nil })
	return m.load(ctx, store.RecordKeys{UUIDs: ids})
}

func (m *merger) load(ctx context.Context, keys store.RecordKeys) error {
	rows, err := m.reader.RecordHeads(ctx, keys)
	if err != nil {
		return err
	}
	var gone []uuid.UUID
	for _, row := range rows {
		if row.Deleted {
			gone = append(gone, row.UUID)
		}
	}
	purged, err := m.reader.KnownPurges(ctx, gone)
	if err != nil {
		return err
	}
	for _, row := range rows {
		c := cmp.Or(m.byUUID[row.UUID], &candidate{uuid: row.UUID})
		if c.row == nil && row.CollectionID == m.CollectionID {
			c.row, c.taken, c.isPurged = row, m.Seen.Has(row.ID), purged[row.UUID]
			m.byUUID[row.UUID] = c
			if content, isCompleted := m.completed[row.ID]; isCompleted && c.taken {
				copy(row.Fingerprint, content[:])
			}
			m.indexByAlias(c)
			if c.isMerged, err = livesOn(ctx, m.reader, row); err != nil {
				return err
			}
		}
	}
	return nil
}

// livesOn reports whether a record was merged into one that is still there, or that lives on in its turn.
func livesOn(ctx context.Context, r *store.Reader, head *store.Record) (bool, error) {
	if !isShelved(head) {
		return false, nil
	}
	merges, err := r.MergesOf(ctx, []int64{head.ID})
	if len(merges) == 0 {
		return false, err
	}
	kept, err := r.RecordHeads(ctx, store.RecordKeys{IDs: []int64{merges[0].OtherID}})
	if err != nil || !kept[0].Deleted {
		return true, err
	}
	return livesOn(ctx, r, kept[0])
}

func (m *merger) indexByAlias(c *candidate) {
	if alias := c.row.Alias; alias != nil && !slices.Contains(m.byAlias[*alias], c) {
		m.byAlias[*alias] = append(m.byAlias[*alias], c)
	}
}

func (m *merger) candidates(ctx context.Context, keys []string) ([]*candidate, error) {
	found := make([]*candidate, len(keys))
	for i, key := range keys {
		id := recordID(m.CollectionID, key)
		if m.byUUID[id] == nil {
			m.byUUID[id] = &candidate{uuid: id}
			if err := m.load(ctx, store.RecordKeys{UUIDs: []uuid.UUID{id}}); err != nil {
				return nil, err
			}
		}
		found[i] = m.byUUID[id]
	}
	return found, nil
}

func (m *merger) merge(ctx context.Context, d *Draft) error {
	if d.exported != nil && d.suppression == "" && m.matchExported(d) {
		return nil
	}
	own, err := m.candidates(ctx, d.keys())
	if err != nil {
		return err
	}
	slots := own[:1:1]
	others := slices.Concat(own, m.byAlias[m.aliasOf(d)])
	match, similarity, err := m.bestMatch(ctx, d, others)
	if err != nil {
		return err
	}
	if similarity&sameTitle == 0 && similarity < sameContent && own[0].row != nil {
		fallback, err := m.candidates(ctx, d.fallbackKeys())
		if err != nil {
			return err
		}
		slots = append(slots, fallback...)
		if match, similarity, err = m.bestMatch(ctx, d, slices.Concat(others, fallback)); err != nil {
			return err
		}
	}
	switch {
	case d.suppression != "":
		return m.suppress(ctx, d, match)
	case similarity >= sameContent && match.taken:
		m.Unchanged++
		m.warn("The record stands twice in the file, and is stored once.")
	case match != nil && match.isMerged:
		m.leave(match)
		if similarity < sameContent {
			m.warn(mergedWarning)
		}
	case similarity >= sameContent && !match.row.Deleted:
		m.leave(match)
	case match != nil && m.OnlyFills && !match.row.Deleted:
		m.editWith(d, match)
	case match != nil:
		m.replaced = append(m.replaced, replacement{draft: d, index: m.index, RecordWrite: m.write(d, match)})
	default:
		slots = append(slots, &candidate{})
		m.add(d, slots[slices.IndexFunc(slots, (*candidate).isFree)], others)
	}
	return nil
}

func (m *merger) add(d *Draft, slot *candidate, others []*candidate) {
	if slot.isPurged {
		if m.OfImporter {
			m.warn("The record is left out, since it has been purged.")
			return
		}
		m.warn("The record takes the place of one that has been purged. If it is the same, purge it again.")
	}
	m.Added++
	m.warnOfSharedKey(d, others)
	m.additions = append(m.additions, m.write(d, slot))
}

const mergedWarning = "The record has been merged into another, which stays as it is."

// leave counts a stored record as met and unchanged.
func (m *merger) leave(c *candidate) {
	m.Unchanged++
	c.taken = true
	m.Met = append(m.Met, c.row.ID)
}

// matchExported reports whether a draft is an edit of the record that it names.
func (m *merger) matchExported(d *Draft) bool {
	switch c := m.byUUID[d.exported.ID]; {
	case c.isFree() || c.taken: // a row that is copied to make a new record bears the id too
		return false
	case m.isRenumbered(d, c.row):
		return false
	case c.isMerged:
		m.leave(c)
		m.warn(mergedWarning)
	default:
		m.editWith(d, c)
	}
	return true
}

// isRenumbered holds for exported MARC with another control number, which makes it another record.
func (m *merger) isRenumbered(d *Draft, head *store.Record) bool {
	return d.exported.Format == format.InMARC && d.sourceID != "" && head.Alias != nil && *head.Alias != aliasOf(m.CollectionID, d.sourceID)
}

func (m *merger) editWith(d *Draft, c *candidate) {
	c.taken = true
	m.replaced = append(m.replaced, replacement{draft: d, index: m.index, isEdit: true, RecordWrite: store.RecordWrite{Old: c.row}})
}

// bestMatch takes candidates that begin with those of the draft's keys, in order.
func (m *merger) bestMatch(ctx context.Context, d *Draft, others []*candidate) (match *candidate, best int, err error) {
	for i, c := range others {
		if c.isFree() {
			continue
		}
		var key string
		if i < len(d.sharedKeys) {
			key = d.sharedKeys[i]
		}
		hasSameID := d.sourceID != "" && c.row.Alias != nil && *c.row.Alias == aliasOf(m.CollectionID, d.sourceID)
		similarity := d.similarity(fingerprintOf(c.row.Fingerprint), key, hasSameID)
		if similarity <= best || c.taken && similarity < sameContent {
			continue
		}
		// A replacement keeps nothing of the stored record, so a reworded title may keep its UUID.
		isReworded := m.Replace && !m.keepsPrivate && hasSameID && similarity&sameAuthorAndYear != 0
		if !isReworded && !provesSameWork(similarity) {
			isSame, err := m.isSameWork(ctx, d, c.row.ID)
			if err != nil {
				return nil, 0, err
			}
			if !isSame {
				continue
			}
		}
		match, best = c, similarity
	}
	return match, best, nil
}

// isSameWork reads a stored record to compare a draft with it.
func (m *merger) isSameWork(ctx context.Context, d *Draft, id int64) (bool, error) {
	row, err := m.reader.RecordByID(ctx, id)
	if err != nil {
		return false, err
	}
	p, err := readProvenance(ctx, m.reader, row, m.files)
	if err != nil {
		return false, err
	}
	// Data without a name may come from any of the record's sources.
	mayCorrect := isNameless(m.File) || p.Sources.indexOf(m.sourceOf(d)) >= 0
	next, document := citationOf(d.document), p.documentOf(row)
	if isEditOf(marcIn(d.document), marcIn(document)) {
		return true, nil
	}
	if p.Said != document && p.Said != unknownVersion && areOneWork(next, citationOf(p.Said), mayCorrect) {
		return true, nil
	}
	return areOneWork(next, citationOf(document), mayCorrect), nil
}

// aliasOf lets an editor's record without an id find the stored one that has private fields besides.
func (m *merger) aliasOf(d *Draft) int64 {
	if d.sourceID == "" && m.keepsPrivate {
		return aliasOf(m.CollectionID, d.public)
	}
	return aliasOf(m.CollectionID, d.sourceID)
}

func (m *merger) sourceOf(d *Draft) uint64 { return sourceOf(m.File, d.sourceID, d.Agency) }

// write gives a candidate to a draft.
func (m *merger) write(d *Draft, c *candidate) store.RecordWrite {
	if c.uuid == uuid.Nil { // every key is in use
		c.uuid = uuid.New()
	}
	row := d.row(m.CollectionID, c.uuid)
	if row.Alias != nil && len(m.byAlias[*row.Alias]) >= maxPerSourceID && !slices.Contains(m.byAlias[*row.Alias], c) {
		row.Alias = nil
	}
	row.Sources = onlySource(m.sourceOf(d))
	write := store.RecordWrite{Old: c.row, New: row}
	c.row, c.taken = row, true
	m.indexByAlias(c)
	for _, warning := range d.warnings {
		m.warn(warning)
	}
	return write
}

func (m *merger) warnOfSharedKey(d *Draft, others []*candidate) {
	// What a replacement does not meet will not be kept.
	i := slices.IndexFunc(others, func(c *candidate) bool { return c.row != nil && !c.row.Deleted && (c.taken || !m.Replace) })
	if i < 0 {
		return
	}
	shared, other := fmt.Sprintf("the id %.200q", d.sourceID), "A different stored record"
	if i < len(d.sharedKeys) {
		scheme, value, _ := strings.Cut(d.sharedKeys[i], ":")
		shared = fmt.Sprintf("the %s %.200q", strings.ToUpper(scheme), value)
		if scheme == "isbn" { // the key is only a part of it
			shared = "its ISBN"
		}
	}
	if others[i].taken {
		other = "An earlier record in the file"
	}
	m.warn(fmt.Sprintf("%s has %s too; both are kept.", other, shared))
}

func (m *merger) warn(message string) { m.Warnings = append(m.Warnings, Warning{m.index, message}) }
