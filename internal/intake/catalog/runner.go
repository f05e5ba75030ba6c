package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// A checkpoint is what one run leaves for the next. It is committed with each batch.
type checkpoint struct {
	// Source and Rules are the digests that the entries follow.
	Source, Rules string

	// Prefix is the one in use. From is where the next list begins, less the overlap.
	Prefix string
	From   time.Time
	// Token leads to the next page of an unfinished list, which began at ListBegan.
	Token         string
	ListBegan     time.Time
	Reconciled    time.Time
	MustReconcile bool

	// Files and PrimoFiles hold the size and time of those that were read, by name.
	Files, PrimoFiles map[string]string
	HasPrimo          bool

	// Calls counts the look-ups on the day CallsOn, in UTC.
	Calls     int
	CallsOn   string
	Refreshed time.Time
	// RemainingCalls is what Alma last said, on that day, that the whole institution has left.
	RemainingCalls *int
	// LookupProblem is why statuses are not being renewed.
	LookupProblem string

	// HeldAt is the collection's size when deletions were first held. The records that have
	// left it after the position HeldAfter are hidden, and wait to be erased.
	HeldAt    int
	HeldAfter int64

	Health Health
}

// A hold is a failure that stands until a person acts.
type hold struct {
	error
	deletions int
}

func (h hold) Unwrap() error { return h.error }

func holdf(format string, args ...any) hold {
	return hold{error: fault.New(fault.Conflict, "%s", fmt.Sprintf(format, args...))}
}

// A runner is one run of a catalogue.
type runner struct {
	*Service
	*Catalog
	lease   *queue.Lease
	observe func(Step)
	// dryRun is nil in a real run.
	dryRun *dryRun

	ticketID, collectionID uuid.UUID
	state                  checkpoint
	steps                  []*Step
	// size is the collection's before the run, and confirmed the deletions that a person has allowed it.
	size, confirmed int
	// lacksPrimo says that Primo's ids are needed, and could not be read.
	lacksPrimo bool
	// addedEarly holds the entries that the harvest has put in the collection.
	addedEarly records.Set
	// step is under way, and its time is counted up to timed.
	step  *Step
	timed time.Time
	// problems wait for the next commit.
	problems []ticket.Problem
}

func (s *Service) newRunner(c *Catalog, observe func(Step)) *runner {
	return &runner{Service: s, Catalog: c, observe: observe, addedEarly: records.Set{}}
}

// work takes a run to its end. A fault of the server's own leaves the ticket open, for the queue to come back to.
func (r *runner) work(ctx context.Context, lease *queue.Lease) error {
	r.lease = lease
	if err := lease.InTx(ctx, func(tx *store.Tx) error { return r.begin(ctx, tx) }); err != nil {
		return err
	}
	failure := r.tickets.WhileOpen(ctx, r.ticketID, func(ctx context.Context) error {
		if err := r.prepare(ctx); err != nil {
			return err
		}
		return r.runSteps(ctx)
	})
	if ctx.Err() != nil || fault.CodeOf(failure) == fault.Internal {
		return cmp.Or(ctx.Err(), failure)
	}
	lease.Again(time.Now().Add(time.Duration(r.Every)))
	err := r.updateTicket(ctx, func(tx *store.Tx, t *ticket.Ticket) error { return r.finish(ctx, tx, t, failure) })
	if errors.Is(err, ticket.ErrFinished) {
		return nil
	}
	return err
}

// runSteps goes on after a step that fails, with what that step got done, unless the later steps depend on it.
func (r *runner) runSteps(ctx context.Context) (failure error) {
	if r.Primo != nil {
		failure = r.runStep(ctx, StepPrimo, ticket.Downloading, r.readPrimo)
		// Without Primo's ids nothing is added or changed, but what the source has withdrawn cannot wait.
		if failure != nil && (r.size == 0 || endsRun(failure)) {
			return failure
		}
	}
	r.lacksPrimo = failure != nil
	storing := r.storeAll
	if r.lacksPrimo {
		storing = r.storeDeletions
	}
	for _, step := range []struct {
		name              StepName
		state             ticket.State
		applies, isNeeded bool
		work              func(context.Context) error
	}{
		{StepHarvest, ticket.Downloading, true, false, r.harvest},
		{StepSort, ticket.Parsing, true, true, r.sort},
		{StepAvailability, ticket.Parsing, r.Availability != nil && !r.lacksPrimo, false, r.lookUp},
		{StepStore, ticket.PopulatingIndex, true, false, storing},
		{StepPublish, ticket.PopulatingIndex, len(r.targets) > 0, false, r.publish},
	} {
		if !step.applies {
			continue
		}
		switch err := r.runStep(ctx, step.name, step.state, step.work); {
		case err == nil:
		case step.isNeeded, endsRun(err):
			return err
		case failure == nil, errors.As(failure, new(lookupError)), errors.As(err, new(hold)): // the most serious is reported
			failure = err
		}
	}
	return failure
}

func endsRun(err error) bool {
	return fault.CodeOf(err) == fault.Internal || errors.Is(err, ticket.ErrFinished)
}

func (r *runner) runStep(ctx context.Context, name StepName, state ticket.State, work func(context.Context) error) error {
	r.beginStep(name)
	err := r.updateTicket(ctx, func(_ *store.Tx, t *ticket.Ticket) error {
		t.Begin(state, 0)
		return nil
	})
	if err != nil {
		return err
	}
	return r.endStep(work(ctx))
}

func (r *runner) beginStep(name StepName) {
	r.step, r.timed = stepNamed(r.steps, name), time.Now()
	r.step.Problem, r.step.Unfinished = "", true
	if !slices.Contains(r.steps, r.step) {
		r.steps = append(r.steps, r.step)
	}
}

func (r *runner) endStep(err error) error {
	r.clockStep()
	r.step.Unfinished = false
	if err != nil {
		r.step.Problem = r.message(err)
	}
	r.observe(*r.step)
	r.step = nil
	return err
}

func (r *runner) clockStep() {
	if r.step != nil {
		r.step.Seconds += time.Since(r.timed).Seconds()
		r.timed = time.Now()
	}
}

func (c *Catalog) message(err error) string { return c.secrets.Hide(fault.Message(err)) }

// commit stores some work together with the checkpoint and the ticket. write may be nil.
func (r *runner) commit(ctx context.Context, write func(*store.Tx) error) error {
	if r.dryRun != nil {
		r.dryRun.takeProblems(r)
		return nil
	}
	return r.updateTicket(ctx, func(tx *store.Tx, _ *ticket.Ticket) error {
		if err := tx.PlanAfresh(ctx); err != nil {
			return err
		}
		if write != nil {
			if err := write(tx); err != nil {
				return err
			}
		}
		return r.saveCheckpoint(ctx, tx, r.state)
	})
}

func (c *Catalog) saveCheckpoint(ctx context.Context, tx *store.Tx, state checkpoint) error {
	encoded, err := json.Marshal(state)
	if err != nil {
		return err
	}
	return tx.Catalog.UpdateOneID(c.id).SetCheckpoint(string(encoded)).Exec(ctx)
}
