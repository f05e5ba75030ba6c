package records

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Records are converted by a new profile only once it is adopted, and a catalogue's only in its next run.
// What the profile makes private cannot wait for that. It is withheld at once, and the records keep their ids.

const withholdQueue = "withhold"

// interimProfile marks Argot that follows no profile wholly, so that the adopted one converts it again.
const interimProfile = "interim"

// interimSetting has a value from then until a process starts with the adopted profile, or another is adopted.
// Meanwhile nothing is converted again, or a worker that still has the former profile would publish it all.
const interimSetting = store.ArgotProfile + "/interim"

// identityKeys are those by which sites and targets know a record's Argot.
var identityKeys = []string{"id", "local_id", "rollup_id", "institution", "owner"}

// WithholdNewlyPrivate takes from the public what this process's profiles make private, where they are not yet adopted.
func (s *Service) WithholdNewlyPrivate(ctx context.Context) error {
	collections, err := s.ownCollections(ctx)
	for _, c := range collections {
		profile, err := store.View(ctx, s.store, func(r *store.Reader) (*argot.Profile, error) { return s.unadoptedProfile(ctx, r, c.ID) })
		// No profile at all is a forgotten --config, and would take a library's own statuses for notes.
		if err == nil && profile != nil && !profile.IsDefault() {
			err = s.withholdIn(ctx, c.ID, profile)
		}
		if err != nil {
			return err
		}
	}
	return err
}

// ownCollections leaves out the copies of a hub's, which its profile decides.
func (s *Service) ownCollections(ctx context.Context) ([]*store.Collection, error) {
	all, err := store.View(ctx, s.store, func(r *store.Reader) ([]*store.Collection, error) { return r.Collections(ctx) })
	return slices.DeleteFunc(all, func(c *store.Collection) bool { return c.Copied }), err
}

// unadoptedProfile gives this process's profile for a collection, or nil if the records follow it.
func (s *Service) unadoptedProfile(ctx context.Context, r *store.Reader, collectionID uuid.UUID) (*argot.Profile, error) {
	rules, err := s.rulesOf(ctx, r, collectionID)
	profile := rules.convert
	if err == nil && !rules.isMirror {
		profile, err = s.profile, s.CheckProfile(ctx, r)
	}
	switch {
	case errors.Is(err, ErrOtherProfile):
		return profile()
	case errors.Is(err, errUnknownCatalog):
		return nil, nil
	}
	return nil, err
}

// ChangeMirrorProfile is AdoptMirrorProfile, and has a worker withhold what the profile makes private, whenever the catalogue runs.
func ChangeMirrorProfile(ctx context.Context, tx *store.Tx, queues *queue.Queues, collectionID uuid.UUID, profile *argot.Profile) error {
	if err := AdoptMirrorProfile(ctx, tx, collectionID, profile); err != nil || profile.PrivateSpecs() == nil {
		return err
	}
	return queues.Add(ctx, tx, withholdQueue, withholdConsumer(collectionID), 0)
}

func withholdConsumer(collectionID uuid.UUID) uuid.UUID { return recordID(collectionID, withholdQueue) }

func (s *Service) withholdInMirror(ctx context.Context, lease *queue.Lease) error {
	collections, err := s.ownCollections(ctx)
	at := slices.IndexFunc(collections, func(c *store.Collection) bool { return withholdConsumer(c.ID) == lease.Consumer.ID })
	if at < 0 {
		return err
	}
	profile, err := store.View(ctx, s.store, func(r *store.Reader) (*argot.Profile, error) { return s.MirrorProfile(ctx, r, collections[at].ID) })
	if profile == nil {
		return err
	}
	return s.withholdIn(ctx, collections[at].ID, profile)
}

func (s *Service) withholdIn(ctx context.Context, collectionID uuid.UUID, profile *argot.Profile) error {
	ids, err := store.View(ctx, s.store, func(r *store.Reader) ([]int64, error) { return r.LiveRecordIDs(ctx, collectionID) })
	slices.Sort(ids)
	for err == nil && len(ids) > 0 {
		ids, err = s.withholdAmong(ctx, ids, profile)
	}
	return err
}

// withholdAmong does a batch of the records, and gives the IDs that are left.
func (s *Service) withholdAmong(ctx context.Context, ids []int64, profile *argot.Profile) (rest []int64, _ error) {
	var rows []*store.Record
	err := s.store.Read(ctx, func(r *store.Reader) (err error) {
		rows, rest, err = r.LiveRecordsAmong(ctx, ids, store.BatchSize)
		return err
	})
	writes := parallel.Map(rows, func(row *store.Record) store.RecordWrite {
		return store.RecordWrite{Old: row, New: withheldRow(row, profile)}
	})
	writes = slices.DeleteFunc(writes, func(w store.RecordWrite) bool { return w.New == nil })
	if err != nil || len(writes) == 0 {
		return rest, err
	}
	err = s.store.InTx(ctx, func(tx *store.Tx) error {
		current, err := stillCurrent(ctx, tx, slices.Clone(writes))
		if err != nil {
			return err
		}
		if len(current) < len(writes) {
			rest = ids // whoever changed one may have had the former profile
		}
		if *writes[0].New.Profile == interimProfile {
			if err := tx.SaveSetting(ctx, interimSetting, profile.Digest()); err != nil {
				return err
			}
		}
		return tx.SaveRecords(ctx, rows[0].CollectionID, current)
	})
	return rest, err
}

// withheldRow gives a row without what a profile makes private, or nil if it shows none of that.
func withheldRow(row *store.Record, profile *argot.Profile) *store.Record {
	document, former := Public(row)
	origin := marcIn(document)
	if origin == nil {
		return nil
	}
	defer origin.Release()
	public := screen(document, origin, profile)
	if public.document == document {
		return nil
	}
	next := *row
	next.PublicBibJSON = &public.document
	if former != "" {
		// A record that the profile cannot convert is left with its id alone.
		_, converted, _ := argot.Converter{Profile: profile, AsOf: time.Now()}.ConvertToString(public.marc)
		fields, kept := fieldsOf(converted), fieldsOf(former)
		for _, key := range identityKeys {
			fields[key] = kept[key]
		}
		next.Argot = fields.object()
	}
	if row.Profile != nil && *row.Profile == ownProfile {
		marks := fingerprintOf(row.Fingerprint)
		clear(marks.Content[:]) // so that the catalogue's next conversion is stored
		next.Fingerprint = marks.bytes()
	} else {
		next.Profile = new(interimProfile)
	}
	return &next
}
