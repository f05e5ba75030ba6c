package profiles

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Catalogs are those who use profiles.
type Catalogs interface {
	// ProfileUsers gives the saved catalogues by the name of their profile.
	ProfileUsers(ctx context.Context, db *store.Reader) (map[string][]string, error)
	// FollowProfile has those with a profile convert their records again by its new version.
	FollowProfile(ctx context.Context, tx *store.Tx, name string) error
	// ConfiguredProfiles gives those of the configuration file by catalogue, and the server's own under "".
	ConfiguredProfiles() map[string]*argot.Profile
}

// A Service lets editors read, try and save profiles.
type Service struct {
	Store    *store.Store
	Catalogs Catalogs
}

// An Origin is where a profile is defined.
type Origin int

// The origins. Only a saved profile can be changed.
const (
	Saved Origin = iota
	Ready
	Configured
)

// configuredPrefix begins the name of a profile of the configuration file. No saved name has a colon.
const configuredPrefix = "file:"

// A Profile is one as it is written.
type Profile struct {
	Name, Text string
	Origin     Origin
	// Version is zero unless it has been saved.
	Version int64
	// Users are the catalogues that have it. The server's own has none.
	Users []string
}

// List gives the saved profiles, then those of the configuration file, then the ready ones.
func (s Service) List(ctx context.Context) ([]Profile, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	return store.View(ctx, s.Store, func(db *store.Reader) (all []Profile, _ error) {
		definitions, err := saved.List(ctx, db, saved.Profile)
		if err != nil {
			return nil, err
		}
		users, err := s.Catalogs.ProfileUsers(ctx, db)
		for _, d := range definitions {
			all = append(all, Profile{Name: d.Name, Text: d.Text, Version: d.Version, Users: users[d.Name]})
		}
		configured := s.Catalogs.ConfiguredProfiles()
		for _, user := range slices.Sorted(maps.Keys(configured)) {
			p := Profile{Name: configuredPrefix + user, Text: configured[user].Text, Origin: Configured}
			if user != "" {
				p.Users = []string{user}
			}
			all = append(all, p)
		}
		for _, name := range argot.ReadyProfiles {
			all = append(all, Profile{Name: name, Text: argot.ReadyText(name), Origin: Ready, Users: users[name]})
		}
		return all, err
	})
}

// Find gives the profile with a name.
func (s Service) Find(ctx context.Context, name string) (Profile, error) {
	all, err := s.List(ctx)
	if err != nil {
		return Profile{}, err
	}
	if i := slices.IndexFunc(all, func(p Profile) bool { return p.Name == name }); i >= 0 {
		return all[i], nil
	}
	return Profile{}, fault.New(fault.NotFound, "There is no profile %.100q.", name)
}

// The length is checked apart, since a counted repeat of these classes takes milliseconds to compile.
var validName = regexp.MustCompile(`^[\pL\pN][\pL\pN._-]*$`)

const maxNameLength = 60

// A PublishingError stops a change that may publish what a profile in use has kept private.
type PublishingError struct {
	error
	// Fields is what an administrator must confirm.
	Fields string
}

func (e PublishingError) Unwrap() error { return e.error }

// Save stores the Text of a profile if its Version is still the current one, and has the catalogues that
// use it convert their records again. confirmed are the Fields of a PublishingError, or empty.
func (s Service) Save(ctx context.Context, p Profile, confirmed string) error {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	if !validName.MatchString(p.Name) || utf8.RuneCountInString(p.Name) > maxNameLength {
		return fault.New(fault.BadInput, "Give the profile a name of up to 60 letters, digits, full stops and hyphens.")
	}
	if slices.Contains(argot.ReadyProfiles, strings.ToLower(p.Name)) {
		return saved.NameTaken(p.Name)
	}
	p.Text = strings.ReplaceAll(p.Text, "\r\n", "\n")
	next, err := parse(p.Text)
	if err != nil {
		return err
	}
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		current, err := saved.Get(ctx, &tx.Reader, saved.Profile, p.Name)
		if err != nil {
			return err
		}
		if err := saved.CheckVersion(current, &p.Version); err != nil || current != nil && current.Text == p.Text {
			return err
		}
		if current != nil {
			if err := s.checkPublishing(ctx, tx, *current, next, confirmed); err != nil {
				return err
			}
		}
		if _, err := saved.Put(ctx, tx, saved.Definition{Kind: saved.Profile, Name: p.Name, Text: p.Text}, nil); err != nil {
			return err
		}
		auth.Audit(ctx, tx, "profile.saved", uuid.Nil, p.Name)
		return s.Catalogs.FollowProfile(ctx, tx, p.Name)
	})
}

func (s Service) checkPublishing(ctx context.Context, tx *store.Tx, current saved.Definition, next *argot.Profile, confirmed string) error {
	users, err := s.Catalogs.ProfileUsers(ctx, &tx.Reader)
	if err != nil || users[current.Name] == nil {
		return err
	}
	former, err := parse(current.Text)
	if err != nil {
		return err
	}
	fields, names := strings.Join(next.Publishes(former), ", "), strings.Join(users[current.Name], ", ")
	if fields == "" || fields == confirmed && auth.From(ctx).Is(auth.Admin) {
		return nil
	}
	return PublishingError{fault.New(fault.Conflict, "This may publish what %s has kept from the public in %s. An administrator must confirm that.", fields, names), fields}
}

// Remove takes away a version of a saved profile that no catalogue uses.
func (s Service) Remove(ctx context.Context, name string, version int64) error {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		users, err := s.Catalogs.ProfileUsers(ctx, &tx.Reader)
		if err != nil {
			return err
		}
		if users[name] != nil {
			return fault.New(fault.Conflict, "The profile is in use. Give %s another first.", strings.Join(users[name], ", "))
		}
		auth.Audit(ctx, tx, "profile.removed", uuid.Nil, name)
		return saved.Delete(ctx, tx, saved.Profile, name, &version)
	})
}
