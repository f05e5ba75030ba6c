package records

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// ErrOtherProfile stops a process from converting by a profile that may be a mistake.
var ErrOtherProfile = fault.New(fault.Conflict, "This process has another Argot profile than the stored records, and so converts no MARC. "+
	"Start it with the right --config, or if the change is meant, run shelfwire profile adopt with this one.")

// A converter gives the profile by which MARC may be converted.
type converter func() (*argot.Profile, error)

// converter asks the database once, and only if there is MARC to convert.
func (s *Service) converter(ctx context.Context) converter {
	return sync.OnceValues(func() (*argot.Profile, error) {
		profile, err := s.profile()
		if err != nil {
			return nil, err
		}
		adopted, err := store.View(ctx, s.store, func(r *store.Reader) (string, error) { return r.SettingValue(ctx, store.ArgotProfile) })
		if matches, _ := profile.Matches(adopted); matches || err != nil {
			return profile, err
		}
		return profile, s.store.InTx(ctx, func(tx *store.Tx) error {
			if err := s.CheckProfile(ctx, &tx.Reader); err != nil {
				return err
			}
			return s.adopt(ctx, tx)
		})
	})
}

// CheckProfile gives ErrOtherProfile unless this process's profile is the one that stored Argot follows.
func (s *Service) CheckProfile(ctx context.Context, r *store.Reader) error {
	profile, err := s.profile()
	if err != nil {
		return err
	}
	adopted, err := r.SettingValue(ctx, store.ArgotProfile)
	if err != nil {
		return err
	}
	if matches, _ := profile.Matches(adopted); matches {
		return nil
	}
	sample, err := r.AnyConvertedRecord(ctx)
	if err != nil {
		return err
	}
	if sample != nil {
		adopted = cmp.Or(adopted, *sample.Profile)
	}
	// Before the first record a library may choose its profile, but a forgotten --config must not choose none.
	wasDefault, _ := argot.DefaultProfile().Matches(adopted)
	if sample == nil && (adopted == "" || wasDefault) {
		return nil
	}
	if follows(profile, adopted, sample) {
		return nil
	}
	return ErrOtherProfile
}

// follows compares a profile with a digest, or where that cannot tell, with a record that may be nil.
func follows(profile *argot.Profile, digest string, sample *store.Record) bool {
	matches, known := profile.Matches(digest)
	if !known {
		return sample == nil || givesSameID(profile, sample)
	}
	return matches
}

// givesSameID reports whether a profile gives a stored record the id and the institution that it has.
func givesSameID(profile *argot.Profile, row *store.Record) bool {
	origin := marcIn(row.BibJSON)
	if origin == nil {
		return false
	}
	converted, err := argot.Converter{Profile: profile, AsOf: time.Now()}.Convert(origin)
	const names = "[id,institution]"
	return err == nil && gjson.GetBytes(converted.JSON, names).Raw == gjson.Get(row.Argot, names).Raw
}

// Schedule has a worker bring stored records up to this release's rules. With another
// profile than theirs, it leaves their Argot as it is.
func (s *Service) Schedule(ctx context.Context) error {
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		switch err := s.CheckProfile(ctx, &tx.Reader); {
		case err == nil:
			return s.adopt(ctx, tx)
		case fault.CodeOf(err) == fault.Conflict:
			return s.CheckArgot(ctx, tx)
		default:
			return err
		}
	})
}

// AdoptProfile makes this process's profile the one that stored Argot is to follow, and
// converts the records that do not. If ctx ends first, a worker with that profile goes on.
// CheckAdoption tells beforehand whether that would publish anything.
func (s *Service) AdoptProfile(ctx context.Context) error {
	if err := auth.Require(ctx, auth.Admin); err != nil {
		return err
	}
	err := s.store.InTx(ctx, func(tx *store.Tx) error {
		auth.Audit(ctx, tx, "profile.adopted", argotConsumer, "Argot")
		if err := s.adopt(ctx, tx); err != nil {
			return err
		}
		return s.queues.Add(ctx, tx, argotQueue, argotConsumer, workerDelay)
	})
	if err != nil {
		return err
	}
	return s.queues.WorkNow(ctx, argotConsumer)
}

// workerDelay is how long workers leave a job to the command that asked for it.
const workerDelay = 3 * time.Second

func (s *Service) adopt(ctx context.Context, tx *store.Tx) error {
	profile, err := s.profile()
	if err != nil {
		return err
	}
	if err := saveProfile(ctx, tx, store.ArgotProfile, profile); err != nil {
		return err
	}
	if err := tx.SaveSetting(ctx, interimSetting, ""); err != nil {
		return err
	}
	return s.CheckArgot(ctx, tx)
}

// mirrorProfile names the setting with the digest of the profile that a mirror's Argot follows.
func mirrorProfile(collectionID uuid.UUID) store.SettingName {
	return store.ArgotProfile + store.SettingName("/"+collectionID.String())
}

// CheckMirrorProfile gives ErrOtherProfile if a mirror has records that follow another profile.
func CheckMirrorProfile(ctx context.Context, r *store.Reader, collectionID uuid.UUID, profile *argot.Profile) error {
	heads, err := r.LiveRecordHeads(ctx, collectionID, 0, 1)
	if len(heads) == 0 {
		return err
	}
	sample, err := r.RecordByID(ctx, heads[0].ID)
	if err != nil {
		return err
	}
	adopted, err := r.SettingValue(ctx, mirrorProfile(collectionID))
	if err != nil || follows(profile, adopted, sample) {
		return err
	}
	return ErrOtherProfile
}

// AdoptMirrorProfile makes a profile the one that a mirror is to follow.
func AdoptMirrorProfile(ctx context.Context, tx *store.Tx, collectionID uuid.UUID, profile *argot.Profile) error {
	return saveProfile(ctx, tx, mirrorProfile(collectionID), profile)
}
