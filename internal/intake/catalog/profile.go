package catalog

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/argot"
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

// eachCollection visits those that the catalogues have made.
func (s *Service) eachCollection(ctx context.Context, db *store.Reader, visit func(id uuid.UUID, profile *argot.Profile) error) error {
	all, err := s.allIn(ctx, db)
	for _, c := range all {
		saved, err := c.savedState(ctx, db)
		if err == nil && saved.collection != nil && c.unusable == nil {
			err = visit(saved.collection.ID, c.profile)
		}
		if err != nil {
			return err
		}
	}
	return err
}

// ProfileOf gives that of the catalogue which made a collection, or nil.
func (s *Service) ProfileOf(ctx context.Context, db *store.Reader, collectionID uuid.UUID) (found *argot.Profile, err error) {
	err = s.eachCollection(ctx, db, func(id uuid.UUID, profile *argot.Profile) error {
		if id == collectionID {
			found = profile
		}
		return nil
	})
	return found, err
}

// CheckProfiles gives records.ErrOtherProfile if a catalogue's profile is not the one that its records follow.
func (s *Service) CheckProfiles(ctx context.Context, db *store.Reader) error {
	return s.eachCollection(ctx, db, func(id uuid.UUID, profile *argot.Profile) error {
		return records.CheckMirrorProfile(ctx, db, id, profile)
	})
}

// CheckAdoption refuses the catalogues' profiles if adopting one needs more consent.
func (s *Service) CheckAdoption(ctx context.Context, db *store.Reader, consent records.Consent) error {
	return s.eachCollection(ctx, db, func(id uuid.UUID, profile *argot.Profile) error {
		return records.CheckMirrorAdoption(ctx, db, id, profile, consent)
	})
}

// AdoptProfiles lets each catalogue's next run convert its records by the profile that it has in this process.
func (s *Service) AdoptProfiles(ctx context.Context) error {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		return s.eachCollection(ctx, &tx.Reader, func(id uuid.UUID, profile *argot.Profile) error {
			return records.AdoptMirrorProfile(ctx, tx, id, profile)
		})
	})
}

// ProfileUsers implements profiles.Catalogs.
func (s *Service) ProfileUsers(ctx context.Context, db *store.Reader) (map[string][]string, error) {
	all, err := s.allIn(ctx, db)
	users := map[string][]string{}
	for _, c := range all {
		if c.IsSaved() {
			users[c.Profile] = append(users[c.Profile], c.name)
		}
	}
	return users, err
}

// FollowProfile implements profiles.Catalogs.
func (s *Service) FollowProfile(ctx context.Context, tx *store.Tx, name string) error {
	all, err := s.allIn(ctx, &tx.Reader)
	if err != nil {
		return err
	}
	for _, c := range all {
		if !c.IsSaved() || c.Profile != name {
			continue
		}
		saved, err := c.savedState(ctx, &tx.Reader)
		if err == nil && saved.collection != nil {
			err = records.ChangeMirrorProfile(ctx, tx, s.queues, saved.collection.ID, c.profile)
		}
		if err == nil && c.refusal() == nil {
			err = s.request(ctx, tx, c, RunOptions{}, 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// ConfiguredProfiles implements profiles.Catalogs.
func (s *Service) ConfiguredProfiles() map[string]*argot.Profile {
	found := map[string]*argot.Profile{}
	if own, err := s.ownProfile(); err == nil && !own.IsDefault() { // the configuration's check tells of an error
		found[""] = own
	}
	for _, c := range s.configured {
		if c.Profile != s.options.Profile {
			found[c.name] = c.profile
		}
	}
	return found
}
