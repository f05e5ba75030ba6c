package records

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const argotQueue = "argot"

// argotConsumer is the one piece of work on argotQueue.
var argotConsumer = queue.FixedID(argotQueue)

// CheckArgot asks a worker to screen the records that never were, and to convert again
// whatever other rules or another profile converted.
func (s *Service) CheckArgot(ctx context.Context, tx *store.Tx) error {
	rows, err := tx.UnscreenedRecords(ctx, 1)
	if err == nil && len(rows) == 0 {
		rows, _, err = staleArgot(ctx, &tx.Reader, 1)
	}
	if len(rows) == 0 {
		return err
	}
	return s.queues.Add(ctx, tx, argotQueue, argotConsumer, 0)
}

// staleArgot finds records whose Argot does not follow the adopted profile, and gives its digest.
func staleArgot(ctx context.Context, r *store.Reader, limit int) (rows []*store.Record, digest string, err error) {
	if interim, err := r.SettingValue(ctx, interimSetting); interim != "" || err != nil {
		return nil, "", err
	}
	digest, err = r.SettingValue(ctx, store.ArgotProfile)
	if digest == "" {
		return nil, "", err
	}
	rows, err = r.RecordsOfOtherProfile(ctx, digest, limit)
	return rows, digest, err
}

// reconvert screens first, which needs no profile and which sites and harvesters are waiting for.
func (s *Service) reconvert(ctx context.Context, lease *queue.Lease) error {
	for _, next := range []func(context.Context) ([]store.RecordWrite, error){s.nextScreened, s.nextConverted} {
		for {
			writes, err := next(ctx)
			if err != nil {
				return err
			}
			if len(writes) == 0 {
				break
			}
			if err := lease.InTx(ctx, func(tx *store.Tx) error { return rewrite(ctx, tx, writes) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Service) nextScreened(ctx context.Context) ([]store.RecordWrite, error) {
	rows, err := store.View(ctx, s.store, func(r *store.Reader) ([]*store.Record, error) { return r.UnscreenedRecords(ctx, store.BatchSize) })
	return parallel.Map(rows, func(row *store.Record) store.RecordWrite {
		screened := *row
		public, argotJSON := Public(row)
		// A copy has no owner here, for whom the rest would be kept.
		if isFromHub := row.TicketID == nil && row.Run != 0; isFromHub {
			screened.BibJSON = public
		}
		if row.Alias == nil && public != screened.BibJSON {
			screened.Alias = new(aliasOf(row.CollectionID, public)) // as Draft.row gives it
		}
		screened.PublicBibJSON, screened.Argot = publicColumn(screened.BibJSON, public), argotJSON
		return store.RecordWrite{Old: row, New: &screened}
	}), err
}

func (s *Service) nextConverted(ctx context.Context) ([]store.RecordWrite, error) {
	var rows []*store.Record
	var digest string
	err := s.store.Read(ctx, func(r *store.Reader) (err error) {
		rows, digest, err = staleArgot(ctx, r, store.BatchSize)
		return err
	})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	documents := make([][]byte, len(rows))
	for i, row := range rows {
		documents[i] = []byte(row.BibJSON)
	}
	drafts, err := s.Prepare(ctx, documents)
	if err != nil {
		return nil, err
	}
	writes := make([]store.RecordWrite, len(rows))
	for i, row := range rows {
		d, converted := &drafts[i], *row
		if d.profile != nil && *d.profile != digest {
			return nil, ErrOtherProfile
		}
		if d.suppression != "" && s.isOfFormerProfile(row) {
			if writes[i], err = shelve(row); err != nil {
				return nil, err
			}
			continue
		}
		converted.Argot, converted.Profile, converted.PublicBibJSON = d.argot, d.profile, publicColumn(d.document, d.public)
		writes[i] = store.RecordWrite{Old: row, New: &converted}
	}
	return writes, nil
}

// isOfFormerProfile tells an operator's change of profile from a release's new rules, which must remove no record.
func (s *Service) isOfFormerProfile(row *store.Record) bool {
	profile, _ := s.profile() // it has converted the record
	matches, known := profile.Matches(*row.Profile)
	return known && !matches || *row.Profile == interimProfile
}

// rewrite gives a new position only to the records that others will see otherwise.
func rewrite(ctx context.Context, tx *store.Tx, writes []store.RecordWrite) error {
	writes, err := stillCurrent(ctx, tx, writes)
	if err != nil {
		return err
	}
	var same []*store.Record
	changed := map[uuid.UUID][]store.RecordWrite{}
	for _, w := range writes {
		switch {
		case w.New.Deleted:
			if err := save(ctx, tx, w.Old.CollectionID, cause{kind: Imported}, []store.RecordWrite{w}); err != nil {
				return err
			}
		case w.New.Argot == w.Old.Argot && publicDocument(w.New) == publicDocument(w.Old):
			same = append(same, w.New)
		default:
			changed[w.Old.CollectionID] = append(changed[w.Old.CollectionID], w)
		}
	}
	for collectionID, writes := range changed {
		if err := tx.SaveRecords(ctx, collectionID, writes); err != nil {
			return err
		}
	}
	return tx.MarkRecordsCurrent(ctx, same)
}

// publicDocument is the most that others may hold of a record.
func publicDocument(row *store.Record) string {
	if row.PublicBibJSON == nil || *row.PublicBibJSON == "" {
		return row.BibJSON
	}
	return *row.PublicBibJSON
}
