package editorial

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

func seriesOf(doc content.Document) *content.Series {
	if doc.Fields.Event == nil {
		return nil
	}
	return doc.Fields.Event.Series
}

// keepSeries settles an event's place in its series as it is saved. If its rule is new, or with
// laterDates, it carries what has changed since before on to the later dates, and saves those.
func (s *Service) keepSeries(ctx context.Context, tx *store.Tx, before, n *content.Node, laterDates bool) error {
	event, old, wanted := n.Fields.Event, seriesOf(before.Document), seriesOf(n.Document)
	if event == nil || old == nil && wanted == nil {
		return nil
	}
	if old != nil && !laterDates && (wanted == nil || wanted.Repeat == old.Repeat) {
		event.Series = old
		return nil
	}
	if err := tx.RequireAlone(); err != nil {
		return err
	}
	later, err := datesAfter(ctx, tx, old)
	if err != nil {
		return err
	}
	starts, err := plan(before, n, later)
	if err != nil {
		return fault.Wrap(err, fault.BadInput, "%v", err)
	}
	var saves []*content.Node
	keepsOrder := movesAsAWhole(old, event.Series)
	for _, start := range starts {
		i := slices.IndexFunc(later, func(date *content.Node) bool {
			return keepsOrder || dayOf(seriesOf(date.Document).Planned) == dayOf(start)
		})
		if i < 0 {
			saves = append(saves, newDate(n, start))
			continue
		}
		saves = append(saves, carryOver(before, n, later[i], start))
		later = slices.Delete(later, i, i+1)
	}
	for _, date := range later {
		date.Deleted, date.Fields.Event.Series, date.Schedule = true, nil, content.Schedule{}
		saves = append(saves, date)
	}
	saves = slices.DeleteFunc(saves, func(date *content.Node) bool { return requireEditable(date) != nil })
	if err := Save(ctx, tx, saves...); err != nil {
		return err
	}
	return s.watchSchedules(ctx, tx, saves)
}

// movesAsAWhole reports whether a series goes to other days at the same pace, as from Tuesdays to
// Wednesdays. Its dates then move along. After any other change, a cancellation stays on its day.
func movesAsAWhole(from, to *content.Series) bool {
	return from != nil && to != nil && from.Frequency == to.Frequency && from.Interval == to.Interval && dayOf(from.Planned) != dayOf(to.Planned)
}

func dayOf(at content.DateTime) string { return at.Time().Format(time.DateOnly) }

// datesAfter includes those that were deleted one by one, so that they are not made again.
func datesAfter(ctx context.Context, tx *store.Tx, series *content.Series) ([]*content.Node, error) {
	if series == nil {
		return nil, nil
	}
	dates, err := tx.SeriesDates(ctx, series.ID)
	return slices.DeleteFunc(dates, func(n *content.Node) bool { return seriesOf(n.Document).Planned.Timestamp <= series.Planned.Timestamp }), err
}

// plan completes n's Series, and gives the starts of the dates after it.
func plan(before, n *content.Node, later []*content.Node) (starts []content.DateTime, err error) {
	event, old := n.Fields.Event, seriesOf(before.Document)
	if event.Series == nil {
		return nil, nil
	}
	event.Series = &content.Series{ID: uuid.New(), Repeat: event.Series.Repeat, Planned: event.Start}
	if old != nil {
		event.Series.ID = old.ID
		if event.Start == before.Fields.Event.Start {
			event.Series.Planned = old.Planned
		}
		if event.Series.Repeat == old.Repeat {
			event.Series.Repeat = old.Postponed(old.Planned, event.Series.Planned)
		}
	}
	// The rule may have been changed from a later date on, and that stands.
	if old != nil && *event.Series == *old {
		for _, date := range later {
			starts = append(starts, seriesOf(date.Document).Planned)
		}
		return starts, nil
	}
	if starts, err = event.Series.Starts(event.Series.Planned); err != nil {
		return nil, err
	}
	return starts[1:], nil
}

// versionAt gives what an event would say as the date of its series that is planned for start.
func versionAt(n *content.Node, start content.DateTime) content.Version {
	v := n.Version()
	v.Document = v.MovedTo(start)
	v.Fields.Event.Series = &content.Series{ID: v.Fields.Event.Series.ID, Repeat: v.Fields.Event.Series.Repeat, Planned: start}
	return v
}

func newDate(first *content.Node, start content.DateTime) *content.Node {
	v := versionAt(first, start)
	v.Fields.Event.Cancelled, v.Fields.Event.SoldOut = false, false
	return &content.Node{ID: content.NewID(), Origin: first.Origin, Status: first.Status, Document: v.Document, Terms: content.TermsByID(v.TermIDs), Schedule: v.Schedule}
}

// carryOver makes in a later date the changes from before to n. What has been changed in that date alone stays.
func carryOver(before, n, date *content.Node, start content.DateTime) *content.Node {
	own, mine := seriesOf(date.Document), versionAt(n, start)
	merged, _ := content.Merge(versionAt(before, own.Planned), mine, date.Version(), content.Theirs)
	merged.Fields.Event.Series = &content.Series{ID: own.ID, Repeat: own.Repeat, Planned: start}
	if *seriesOf(before.Document) != *seriesOf(n.Document) {
		merged.Fields.Event.Series = seriesOf(mine.Document)
	}
	date.Document, date.Terms = merged.Document, content.TermsByID(merged.TermIDs)
	if !date.Deleted {
		date.Schedule = merged.Schedule
		if n.Status != before.Status {
			date.SetStatus(n.Status)
		}
	}
	return date
}
