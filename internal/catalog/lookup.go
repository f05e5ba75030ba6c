package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/entry"
	"github.com/shelfwire/shelfwire/internal/catalog/availability"
	"github.com/shelfwire/shelfwire/internal/fault"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxFailedBatches in a row mean that the service is down, and not that a record upsets it.
const maxFailedBatches = 2

var errBudget = errors.New("the calls that it may make are spent")

// A lookUps is the availability step of one run.
type lookUps struct {
	*runner
	service  availability.Service
	lastCall time.Time
	// limit is the count of today's calls at which it stops.
	limit int
}

// lookUp asks first for new and changed records, and then for those that are due. A
// failure is no error: its records keep their last status, and stay due.
func (r *runner) lookUp(ctx context.Context) error {
	l, a, now := &lookUps{runner: r, limit: r.Availability.DailyCalls}, r.Availability, r.options.Now()
	if a.Alma != nil {
		caller := r.caller("", a.Alma.URL)
		caller.Before, l.service = l.spend, availability.NewAlma(caller, a.Alma.URL, string(a.Alma.APIKey))
	} else {
		caller := r.caller("", a.Summon.URL)
		caller.Before, l.service = l.spend, availability.NewSummon(caller, a.Summon.URL, string(a.Summon.ClientKey))
	}
	if today := now.UTC().Format(time.DateOnly); r.state.CallsOn != today {
		r.state.CallsOn, r.state.Calls = today, 0
	}
	err := l.dueBefore(ctx, 1)
	if errors.Is(err, errBudget) {
		r.warn("Today's %d calls for availability are spent. The other records are stored without a new status, and looked up later.", a.DailyCalls)
	} else if err == nil {
		// Refreshing is spread over the day, and leaves a fifth of the calls to records that change.
		share := max(time.Duration(r.Every), min(now.Sub(r.state.Refreshed), day)).Hours() / day.Hours()
		l.limit, r.state.Refreshed = min(a.DailyCalls-a.DailyCalls/5, r.state.Calls+1+int(share*float64(a.DailyCalls))), now
		err = l.dueBefore(ctx, now.UnixMilli())
	}
	if fault.CodeOf(err) == fault.PeerFailed {
		r.step.Problem = r.message(err)
	} else if err != nil && !errors.Is(err, errBudget) {
		return err
	}
	return r.commit(ctx, nil)
}

// spend comes before each request, repeated ones too.
func (l *lookUps) spend(ctx context.Context) error {
	if l.state.Calls >= l.limit {
		return errBudget
	}
	if !queue.Sleep(ctx, time.Duration(*l.Availability.Pace)-time.Since(l.lastCall)) {
		return ctx.Err()
	}
	l.state.Calls, l.lastCall = l.state.Calls+1, time.Now()
	l.step.add(CountCalls, 1)
	return nil
}

func (l *lookUps) dueBefore(ctx context.Context, due int64) error {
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
		if failures++; failure == nil {
			failures = 0
		} else {
			l.warn("%s %d records keep their last known status, and are tried again.", fault.Message(failure), len(entries))
		}
		if err := l.commit(ctx, func(tx *store.Tx) error { return tx.SaveEntries(ctx, entries) }); err != nil {
			return err
		}
		if failures == maxFailedBatches || queue.RetryAfter(failure) > 0 {
			return failure
		}
	}
}

// idsOf gives the ids by which the service knows each MMS ID.
func (l *lookUps) idsOf(ctx context.Context, db *store.Reader, entries []*ent.Entry) (map[string][]string, error) {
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

func (l *lookUps) ask(ctx context.Context, entries []*ent.Entry, ids map[string][]string) (map[string][]availability.Holding, error) {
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

func (l *lookUps) apply(e *ent.Entry, ids []string, found map[string][]availability.Holding, failure error) {
	now, answered := l.options.Now(), false
	var holdings []availability.Holding
	for _, id := range ids {
		own, isKnown := found[id]
		holdings, answered = append(holdings, own...), answered || isKnown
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
			e.Availability, e.Stage = string(encoded), cmp.Or(e.Stage, new(unstored))
			l.step.add(CountChanged, 1)
		}
		e.LookedUp, e.LookupProblem = now.Unix(), ""
		l.step.add(CountLookedUp, 1)
		return
	}
	l.step.add(CountFailed, 1)
}
