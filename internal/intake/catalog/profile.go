package catalog

import (
	"context"
	"errors"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// checkProfile holds a run that would convert the collection by another profile, and so perhaps change every id.
func (r *runner) checkProfile(ctx context.Context) error {
	err := r.store.Read(ctx, func(db *store.Reader) error { return records.CheckMirrorProfile(ctx, db, r.collectionID, r.profile) })
	if errors.Is(err, records.ErrOtherProfile) {
		return holdf("%s", err)
	}
	return err
}

// CheckProfiles gives records.ErrOtherProfile if a catalogue's profile is not the one that its records follow.
func (s *Service) CheckProfiles(ctx context.Context, db *store.Reader) error {
	for _, c := range s.catalogs {
		saved, err := c.savedState(ctx, db)
		if err == nil && saved.collection != nil {
			err = records.CheckMirrorProfile(ctx, db, saved.collection.ID, c.profile)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// AdoptProfiles lets each catalogue's next run convert its records by the profile that it has in this process.
func (s *Service) AdoptProfiles(ctx context.Context) error {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		for _, c := range s.catalogs {
			saved, err := c.savedState(ctx, &tx.Reader)
			if err == nil && saved.collection != nil {
				err = records.AdoptMirrorProfile(ctx, tx, saved.collection.ID, c.profile)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
