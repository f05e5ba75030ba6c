package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/availability"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxFailedBatches in a row mean that the service is down, and not that a record upsets it.
const maxFailedBatches = 2

// Reasons to make no more calls.
var (
	errBudget      = noMoreCallsError("the calls that it may make are spent")
	errReserve     = noMoreCallsError("the institution's remaining calls are for its other programs")
	errServiceDown = noMoreCallsError("the service only fails")
)

type noMoreCallsError string

func (e noMoreCallsError) Error() string { return string(e) }

// An availabilityStep is the look-ups of one run.
type availabilityStep struct {
	*runner
	service  availability.Service
	lastCall time.Time
	// limit is the count of today's calls at which it stops.
	limit int
	// failure is that of the last batch that failed, and answered says that some batch did not.
	failure  error
	answered bool
	// unstored has the entries that have been looked up, and wait to be stored.
	unstored []int64
}

func (r *runner) newAvailabilityStep() *availabilityStep {
	l := &availabilityStep{runner: r, limit: r.Availability.DailyCalls}
	if alma := r.Availability.Alma; alma != nil {
		caller := r.caller("", alma.URL)
		caller.Before = l.countCall
		l.service = availability.NewAlma(caller, alma.URL, string(alma.APIKey), func(calls int) { r.state.RemainingCalls = &calls })
	} else {
		summon := r.Availability.Summon
		caller := r.caller("", summon.URL)
		caller.Before = l.countCall
		l.service = availability.NewSummon(caller, summon.URL, string(summon.ClientKey))
	}
	return l
}

// A lookupError fails a run whose records are stored and published all the same, with their last status.
type lookupError struct{ error }

func (f lookupError) Unwrap() error { return f.error }

// lookUp notes what keeps records from a new status. That stands until the service answers again, or nothing is due.
func (r *runner) lookUp(ctx context.Context) error {
	if today := r.options.Now().UTC().Format(time.DateOnly); r.state.CallsOn != today {
		r.state.CallsOn, r.state.Calls, r.state.RemainingCalls = today, 0, nil
	}
	l := r.newAvailabilityStep()
	stop := r.indexingEarly(ctx, func() error { return l.allDue(ctx) })
	switch {
	case stop != nil && !errors.As(stop, new(noMoreCallsError)):
		return stop
	case l.failure != nil:
		r.state.LookupProblem = r.message(l.failure)
	case errors.Is(stop, errReserve):
		r.state.LookupProblem = fmt.Sprintf("Alma allows the institution %d more API calls today, and availability.alma.reserve leaves %d to its other programs. "+
			"Look-ups go on after midnight, UTC.", *r.state.RemainingCalls, *r.Availability.Alma.Reserve)
		r.warn("%s", r.state.LookupProblem)
	case stop == nil || l.answered:
		r.state.LookupProblem = ""
	}
	if err := r.commit(ctx, nil); err != nil || l.failure == nil {
		return err
	}
	return lookupError{l.failure}
}

// allDue asks first for new and changed records, and then for those whose status is old.
func (l *availabilityStep) allDue(ctx context.Context) error {
	daily, now := l.Availability.DailyCalls, l.options.Now()
	err := l.dueBefore(ctx, 1)
	if errors.Is(err, errBudget) {
		l.warn("Today's %d calls for availability are spent. The other records are stored without a new status, and looked up later.", daily)
	}
	if err != nil {
		return err
	}
	// Refreshing is spread over the day, and leaves a fifth of the calls to records that change.
	share := max(time.Duration(l.Every), min(now.Sub(l.state.Refreshed), day)).Hours() / day.Hours()
	l.limit = min(daily-daily/5, l.state.Calls+1+int(share*float64(daily)))
	l.state.Refreshed = now
	return l.dueBefore(ctx, now.UnixMilli())
}

// countCall comes before each request, repeated ones too. It enforces the limits and the pace.
func (l *availabilityStep) countCall(ctx context.Context) error {
	if alma, remaining := l.Availability.Alma, l.state.RemainingCalls; alma != nil && remaining != nil && *remaining <= *alma.Reserve {
		return errReserve
	}
	if l.state.Calls >= l.limit {
		return errBudget
	}
	if !queue.Sleep(ctx, time.Duration(*l.Availability.Pace)-time.Since(l.lastCall)) {
		return ctx.Err()
	}
	l.state.Calls++
	l.lastCall = time.Now()
	l.step.add(CountCalls, 1)
	return nil
}

func (l *availabilityStep) dueBefore(ctx context.Context, due int64) error {
	for failures := 0; ; {
		var entries []*ent.Entry
		var ids map[string][]string
		err := l.store.Read(ctx, func(db *store.Reader) (err error) {
			entries, err = l.entries(db).Where(entry.LookupDueLT(due)).Order(entry.ByLookupDue(), entry.ByID()).Limit(l.Availability.Batch).All(ctx)
			if err == nil {
				ids, err = l.idsOf(ctx, db, entries)
			}
			return err
		})
		if err != nil || len(entries) == 0 {
			return err
		}
		found, failure := l.ask(ctx, entries, ids)
		if failure != nil && fault.CodeOf(failure) != fault.PeerFailed {
			return failure
		}
		for _, e := range entries {
			l.apply(e, ids[localID(e.Key)], found, failure)
		}
		if failure == nil {
			failures, l.answered = 0, true
		} else {
			failures++
			l.failure = failure
			l.warn("%s %d records keep their last known status, and are tried again.", fault.Message(failure), len(entries))
		}
		if err := l.commit(ctx, func(tx *store.Tx) error { return saveEntries(ctx, tx, entries) }); err != nil {
			return err
		}
		if failures == maxFailedBatches || queue.RetryAfter(failure) > 0 || errors.Is(failure, availability.ErrDailyThreshold) {
			return errServiceDown
		}
		if failure == nil {
			if err := l.storeWhenEnough(ctx, entries); err != nil {
				return err
			}
		}
	}
}

// storeWhenEnough stores a batch of records in the pause before the next call.
func (l *availabilityStep) storeWhenEnough(ctx context.Context, lookedUp []*ent.Entry) error {
	for _, e := range lookedUp {
		if e.Stage != nil {
			l.unstored = append(l.unstored, e.ID)
		}
	}
	if len(l.unstored) < store.BatchSize {
		return nil
	}
	ids := l.unstored
	l.unstored = nil
	return l.storeLookedUp(ctx, ids)
}

// idsOf gives the ids by which the service knows each MMS ID.
func (l *availabilityStep) idsOf(ctx context.Context, db *store.Reader, entries []*ent.Entry) (map[string][]string, error) {
	mmsIDs, own := make([]string, len(entries)), map[string][]string{}
	for i, e := range entries {
		mmsIDs[i] = localID(e.Key)
		own[mmsIDs[i]] = mmsIDs[i : i+1]
	}
	if l.Availability.Alma != nil {
		return own, nil
	}
	ids, err := l.primoIDs(ctx, db, mmsIDs...)
	for mmsID, numbers := range ids {
		ids[mmsID] = slices.DeleteFunc(numbers, func(number string) bool { return !strings.HasPrefix(number, physicalPrefix) })
	}
	return ids, err
}

func (l *availabilityStep) ask(ctx context.Context, entries []*ent.Entry, ids map[string][]string) (map[string][]availability.Holding, error) {
	var all []string
	for _, e := range entries {
		all = append(all, ids[localID(e.Key)]...)
	}
	found := map[string][]availability.Holding{}
	for batch := range slices.Chunk(all, l.Availability.Batch) {
		answers, err := l.service.LookUp(ctx, batch)
		if err != nil {
			return nil, err
		}
		maps.Copy(found, answers)
	}
	return found, nil
}

func (l *availabilityStep) apply(e *ent.Entry, ids []string, found map[string][]availability.Holding, failure error) {
	now, answered := l.options.Now(), false
	var holdings []availability.Holding
	for _, id := range ids {
		own, isKnown := found[id]
		holdings = append(holdings, own...)
		answered = answered || isKnown
	}
	e.LookupDue = new(now.Add(time.Duration(l.Availability.Every)).UnixMilli())
	switch {
	case len(ids) == 0:
		e.LookupDue, e.LookupProblem = nil, "Primo publishing has given it no id for physical inventory yet."
	case failure != nil:
		e.LookupDue, e.LookupProblem = new(now.UnixMilli()), l.message(failure)
	case !answered:
		e.LookupProblem = "The service gave no status for it."
	default:
		encoded, _ := json.Marshal(holdings) // plain strings
		if string(encoded) != e.Availability {
			e.Availability, e.Stage = string(encoded), cmp.Or(e.Stage, new(toStore))
			l.step.add(CountChanged, 1)
		}
		e.LookedUp, e.LookupProblem = now.Unix(), ""
		l.step.add(CountLookedUp, 1)
		return
	}
	l.step.add(CountFailed, 1)
}
