package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/catalogrun"
	"github.com/shelfwire/shelfwire/ent/predicate"
	"github.com/shelfwire/shelfwire/ent/rejection"
	"github.com/shelfwire/shelfwire/internal/auth"
	"github.com/shelfwire/shelfwire/internal/intake/saved"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

// PagePath is the page that lists the catalogues.
const PagePath = "/admin/catalogs"

// A Status is where a catalogue stands.
type Status struct {
	Name, Source string
	saved.State
	// Collection is nil before the first run.
	Collection *store.Collection
	Running    bool
	NextRun    *time.Time
	// LastRun may be under way. It is nil before the first, and if its ticket was deleted.
	LastRun *Run
	Health
	// Steps are those that a run of it has.
	Steps []StepName
	// Hold is why it waits for a person, and Problem why the server could not finish a run.
	Hold, Problem string
	HeldDeletions int
	Reconciled    *time.Time
	// DailyCalls is zero without look-ups.
	CallsToday, DailyCalls int
	// LookupProblem is why the statuses of its records are not being renewed.
	LookupProblem string
	Targets       []TargetStatus
}

// Path is the address of the catalogue's page.
func (s *Status) Path() string { return Path(s.Name) }

// Path is the address of a catalogue's page.
func Path(name string) string { return PagePath + "/" + url.PathEscape(name) }

// Records is the size of the collection.
func (s *Status) Records() int { return cmp.Or(s.Collection, &store.Collection{}).RecordCount }

// A TargetStatus is how far a target has come.
type TargetStatus struct {
	ID uuid.UUID
	// Number is its position in the configuration, from 1.
	Number            int
	Kind, Destination string
	// Waiting counts the changes that it lacks, and LagSeconds is the age of the oldest.
	Waiting, LagSeconds int
	LastSent            *time.Time
	Problem             string
	Rejected            int
}

// Name is the kind and the destination.
func (t TargetStatus) Name() string { return t.Kind + " " + t.Destination }

// An Outcome is how a run ended.
type Outcome string

// The outcomes.
const (
	Running   Outcome = "RUNNING"
	Done      Outcome = "DONE"
	Held      Outcome = "HELD"
	Failed    Outcome = "FAILED"
	Cancelled Outcome = "CANCELLED"
)

// A Run is a ticket with its steps.
type Run struct {
	*ticket.Ticket
	Outcome Outcome
	Steps   []*Step
}

// Seconds is the time that its steps have taken.
func (r *Run) Seconds() (sum float64) {
	for _, step := range r.Steps {
		sum += step.Seconds
	}
	return sum
}

// Statuses lists the catalogues by name.
func (s *Service) Statuses(ctx context.Context) (all []*Status, err error) {
	if err := auth.Require(ctx, auth.Editor); err != nil {
		return nil, err
	}
	names, err := s.Names(ctx)
	for _, name := range names {
		status, err := s.Status(ctx, name)
		if err != nil {
			return nil, err
		}
		all = append(all, status)
	}
	return all, err
}

// view reads about a catalogue for an editor.
func view[T any](ctx context.Context, s *Service, name string, read func(*Catalog, *store.Reader) (T, error)) (result T, err error) {
	c, err := s.find(ctx, name)
	if err != nil {
		return result, err
	}
	return store.View(ctx, s.store, func(db *store.Reader) (T, error) { return read(c, db) })
}

// Status tells of one catalogue.
func (s *Service) Status(ctx context.Context, name string) (*Status, error) {
	return view(ctx, s, name, func(c *Catalog, db *store.Reader) (*Status, error) {
		saved, stateErr := c.savedState(ctx, db)
		work, workErr := consumerOf(ctx, db, c.id)
		last, err := runs(ctx, db, catalogrun.CatalogID(c.id), 1)
		if err := cmp.Or(stateErr, workErr, err); err != nil {
			return nil, err
		}
		status := &Status{
			Name: name, Source: c.source(), Collection: saved.collection, LastRun: cmp.Or(last...),
			Running: work.Lease != nil && work.LeaseUntil.After(time.Now()), NextRun: work.DueAt,
			Hold: saved.Hold, HeldDeletions: saved.HeldDeletions, Problem: work.LastError,
			Health: saved.state.Health, Steps: c.steps(),
		}
		if status.LastRun != nil && status.LastRun.CreatedAt.Before(status.Began) {
			status.LastRun = nil
		}
		status.State = c.State
		if c.unusable != nil {
			status.Problem = fault.Message(c.unusable)
		}
		if c.OAI != nil && !saved.state.Reconciled.IsZero() {
			status.Reconciled = &saved.state.Reconciled
		}
		if c.Availability != nil {
			status.DailyCalls, status.LookupProblem = c.Availability.DailyCalls, saved.state.LookupProblem
		}
		if saved.state.CallsOn == s.options.Now().UTC().Format(time.DateOnly) {
			status.CallsToday = saved.state.Calls
		}
		for _, t := range c.targets {
			progress, err := t.status(ctx, db, saved.collection)
			if err != nil {
				return nil, err
			}
			progress.Number = len(status.Targets) + 1
			status.Targets = append(status.Targets, progress)
		}
		return status, nil
	})
}

// consumerOf gives an empty row for work that has not begun.
func consumerOf(ctx context.Context, db *store.Reader, id uuid.UUID) (*ent.Consumer, error) {
	row, err := db.Consumer.Get(ctx, id)
	return cmp.Or(row, &ent.Consumer{}), ent.MaskNotFound(err)
}

func (t *target) status(ctx context.Context, db *store.Reader, c *store.Collection) (TargetStatus, error) {
	work, workErr := consumerOf(ctx, db, t.id)
	rejected, err := db.Rejection.Query().Where(rejection.TargetID(t.id)).Count(ctx)
	status := TargetStatus{ID: t.id, Kind: t.kind, Destination: t.destination, LastSent: work.LastSuccess, Problem: work.LastError, Rejected: rejected}
	if err := cmp.Or(workErr, err); err != nil || c == nil {
		return status, err
	}
	oldest, err := db.NextRecordChange(ctx, work.Position, c.ID)
	if oldest != nil {
		status.LagSeconds = int(max(0, time.Now().Unix()-oldest.Changed))
		status.Waiting, err = db.CountRecordChanges(ctx, work.Position, c.ID)
	}
	return status, err
}

// Runs lists a catalogue's last runs, newest first.
func (s *Service) Runs(ctx context.Context, name string, first int) ([]*Run, error) {
	return view(ctx, s, name, func(c *Catalog, db *store.Reader) ([]*Run, error) {
		if err := store.CheckPageSize("first", first); err != nil || first == 0 {
			return nil, err
		}
		return runs(ctx, db, catalogrun.CatalogID(c.id), first)
	})
}

// RunOf gives the run that has a ticket. It is nil for other tickets, and for those who may not see it.
func (s *Service) RunOf(ctx context.Context, ticketID uuid.UUID) (*Run, error) {
	if !auth.From(ctx).Is(auth.Editor) {
		return nil, nil
	}
	found, err := store.View(ctx, s.store, func(db *store.Reader) ([]*Run, error) { return runs(ctx, db, catalogrun.TicketID(ticketID), 1) })
	return cmp.Or(found...), err
}

var outcomes = map[ticket.State]Outcome{ticket.Done: Done, ticket.Failed: Failed, ticket.Cancelled: Cancelled}

func outcomeOf(t *ticket.Ticket, isHeld bool) Outcome {
	if isHeld {
		return Held
	}
	return cmp.Or(outcomes[t.State], Running)
}

func runs(ctx context.Context, db *store.Reader, where predicate.CatalogRun, limit int) ([]*Run, error) {
	rows, err := db.CatalogRun.Query().Where(where).Order(ent.Desc(catalogrun.FieldID)).Limit(limit).All(ctx)
	if err != nil {
		return nil, err
	}
	list := make([]*Run, len(rows))
	for i, row := range rows {
		t, err := ticket.Find(ctx, db, row.TicketID)
		if err != nil {
			return nil, err
		}
		list[i] = &Run{Ticket: t, Outcome: outcomeOf(t, row.Held)}
		if err := json.Unmarshal([]byte(row.Steps), &list[i].Steps); err != nil {
			return nil, err
		}
	}
	return list, nil
}
