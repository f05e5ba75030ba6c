package upkeep

import (
	"context"
	"log/slog"

	"github.com/shelfwire/shelfwire/internal/store"
)

// otherProfile finds that this process's Argot profile, or a catalogue's, is not that of the stored records.
func (s *Service) otherProfile(ctx context.Context, r *store.Reader) (int, []Case, error) {
	err := s.Records.CheckProfile(ctx, r)
	if err == nil {
		err = s.Catalogs.CheckProfiles(ctx, r)
	}
	if err == nil || ctx.Err() != nil {
		return 0, nil, ctx.Err()
	}
	// A profile that cannot be loaded converts nothing either.
	return 1, []Case{{Key: "profile", Text: err.Error()}}, nil
}

// WarnOfProfile says in the log, at a process's start, that it will convert nothing.
func (s *Service) WarnOfProfile(ctx context.Context, log *slog.Logger) {
	_ = s.store.Read(ctx, func(r *store.Reader) error { // whatever starts next reports a database that cannot be read
		_, cases, err := s.otherProfile(ctx, r)
		for _, c := range cases {
			log.WarnContext(ctx, c.Text)
		}
		return err
	})
}

func (d Doctor) profile(ctx context.Context) []Finding {
	cases, err := d.cases(ctx, d.otherProfile)
	switch {
	case err != nil:
		return []Finding{{"profile", Faulty, "It cannot be checked: " + err.Error(), "See to the database first."}}
	case cases != nil:
		return []Finding{{"profile", Faulty, cases[0].Text, "Check argot.profile and each catalogue's profile in the configuration file."}}
	}
	return sound("profile", "It is the one that stored Argot follows.")
}
