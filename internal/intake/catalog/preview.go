package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/harvester"
	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/store"
)

// previewRecords is how many records a preview converts.
const previewRecords = 100

// A Preview is what a repository offers, and what would become of its first records. It holds no secrets.
type Preview struct {
	harvester.Offer
	// Prefix is the format that would be harvested.
	Prefix string
	// Total is how many records the repository says that it has; zero is unknown.
	Total   int
	Records []PreviewRecord
	// Failure is why no records came; empty if the repository answered.
	Failure string
}

// A PreviewRecord is one record as it would be stored, without its availability and without what is private.
type PreviewRecord struct {
	Key   string
	Class Class
	// Note is why it would be left out or flagged.
	Note string
	// BibJSON and Argot are nil for a record that has been deleted or cannot be read.
	BibJSON, Argot json.RawMessage
}

// Count gives the number of its records whose class has a quality.
func (p *Preview) Count(is func(Class) bool) (n int) {
	for _, record := range p.Records {
		if is(record.Class) {
			n++
		}
	}
	return n
}

// Preview asks the repository of a definition that is not saved. It stores nothing, and asks no one else.
func (s *Service) Preview(ctx context.Context, d saved.Definition, recent *fetch.Recent) (*Preview, error) {
	c, err := store.View(ctx, s.store, func(db *store.Reader) (*Catalog, error) { return s.compileSaved(ctx, db, d) })
	if err != nil {
		return nil, err
	}
	c.reach.Recent = recent
	r, preview := s.newRunner(c, func(Step) {}), &Preview{}
	if err := r.fillPreview(ctx, preview); ctx.Err() == nil && fault.CodeOf(err) == fault.Internal {
		return nil, err
	} else if err != nil {
		preview.Failure = c.message(err)
	}
	return preview, ctx.Err()
}

func (r *runner) fillPreview(ctx context.Context, preview *Preview) (err error) {
	client := r.repository()
	client.Caller.FirstWait = time.Millisecond // someone is waiting
	if preview.Offer, err = client.Offer(ctx); err != nil {
		return err
	}
	preview.Name = r.secrets.Hide(preview.Name)
	preview.Prefix = cmp.Or(r.OAI.Prefix, r.profile.OAIPrefix)
	if preview.Prefix == "" {
		if preview.Prefix, err = client.BestPrefix(ctx); err != nil {
			return err
		}
	}
	r.state.Prefix = preview.Prefix
	enough := errors.New("one page is enough")
	err = client.List(ctx, r.query(harvester.ListRecords, ""), "", func(page *harvester.Page) error {
		preview.Total = page.ListSize
		if page.Token == "" {
			preview.Total = cmp.Or(page.ListSize, len(page.Items))
		}
		for _, item := range page.Items[:min(len(page.Items), previewRecords)] {
			preview.Records = append(preview.Records, r.previewOf(harvestedRecordOf(item, page.Date)))
		}
		return enough
	})
	if errors.Is(err, enough) {
		return nil
	}
	return err
}

func (r *runner) previewOf(harvested harvestedRecord) PreviewRecord {
	e := entryXML{Entry: &ent.Entry{Key: harvested.key, Digest: harvested.digest, Class: string(harvested.withdrawn)}, packed: harvested.packed}
	if harvested.problem != nil {
		e.Note = harvested.problem.Error()
	}
	r.sortEntry(e)
	record := PreviewRecord{Key: e.Key, Class: Class(e.Class), Note: e.Note}
	if record.Class == Deleted || record.Class == Unreadable {
		return record
	}
	converted := r.convert(e)
	if converted.err != nil {
		return PreviewRecord{Key: e.Key, Class: Unreadable, Note: converted.err.Error()}
	}
	record.BibJSON, record.Argot = converted.draft.Public()
	return record
}
