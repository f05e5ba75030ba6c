// Package setup adds and changes importers and catalogues for pages and the API, while the server runs.
//
// A page is not the operator. What is saved here has the keys of the configuration file, but expands
// no variable, names no local path, and reaches a private address only if the operator has listed it.
// Its secrets are never given back, and never follow an address to another server.
package setup

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/importer"
	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A runner works the sources of one kind.
type runner interface {
	// Configured finds a source in the configuration file.
	Configured(name string) (_ yamlfile.Location, isInFile bool)
	// Check finds a definition's own mistakes. Accept refuses one that does not fit what is stored.
	Check(ctx context.Context, d saved.Definition) error
	Accept(ctx context.Context, tx *store.Tx, d saved.Definition) error
	Start(ctx context.Context, tx *store.Tx, name string) error
	Stop(ctx context.Context, tx *store.Tx, name string) error
}

// kinds share their names, since a command runs a source by its name alone.
var kinds = []saved.Kind{saved.Importer, saved.Catalog}

// A Service changes the sources of one server. All of it needs the editor role.
type Service struct {
	store     *store.Store
	importers *importer.Service
	catalogs  *catalog.Service
	fetcher   *fetch.Fetcher
	reach     fetch.Reach
	// zone names the server's, or is empty.
	zone func() string
}

// New makes the service.
func New(st *store.Store, importers *importer.Service, catalogs *catalog.Service, fetcher *fetch.Fetcher, private fetch.PrivateOrigins, zone func() string) *Service {
	reach := fetch.Reach{IsLimited: true, Private: private, Recent: &fetch.Recent{}}
	return &Service{store: st, importers: importers, catalogs: catalogs, fetcher: fetcher, reach: reach, zone: zone}
}

func (s *Service) runner(kind saved.Kind) runner {
	if kind == saved.Catalog {
		return s.catalogs
	}
	return s.importers
}

// Get gives a source of either kind.
func (s *Service) Get(ctx context.Context, name string) (*Source, error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	for _, kind := range kinds {
		if location, isInFile := s.runner(kind).Configured(name); isInFile {
			written, err := location.Written()
			return &Source{Kind: kind, Name: name, Settings: saved.MaskedFile(cmp.Or(written, &yamlfile.Tree{}))}, saved.Mistake(err)
		}
	}
	d, err := store.View(ctx, s.store, func(r *store.Reader) (*saved.Definition, error) { return definition(ctx, r, name) })
	if d == nil {
		return nil, cmp.Or(err, notFound(name))
	}
	settings, err := yamlfile.ParseTree(d.Text)
	return &Source{Kind: d.Kind, Name: name, Settings: saved.Masked(settings), State: d.State()}, err
}

func notFound(name string) error {
	return fault.New(fault.NotFound, "There is no source %.100q.", name)
}

// definition gives the saved source of either kind that has a name, or nil.
func definition(ctx context.Context, r *store.Reader, name string) (*saved.Definition, error) {
	for _, kind := range kinds {
		if d, err := saved.Get(ctx, r, kind, name); d != nil || err != nil {
			return d, err
		}
	}
	return nil, nil
}

// changeable gives what is saved under a name, or nil. It refuses a name that the configuration file has.
func (s *Service) changeable(ctx context.Context, r *store.Reader, name string) (*saved.Definition, error) {
	for _, kind := range kinds {
		if _, isInFile := s.runner(kind).Configured(name); isInFile {
			return nil, fault.New(fault.Conflict, "%.100q is defined in the configuration file, and can be changed only there.", name)
		}
	}
	return definition(ctx, r, name)
}

// resolve makes a definition of a source, with the secrets that current, which may be nil, has for its masks.
// It names the secrets that were cleared instead.
func (s *Service) resolve(ctx context.Context, source Source, current *saved.Definition) (d saved.Definition, cleared []string, err error) {
	d = saved.Definition{Kind: source.Kind, Name: source.Name}
	var former *yamlfile.Tree
	if current != nil && current.Kind == source.Kind {
		d.Paused = current.Paused
		if former, err = yamlfile.ParseTree(current.Text); err != nil {
			return d, nil, err
		}
	}
	settings := source.Settings.Clone()
	cleared = saved.Unmask(settings, former)
	d.Text = settings.YAML()
	return d, cleared, s.checkReach(ctx, settings)
}

// checkReach tells early, and in words, of what every request would be refused for.
func (s *Service) checkReach(ctx context.Context, settings *yamlfile.Tree) error {
	const most = 50
	var origins []string
	for _, peer := range saved.Peers(settings) {
		for _, address := range peer.Addresses() {
			origins = append(origins, saved.Origin(address.Text()))
		}
	}
	if len(origins) > most {
		return fault.New(fault.LimitExceeded, "A source may have up to %d addresses.", most)
	}
	for _, origin := range slices.Compact(origins) {
		if err := s.reach.Check(ctx, origin); err != nil {
			return err
		}
	}
	return nil
}

// Save adds or replaces a source, and has it run unless it is paused. shown is as for saved.CheckVersion.
// It names the secrets that were cleared because their server has changed.
func (s *Service) Save(ctx context.Context, source Source, shown *int64) (cleared []string, err error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	if source.Name != strings.TrimSpace(source.Name) {
		return nil, fault.New(fault.BadInput, "A name cannot begin or end with a space.")
	}
	if err := content.CheckName("the name", source.Name); err != nil {
		return nil, fault.Input(err)
	}
	replaced := func(r *store.Reader) (*saved.Definition, error) {
		current, err := s.changeable(ctx, r, source.Name)
		if current != nil && current.Kind != source.Kind {
			return nil, saved.NameTaken(source.Name)
		}
		return current, cmp.Or(err, saved.CheckVersion(current, shown))
	}
	current, err := store.View(ctx, s.store, replaced)
	if err != nil {
		return nil, err
	}
	d, cleared, err := s.resolve(ctx, source, current)
	if err == nil {
		err = s.runner(d.Kind).Check(ctx, d)
	}
	if err != nil || current != nil && current.Text == d.Text {
		return cleared, err
	}
	// The secrets were taken from this version.
	shown = &cmp.Or(current, &saved.Definition{}).Version
	return cleared, s.store.InTx(ctx, func(tx *store.Tx) error {
		if _, err := replaced(&tx.Reader); err != nil {
			return err
		}
		if err := s.runner(d.Kind).Accept(ctx, tx, d); err != nil {
			return err
		}
		return s.put(ctx, tx, d, "saved")
	})
}

// put ends any work with the former settings, and begins anew with these.
func (s *Service) put(ctx context.Context, tx *store.Tx, d saved.Definition, action string) error {
	auth.Audit(ctx, tx, string(d.Kind)+"."+action, uuid.Nil, d.Name)
	if _, err := saved.Put(ctx, tx, d, nil); err != nil {
		return err
	}
	if err := s.runner(d.Kind).Stop(ctx, tx, d.Name); err != nil || d.Paused {
		return err
	}
	return s.runner(d.Kind).Start(ctx, tx, d.Name)
}

// change acts on a source that must exist, in the version that was shown unless that is nil.
func (s *Service) change(ctx context.Context, kind saved.Kind, name string, shown *int64, act func(*store.Tx, saved.Definition) error) error {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return err
	}
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		current, err := s.changeable(ctx, &tx.Reader, name)
		if current == nil || current.Kind != kind {
			return cmp.Or(err, notFound(name))
		}
		if err := saved.CheckVersion(current, shown); err != nil {
			return err
		}
		return act(tx, *current)
	})
}

// SetPaused stops a source where it is, or lets it go on from there. What it has brought stays.
func (s *Service) SetPaused(ctx context.Context, kind saved.Kind, name string, paused bool, shown *int64) error {
	return s.change(ctx, kind, name, shown, func(tx *store.Tx, d saved.Definition) error {
		if d.Paused == paused {
			return nil
		}
		d.Paused = paused
		if paused {
			return s.put(ctx, tx, d, "paused")
		}
		return s.put(ctx, tx, d, "resumed")
	})
}

// Remove forgets a source's settings and secrets. What it has brought stays, for a later source of that name to go on with.
func (s *Service) Remove(ctx context.Context, kind saved.Kind, name string, shown *int64) error {
	return s.change(ctx, kind, name, shown, func(tx *store.Tx, _ saved.Definition) error {
		auth.Audit(ctx, tx, string(kind)+".removed", uuid.Nil, name)
		if err := saved.Delete(ctx, tx, kind, name, nil); err != nil {
			return err
		}
		return s.runner(kind).Stop(ctx, tx, name)
	})
}
