package editorial

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/place"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Places lists this server's branches by name.
func (s *Service) Places(ctx context.Context) ([]content.Place, error) {
	rows, err := store.View(ctx, s.store, func(r *store.Reader) ([]*ent.Place, error) { return r.Place.Query().All(ctx) })
	places := make([]content.Place, len(rows))
	for i, row := range rows {
		places[i] = content.Place{ID: row.ID, Name: row.Name, Street: row.Street, PostalCode: row.PostalCode, City: row.City}
	}
	return byName(places), err
}

// Place gives one of the Places, or nil.
func (s *Service) Place(ctx context.Context, id uuid.UUID) (*content.Place, error) {
	places, err := s.Places(ctx)
	if i := slices.IndexFunc(places, func(p content.Place) bool { return p.ID == id }); i >= 0 {
		return &places[i], nil
	}
	return nil, err
}

// PlacesInUse gives the IDs and names of the places of coming events, wherever those were written.
func (s *Service) PlacesInUse(ctx context.Context) ([]content.Place, error) {
	places, err := store.View(ctx, s.store, func(r *store.Reader) ([]content.Place, error) { return r.PlacesInUse(ctx, time.Now()) })
	return byName(places), err
}

func byName(places []content.Place) []content.Place {
	slices.SortFunc(places, func(a, b content.Place) int { return strings.Compare(store.Fold(a.Name), store.Fold(b.Name)) })
	return places
}

// SavePlace adds a branch, or changes it and this server's coming events there.
func (s *Service) SavePlace(ctx context.Context, p content.Place) (*content.Place, error) {
	p.ID = cmp.Or(p.ID, uuid.New())
	for _, text := range []*string{&p.Name, &p.Street, &p.PostalCode, &p.City} {
		*text = strings.TrimSpace(*text)
	}
	return edit(ctx, s, func(tx *store.Tx) (*content.Place, error) {
		if p.Online || p.ID == content.Online.ID {
			return nil, fault.New(fault.BadInput, "Online is always among the places.")
		}
		others, err := tx.Place.Query().Where(place.IDNEQ(p.ID)).Select(place.FieldName).Strings(ctx)
		if err := cmp.Or(fault.Input(p.Check()), err); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(others, func(name string) bool { return store.Fold(name) == store.Fold(p.Name) }) {
			return nil, fault.New(fault.Conflict, "There is already a place named “%s”.", p.Name)
		}
		auth.Audit(ctx, tx, "place.saved", p.ID, p.Name)
		if err := moveEvents(ctx, tx, p); err != nil {
			return nil, err
		}
		return &p, tx.Upsert(ctx, place.Table, store.Key(place.FieldID, p.ID), store.Set(place.FieldName, p.Name),
			store.Set(place.FieldStreet, p.Street), store.Set(place.FieldPostalCode, p.PostalCode), store.Set(place.FieldCity, p.City))
	})
}

func moveEvents(ctx context.Context, tx *store.Tx, to content.Place) error {
	ids, err := tx.EventsAt(ctx, to.ID)
	if err != nil {
		return err
	}
	return store.InBatches(ids, func(batch []uuid.UUID) error {
		events, err := tx.NodesInOrder(ctx, batch)
		events = slices.DeleteFunc(events, func(n *content.Node) bool {
			return requireEditable(n) != nil || n.Fields.Event.Over().Before(tx.Clock())
		})
		for _, n := range events {
			n.Fields.Event.SetPlace(&to)
		}
		if err != nil {
			return err
		}
		return Save(ctx, tx, events...)
	})
}

// DeletePlace takes a branch off the list, and reports whether it was there. Its events keep their place.
func (s *Service) DeletePlace(ctx context.Context, id uuid.UUID) (bool, error) {
	return edit(ctx, s, func(tx *store.Tx) (bool, error) {
		row, err := tx.Place.Get(ctx, id)
		if err != nil {
			return false, ent.MaskNotFound(err)
		}
		auth.Audit(ctx, tx, "place.deleted", id, row.Name)
		return true, tx.Place.DeleteOne(row).Exec(ctx)
	})
}

// fillPlace completes a place that is given by its ID alone, or as being online.
func (s *Service) fillPlace(ctx context.Context, doc *content.Document) error {
	event := doc.Fields.Event
	switch {
	case event == nil || event.Place == nil:
	case event.Place.Online || event.Place.ID == content.Online.ID:
		event.Place = new(content.Online)
	case event.Place.Name == "" && event.Place.ID != uuid.Nil:
		listed, err := s.Place(ctx, event.Place.ID)
		if listed == nil {
			return cmp.Or(err, fault.New(fault.BadInput, "its place is not among this server's places"))
		}
		event.Place = listed
	}
	return nil
}
