package catalog

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"time"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/harvester"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/platform/parallel"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

func (r *runner) harvest(ctx context.Context) error {
	if r.OAI == nil {
		return r.indexingEarly(ctx, func() error { return r.readFiles(ctx) })
	}
	client := r.repository()
	identity, err := client.Identify(ctx)
	r.state.Prefix = cmp.Or(r.OAI.Prefix, r.profile.OAIPrefix, r.state.Prefix)
	if err == nil && r.state.Prefix == "" {
		r.state.Prefix, err = client.BestPrefix(ctx)
	}
	if err != nil {
		return err
	}
	// Reconciling comes first, so that the harvest brings back whatever moved while the list was read.
	var reconcileErr error
	if r.isTimeToReconcile() {
		reconcileErr = r.reconcile(ctx, client)
		if reconcileErr != nil && fault.CodeOf(reconcileErr) != fault.PeerFailed {
			return reconcileErr
		}
	}
	return cmp.Or(r.listRecords(ctx, client, identity), reconcileErr)
}

func (r *runner) repository() harvester.Client {
	address, _ := url.Parse(r.OAI.URL) // it was checked
	caller := r.caller("The repository", r.OAI.URL)
	caller.Header = r.OAI.Header()
	return harvester.Client{Caller: caller, URL: address}
}

func (r *runner) query(verb, from string) harvester.Query {
	return harvester.Query{Verb: verb, Prefix: r.state.Prefix, Set: string(r.OAI.Set), From: from}
}

// A listCount counts the different records in a list, which may give some twice and skip others.
type listCount struct {
	seen            records.Set
	count, promised int
}

// addPage starts the count again at a first page. A list that was resumed is not counted.
func (c *listCount) addPage(page *harvester.Page) {
	if page.IsFirst {
		*c = listCount{seen: records.Set{}}
	}
	c.promised = cmp.Or(page.ListSize, c.promised)
}

// addRecord takes an entry's ID, or zero for a record that has none.
func (c *listCount) addRecord(id int64) {
	if c.seen != nil && (id == 0 || !c.seen.Has(id)) {
		c.seen.Add(id)
		c.count++
	}
}

func (c *listCount) isShort() bool { return c.seen != nil && c.count < c.promised }

type harvestedPage struct {
	*harvester.Page
	harvested []harvestedRecord
}

func (r *runner) listRecords(ctx context.Context, client harvester.Client, identity harvester.Identity) error {
	from, token := r.state.From, r.state.Token
	if !from.IsZero() {
		from = from.Add(-time.Duration(*r.OAI.Overlap))
	}
	var list listCount
	query := r.query(harvester.ListRecords, identity.Stamp(from))
	err := r.indexingEarly(ctx, func() error {
		return parallel.Overlap(ctx, func(page harvestedPage) error { return r.savePage(ctx, page, &list) }, func(ctx context.Context, emit func(harvestedPage) error) error {
			return client.List(ctx, query, token, func(page *harvester.Page) error {
				harvested, err := r.readItems(ctx, page.Items, page.Date, true)
				if err != nil {
					return err
				}
				page.Items = nil
				return emit(harvestedPage{page, harvested})
			})
		})
	})
	if errors.Is(err, harvester.ErrTokenCycle) {
		r.state.Token = ""
		if err := r.commit(ctx, nil); err != nil {
			return err
		}
	}
	return err
}

func (r *runner) savePage(ctx context.Context, page harvestedPage, list *listCount) error {
	r.step.add(CountPages, 1)
	r.step.add(CountReceived, len(page.harvested))
	if page.WasMended {
		r.warn("Page %d had bytes that are not UTF-8, which were replaced.", r.step.Count(CountPages))
	}
	return r.saveHarvested(ctx, page.harvested, func(entries []*ent.Entry) {
		list.addPage(page.Page)
		for _, e := range entries {
			list.addRecord(e.ID)
		}
		if page.IsFirst {
			r.state.ListBegan = page.Date
		}
		r.state.Token = page.Token
		if page.Token != "" {
			return
		}
		if r.state.Reconciled.IsZero() && !r.state.MustReconcile {
			r.state.Reconciled = r.options.Now() // a first harvest is of all that the repository lists
		}
		r.state.From = r.state.ListBegan
		if list.isShort() {
			r.warn("The repository promised %d records and gave %d different ones. Reconciling will bring any that it skipped.", list.promised, list.count)
		}
	})
}

func (r *runner) isTimeToReconcile() bool {
	interval := time.Duration(*r.OAI.Reconcile)
	isDue := interval > 0 && !r.state.Reconciled.IsZero() && r.options.Now().Sub(r.state.Reconciled) >= interval
	return r.state.Token == "" && (r.state.MustReconcile || isDue)
}

// reconcile compares the entries with all that the repository lists. It withdraws those
// that are not there, and has the harvest go back for those that it has missed.
func (r *runner) reconcile(ctx context.Context, client harvester.Client) error {
	var list listCount
	from, deleted := r.state.From, records.Set{}
	err := client.List(ctx, r.query(harvester.ListIdentifiers, ""), "", func(page *harvester.Page) error {
		keys := make([]string, len(page.Items))
		for i, item := range page.Items {
			keys[i] = keyOf(item.Identifier)
		}
		entries, err := store.View(ctx, r.store, func(db *store.Reader) (map[string]*ent.Entry, error) { return r.entriesByKey(ctx, db, keys) })
		if err != nil {
			return err
		}
		list.addPage(page)
		for i, item := range page.Items {
			e := cmp.Or(entries[keys[i]], &ent.Entry{})
			list.addRecord(e.ID)
			switch {
			case item.IsDeleted:
				deleted.Add(e.ID)
			case (len(e.Digest) == 0 || e.Datestamp < item.Datestamp.Unix()) && item.Datestamp.Before(from):
				from = item.Datestamp
			}
		}
		r.step.add(CountListed, len(keys))
		return r.commit(ctx, nil)
	})
	if err != nil {
		return err
	}
	if list.isShort() {
		r.warn("The repository promised %d identifiers and gave %d different ones, so no record was taken for missing.", list.promised, list.count)
	}
	err = r.withdraw(ctx, func(e *ent.Entry) Class {
		switch {
		case deleted.Has(e.ID):
			return Deleted
		case len(e.Digest) > 0 && !list.seen.Has(e.ID) && !list.isShort():
			return Missing
		}
		return ""
	})
	if err != nil {
		return err
	}
	r.state.From = from
	r.state.Reconciled = r.options.Now()
	r.state.MustReconcile = false
	return r.commit(ctx, nil)
}

// withdraw gives each entry the class that classOf does, unless that is empty.
func (r *runner) withdraw(ctx context.Context, classOf func(*ent.Entry) Class) error {
	return r.walkAll(ctx, func(entries []*ent.Entry) error {
		var gone []harvestedRecord
		for _, e := range entries {
			if class := classOf(e); class != "" && class != Class(e.Class) {
				gone = append(gone, harvestedRecord{key: e.Key, stamp: e.Datestamp, withdrawn: class})
			}
		}
		if gone == nil {
			return nil
		}
		return r.saveHarvested(ctx, gone, nil)
	})
}
