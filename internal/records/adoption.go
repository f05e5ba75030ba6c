package records

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Consent is what an operator has said is meant, of the changes of profile that publish something.
type Consent struct {
	// NoProfile allows the default profile after a library's own.
	NoProfile bool
	// FewerPrivate allows a library's profile that withholds less than the last.
	FewerPrivate bool
}

// CheckAdoption refuses this process's profile if adopting it needs more consent.
func (s *Service) CheckAdoption(ctx context.Context, r *store.Reader, consent Consent) error {
	profile, err := s.profile()
	if err != nil {
		return err
	}
	return consent.check(ctx, r, store.ArgotProfile, profile)
}

// CheckMirrorAdoption refuses a profile for a mirror if adopting it needs more consent.
func CheckMirrorAdoption(ctx context.Context, r *store.Reader, collectionID uuid.UUID, profile *argot.Profile, consent Consent) error {
	return consent.check(ctx, r, mirrorProfile(collectionID), profile)
}

func (c Consent) check(ctx context.Context, r *store.Reader, setting store.SettingName, profile *argot.Profile) error {
	digest, err := r.SettingValue(ctx, setting)
	if err != nil {
		return err
	}
	private, err := adoptedPrivate(ctx, r, setting)
	if err != nil {
		return err
	}
	if digest == "" {
		// The first release may have converted records without noting the profile.
		sample, err := r.AnyConvertedRecord(ctx)
		if err != nil || sample == nil {
			return err
		}
		digest = *sample.Profile
	}
	published := strings.Join(argot.Uncovered(private, profile.PrivateSpecs()), ", ")
	isSame, _ := profile.Matches(digest)
	switch {
	case profile.IsDefault() && !isSame && !c.NoProfile:
		effect := "may change every id"
		if published != "" {
			effect += ", and would publish the private fields " + published
		}
		return fmt.Errorf("the stored records follow a library's profile, and adopting none %s; give --config, or --no-profile if that is meant", effect)
	case !profile.IsDefault() && published != "" && !c.FewerPrivate:
		return fmt.Errorf("this profile would publish the private fields %s; list them under private, or give --fewer-private if that is meant", published)
	}
	return nil
}

// privateSetting names the setting with what the profile in another withholds, which its digest does not tell.
func privateSetting(profileSetting store.SettingName) store.SettingName {
	return profileSetting + "/private"
}

func saveProfile(ctx context.Context, tx *store.Tx, setting store.SettingName, profile *argot.Profile) error {
	if err := tx.SaveSetting(ctx, setting, profile.Digest()); err != nil {
		return err
	}
	var specs []string
	for _, spec := range profile.PrivateSpecs() {
		specs = append(specs, string(spec))
	}
	return tx.SaveSetting(ctx, privateSetting(setting), strings.Join(specs, " "))
}

func adoptedPrivate(ctx context.Context, r *store.Reader, setting store.SettingName) (specs []argot.PrivateSpec, err error) {
	saved, err := r.SettingValue(ctx, privateSetting(setting))
	for spec := range strings.FieldsSeq(saved) {
		specs = append(specs, argot.PrivateSpec(spec))
	}
	return specs, err
}
