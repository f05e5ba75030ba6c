package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/shelfwire/shelfwire/ent/catalogrun"
	"github.com/shelfwire/shelfwire/internal/format/argot"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/intake/profiles"
	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// all gives the catalogues of the configuration file and the saved ones, by name.
func (s *Service) all(ctx context.Context) ([]*Catalog, error) {
	return store.View(ctx, s.store, func(db *store.Reader) ([]*Catalog, error) { return s.allIn(ctx, db) })
}

// allIn reads the saved ones anew each time, so that a change counts at once in every process.
func (s *Service) allIn(ctx context.Context, db *store.Reader) ([]*Catalog, error) {
	definitions, err := saved.List(ctx, db, saved.Catalog)
	all := slices.Clone(s.configured)
	for _, d := range definitions {
		if _, isInFile := s.Configured(d.Name); isInFile {
			continue
		}
		c, problem := s.compileSaved(ctx, db, d)
		if fault.CodeOf(problem) == fault.Internal {
			return nil, problem
		} else if problem != nil { // as when its profile has been taken away
			c = newCatalog(d.Name, Settings{OAI: &OAI{}, RequireInventory: new(true)})
			c.State, c.profile, c.unusable = d.State(), argot.DefaultProfile(), saved.Unusable(problem)
		}
		all = append(all, c)
	}
	slices.SortFunc(all, func(a, b *Catalog) int { return cmp.Compare(a.name, b.name) })
	return all, err
}

// Configured gives the place of a catalogue in the configuration file, if it is defined there.
func (s *Service) Configured(name string) (_ yamlfile.Location, isInFile bool) {
	for _, c := range s.configured {
		if c.name == name {
			return c.Location, true
		}
	}
	return yamlfile.Location{}, false
}

func (s *Service) compileSaved(ctx context.Context, db *store.Reader, d saved.Definition) (*Catalog, error) {
	var settings Settings
	var secrets secret.Set
	if _, err := saved.Decode(d, &settings, &secrets); err != nil {
		return nil, saved.Mistake(err)
	}
	if key := settings.localPath(); key != "" {
		return nil, fault.New(fault.Forbidden, "%s names a folder on the server, which only the configuration file may do.", key)
	}
	profile, err := s.profileNamed(ctx, db, settings.Profile)
	if err != nil {
		return nil, err
	}
	c := newCatalog(d.Name, settings)
	c.State, c.profile, c.secrets = d.State(), profile, secrets
	c.reach = fetch.Reach{IsLimited: true, Private: s.options.Private}
	return c, saved.Mistake(c.check())
}

// localPath gives the key of the first setting that names one, or "".
func (c *Settings) localPath() string {
	switch target := slices.IndexFunc(c.Publish, func(t Target) bool { return t.Dir != nil }); {
	case c.Files != nil:
		return "files"
	case c.Primo != nil:
		return "primo"
	case target >= 0:
		return fmt.Sprintf("publish.%d.dir", target)
	}
	return ""
}

// profileNamed gives the profile that a saved catalogue names, which is never a folder. Without a name it is the server's own.
func (s *Service) profileNamed(ctx context.Context, db *store.Reader, name string) (*argot.Profile, error) {
	if name != "" {
		return s.profiles.Named(ctx, db, name)
	}
	profile, err := s.ownProfile()
	return profile, saved.Mistake(err)
}

// ProfileNames lists the profiles that a saved catalogue can name.
func (s *Service) ProfileNames(ctx context.Context) ([]string, error) {
	return store.View(ctx, s.store, func(db *store.Reader) ([]string, error) { return profiles.Names(ctx, db) })
}

// Check finds the mistakes in a definition that is about to be saved.
func (s *Service) Check(ctx context.Context, d saved.Definition) error {
	return s.store.Read(ctx, func(db *store.Reader) error {
		_, err := s.compileSaved(ctx, db, d)
		return err
	})
}

// Accept refuses a definition that does not fit what is stored, and has the catalogue's records follow its profile.
func (s *Service) Accept(ctx context.Context, tx *store.Tx, d saved.Definition) error {
	c, err := s.compileSaved(ctx, &tx.Reader, d)
	if err != nil {
		return err
	}
	all, allErr := s.allIn(ctx, &tx.Reader)
	state, stateErr := c.savedState(ctx, &tx.Reader)
	namesakes, err := tx.CollectionsCalled(ctx, c.slug())
	switch err := cmp.Or(allErr, stateErr, err); {
	case err != nil:
		return err
	case slices.ContainsFunc(all, func(other *Catalog) bool { return other.id != c.id && other.slug() == c.slug() }):
		return saved.NameTaken(c.name)
	case state.collection != nil:
		return s.adoptProfile(ctx, tx, c, state.collection)
	case slices.ContainsFunc(namesakes, func(other *store.Collection) bool { return other.Slug == c.slug() }):
		return fault.New(fault.Conflict, "There is a collection called %.100q already. Give the catalogue another name.", c.name)
	}
	return nil
}

// adoptProfile leaves it to the operator to publish what has been private, or to drop a library's profile.
func (s *Service) adoptProfile(ctx context.Context, tx *store.Tx, c *Catalog, collection *store.Collection) error {
	if err := records.CheckMirrorProfile(ctx, &tx.Reader, collection.ID, c.profile); !errors.Is(err, records.ErrOtherProfile) {
		return err
	}
	if err := records.CheckMirrorAdoption(ctx, &tx.Reader, collection.ID, c.profile, records.Consent{}); err != nil {
		return fault.Wrap(err, fault.Conflict, "The records follow a profile that may keep more private than this one. Choose a profile that does so too, or add the catalogue anew under another name.")
	}
	return records.ChangeMirrorProfile(ctx, tx, s.queues, collection.ID, c.profile)
}

// Start has a worker run a catalogue that was saved or resumed.
func (s *Service) Start(ctx context.Context, tx *store.Tx, name string) error {
	return s.request(ctx, tx, newCatalog(name, Settings{}), RunOptions{}, 0)
}

// Stop ends any run of a catalogue, in whichever process. Its checkpoint and its targets' cursors stay.
func (s *Service) Stop(ctx context.Context, tx *store.Tx, name string) error {
	last, err := runs(ctx, &tx.Reader, catalogrun.CatalogID(idOf(name)), 1)
	if err == nil && len(last) > 0 && !last[0].IsFinished() {
		err = s.tickets.Update(ctx, tx, last[0].ID, func(t *ticket.Ticket) error {
			t.Finish(ticket.Cancelled)
			return nil
		})
	}
	if err != nil {
		return err
	}
	return s.queues.Remove(ctx, tx, idOf(name))
}

// refusal is why the catalogue cannot be run, or nil.
func (c *Catalog) refusal() error {
	if c.Paused {
		return saved.ErrPaused
	}
	return c.unusable
}
