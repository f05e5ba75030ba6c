package catalog

import (
	"cmp"
	"context"
	"slices"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// MaxForecastRemarks is how many remarks a dry run lists.
const MaxForecastRemarks = 200

// A Forecast is what a run would do, with the availability that is known.
type Forecast struct {
	Steps []*Step
	// Failure is why the run would fail or be held; empty if it would not.
	Failure string
	Remarks []string
}

// A rehearsal is a run's steps without its writes. It sorts and converts each batch as it comes.
type rehearsal struct {
	sorted, stored Step
	remarks        []string
	// foreseen holds the entries that have been counted.
	foreseen records.Set
	// bare is a sample of the records without inventory.
	bare []piece
	// withdrawn counts the deletions that the source has asked for.
	withdrawn int
	// kept holds the entries that would be in the collection.
	kept records.Set
}

func (h *rehearsal) keepRemarks(r *runner) {
	for _, problem := range r.problems[:min(len(r.problems), MaxForecastRemarks-len(h.remarks))] {
		h.remarks = append(h.remarks, problem.Message)
	}
	r.problems = nil
}

// DryRun reads the source as a run would. It writes nothing, and asks neither for availability nor any target.
func (s *Service) DryRun(ctx context.Context, name string, w Wishes) (*Forecast, error) {
	c, err := s.find(ctx, name)
	if err != nil {
		return nil, err
	}
	r := s.newRunner(c, func(Step) {})
	r.rehearsal = &rehearsal{sorted: Step{Name: StepSort}, stored: Step{Name: StepStore}, foreseen: records.Set{}, kept: records.Set{}}
	failure := r.rehearse(ctx, w)
	if fault.CodeOf(failure) == fault.Internal {
		return nil, failure
	}
	r.rehearsal.keepRemarks(r)
	forecast := &Forecast{Steps: r.steps, Remarks: r.rehearsal.remarks}
	if failure != nil {
		forecast.Failure = r.message(failure)
	}
	return forecast, nil
}

func (r *runner) rehearse(ctx context.Context, w Wishes) error {
	s, err := r.recall(ctx)
	if err != nil {
		return err
	}
	h, isFull := r.rehearsal, w.Full || s.FullRequested || r.state.Source != r.sourceDigest()
	r.confirmed = max(r.confirmed, w.Deletions)
	if isFull {
		r.startOver()
	}
	if r.Primo != nil {
		r.enter(StepPrimo)
		if r.leave(r.readPrimo(ctx)) != nil {
			return holdf("%s", stepNamed(r.steps, StepPrimo).Problem)
		}
	}
	r.enter(StepHarvest)
	failure := r.leave(r.harvest(ctx))
	allAgain := isFull || r.state.Rules != r.rulesDigest(r.options.Now())
	err = r.walkAll(ctx, func(entries []*ent.Entry) error {
		waiting := slices.DeleteFunc(slices.Clone(entries), func(e *ent.Entry) bool { return e.Stage == nil && (!allAgain || len(e.Digest) == 0) })
		return r.store.Read(ctx, func(db *store.Reader) error {
			pieces, err := withHarvests(ctx, db, waiting)
			if err != nil {
				return err
			}
			return r.foresee(ctx, db, pieces)
		})
	})
	r.steps = append(r.steps, &h.sorted, &h.stored)
	if err != nil {
		return err
	}
	if r.size == 0 && h.bare != nil && !slices.ContainsFunc(h.sorted.Counts, func(c Count) bool { return Class(c.Name).IsKept() }) {
		return r.otherLayout(h.bare)
	}
	hidden, err := store.View(ctx, r.store, func(db *store.Reader) ([]int64, error) { return r.entries(db).Where(r.state.hiddenEntries()).IDs(ctx) })
	stillHidden := len(slices.DeleteFunc(hidden, h.kept.Has))
	return cmp.Or(err, r.checkDeletions(h.stored.Count(CountRemoved)+stillHidden, h.withdrawn+stillHidden), failure)
}

// foresee counts what sorting and storing would make of some entries.
func (r *runner) foresee(ctx context.Context, db *store.Reader, pieces []piece) error {
	h := r.rehearsal
	pieces = slices.DeleteFunc(pieces, func(p piece) bool { return p.ID != 0 && h.foreseen.Has(p.ID) })
	var entries []*ent.Entry
	var kept []piece
	var batch []converted
	for _, p := range pieces {
		h.foreseen.Add(p.ID)
		entries = append(entries, r.sortPiece(p))
		switch {
		case Class(p.Class).IsKept():
			kept = append(kept, p)
			h.kept.Add(p.ID)
		case p.Stage != nil:
			batch = append(batch, converted{Entry: p.Entry})
			if Class(p.Class).isWithdrawn() {
				h.withdrawn++
			}
		case Class(p.Class) == NoInventory && len(h.bare) < store.BatchSize:
			h.bare = append(h.bare, p)
		}
	}
	r.noteSorted(ctx, &h.sorted, entries)
	_, _, err := r.plan(ctx, db, &h.stored, append(batch, parallel.Map(kept, r.convert)...))
	h.keepRemarks(r)
	return err
}
