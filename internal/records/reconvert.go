package records

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/record"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

const argotQueue = "argot"

// argotConsumer is the one piece of work on argotQueue.
var argotConsumer = queue.FixedID(argotQueue)

// AdoptProfile makes this process's profile the one that all stored Argot is to follow.
func (s *Service) AdoptProfile(ctx context.Context) error {
	profile, err := s.profile()
	if err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		return cmp.Or(tx.SaveSetting(ctx, store.ArgotProfile, profile.Digest()), s.CheckArgot(ctx, tx))
	})
}

// CheckArgot asks a worker to convert again whatever another profile converted.
func (s *Service) CheckArgot(ctx context.Context, tx *store.Tx) error {
	stale, _, err := staleArgot(ctx, &tx.Reader, 1)
	if len(stale) == 0 {
		return err
	}
	return s.queues.Add(ctx, tx, argotQueue, argotConsumer, 0)
}

// staleArgot finds records whose Argot does not follow the adopted profile, and gives its digest.
func staleArgot(ctx context.Context, r *store.Reader, limit int) (rows []*ent.Record, digest string, err error) {
	if digest, err = r.SettingValue(ctx, store.ArgotProfile); digest == "" {
		return nil, "", err
	}
	// Unlike "not equal", two ranges never walk past the records that are done.
	if rows, _, err = store.RecordPage(ctx, r.Record.Query().Where(record.ProfileGT(ownProfile), record.ProfileLT(digest)), limit); err == nil && len(rows) == 0 {
		rows, _, err = store.RecordPage(ctx, r.Record.Query().Where(record.ProfileGT(digest)), limit)
	}
	return rows, digest, err
}

func (s *Service) reconvert(ctx context.Context, lease *queue.Lease) error {
	profile, err := s.profile()
	for err == nil {
		var rows []*ent.Record
		var digest string
		err = s.store.Read(ctx, func(r *store.Reader) (err error) {
			rows, digest, err = staleArgot(ctx, r, store.BatchSize)
			return err
		})
		switch {
		case err != nil || len(rows) == 0:
			return err
		case digest != profile.Digest():
			return errors.New("this worker has another Argot profile than the process that was started last")
		}
		err = s.reconvertBatch(ctx, lease, rows, digest)
	}
	return err
}

func (s *Service) reconvertBatch(ctx context.Context, lease *queue.Lease, rows []*ent.Record, digest string) error {
	documents := make([][]byte, len(rows))
	for i, row := range rows {
		documents[i] = []byte(row.Bibjson)
	}
	drafts, err := s.Prepare(documents)
	if err != nil {
		return err
	}
	writes := make([]store.RecordWrite, len(rows))
	for i, row := range rows {
		converted := *row
		converted.Argot, converted.Profile = drafts[i].argot, drafts[i].profile
		writes[i] = store.RecordWrite{Old: row, New: &converted}
	}
	return lease.InTx(ctx, func(tx *store.Tx) error {
		writes, err := stillCurrent(ctx, tx, writes)
		var same []int64
		changed := map[uuid.UUID][]store.RecordWrite{}
		for _, w := range writes {
			if w.New.Argot == w.Old.Argot {
				same = append(same, w.Old.ID) // equal content takes no position
			} else {
				changed[w.Old.CollectionID] = append(changed[w.Old.CollectionID], w)
			}
		}
		for collectionID, writes := range changed {
			err = cmp.Or(err, tx.SaveRecords(ctx, collectionID, writes))
		}
		return cmp.Or(err, tx.Record.Update().Where(record.IDIn(same...)).SetProfile(digest).Exec(ctx))
	})
}
