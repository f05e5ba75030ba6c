package store

import (
	"cmp"
	"context"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/eventkey"
	"github.com/shelfwire/shelfwire/ent/node"
	"github.com/shelfwire/shelfwire/ent/predicate"
)

// The kinds of event key.
const (
	placeKey    = "place"
	audienceKey = "audience"
	seriesKey   = "series"
)

func (tx *Tx) writeEventKeys(ctx context.Context, writes []*nodeWrite) error {
	var wereEvents []int64
	var rows []Row
	for _, w := range writes {
		if !w.rewords() {
			continue
		}
		if w.old != nil && w.old.EventStart != nil {
			wereEvents = append(wereEvents, w.key)
		}
		add := func(kind, value, name string) {
			rows = append(rows, Row{Set(eventkey.FieldNodeID, w.key), Set(eventkey.FieldKind, kind), Set(eventkey.FieldValue, value), Set(eventkey.FieldName, name)})
		}
		event := cmp.Or(w.Fields.Event, &content.Event{})
		if event.Place != nil {
			add(placeKey, event.Place.ID.String(), event.Place.Name)
		}
		if event.Audience != nil {
			add(audienceKey, string(*event.Audience), "")
		}
		if event.Series != nil {
			add(seriesKey, event.Series.ID.String(), "")
		}
	}
	if len(wereEvents) > 0 {
		if _, err := tx.EventKey.Delete().Where(eventkey.NodeIDIn(wereEvents...)).Exec(ctx); err != nil {
			return err
		}
	}
	return tx.upsertRows(ctx, eventkey.Table, rows)
}

func hasKey(kind, value string) predicate.Node {
	return idInTable(eventkey.Table, sql.And(sql.EQ(eventkey.FieldKind, kind), sql.EQ(eventkey.FieldValue, value)))
}

func (f NodeFilter) narrowEvents(s *sql.Selector) {
	if f.PlaceID != nil {
		hasKey(placeKey, f.PlaceID.String())(s)
	}
	if f.Audience != nil {
		hasKey(audienceKey, string(*f.Audience))(s)
	}
	if f.SeriesID != nil {
		hasKey(seriesKey, f.SeriesID.String())(s)
	}
	if f.EventFrom != nil {
		node.EventEndGT(f.EventFrom.Unix())(s)
	}
	if f.EventTo != nil {
		node.EventStartLT(f.EventTo.Unix())(s)
	}
}

// SeriesDates loads the dates of a series in their planned order, the deleted too.
func (r *Reader) SeriesDates(ctx context.Context, id uuid.UUID) ([]*content.Node, error) {
	ids, err := uuidsOf(ctx, r.Node.Query().Where(hasKey(seriesKey, id.String())))
	if err != nil {
		return nil, err
	}
	dates, err := r.NodesInOrder(ctx, ids)
	slices.SortFunc(dates, func(a, b *content.Node) int {
		return cmp.Compare(a.Fields.Event.Series.Planned.Timestamp, b.Fields.Event.Series.Planned.Timestamp)
	})
	return dates, err
}

// EventsAt lists the events at a place, tombstones aside.
func (r *Reader) EventsAt(ctx context.Context, placeID uuid.UUID) ([]uuid.UUID, error) {
	return uuidsOf(ctx, r.Node.Query().Where(hasKey(placeKey, placeID.String()), node.Deleted(false)))
}

// PlacesInUse gives the IDs and names of the places of the published events that are not over at a time.
func (r *Reader) PlacesInUse(ctx context.Context, at time.Time) (places []content.Place, _ error) {
	var rows []struct{ Value, Name string }
	err := r.EventKey.Query().
		Where(eventkey.Kind(placeKey), eventkey.HasNodeWith(node.Status(true), node.Deleted(false), node.EventEndGT(at.Unix()))).
		GroupBy(eventkey.FieldValue).Aggregate(ent.As(ent.Max(eventkey.FieldName), eventkey.FieldName)).Scan(ctx, &rows)
	for _, row := range rows {
		places = append(places, content.Place{ID: uuid.MustParse(row.Value), Name: row.Name})
	}
	return places, err
}
